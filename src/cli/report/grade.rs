//! The results of `grade` and of its dry run, on the terminal.

use super::mismatch::verdict;
use super::table::Table;
use super::{Report, cell, or_blank, upload};
use tempter_grade::{ADJUSTMENTS_FILE, Change, DryRun, GradeResult, Remark, Unsettled};
use tempter_plumbing::escape::{self, visible};
use tempter_plumbing::wording::count;

const NAME_WIDTH: usize = 40;

pub const HOW_TO_SETTLE: &str = "Where one has a line, check it, and add it to";

fn name(text: &str) -> String {
    escape::clipped(text.as_bytes(), NAME_WIDTH)
}

fn doubt_lines(id: &str, student: &str, doubt: &Unsettled) -> String {
    let who = if id == student {
        name(id)
    } else {
        format!("{} ({})", name(student), name(id))
    };
    let line = or_blank(doubt.adjustment.as_ref(), |line| format!("      {line}\n"));
    format!("  {who}: {}\n{line}", doubt.reason)
}

pub fn joined(items: &[impl ToString]) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join("; ")
}

/// As in `30 → 90`.
pub fn from_to(change: &Change) -> String {
    let [was, now] =
        [change.was, change.now].map(|score| score.map_or("no mark".into(), |it| it.to_string()));
    format!("{was} → {now}")
}

impl Report for DryRun {
    fn text(&self) -> String {
        let mut table = Table::new(&["id", "student", "programs", "evidence"]);
        let mut doubts = String::new();
        for student in &self.students {
            let programs: Vec<String> = student
                .programs
                .iter()
                .map(|files| files.join(" + "))
                .collect();
            let mut programs = student
                .not_judged
                .clone()
                .unwrap_or(visible(programs.join(", ")));
            if student.late {
                programs += " (late)";
            }
            let mut evidence = joined(&student.evidence);
            if let Some(doubt) = &student.doubt {
                evidence = "in doubt".into();
                doubts += &doubt_lines(&student.id, &student.name, doubt);
            }
            table.add([name(&student.id), name(&student.name), programs, evidence]);
        }
        if doubts.is_empty() {
            return table.text();
        }
        format!(
            "{}\nThese marks would not be uploaded. {HOW_TO_SETTLE} {ADJUSTMENTS_FILE}:\n{doubts}",
            table.text()
        )
    }
}

impl Report for GradeResult {
    fn text(&self) -> String {
        let mut table = Table::new(&["student", ">score", "verdict", ""]);
        for row in &self.students {
            let mut remarks = Vec::from_iter(row.not_judged.clone().or(row.mistake.clone()));
            remarks.extend(row.late.then(|| "late".into()));
            remarks.extend(
                row.judged_score
                    .filter(|_| row.score != row.judged_score)
                    .map(|score| format!("judged {score}")),
            );
            remarks.extend(
                row.forgiven_score
                    .filter(|_| row.forgiven_score > row.judged_score)
                    .map(|score| format!("forgiven {score}")),
            );
            remarks.extend(
                row.needs_a_look
                    .contains(&Remark::NewWorkSinceScore)
                    .then(|| "new work since its score was set".into()),
            );
            remarks.extend(row.left_out.as_ref().map(|_| "left out".into()));
            table.add([
                name(&row.name),
                cell(row.score),
                or_blank(row.verdict, |given| verdict(Some(given))),
                remarks.join(", "),
            ]);
        }
        let marked = self
            .students
            .iter()
            .filter(|row| row.score.is_some())
            .count();
        let to_see = self
            .students
            .iter()
            .filter(|row| !row.needs_a_look.is_empty() || row.left_out.is_some())
            .count();
        let mut text = format!(
            "{}\n{marked} of {} marked out of {}, and {to_see} to look at. Start with {}.\n",
            table.text(),
            count(self.students.len(), "student"),
            self.view.max_score,
            escape::path(&self.view.output.join(&self.view.report)),
        );
        if !self.changed.is_empty() {
            text += "\nChanged since the last run:\n";
            for change in &self.changed {
                text += &format!(
                    "  {}: {}, {}\n",
                    name(&change.name),
                    from_to(change),
                    change.reason
                );
            }
        }
        if !self.left_out.is_empty() {
            let adjustments = escape::path(&self.view.output.join(ADJUSTMENTS_FILE));
            text += &format!("\nLeft out of the upload. {HOW_TO_SETTLE} {adjustments}:\n");
            text.extend(
                self.left_out
                    .iter()
                    .map(|it| doubt_lines(&it.id, &it.name, &it.doubt)),
            );
        }
        let steps = upload::steps(self, &self.view.output);
        if !steps.is_empty() {
            text += &format!("\nTo upload to {}:\n", self.view.site.title());
            text.extend(
                (1..).zip(steps).map(|(number, step)| {
                    format!("  {number}. {}\n", step.replace('\n', "\n     "))
                }),
            );
        }
        text
    }
}
