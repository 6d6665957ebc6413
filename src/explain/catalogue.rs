//! Names a fault of the catalogue, where the answers and the source leave no other reading.

use rayon::prelude::*;

use super::printing::Printed;
use super::{Clue, ClueKind, Patch};
use crate::faults::{Fault, Match, Suspects};
use crate::generators::{FilePlan, Key, STRESS_PROBES, make_file};
use crate::judge::Verdict;
use crate::plumbing::error::Result;
use crate::plumbing::wording::{count, number};
use crate::source::{EditKind, Source};
use crate::stress::{CounterExample, Run, Subject, own_files};

/// How many of the probes are always run.
const REQUIRED: usize = 3;

/// A mistake that gives just the answers of a catalogued fault, from quite different source.
struct Twin {
    of: &'static str,
    hint: &'static str,
    /// The kinds of edit that mend the catalogued fault, and not the twin.
    mended_by: &'static [EditKind],
}

const TWINS: [Twin; 2] = [
    Twin {
        of: "early-door-ends-search",
        hint: "It marks the door like any cell, and never undoes a mark.",
        mended_by: &[
            EditKind::Operator,
            EditKind::Constant,
            EditKind::Drop,
            EditKind::Move,
            EditKind::Addition,
        ],
    },
    Twin {
        of: "revisits-allowed",
        hint: "It tests parity, and then accepts the door at any second up to T.",
        mended_by: &[EditKind::Mark],
    },
];

#[derive(Default)]
pub struct Matches {
    /// Each fits as well as the others.
    closest: Vec<Match>,
    failures: usize,
}

/// The models that answer as the program does on the counter-example, on the batch that it came
/// from, and on the probes.
pub fn matches(subject: Subject, example: &CounterExample, original: &Run) -> Result<Matches> {
    if example.flaky.is_some() || answers_given(&example.run).is_none() {
        return Ok(Matches::default());
    }
    let probes = own_files(STRESS_PROBES, subject.edition)?;
    let run = |probe: &FilePlan| -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for test in subject.edition.tests(&make_file(probe, Key::new(0))?.cases) {
            runs.push(subject.run_test(test, subject.program.limits())?);
        }
        Ok(runs)
    };
    let (required, further) = probes.split_at(REQUIRED);
    let mut groups: Vec<Vec<Run>> = required.par_iter().map(run).collect::<Result<_>>()?;
    groups.insert(0, vec![example.run.clone()]);
    groups.insert(2, vec![original.clone()]);

    let mut suspects = Suspects::default();
    for (index, runs) in groups.iter().enumerate() {
        confront(&mut suspects, runs);
        if index >= 1 {
            suspects.keep_those_involved();
        }
        if suspects.is_empty() {
            return Ok(Matches::default());
        }
    }
    for probe in further {
        if suspects.closest().len() <= 1 {
            break;
        }
        confront(&mut suspects, &run(probe)?);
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
    if Printed::by(&example.run).answers.len() < example.run.test.cases.len() {
        closest.retain(|found| found.is_exact);
    }
    Ok(Matches {
        closest,
        failures: suspects.failures,
    })
}

/// A program that is wrong and slow too is judged by the files that it finishes.
fn confront(suspects: &mut Suspects, runs: &[Run]) {
    for run in runs {
        if let Some(given) = answers_given(run) {
            suspects.confront(&run.test, &given);
        }
    }
}

/// `None` unless the program ran to its end, with no more answers than cases.
fn answers_given(run: &Run) -> Option<Vec<bool>> {
    let answers = Printed::by(run).answers;
    let is_usable = matches!(run.verdict(), Verdict::Accepted | Verdict::WrongAnswer)
        && answers.len() <= run.test.cases.len();
    is_usable.then_some(answers)
}

impl Matches {
    pub fn include(&self, names: &[&str]) -> bool {
        self.closest
            .iter()
            .flat_map(|found| &found.faults)
            .any(|fault| names.contains(&fault.name))
    }

    /// The fault if there is just one, and a clue that says how well it fits or what else does.
    pub fn conclude(
        mut self,
        source: Option<&Source>,
        patch: Option<&Patch>,
    ) -> (Option<&'static Fault>, Option<Clue>) {
        let is_breadth_first =
            source.is_some_and(|source| !source.is_recursive()) && patch.is_none();
        let is_shortest_path = |found: &Match| found.faults[0].name == "shortest-path-only";
        if is_breadth_first && self.closest.iter().any(is_shortest_path) {
            self.closest.retain(is_shortest_path);
        }
        // One edit does not mend two mistakes.
        self.closest
            .retain(|found| patch.is_none_or(|patch| patch.kinds.len() >= found.faults.len()));
        let Some(first) = self.closest.first() else {
            return (None, None);
        };
        let share = if first.explained == self.failures {
            format!("all of its {}", count(self.failures, "failure"))
        } else {
            format!(
                "{} of its {}",
                number(first.explained),
                count(self.failures, "failure")
            )
        };
        let mut listed: Vec<String> = self
            .closest
            .iter()
            .flat_map(|found| &found.faults)
            .map(|fault| format!("\n- {}: {}", fault.name, fault.hint))
            .collect();
        let twin = TWINS.iter().find(|twin| {
            self.closest
                .iter()
                .any(|found| found.faults.len() == 1 && found.faults[0].name == twin.of)
        });
        let kinds = patch.map_or(&[][..], |patch| &patch.kinds);
        if let Some(twin) =
            twin.filter(|twin| !kinds.iter().any(|kind| twin.mended_by.contains(kind)))
        {
            // A patch of another kind has shown what the mistake really is.
            if patch.is_some() {
                return (None, None);
            }
            listed.push(format!("\n- {}", twin.hint));
        }

        let clue = |message: String| Some(Clue::new(ClueKind::MatchesFault, message));
        match (&first.faults[..], listed.len()) {
            (&[fault], 1) if first.is_exact => (Some(fault), None),
            (&[fault], 1) => (
                Some(fault),
                clue(format!(
                    "The fault {} explains {share}, but it is no exact match.",
                    fault.name
                )),
            ),
            ([_], _) => (
                None,
                clue(format!(
                    "Each of these mistakes would explain {share}:{}",
                    listed.concat()
                )),
            ),
            _ => (
                None,
                clue(format!(
                    "These two mistakes together would explain {share}:{}",
                    listed.concat()
                )),
            ),
        }
    }
}
