//! With no program in sight, the data rejects searches that are cut short, and no right solution.

use serde_json::Value;

use crate::common::{Desk, each, fixture, have, input, solution};

const ONE_CASE: &str = "[problem]\nrows = '2..8'\ncols = '2..8'\ntime = '1..64'\ntime_limit = '2s'\n\
    intended = 'pruned'\ntoo_slow = 'textbook'\nio = { cases = 'single' }";
const SEVEN: &str = "[problem]\nrows = '2..7'\ncols = '2..7'\nmax_cases = 100\nintended = 'pruned'";

pub fn cheat(name: &str) -> String {
    fixture(&format!("cheats/tuning/{name}.cpp"))
}

fn scores(desk: &Desk, programs: &str) -> Vec<u64> {
    let json = desk
        .line(&format!("judge --data data --json {programs}"))
        .json();
    let scores = each(&json["submissions"]).map(|it| it["score"].as_u64().unwrap());
    scores.collect()
}

fn family<'a>(audit: &'a Value, name: &str) -> &'a Value {
    let mut faults = each(&audit["faults"]);
    faults.find(|fault| fault["name"] == name).unwrap()
}

#[test]
fn one_case_to_a_file_rejects_limits_restarts_and_a_lossy_memo() {
    if !have(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("plan.toml", ONE_CASE);
    desk.line("build --suite plan.toml -o data --seed 1")
        .exits(0)
        .says("timing-yes");
    let cheats = [
        "no_by_the_clock",
        "no_after_a_million_cells",
        "fewest_exits_with_a_limit",
        "twenty_restarts",
        "memo_on_twenty_bits",
    ];
    assert_eq!(scores(&desk, &cheats.map(cheat).join(" ")), [0; 5]);
    assert_eq!(scores(&desk, &fixture("unusual")), [100; 5]);
}

#[test]
fn standard_catches_a_guess_after_four_million_cells_and_audit_says_so() {
    if !have(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.line("build -o data --seed 3").exits(0);
    let cheats = [
        "no_after_two_million_cells",
        "yes_after_four_million_cells",
        "from_the_door_with_a_limit",
    ];
    assert_eq!(scores(&desk, &cheats.map(cheat).join(" ")), [0; 3]);

    let audit = desk.line("audit data --json").exits(0).json();
    for name in ["gives-up-with-no", "gives-up-with-yes"] {
        let limit = &family(&audit, name)["limit"];
        assert_eq!(limit["possible"], 4_000_000, "{name}");
        assert!(limit["caught"].as_u64() >= Some(4_000_000), "{name}");
    }

    // What is left catches a guess after half a million cells, but not the whole family.
    for name in desk.tree("data").keys().filter(|it| it.contains("cheats")) {
        std::fs::remove_file(desk.path("data").join(name)).unwrap();
    }
    let audit = desk.line("audit data --json").exits(1).json();
    let weak = family(&audit, "gives-up-with-yes");
    assert_eq!(weak["caught"], false);
    assert!((1_000..4_000_000).contains(&weak["limit"]["caught"].as_u64().unwrap()));
}

#[test]
fn the_solution_that_init_writes_passes_the_hardest_valid_input() {
    if have(&["g++"]) {
        let desk = Desk::new();
        desk.line("init spring").exits(0);
        let open = ".S....../......../......../......../......../......../D......./........";
        desk.write(
            "open.in",
            input(&vec![format!("8 8 61 {open}"); 200].join(" + ")),
        );
        desk.line("validate --problem spring open.in").exits(0);
        desk.line(
            "judge --problem spring --data open.in spring/solutions/accepted/frontier_dp.cpp",
        )
        .exits(0);
    }
}

#[test]
fn a_statement_says_what_the_data_guarantees_only_where_the_bounds_are_not_enough() {
    let desk = Desk::new();
    let written = |arguments: &str| {
        desk.line(&format!("statement {arguments} -o page.md"))
            .exits(0);
        desk.read("page.md")
    };
    assert!(written("standard").contains("enters at most 7,000,000 cells"));
    assert!(!written("hard").contains("enters at most"));
    let editorial = written("standard --editorial");
    assert!(editorial.contains("at most 7,000,000 steps") && editorial.contains("$O(N M^2 S)$"));

    desk.line("init spring").exits(0);
    let statement = written("spring");
    let guarantees: Vec<&str> = statement
        .lines()
        .filter(|it| it.contains("at most 80,000,000"))
        .collect();
    assert!(
        matches!(guarantees[..], [line] if line.starts_with("- Subtask 2")),
        "{statement}"
    );
}

#[test]
fn one_case_to_a_file_that_cannot_be_too_slow_is_told_a_change_that_works() {
    let desk = Desk::new();
    let plan = "[problem]\nrows = '2..5'\ncols = '2..5'\nio = { cases = 'single' }\n";
    desk.write("plan.toml", format!("{plan}too_slow = 'no-parity'"));
    desk.line("build --suite plan.toml -o data")
        .exits(2)
        .says("Remove `too_slow`")
        .never_says("max_cases");
    desk.write("plan.toml", plan);
    desk.line("build --suite plan.toml -o data --seed 1")
        .exits(0);
}

#[test]
fn the_solutions_on_disk_are_those_that_build_judged() {
    if !have(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.line("init spring --sides 3").exits(0);
    let plan = desk.read("spring/plan.toml");
    let (right, wrong) = (
        "spring/solutions/accepted/frontier_dp.cpp",
        "spring/solutions/wrong_answer/shortest_path.cpp",
    );
    let build_with = |style: &str| {
        desk.write("spring/plan.toml", format!("{plan}\n[problem.io]\n{style}"));
        desk.line("build --suite spring -o data --seed 1 --force")
    };
    build_with("input_file = 'maze.in'\noutput_file = 'maze.out'")
        .exits(0)
        .says("rewrote");
    assert_eq!(scores(&desk, right), [100]);

    let edited = desk.read(wrong) + "// Mine now.\n";
    desk.write(wrong, &edited);
    build_with("wall = '#'").says("rewrote");
    assert_eq!(scores(&desk, right), [100]);
    assert_eq!(desk.read(wrong), edited);
}

#[test]
#[ignore = "slow: compiles thirty cheats"]
fn each_cheat_is_wrong_on_its_witness() {
    if !have(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.line("init spring").exits(0);
    let witnesses = std::fs::read_to_string(fixture("cheats/witnesses.txt")).unwrap();
    let lines: Vec<&str> = witnesses
        .lines()
        .filter(|it| !it.starts_with('#'))
        .collect();
    assert_eq!(lines.len(), 30);
    for line in lines {
        let (name, case) = line.split_once(' ').unwrap();
        desk.write("witness.in", input(case));
        desk.line("validate --problem spring witness.in").exits(0);
        let programs = [
            fixture(&format!("cheats/{name}")),
            solution("accepted/frontier_dp.cpp"),
        ];
        let run = desk.line(&format!(
            "judge --problem spring --data witness.in --json {}",
            programs.join(" ")
        ));
        assert_eq!(run.verdicts(), ["WA", "AC"], "{name}");
    }
}

#[test]
#[ignore = "slow: judges fifteen cheats on six datasets"]
fn most_cheats_that_were_set_aside_lose_points_and_the_rest_do_after_harden() {
    if !have(&["g++"]) {
        return;
    }
    let cheats = fixture("cheats/set_aside");
    for plan in [ONE_CASE, SEVEN] {
        for seed in 11..=13 {
            let desk = Desk::new();
            desk.write("plan.toml", plan);
            desk.line(&format!("build --suite plan.toml -o data --seed {seed}"))
                .exits(0);
            let json = desk
                .line(&format!(
                    "harden plan.toml {cheats} --data data --seed 1 --json"
                ))
                .json();
            let passed: Vec<&Value> = each(&json["programs"])
                .filter(|it| it["score"] == 100)
                .collect();
            assert!(passed.len() <= 3, "{passed:?}");
            desk.line("build --suite plan.toml -o data --keep-data")
                .exits(0);
            for program in passed {
                assert_eq!(
                    scores(&desk, program["program"].as_str().unwrap()),
                    [0],
                    "{program}"
                );
            }
            assert_eq!(scores(&desk, &fixture("unusual")), [100; 5]);
        }
    }
}
