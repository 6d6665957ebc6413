//! The user's source after some edits.

use super::rules::{Offer, Rule, Tier};
use tempter_source::{Edit, Source};

#[derive(Clone)]
pub struct Step {
    pub rule: &'static Rule,
    /// In the user's own file.
    pub line: usize,
    /// As an edit of that file, unless it builds on an earlier step.
    edit: Option<Edit>,
}

#[derive(Clone)]
pub struct Candidate<'a> {
    pub original: &'a [u8],
    pub text: Vec<u8>,
    pub steps: Vec<Step>,
    /// From the original to the text, each made on the result of the one before.
    history: Vec<Edit>,
}

impl<'a> Candidate<'a> {
    pub fn new(original: &'a [u8]) -> Self {
        Self {
            original,
            text: original.into(),
            steps: Vec::new(),
            history: Vec::new(),
        }
    }

    /// `source` is this one's text. `None` if the edits overlap, or make no sense after the earlier ones.
    pub fn after(&self, source: &Source, offers: &[&Offer]) -> Option<Self> {
        let edits: Vec<Edit> = offers
            .iter()
            .map(|offer| offer.edit.tidied(source))
            .collect();
        let whole = Some(Edit::all(edits.clone())).filter(|edit| !edit.is_void())?;
        let mut next = Self {
            text: whole.apply(&self.text),
            ..self.clone()
        };
        for (offer, edit) in offers.iter().zip(edits) {
            let line = self.original_line_at(offer.edit.position());
            let edit = self
                .history
                .iter()
                .rev()
                .try_fold(edit, |edit, earlier| edit.without(earlier));
            // It would only mend what a blind edit broke.
            let is_blind_here = |step: &Step| step.line == line && step.rule.tier.is_blind();
            if offer.rule.tier == Tier::Named && self.steps.iter().any(is_blind_here) {
                return None;
            }
            // It deletes what an earlier step had changed.
            if edit.is_none() && offer.rule.tier == Tier::Deletion {
                next.steps
                    .retain(|step| step.line != line || step.rule.tier != Tier::Small);
            }
            next.steps.push(Step {
                rule: offer.rule,
                line,
                edit,
            });
        }
        next.history.push(whole);
        Some(next)
    }

    fn original_line_at(&self, mut at: usize) -> usize {
        for edit in self.history.iter().rev() {
            at = edit.place_before(at).unwrap_or_else(|start| start);
        }
        1 + memchr::memchr_iter(b'\n', &self.original[..at]).count()
    }

    /// Where the end of that line of the text was in the user's own file.
    pub fn original_line(&self, line: usize) -> Option<usize> {
        let end = memchr::memchr_iter(b'\n', &self.text).nth(line.checked_sub(1)?)?;
        Some(self.original_line_at(end))
    }

    /// If the other steps do not build on one another.
    pub fn without(&self, index: usize) -> Option<Self> {
        let mut steps = self.steps.clone();
        steps.remove(index);
        let whole = Edit::all(
            steps
                .iter()
                .map(|step| step.edit.clone().unwrap_or_default()),
        );
        (!whole.is_void()).then(|| Self {
            original: self.original,
            text: whole.apply(self.original),
            steps,
            history: vec![whole],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::RULES;
    use tempter_source::Syntax;

    #[test]
    fn a_step_has_its_line_in_the_original_and_can_be_taken_back() {
        let mut candidate = Candidate::new(b"a = 1\nb = 2\n");
        for edit in [Edit::splice(0..0, "new = 0\n"), Edit::splice(18..19, "3")] {
            let source = Source::parse(Syntax::Python, candidate.text.clone()).unwrap();
            candidate = candidate
                .after(
                    &source,
                    &[&Offer {
                        rule: RULES[0],
                        edit,
                        is_hinted: false,
                    }],
                )
                .unwrap();
        }
        assert_eq!(candidate.text, b"new = 0\na = 1\nb = 3\n");
        assert_eq!(
            Vec::from_iter(candidate.steps.iter().map(|step| step.line)),
            [1, 2]
        );
        assert_eq!(candidate.without(0).unwrap().text, b"a = 1\nb = 3\n");
    }
}
