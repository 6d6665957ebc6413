//! What the data of a subtask has to do.

use crate::{Fault, Model, catalogue};
use tempter_core::Test;
use tempter_core::maze::{Bounds, Case, Size};

/// One bit for each variant of an aim.
pub type Variants = u32;

#[derive(Clone, Copy)]
pub enum Aim {
    Catch(&'static Fault),
    /// To hold a case like this, on which programs fail in ways that no catalogue lists. The `bool` is
    /// its answer.
    Hold(fn(&Case, bool, &Bounds) -> bool),
}

pub const ANY_YES: Aim = Aim::Hold(|_, yes, _| yes);

const EXTREMES: [Aim; 9] = [
    ANY_YES,
    Aim::Hold(|case, yes, bounds| yes && case.maze.ends().meets(bounds.largest().cells().last())),
    Aim::Hold(|case, _, bounds| case.maze.size() == bounds.smallest()),
    Aim::Hold(|case, yes, bounds| {
        yes && case.maze.size() == Size::new(bounds.smallest().rows, bounds.largest().cols)
    }),
    Aim::Hold(|case, yes, bounds| {
        yes && case.maze.size() == Size::new(bounds.largest().rows, bounds.smallest().cols)
    }),
    Aim::Hold(|case, yes, bounds| yes && case.time == bounds.time.low()),
    Aim::Hold(|case, _, bounds| case.time == bounds.time.high() && case.has_right_parity()),
    Aim::Hold(|case, _, _| !case.has_right_parity()),
    Aim::Hold(|case, _, _| case.maze.distance().is_none() && !case.is_trivial_no()),
];

/// Those that the bounds may allow.
pub fn aims(bounds: &Bounds) -> Vec<Aim> {
    let faults = catalogue().filter(|fault| fault.may_show_within(bounds));
    faults.map(Aim::Catch).chain(EXTREMES).collect()
}

/// The number of each variant in the set.
pub fn each(variants: Variants) -> impl Iterator<Item = usize> {
    (0..Variants::BITS as usize).filter(move |variant| variants >> variant & 1 == 1)
}

impl Aim {
    pub fn all(self) -> Variants {
        match self {
            Self::Catch(fault) => (1 << fault.variants().len()) - 1,
            Self::Hold(_) => 1,
        }
    }

    /// Those of the variants that the test meets.
    pub fn met_by(self, test: &Test, variants: Variants, bounds: &Bounds) -> Variants {
        let mut met = 0;
        for variant in each(variants) {
            let is_met = match self {
                Self::Catch(fault) => fault.mistakes(test, variant).next().is_some(),
                Self::Hold(fits) => test.answered().any(|(case, yes)| fits(case, yes, bounds)),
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

    /// For a program that gives up, the answer of the long searches that catch it.
    pub fn long_search(self) -> Option<bool> {
        match self {
            Self::Catch(fault) if fault.name == "gives-up-with-no" => Some(true),
            Self::Catch(fault) if fault.name == "gives-up-with-yes" => Some(false),
            _ => None,
        }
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
