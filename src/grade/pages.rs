//! The names of each student's files in the output folder. A site takes feedback back by its name.

use std::collections::HashSet;

use crate::download::Sender;

/// Leaves room for the rest of a file's name within 255 bytes.
const MAX_NAME_CHARS: usize = 30;
const FOLDER: &str = "feedback/";
const MOODLE_PAGE: &str = "_assignsubmission_file/feedback.html";
const CANVAS_TEXT: &str = "_feedback.txt";

/// What students' pages and sources are called.
#[derive(Default)]
pub struct Stems(HashSet<String>);

impl Stems {
    pub fn next(&mut self, name: &str, id: &str) -> String {
        let first = if name == id {
            plain(id)
        } else {
            format!("{}_{}", plain(name), plain(id))
        };
        let mut stem = first.clone();
        let mut copy = 1;
        // Some file systems do not tell upper case from lower.
        while !self.0.insert(stem.to_lowercase()) {
            copy += 1;
            stem = format!("{copy} {first}");
        }
        stem
    }
}

/// `stem` ends in the id. Moodle takes a page back by that, and its default group has none.
pub fn page(stem: &str, id: &str, goes_to_moodle: bool) -> String {
    match id.parse::<u64>() {
        Ok(_) if goes_to_moodle && stem.contains('_') => format!("{FOLDER}{stem}{MOODLE_PAGE}"),
        _ => format!("{FOLDER}{stem}.html"),
    }
}

pub fn groups_page(sender: &Sender) -> String {
    page(
        &format!("{}_{}", plain(&sender.name), plain(&sender.id)),
        &sender.id,
        true,
    )
}

/// Canvas takes the first two parts that are numbers for the user and the attachment.
pub fn canvas_text(sender: &Sender) -> Option<String> {
    let name: String = plain(&sender.name)
        .chars()
        .filter(|c| c.is_alphabetic())
        .collect();
    let (user, attachment) = (sender.id.parse::<u64>().ok()?, sender.handin.attachment?);
    Some(format!(
        "{FOLDER}{}_{user}_{attachment}{CANVAS_TEXT}",
        plain(&name)
    ))
}

/// Its name in the zip for the site, if the site takes it.
pub fn name_in_zip(file: &str) -> Option<&str> {
    file.strip_prefix(FOLDER)
        .filter(|it| it.ends_with(MOODLE_PAGE) || it.ends_with(CANVAS_TEXT))
}

fn plain(text: &str) -> String {
    let letters = text.chars().map(|c| {
        if c.is_alphanumeric() || c == '-' {
            c
        } else {
            ' '
        }
    });
    let kept: String = letters.take(MAX_NAME_CHARS).collect();
    let kept = kept.trim_matches([' ', '-']);
    if kept.is_empty() {
        "student".into()
    } else {
        kept.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_is_plain_and_no_two_are_alike() {
        let mut stems = Stems::default();
        for (name, id, expected) in [
            ("../a_b", "7", "a b_7"),
            ("A/b", "7", "2 A b_7"),
            ("?", "?", "student"),
        ] {
            assert_eq!(stems.next(name, id), expected);
        }
    }

    #[test]
    fn a_name_for_canvas_has_no_number_before_the_ids() {
        for (name, expected) in [("leeann", "leeann"), ("team_1", "team"), ("12", "student")] {
            let mut sender = Sender {
                id: "7".into(),
                name: name.into(),
                ..Sender::default()
            };
            sender.handin.attachment = Some(900);
            assert_eq!(
                canvas_text(&sender),
                Some(format!("feedback/{expected}_7_900_feedback.txt"))
            );
        }
    }
}
