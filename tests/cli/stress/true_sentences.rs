//! For each sentence about a program, a program of which it would be false, and which comes close to it.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{Desk, fixture, have};

/// A shorter piece of a sentence could be part of another.
const SHORTEST_PIECE: usize = 10;
/// These only pass on a count, or what a tool said.
const QUOTATIONS: [&str; 7] = [
    "walk-stopped-before",
    "clue-answer-count",
    "clue-crash",
    "clue-some-wrong",
    "clue-sanitizer",
    "clue-warning",
    "clue-likeness",
];

struct Program {
    file: &'static str,
    /// Each old text, and the new.
    mistakes: &'static [(&'static str, &'static str)],
    /// Keys in the catalogue of messages.
    true_of_it: &'static str,
    false_of_it: &'static str,
}

const FLAG: &str = "styles/flag.c";
const UNMARKED_START: (&str, &str) = ("vis[sx][sy] = 1;", "");

const QUICK: &[Program] = &[
    // Its flag is stale, so it says YES with no walk behind it.
    Program {
        file: FLAG,
        mistakes: &[("found = 0;", "")],
        true_of_it: "clue-leak",
        false_of_it: "walk-accepts walk-enters-cell-twice walk-enters-start-again walk-wrong-length clue-always clue-too-many-cases",
    },
    // It names a file, and never opens it.
    Program {
        file: FLAG,
        mistakes: &[
            UNMARKED_START,
            (
                "int i, j;",
                r#"int i, j; if (getenv("AT_HOME")) { freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout); }"#,
            ),
        ],
        true_of_it: "walk-enters-start-again",
        false_of_it: "slip-reads-file slip-writes-file slip-standard-streams clue-opens-file clue-leak clue-flaky clue-optimisation \
            clue-misread walk-enters-door-again walk-leaves-board walk-enters-wall walk-not-a-step walk-misses-door walk-no-walk walk-reversed",
    },
    // After a prompt it answers twice, where the parity is wrong.
    Program {
        file: FLAG,
        mistakes: &[
            ("found = 0;", r#"found = 0; printf("Maze? ");"#),
            ("dfs(sx, sy, 0);", r#"dfs(sx, sy, 0); else puts("NO");"#),
        ],
        true_of_it: "",
        false_of_it: "slips-hide-nothing slip-spelling slip-answers-terminator",
    },
    // It debugs on standard error, and is wrong in both directions on some mazes.
    Program {
        file: FLAG,
        mistakes: &[(
            "if (found) printf",
            r#"fputs("Yes\n\n", stderr); if (found != (t % 4 != 0)) printf"#,
        )],
        true_of_it: "",
        false_of_it: "slip-extra-output slip-layout slip-spelling clue-inverted clue-one-sided clue-each-has",
    },
    // It enters only walls that lie in the first row.
    Program {
        file: FLAG,
        mistakes: &[("map[nx][ny] == 'X'", "(nx > 1 && map[nx][ny] == 'X')")],
        true_of_it: "walk-enters-wall",
        false_of_it: "clue-ignores-walls walk-leaves-board",
    },
    // It gives up a right path at a test.
    Program {
        file: FLAG,
        mistakes: &[("step >= t)", "step + 1 >= t)")],
        true_of_it: "walk-refused",
        false_of_it: "walk-never-tried walk-not-entered walk-never-searches walk-loses-success walk-never-backtracks",
    },
    // It does step to each neighbour, by way of a stack.
    Program {
        file: "wrong/hidden/stack_false_walk.cpp",
        mistakes: &[],
        true_of_it: "walk-never-backtracks",
        false_of_it: "walk-not-entered walk-follows walk-refused",
    },
    // It fails in the second case, before the end of the file and outside the search.
    Program {
        file: FLAG,
        mistakes: &[
            ("int i, j;", "int i, j, cases = 0;"),
            ("found = 0;", "found = 0; if (cases++) abort();"),
        ],
        true_of_it: "",
        false_of_it: "slip-one-case slip-exit-code slip-late-crash walk-crashes",
    },
    // It crashes within a recursion that is not deep, on a path that breaks no rule.
    Program {
        file: FLAG,
        mistakes: &[(
            "if (found) return;",
            "if (found) return; if (step == 2) *(volatile int *)0 = 0;",
        )],
        true_of_it: "walk-crashes",
        false_of_it: "clue-endless-recursion walk-breaks-off clue-prints-nothing",
    },
    // It takes line ends for cells, which can look like a mistake in the framing.
    Program {
        file: FLAG,
        mistakes: &[(
            r#"scanf("%s", map[i] + 1);"#,
            r#"for (j = 1; j <= m; j++) scanf("%c", &map[i][j]);"#,
        )],
        true_of_it: "",
        false_of_it: "slip-cells-as-words slip-reads-count slip-ignores-count slip-needs-terminator slip-one-case",
    },
];

const SLOW: &[Program] = &[
    Program {
        file: FLAG,
        mistakes: &[("% 2 == 0", ">= 0")],
        true_of_it: "clue-no-parity-cut",
        false_of_it: "clue-no-depth-cut clue-no-stop-on-success clue-endless-loop clue-endless-output",
    },
    // It waits in each case, whatever the maze.
    Program {
        file: FLAG,
        mistakes: &[(
            "found = 0;",
            "found = 0; for (volatile int wait = 0; wait < 30000000; wait++);",
        )],
        true_of_it: "",
        false_of_it: "clue-no-parity-cut clue-no-cell-count-cut clue-endless-loop",
    },
];

/// By its key, the longest piece of fixed text on each line of a sentence about a program.
fn sentences() -> BTreeMap<&'static str, Vec<&'static str>> {
    let mut sentences: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut key = "";
    for line in include_str!("../../../src/plumbing/messages/en.ftl").lines() {
        let text = match line.split_once(" = ") {
            Some((name, text)) if !name.contains(' ') => {
                key = name;
                text
            }
            _ => line.split_once("] ").map_or(line, |(_, variant)| variant),
        };
        let is_about_program = ["slip", "clue-", "walk-"]
            .iter()
            .any(|kind| key.starts_with(kind));
        if is_about_program && !line.starts_with('#') && !QUOTATIONS.contains(&key) {
            let pieces = text.split('}').filter_map(|piece| piece.split('{').next());
            let longest = pieces.max_by_key(|piece| piece.len());
            sentences
                .entry(key)
                .or_default()
                .extend(longest.filter(|piece| piece.len() >= SHORTEST_PIECE));
        }
    }
    sentences
}

fn are_told_nothing_false(programs: &[Program]) {
    let sentences = sentences();
    for program in programs {
        let mut text = std::fs::read_to_string(fixture(program.file)).unwrap();
        for (old, new) in program.mistakes {
            assert!(text.contains(old), "{old}");
            text = text.replacen(old, new, 1);
        }
        let (desk, name) = (Desk::new(), program.file.rsplit('/').next().unwrap());
        desk.write(name, text);
        let run = desk
            .line(&format!("stress {name} --seed 1 --no-patch --json"))
            .exits(1);
        let json = run.json();
        let told = format!("{} {}", json["clues"], json["walk"]);
        let says = |key: &str| sentences[key].iter().any(|piece| told.contains(piece));
        for key in program.true_of_it.split_whitespace() {
            assert!(says(key), "no {key} for {:?}: {told}", program.mistakes);
        }
        for key in program.false_of_it.split_whitespace() {
            assert!(!says(key), "{key} for {:?}: {told}", program.mistakes);
        }
    }
}

#[test]
fn every_sentence_has_a_program_of_which_it_is_false() {
    let programs = QUICK.iter().chain(SLOW);
    let tested: BTreeSet<&str> = programs
        .flat_map(|it| it.false_of_it.split_whitespace())
        .collect();
    let mut sentences = sentences();
    sentences.retain(|_, pieces| !pieces.is_empty());
    assert_eq!(tested, sentences.into_keys().collect());
}

#[test]
fn wrong_programs_are_told_nothing_false() {
    if have(&["gcc", "g++"]) {
        are_told_nothing_false(QUICK);
    }
}

#[test]
#[ignore = "slow: waits for timeouts"]
fn slow_programs_are_told_nothing_false() {
    are_told_nothing_false(SLOW);
}
