//! Test data as other judges lay it out.

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;

use crate::common::{Desk, Run, each, input};

/// Three tests whose answers differ, so that a wrong pairing shows.
fn tests() -> [(String, &'static str); 3] {
    [
        (input("2 2 1 SD/.."), "YES\n"),
        (input("2 2 2 SD/.."), "NO\n"),
        (input("2 2 2 SD/.. + 2 2 3 SD/.."), "NO\nYES\n"),
    ]
}

/// With a number for the `#` in each name.
fn laid_out(input_name: &str, answer_name: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (number, (input, answers)) in (1..).zip(tests()) {
        files.push((input_name.replace('#', &format!("{number}")), input));
        files.push((
            answer_name.replace('#', &format!("{number}")),
            answers.into(),
        ));
    }
    files
}

fn write_all(desk: &Desk, folder: &str, files: &[(String, String)]) {
    for (name, text) in files {
        desk.write(&format!("{folder}/{name}"), text);
    }
}

/// The number of cases in each valid file.
#[track_caller]
fn cases(run: &Run) -> Vec<u64> {
    assert_eq!(run.code, 0, "{run:?}");
    each(&run.json()["files"])
        .map(|file| file["cases"].as_u64().unwrap())
        .collect()
}

#[test]
fn each_layout_gives_its_tests_and_has_its_answers_checked() {
    for (inputs, answers) in [
        ("tests/0#", "tests/0#.a"),
        ("input/input0#.txt", "output/output0#.txt"),
        ("in/#.in", "out/#.out"),
        ("#.in", "#.ok"),
        ("bone.in.#", "bone.out.#"),
        ("UP#.IN", "up#.OUT"),
        ("#/input.txt", "#/expected_output.txt"),
        ("group1/t.#.dat", "group1/t.#.sol"),
        ("entrada#", "salida0#"),
        ("bone.I0#", "bone.O0#"),
    ] {
        let desk = Desk::new();
        let mut files = laid_out(inputs, answers);
        files.push(("README.txt".into(), "3 tests".into()));
        write_all(&desk, "data", &files);
        desk.zip("data.zip", &files);
        for data in ["data", "data.zip"] {
            assert_eq!(
                cases(&desk.run(&["validate", "--json", data])),
                [1, 1, 2],
                "{inputs}"
            );
        }
        let wrong = answers.replace('#', "2");
        for text in ["YES\n", "what?\n"] {
            desk.write(&format!("data/{wrong}"), text);
            desk.line("validate data")
                .exits(1)
                .says(&format!("{wrong}: case 1"));
        }
    }
}

#[test]
fn tars_and_bzip2_zips_are_read_too() {
    let desk = Desk::new();
    let files = laid_out("tests/0#", "tests/0#.a");
    write_all(&desk, "data", &files);
    desk.shell("tar -czf data.tar.gz -C data . && tar -cf data.tar data && head -c 150 data.tar.gz > cut.tgz").exits(0);
    let mut writer = zip::ZipWriter::new(std::fs::File::create(desk.path("data.zip")).unwrap());
    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Bzip2);
    for (name, text) in &files {
        writer.start_file(name, options).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.add_symlink("tests/04", "03", options).unwrap();
    writer.finish().unwrap();

    desk.shell("cp data.tar.gz 'data.tar (1).gz' && cp data.tar.gz renamed.zip && cp data.tar unzipped.tgz").exits(0);
    for data in [
        "data.tar.gz",
        "data.tar",
        "data.tar (1).gz",
        "renamed.zip",
        "unzipped.tgz",
    ] {
        let run = desk
            .run(&["validate", "--json", data])
            .says("tests/01.a, and 2 more");
        assert_eq!(cases(&run), [1, 1, 2]);
    }
    assert_eq!(cases(&desk.line("validate --json data.zip")), [1, 1, 2, 2]);
    desk.line("validate cut.tgz")
        .exits(2)
        .says("cannot read cut.tgz");
    desk.shell("gzip -c data/tests/01 > one.gz && tempter validate one.gz")
        .exits(2)
        .says("one compressed file");
    desk.write("data.7z", b"7z\xbc\xaf\x27\x1c");
    desk.line("validate data.7z")
        .exits(2)
        .says("cannot read data.7z");
    desk.write("data.rar", b"Rar!\x1a\x07");
    desk.line("validate data.rar")
        .exits(2)
        .says("unpack it first");
}

#[test]
fn the_rest_of_a_package_is_named_and_left_out() {
    let desk = Desk::new();
    let [(valid, yes), ..] = tests();
    write_all(&desk, "polygon", &laid_out("tests/0#", "tests/0#.a"));
    desk.write("polygon/files/stray.in", &valid);
    assert_eq!(
        cases(
            &desk
                .line("validate --json polygon")
                .says("left out files/stray.in")
        ),
        [1, 1, 2]
    );
    desk.write("polygon/problem.xml", "<problem/>");
    desk.write("polygon/statements/english/example.01", &valid);
    desk.write("polygon/statements/english/example.01.a", yes);
    assert_eq!(
        cases(&desk.line("validate --json polygon").says("example.01")),
        [1, 1, 2]
    );

    write_all(
        &desk,
        "kattis",
        &laid_out("data/secret/#.in", "data/secret/#.ans"),
    );
    desk.write("kattis/data/bad/1.in", "9 9 9\n");
    desk.write("kattis/data/invalid_inputs/1.in", "");
    desk.shell("ln -s nowhere 'kattis/data/secret/.#1.in'")
        .exits(0);
    for data in ["kattis", "kattis/data"] {
        assert_eq!(
            cases(&desk.run(&["validate", "--json", data]).says("bad/1.in")),
            [1, 1, 2]
        );
    }
    desk.shell("ln -s nowhere kattis/data/secret/4.in").exits(0);
    desk.line("validate kattis")
        .exits(2)
        .says("4.in: it is a link that leads to no file");
}

#[test]
fn what_cannot_be_paired_or_read_is_named() {
    let desk = Desk::new();
    let [(valid, yes), ..] = tests();
    for (name, text) in [
        ("a/1.in", &*valid),
        ("a/1.mine", yes),
        ("a/1.theirs", "NO\n"),
        ("a/9.ans", yes),
        ("a/1.in~", &valid),
    ] {
        desk.write(name, text);
    }
    desk.line("validate a")
        .exits(0)
        .says("cannot tell which of 1.in, 1.mine, 1.theirs")
        .says("left out 9.ans")
        .says("left out 1.in~");

    write_all(&desk, "b", &laid_out("tests/0#", "tests/0#.a"));
    desk.write("b/tests/02", "2 2\n");
    desk.line("validate b").exits(1).says("tests/02:1:");

    desk.write("UP.IN", &valid);
    desk.write("UP.OUT", "NO\n");
    desk.line("validate UP.IN").exits(1).says("UP.OUT: case 1");
}

#[test]
fn names_in_a_legacy_encoding_are_told_apart() {
    let desk = Desk::new();
    let names: [&[u8]; 3] = [b"t\xe9.in", b"t\xe8.in", b"\xc3\xd4\xb9\xac.in"];
    for (name, (input, _)) in names.into_iter().zip(tests()) {
        std::fs::write(desk.path("").join(OsStr::from_bytes(name)), input).unwrap();
    }
    let json = desk.line("audit . --json").json();
    let names: Vec<_> = each(&json["files"]).map(|file| &file["name"]).collect();
    assert_eq!(names, ["tè", "té", "迷宫"]);
}

fn fps(line_end: &str) -> String {
    let mut xml =
        String::from("<fps version='1.2'><item>\n<time_limit unit='ms'>2500</time_limit>\n");
    for (input, answers) in tests() {
        let [input, answers] = [&input, answers].map(|text| text.replace('\n', line_end));
        xml += &format!("<test_input>{input}</test_input>\n<test_output>{answers}</test_output>\n");
    }
    xml + "</item></fps>\n"
}

#[test]
fn fps_is_read_whole_or_not_at_all() {
    let desk = Desk::new();
    let wide: Vec<u8> = format!("\u{feff}{}", fps("\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        fps("&#10;").into(),
        fps("&#xA;").into(),
        fps("\n").replace('\n', "\r\n").into(),
        wide,
    ] {
        desk.write("p.xml", bytes);
        assert_eq!(cases(&desk.line("validate --json p.xml")), [1, 1, 2]);
    }
    let whole = fps("\n");
    desk.write("p.xml", &whole[..whole.rfind("<test_input>").unwrap()]);
    desk.line("validate p.xml").exits(2).says("cut off");
}

#[test]
fn limits_in_the_data_are_obeyed_unless_a_flag_beats_them() {
    let polygon =
        "<problem><time-limit>2500</time-limit><memory-limit>268435456</memory-limit></problem>";
    let desk = Desk::new();
    desk.write("plan.toml", "[[file]]\nsample = true");
    desk.line("build --suite plan.toml -o built").exits(0);
    let manifest = desk
        .read("built/manifest.json")
        .replace(": 1000,", ": 2500,")
        .replace(": 64,", ": 256,");
    for (name, text, mebibytes) in [
        ("manifest.json", &*manifest, 256),
        (
            "problem.yaml",
            "limits: {time_limit: 2.5, memory: 256}",
            256,
        ),
        (".timelimit", "2.5\n", 64),
        ("domjudge-problem.ini", "name = x\ntimelimit='2.5'\n", 64),
        ("config.yaml", "time: 2500ms\nmemory: 256m\n", 256),
        ("task.yaml", "time_limit: 2.5\nmemory_limit: 256\n", 256),
        (
            "config.yml",
            "time_limit: 2500\nmemory_limit: 262144\n",
            256,
        ),
        (
            "config.yml",
            "time_limit: 900\ntime_limits: {2: 2500}\nmemory_limit: 65536\n",
            64,
        ),
        (
            "config.yml",
            "bone1.in: {timeLimit: 2500, memoryLimit: 262144}\n",
            256,
        ),
        (
            "config.yaml",
            "time: 9s\nsubtasks: [{time: 1s, memory: 256m}, {time: 2.5s}]\n",
            256,
        ),
        (
            "config.yaml",
            "memory: 256m\nsubtasks: [{time: 9s, cases: [{time: 2500}]}]\n",
            256,
        ),
        ("problem.xml", polygon, 256),
        ("p.xml", &fps("\n"), 64),
    ] {
        let desk = Desk::new();
        desk.write(&format!("data/{name}"), text);
        if name != "p.xml" {
            desk.write("data/1.in", &tests()[0].0);
        }
        let limits = |flags: &str| {
            let json = desk
                .line(&format!("judge --json --data data {flags} -- true"))
                .says(name)
                .json();
            ["time_limit_ms", "memory_limit_kib"]
                .map(|key| json["submissions"][0][key].as_u64().unwrap())
        };
        assert_eq!(limits(""), [2500, mebibytes << 10], "{name}");
        assert_eq!(limits("--memory-limit 32MiB"), [2500, 32 << 10], "{name}");
    }
    desk.write("built/manifest.json", "{\"format\": 99}");
    desk.line("validate built")
        .says("warning: built/manifest.json: format 99 needs a newer");
}

#[test]
#[ignore = "slow: writes and reads 200,000 files"]
fn a_zip_of_a_hundred_thousand_tests_is_read_in_little_memory() {
    let desk = Desk::new();
    let [(valid, yes), ..] = tests();
    let mut files = Vec::new();
    for number in 0..100_000 {
        files.extend([
            (format!("{number}.in"), &*valid),
            (format!("{number}.ans"), yes),
        ]);
    }
    desk.zip("many.zip", &files);
    let run = desk
        .shell("ulimit -d 262144; tempter validate many.zip --jobs 2")
        .exits(0);
    assert_eq!(run.out.lines().count(), 100_000);
}

#[test]
fn a_limit_that_is_not_understood_is_an_error_unless_a_flag_gives_it() {
    for (name, text, cause, flags) in [
        (
            "config.yaml",
            "time: 2 minutes\nmemory: 64m",
            "no usable time limit",
            "--time-limit 2s",
        ),
        (
            "problem.yaml",
            "limits: {memory: lots}",
            "no usable memory limit",
            "--memory-limit 64MiB",
        ),
        (
            "problem.yaml",
            "name: [",
            "problem.yaml",
            "--time-limit 2s --memory-limit 64MiB",
        ),
        (
            "problem.conf",
            "n_tests 1\ntime_limit 2\n# memory_limit 9",
            "its `time_limit`",
            "--time-limit 2s",
        ),
        (
            "problem.json",
            r#"{"timeLimit": 2000}"#,
            "its `timeLimit`",
            "--time-limit 2s",
        ),
    ] {
        let desk = Desk::new();
        desk.write(&format!("data/{name}"), text);
        desk.write("data/1.in", input("2 2 1 SD/.."));
        for (command, rest) in [
            ("judge", "-- echo YES"),
            ("export --format hydro -o out", ""),
            ("handout -o page", ""),
        ] {
            let first_flag = flags.split(' ').next().unwrap();
            desk.line(&format!("{command} --data data {rest}"))
                .exits(2)
                .says(cause)
                .says(&format!("pass {first_flag}"));
            desk.line(&format!("{command} --data data {flags} {rest}"))
                .exits(0);
        }
        assert_eq!(
            desk.read("out/testdata/config.yaml").contains("time: 2"),
            flags.contains("2s")
        );
        desk.line("validate data").exits(0);
    }
}
