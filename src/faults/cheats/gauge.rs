//! Measures how far one case reaches, without running the cheats.
//!
//! On its way to a success, a DFS searches each subtree to its end that holds none. The size of such a
//! subtree is the same in every order of moves. So the reference says which moves lose, each losing move is
//! weighed once, and what any search costs is a sum along one path.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Cheat, Moves, RESTART_CELLS, RESTART_ODDS, Reach, Trick};
use tempter_generators::{Draw, Key};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::{Dog, TreeSize, has_room};
use tempter_maze::{Case, Cells, DirectionOrder, ORDERS, Symmetry};

/// Paths in a sample. On 8×8, the estimates are good to a factor of about four, of one and a half, and
/// to about a fifth.
const ROUGH_WIDTH: usize = 40;
const FINE_WIDTH: usize = 400;
const FINEST_WIDTH: usize = 5_000;
/// A subtree that takes a program longer than this is never counted. Two thirds of its estimate stand for it.
const LONGEST_COUNT: Duration = Duration::from_millis(100);
/// A search that ranks its moves still tries a worse one first, once in so many times.
const NOISE_ODDS: u64 = 32;
const CERTAIN: u64 = 1 << 56;
/// A beam is caught if it fails with each of so many samples.
const BEAM_TRIALS: u64 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Rough,
    Fine,
    Exact,
}

pub struct Gauge {
    case: Case,
    precision: Precision,
    /// A reach below this need not be told from 0.
    negligible: u64,
    ends: [End; 2],
}

/// What is known of the searches from one end.
struct End {
    case: Case,
    wins: FxHashMap<Dog, bool>,
    trees: BTreeMap<ReferenceSolution, TreeSize>,
    /// By the search, its cap and the losing move.
    losses: FxHashMap<(ReferenceSolution, u64, Dog), u64>,
}

impl Gauge {
    pub fn new(case: Case, precision: Precision, negligible: u64) -> Self {
        Self {
            case,
            precision,
            negligible,
            ends: [End::new(case), End::new(case.reversed())],
        }
    }

    /// Up to `cap`. The case has the answer that the cheat fails on.
    pub fn reach(&mut self, cheat: &Cheat, cap: u64) -> Reach {
        let search = cheat.search;
        if !search.searches(&self.case) {
            return Reach::default();
        }
        let (precision, negligible) = (self.precision, self.negligible);
        let mut reach = Reach::default();
        for (end, limits) in self.ends.iter_mut().zip(&mut reach.0) {
            let (dog, door) = (Dog::at_start(&end.case), end.case.maze.door());
            let in_every_order = match cheat.trick {
                Trick::SaysNo(moves) => {
                    let how = Search {
                        search,
                        moves,
                        precision,
                        negligible,
                        cap,
                    };
                    *limits = ORDERS.map(|order| end.cells_before_success(how, order));
                    continue;
                }
                Trick::CountsAndSaysYes if !has_room(dog, door) => 0,
                // A program that has room for the whole search does not guess.
                Trick::SaysYes | Trick::CountsAndSaysYes => {
                    end.loss(search, dog, precision, cap + 1) - 1
                }
                Trick::Restarts(moves) => {
                    restarts_that_fail(end.case, search, moves, precision, negligible)
                }
                Trick::Beam => widest_beam_that_fails(end.case, cheat, cap),
            };
            limits.fill(in_every_order.min(cap));
            if cheat.tries_both_ends() && in_every_order < negligible {
                return Reach::default();
            }
        }
        if cheat.tries_both_ends() {
            reach = Reach([[reach.least(); _]; _]);
        }
        reach
    }

    /// The most cells that a reference solution enters, from either end and in any order.
    pub fn cost(&mut self, solution: ReferenceSolution, answer: bool, cap: u64) -> u64 {
        let stops = answer && solution != ReferenceSolution::SearchesOn;
        self.reach(&Cheat::timing_out(solution, stops), cap).most()
    }
}

#[derive(Clone, Copy)]
struct Search {
    search: ReferenceSolution,
    moves: Moves,
    precision: Precision,
    negligible: u64,
    cap: u64,
}

impl End {
    fn new(case: Case) -> Self {
        Self {
            case,
            wins: FxHashMap::default(),
            trees: BTreeMap::new(),
            losses: FxHashMap::default(),
        }
    }

    fn wins(&mut self, dog: Dog) -> bool {
        let maze = &self.case.maze;
        *self.wins.entry(dog).or_insert_with(|| dog.can_arrive(maze))
    }

    /// The cells that the search enters once it has made this losing move.
    fn loss(&mut self, search: ReferenceSolution, dog: Dog, precision: Precision, cap: u64) -> u64 {
        let door = self.case.maze.door();
        let tree = self.trees.entry(search);
        let tree = tree.or_insert_with(|| TreeSize::new(search, door));
        let countable = search.cells_in(LONGEST_COUNT);
        let discounted = |cells: u64| cells.min(countable.max(cells / 3 * 2));
        let weigh = || match precision {
            Precision::Rough => discounted(tree.sample(dog, ROUGH_WIDTH, 0).cells),
            Precision::Fine => discounted(tree.sample(dog, FINE_WIDTH, 0).cells),
            Precision::Exact if cap.min(dog.largest_tree()) <= countable => tree.count(dog, cap),
            Precision::Exact => match tree.sample(dog, FINE_WIDTH, 0).cells {
                cells if cells < countable / 2 => tree.count(dog, cap),
                _ => match tree.sample(dog, FINEST_WIDTH, 0).cells {
                    cells if cells < 2 * countable => tree.count(dog, cap),
                    cells => discounted(cells),
                },
            },
        };
        let cells = self.losses.entry((search, cap, dog)).or_insert_with(weigh);
        (1 + *cells).min(cap)
    }

