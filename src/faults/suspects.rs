//! Compares everything that a program has printed with what each fault's model would have.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Fault, catalogue};
use tempter_maze::Test;

/// A fault fits if it explains this share of the program's failures, and the program makes this
/// share of the fault's.
const NEARLY_ALL: f64 = 0.9;
/// With fewer failures than this, only an exact match counts.
const MIN_FOR_NEAR_MATCH: usize = 10;

/// Cases by their number among all that have been seen.
type Failures = BTreeSet<usize>;

/// One way of making a fault.
struct Suspect {
    fault: &'static Fault,
    variant: usize,
    /// The program's failures that the model has too.
    explained: Failures,
    /// The model's failures that the program has not.
    contradicted: usize,
}

/// Faults that explain a program's failures.
pub struct Match {
    /// One, or two together.
    pub faults: Vec<&'static Fault>,
    pub explained: usize,
    pub is_exact: bool,
}

pub struct Suspects {
    suspects: Vec<Suspect>,
    cases_seen: usize,
    /// Those of the first file, which is the counter-example.
    example_cases: usize,
    /// The program's.
    pub failures: usize,
}

impl Default for Suspects {
    fn default() -> Self {
        let mut suspects = Vec::new();
        for fault in catalogue() {
            for variant in fault.variants() {
                suspects.push(Suspect {
                    fault,
                    variant,
                    explained: Failures::new(),
                    contradicted: 0,
                });
            }
        }
        Self {
            suspects,
            cases_seen: 0,
            example_cases: 0,
            failures: 0,
        }
    }
}

impl Suspects {
    /// A case that a model cannot tell agrees with either reply. One that is not answered has failed.
    pub fn confront(&mut self, test: &Test, replies: &[bool]) {
        let has_failed = |index: usize| replies.get(index) != Some(&test.answers[index]);
        let first = self.cases_seen;
        self.suspects.par_iter_mut().for_each(|suspect| {
            let mut modelled = suspect.fault.replies(test, suspect.variant);
            for index in 0..test.cases.len() {
                match modelled.next() {
                    Some(Some(reply)) if reply == test.answers[index] => {}
                    Some(None) if !has_failed(index) => {}
                    own if has_failed(index) && own.is_some() == (index < replies.len()) => {
                        suspect.explained.insert(first + index);
                    }
                    _ => suspect.contradicted += 1,
                }
            }
        });
        if first == 0 {
            self.example_cases = test.cases.len();
        }
        self.cases_seen += test.cases.len();
        self.failures += (0..test.cases.len())
            .filter(|&index| has_failed(index))
            .count();
        // The models are expensive on large files, so one that is far off is not asked again.
        self.suspects
            .retain(|suspect| suspect.contradicted <= 2 + suspect.explained.len() / 4);
    }

    /// Clears each suspect that explains none of the failures so far.
    pub fn keep_those_involved(&mut self) {
        self.suspects
            .retain(|suspect| !suspect.explained.is_empty());
    }

    pub fn keep_only(&mut self, names: &[&str]) {
        self.suspects
            .retain(|suspect| names.contains(&suspect.fault.name));
    }

    fn explains_example(&self, suspect: &Suspect) -> bool {
        suspect
            .explained
            .first()
            .is_some_and(|&first| first < self.example_cases)
    }

    fn mismatches(&self, explained: usize, contradicted: usize) -> Option<usize> {
        let mismatches = self.failures - explained + contradicted;
        let is_near = self.failures >= MIN_FOR_NEAR_MATCH
            && explained as f64 >= NEARLY_ALL * self.failures.max(explained + contradicted) as f64;
        (explained > 0 && (mismatches == 0 || is_near)).then_some(mismatches)
    }

    /// The single faults that fit best, all equally well.
    pub fn closest(&self) -> Vec<Match> {
        let fit = |suspect: &Suspect| {
            self.mismatches(suspect.explained.len(), suspect.contradicted)
                .filter(|_| self.explains_example(suspect))
        };
        let Some(fewest) = self.suspects.iter().filter_map(fit).min() else {
            return Vec::new();
        };
        let mut closest: Vec<&Suspect> = self
            .suspects
            .iter()
            .filter(|suspect| fit(suspect) == Some(fewest))
            .collect();
        closest.dedup_by_key(|suspect| suspect.fault.name);
        let as_match = |suspect: &Suspect| Match {
            faults: vec![suspect.fault],
            explained: suspect.explained.len(),
            is_exact: fewest == 0,
        };
        closest.into_iter().map(as_match).collect()
    }

    /// The two faults that fit best together, where each explains failures that the other does not.
    pub fn closest_pair(&self) -> Option<Match> {
        let mut best: Option<(usize, Match)> = None;
        for (index, first) in self.suspects.iter().enumerate() {
            for second in self.suspects[..index]
                .iter()
                .filter(|second| second.fault.name != first.fault.name)
            {
                let explained = first.explained.union(&second.explained).count();
                let least_added = explained - first.explained.len().max(second.explained.len());
                if let Some(mismatches) =
                    self.mismatches(explained, first.contradicted + second.contradicted)
                    && least_added >= 3
                    && (self.explains_example(first) || self.explains_example(second))
                    && best.as_ref().is_none_or(|(fewest, _)| mismatches < *fewest)
                {
                    best = Some((
                        mismatches,
                        Match {
                            faults: vec![second.fault, first.fault],
                            explained,
                            is_exact: mismatches == 0,
                        },
                    ));
                }
            }
        }
        best.map(|(_, pair)| pair)
    }
}
