//! The suite that is fitted to any bounds and any reference solution.
//!
//! Every file asks for every family that could serve it. One that has nothing to offer within the
//! bounds, or nothing cheap enough, gives up early and leaves its room to the next.

use std::time::Duration;

use super::families::{LARGEST_ROOM, SMALLEST_LONG_SEARCH};
use super::timing::{CASES_PER_YES, Timing};
use super::{Budget, CaseOrder, Effort, Fairness, FilePlan, Origin, Scope, family};
use Boards::{Any, Flat, Largest, Middling, Roomy, Small, Tall, Tiny};
use Walls::{Affordable, Between, Usual};
use tempter_maze::solve::cost::{FAIR_COST, ReferenceSolution};
use tempter_maze::{Bounds, Size, Span};
use tempter_plumbing::error::Result;

/// A file's limits, which even Python meets in a second. A shorter time limit lowers them as far as it must.
const SEARCH_BUDGET: u64 = 2_000_000;
const CARELESS_BUDGET: u64 = 10_000_000;
const FLOOD_BUDGET: u64 = 150_000;
/// Where the pruned reference solution is only one of the stronger programs that have to pass too.
const INCIDENTAL_FLOOD_BUDGET: u64 = 500_000;
/// The most cases that a fitted file holds, whatever the bounds allow.
const MAX_CASES: usize = 2000;

/// The most cells of a board that is cheap without any walls.
const CHEAP_OPEN_BOARD: u32 = 25;
/// Cells that the textbook DFS enters on a file that wears out a limit on steps.
const LONG_FILE: u64 = 600_000;

#[derive(Clone, Copy)]
pub struct Fit {
    pub bounds: Bounds,
    /// The weakest reference solution that has to pass.
    pub intended: ReferenceSolution,
    pub time_limit: Duration,
    /// Whether the I/O style allows only one case in a file.
    pub is_single: bool,
}

/// Which boards a part is for.
#[derive(Clone, Copy)]
enum Boards {
    /// The smallest, on which a failure is easy to trace.
    Tiny,
    /// Up to 4×4.
    Small,
    /// Those on which an open board is affordable, up to 5×5.
    Middling,
    Any,
    /// With two rows, and with two columns.
    Flat,
    Tall,
    /// Up to 6×6, with at least 20 cells if the bounds allow.
    Roomy,
    Largest,
}

#[derive(Clone, Copy)]
enum Walls {
    /// The family's own default.
    Usual,
    /// As few as the intended reference solution can afford on the largest of these boards, and some more.
    Affordable,
    Between(u64, u64),
}

