//! Narrows the catalogue down to the faults that explain everything a program has printed.

use rayon::prelude::*;

use super::{Fault, catalogue};
use crate::dataset::Test;

/// One way of making a fault.
struct Suspect {
    fault: &'static Fault,
    variant: usize,
}

impl Suspect {
    /// A case on which the model cannot tell agrees with either reply.
    fn would_give(&self, test: &Test, replies: &[bool]) -> bool {
        let mut modelled = self.fault.replies(test, self.variant);
        for &reply in replies {
            match modelled.next() {
                Some(own) if own != Some(!reply) => {}
                _ => return false,
            }
        }
        modelled.next().is_none()
    }
}

#[derive(Default)]
pub struct Suspects(Vec<Suspect>);

impl Suspects {
    /// Those that get `test` wrong, and in just the way that the program did.
    pub fn explaining(test: &Test, replies: &[bool]) -> Self {
        let mut suspects = Self::default();
        for fault in catalogue() {
            for variant in fault.variants() {
                suspects.0.push(Suspect { fault, variant });
            }
        }
        suspects.confront(test, replies);
        suspects.0.retain(|suspect| {
            suspect
                .fault
                .mistakes(test, suspect.variant)
                .next()
                .is_some()
        });
        suspects
    }

    /// Clears each suspect that would have answered otherwise.
    pub fn confront(&mut self, test: &Test, replies: &[bool]) {
        let suspects = std::mem::take(&mut self.0).into_par_iter();
        self.0 = suspects
            .filter(|suspect| suspect.would_give(test, replies))
            .collect();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The fault, if just one is left.
    pub fn culprit(&self) -> Option<&'static Fault> {
        let first = self.0.first()?.fault;
        let is_alone = self
            .0
            .iter()
            .all(|suspect| suspect.fault.name == first.name);
        is_alone.then_some(first)
    }
}
