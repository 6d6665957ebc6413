//! Which marks have moved since the last run, and why.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::sum::Sum;

/// A student's mark as a run gave it out, and what it came from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Standing {
    pub id: String,
    pub name: String,
    pub roster_id: Option<String>,
    pub score: Option<u32>,
    /// The hash of the program that counted, and of all that were sent.
    pub program: Option<String>,
    pub programs: Vec<String>,
    pub sum: Sum,
    /// The programs that had been sent when the adjustments set the score, and the comment beside it then.
    pub scored: Option<(Vec<String>, Option<String>)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    pub id: String,
    pub name: String,
    pub was: Option<u32>,
    pub now: Option<u32>,
    /// Safe to print.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    NewWork,
    OtherProgram,
    NoProgram,
    JudgedAgain,
    FirstKept,
    Forgiveness,
    Late,
    Lateness,
    Adjustments,
    LeftTheList,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NewWork => "new work",
            Self::OtherProgram => "another of their programs counts",
            Self::NoProgram => "they have no program now",
            Self::JudgedAgain => "it was judged again",
            Self::FirstKept => "the download was judged, since an earlier tempter kept no program",
            Self::Forgiveness => "what is forgiven has changed",
            Self::Late => "it is late",
            Self::Lateness => "the late penalty has changed",
            Self::Adjustments => "adjustments.csv has changed",
            Self::LeftTheList => "this row has left the class list",
        })
    }
}

/// The standings of an earlier run. A student whom only the roster knows may have another id now.
pub struct Earlier<'a> {
    all: &'a [Standing],
    by_id: HashMap<&'a str, &'a Standing>,
    by_roster_id: HashMap<&'a str, &'a Standing>,
}

impl<'a> Earlier<'a> {
    pub fn new(all: &'a [Standing]) -> Self {
        Self {
            all,
            by_id: all.iter().map(|it| (it.id.as_str(), it)).collect(),
            by_roster_id: all
                .iter()
                .filter_map(|it| Some((it.roster_id.as_deref()?, it)))
                .collect(),
        }
    }

    pub fn of(&self, id: &str, roster_id: Option<&str>) -> Option<&'a Standing> {
        self.by_id
            .get(id)
            .or_else(|| self.by_roster_id.get(roster_id?))
            .copied()
    }

    /// A first mark is a change too, and so is one that has gone.
    pub fn changes(&self, standings: &[Standing]) -> Vec<Change> {
        let nothing = Standing::default();
        let (mut changes, mut present) = (Vec::new(), HashSet::new());
        for now in standings {
            let was = self.of(&now.id, now.roster_id.as_deref());
            present.extend(was.map(|it| &it.id));
            let was = was.unwrap_or(&nothing);
            if was.score != now.score {
                changes.push(change(now, was.score, now.score, &causes(was, now)));
            }
        }
        let gone = self
            .all
            .iter()
            .filter(|it| it.score.is_some() && !present.contains(&it.id));
        changes.extend(gone.map(|it| change(it, it.score, None, &[Cause::LeftTheList])));
        changes
    }
}

fn change(student: &Standing, was: Option<u32>, now: Option<u32>, causes: &[Cause]) -> Change {
    Change {
        id: student.id.clone(),
        name: student.name.clone(),
        was,
        now,
        reason: causes
            .iter()
            .map(Cause::to_string)
            .collect::<Vec<_>>()
            .join("; "),
    }
}

fn causes(was: &Standing, now: &Standing) -> Vec<Cause> {
    let (old, new) = (was.sum, now.sum);
    let of_program = match &now.program {
        _ if was.program == now.program => (old.judged != new.judged).then_some(Cause::JudgedAgain),
        Some(_) if was.program.is_none() && old.judged.is_some() => {
            (old.judged != new.judged).then_some(Cause::FirstKept)
        }
        Some(hash) if was.programs.contains(hash) => Some(Cause::OtherProgram),
        Some(_) => Some(Cause::NewWork),
        None => Some(Cause::NoProgram),
    };
    let is_set = new.score.is_some();
    let others = [
        (
            !is_set && of_program.is_none() && old.forgiven != new.forgiven,
            Cause::Forgiveness,
        ),
        (
            !is_set && old.penalty != new.penalty,
            if old.penalty == 0 {
                Cause::Late
            } else {
                Cause::Lateness
            },
        ),
        (
            (old.score, old.change) != (new.score, new.change),
            Cause::Adjustments,
        ),
    ];
    let mut causes = Vec::from_iter(of_program.filter(|_| !is_set));
    causes.extend(
        others
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, cause)| cause),
    );
    if causes.is_empty() {
        // Only the full mark is left, which comes with other tests.
        causes.push(Cause::JudgedAgain);
    }
    causes
}

#[cfg(test)]
mod tests {
    use super::Cause::*;
    use super::*;

    #[test]
    fn each_difference_that_moves_a_mark_is_a_cause() {
        let standing = |program: &str, sum| Standing {
            program: (!program.is_empty()).then(|| program.into()),
            programs: vec!["a".into(), "b".into()],
            sum,
            ..Standing::default()
        };
        let sum = Sum {
            judged: Some(40),
            ..Sum::default()
        };
        let better = Sum {
            judged: Some(90),
            ..sum
        };
        for (program, now, expected) in [
            ("c", better, &[NewWork][..]),
            (
                "c",
                Sum {
                    penalty: 10,
                    ..better
                },
                &[NewWork, Late],
            ),
            ("b", better, &[OtherProgram]),
            ("a", better, &[JudgedAgain]),
            ("", Sum::default(), &[NoProgram]),
            (
                "a",
                Sum {
                    forgiven: Some((100, 10)),
                    ..sum
                },
                &[Forgiveness],
            ),
            ("a", Sum { change: -5, ..sum }, &[Adjustments]),
            (
                "c",
                Sum {
                    score: Some(50),
                    penalty: 10,
                    ..better
                },
                &[Adjustments],
            ),
        ] {
            assert_eq!(
                causes(&standing("a", sum), &standing(program, now)),
                expected
            );
        }
    }
}
