//! The programs of `fixtures/wrong`, against the lists of their faults.

use std::collections::BTreeMap;

use crate::common::{Desk, each, fixture, have};

struct Fault {
    /// From 1.
    line: usize,
    /// `None` where the program needs a rewrite.
    right_line: Option<String>,
}

/// By the name of their file.
fn faults(half: &str) -> BTreeMap<String, Vec<Fault>> {
    let mut faults: BTreeMap<String, Vec<Fault>> = BTreeMap::new();
    let list = std::fs::read_to_string(fixture(&format!("wrong/{half}.txt"))).unwrap();
    for row in list.lines().filter(|row| !row.starts_with('#')) {
        let cells: Vec<&str> = row.splitn(4, " ¦").collect();
        let right_line = cells
            .get(3)
            .map(|line| line.strip_prefix(' ').unwrap_or(line));
        // In a string, `\n` is itself.
        let with_breaks = |line: &str| line.replace("\\n ", "\n ");
        faults.entry(cells[0].into()).or_default().push(Fault {
            line: cells[1].trim().parse().unwrap(),
            right_line: right_line.map(with_breaks),
        });
    }
    faults
}

/// With every fault mended that can be, but for the one at `kept`.
fn mended(source: &str, faults: &[Fault], kept: Option<usize>) -> String {
    let mut lines: Vec<&str> = source.lines().collect();
    for (index, fault) in faults.iter().enumerate() {
        if let Some(right_line) = fault.right_line.as_ref().filter(|_| kept != Some(index)) {
            lines[fault.line - 1] = right_line;
        }
    }
    lines.join("\n") + "\n"
}

#[test]
#[ignore = "slow: judges a hundred programs"]
fn each_listed_fault_is_real_and_no_other_is_there() {
    if !have(&["gcc", "g++", "javac", "python3"]) {
        return;
    }
    let desk = Desk::new();
    for half in ["tuning", "held_out"] {
        let faults = faults(half);
        let programs = desk.tree(&fixture(&format!("wrong/{half}")));
        assert!(programs.keys().eq(faults.keys()));
        for (name, bytes) in programs {
            let (source, faults) = (String::from_utf8(bytes).unwrap(), &faults[&name]);
            for kept in 0..faults.len() {
                desk.write(
                    &format!("programs/wrong-{kept}/{name}"),
                    mended(&source, faults, Some(kept)),
                );
            }
            if faults.iter().all(|fault| fault.right_line.is_some()) {
                desk.write(
                    &format!("programs/right/{name}"),
                    mended(&source, faults, None),
                );
            }
        }
    }
    let json = desk.line("judge --json programs").json();
    let mut surprises = Vec::new();
    for judged in each(&json["submissions"]) {
        let (program, verdict) = (judged["program"].as_str().unwrap(), &judged["verdict"]);
        if verdict == "CE" || verdict.is_null() || program.contains("/right/") != (verdict == "AC")
        {
            surprises.push(format!("{program}: {verdict}"));
        }
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
}
