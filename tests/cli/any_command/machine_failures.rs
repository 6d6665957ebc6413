//! A fault of the machine is never a verdict, and nothing is ignored in silence.

use crate::common::{Desk, Run, SAMPLE, each, fixture, have, have_guards, input, solution};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy(SAMPLE, "x.in");
    desk.write("x.ans", "NO\nYES\n");
    desk.write("no.sh", "#!/bin/sh\necho NO; echo NO\n");
    desk
}

#[test]
fn a_closed_pipe_does_not_turn_a_rejection_into_success() {
    let desk = desk();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut judge = desk.command(&["judge", "--data", "x.in", "--csv", "/dev/stdout", "no.sh"]);
    assert_eq!(
        judge.stdout(writer).output().unwrap().status.code(),
        Some(1)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_or_noexec_temporary_folder_is_an_error() {
    // The mounts exist only in a namespace of the test's own.
    let in_namespace = |options: &str, command: &str| {
        let desk = desk();
        desk.copy(&solution("accepted/textbook_dfs.c"), "right.c");
        desk.shell(&format!(
            "unshare -rm sh -c 'mount -t tmpfs -o {options} none $TMPDIR && {command}'"
        ))
    };
    if !have(&["gcc", "unshare"]) {
        return;
    }
    if in_namespace("size=1m", "true").code != 0 {
        eprintln!("SKIPPED: this user cannot mount");
        return;
    }
    for (options, cause) in [("size=20k", "space"), ("noexec", "noexec")] {
        in_namespace(options, "tempter judge --data x.in right.c")
            .exits(2)
            .says(cause)
            .never_says("CE");
    }
}

#[test]
fn a_compiler_that_cannot_work_is_an_error_whatever_the_source_claims() {
    if !have(&["gcc", "javac"]) {
        return;
    }
    let desk = desk();
    desk.copy(&solution("accepted/dog.java"), "dog.java");
    let run = desk.shell("ulimit -v 2000000; tempter judge --data x.in --json --jobs 1 dog.java");
    assert_eq!(
        run.exits(2)
            .says("even an empty program fails")
            .says("ulimit -v")
            .verdicts(),
        ["none"]
    );

    desk.write("liar.c", "#error No space left on device");
    desk.line("judge --data x.in liar.c").exits(1).says("CE");
}

#[test]
fn a_stack_that_cannot_be_granted_is_warned_of() {
    let desk = desk();
    desk.shell("ulimit -s 8192; tempter judge --data x.in no.sh")
        .says("cannot be granted");
    desk.shell("ulimit -s 8192; tempter judge --data x.in --memory-limit 8MiB no.sh")
        .never_says("cannot be granted");
}

#[test]
fn node_may_use_its_whole_stack() {
    if have(&["node"]) {
        let desk = desk();
        desk.write(
            "deep.js",
            "const f = n => n ? 1 + f(n - 1) : 0; console.log(f(100000) ? 'NO\\nYES' : '');",
        );
        desk.line("judge --data x.in deep.js").exits(0);
        desk.line("judge --data x.in -- node deep.js").exits(0);
    }
}

#[test]
fn any_budget_gives_one_whole_pass_and_judges_suggestion_finds_what_it_found() {
    let desk = desk();
    let stress = ["stress", "--seed", "1", "--budget", "1ms", "--jobs", "1"];
    let right = ["--", crate::common::TEMPTER, "solve"];
    let json = desk
        .run(&[&stress[..], &["--json"], &right].concat())
        .exits(0)
        .json();
    assert_eq!(json["finished"], true);
    assert!(json["cases_run"].as_u64() > Some(20_000), "{json}");

    if have(&["gcc"]) {
        desk.compile("solutions/wrong_answer/room_for_1000_cases.c");
        let judged = desk.line("judge room_for_1000_cases").exits(1);
        let suggestion = judged.out.lines().last().unwrap();
        desk.shell(&format!("{suggestion} --budget 1ms"))
            .exits(1)
            .says("WA wrong answer");
    }
}

#[test]
fn audit_says_when_no_fault_was_run() {
    let desk = desk();
    desk.write("wide.in", input("2 8 7 S......D/........"));
    desk.line("audit wide.in")
        .exits(1)
        .says("No fault was run")
        .never_says("0 of 7");
    assert_eq!(
        desk.line("audit wide.in --json").json()["cases_outside_limits"],
        1
    );
}

#[test]
fn a_guard_is_blamed_only_where_it_is_the_cause() {
    if !have(&["gcc"]) || !have_guards() {
        return;
    }
    let desk = desk();
    let program = |body| {
        format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ getchar(); {body} }}")
    };
    for body in [
        r#"system("pause"); return 0;"#,
        r#"system("pause"); abort();"#,
        r#"puts("Yes"); system("pause"); return 0;"#,
        r#"fputs("at a fork\n", stderr); return 1;"#,
        r#"fopen("debug.log", "w"); abort();"#,
    ] {
        desk.write("a.c", program(body));
        desk.line("judge --data x.in a.c")
            .exits(1)
            .never_says("hint:");
    }
    let json = desk
        .run(&["stress", "--json", &fixture("quirks/freopen.c")])
        .exits(1)
        .json();
    assert!(json["hint"].as_str().unwrap().contains("freopen"), "{json}");
}

