//! One way of making one fault.

use rayon::prelude::*;

use crate::cover::Met;
use crate::{Fault, catalogue};
use tempter_maze::Test;

#[derive(Clone, Copy)]
pub struct Variant {
    pub fault: &'static Fault,
    number: usize,
}

impl Variant {
    /// Those of one fault stand together.
    pub fn all() -> Vec<Self> {
        let of = |fault: &'static Fault| fault.variants().map(move |number| Self { fault, number });
        catalogue().flat_map(of).collect()
    }

    pub fn fails(&self, test: &Test) -> bool {
        self.fault.mistakes(test, self.number).next().is_some()
    }
}

/// For a cover in which each of the variants is an aim.
pub fn met_by(test: &Test, variants: &[Variant]) -> Met {
    variants.iter().map(|it| it.fails(test).into()).collect()
}

pub fn passing(variants: &[Variant], tests: &[Test]) -> Vec<Variant> {
    let passes = |variant: &&Variant| !tests.iter().any(|test| variant.fails(test));
    variants.par_iter().filter(passes).copied().collect()
}
