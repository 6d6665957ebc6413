//! Narrows the catalogue down to the faults that explain everything a program has printed.

use rayon::prelude::*;

use super::{Fault, catalogue};
use crate::dataset::Test;

/// Faults, each in one of its variants.
#[derive(Default)]
pub struct Suspects(Vec<(&'static Fault, usize)>);

impl Suspects {
    /// Those that get `test` wrong, and in just the way that the program did.
    pub fn explaining(test: &Test, replies: &[bool]) -> Self {
        let all =
            catalogue().flat_map(|fault| fault.variants().map(move |variant| (fault, variant)));
        let mut suspects = Self(all.collect());
        suspects.confront(test, replies);
        suspects
            .0
            .retain(|(fault, variant)| fault.mistakes(test, *variant).next().is_some());
        suspects
    }

    /// Clears each suspect that would have answered otherwise.
    pub fn confront(&mut self, test: &Test, replies: &[bool]) {
        let matches = |(fault, variant): &(&Fault, usize)| {
            let mut modelled = fault.replies(test, *variant);
            replies
                .iter()
                .all(|&reply| modelled.next().is_some_and(|own| own != Some(!reply)))
                && modelled.next().is_none()
        };
        self.0 = std::mem::take(&mut self.0)
            .into_par_iter()
            .filter(matches)
            .collect();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The fault, if just one is left.
    pub fn culprit(&self) -> Option<&'static Fault> {
        let (first, _) = *self.0.first()?;
        self.0
            .iter()
            .all(|(fault, _)| fault.name == first.name)
            .then_some(first)
    }
}
