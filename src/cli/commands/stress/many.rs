//! `stress` of several programs: a table of counter-examples, with no explanations.

use serde::Serialize;

use super::session::Session;
use crate::report::mismatch::verdict;
use crate::report::stress::StressResult;
use crate::report::table::Table;
use crate::report::{Report, or_blank};
use tempter_judge::Verdict;
use tempter_judge::run::Submission;
use tempter_plumbing::error::Result;
use tempter_plumbing::wording::{count, number};

#[derive(Serialize)]
pub struct ManyResults {
    programs: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    program: String,
    #[serde(flatten)]
    result: StressResult,
}

impl ManyResults {
    /// Each gets the whole budget, and the same seed.
    pub(super) fn of(session: &Session, submissions: &[Submission]) -> Result<Self> {
        session.runner.make_pch_for(submissions);
        let mut programs = Vec::new();
        for submission in submissions {
            let prepared = session.runner.prepare(submission)?;
            programs.push(Row {
                program: submission.name(),
                result: session
                    .search(submission, &prepared, session.first_tests.clone())?
                    .0,
            });
        }
        Ok(Self { programs })
    }

    fn failures(&self) -> impl Iterator<Item = &StressResult> {
        let results = self.programs.iter().map(|row| &row.result);
        results.filter(|result| result.verdict != Verdict::Accepted)
    }

    pub fn are_all_accepted(&self) -> bool {
        self.failures().next().is_none()
    }
}

impl Report for ManyResults {
    fn text(&self) -> String {
        let mut table = Table::new(&["program", "verdict", ">cases run", "counter-example"]);
        for Row { result, .. } in &self.programs {
            let example = or_blank(result.finding.exhibit.as_ref(), |exhibit| {
                let case = exhibit.picture.io.cases_text(&[exhibit.picture.case]);
                let case = case.trim_end().replacen('\n', " ", 1).replace('\n', "/");
                match exhibit.run.test.cases.len() {
                    1 => case,
                    cases => format!("{case}, case {} of {}", exhibit.case_number, number(cases)),
                }
            });
            table.add([
                result.program.clone(),
                verdict(Some(result.verdict)),
                number(result.cases_run),
                example,
            ]);
        }
        let (failed, all) = (
            self.failures().count(),
            count(self.programs.len(), "program"),
        );
        let command = self.failures().find_map(|result| result.command.as_ref());
        let advice = or_blank(command, |command| {
            format!("To explain one, run it alone:\n    {command}\n")
        });
        format!("{}\n{failed} of {all} failed.\n{advice}", table.text())
    }
}