/// A family, where it is used, its percentage of the file's cases, and of the file's budgets.
type Recipe = (&'static str, Boards, Walls, usize, u64);

const RULES: &[Recipe] = &[
    ("random", Tiny, Usual, 6, 1),
    ("random", Small, Usual, 20, 9),
    ("big-time", Small, Usual, 10, 10),
    ("cross-door", Small, Usual, 8, 5),
    ("reenter-start", Small, Usual, 8, 5),
    ("wrap-edge", Middling, Usual, 12, 10),
    ("walk-outside", Any, Affordable, 6, 10),
    ("gaps", Middling, Usual, 8, 15),
    ("open-board", Flat, Usual, 6, 5),
    ("open-board", Tall, Usual, 6, 5),
    ("open-board", Small, Usual, 10, 25),
];

const EDGE: &[Recipe] = &[
    ("extreme-time", Largest, Affordable, 2, 8),
    ("extreme-time", Tiny, Usual, 2, 2),
    ("shapes", Any, Affordable, 20, 10),
    ("adjacent", Any, Affordable, 9, 10),
    ("corners", Any, Affordable, 12, 10),
    ("sides", Any, Affordable, 12, 10),
    ("walled-in", Any, Affordable, 5, 5),
    ("all-walls", Any, Usual, 5, 1),
    ("no-walls", Middling, Usual, 4, 14),
    ("around-shortest", Any, Affordable, 9, 10),
    ("around-longest", Any, Affordable, 10, 10),
    ("around-cells", Any, Affordable, 10, 10),
];

const NEIGHBOURS: &[Recipe] = &[
    ("stale-floor", Any, Affordable, 14, 12),
    ("stale-door", Any, Affordable, 14, 12),
    ("stale-walls", Any, Affordable, 8, 8),
    ("shape-twins", Middling, Usual, 8, 8),
    ("end-twins", Roomy, Affordable, 12, 15),
    ("time-twins", Roomy, Affordable, 12, 15),
    ("wall-twins", Any, Affordable, 16, 15),
    ("detour", Any, Affordable, 8, 5),
    ("snake", Any, Usual, 4, 5),
    ("spiral", Any, Usual, 4, 5),
];

/// All YES, so that every lost branch shows.
const NEEDLES: &[Recipe] = &[
    ("needle", Roomy, Affordable, 25, 30),
    ("needle", Middling, Between(0, 15), 15, 20),
    ("nearly-hamiltonian", Middling, Between(0, 15), 20, 20),
    ("hamiltonian", Middling, Between(0, 20), 20, 15),
    ("hamiltonian", Any, Affordable, 20, 15),
];

/// As many cases and bytes as a file can have.
const LARGEST: &[Recipe] = &[
    ("nearly-hamiltonian", Largest, Affordable, 12, 30),
    ("hamiltonian", Largest, Affordable, 12, 25),
    ("near-miss", Largest, Affordable, 4, 10),
    ("colour-shortage", Largest, Affordable, 2, 5),
    ("sealed-door", Largest, Affordable, 2, 5),
];

/// Many searches that fail late.
const NEAR_MISSES: &[Recipe] = &[
    ("false-hope", Middling, Between(0, 15), 15, 25),
    ("near-miss", Middling, Between(0, 10), 45, 45),
    ("colour-shortage", Middling, Between(0, 15), 25, 20),
    ("neck", Any, Between(0, 30), 8, 10),
];

/// Long paths with many ways to go wrong, where the largest board is small enough to be left open.
const OPEN: &[Recipe] = &[
    ("hamiltonian", Largest, Between(0, 5), 8, 35),
    ("hamiltonian", Largest, Between(5, 15), 70, 35),
    ("nearly-hamiltonian", Largest, Between(0, 5), 8, 15),
    ("needle", Largest, Between(0, 15), 14, 15),
];

/// A tour round a few walls has few ways, and many false starts that look alike to a memo.
const TOURS: &[Recipe] = &[("hamiltonian", Largest, Between(10, 15), 100, 100)];

impl Fit {
    /// The files that test answers, in order. Any of them may come out empty.
    pub fn files(&self) -> Result<Vec<FilePlan>> {
        let mut files = vec![
            self.file("rules", RULES, Some(CaseOrder::Growing))?,
            self.file("edge", EDGE, None)?,
            self.file("neighbours", NEIGHBOURS, None)?,
            self.file("needles", NEEDLES, Some(CaseOrder::Shrinking))?,
            self.file("near-misses", NEAR_MISSES, None)?,
            self.largest()?,
        ];
        if self.bounds.largest().area() >= SMALLEST_LONG_SEARCH {
            files.extend([
                self.roomy()?,
                self.long_search("long-yes", 2)?,
                self.long_search("long-no", 1)?,
            ]);
        } else {
            files.extend([
                self.file("open", OPEN, None)?,
                self.file("tours", TOURS, None)?,
                self.tiring()?,
            ]);
        }
        Ok(files)
    }

    /// A file that tests speed.
    pub fn timing_file(
        &self,
        name: &str,
        too_slow: ReferenceSolution,
        is_required: bool,
    ) -> Result<FilePlan> {
        let nos = Origin::Timing(Timing {
            too_slow,
            cells: too_slow.hopeless_cost(self.time_limit),
            intended: self.intended,
            is_required,
            is_single: self.is_single,
        });
        let yes_count = self.bounds.max_cases.min(MAX_CASES) / CASES_PER_YES;
        let yes = self.part("nearly-hamiltonian", Largest, Affordable, yes_count)?;
        Ok(self.plan(name, vec![(nos, 50), (yes, 50)], None))
    }

    /// The same without the boards that its walls leave too open to be cheap, unless that is all of them.
    pub fn affordable(mut self) -> Option<Self> {
        loop {
            let (smallest, largest) = (self.bounds.smallest(), self.bounds.largest());
            if largest.area() <= CHEAP_OPEN_BOARD
                || self.bounds.walls.high() >= self.affordable_walls(largest).low()
            {
                return Some(self);
            }
            let has_more_rows = largest.rows > largest.cols || largest.cols == smallest.cols;
            let side = if has_more_rows && largest.rows > smallest.rows {
                &mut self.bounds.rows
            } else {
                &mut self.bounds.cols
            };
            if side.low() == side.high() {
                return None;
            }
            *side = Span::new(side.low(), side.high() - 1);
        }
    }

    /// What any of its files may cost.
    pub fn fairness(&self) -> Fairness {
        Fairness::new(&self.budgets(self.intended, FAIR_COST, &[]))
    }

    fn percent(&self, percent: usize) -> usize {
        (self.bounds.max_cases.min(MAX_CASES) * percent).div_ceil(100)
    }

    fn file(&self, name: &str, recipes: &[Recipe], order: Option<CaseOrder>) -> Result<FilePlan> {
        Ok(self.plan(name, self.parts(recipes)?, order))
    }

    fn parts(&self, recipes: &[Recipe]) -> Result<Vec<(Origin, u64)>> {
        let mut parts = Vec::new();
        for &(name, boards, walls, cases, share) in recipes {
            parts.push((self.part(name, boards, walls, self.percent(cases))?, share));
        }
        Ok(parts)
    }

    fn largest(&self) -> Result<FilePlan> {
        let mut parts = self.parts(LARGEST)?;
        let mut scope = self.scope(Scope::BASE, Largest, Affordable);
        scope.walls = Span::new(scope.walls.low(), 70);
        parts.push((Origin::Filler(scope), 25));
        Ok(self.plan("largest", parts, None))
    }

    /// A few long paths, and a few NOs, on boards that are as open as can be afforded.
    fn roomy(&self) -> Result<FilePlan> {
        let area = u64::from(self.bounds.largest().area());
        // The walls that leave so many cells open.
        let leaving = |most: u64, least: u64| {
            Between(
                100 * area.saturating_sub(most) / area,
                100 * area.saturating_sub(least) / area,
            )
        };
        let mut parts = vec![
            (self.part("gaps", Largest, leaving(34, 33), 2)?, 25),
            (self.part("hamiltonian", Largest, leaving(35, 33), 3)?, 45),
            (self.part("hamiltonian", Largest, leaving(32, 26), 20)?, 15),
        ];
        if self.intended >= ReferenceSolution::Pruned {
            parts.push((self.part("hamiltonian", Largest, Between(0, 12), 8)?, 5));
            parts.push((
                self.part("nearly-hamiltonian", Largest, Between(3, 20), 12)?,
                5,
            ));
            parts.push((
                self.part("colour-shortage", Largest, Between(3, 20), 12)?,
                5,
            ));
        }
        Ok(self.plan("roomy", parts, None))
    }

    /// On boards too small for one long search, many searches that are long together.
    fn tiring(&self) -> Result<FilePlan> {
        let yes = self.part("needle", Small, Usual, self.percent(6))?;
        let nos = Origin::Timing(Timing {
            too_slow: ReferenceSolution::Textbook,
            cells: LONG_FILE,
            intended: self.intended,
            is_required: false,
            is_single: self.is_single,
        });
        Ok(self.plan("tiring", vec![(yes, 3), (nos, 97)], None))
    }

    fn long_search(&self, name: &'static str, cases: usize) -> Result<FilePlan> {
        let family = family(name)?;
        let mut scope = self.scope(family.scope, Largest, Between(0, 11));
        scope.search = Span::new(520_000, 1_900_000);
        let long = Origin::Family {
            family,
            scope,
            cases: Some(cases),
        };
        let others = self.part("random", Small, Affordable, 3)?;
        Ok(self.plan(name, vec![(long, 96), (others, 4)], None))
    }

    fn part(&self, name: &str, boards: Boards, walls: Walls, cases: usize) -> Result<Origin> {
        let family = family(name)?;
        Ok(Origin::Family {
            family,
            scope: self.scope(family.scope, boards, walls),
            cases: Some(cases),
        })
    }

    fn scope(&self, usual: Scope, boards: Boards, walls: Walls) -> Scope {
        let Bounds {
            rows, cols, time, ..
        } = self.bounds;
        let up_to = |side| Span::new(2, side);
        let (wanted_rows, wanted_cols) = match boards {
            Tiny => (up_to(3), up_to(3)),
            Small => (up_to(4), up_to(4)),
            Middling => (Span::new(3, 5), Span::new(3, 5)),
            Any => (rows, cols),
            Flat => (up_to(2), cols),
            Tall => (rows, up_to(2)),
            Roomy => (Span::new(4, 6), Span::new(5, 6)),
            Largest => (Span::only(rows.high()), Span::only(cols.high())),
        };
        let (rows, cols) = (wanted_rows.clamped(rows), wanted_cols.clamped(cols));
        let largest = Size::new(rows.high() as u32, cols.high() as u32);
        let affordable = self.affordable_walls(largest);
        // Where the bounds allow no small board, walls have to make it as cheap as one.
        let is_too_large = !matches!(boards, Any | Largest) && largest.area() > LARGEST_ROOM;
        let walls = match walls {
            Usual | Between(..) if is_too_large => Span::new(affordable.low(), 60),
            Usual => usual.walls,
            Affordable if matches!(boards, Any) => {
                Span::new(affordable.low() / 2, affordable.high() + 5)
            }
            Affordable => affordable,
            Between(low, high) => Span::new(low, high),
        };
        Scope {
            rows,
            cols,
            time,
            walls: walls.clamped(self.bounds.walls),
            ..usual
        }
    }

    fn affordable_walls(&self, size: Size) -> Span {
        let least = match size.area() {
            0..=16 => 0,
            17..=25 => 8,
            26..=36 => 17,
            37..=49 => 24,
            _ => 29,
        };
        let least = if self.intended >= ReferenceSolution::Pruned {
            least * 2 / 3
        } else {
            least
        };
        Span::new(least, least + 15)
    }

    /// Each part comes with its percentage of the budgets.
    fn plan(&self, name: &str, parts: Vec<(Origin, u64)>, order: Option<CaseOrder>) -> FilePlan {
        let (parts, percents): (Vec<Origin>, Vec<u64>) = parts.into_iter().unzip();
        // The frontier DP could afford any case, but the models of the faults could not.
        let intended = self.intended.min(ReferenceSolution::Pruned);
        FilePlan {
            name: name.into(),
            bounds: self.bounds,
            budgets: self.budgets(intended, SEARCH_BUDGET, &percents),
            order,
            parts,
            effort: Effort::Best,
        }
    }

    /// `search_budget` is for a DFS without flood fill.
    fn budgets(
        &self,
        intended: ReferenceSolution,
        search_budget: u64,
        percents: &[u64],
    ) -> Vec<Budget> {
        let budget = |name, solutions: &[ReferenceSolution], per_second: u64| {
            let limit = per_second.min(solutions[0].safe_cost(self.time_limit));
            let shares = percents.iter().map(|percent| Some(limit * percent / 100));
            Budget {
                name,
                solutions: solutions.into(),
                limit,
                shares: shares.collect(),
            }
        };
        let search = |solutions| budget("cost", solutions, search_budget);
        let careless = budget(
            "careless cost",
            &ReferenceSolution::CARELESS,
            CARELESS_BUDGET,
        );
        let flood = |limit| budget("pruned cost", &[ReferenceSolution::Pruned], limit);
        // The textbook DFS enters no cell that the plain or the no-parity one does not.
        match intended {
            ReferenceSolution::Frontier => vec![budget("cost", &[intended], u64::MAX)],
            ReferenceSolution::Pruned => vec![flood(FLOOD_BUDGET)],
            ReferenceSolution::Textbook => vec![
                search(&[ReferenceSolution::Textbook]),
                flood(INCIDENTAL_FLOOD_BUDGET),
            ],
            ReferenceSolution::NoParity => vec![
                search(&[ReferenceSolution::Plain, ReferenceSolution::NoParity]),
                careless,
                flood(INCIDENTAL_FLOOD_BUDGET),
            ],
            _ => vec![
                search(&[ReferenceSolution::Plain]),
                careless,
                flood(INCIDENTAL_FLOOD_BUDGET),
            ],
        }
    }
}