    /// A program whose limit is this, or lower, gives up before it enters the door.
    fn cells_before_success(&mut self, how: Search, order: DirectionOrder) -> u64 {
        let mut dog = Dog::at_start(&self.case);
        let mut cells = 0;
        while dog.left > 0 && cells < how.cap {
            let negligible = how.negligible.max(cells / 2);
            if how.precision != Precision::Exact && dog.largest_tree() < negligible {
                break;
            }
            cells += 1;
            let mut steps = order.map(|direction| dog.at.step(direction) & dog.free);
            steps.sort_by_key(|&next| rank(how.moves, dog, next));
            let mut moves = steps.into_iter().filter(|next| !next.is_empty());
            let winning = moves.find(|&next| {
                let wins = cells >= how.cap || self.wins(dog.moved_to(next));
                if !wins {
                    cells += self.loss(how.search, dog.moved_to(next), how.precision, how.cap);
                }
                wins
            });
            let Some(next) = winning else { break };
            dog = dog.moved_to(next);
        }
        cells.min(how.cap)
    }

    /// In parts of [`CERTAIN`].
    fn chance_along_a_path(
        &mut self,
        search: ReferenceSolution,
        moves: Moves,
        draw: &mut Draw,
    ) -> u64 {
        let mut dog = Dog::at_start(&self.case);
        let mut chance = CERTAIN;
        while dog.left > 0 && dog.largest_tree() > RESTART_CELLS {
            let rank = |next| rank(moves, dog, next);
            let exits = dog.exits().into_iter();
            let winning: Cells = exits
                .filter(|&next| dog.exits().is_single() || self.wins(dog.moved_to(next)))
                .collect();
            let best = winning.into_iter().map(rank).min();
            let first: Cells = winning
                .into_iter()
                .filter(|&next| Some(rank(next)) == best)
                .collect();
            let Some(next) = draw.cell(first) else { break };

            let (ways, mut tied) = (u64::from(first.count()), 0);
            for losing in dog.exits().without(winning) {
                let loss = self.loss(
                    search,
                    dog.moved_to(losing),
                    Precision::Exact,
                    RESTART_CELLS,
                );
                match rank(losing).cmp(&rank(next)) {
                    Ordering::Less if loss == RESTART_CELLS => chance /= NOISE_ODDS,
                    Ordering::Equal if loss == RESTART_CELLS => tied += 1,
                    _ => {}
                }
            }
            chance = chance * ways / (ways + tied);
            dog = dog.moved_to(next);
        }
        chance
    }
}

/// The lowest is tried first.
fn rank(moves: Moves, dog: Dog, next: Cells) -> u32 {
    match moves {
        Moves::InOrder => 0,
        Moves::FewestExits => (next.around() & dog.free).count(),
    }
}

/// The same for all turns of the case, so that a random search has the same luck on each.
fn upright(case: Case) -> Case {
    let place = |case: &Case| {
        let maze = case.maze;
        (maze.size(), maze.open(), maze.start(), maze.door())
    };
    let turns = Symmetry::ALL.map(|symmetry| case.turned(symmetry));
    turns.into_iter().min_by_key(place).unwrap_or(case)
}

/// An attempt succeeds if it never tries a losing move that is too large to come back from. The chance of
/// that is a product along a winning path, and is averaged over some that are drawn.
fn restarts_that_fail(
    case: Case,
    search: ReferenceSolution,
    moves: Moves,
    precision: Precision,
    negligible: u64,
) -> u64 {
    let paths = match precision {
        Precision::Rough => 2,
        Precision::Fine => 12,
        Precision::Exact => 48,
    };
    let mut end = End::new(upright(case));
    let mut draw = Key::new(0).stream(0);
    let restarts = |chances: u64| CERTAIN * paths / chances.max(1) / RESTART_ODDS;
    let mut chances = 0;
    for _ in 0..paths {
        chances += end.chance_along_a_path(search, moves, &mut draw);
        if restarts(chances) < negligible {
            return 0;
        }
    }
    restarts(chances)
}

fn widest_beam_that_fails(case: Case, cheat: &Cheat, cap: u64) -> u64 {
    let case = upright(case);
    let tree = TreeSize::new(cheat.search, case.maze.door());
    let fails = |width: u64| {
        (0..BEAM_TRIALS).all(|salt| {
            !tree
                .sample(Dog::at_start(&case), width as usize, salt)
                .arrives
        })
    };
    let widths = std::iter::successors(Some(10), |width| Some(cheat.member_below(3 * width)));
    let caught = widths.take_while(|&width| width <= cap && fails(width));
    caught.last().unwrap_or(0)
}
