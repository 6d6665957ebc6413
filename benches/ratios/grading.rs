//! A class of different programs, against compiling each and running online-judge-tools' `oj test`.

use std::fs;

use crate::bench::{Bench, ROOT, row};

/// Of every twenty students: the right program, and a slip in it or none.
const STUDENTS: [(&str, &str, &str); 20] = {
    const BITS: (&str, &str, &str) = ("points.cpp", "", "");
    [
        BITS,
        BITS,
        BITS,
        BITS,
        BITS,
        BITS,
        BITS,
        ("points.cpp", "spare < 0", "spare <= 0"),
        ("points.cpp", "maze[at.x][at.y] = '.';", ""),
        ("points.cpp", " || spare % 2 != 0", ""),
        ("points.cpp", "\"YES\"", "\"Yes\""),
        ("unrolled.cpp", "", ""),
        ("unrolled.cpp", "", ""),
        ("unrolled.cpp", "ok=false;", ""),
        ("flag.c", "", ""),
        ("flag.c", "vis[sx][sy] = 1;", ""),
        ("Scanning.java", "", ""),
        ("Scanning.java", "", ""),
        ("closure.py", "", ""),
        ("globals.py", "step == t", "step <= t"),
    ]
};

/// Each worker compiles one program and tests it, under the limits that tempter gives its language.
const BASELINE: &str = r#"ls -d class/* | xargs -P "$(nproc)" -n 1 sh -c '
    case $(ls $0) in
        *.cpp) g++ -O2 $0/*.cpp -o $0.bin; run=./$0.bin; limit=1;;
        *.c) gcc -O2 $0/*.c -o $0.bin; run=./$0.bin; limit=1;;
        *.java) javac -d $0.bin $0/*.java; run="java -cp $0.bin Scanning"; limit=2;;
        *.py) run="python3 $(ls $0/*.py)"; limit=5;;
    esac
    oj test -c "$run" -d flat -t $limit > $0.log 2>&1
    grep -q "slowest" $0.log' && rm -r class/*.bin class/*.log"#;

/// Each differs from the others by a constant of its own.
fn enrol(bench: &Bench, folder: &str, numbers: std::ops::Range<usize>) {
    for number in numbers {
        let (file, right, slip) = STUDENTS[number % STUDENTS.len()];
        let text = fs::read_to_string(format!("{ROOT}/fixtures/styles/{file}")).unwrap();
        let own = match file.rsplit('.').next() {
            Some("py") => format!("STUDENT = {number}\n"),
            Some("java") => format!("class Student {{ int number = {number}; }}\n"),
            _ => format!("int student = {number};\n"),
        };
        bench.write(
            &format!("{folder}/{number}/{file}"),
            &(text.replacen(right, slip, 1) + &own),
        );
    }
}

pub fn class(bench: &Bench) {
    enrol(bench, "class", 0..100);
    bench.run("./tempter export --format flat --suite course --seed 1 -o flat");
    let baseline = bench.run(BASELINE);
    let judge =
        bench.run("rm -rf cache; ./tempter judge class --suite course --seed 1; [ $? = 1 ]");
    row(
        "judge 100 programs, against oj test",
        "s",
        judge,
        baseline,
        ..=0.4,
    );
    let first = bench.run("rm -rf cache; ./tempter grade class -o marks --seed 1");
    row("grade them, against oj test", "s", first, baseline, ..=1.0);
    enrol(bench, "class", 100..101);
    let late = bench.run("./tempter grade class -o marks");
    row(
        "one late submission, against the first run",
        "s",
        late,
        first,
        ..=0.1,
    );
}

pub fn large_class(bench: &Bench) {
    let [small, large] = [100, 1000].map(|students| {
        enrol(bench, "year", 0..students);
        let script = format!("rm -rf cache; exec ./tempter grade year -o year-{students} --seed 1");
        bench.time_and_own_memory(&script)
    });
    row("grade 1,000, against 100", "s", large.0, small.0, ..=12.0);
    row("its own peak memory", "MiB", large.1, small.1, ..=2.0);
}
