//! The results of `grade` and of its dry run, on the terminal.

use std::path::Path;

use super::mismatch::verdict;
use super::sheets::{sheet_name, uploaded};
use super::table::Table;
use super::{Report, cell, or_blank};
use crate::grade::{ADJUSTMENTS_FILE, Doubt, Layout};
use crate::grade::{DryRun, FEEDBACK_ZIP, GradeResult};
use crate::plumbing::escape::{self, visible};
use crate::plumbing::wording::count;

const NAME_WIDTH: usize = 40;

pub const HOW_TO_SETTLE: &str = "Check each, and add its line to";

fn name(text: &str) -> String {
    escape::clipped(text.as_bytes(), NAME_WIDTH)
}

fn doubt_lines(id: &str, doubt: &Doubt) -> String {
    format!(
        "  {}: {}\n      {}\n",
        name(id),
        doubt.reason,
        doubt.adjustment
    )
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
            let mut evidence = student.evidence.join("; ");
            if let Some(doubt) = &student.doubt {
                evidence = "in doubt".into();
                doubts += &doubt_lines(&student.id, doubt);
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
            self.max_score,
            escape::path(&self.output.join("report.html")),
        );
        if !self.left_out.is_empty() {
            let adjustments = escape::path(&self.output.join(ADJUSTMENTS_FILE));
            text += &format!("\nLeft out of the upload. {HOW_TO_SETTLE} {adjustments}:\n");
            text.extend(
                self.left_out
                    .iter()
                    .map(|it| doubt_lines(&it.id, &it.doubt)),
            );
        }
        let steps = upload_steps(self, &self.output);
        if !steps.is_empty() {
            text += &format!("\nTo upload to {}:\n", self.site().title());
            text.extend(
                (1..)
                    .zip(steps)
                    .map(|(number, step)| format!("  {number}. {step}\n")),
            );
        }
        text
    }
}

/// In the order in which the site needs them. Files are named as lying in `folder`.
pub fn upload_steps(result: &GradeResult, folder: &Path) -> Vec<String> {
    let site = result.site();
    let [sheet, zip, pages] =
        [&sheet_name(site), FEEDBACK_ZIP, "feedback"].map(|name| escape::path(&folder.join(name)));
    let Some(worksheet) = &result.worksheet else {
        let source = match site {
            Layout::Plain => return Vec::new(),
            Layout::Moodle => "In the assignment, choose \"Download grading worksheet\".",
            Layout::Canvas => "In Grades, choose Export.",
            Layout::Blackboard => "In the Grade Centre, choose Work Offline, Download.",
        };
        let mut steps = vec![
            source.into(),
            "Run this command again with --worksheet and that file.".into(),
        ];
        if site == Layout::Canvas {
            steps.push(format!(
                "Until then, {sheet} is not scaled. Import it only as a new assignment."
            ));
        }
        return steps;
    };
    let marks = format!(
        "{sheet}, which has {} out of {}",
        count(uploaded(result).count(), "mark"),
        worksheet.maximum()
    );
    let hand_out =
        format!("Hand out the pages in {pages} yourself. The site has no import for them.");
    match site {
        Layout::Canvas => vec![
            format!("In Grades, choose Import, and give {marks}."),
            "Check the changes that Canvas lists, and save them.".into(),
            hand_out,
        ],
        Layout::Blackboard => vec![
            format!("In the Grade Centre, choose Work Offline, Upload, and give {marks}."),
            "Tick only this assignment's column, and submit.".into(),
            hand_out,
        ],
        _ => {
            let mut steps = vec![
                format!("Choose \"Upload grading worksheet\", and give {marks}."),
                format!("Only after that, choose \"Upload multiple feedback files in a zip\", and give {zip}."),
                "To upload marks again, tick \"Allow updating records that have been modified more recently\".".into(),
            ];
            let has_no_upload = |page: &String| page.matches('/').count() == 1;
            if let Some(group) = result
                .groups
                .iter()
                .find(|group| has_no_upload(&group.feedback))
            {
                steps.push(format!(
                    "The default group has no id, so hand out {} yourself.",
                    escape::path(&folder.join(&group.feedback))
                ));
            }
            steps
        }
    }
}