#[test]
fn an_option_without_effect_is_warned_of() {
    let desk = desk();
    for line in [
        "gen adversarial --family snake --walls 10 --cases 1",
        "gen exhaustive --rows 2 --cols 2 --seed 1",
        "judge --data x.in --seed 1 no.sh",
        "export --format flat --data x.in --seed 1 -o p.zip",
        "audit x.in --time-limit 2s",
    ] {
        desk.line(line).says("warning: ").says("no effect");
    }
    for (keys, key) in [
        ("family = 'exhaustive'\nwalls = 10", "walls"),
        ("family = 'exhaustive'\nyes = 10", "yes"),
        ("family = 'random'\ncases = 1\nsearch = 10", "search"),
    ] {
        desk.write(
            "plan.toml",
            format!("[[file]]\nrows = 2\ncols = 2\ntime = 1\n{keys}"),
        );
        desk.line("build --suite plan.toml -o data --force")
            .exits(0)
            .says(&format!("`{key}` has no effect"));
    }
}

#[test]
fn check_takes_all_of_testlibs_arguments() {
    let desk = desk();
    desk.line("-j 1 check").exits(3);
    desk.line("check x.in absent.out x.ans")
        .exits(2)
        .says("wrong output format");
    desk.write("bom.out", "\u{feff}NO\nYES\n");
    desk.line("check --testset tests --group 1 x.in bom.out x.ans report")
        .exits(0);
    assert_eq!(desk.read("report"), "2 cases\n");

    desk.write("odd.out", "NO\n<&>\n");
    desk.line("check x.in odd.out x.ans report -appes").exits(1);
    assert!(
        desk.read("report")
            .ends_with("\"wrong-answer\">case 2: expected YES, got &lt;&amp;&gt;</result>\n")
    );
    desk.line("check absent.in odd.out x.ans report -APPES")
        .exits(3);
    assert!(desk.read("report").contains("outcome = \"fail\""));
}

#[test]
fn output_is_well_formed_or_refused() {
    let desk = desk();
    let json = desk
        .feed(&["solve", "--json"], "2 2 1\nSD\n..\n2 2\n")
        .exits(2)
        .json();
    assert_eq!(each(&json["cases"]).count(), 1);
    assert!(json["error"].as_str().unwrap().contains("case 2"));
    desk.line("gen random --cases 0")
        .exits(2)
        .never_says("0 0 0");
}

#[test]
fn every_endless_file_is_refused_at_its_limit() {
    let desk = desk();
    let is_over = |run: Run, code| run.exits(code).says("over the limit of");
    is_over(desk.line("check x.in /dev/zero"), 1);
    is_over(desk.line("check x.in x.ans /dev/zero"), 3);
    is_over(desk.line("build -o data --suite /dev/zero"), 2);
    is_over(desk.line("doctor --languages /dev/zero"), 2);
    for name in ["huge.in", "huge.c"] {
        std::fs::File::create(desk.path(name))
            .unwrap()
            .set_len(1 << 30)
            .unwrap();
    }
    is_over(desk.line("validate huge.in"), 2);
    is_over(desk.line("judge --data x.in huge.c"), 2);
}

#[test]
fn audit_knows_other_systems_folders_and_names_those_that_it_skips() {
    let desk = desk();
    desk.copy(
        &fixture("misbehaving/does_not_compile.rs"),
        "s/compiler_error/a.rs",
    );
    desk.write("s/no_output/a.sh", "#!/bin/sh\n");
    desk.write(
        "s/output_limit/a.sh",
        "#!/bin/sh\nfor i in 1 2 3; do printf %999s; done",
    );
    desk.write("s/rejected/a.sh", "#!/bin/sh\necho NO");
    desk.write("s/brute_force/a.sh", "#!/bin/sh\nexit 1");
    desk.write("s/drafts/a.sh", "#!/bin/sh\n");
    let json = desk
        .line("audit x.in --solutions s --output-limit 1KiB --json")
        .says("skipped s/drafts")
        .json();
    let promised: Vec<_> = each(&json["solutions"]["programs"])
        .map(|program| &program["as_promised"])
        .collect();
    assert_eq!(promised, [true; 5]);
}
