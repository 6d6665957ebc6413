//! A comment on the site, which tempter shares with the teacher. It replaces its own sentences there, and
//! keeps the teacher's.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::download::Layout;
use crate::sheet::FORMULA_SIGNS;
use crate::sum::Step;
use tempter_plumbing::messages::Lang;

/// What Moodle's worksheet has between two paragraphs.
const GAP: &str = "   ";
const SENTENCE_ENDS: [char; 6] = ['.', '!', '?', '。', '！', '？'];
const ENTITIES: [(&str, &str); 4] = [
    ("&", "&amp;"),
    ("<", "&lt;"),
    (">", "&gt;"),
    ("\"", "&quot;"),
];

/// The sentence of any step, in any language and with any numbers. Sites hold these sentences, so if one is
/// reworded, its old form has to be added here.
static OWN_SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
    let mut patterns = Vec::new();
    for lang in [Lang::English, Lang::Chinese] {
        for step in Step::each_kind(7) {
            let pattern = regex::escape(&step.sentence(1.0, lang));
            patterns.push(
                pattern
                    .replace('7', "[0-9]+(?:[.,][0-9]+)*")
                    .replace("points", "points?"),
            );
        }
    }
    Regex::new(&format!("(?:{}) ?", patterns.join("|"))).expect("the pattern is valid")
});

/// The teacher's part of a cell, as HTML. `sent` are the comments from the adjustments that have been uploaded.
pub fn teachers_part(site: Layout, cell: &str, sent: &BTreeSet<String>) -> String {
    // Moodle exports a comment as text, and the others as it is stored.
    let mut html = match site {
        Layout::Moodle => escaped(&unescaped(cell)),
        _ => cell.to_owned(),
    };
    html = OWN_SENTENCE.replace_all(&html, "").into();
    let mut sent: Vec<String> = sent
        .iter()
        .flat_map(|text| [escaped(text), inert(&escaped(text))])
        .collect();
    sent.sort_by_key(|text| std::cmp::Reverse(text.len()));
    for text in sent {
        let mut places = html
            .match_indices(&text)
            .map(|(start, _)| start..start + text.len());
        if let Some(place) =
            places.find(|it| stands_alone(&html[..it.start], &text, &html[it.end..]))
        {
            html.replace_range(place, "");
        }
    }
    let paragraphs = html.split(GAP).map(str::trim).filter(|it| !it.is_empty());
    paragraphs.collect::<Vec<_>>().join(GAP)
}

/// The cell to upload, from tempter's text and the teacher's part.
pub fn cell(own: &str, teachers: &str) -> String {
    inert(format!("{}{GAP}{teachers}", escaped(own)).trim())
}

/// Whether the two have the same words. Their order may differ, since the teacher may have written above ours.
pub fn is_same(on_site: &str, cell: &str) -> bool {
    let words = |html: &str| {
        let mut words: Vec<String> = unescaped(html)
            .split_whitespace()
            .map(String::from)
            .collect();
        words.sort();
        words
    };
    words(on_site) == words(cell)
}

/// `Good` is no comment of ours within `Very Good`, or within `Good names`.
fn stands_alone(before: &str, text: &str, after: &str) -> bool {
    let opens = before.trim().is_empty()
        || before.ends_with("  ")
        || before.trim_end().ends_with(SENTENCE_ENDS)
        || before.ends_with('>');
    let closes = after.trim().is_empty()
        || after.starts_with("  ")
        || text.ends_with(SENTENCE_ENDS)
        || after.starts_with('<');
    opens && closes
}

/// The site shows a comment as HTML.
fn escaped(text: &str) -> String {
    ENTITIES
        .iter()
        .fold(text.into(), |text: String, (sign, entity)| {
            text.replace(sign, entity)
        })
}

fn unescaped(html: &str) -> String {
    let mut text = html.replace("&#039;", "'");
    for sign in FORMULA_SIGNS {
        text = text.replace(&entity(sign), &sign.to_string());
    }
    ENTITIES
        .iter()
        .rev()
        .fold(text, |text, (sign, entity)| text.replace(entity, sign))
}

fn entity(sign: char) -> String {
    format!("&#{};", u32::from(sign))
}

/// A spreadsheet takes a cell that begins with a sign for a formula, and may split cells at semicolons. An
/// entity prevents that, and shows on the site as the sign.
fn inert(html: &str) -> String {
    let mut text = String::new();
    let mut is_opening = true;
    for letter in html.chars() {
        if is_opening && FORMULA_SIGNS.contains(&letter) {
            text += &entity(letter);
        } else {
            text.push(letter);
            is_opening = letter == ';' || (is_opening && [' ', '"'].contains(&letter));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_sentences_are_replaced_and_the_teachers_stay() {
        const LATE: &str = "The work was late, which costs 2 points.";
        let sent = ["Good", "Appeal upheld", "a < b", "-5 for style"]
            .map(String::from)
            .into();
        for (on_site, own, expected) in [
            ("", LATE, LATE),
            ("The work was late, which costs 1 point.", "", ""),
            (
                "迟交，扣 1.5 分。   Good names.   ",
                LATE,
                &format!("{LATE}   Good names."),
            ),
            (
                "See me. The teacher added 10 points. Appeal upheld",
                "",
                "See me.",
            ),
            ("Good   Very Good", "Fine", "Fine   Very Good"),
            ("Very Good", "", "Very Good"),
            (
                "a < b   x < y, don&#039;t",
                "a < b",
                "a &lt; b   x &lt; y, don't",
            ),
            ("-5 for style", "=1+1;@x", "&#61;1+1;&#64;x"),
            ("- see me", "", "&#45; see me"),
        ] {
            let teachers = teachers_part(Layout::Moodle, on_site, &sent);
            assert_eq!(cell(own, &teachers), expected, "{on_site}");
        }
    }
}
