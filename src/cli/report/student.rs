//! A student's page as plain text, for a site that shows feedback under the name of their own source.

use super::stress::printable;
use super::{indented, walk};
use tempter_debug::feedback::{Cause, Exhibit, Feedback};
use tempter_grade::{Row, View};
use tempter_plumbing::escape::visible;
use tempter_plumbing::messages::{Lang, Message};

pub fn text(row: &Row, view: &View) -> String {
    let lang = view.options.lang();
    let say = |key| Message::new(key).text(lang);
    let mut parts = vec![match row.score {
        Some(score) => {
            let score = Message::new("page-score")
                .with("score", score)
                .with("most", row.max_score);
            format!("{}: {}", view.students_title, score.text(lang))
        }
        None => format!("{}: {}", view.students_title, say("page-not-judged")),
    }];
    parts.extend(why_not_judged(row, lang).filter(|_| row.score.is_none()));
    parts.push(row.changes.join("\n"));
    if let Some(comment) = &row.comment {
        let lines: Vec<String> = comment.lines().map(visible).collect();
        parts.push(section(say("page-comment"), &lines.join("\n")));
    }
    if let Some(mark) = &row.mark {
        let lines = mark
            .subtasks
            .iter()
            .zip(&view.skills)
            .map(|(subtask, skill)| {
                format!(
                    "{:>3} / {:<3} {skill}: {}",
                    subtask.score,
                    subtask.points,
                    subtask.verdict.message().text(lang)
                )
            });
        parts.push(lines.collect::<Vec<_>>().join("\n"));
        parts.extend(
            mark.compiler_message
                .as_ref()
                .map(|it| section(say("page-compiler"), it)),
        );
        parts.extend(
            mark.feedback
                .iter()
                .flat_map(|it| feedback(it, &view.skills, lang)),
        );
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// The full reason is for the teacher too, so it is only in English.
pub fn why_not_judged(row: &Row, lang: Lang) -> Option<String> {
    if row.files.is_empty() && row.other_files.is_empty() {
        return Some(lang.say("page-nothing-sent"));
    }
    let reason = row.not_judged.as_deref()?;
    let message = match lang {
        Lang::English => Message::new("page-reason").with("reason", reason),
        _ if row.files.is_empty() => {
            Message::new("page-no-program").with("files", visible(row.other_files.join(", ")))
        }
        _ => Message::new("page-undecided"),
    };
    Some(message.text(lang))
}

pub fn cause_heading(index: usize, feedback: &Feedback) -> Message {
    Message::new("page-failure")
        .with("number", index + 1)
        .with("causes", feedback.causes.len())
}

/// `None` where there is only one subtask to lose.
pub fn cause_cost(cause: &Cause, skills: &[String]) -> Option<Message> {
    let lost = cause.subtasks.iter().filter_map(|&index| skills.get(index));
    let lost: Vec<&str> = lost.map(String::as_str).collect();
    (skills.len() > 1 && !lost.is_empty())
        .then(|| Message::new("page-cost").with("parts", lost.join("; ")))
}

fn section(heading: String, body: &str) -> String {
    format!("{heading}\n{}", indented(body).trim_end())
}

fn feedback(feedback: &Feedback, skills: &[String], lang: Lang) -> Vec<String> {
    let say = |key| Message::new(key).text(lang);
    let lines = |messages: &[Message]| {
        messages
            .iter()
            .map(|it| it.text(lang) + "\n")
            .collect::<String>()
    };
    let mut parts = Vec::new();
    for (index, cause) in feedback.causes.iter().enumerate() {
        let mut body = Vec::from_iter(cause_cost(cause, skills).map(|it| it.text(lang)));
        body.extend(cause.exhibit.as_ref().map(|it| exhibit(it, lang)));
        body.extend(
            cause
                .past_slips
                .as_ref()
                .map(|it| section(say("heading-past-slips"), &exhibit(it, lang))),
        );
        body.push(lines(&cause.clues));
        parts.push(section(
            cause_heading(index, feedback).text(lang),
            &body.join("\n"),
        ));
    }
    if let Some(patch) = &feedback.fix.patch {
        let diff: String = patch
            .lines()
            .skip(2)
            .map(|line| printable(line) + "\n")
            .collect();
        parts.push(section(
            say("heading-patch"),
            &(lines(&feedback.fix.account) + &diff),
        ));
    }
    parts
}

fn exhibit(exhibit: &Exhibit, lang: Lang) -> String {
    let mut parts = vec![exhibit.failure.text(lang)];
    parts.extend(exhibit.error.as_deref().map(indented));
    if let Some(transcript) = &exhibit.transcript {
        let headings =
            ["page-input", "page-expected", "page-got"].map(|key| Message::new(key).text(lang));
        parts.extend(
            headings
                .into_iter()
                .zip(transcript)
                .map(|(heading, text)| section(heading, text)),
        );
    }
    if let Some(picture) = exhibit.picture() {
        parts.push(picture.caption().text(lang));
        if let Some(found) = &exhibit.walk {
            parts.push(
                walk::draw(&picture.case, found, picture.io.letters()) + &found.message.text(lang),
            );
        }
    }
    parts.join("\n")
}
