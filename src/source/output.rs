//! Edits to what a program prints, and to the formats by which it reads.

use super::edit::EditKind::Output;
use super::edit::{Editor, Splice};
use super::tree::{Node, Shape};

const PRINTERS: [&str; 6] = ["printf", "puts", "putchar", "print", "println", "write"];

/// An answer in a string literal, however it is spelt.
struct Answer<'a> {
    literal: Node<'a>,
    is_yes: bool,
    ends_line: bool,
}

impl<'a> Answer<'a> {
    fn of(literal: Node<'a>) -> Option<Self> {
        let text = literal.text().replace("\\n", " ").to_uppercase();
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        let word = words.find(|word| ["YES", "NO", "N0"].contains(word))?;
        Some(Self {
            literal,
            is_yes: word == "YES",
            ends_line: literal.text().contains("\\n"),
        })
    }

    fn spelt(&self, is_yes: bool, ends_line: bool) -> Splice {
        let quote = if self.literal.text().ends_with('\'') {
            '\''
        } else {
            '"'
        };
        let end = if ends_line { "\\n" } else { "" };
        Splice::replacing(
            self.literal,
            format!(
                "{quote}{}{end}{quote}",
                crate::maze::IoStyle::original().word(is_yes)
            ),
        )
    }
}

impl Editor<'_> {
    pub(super) fn add_output_edits(&mut self) {
        let literals = self.source.all(Shape::Text);
        let answers: Vec<Answer> = literals.iter().copied().filter_map(Answer::of).collect();
        let all = |spell: fn(&Answer) -> Splice| answers.iter().map(spell).collect();
        self.add(
            Output,
            8,
            all(|answer| answer.spelt(answer.is_yes, answer.ends_line)),
        );
        self.add(Output, 11, all(|answer| answer.spelt(answer.is_yes, true)));
        self.add(Output, 11, all(|answer| answer.spelt(answer.is_yes, false)));
        self.add(
            Output,
            11,
            all(|answer| answer.spelt(!answer.is_yes, answer.ends_line)),
        );
        for answer in &answers {
            self.add(Output, 10, vec![answer.spelt(answer.is_yes, true)]);
            self.add(
                Output,
                12,
                vec![answer.spelt(!answer.is_yes, answer.ends_line)],
            );
        }

        for literal in literals {
            if literal.text().starts_with("\"%c") {
                self.replace(Output, 10, literal, literal.text().replacen("%c", " %c", 1));
            }
        }
        self.drop_other_output();
    }

    /// Prompts and debugging go all at once, since they are one mistake.
    fn drop_other_output(&mut self) {
        let mut splices = Vec::new();
        for statement in self.source.all(Shape::Simple) {
            let first = statement.children().first().copied();
            let prints = first
                .is_some_and(|call| call.is(Shape::Call) && PRINTERS.contains(&call.name()))
                || statement
                    .text()
                    .trim_start_matches("std::")
                    .starts_with("cout");
            let literals = statement.all(Shape::Text);
            let has_words = literals
                .iter()
                .any(|literal| literal.text().replace("\\n", "").replace("%s", "").len() > 2);
            let has_answer = literals
                .into_iter()
                .any(|literal| Answer::of(literal).is_some());
            if prints && has_words && !has_answer && self.can_drop(statement) {
                splices.push(Splice::replacing(statement, ""));
            }
        }
        for call in self.source.all(Shape::Call) {
            if let ("input", [prompt]) = (call.name(), &call.arguments()[..]) {
                splices.push(Splice::replacing(*prompt, ""));
            }
        }
        self.add(Output, 9, splices);
    }
}
