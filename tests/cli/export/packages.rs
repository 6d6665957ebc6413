//! `export`: each format's structure, and that it reads back. The real importers are run by
//! `verifiers.rs`.

use std::io::Read;
use std::process::Command;

use crate::common::{Desk, Run, SAMPLE, TEMPTER, each, fixture, have, input, points, shipped};
use crate::grade::classroom;

const FORMATS: [&str; 10] = [
    "kattis", "icpc", "domjudge", "hydro", "fps", "dmoj", "flat", "luogu", "polygon", "lemon",
];
const SEED: &str = "8675309123";

fn desk() -> Desk {
    let desk = Desk::new();
    let file =
        |name| format!("[[file]]\nname = '{name}'\nfamily = 'random'\ncases = 30\nrows = '2..4'\n");
    desk.write(
        "plan.toml",
        format!("[[file]]\nsample = true\n{}{}", file("a"), file("b")),
    );
    desk
}

fn export(desk: &Desk, format: &str, path: &str) -> Run {
    desk.line(&format!(
        "export --format {format} -o {path} --suite plan.toml --seed {SEED}"
    ))
}

fn zipped(desk: &Desk, name: &str) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(desk.path(name)).unwrap()).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (
            entry.name().unwrap().into(),
            String::from_utf8_lossy(&bytes).into(),
        )
    };
    (0..count).map(entry).collect()
}

#[test]
fn every_export_reads_back_repeats_exactly_and_hides_the_seed() {
    let desk = desk();
    for format in FORMATS {
        let plain = if format == "fps" { "fps.xml" } else { format };
        for path in [plain, "one.zip"] {
            export(&desk, format, path).exits(0);
            let json = desk
                .run(&["judge", "--json", "--data", path, "--", TEMPTER, "solve"])
                .exits(0)
                .json();
            assert_eq!(
                each(&json["submissions"][0]["tests"]).count(),
                3,
                "{format} {path}"
            );
        }
        export(&desk, format, "again/one.zip --jobs 1").exits(0);
        let [one, two] =
            ["one.zip", "again/one.zip"].map(|name| std::fs::read(desk.path(name)).unwrap());
        assert!(one == two, "{format}");
        assert!(
            zipped(&desk, "one.zip")
                .iter()
                .all(|(name, text)| !name.contains(SEED) && !text.contains(SEED))
        );
    }
}

