//! The steps that take the marks to the site. None of them can erase what the teacher has entered there.

use std::path::Path;

use tempter_grade::{GradeResult, Layout};
use tempter_plumbing::escape;
use tempter_plumbing::wording::count;

/// In the order in which the site needs them. Files are named as lying in `folder`.
pub fn steps(result: &GradeResult, folder: &Path) -> Vec<String> {
    let (view, places) = (&result.view, &result.upload);
    let shown = |name: &str| escape::path(&folder.join(name));
    let (Some(upload), Some(sheet)) = (&view.sheets, &places.sheet) else {
        let source = match view.site {
            Layout::Moodle => "In the assignment, choose \"Download grading worksheet\".",
            Layout::Canvas => "In Grades, choose Export.",
            Layout::Blackboard => "In the Grade Centre, choose Work Offline, Download.",
            Layout::Gradescope | Layout::Plain => return Vec::new(),
        };
        return vec![
            source.into(),
            "Run this command again with --worksheet and that file.".into(),
        ];
    };
    let mut marks = format!(
        "{}, which has {} out of {}.",
        shown(sheet),
        count(upload.all.marks, "mark"),
        upload.maximum
    );
    if let Some((table, place)) = upload.changes.as_ref().zip(places.changes.as_ref()) {
        marks += &format!(
            "\nIf you have uploaded from this worksheet before, give {} instead, which has the {} that changed.",
            shown(place),
            count(table.marks, "row")
        );
    }
    let zip = places.feedback.as_deref().map(shown);
    let hand_out = format!("Hand out the pages in {} yourself.", shown("feedback"));
    let download_again = "If you have entered marks or comments since you downloaded the worksheet, first run again with a fresh one.";
    match view.site {
        Layout::Canvas => {
            let mut steps = vec![
                download_again.into(),
                format!("In Grades, choose Import, and give {marks}"),
            ];
            let mut check = "Check the changes that Canvas lists, and save them.".to_owned();
            if result.students.iter().any(|row| row.group.is_some()) {
                check += " A member's mark goes to their group, unless the assignment grades students individually.";
            }
            if view.options.counts_lateness() {
                check += " A late policy of the course takes its own points off as well.";
            }
            steps.push(check);
            steps.push(zip.map_or(hand_out, |zip| {
                format!("In the assignment, choose \"Re-Upload Submissions\", and give {zip}.")
            }));
            steps
        }
        Layout::Blackboard => vec![
            download_again.into(),
            format!("In the Grade Centre, choose Work Offline, Upload, and give {marks}"),
            hand_out,
        ],
        _ => {
            let mut steps = vec![format!(
                "Choose \"Upload grading worksheet\", and give {marks}"
            )];
            steps.extend(zip.map(|zip| format!("Only after that, choose \"Upload multiple feedback files in a zip\", and give {zip}.")));
            steps.push("If Moodle skips a row as modified more recently, run again with a fresh worksheet.".into());
            let has_no_upload = |page: &String| page.matches('/').count() == 1;
            let default_group = view
                .groups
                .iter()
                .find(|group| has_no_upload(&group.feedback));
            steps.extend(default_group.map(|it| {
                format!(
                    "The default group has no id, so hand out {} yourself.",
                    shown(&it.feedback)
                )
            }));
            steps
        }
    }
}
