//! The user's source after some edits.

use std::sync::Arc;

use super::rules::{Offer, Rule, Tier};
use tempter_plumbing::messages::Message;
use tempter_source::{Edit, Source};

#[derive(Clone)]
pub struct Step {
    pub rule: &'static Rule,
    /// In the user's own file.
    pub line: usize,
    /// Of the text that the steps before it have made.
    edit: Edit,
}

#[derive(Clone)]
pub struct Candidate {
    pub original: Arc<[u8]>,
    pub text: Vec<u8>,
    pub steps: Vec<Step>,
}

impl Step {
    pub fn sentence(&self) -> Message {
        Message::new("at-line")
            .with("line", self.line)
            .with("text", self.rule.sentence())
    }
}

impl Candidate {
    pub fn new(original: &[u8]) -> Self {
        Self {
            original: original.into(),
            text: original.into(),
            steps: Vec::new(),
        }
    }

    /// `source` is this one's text. `None` if the edits overlap, or make no sense after the earlier ones.
    pub fn after(&self, source: &Source, offers: &[&Offer]) -> Option<Self> {
        let edits: Vec<Edit> = offers
            .iter()
            .map(|offer| offer.edit.tidied(source))
            .collect();
        if Edit::all(edits.clone()).is_void() {
            return None;
        }
        let mut next = self.clone();
        for (offer, edit) in offers.iter().zip(edits) {
            let line = self.original_line_at(offer.edit.position());
            // It would only mend what a blind edit broke.
            let is_blind_here = |step: &Step| step.line == line && step.rule.tier.is_blind();
            if offer.rule.tier == Tier::Named && self.steps.iter().any(is_blind_here) {
                return None;
            }
            let partners = &next.steps[self.steps.len()..];
            let edit = partners
                .iter()
                .fold(edit, |edit, partner| edit.moved_past(&partner.edit));
            next = next.with(offer.rule, line, edit);
        }
        Some(next)
    }

    pub fn with(mut self, rule: &'static Rule, line: usize, edit: Edit) -> Self {
        self.text = edit.apply(&self.text);
        self.steps.push(Step { rule, line, edit });
        self
    }

    /// With the steps of another, whose original is this one's text, and has its lines.
    pub fn then(self, later: &Self) -> Self {
        later.steps.iter().fold(self, |all, step| {
            all.with(step.rule, step.line, step.edit.clone())
        })
    }

    fn original_line_at(&self, mut at: usize) -> usize {
        for step in self.steps.iter().rev() {
            at = step.edit.place_before(at).unwrap_or_else(|start| start);
        }
        1 + memchr::memchr_iter(b'\n', &self.original[..at]).count()
    }

    /// Where the end of that line of the text was in the user's own file.
    pub fn original_line(&self, line: usize) -> Option<usize> {
        let end = memchr::memchr_iter(b'\n', &self.text).nth(line.checked_sub(1)?)?;
        Some(self.original_line_at(end))
    }

    /// `None` if a later step changes what that one wrote.
    pub fn without(&self, index: usize) -> Option<Self> {
        let mut shorter = Self::new(&self.original);
        let mut left_out = Edit::default();
        for (place, step) in self.steps.iter().enumerate() {
            if place == index {
                left_out = step.edit.clone();
                continue;
            }
            let edit = step.edit.without(&left_out)?;
            left_out = left_out.moved_past(&edit);
            shorter = shorter.with(step.rule, step.line, edit);
        }
        Some(shorter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::RULES;
    use tempter_source::Syntax;

    /// Each inner list is made on one text.
    type Rounds<'a> = &'a [&'a [Edit]];

    fn edited(rounds: Rounds) -> Candidate {
        let mut candidate = Candidate::new(b"a = 1\nb = 2\n");
        for edits in rounds {
            let source = Source::parse(Syntax::Python, candidate.text.clone()).unwrap();
            let offer = |edit: &Edit| Offer {
                rule: RULES[0],
                edit: edit.clone(),
                is_hinted: false,
            };
            let offers: Vec<Offer> = edits.iter().map(offer).collect();
            candidate = candidate.after(&source, &Vec::from_iter(&offers)).unwrap();
        }
        candidate
    }

    #[test]
    fn a_step_has_its_line_in_the_original() {
        let candidate = edited(&[
            &[Edit::splice(0..0, "new = 0\n")],
            &[Edit::splice(18..19, "3")],
        ]);
        assert_eq!(candidate.text, b"new = 0\na = 1\nb = 3\n");
        assert_eq!(
            Vec::from_iter(candidate.steps.iter().map(|step| step.line)),
            [1, 2]
        );
    }

    #[test]
    fn any_step_can_be_left_out_unless_another_builds_on_it() {
        let longer = || Edit::splice(4..5, "100");
        let table: [(Rounds, &[Option<&str>]); _] = [
            (
                &[&[longer(), Edit::splice(10..11, "7")]],
                &[Some("a = 1\nb = 7\n"), Some("a = 100\nb = 2\n")],
            ),
            (
                &[&[longer()], &[Edit::splice(5..6, "5")]],
                &[None, Some("a = 100\nb = 2\n")],
            ),
            (
                &[
                    &[longer()],
                    &[Edit::splice(0..7, "")],
                    &[Edit::splice(4..5, "7")],
                ],
                &[Some("b = 7\n"), Some("a = 100\nb = 7\n"), Some("b = 2\n")],
            ),
        ];
        for (rounds, expected) in table {
            let candidate = edited(rounds);
            for (index, expected) in expected.iter().enumerate() {
                let shorter = candidate
                    .without(index)
                    .map(|it| String::from_utf8(it.text).unwrap());
                assert_eq!(shorter.as_deref(), *expected);
            }
        }
    }
}
