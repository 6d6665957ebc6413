//! Checks solutions against the verdicts that their folders promise, and weighs the time limit.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use crate::commands::programs::Programs;
use tempter_judge::Verdict::{self, Accepted, TimeLimit};
use tempter_judge::run::{FoundProgram, Runner, Submission};
use tempter_judge::{FOLDERS, Judged, Promise, Schedule, TestOptions, promise_of};
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::notes::Notes;
use tempter_plumbing::{escape, json};
use tempter_problem::Edition;
use tempter_problem::dataset::Test;

/// How far past the limit a too-slow solution is left to run, to see how slow it is.
const TOO_SLOW_FACTOR: u32 = 5;
/// The suggested limit leaves the slowest accepted solution this factor in hand.
const HEADROOM: u32 = 3;

#[derive(Serialize)]
pub struct SolutionsAudit {
    pub programs: Vec<AuditedSolution>,
    pub slowest_accepted: Option<SlowestTest>,
    pub fastest_too_slow: Option<SlowestTest>,
    /// For a site that gives every language the same limit, as most do.
    #[serde(rename = "suggested_limit_ms", serialize_with = "json::millis")]
    pub suggested_limit: Option<Duration>,
}

#[derive(Serialize)]
pub struct AuditedSolution {
    pub program: String,
    pub folder: &'static str,
    pub verdict: Option<Verdict>,
    pub as_promised: bool,
    pub score: Option<u32>,
    #[serde(skip)]
    pub cpu: Option<Duration>,
}

/// A program's slowest test.
#[derive(Serialize)]
pub struct SlowestTest {
    pub program: String,
    #[serde(rename = "cpu_ms", serialize_with = "json::millis")]
    pub cpu: Duration,
    /// Whether it was stopped there, and so takes longer.
    pub stopped: bool,
}

impl SolutionsAudit {
    pub fn is_as_promised(&self) -> bool {
        self.programs.iter().all(|program| program.as_promised)
    }

    pub fn is_all_judged(&self) -> bool {
        self.programs
            .iter()
            .all(|program| program.verdict.is_some())
    }
}

pub fn audit(
    runner: &Runner,
    folder: &Path,
    edition: &Edition,
    tests: &[Test],
    notes: &dyn Notes,
) -> Result<SolutionsAudit> {
    let (submissions, promises) = find(runner, folder, notes)?;
    runner.make_pch_for(&submissions);
    let mut schedule = Schedule {
        runner,
        edition,
        tests,
        options: TestOptions::default(),
        notes,
    };
    let all_judged = schedule.judge(&submissions);

    let mut programs = Vec::new();
    let mut accepted = Vec::new();
    let mut too_slow = Vec::new();
    for (judged, (folder, allowed)) in all_judged.iter().zip(promises) {
        programs.push(AuditedSolution {
            program: judged.program.name(),
            folder,
            verdict: judged.verdict,
            as_promised: judged
                .verdict
                .is_some_and(|verdict| allowed.contains(&verdict)),
            score: judged.score,
            cpu: judged.peak_cpu(),
        });
        if allowed == [Accepted] {
            accepted.extend(slowest_test(judged));
        } else if judged.verdict.is_some()
            && (allowed == [TimeLimit]
                || (folder == "partially_accepted" && judged.verdict == Some(TimeLimit)))
        {
            too_slow.push(judged.program.clone());
        }
    }

    schedule.options.time_factor = Some(TOO_SLOW_FACTOR);
    let stretched = schedule.judge(&too_slow);
    let too_slow = stretched.iter().filter_map(slowest_test);
    let fastest_too_slow = too_slow.min_by_key(|test| test.cpu);
    let slowest_accepted = accepted.into_iter().max_by_key(|test| test.cpu);
    Ok(SolutionsAudit {
        programs,
        suggested_limit: suggested_limit(slowest_accepted.as_ref(), fastest_too_slow.as_ref()),
        slowest_accepted,
        fastest_too_slow,
    })
}

/// The programs that are in a verdict folder, and what the nearest such folder promises of each.
/// As in a package, a folder within a verdict folder is one program, unless it plainly holds several.
fn find(
    runner: &Runner,
    folder: &Path,
    notes: &dyn Notes,
) -> Result<(Vec<Submission>, Vec<Promise>)> {
    let mut submissions = Vec::new();
    let mut promises = Vec::new();
    let mut skipped = BTreeSet::new();
    let mut programs = Programs::default();
    if !folder.metadata().at("read", folder)?.is_dir() {
        return Err(Error::Invalid(format!(
            "{} is not a folder",
            escape::path(folder)
        )));
    }
    programs.add(folder, &runner.settings, notes)?;
    let mut is_project = HashMap::new();
    let mut is_one_program = |folder: &Path| {
        let find = || FoundProgram::in_folder(folder, &runner.settings.languages).is_ok();
        *is_project.entry(folder.to_owned()).or_insert_with(find)
    };
    for mut submission in programs.submissions {
        let Submission::File(path) = submission.clone() else {
            continue;
        };
        let steps: Vec<&Path> = path.ancestors().collect();
        let found = steps
            .windows(2)
            .find_map(|pair| Some((pair[0], promise_of(pair[1].file_name()?.to_str()?)?)));
        let Some((child, promise)) = found else {
            skipped.insert(escape::path(
                path.parent()
                    .filter(|parent| *parent != folder)
                    .unwrap_or(&path),
            ));
            continue;
        };
        if child != path && is_one_program(child) {
            submission = Submission::Project(child.into());
        }
        if submissions.last() != Some(&submission) {
            submissions.push(submission);
            promises.push(promise);
        }
    }
    for name in skipped {
        notes.warn(format!(
            "skipped {name}: no folder there is named after a verdict"
        ));
    }
    if submissions.is_empty() {
        let folders = FOLDERS.map(|(folder, _)| folder).join(", ");
        return Err(Error::Invalid(format!(
            "no program in {} is in a verdict folder ({folders})",
            escape::path(folder)
        )));
    }
    Ok((submissions, promises))
}

fn slowest_test(judged: &Judged) -> Option<SlowestTest> {
    Some(SlowestTest {
        program: judged.program.name(),
        cpu: judged.peak_cpu()?,
        stopped: judged.verdict == Some(TimeLimit),
    })
}

/// A round limit well above every accepted solution and at most half of any too-slow one, if there
/// is one. Whole seconds are preferred, as some systems take nothing else.
fn suggested_limit(
    accepted: Option<&SlowestTest>,
    too_slow: Option<&SlowestTest>,
) -> Option<Duration> {
    let accepted = accepted?;
    if accepted.stopped {
        return None;
    }
    let least_millis = ((accepted.cpu * HEADROOM).as_millis() as u64).max(1);
    for unit in [1000, 100] {
        let limit = Duration::from_millis(least_millis.next_multiple_of(unit));
        if too_slow.is_none_or(|too_slow| limit <= too_slow.cpu / 2) {
            return Some(limit);
        }
    }
    None
}
