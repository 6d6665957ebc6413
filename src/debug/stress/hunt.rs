//! Hunts one program where it works hardest, since that is the only place where a search is cut short.
//!
//! It opens with cases that are hard for the known kinds of search. Then it climbs on the program's own CPU
//! time, with the YESes and the NOs apart, because a program that guesses is wrong on only one of them. A case
//! that leads is also tried turned, mirrored and reversed. Last come whole files of the hardest cases, for a
//! program that has one limit for the file.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use super::search::show_progress;
use super::simplify::simplest;
use super::{Coverage, Deadline, Run, Subject};
use tempter_generators::{Fairness, Key, Sampler};
use tempter_judge::Verdict;
use tempter_maze::Case;
use tempter_maze::solve::solve;
use tempter_plumbing::error::Result;

/// The slowest so many cases of each answer are the parents of the next.
const PARENTS: usize = 4;
/// A quick case is repeated until the run takes this long, to rise above the noise.
const MEASURABLE: Duration = Duration::from_millis(8);
/// Cases in a generation, for each worker.
const CASES_PER_WORKER: usize = 2;
/// Draws for one generation, after which the climb is taken to have nowhere new to go.
const MAX_DRAWS: u32 = 1000;
/// The turns that are tried of each opening.
const TURNS: usize = 3;
/// Cases that the climb tries before it starts again from new openings.
const CLIMB_LENGTH: usize = 150;
/// A tiring file is meant to take so many times the limit, so that any limit of the program's runs out.
const TIRING_FACTOR: u32 = 2;
/// Each of the two cases that end it may have one part in so many of its cost.
const ENDING_SHARE: u64 = 6;
/// No run is cut shorter than this when the budget is nearly spent.
const SHORTEST_RUN: Duration = Duration::from_millis(100);

pub struct Hunt<'a> {
    pub subject: Subject<'a>,
    /// `None` allows every valid case.
    pub fairness: Option<&'a Fairness>,
    /// Where each round of climbing starts.
    pub openings: &'a (dyn Fn(usize) -> Result<Vec<Case>> + Sync),
    /// Whether a failed run ends the hunt.
    pub is_catch: &'a (dyn Fn(&Run) -> Result<bool> + Sync),
    pub key: Key,
    pub deadline: Deadline<'a>,
}

/// How a hunt ends.
pub enum Bag {
    Catch(Box<Run>),
    /// The case that took the program longest, if it was timed on any.
    Slowest(Option<Case>),
}

#[derive(Clone, Copy)]
struct Timed {
    case: Case,
    answer: bool,
    /// Beyond the program's start-up.
    time: Duration,
}

enum Trial {
    Took(Duration),
    Caught(Box<Run>),
    /// The case is unfair, or the program failed in a way that does not count.
    Void,
}

struct Climb {
    /// The slowest first.
    timed: Vec<Timed>,
    /// To be tried before anything is drawn, from the last.
    queue: Vec<Case>,
    seen: HashSet<Case>,
    sampler: Sampler,
}