#[test]
fn each_format_has_its_layout() {
    let desk = desk();
    let files = |format| {
        export(&desk, format, "p.zip").exits(0);
        std::collections::BTreeMap::from_iter(zipped(&desk, "p.zip"))
    };
    let numbered = ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"];
    assert!(
        files("flat")
            .keys()
            .eq(numbered.iter().chain(&["judge.conf"]))
    );

    let dmoj = files("dmoj");
    assert!(dmoj.keys().eq(["data.zip", "init.yml"]));
    assert!(dmoj["init.yml"].ends_with("      - in: 3.in\n        out: 3.out\n"));

    let hydro = files("hydro");
    let config = &hydro["tempter/testdata/config.yaml"];
    assert!(
        config.starts_with("type: default\ntime: 1000ms\nmemory: 64m\n")
            && config.contains("type: min")
    );
    assert!(numbered.iter().all(
        |name| config.contains(name) && hydro.contains_key(&format!("tempter/testdata/{name}"))
    ));
    assert!(
        hydro["tempter/problem.md"].contains("$2 \\le N, M \\le 6$")
            && hydro.contains_key("tempter/problem.yaml")
    );

    let domjudge = files("domjudge");
    assert!(
        domjudge["problem.yaml"].contains("validator_flags: case_sensitive")
            && domjudge[".timelimit"] == "1\n"
    );
    assert!(
        ["2000", "Note on the sample", "S.X."]
            .iter()
            .all(|fact| domjudge["problem.html"].contains(fact))
    );
    assert!(
        domjudge["problem.yaml"].contains("Zheng Zhang")
            && !domjudge["problem.html"].contains("Zheng")
    );
    let kattis = files("kattis");
    assert!(
        kattis
            .iter()
            .all(|(name, text)| &domjudge[name.strip_prefix("p/").unwrap()] == text)
    );
    assert!(files("icpc")["p/problem.yaml"].contains("time_limit: 1.0"));

    let xml = &files("fps")["tempter.xml"];
    let tags: Vec<_> = xml
        .split("\n    <")
        .skip(1)
        .filter_map(|rest| rest.split_once('>'))
        .map(|(tag, _)| tag)
        .collect();
    let tests: String = (1..=3)
        .map(|n| format!(r#"test_input name="a.1-{n}",test_output name="a.1-{n}","#))
        .collect();
    let head = r#"title,time_limit unit="s",memory_limit unit="mb",description,input,output,sample_input,sample_output,"#;
    assert_eq!(tags.join(","), format!("{head}{tests}hint,source"));
    assert!(xml.contains("<fps version=\"1.2\">"));
}

#[test]
fn only_solutions_that_earn_their_verdict_are_shipped() {
    let desk = Desk::new();
    let run = desk
        .run(&[
            "export", "--format", "kattis", "-o", "weak", "--data", SAMPLE,
        ])
        .exits(0);
    run.says("no wrong_answer solution")
        .says("no time_limit_exceeded solution");
    let shipped = [
        "flood_fill_dfs.cpp",
        "frontier_dp.cpp",
        "no_parity_dfs.c",
        "plain_dfs.cpp",
        "pruned_dfs.cpp",
        "textbook_dfs.c",
    ]
    .map(|name| format!("accepted/{name}"));
    assert!(desk.tree("weak/submissions").keys().eq(&shipped));
}

#[test]
fn the_shipped_validator_agrees_with_validate() {
    if !have(&["g++"]) {
        return;
    }
    let desk = desk();
    export(&desk, "kattis", "p").exits(0);
    Run::of(
        desk.program("g++")
            .args(["p/input_validators/validate.cpp", "-o", "validator"]),
        b"",
    )
    .exits(0);
    let sample = std::fs::read_to_string(SAMPLE).unwrap();
    let many = |count| input(&vec!["2 2 49 SD/.."; count].join(" + "));
    let mut inputs = vec![
        sample.clone(),
        many(2000),
        many(2001),
        many(0),
        input("2 2 50 SD/.."),
        input("1 2 1 SD"),
    ];
    for folder in [fixture("invalid"), shipped("invalid")] {
        for bytes in desk.tree(&folder).into_values() {
            inputs.push(String::from_utf8(bytes).unwrap());
        }
    }
    for at in 0..=sample.len() {
        inputs.extend(
            [" ", "\n", "\r", "0", "D"]
                .map(|extra| format!("{}{extra}{}", &sample[..at], &sample[at..])),
        );
        inputs.push(sample[..at].into());
    }
    for text in inputs {
        let expected = if tempter::validate(text.as_bytes(), "").is_ok() {
            42
        } else {
            43
        };
        assert_eq!(
            Run::of(&mut Command::new(desk.path("validator")), text.as_bytes()).code,
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn invalid_data_and_other_peoples_folders_are_refused_untouched() {
    let desk = desk();
    desk.write("wide.in", input("1 2 1 SD"));
    desk.write("mine/thesis.tex", "");
    let before = desk.tree("");
    desk.line("export --format flat -o out --data wide.in")
        .exits(2)
        .says("wide.in:1:1: case 1");
    export(&desk, "flat", "mine").exits(2).says("--force");
    export(&desk, "flat", "mine --force")
        .exits(2)
        .says("thesis.tex");
    assert_eq!((desk.tree(""), desk.path("out").exists()), (before, false));
    export(&desk, "flat", "out").exits(0);
    desk.run(&[
        "export", "--format", "flat", "-o", "out", "--force", "--data", SAMPLE,
    ])
    .exits(0);
    assert!(desk.tree("out").keys().eq(["1.in", "1.out"]));
}

#[test]
fn a_targets_caps_and_naming_rules_are_warned_of() {
    let desk = desk();
    for number in 0..61 {
        desk.copy(SAMPLE, &format!("many/{number}.in"));
    }
    desk.line("export --format hydro -o h --data many")
        .exits(0)
        .says("cap of 100")
        .says("cap of 60 s");
    export(&desk, "kattis", "My-Problem")
        .exits(0)
        .says("only a-z and 0-9");
}

#[test]
fn a_package_works_on_a_stock_site_or_says_why_not() {
    let desk = desk();
    export(&desk, "domjudge", "p.zip")
        .exits(0)
        .never_says("switches Java off");
    let domjudge = std::collections::BTreeMap::from_iter(zipped(&desk, "p.zip"));
    assert!(
        domjudge["problem.yaml"].contains("memory: 256")
            && domjudge["problem.html"].contains("256 MiB")
    );
    desk.line("export --format domjudge --suite plan.toml --seed 2 -o other.zip")
        .exits(0);
    assert!(
        zipped(&desk, "other.zip")
            .contains(&("problem.yaml".into(), domjudge["problem.yaml"].clone()))
    );

    for (format, path, warning) in [
        ("domjudge", "folder", "only a zip"),
        ("domjudge", "My-Problem.zip", "short name"),
        ("hydro", "h", "imports nothing"),
        ("luogu", "l.zip", "minimum"),
        ("fps", "f.zip", "only HUSTOJ"),
        ("flat", "f", "one by one"),
        ("polygon", "g", "imports no package"),
    ] {
        export(&desk, format, path).exits(0).says(warning);
    }

    desk.line("export --format fps --seed 0 -o standard.xml")
        .exits(0)
        .says("the sum of all tests")
        .says("judge.conf");
    let xml = desk.read("standard.xml");
    let (_, rest) = xml.split_once("<time_limit unit=\"s\"><![CDATA[").unwrap();
    let seconds: u32 = rest.split_once(']').unwrap().0.parse().unwrap();
    assert!(
        seconds == 1 && xml.contains("[ZOJ2110 HDU1010]"),
        "{seconds}"
    );
    desk.line("export --format hydro --seed 0 -o standard")
        .exits(0)
        .says("Java and Kotlin get 1.3");
    assert!(
        desk.read("standard/testdata/config.yaml")
            .contains("java: 1.3")
    );

    desk.write(
        "plan.toml",
        format!(
            "[problem]\nmemory_limit = '64MiB'\ntime_limit = '200ms'\n{}",
            desk.read("plan.toml")
        ),
    );
    export(&desk, "domjudge", "p.zip")
        .exits(0)
        .says("switches Java off");
    export(&desk, "fps", "p.xml")
        .exits(0)
        .says("OJ_TIME_LIMIT_TO_TOTAL");
}

#[test]
fn the_shipped_output_validator_agrees_with_check() {
    if !have(&["g++"]) {
        return;
    }
    let desk = desk();
    export(&desk, "kattis", "p").exits(0);
    desk.shell("g++ p/output_validators/lines/validate.cpp -o validator")
        .exits(0);
    for output in [
        "NO\nYES\n",
        "NO \r\nYES",
        "NO\nYES\n\n",
        "NO YES\n",
        "NO\n\nYES\n",
        " NO\nYES\n",
        "No\nYES\n",
        "NO\n",
        "NO\nYES\nNO\n",
    ] {
        desk.write("out", output);
        let is_accepted = desk.run(&["check", SAMPLE, "out"]).code == 0;
        let run = desk.shell("./validator p/data/sample/1.in p/data/sample/1.ans . < out");
        assert_eq!(run.code, if is_accepted { 42 } else { 43 }, "{output:?}");
    }
}

#[test]
fn each_export_that_has_subtasks_gives_the_same_score_as_its_data() {
    let desk = classroom::desk();
    desk.line("build --suite plan.toml -o data --seed 1")
        .exits(0);
    for name in [
        "hydro.zip",
        "kattis",
        "domjudge.zip",
        "icpc",
        "dmoj",
        "dmoj.zip",
        "luogu.zip",
        "polygon",
        "fps.xml",
    ] {
        let format = name.split('.').next().unwrap();
        desk.line(&format!("export --format {format} --data data -o {name}"))
            .exits(0)
            .says("with 2 tests")
            .says("The data has 3 files. The sample is in no subtask");
        let json = desk
            .line(&format!("judge --data {name} --json -- echo YES"))
            .exits(1)
            .json();
        let judged = &json["submissions"][0];
        assert_eq!(points(&judged["subtasks"]), [40, 60], "{name}");
        assert_eq!(judged["score"], 60, "{name}");
    }
}

#[test]
fn subtasks_that_are_not_all_or_nothing_are_not_used_and_that_is_said() {
    let desk = classroom::desk();
    desk.write("data/1.in", desk.read("yes.in"));
    desk.write("data/2.in", desk.read("no.in"));
    let first = "{score: 50, cases: [{input: 1.in}]}";
    for second in [
        "{score: 50, type: sum, cases: [{input: 2.in}]}",
        "{score: 50, cases: [{input: 1.in}, {input: 2.in}]}",
        "{score: 50, cases: [{input: 3.in}]}",
        "{score: -0.5, cases: [{input: 2.in}]}",
    ] {
        desk.write("data/config.yaml", format!("subtasks: [{first}, {second}]"));
        let run = desk.line("judge --data data --json -- echo YES");
        let json = run.says("subtasks are not used").json();
        assert_eq!(json["submissions"][0]["score"], 0, "{second}");
    }
}
