//! Mistakes that other judges have made in running programs, and the judge's own death.
//!
//! Those about output and memory limits are in `verdicts.rs`, Java's address space in
//! `languages.rs`, and the unconfined compiler in `confinement.rs`.

#![cfg(target_os = "linux")]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;
use std::time::Duration;

use crate::common::{Desk, Run, SAMPLE, TEMPTER, have};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

fn habits() -> Option<(Desk, String)> {
    let desk = have(&["gcc"]).then(Desk::new)?;
    let program = desk.compile("misbehaving/habits.c");
    Some((desk, program))
}

#[test]
fn large_input_and_output_do_not_deadlock_and_input_need_not_be_read() {
    let Some((desk, program)) = habits() else {
        return;
    };
    desk.line("gen random --cases 50000 --seed 1 -o big.in")
        .exits(0);
    let run = desk.run(&[
        "judge", "--json", "--data", "big.in", "--", &program, "echo",
    ]);
    assert_eq!(run.verdicts(), ["WA"]);
    desk.write("same.in", "2 2 1\nSD\n..\n".repeat(100_000));
    desk.write(
        "deaf.sh",
        format!("#!/bin/sh\necho '{}'", "YES\n".repeat(100_000)),
    );
    desk.line("judge --data same.in deaf.sh").exits(0);
}

#[test]
fn a_child_neither_holds_up_the_verdict_nor_hides_its_time() {
    let Some((desk, program)) = habits() else {
        return;
    };
    for flag in ["--allow-fork", "--sandbox=off"] {
        desk.run(&[
            "judge",
            flag,
            "--data",
            SAMPLE,
            "--",
            &program,
            "grandchild",
        ])
        .exits(0);
        let busy = desk.run(&[
            "judge",
            flag,
            "--time-limit",
            "200ms",
            "--data",
            SAMPLE,
            "--",
            &program,
            "busy-child",
        ]);
        busy.exits(1).says("went over the time limit");
    }
}

#[test]
fn nothing_of_the_judges_state_leaks_into_a_program() {
    let Some((desk, program)) = habits() else {
        return;
    };
    for habit in ["sigpipe", "environment", "descriptors"] {
        let script = "trap '' PIPE; exec 7</dev/null; TEMPTER_TEST_SECRET=1 exec \"$@\"";
        let shell = |command: &[&str]| {
            Run::of(
                desk.program("sh").args(["-c", script, "sh"]).args(command),
                b"",
            )
        };
        shell(&[&program, habit]).exits(1);
        shell(&[TEMPTER, "judge", "--data", SAMPLE, "--", &program, habit]).exits(0);
    }
}

#[test]
fn the_judges_own_memory_is_not_charged() {
    let Some((desk, program)) = habits() else {
        return;
    };
    // The judge holds this file several times over: more than 100 MiB.
    desk.write("big.in", "2 2 1\nSD\n..\n".repeat(2_000_000));
    let memory_on = |data| {
        let json = desk
            .run(&["judge", "--json", "--data", data, &program])
            .json();
        json["submissions"][0]["tests"][0]["memory_kib"]
            .as_u64()
            .unwrap()
    };
    // How many pages of code the kernel maps ahead of need differs from run to run.
    let least_on = |data| (0..3).map(|_| memory_on(data)).min().unwrap();
    let (small, big) = (least_on(SAMPLE), least_on("big.in"));
    assert!((1..8 * 1024).contains(&small), "{small} KiB");
    assert!(big < small + 1024, "{big} KiB against {small} KiB");
}

/// The living processes of this name. It only looks.
fn named(name: &str) -> usize {
    let stats = std::fs::read_dir("/proc")
        .unwrap()
        .filter_map(|e| std::fs::read_to_string(e.ok()?.path().join("stat")).ok());
    stats
        .filter(|stat| stat.contains(&format!("({name}) ")) && !stat.contains(") Z "))
        .count()
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    for _ in 0..2000 {
        if condition() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    false
}

#[test]
fn a_signalled_judge_leaves_no_program_and_if_it_can_no_file() {
    let Some((desk, program)) = habits() else {
        return;
    };
    let name = format!("t{}", std::process::id());
    for (signal, whole_group) in [
        (Signal::INT, true),
        (Signal::TERM, false),
        (Signal::KILL, false),
        (Signal::KILL, true),
    ] {
        let args = [
            "judge",
            "--allow-fork",
            "--time-limit",
            "20s",
            "--csv",
            "out/marks.csv",
            "--data",
            SAMPLE,
        ];
        let mut command = desk.command(&[&args[..], &["--", &program, "linger", &name]].concat());
        let mut judge = command
            .process_group(0)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let started = eventually(|| named(&name) == 2);
        let send = if whole_group {
            kill_process_group
        } else {
            kill_process
        };
        send(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(
            (judge.wait().unwrap().signal(), started),
            (Some(signal.as_raw()), true)
        );
        if signal == Signal::KILL {
            assert!(eventually(|| named(&name) == 0));
        } else {
            assert_eq!(named(&name), 0);
            assert!(
                [".tmp", "out"].iter().all(|folder| desk
                    .path(folder)
                    .read_dir()
                    .unwrap()
                    .next()
                    .is_none())
            );
        }
    }
}
