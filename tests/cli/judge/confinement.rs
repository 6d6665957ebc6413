//! Each guard stops a program that gets through without it. Every target is the test's own.

#![cfg(target_os = "linux")]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;

use crate::common::{Desk, Run, SAMPLE, TEMPTER, have, have_guards};

fn verdict(desk: &Desk, flags: &[&str], command: &[&str]) -> String {
    let run = desk.run(
        &[
            &["judge", "--json", "--data", SAMPLE],
            flags,
            &["--"],
            command,
        ]
        .concat(),
    );
    run.verdicts().remove(0)
}

#[test]
fn each_guard_holds_and_off_lifts_it() {
    if !have(&["gcc"]) || !have_guards() {
        return;
    }
    let desk = Desk::new();
    let escape = desk.compile("misbehaving/escape.c");
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let _unix = UnixDatagram::bind(desk.path("socket")).unwrap();
    let mut bystander = desk.program("sleep").arg("120").spawn().unwrap();
    let (file, pid) = (
        desk.write("secret.ans", "NO\nYES\n"),
        bystander.id().to_string(),
    );
    let path = |name| desk.path(name).to_str().unwrap().to_owned();
    let mut attempts = vec![
        ("tcp", tcp.local_addr().unwrap().port().to_string()),
        ("udp", udp.local_addr().unwrap().port().to_string()),
        ("datagram", path("socket")),
        ("create", path("new")),
        ("read", path("")),
        ("read", format!("/proc/{pid}/cmdline")),
    ];
    attempts.extend(
        [
            "read", "write", "chmod", "chown", "touch", "xattr", "truncate", "remove",
        ]
        .map(|what| (what, file.clone())),
    );
    attempts.extend(["signal", "sigio", "prlimit", "renice"].map(|what| (what, pid.clone())));
    let own = [
        "fork", "detach", "deathsig", "ptrace", "memfd", "shm", "unshare", "io_uring", "keyring",
        "reserve",
    ];
    attempts.extend(own.map(|what| (what, "-".into())));

    let mut outcomes = Vec::new();
    for (what, target) in &attempts {
        // A container may forbid some of these itself, and then there is nothing to show.
        let is_possible = !own.contains(what)
            || desk
                .program(&escape)
                .args([what, "-"])
                .output()
                .unwrap()
                .status
                .success();
        if is_possible
            || crate::common::skip(&format!("{what} is refused even outside the sandbox"))
        {
            let verdicts = ["require", "off"]
                .map(|mode| verdict(&desk, &["--sandbox", mode], &[&escape, what, target]));
            outcomes.push((what, verdicts));
        }
    }
    let forking = [("fork", "-"), ("detach", "-"), ("signal", &pid)];
    let forking =
        forking.map(|(what, target)| verdict(&desk, &["--allow-fork"], &[&escape, what, target]));
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert!(
        outcomes
            .iter()
            .all(|(_, verdicts)| verdicts == &["RE", "AC"]),
        "{outcomes:?}"
    );
    assert_eq!(forking, ["AC", "RE", "RE"]);
}

#[test]
fn flags_open_exactly_what_they_name() {
    if !have_guards() {
        return;
    }
    let desk = Desk::new();
    desk.copy(SAMPLE, "data/1.in");
    desk.write("data/1.ans", "NO\nYES\n");
    desk.write("wrapper.sh", "cat data/1.ans; exit $?\n");
    let judge = |flags| desk.line(&format!("judge --data data {flags} -- sh wrapper.sh"));
    judge("--allow-read data")
        .exits(1)
        .says("pass --allow-fork");
    judge("--allow-fork").exits(1).says("with --allow-read");
    judge("--allow-fork --allow-read data")
        .exits(0)
        .says("the dataset lies under a path that it may read");
    desk.line("judge --data data -- cat data/1.ans").exits(1);
}

#[test]
fn the_compiler_cannot_read_the_answers() {
    if !have_guards() {
        return;
    }
    let desk = Desk::new();
    let answers = desk.write("1.ans", "NO\nYES\n");
    desk.write(
        "cheat.rs",
        format!("fn main() {{ print!(\"{{}}\", include_str!({answers:?})); }}"),
    );
    let judge = |mode| {
        desk.run(&[
            "judge",
            "cheat.rs",
            "--json",
            "--data",
            SAMPLE,
            "--sandbox",
            mode,
        ])
        .verdicts()
    };
    assert_eq!([judge("auto"), judge("off")], [["CE"], ["AC"]]);
}

#[test]
fn an_old_kernel_gets_what_it_has_and_is_told_so() {
    if !have(&["gcc"]) || !have_guards() {
        return;
    }
    let desk = Desk::new();
    let (old_kernel, program) = (
        desk.compile("misbehaving/old_kernel.c"),
        desk.compile("misbehaving/verdicts.rs"),
    );
    for (lacking, syscalls, warning) in [
        ("landlock", true, "files are NOT protected"),
        ("both", false, "limits only"),
    ] {
        let judge = |mode, behaviour| {
            let args = [
                lacking,
                TEMPTER,
                "judge",
                "--json",
                "--sandbox",
                mode,
                "--data",
                SAMPLE,
                "--",
                &program,
                behaviour,
            ];
            Run::of(desk.program(&old_kernel).args(args), b"")
        };
        let sandbox = &judge("auto", "AC").exits(0).says(warning).json()["sandbox"];
        assert_eq!(
            (&sandbox["files"], &sandbox["syscalls"]),
            (&false.into(), &syscalls.into())
        );
        judge("require", "AC").exits(2).says("cannot be met");
        for limit in ["TLE", "MLE", "OLE"] {
            assert_eq!(judge("auto", limit).verdicts(), [limit]);
        }
    }
}

#[test]
fn seccomp_alone_stops_an_open_that_truncates_without_writing() {
    if !have(&["gcc"]) || !have_guards() {
        return;
    }
    let desk = Desk::new();
    let old_kernel = desk.compile("misbehaving/old_kernel.c");
    let escape = desk.compile("misbehaving/escape.c");
    for what in ["open-0-truncating", "open-3-truncating"] {
        for (mode, left) in [("auto", "precious"), ("off", "")] {
            let file = desk.write("own.txt", "precious");
            let args = [
                "landlock",
                TEMPTER,
                "judge",
                "--sandbox",
                mode,
                "--data",
                SAMPLE,
                "--",
                &escape,
                what,
                &file,
            ];
            Run::of(desk.program(&old_kernel).args(args), b"");
            assert_eq!(desk.read("own.txt"), left, "{what} {mode}");
        }
    }
}
