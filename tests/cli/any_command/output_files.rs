//! No command replaces an input or a user's own work, or gives away secret data.

use std::os::unix::fs::{MetadataExt, PermissionsExt};

use crate::common::{Desk, Run, SAMPLE};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy(SAMPLE, "x.in");
    desk.write("x.ans", "NO\nYES\n");
    desk.write("no.sh", "#!/bin/sh\necho NO; echo NO\n");
    desk.write(
        "plan.toml",
        "[[file]]\npath = 'x.in'\n[[file]]\nfamily = 'random'\ncases = 9\nrows = 3",
    );
    desk
}

fn mode(desk: &Desk, name: &str) -> u32 {
    desk.path(name).metadata().unwrap().mode() & 0o777
}

#[test]
fn an_input_a_program_or_a_read_only_file_is_refused_as_output_before_any_work() {
    let desk = desk();
    desk.write("class/a.c", "int a;");
    desk.write("class/b.c", "int b;");
    desk.write("locked.csv", "kept");
    desk.write("table.toml", "[languages]");
    desk.shell("chmod 444 locked.csv && ln -s x.in link.csv && ln x.in hard.csv")
        .exits(0);
    desk.line("export --format flat --data x.in -o x.zip")
        .exits(0);
    desk.line("export --format flat --data x.in -o flat")
        .exits(0);
    desk.line("build --suite plan.toml -o data").exits(0);
    desk.write("again.toml", "[[file]]\npath = 'data/02-random.in'");
    let before = desk.tree("");

    for (line, reason) in [
        ("judge --csv class/*.c", "a.c is a program"),
        ("stress class/a.c -o class/a.c", "is a program"),
        ("gen random -o class/a.c", "is a program"),
        ("export --format fps -o class/a.c", "is a program"),
        ("judge --data x.in --csv x.in no.sh", "inputs"),
        ("judge --data x.in --html x.ans no.sh", "inputs"),
        ("judge --data x.in --csv link.csv no.sh", "inputs"),
        ("judge --data x.in --csv hard.csv no.sh", "inputs"),
        ("judge --data data --csv data/manifest.json no.sh", "inputs"),
        ("judge --suite plan.toml --csv plan.toml no.sh", "inputs"),
        ("judge --suite plan.toml --csv x.in no.sh", "inputs"),
        (
            "judge --languages table.toml --csv table.toml no.sh",
            "inputs",
        ),
        ("stress --data x.in -o x.in no.sh", "inputs"),
        ("export --format flat --data x.zip -o x.zip", "inputs"),
        (
            "export --format hydro --data flat -o flat --force",
            "inputs",
        ),
        ("build --suite again.toml -o data --force", "inputs"),
        ("judge --csv locked.csv no.sh", "read-only"),
        ("judge --csv same --html same no.sh", "the same file"),
    ] {
        desk.shell(&format!("tempter {line}"))
            .exits(2)
            .says(reason)
            .never_says("making the suite");
        assert_eq!(desk.tree(""), before, "{line}");
    }
    desk.line("check x.in x.ans x.ans x.in")
        .exits(3)
        .says("inputs");
}

#[test]
fn force_replaces_only_what_tempter_wrote_and_is_unchanged() {
    let desk = desk();
    let export = |format, seed| {
        desk.line(&format!(
            "export --format {format} --suite plan.toml --seed {seed} -o p --force"
        ))
    };
    export("kattis", 1).exits(0);
    export("icpc", 2).exits(0);
    assert!(!desk.path("p/problem_statement").exists() && !desk.path("p/.timelimit").exists());
    desk.shell("mv p q && cp -r q p && mkdir p/.git && echo kept > p/.git/HEAD")
        .exits(0);
    export("icpc", 3).exits(0);
    assert_eq!(desk.read("p/.git/HEAD"), "kept\n");

    desk.copy(SAMPLE, "p/data/secret/handmade.in");
    let before = desk.tree("p");
    export("icpc", 4)
        .exits(2)
        .says("handmade.in")
        .never_says("making the suite");
    assert_eq!(desk.tree("p"), before);
    desk.shell("rm p/data/secret/handmade.in && echo more >> p/statement/problem.en.tex")
        .exits(0);
    export("icpc", 4)
        .exits(2)
        .says("problem.en.tex, which has changed");

    desk.line("build --suite plan.toml -o data").exits(0);
    desk.copy(SAMPLE, "data/02-random.in");
    desk.line("build --suite plan.toml -o data --force")
        .exits(2)
        .says("02-random.in, which has changed");
}

#[test]
fn the_output_folder_stays_the_same_folder_with_the_same_mode() {
    let desk = desk();
    for command in ["build", "export --format flat"] {
        let script = format!(
            "mkdir -m 700 -p locked/out && chmod 555 locked && cd locked/out && \
             tempter {command} --suite ../../plan.toml -o . && chmod 600 *.in && \
             tempter {command} --suite ../../plan.toml -o . --force && ls; status=$?; chmod 755 ..; exit $status"
        );
        desk.shell(&script).exits(0).says(".in\n");
        assert_eq!(mode(&desk, "locked/out"), 0o700);
        let input = desk
            .tree("locked/out")
            .into_keys()
            .find(|name| name.ends_with(".in"))
            .unwrap();
        assert_eq!(mode(&desk, &format!("locked/out/{input}")), 0o600);
        std::fs::remove_dir_all(desk.path("locked")).unwrap();
    }
}

#[test]
fn an_open_descriptor_is_appended_to() {
    let desk = desk();
    let generate = "tempter gen exhaustive --rows 1 --cols 2 --time 1";
    desk.shell(&format!(
        "echo old > log; {generate} -o /dev/stdout >> log; {generate} -o /dev/fd/3 3>> log"
    ))
    .exits(0);
    let file = "1 2 1\nSD\n1 2 1\nDS\n0 0 0\n";
    assert_eq!(desk.read("log"), format!("old\n{file}{file}"));
}

#[test]
fn the_cache_is_private_and_bounded_and_keeps_no_drawn_seed() {
    let desk = desk();
    for number in 0..12 {
        desk.write(
            &format!("cache/tempter/suites/standard-seed-{number}/01.in"),
            "",
        );
    }
    let open = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(desk.path("cache/tempter"), open).unwrap();
    let export = |more: &[&str]| {
        let mut command =
            desk.command(&[&["export", "--format", "flat", "-o", "p.zip"], more].concat());
        Run::of(command.env("XDG_CACHE_HOME", desk.path("cache")), b"").exits(0);
        let entries = desk.path("cache/tempter/suites").read_dir().unwrap();
        entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(export(&[]).len(), 12);
    let kept = export(&["--seed", "77"]);
    assert_eq!((kept.len(), mode(&desk, "cache/tempter")), (8, 0o700));
    let start = concat!("standard-seed-77-v", env!("CARGO_PKG_VERSION"), "-");
    assert!(kept.iter().any(|name| name.starts_with(start)), "{kept:?}");
}
