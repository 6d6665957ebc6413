//! What a kill or a damaged file leaves behind gives no wrong result later.

use std::fs;
use std::process::Stdio;

use crate::common::{Desk, Run, have, solution};

/// A plan with many files, so that swapping them takes a while.
fn many_files(desk: &Desk) {
    let file = |number| format!("[[file]]\nname = 'f{number}'\nfamily = 'all-walls'\ncases = 3\n");
    desk.write("plan.toml", (0..300).map(file).collect::<String>());
}

#[test]
fn a_build_that_is_killed_during_its_swap_leaves_the_old_data_or_the_new() {
    let desk = Desk::new();
    many_files(&desk);
    let exported = |data: &str| {
        desk.line(&format!(
            "export --format flat --data {data} -o flat --force"
        ))
        .exits(0);
        desk.tree("flat")
    };
    let [old, new] = [1, 2].map(|seed| {
        desk.line(&format!(
            "build --suite plan.toml --seed {seed} -o data{seed}"
        ))
        .exits(0);
        exported(&format!("data{seed}"))
    });
    assert!(old != new);

    let first_test = || fs::read(desk.path("data1/001-f0.in")).ok();
    let before = first_test();
    let arguments = "build --suite plan.toml --seed 2 -o data1 --force";
    let mut command = desk.command(&arguments.split(' ').collect::<Vec<_>>());
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while first_test() == before && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();

    assert!(exported("data1") == new);
    desk.line(arguments).exits(0);
}

#[test]
fn a_harness_that_is_cut_off_in_the_cache_is_built_again() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    let program = solution("wrong_answer/start_not_marked.c");
    let has_walk = || {
        let mut command =
            desk.command(&["stress", "--seed", "1", "--no-patch", "--json", &program]);
        command.env("XDG_CACHE_HOME", desk.path("cache"));
        Run::of(&mut command, b"").exits(1).json()["walk"].is_object()
    };
    assert!(has_walk());
    let objects = desk.tree("cache/tempter/objects");
    let (name, bytes) = objects
        .iter()
        .find(|(name, _)| name.ends_with(".o"))
        .unwrap();
    desk.write(
        &format!("cache/tempter/objects/{name}"),
        &bytes[..bytes.len() / 2],
    );
    assert!(has_walk());
}
