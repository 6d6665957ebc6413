//! Greedy searches, searches that give up, and formulas in place of a search.

use super::cheats::{GIVES_UP_WITH_NO, GIVES_UP_WITH_YES};
use super::rules::is_in_reach;
use super::walk::{Ruling, textbook};
use super::{Fault, Model, Needs, Reply, ShownBy, Witness};
use tempter_generators::{Key, families};
use tempter_maze::solve::{self, Dog, Evidence, Reason};
use tempter_maze::{Case, Cells, Direction, DirectionOrder, ORDERS};

/// The cells after which an impatient search gives up.
pub const PATIENCE: u32 = 500_000;

pub const ALL: &[Fault] = &[
    Fault {
        name: "fewest-exits-greedy",
        hint: "It always steps to the cell with the fewest exits, and never backtracks.",
        shown_by: ShownBy::family(&families::NEEDLE),
        needs: Needs::SIX_CELLS,
        model: Model::Ordered(|case, yes, order| Some(yes && greedy_walk_arrives(case, order))),
    },
    Fault {
        name: "random-walks",
        hint: "It tries some thousands of random walks, which miss a rare path.",
        shown_by: ShownBy::family(&families::NEEDLE).with("--cases 500"),
        needs: Needs::boards(&[(3, 7), (4, 5), (5, 4), (7, 3)]).in_a(Witness::RarePath),
        model: Model::Rule(|case, yes| Some(yes && a_random_walk_arrives(case))),
    },
    Fault {
        name: "queue-overflows",
        hint: "Its breadth-first search keeps 1,000 paths of each length, and drops the rest.",
        shown_by: ShownBy::family(&families::HAMILTONIAN).with("--rows 6 --cols 6 --walls 0..15"),
        needs: Needs::boards(&[(3, 8), (4, 6), (5, 5), (6, 4), (8, 3)]).in_a(Witness::RarePath),
        model: Model::Rule(|case, yes| Some(yes && narrow_breadth_first_arrives(case))),
    },
    Fault {
        name: "shortest-path-stretched",
        hint: "It bends a shortest path outwards two cells at a time, which cannot make every path.",
        shown_by: ShownBy::family(&families::NEEDLE),
        needs: Needs::SIX_CELLS,
        model: Model::Rule(|case, yes| Some(yes && stretches(case))),
    },
    Fault {
        name: GIVES_UP_WITH_NO.name,
        hint: GIVES_UP_WITH_NO.hint,
        shown_by: ShownBy::family(&families::LONG_YES).with("--cases 2"),
        needs: Needs::boards(&[(6, 6), (7, 5)]).in_a(Witness::LongSearch),
        model: Model::Ordered(gives_up_with_no),
    },
    Fault {
        name: GIVES_UP_WITH_YES.name,
        hint: GIVES_UP_WITH_YES.hint,
        shown_by: ShownBy::family(&families::LONG_NO).with("--cases 1"),
        needs: Needs::boards(&[(4, 8), (5, 7), (6, 6), (7, 5), (8, 4)]).in_a(Witness::LongSearch),
        model: Model::Rule(gives_up_with_yes),
    },
    Fault {
        name: "no-gaps-assumed",
        hint: "It accepts every T of the right parity between the shortest and the longest path.",
        shown_by: ShownBy::family(&families::GAPS),
        needs: Needs::boards(&[(3, 3)]),
        model: Model::Rule(no_gaps_assumed),
    },
    Fault {
        name: "short-detour-assumed",
        hint: "It assumes that a detour of two steps always fits.",
        shown_by: ShownBy::family(&families::GAPS),
        needs: Needs::SIX_CELLS,
        model: Model::Rule(short_detour_assumed),
    },
    Fault {
        name: "counting-is-enough",
        hint: "It says YES once there are enough usable cells of each colour, but their shape matters too.",
        shown_by: ShownBy::family(&families::FALSE_HOPE),
        needs: Needs::SIX_CELLS,
        model: Model::Rule(counting_is_enough),
    },
    Fault {
        name: "open-board-formula",
        hint: "It answers a board without walls by a formula, which has exceptions.",
        shown_by: ShownBy::family(&families::OPEN_BOARD),
        needs: Needs::SIX_CELLS,
        model: Model::Rule(|case, yes| {
            Some(yes || (case.maze.walls().is_empty() && is_plausible(case)))
        }),
    },
    Fault {
        name: "large-board-guessed",
        hint: "It skips the search on a large board with few walls, and guesses YES.",
        shown_by: ShownBy::family(&families::NEAR_MISS)
            .with("--rows 6 --cols 6 --walls 3..8 --cases 5"),
        needs: Needs::OVER_32_CELLS,
        model: Model::Rule(|case, yes| {
            Some(yes || (case.maze.open_count() >= 33 && is_plausible(case)))
        }),
    },
    Fault {
        name: "adjacent-means-one-step",
        hint: "With the door beside the start it accepts only T = 1, but the dog can go round.",
        shown_by: ShownBy::family(&families::ADJACENT),
        needs: Needs::NOTHING,
        model: Model::Rule(|case, yes| Some(yes && (case.maze.manhattan() > 1 || case.time == 1))),
    },
];

