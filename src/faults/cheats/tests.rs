use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Case, ORDERS, Symmetry, Test, shorthand};

use super::*;
use crate::walk::{Ruling, textbook};

const YES: &str = "5 6 27 S...../....../...X../....../....XD";
const NO: &str = "5 6 27 S...../....../..X.../....../....XD";

fn exact(case: Case, cheat: &Cheat) -> Reach {
    Gauge::new(case, Precision::Exact, 0).reach(cheat, 10_000_000)
}

/// What the textbook DFS says if it guesses after so many cells.
fn with_limit(case: &Case, order: usize, limit: u64, guess: bool) -> Option<bool> {
    let mut entered = 0;
    textbook(case, ORDERS[order], |_| {
        entered += 1;
        if entered > limit {
            Ruling::Answer(guess)
        } else {
            Ruling::Allow
        }
    })
}

#[test]
fn a_limit_is_rounded_down_to_a_member() {
    for (limit, member) in [
        (0, 0),
        (999, 0),
        (1_000, 1_000),
        (3_999, 2_000),
        (4_000, 4_000),
        (9_999_999, 4_000_000),
        (10_000_000, 10_000_000),
    ] {
        assert_eq!(GIVES_UP_WITH_NO.member_below(limit), member, "{limit}");
    }
}

#[test]
fn the_reach_is_the_largest_limit_with_which_a_search_fails() {
    for (text, cheat) in [(YES, GIVES_UP_WITH_NO), (NO, GIVES_UP_WITH_YES)] {
        let (case, answer) = (shorthand(text)[0], cheat.fails_on());
        for (case, limits) in [case, case.reversed()].iter().zip(exact(case, &cheat).0) {
            for (order, limit) in limits.into_iter().enumerate() {
                assert_eq!(
                    with_limit(case, order, limit, !answer),
                    Some(!answer),
                    "{case:?} {order}"
                );
                assert_eq!(
                    with_limit(case, order, limit + 1, !answer),
                    Some(answer),
                    "{case:?} {order}"
                );
            }
        }
    }
}

#[test]
fn the_reach_of_a_turned_or_reversed_case_follows_from_its_own() {
    let case = shorthand(YES)[0];
    for cheat in CHEATS.iter().filter(|cheat| cheat.fails_on()) {
        let reach = exact(case, cheat);
        assert_eq!(
            exact(case.reversed(), cheat),
            reach.reversed(),
            "{}",
            cheat.name
        );
        for symmetry in Symmetry::ALL {
            assert_eq!(
                exact(case.turned(symmetry), cheat),
                reach.turned(symmetry),
                "{}",
                cheat.name
            );
        }
    }
}

#[test]
fn data_catches_a_cheat_only_as_far_as_its_weakest_variant() {
    let case = shorthand("6 6 34 .S..XD/....../....../....../....../......")[0];
    let top = 10_000_000;
    let alone = GIVES_UP_WITH_NO.caught(&[Test::unnamed(vec![case])], top);
    assert_eq!((alone.limit, alone.by), (0, None));

    let tests: Vec<Test> = case.images().map(|it| Test::unnamed(vec![it])).collect();
    let together = GIVES_UP_WITH_NO.caught(&tests, top);
    let longest = ReferenceSolution::Textbook
        .cost(&[case], top)
        .unwrap()
        .worst();
    assert!(
        (4_000_000..longest).contains(&together.limit),
        "{}",
        together.limit
    );
    assert!(
        together.by >= Some(8),
        "it takes a search from the door too"
    );
}
