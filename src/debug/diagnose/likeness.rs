//! The faults of the catalogue whose answers are like a program's. A likeness is not a cause: programs
//! that mostly say NO are all like one another.

use rayon::prelude::*;

use super::{Clue, ClueKind, Failure};
use crate::stress::{Run, Subject, own_files};
use tempter_faults::{Fault, Match, Suspects};
use tempter_generators::{FilePlan, Key, STRESS_PROBES, make_file};
use tempter_judge::Verdict;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;

/// How many of the probes are always run.
const REQUIRED: usize = 3;
/// Of one probe, where a file holds few cases.
const MAX_FILES: usize = 20;

#[derive(Default)]
pub struct Likeness {
    /// Each fits as well as the others.
    closest: Vec<Match>,
    failures: usize,
}

impl Likeness {
    /// An exact one among the faults of these names, by runs that have been made already.
    pub fn among(names: &[&str], failure: &Failure, probed: &[Run]) -> Self {
        let mut suspects = Suspects::default();
        suspects.keep_only(names);
        confront(
            &mut suspects,
            [&failure.example.run, &failure.original]
                .into_iter()
                .chain(probed),
        );
        Self {
            closest: suspects
                .closest()
                .into_iter()
                .filter(|found| found.is_exact)
                .collect(),
            failures: suspects.failures,
        }
    }

    /// Among them all, on probes that tell them apart.
    pub fn of(subject: Subject, Failure { example, original }: &Failure) -> Result<Self> {
        if example.flaky.is_some() || answers_given(&example.run).is_none() {
            return Ok(Self::default());
        }
        let probes = own_files(STRESS_PROBES, subject.edition)?;
        let run = |probe: &FilePlan| -> Result<Vec<Run>> {
            let tests = subject.edition.tests(&make_file(probe, Key::new(0))?.cases);
            tests
                .into_iter()
                .take(MAX_FILES)
                .map(|test| subject.run_test(test, subject.program.limits()))
                .collect()
        };
        let (required, further) = probes.split_at(REQUIRED);
        let mut groups: Vec<Vec<Run>> = required.par_iter().map(run).collect::<Result<_>>()?;
        groups.insert(1, vec![original.clone()]);

        let mut suspects = Suspects::default();
        confront(&mut suspects, [&example.run]);
        for runs in &groups {
            confront(&mut suspects, runs);
            suspects.keep_those_involved();
        }
        for probe in further {
            if suspects.closest().len() > 1 {
                confront(&mut suspects, &run(probe)?);
            }
        }
        let mut closest = suspects.closest();
        if closest.iter().all(|single| !single.is_exact)
            && let Some(pair) = suspects
                .closest_pair()
                .filter(|pair| pair.is_exact || closest.is_empty())
        {
            closest = vec![pair];
        }
        // Any early stop is near to any other.
        if example.run.answers().len() < example.run.test.cases.len() {
            closest.retain(|found| found.is_exact);
        }
        Ok(Self {
            closest,
            failures: suspects.failures,
        })
    }

    pub fn faults(&self) -> Vec<&'static Fault> {
        self.closest
            .iter()
            .flat_map(|found| found.faults.clone())
            .collect()
    }

    /// Only for JSON.
    pub fn clue(&self) -> Option<Clue> {
        let first = self.closest.first()?;
        let names: Vec<&str> = self.faults().iter().map(|fault| fault.name).collect();
        let message = Message::new("clue-likeness").with("faults", names.join(", "));
        Some(Clue::new(
            ClueKind::MatchesFault,
            message
                .with("explained", first.explained)
                .with("failures", self.failures),
        ))
    }
}

pub fn hint(fault: &Fault) -> Message {
    Message::translated(format!("fault-{}", fault.name), fault.hint)
}

/// A program that is wrong and slow too is judged by the files that it finishes.
fn confront<'a>(suspects: &mut Suspects, runs: impl IntoIterator<Item = &'a Run>) {
    for run in runs {
        if let Some(given) = answers_given(run) {
            suspects.confront(&run.test, &given);
        }
    }
}

/// `None` unless the program ran to its end, with no more answers than cases.
fn answers_given(run: &Run) -> Option<Vec<bool>> {
    let answers = run.answers();
    let is_usable = matches!(run.verdict(), Verdict::Accepted | Verdict::WrongAnswer)
        && answers.len() <= run.test.cases.len();
    is_usable.then_some(answers)
}
