//! Without `--seed`, `judge` uses data that nobody else has, and that stays the same.

use std::fs;

use crate::common::Desk;

/// Tiny, so that a new seed costs nothing.
const PLAN: &str = "[[file]]\nfamily = 'random'\ncases = 200\nrows = '2..4'\ncols = '2..4'";

#[test]
fn a_table_of_the_answers_at_seed_0_fails_and_the_seed_is_kept() {
    let desk = Desk::new();
    desk.write("plan.toml", PLAN);
    desk.line("build --suite plan.toml -o public --seed 0")
        .exits(0);
    let judge = |options: &str| {
        desk.line(&format!(
            "judge --suite plan.toml --json --allow-read public {options} -- cat {}",
            desk.path("public/01-random.ans").display()
        ))
    };
    judge("--seed 0").exits(0);

    fs::remove_file(desk.own_seed()).unwrap();
    let first = judge("").exits(1);
    let seed = first.json()["seed"].clone();
    first.says(&format!("To repeat this run elsewhere, add --seed {seed}"));
    assert_eq!(judge("").json()["seed"], seed);

    fs::write(desk.own_seed(), "cut o").unwrap();
    let redrawn = judge("").exits(1).json()["seed"].clone();
    assert_ne!(redrawn, seed);
    assert_eq!(judge("").json()["seed"], redrawn);
}
