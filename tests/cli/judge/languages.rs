//! Every language, and source files as contestants write them.

use crate::common::{Desk, Run, SAMPLE, each, fixture, have, have_guards, solution};

/// On the built-in suite, and then on the sample with a GBK comment and CRLF, and in UTF-16.
fn is_accepted(file: &str, comment: &str, programs: &[&str]) {
    if !have(programs) {
        return;
    }
    let (desk, path) = (Desk::new(), solution(&format!("accepted/{file}")));
    desk.run(&["judge", &path])
        .exits(0)
        .says("accepted on 43 tests");
    let source = std::fs::read_to_string(path).unwrap().replace('\n', "\r\n");
    desk.write(
        &format!("odd/-gbk {file}"),
        [
            comment.as_bytes(),
            b" \xc3\xd4\xb9\xac\r\n",
            source.as_bytes(),
        ]
        .concat(),
    );
    let wide: Vec<u8> = format!("\u{feff}{source}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    desk.write(&format!("odd/wide {file}"), wide);
    desk.write(&format!("odd/wrong {file}"), "this is ) not a program");
    assert_eq!(
        desk.run(&["judge", "odd", "--json", "--data", SAMPLE])
            .verdicts(),
        ["AC", "AC", "CE"]
    );
}

#[test]
fn c() {
    is_accepted("textbook_dfs.c", "//", &["gcc"]);
}

#[test]
fn cpp() {
    is_accepted("plain_dfs.cpp", "//", &["g++"]);
}

#[test]
fn rust() {
    is_accepted("dfs.rs", "//", &[]);
}

#[test]
fn java() {
    is_accepted("dog.java", "//", &["javac", "java"]);
}

#[test]
fn python() {
    is_accepted("plain_dfs.py", "#", &["python3"]);
}

#[test]
fn javascript() {
    is_accepted("dfs.js", "//", &["node"]);
}

#[test]
fn go() {
    is_accepted("dfs.go", "//", &["go"]);
}

#[test]
fn pascal() {
    is_accepted("dfs.pas", "//", &["fpc"]);
}

#[test]
fn c_sharp() {
    is_accepted("dfs.cs", "//", &["mcs", "mono"]);
}

#[test]
#[ignore = "slow: each compilation takes seconds"]
fn kotlin() {
    is_accepted("dfs.kt", "//", &["kotlinc", "java"]);
    if have(&["kotlinc"]) {
        Desk::new().line("doctor").says("kotlinc-jvm");
    }
}

#[test]
fn pypy_takes_python_sources_when_asked() {
    if have(&["pypy3"]) {
        let script = solution("accepted/plain_dfs.py");
        Desk::new()
            .run(&["judge", "--data", SAMPLE, "--language", "pypy", &script])
            .exits(0)
            .says("PyPy, 10 s");
    }
}

#[test]
fn java_runs_whichever_class_has_main_and_its_heap_is_the_limit() {
    if !have(&["javac", "java"]) {
        return;
    }
    let desk = Desk::new();
    let main = |body| {
        format!("class Aid {{}} class P1010 {{ public static void main(String[] a) {{ {body} }} }}")
    };
    desk.write("j/1 a.java", main(r#"System.out.println("NO\nYES");"#));
    desk.write(
        "j/2.java",
        main("System.out.println(new long[30_000_000].length);"),
    );
    desk.write("j/3.java", "class NoEntry {}");
    desk.write(
        "j/4.java",
        main(r#"byte[] b = new byte[60 << 20]; System.out.println(b[9] == 0 ? "NO\nYES" : "");"#),
    );
    // Each of the other classes has the word, and comes first by its name.
    let decoys = r#"class A { static void go(Runnable r) { new Thread(null, r, "main", 1 << 28).start(); } }
        class B { int main; static int main(int n) { return n; } }
        class C { void main() {} }"#;
    let starter =
        main(r#"A.go(() -> System.out.println("\uD800\0".length() == 2 ? "NO\nYES" : ""));"#);
    desk.write("j/5.java", format!("{decoys} {starter}"));
    assert_eq!(
        desk.run(&["judge", "j", "--json", "--data", SAMPLE])
            .verdicts(),
        ["AC", "MLE", "CE", "AC", "AC"]
    );
}

#[test]
#[ignore = "slow: starts with an empty cache"]
fn the_header_is_precompiled_for_four_sources_and_changes_no_verdict() {
    if !have(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    let has_header = || {
        desk.tree("cache")
            .keys()
            .any(|name| name.ends_with("bits/stdc++.h.gch"))
    };
    let enrol = |name: &str, text: &str| {
        let main = r#"int main() { std::cout << "NO\nYES\n"; }"#;
        desk.write(
            &format!("class/{name}.cpp"),
            format!("{text}\n#include <bits/stdc++.h>\n{main}"),
        );
    };
    // Without `--strict`, a clash of names is forgiven, and would not show.
    let line =
        format!("XDG_CACHE_HOME=$PWD/cache tempter judge --strict --json --data '{SAMPLE}' class");
    enrol("1", "");
    enrol("2", "#define _GLIBCXX_DEBUG");
    enrol("3", "int broken");
    assert_eq!(desk.shell(&line).verdicts(), ["AC", "AC", "CE"]);
    assert!(!has_header());

    enrol("4", "// another");
    // These use, or clash with, the parts that are not precompiled.
    let after_header = |text: &str| format!("#include <bits/stdc++.h>\n{text}");
    enrol("5", &after_header("std::filesystem::path here;"));
    enrol("6", &after_header("std::promise<int> answer;"));
    enrol(
        "7",
        &after_header("using namespace std; int launch; auto first = []() { return launch; };"),
    );
    enrol("8", &after_header("double half = std::beta(1, 2);"));
    enrol("9", &after_header("std::smatch found;"));
    for _ in 0..2 {
        assert_eq!(
            desk.shell(&line).verdicts(),
            ["AC", "AC", "CE", "AC", "AC", "AC", "CE", "AC", "AC"]
        );
        assert!(has_header());
    }
}

#[test]
fn javas_classes_are_archived_for_twelve_programs_and_a_damaged_archive_is_not_used() {
    if !have(&["javac"]) {
        return;
    }
    let desk = Desk::new();
    desk.copy(SAMPLE, "x.in");
    for name in 'A'..='L' {
        let source = format!(
            r#"class {name} {{ public static void main(String[] w) {{ System.out.println("NO\nYES"); }} }}"#
        );
        desk.write(&format!("{name}.java"), source);
    }
    let judge = "XDG_CACHE_HOME=$PWD/cache tempter judge --data x.in";
    desk.shell(&format!("{judge} *.java && {judge} A.java"))
        .exits(0);
    let kept = desk.tree("cache/tempter/classes");
    let (name, bytes) = kept
        .iter()
        .find(|(name, _)| name.ends_with(".jsa"))
        .unwrap();
    let mut damaged = bytes.clone();
    damaged[bytes.len() / 8..].fill(0xff);
    desk.write(&format!("cache/tempter/classes/{name}"), damaged);
    desk.shell(&format!("{judge} A.java")).exits(0);
}

#[test]
fn old_habits_are_met_or_explained() {
    if !have(&["gcc", "g++"]) || !have_guards() {
        return;
    }
    let desk = Desk::new();
    let judge = |name: &str| {
        desk.run(&[
            "judge",
            "--data",
            SAMPLE,
            &fixture(&format!("quirks/{name}")),
        ])
    };
    judge("global_named_end.cpp")
        .exits(0)
        .says("compiled only with -std=gnu++98");
    judge("freopen_unless_judged.c").exits(0);
    judge("freopen.c")
        .exits(1)
        .says("hint: it seems to open a file by name");
    judge("system_pause.c")
        .exits(1)
        .says("hint: it seems to start another process");
}

#[test]
fn an_interpreter_can_be_named_in_a_command() {
    if !have(&["python3", "pypy3"]) {
        return;
    }
    let desk = Desk::new();
    desk.copy(&solution("accepted/plain_dfs.py"), "a.py");
    desk.copy(SAMPLE, "a.in");
    // Like a version manager's, this shim starts other processes.
    desk.write(
        "shims/python",
        "#!/bin/sh\nreal=$(command -v python3)\nexec $real \"$@\"\n",
    );
    desk.shell("chmod +x shims/python && cp shims/python shims/python3.11")
        .exits(0);
    for (command, limits) in [
        ("python3", "Python, 20 s, 80 MiB"),
        ("python", "Python, 20 s, 80 MiB"),
        ("python3.11", "Python, 20 s, 80 MiB"),
        ("pypy3", "PyPy, 10 s"),
    ] {
        desk.shell(&format!(
            "PATH=$PWD/shims:$PATH tempter judge --data a.in -- {command} a.py"
        ))
        .exits(0)
        .says(limits);
    }
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let desk = Desk::new();
    let bare = |args: &[&str]| Run::of(desk.command(args).env("PATH", desk.path(".tmp")), b"");
    bare(&[
        "judge",
        "--data",
        SAMPLE,
        &solution("accepted/plain_dfs.cpp"),
    ])
    .exits(2)
    .says("apt install g++");
    let json = bare(&["doctor", "--json"]).exits(0).json();
    assert_eq!(
        each(&json["languages"])
            .filter(|language| language["found"] == false)
            .count(),
        11
    );
}

#[test]
fn a_users_table_extends_and_overrides_the_built_in_one() {
    let (desk, table) = (
        Desk::new(),
        format!(
            "{}/tests/stored/format-1/languages.toml",
            crate::common::ROOT
        ),
    );
    desk.write("a.sh", "[ $GREETING = hello ] && echo NO; echo YES");
    let run = desk.run(&[
        "judge",
        "a.sh",
        &solution("accepted/dfs.rs"),
        "--data",
        SAMPLE,
        "--languages",
        &table,
    ]);
    run.exits(0)
        .says("Shell, 2.5 s, 72 MiB")
        .says("Rust, 3 s, 64 MiB");
    for (change, complaint) in [
        ("compile = []", "a command is empty"),
        ("time_factor = -1", "time_factor"),
        ("colour = 1", "colour"),
    ] {
        desk.write("bad.toml", format!("[languages.c]\n{change}"));
        desk.line("doctor --languages bad.toml")
            .exits(2)
            .says("bad.toml: language `c`")
            .says(complaint);
    }
}

#[test]
fn a_compiler_has_limits_too() {
    let desk = Desk::new();
    desk.write("noisy.toml", "[languages.noisy]\nextensions = ['x']\ncompile = ['sh', '-c', 'yes | head -c 9000000 >&2']");
    desk.write("a.x", "");
    let run = desk.run(&[
        "judge",
        "a.x",
        "--data",
        SAMPLE,
        "--languages",
        "noisy.toml",
    ]);
    run.exits(1)
        .says("CE")
        .says("the compiler went over the output limit");
}
