//! `stress` goes beyond fair cases, and takes many programs.

use crate::build::cheats::cheat;
use crate::common::{Desk, each, have, solution};

#[test]
fn a_guess_that_only_an_expensive_case_shows_is_found() {
    if have(&["g++"]) {
        let desk = Desk::new();
        let program = cheat("yes_after_four_million_cells");
        // A table has no explanations. The budget only has to be enough on a busy machine.
        let other = solution("wrong_answer/title_case.c");
        let json = desk
            .line(&format!(
                "stress --seed 1 --budget 30s --json {program} {other}"
            ))
            .exits(1)
            .json();
        let found = &json["programs"][0];
        assert_eq!(
            (&found["verdict"], &found["expected"]),
            (&"WA".into(), &"NO\n".into())
        );
        assert!(each(&found["families"]).any(|family| family == "hunt"));
    }
}

#[test]
fn a_timeout_on_an_unfair_case_is_no_failure() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        desk.write(
            "plan.toml",
            "[problem]\nrows = '7..8'\ncols = '7..8'\ntime = '1..64'\nmax_cases = 20",
        );
        let program = solution("accepted/textbook_dfs.c");
        desk.line(&format!(
            "stress --seed 1 --budget 8s --problem plan.toml {program}"
        ))
        .exits(0);
    }
}

#[test]
fn many_programs_give_a_table() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.copy(&solution("wrong_answer/start_not_marked.c"), "class/ann.c");
    desk.write("class/bob.c", "int main( {");
    desk.line("stress class --seed 1 --sandbox auto")
        .exits(1)
        .says("2 2 3 SD/.X")
        .says("CE")
        .says("2 of 2 programs failed")
        .says("tempter stress --seed 1 --sandbox auto class/ann.c");
    desk.line("stress class/ann.c class/bob.c -o found.in")
        .exits(2)
        .says("--output is for one program");
}
