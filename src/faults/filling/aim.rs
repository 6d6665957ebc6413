//! What the data of a subtask has to do.

use crate::cover::{Variants, each};
use crate::{Fault, Model, Witness, catalogue};
use tempter_maze::{Bounds, Case, Size, Test};

#[derive(Clone, Copy)]
pub enum Aim {
    Catch(&'static Fault),
    /// To hold a case like this, on which programs fail in ways that no catalogue lists. The `bool` is
    /// its answer.
    Hold(&'static str, fn(&Case, bool, &Bounds) -> bool),
}

pub const ANY_YES: Aim = Aim::Hold("a YES", |_, yes, _| yes);

const EXTREMES: [Aim; 9] = [
    ANY_YES,
    Aim::Hold("the last cell", |case, yes, bounds| {
        yes && case.maze.ends().meets(bounds.largest().cells().last())
    }),
    Aim::Hold("the smallest board", |case, _, bounds| {
        case.maze.size() == bounds.smallest()
    }),
    Aim::Hold("the flattest board", |case, yes, bounds| {
        yes && case.maze.size() == Size::new(bounds.smallest().rows, bounds.largest().cols)
    }),
    Aim::Hold("the tallest board", |case, yes, bounds| {
        yes && case.maze.size() == Size::new(bounds.largest().rows, bounds.smallest().cols)
    }),
    Aim::Hold("the least T", |case, yes, bounds| {
        yes && case.time == bounds.time.low()
    }),
    Aim::Hold("the most T", |case, _, bounds| {
        case.time == bounds.time.high() && case.has_right_parity()
    }),
    Aim::Hold("wrong parity", |case, _, _| !case.has_right_parity()),
    Aim::Hold("no way", |case, _, _| {
        case.maze.distance().is_none() && !case.is_trivial_no()
    }),
];

/// Those that the bounds may allow.
pub fn aims(bounds: &Bounds) -> Vec<Aim> {
    let faults =
        catalogue().filter(|fault| fault.needs.are_met_within(bounds) && !fault.is_cheat());
    faults.map(Aim::Catch).chain(EXTREMES).collect()
}

impl Aim {
    /// It keys the aim's random stream, so that a new aim disturbs the search for no other.
    pub fn name(self) -> &'static str {
        match self {
            Self::Catch(fault) => fault.name,
            Self::Hold(name, _) => name,
        }
    }

    pub fn witness(self) -> Witness {
        match self {
            Self::Catch(fault) => fault.needs.witness,
            Self::Hold(..) => Witness::FewCases,
        }
    }

    pub fn all(self) -> Variants {
        match self {
            Self::Catch(fault) => (1 << fault.variants().len()) - 1,
            Self::Hold(..) => 1,
        }
    }

    /// Those of the variants that the test meets.
    pub fn met_by(self, test: &Test, variants: Variants, bounds: &Bounds) -> Variants {
        let mut met = 0;
        for variant in each(variants) {
            let is_met = match self {
                Self::Catch(fault) => fault.mistakes(test, variant).next().is_some(),
                Self::Hold(_, fits) => test.answered().any(|(case, yes)| fits(case, yes, bounds)),
            };
            met |= Variants::from(is_met) << variant;
        }
        met
    }

    /// Whether it goes by the whole file, and not case by case.
    pub fn spans_cases(self) -> bool {
        matches!(
            self,
            Self::Catch(Fault {
                model: Model::File(_),
                ..
            })
        )
    }

    /// Whether its model searches once for each direction order, which takes long on an expensive case.
    pub fn is_slow_to_test(self) -> bool {
        matches!(
            self,
            Self::Catch(Fault {
                model: Model::Ordered(_),
                ..
            })
        )
    }
}