fn is_plausible(case: &Case) -> bool {
    !case.is_trivial_no() && is_in_reach(case)
}

fn no_gaps_assumed(case: &Case, yes: bool) -> Reply {
    Some(yes || (is_plausible(case) && solve::longest(&case.maze) > Some(case.steps())))
}

fn short_detour_assumed(case: &Case, yes: bool) -> Reply {
    Some(yes || (is_plausible(case) && case.maze.distance() == case.steps().checked_sub(2)))
}

fn counting_is_enough(case: &Case, yes: bool) -> Reply {
    Some(
        yes || matches!(
            solve::evidence(case),
            Evidence::No(Reason::NoPathOfThisLength)
        ),
    )
}

fn gives_up_with_no(case: &Case, yes: bool, order: DirectionOrder) -> Reply {
    if yes {
        impatient(case, order, false)
    } else {
        Some(false)
    }
}

/// A NO takes as long in one order as in any other.
fn gives_up_with_yes(case: &Case, yes: bool) -> Reply {
    if yes {
        Some(true)
    } else {
        impatient(case, ORDERS[0], true)
    }
}

fn impatient(case: &Case, order: DirectionOrder, guess: bool) -> Reply {
    let mut entered = 0;
    textbook(case, order, |_| {
        entered += 1;
        if entered > PATIENCE {
            Ruling::Answer(guess)
        } else {
            Ruling::Allow
        }
    })
}

/// The cells to which the dog can move and still reach the door on time, going by distance alone.
fn sensible_moves(dog: Dog, door: Cells) -> Cells {
    let is_sensible =
        |&cell: &Cells| cell.manhattan(door) < dog.left && (cell != door || dog.left == 1);
    dog.exits().into_iter().filter(is_sensible).collect()
}

/// Walks without backtracking. `choose` picks one of the dog's moves.
fn walk_arrives(case: &Case, mut choose: impl FnMut(Dog, Cells) -> Option<Cells>) -> bool {
    let mut dog = Dog::at_start(case);
    while dog.left > 0 {
        let Some(next) = choose(dog, sensible_moves(dog, case.maze.door())) else {
            return false;
        };
        dog = dog.moved_to(next);
    }
    true
}

fn greedy_walk_arrives(case: &Case, order: DirectionOrder) -> bool {
    walk_arrives(case, |dog, moves| {
        let neighbours = order.map(|direction| dog.at.step(direction));
        let allowed = neighbours.into_iter().filter(|cell| cell.meets(moves));
        allowed.min_by_key(|cell| (cell.around() & dog.free).count())
    })
}

fn a_random_walk_arrives(case: &Case) -> bool {
    let mut draw = Key::new(0).stream(0);
    (0..5000).any(|_| walk_arrives(case, |_, moves| draw.cell(moves)))
}

fn narrow_breadth_first_arrives(case: &Case) -> bool {
    let mut dogs = vec![Dog::at_start(case)];
    for _ in 0..case.steps() {
        let mut later = Vec::new();
        for dog in dogs {
            for next in sensible_moves(dog, case.maze.door()) {
                later.push(dog.moved_to(next));
            }
        }
        later.truncate(1000);
        dogs = later;
    }
    !dogs.is_empty()
}

/// The door must be within reach.
fn stretches(case: &Case) -> bool {
    let (open, door) = (case.maze.open(), case.maze.door());
    let mut at = case.maze.start();
    let mut path = vec![at];
    while at != door {
        let neighbours = (at.around() & open).into_iter();
        at = neighbours
            .min_by_key(|next| next.distance(door, open))
            .unwrap_or(door);
        path.push(at);
    }
    while path.len() <= case.steps() as usize {
        if !bulge(&mut path, open) {
            return false;
        }
    }
    true
}

/// Leads the first step that can be through the two free cells beside it.
fn bulge(path: &mut Vec<Cells>, open: Cells) -> bool {
    let free = open.without(path.iter().copied().collect());
    for index in 1..path.len() {
        for direction in Direction::ALL {
            let pair = [path[index - 1].step(direction), path[index].step(direction)];
            if pair[0].meets(free) && pair[1].meets(free) {
                path.splice(index..index, pair);
                return true;
            }
        }
    }
    false
}
