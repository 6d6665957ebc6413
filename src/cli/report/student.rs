//! A student's page as plain text, for a site that shows feedback under the name of their own source.

use super::stress::printable;
use super::{indented, walk};
use tempter_debug::feedback::{Exhibit, Feedback};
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
            format!("{}: {}", view.title, score.text(lang))
        }
        None => format!("{}: {}", view.title, say("page-not-judged")),
    }];
    parts.extend(
        row.not_judged
            .iter()
            .filter(|_| row.score.is_none())
            .cloned(),
    );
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
        parts.extend(mark.feedback.iter().flat_map(|it| feedback(it, lang)));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn section(heading: String, body: &str) -> String {
    format!("{heading}\n{}", indented(body).trim_end())
}

fn feedback(feedback: &Feedback, lang: Lang) -> Vec<String> {
    let say = |key| Message::new(key).text(lang);
    let lines = |messages: &[Message]| {
        messages
            .iter()
            .map(|it| it.text(lang) + "\n")
            .collect::<String>()
    };
    let failure = feedback
        .exhibit
        .as_ref()
        .map_or_else(|| say("page-secret"), |it| exhibit(it, lang));
    let mut parts = vec![section(say("page-failure"), &failure)];
    parts.extend(
        feedback
            .past_slips
            .as_ref()
            .map(|it| section(say("heading-past-slips"), &exhibit(it, lang))),
    );
    if !feedback.clues.is_empty() {
        parts.push(section(say("heading-clues"), &lines(&feedback.clues)));
    }
    if let Some(patch) = &feedback.patch {
        let diff: String = patch
            .lines()
            .skip(2)
            .map(|line| printable(line) + "\n")
            .collect();
        parts.push(section(
            say("heading-patch"),
            &(lines(&feedback.fixes) + &diff),
        ));
    }
    parts
}

fn exhibit(exhibit: &Exhibit, lang: Lang) -> String {
    let mut parts = vec![exhibit.failure.text(lang)];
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