impl Hunt<'_> {
    pub fn run(&self, coverage: &mut Coverage) -> Result<Bag> {
        let start_up = start_up(self.subject)?;
        let mut climb = Climb {
            timed: Vec::new(),
            queue: Vec::new(),
            seen: HashSet::new(),
            sampler: Sampler::new(self.subject.edition.bounds, self.key),
        };
        for round in 0.. {
            let openings = (self.openings)(round)?;
            let seen_before = climb.seen.len();
            // Each as it is, then a few of its turns, and then whatever the climb draws.
            climb.queue.clear();
            for case in openings.iter().cycle().take(TURNS * openings.len()) {
                let images: Vec<Case> = case.images().collect();
                climb.queue.push(images[climb.sampler.below(images.len())]);
            }
            climb.queue.extend(openings.iter().rev());
            for length in [openings.len(), TURNS * openings.len(), CLIMB_LENGTH] {
                let caught = match self.climb(&mut climb, length, start_up, coverage)? {
                    None => self.tire(&climb.timed, coverage)?,
                    caught => caught,
                };
                if let Some(run) = caught {
                    return Ok(Bag::Catch(run));
                }
            }
            if self.is_over() || climb.seen.len() == seen_before {
                break;
            }
        }
        Ok(Bag::Slowest(climb.timed.first().map(|it| it.case)))
    }

    fn is_over(&self) -> bool {
        self.deadline.has_passed()
    }

    /// Tries about `length` cases. A hunt that has timed none goes on past its deadline for one generation.
    fn climb(
        &self,
        climb: &mut Climb,
        length: usize,
        start_up: Duration,
        coverage: &mut Coverage,
    ) -> Result<Option<Box<Run>>> {
        let size = CASES_PER_WORKER * rayon::current_num_threads();
        for _ in 0..length.div_ceil(size) {
            if self.is_over() && !climb.seen.is_empty() {
                break;
            }
            let generation = climb.next_generation(size, self.subject);
            let trials = generation.par_iter().with_max_len(1);
            let trials: Vec<_> = trials.map(|&case| self.time(case, start_up)).collect();
            for (case, trial) in generation.into_iter().zip(trials) {
                match trial? {
                    Trial::Took(time) => climb.record(case, time),
                    Trial::Caught(run) => return Ok(Some(run)),
                    Trial::Void => continue,
                }
                coverage.add_file(&[case]);
            }
            show_progress(self.subject, coverage.cases);
        }
        Ok(None)
    }

    fn allows(&self, cases: &[Case]) -> bool {
        self.fairness.is_none_or(|fairness| fairness.allows(cases))
    }

    fn time(&self, case: Case, start_up: Duration) -> Result<Trial> {
        let max_cases = self.subject.edition.bounds.max_cases;
        let measurable = MEASURABLE.max(start_up);
        let (mut copies, mut trial) = (1, Trial::Void);
        while self.allows(&vec![case; copies]) {
            let spent = match self.try_file(&vec![case; copies])? {
                Trial::Took(cpu) => cpu.saturating_sub(start_up),
                Trial::Void => break,
                caught => return Ok(caught),
            };
            trial = Trial::Took(spent / copies as u32);
            if spent >= measurable || copies == max_cases {
                break;
            }
            let factor = measurable.div_duration_f64(spent).ceil() as usize;
            copies = (copies * factor.clamp(2, 16)).min(max_cases);
        }
        Ok(trial)
    }

    fn try_file(&self, cases: &[Case]) -> Result<Trial> {
        let limit = self.subject.time_limit();
        let left = self.deadline.left();
        let allowed = limit.min(left.max(SHORTEST_RUN));
        let run = self.subject.run_for(cases, allowed)?;
        // A run that the budget cut short has not failed. It took at least so long.
        let is_cut_short = allowed < limit && run.verdict() == Verdict::TimeLimit;
        Ok(if !run.result.has_failed() || is_cut_short {
            Trial::Took(run.result.cpu)
        } else if (self.is_catch)(&run)? {
            Trial::Caught(run.into())
        } else {
            Trial::Void
        })
    }

    fn tire(&self, timed: &[Timed], coverage: &mut Coverage) -> Result<Option<Box<Run>>> {
        if self.is_over() || self.subject.edition.bounds.max_cases == 1 {
            return Ok(None);
        }
        let cases = self.tiring_file(timed);
        if cases.is_empty() {
            return Ok(None);
        }
        coverage.add_file(&cases);
        Ok(match self.try_file(&cases)? {
            Trial::Caught(run) => Some(run),
            _ => None,
        })
    }

    /// Copies of the case that makes the longest file, and then a hard YES and a hard NO.
    fn tiring_file(&self, timed: &[Timed]) -> Vec<Case> {
        let max_cases = self.subject.edition.bounds.max_cases;
        let is_within = |it: &Timed, parts| {
            self.fairness
                .is_none_or(|fairness| fairness.load(&[it.case], parts).is_some())
        };
        let hardest = |answer| {
            timed
                .iter()
                .find(|it| it.answer == answer && is_within(it, ENDING_SHARE))
        };
        let mut ending: Vec<Case> = [true, false]
            .into_iter()
            .filter_map(hardest)
            .map(|it| it.case)
            .collect();
        ending.truncate(max_cases - 1);

        let wanted = TIRING_FACTOR * self.subject.time_limit();
        let copies = |it: &Timed| {
            let fair = self.fairness.map_or(usize::MAX, |fairness| {
                fairness.copies_beside(it.case, &ending)
            });
            let enough = wanted.div_duration_f64(it.time).ceil() as usize;
            enough.min(fair).min(max_cases - ending.len())
        };
        let files = timed.iter().take(8 * PARENTS).map(|it| (it, copies(it)));
        // Of two that are long enough, the one with the harder case.
        let longest =
            files.min_by_key(|(it, copies)| Reverse((it.time * *copies as u32).min(wanted)));
        longest.map_or(Vec::new(), |(it, copies)| {
            [vec![it.case; copies], ending].concat()
        })
    }
}

/// The CPU time of a run with next to nothing to do.
pub fn start_up(subject: Subject) -> Result<Duration> {
    let mut least = Duration::MAX;
    for _ in 0..3 {
        least = least.min(
            subject
                .run(&[simplest(&subject.edition.bounds)])?
                .result
                .cpu,
        );
    }
    Ok(least)
}

impl Climb {
    fn record(&mut self, case: Case, time: Duration) {
        let answer = solve(&case);
        let leader = self.timed.iter().find(|it| it.answer == answer);
        // By more than the noise of a clock.
        if leader.is_some_and(|leader| time > leader.time + leader.time / 4) {
            self.queue.extend(case.images());
        }
        let place = self.timed.partition_point(|it| it.time >= time);
        self.timed.insert(place, Timed { case, answer, time });
    }

    fn next_generation(&mut self, size: usize, subject: Subject) -> Vec<Case> {
        let mut generation = Vec::new();
        for _ in 0..MAX_DRAWS {
            if let Some(case) = self.queue.pop().or_else(|| self.mutant())
                && subject.edition.bounds.allow(&case)
                && self.seen.insert(case)
            {
                generation.push(case);
            }
            if generation.len() == size {
                break;
            }
        }
        generation
    }

    /// It may have the other answer than its parent.
    fn mutant(&mut self) -> Option<Case> {
        let answer = self.sampler.below(2) == 0;
        let mut parents = self.timed.iter().filter(|it| it.answer == answer);
        match parents.nth(self.sampler.below(PARENTS)) {
            Some(parent) if self.sampler.below(2) == 0 => self.sampler.near(parent.case),
            parent => self.sampler.long_search(parent.map(|it| it.case)),
        }
    }
}
