//! Greedy searches, searches that give up, and formulas in place of a search.

use super::rules::is_in_reach;
use super::walk::{Ruling, textbook};
use super::{Fault, Model, Reply};
use crate::generators::Key;
use crate::maze::Case;
use crate::maze::bits::{self, Cells, Order};
use crate::solve::{self, Evidence, Reason};

pub const ALL: &[Fault] = &[
    Fault {
        name: "fewest-exits-greedy",
        hint: "It always steps to the cell with the fewest exits, and never backtracks.",
        generator: "adversarial --family needle",
        model: Model::Ordered(|case, yes, order| {
            let exits = |cell, free: Cells| (bits::around(cell) & free).count_ones();
            let choose = |at, moves: Cells, free| {
                let ordered =
                    order.map(|direction| bits::steps(at)[usize::from(direction)] & moves);
                ordered
                    .into_iter()
                    .filter(|&cell| cell != 0)
                    .min_by_key(|&cell| exits(cell, free))
            };
            Some(yes && walk_once(case, choose))
        }),
    },
    Fault {
        name: "random-walks",
        hint: "It tries some thousands of random walks, which miss a rare path.",
        generator: "adversarial --family needle --cases 500",
        model: Model::Rule(|case, yes| {
            let mut draw = Key::new(0).stream(0);
            Some(yes && (0..5000).any(|_| walk_once(case, |_, moves, _| draw.cell(moves))))
        }),
    },
    Fault {
        name: "queue-overflows",
        hint: "Its breadth-first search keeps 1,000 paths of each length, and drops the rest.",
        generator: "adversarial --family hamiltonian --rows 6 --cols 6 --walls 0..15",
        model: Model::Rule(|case, yes| Some(yes && narrow_breadth_first(case))),
    },
    Fault {
        name: "shortest-path-stretched",
        hint: "It bends a shortest path outwards two cells at a time, which cannot make every path.",
        generator: "adversarial --family needle",
        model: Model::Rule(|case, yes| Some(yes && stretches(case))),
    },
    Fault {
        name: "gives-up-with-no",
        hint: "After many steps it gives up and says NO, but a YES can take longer to find.",
        generator: "adversarial --family long-yes --cases 2",
        model: Model::Ordered(|case, yes, order| {
            if yes {
                impatient(case, order, false)
            } else {
                Some(false)
            }
        }),
    },
    Fault {
        name: "gives-up-with-yes",
        hint: "After many steps it gives up and says YES, but a NO can take longer to prove.",
        generator: "adversarial --family long-no --cases 1",
        model: Model::Rule(|case, yes| {
            if yes {
                Some(true)
            } else {
                impatient(case, bits::ORDERS[0], true)
            }
        }),
    },
    Fault {
        name: "no-gaps-assumed",
        hint: "It accepts every T of the right parity between the shortest and the longest path.",
        generator: "adversarial --family gaps",
        model: Model::Rule(|case, yes| {
            Some(yes || (is_plausible(case) && solve::longest(&case.maze) > Some(case.steps())))
        }),
    },
    Fault {
        name: "short-detour-assumed",
        hint: "It assumes that a detour of two steps always fits.",
        generator: "adversarial --family gaps",
        model: Model::Rule(|case, yes| {
            Some(yes || (is_plausible(case) && case.maze.distance() == case.steps().checked_sub(2)))
        }),
    },
    Fault {
        name: "counting-is-enough",
        hint: "It says YES once there are enough usable cells of each colour, but their shape matters too.",
        generator: "adversarial --family false-hope",
        model: Model::Rule(|case, yes| {
            Some(
                yes || matches!(
                    solve::evidence(case),
                    Evidence::No(Reason::NoPathOfThisLength)
                ),
            )
        }),
    },
    Fault {
        name: "open-board-formula",
        hint: "It answers a board without walls by a formula, which has exceptions.",
        generator: "adversarial --family open-board",
        model: Model::Rule(|case, yes| Some(yes || (case.maze.walls() == 0 && is_plausible(case)))),
    },
    Fault {
        name: "large-board-guessed",
        hint: "It skips the search on a large board with few walls, and guesses YES.",
        generator: "adversarial --family near-miss --rows 6 --cols 6 --walls 3..8 --cases 5",
        model: Model::Rule(|case, yes| {
            Some(yes || (case.maze.open_count() >= 33 && is_plausible(case)))
        }),
    },
    Fault {
        name: "adjacent-means-one-step",
        hint: "With the door beside the start it accepts only T = 1, but the dog can go round.",
        generator: "edge --family adjacent",
        model: Model::Rule(|case, yes| Some(yes && (case.maze.manhattan() > 1 || case.time == 1))),
    },
];

fn is_plausible(case: &Case) -> bool {
    !case.is_trivial_no() && is_in_reach(case)
}

fn impatient(case: &Case, order: Order, guess: bool) -> Reply {
    let mut entered = 0;
    textbook(case, order, |_| {
        entered += 1;
        if entered > 500_000 {
            Ruling::Answer(guess)
        } else {
            Ruling::Allow
        }
    })
}

/// The cells to which a dog with `left` steps can move and still be near enough to the door.
fn moves(case: &Case, at: Cells, free: Cells, left: u32) -> Cells {
    let door = case.maze.door();
    let is_sensible =
        |&cell: &Cells| bits::manhattan(cell, door) < left && (cell != door || left == 1);
    bits::each(bits::around(at) & free)
        .filter(is_sensible)
        .sum()
}

/// `choose` gets the cell, its moves and the free cells.
fn walk_once(case: &Case, mut choose: impl FnMut(Cells, Cells, Cells) -> Option<Cells>) -> bool {
    let start = (case.maze.start(), case.maze.open() ^ case.maze.start());
    let step = |(at, free), left| {
        choose(at, moves(case, at, free, left), free).map(|next| (next, free ^ next))
    };
    (1..=case.steps()).rev().try_fold(start, step).is_some()
}

fn narrow_breadth_first(case: &Case) -> bool {
    let mut paths = vec![(case.maze.start(), case.maze.open() ^ case.maze.start())];
    for left in (1..=case.steps()).rev() {
        let longer = |&(at, free): &(Cells, Cells)| {
            bits::each(moves(case, at, free, left)).map(move |next| (next, free ^ next))
        };
        paths = paths.iter().flat_map(longer).take(1000).collect();
    }
    !paths.is_empty()
}

fn stretches(case: &Case) -> bool {
    let (open, door) = (case.maze.open(), case.maze.door());
    let mut path = vec![case.maze.start()];
    while let Some(&at) = path.last().filter(|&&at| at != door) {
        path.extend(
            bits::each(bits::around(at) & open)
                .min_by_key(|&next| bits::distance(next, door, open)),
        );
    }
    while path.len() <= case.steps() as usize {
        let free = open & !path.iter().sum::<Cells>();
        let bump = path.windows(2).enumerate().find_map(|(index, edge)| {
            let mut sides = bits::steps(edge[0]).into_iter().zip(bits::steps(edge[1]));
            sides
                .find(|(a, b)| a & free != 0 && b & free != 0)
                .map(|(a, b)| (index + 1, [a, b]))
        });
        let Some((index, cells)) = bump else {
            return false;
        };
        path.splice(index..index, cells);
    }
    true
}
