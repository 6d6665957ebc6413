//! A class of different programs, against compiling each and running online-judge-tools' `oj test`.

use std::fs;

use crate::bench::{Bench, ROOT, row};

/// How many of a hundred students, the right program, and a mistake in it or none.
type Group = (usize, &'static str, &'static str, &'static str);

const CPP_AND_C: [Group; 9] = [
    (35, "points.cpp", "", ""),
    (5, "points.cpp", "spare < 0", "spare <= 0"),
    (5, "points.cpp", "maze[at.x][at.y] = '.';", ""),
    (5, "points.cpp", " || spare % 2 != 0", ""),
    (5, "points.cpp", "\"YES\"", "\"Yes\""),
    (10, "unrolled.cpp", "", ""),
    (5, "unrolled.cpp", "ok=false;", ""),
    (15, "flag.c", "", ""),
    (5, "flag.c", "vis[sx][sy] = 1;", ""),
];
/// The last ten are one of these.
const MORE_C: &[Group] = &[(6, "flag.c", "", ""), (4, "flag.c", "vis[sx][sy] = 1;", "")];
const JAVA_AND_PYTHON: &[Group] = &[
    (5, "Scanning.java", "", ""),
    (3, "Scanning.java", "seen[r][c] = false;", ""),
    (1, "closure.py", "", ""),
    (1, "globals.py", "step == t", "step <= t"),
];

/// Each worker compiles one program and tests it, under the limits that tempter gives its language.
const BASELINE: &str = r#"ls -d class/* | xargs -P "$(nproc)" -n 1 sh -c '
    case $(ls $0) in
        *.cpp) g++ -O2 $0/*.cpp -o $0.bin; run=./$0.bin; limit=1;;
        *.c) gcc -O2 $0/*.c -o $0.bin; run=./$0.bin; limit=1;;
        *.java) javac -d $0.bin $0/*.java; run="java -cp $0.bin Scanning"; limit=2;;
        *.py) run="python3 $(ls $0/*.py)"; limit=20;;
    esac
    oj test -c "$run" -d flat -t $limit > $0.log 2>&1
    grep -q "slowest" $0.log' && rm -r class/*.bin class/*.log"#;

/// Each differs from the others by a constant of its own.
fn enrol(bench: &Bench, folder: &str, last_ten: &[Group], numbers: std::ops::Range<usize>) {
    let mut hundred = Vec::new();
    for &(count, file, right, mistake) in CPP_AND_C.iter().chain(last_ten) {
        hundred.extend(vec![(file, right, mistake); count]);
    }
    for number in numbers {
        // The stride mixes the languages.
        let (file, right, mistake) = hundred[number * 37 % hundred.len()];
        let text = fs::read_to_string(format!("{ROOT}/fixtures/styles/{file}")).unwrap();
        let own = match file.rsplit('.').next() {
            Some("py") => format!("STUDENT = {number}\n"),
            Some("java") => format!("class Student {{ int number = {number}; }}\n"),
            _ => format!("int student = {number};\n"),
        };
        bench.write(
            &format!("{folder}/{number}/{file}"),
            &(text.replacen(right, mistake, 1) + &own),
        );
    }
}

/// Gives the baseline's seconds.
fn judge(bench: &Bench, label: &str, last_ten: &[Group]) -> f64 {
    bench.run("rm -rf class cache");
    // Its first run writes a cache, which two at once would spoil.
    bench.run("oj --version");
    enrol(bench, "class", last_ten, 0..100);
    let baseline = bench.run(BASELINE);
    let judge = bench.run("./tempter judge class --suite course --seed 1; [ $? = 1 ]");
    row(label, "s", judge, baseline, ..=0.4);
    baseline
}

pub fn class(bench: &Bench) {
    bench.run("./tempter export --format flat --suite course --seed 1 -o flat");
    judge(bench, "judge 100 in C++ and C, against oj test", MORE_C);
    let baseline = judge(
        bench,
        "the same with ten in Java and Python",
        JAVA_AND_PYTHON,
    );
    let first = bench.run("rm -rf cache; ./tempter grade class -o marks --seed 1");
    row("grade them, against oj test", "s", first, baseline, ..=1.0);
    enrol(bench, "class", JAVA_AND_PYTHON, 100..101);
    let late = bench.run("./tempter grade class -o marks");
    row(
        "one late submission, against the first run",
        "s",
        late,
        first,
        ..=0.1,
    );
}

pub fn against_the_last_release(bench: &Bench) {
    bench.add_released(crate::bench::BASELINE);
    enrol(bench, "term", JAVA_AND_PYTHON, 0..100);
    for flag in ["", "--show-fixes"] {
        let [now, then] = ["tempter", "released"].map(|binary| {
            bench.run(&format!(
                "rm -rf cache cache-released marks; ./{binary} grade term -o marks --seed 1 {flag}"
            ))
        });
        row(
            &format!("against 0.2.0, grade 100 {flag}"),
            "s",
            now,
            then,
            ..=1.0,
        );
    }
}

/// What a graded folder costs once the programs are judged, and how that grows.
pub fn record(bench: &Bench) {
    enrol(bench, "course", JAVA_AND_PYTHON, 0..100);
    bench.write(
        "course/typo/main.cpp",
        "#include <bits/stdc++.h>\nint main() { puts(\"YES\") }",
    );
    let first = bench.run("rm -rf cache; ./tempter grade course -o record --seed 1");
    let again = bench.time(3, "./tempter grade course -o record");
    row(
        "nothing new, against the first run",
        "s",
        again,
        first,
        ..=0.02,
    );

    // These programs cost next to nothing, so the rest shows.
    bench.write("yes.in", "2 2 1\nSD\n..\n0 0 0\n");
    bench.write(
        "toy.toml",
        "[languages.toy]\nextensions = ['toy']\nrun = ['sh', '{source}']",
    );
    for kind in ["students", "groups", "adjustments"] {
        let [small, large] = [100, 1000].map(|size| {
            let folder = format!("{kind}-{size}");
            write_moodle_class(bench, &folder, size, kind);
            bench.time_and_own_memory(&format!(
                "exec ./tempter grade {folder}/class --worksheet {folder}/sheet.csv -o {folder}/marks --data yes.in --languages toy.toml"
            ))
        });
        row(
            &format!("1,000 {kind}, against 100"),
            "s",
            large.0,
            small.0,
            ..=12.0,
        );
        row("its own peak memory", "MiB", large.1, small.1, ..=2.0);
    }
}

/// For `groups`, each submission is that of two students. For `adjustments`, each came by e-mail, and has a line.
fn write_moodle_class(bench: &Bench, folder: &str, size: usize, kind: &str) {
    let mut sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade,Can change\n".to_owned();
    let mut adjustments = "id,change,belongs_to\n".to_owned();
    for id in 1..=size {
        let (group, members, path) = match kind {
            "groups" => (
                format!("Team {id}"),
                vec![id, size + id],
                format!("Team {id}_{id}_assignsubmission_file/dog"),
            ),
            "adjustments" => (String::new(), vec![id], format!("mail-{id}x")),
            _ => (
                String::new(),
                vec![id],
                format!("Student {id}_{id}_assignsubmission_file/dog"),
            ),
        };
        for member in members {
            sheet += &format!(
                "Participant {member},Student {member},Submitted for grading,{group},,100,Yes\n"
            );
        }
        adjustments += &format!("{path},-5,{id}\n");
        bench.write(
            &format!("{folder}/class/{path}.toy"),
            &format!("echo YES # {id}"),
        );
    }
    bench.write(&format!("{folder}/sheet.csv"), &sheet);
    if kind == "adjustments" {
        bench.write(&format!("{folder}/marks/adjustments.csv"), &adjustments);
    }
}

pub fn large_class(bench: &Bench) {
    let [small, large] = [100, 1000].map(|students| {
        enrol(bench, "year", JAVA_AND_PYTHON, 0..students);
        let script = format!("rm -rf cache; exec ./tempter grade year -o year-{students} --seed 1");
        bench.time_and_own_memory(&script)
    });
    row("grade 1,000, against 100", "s", large.0, small.0, ..=12.0);
    row("its own peak memory", "MiB", large.1, small.1, ..=2.0);
}
