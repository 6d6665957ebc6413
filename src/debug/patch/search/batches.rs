//! The order in which a source's edits are built and tried. The diagnosis picks the rules, and the walk
//! picks the lines.

use std::collections::BTreeMap;

use crate::diagnose::{ClueKind, Reason};
use crate::patch::queue::Round;
use crate::patch::rules::{Offer, Rule, Sign, Tier, board, offers, pruning};
use crate::patch::solution::Solution;
use tempter_source::Syntax;

/// In one build. A Java method holds only 64 KiB of code.
const MAX_EDITS: usize = 700;
const ENDLESS: Sign = Sign::Clue(ClueKind::EndlessOutput);

#[derive(Default)]
pub struct Hints {
    pub signs: Vec<Sign>,
    pub lines: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Batch {
    OwnBuilds,
    /// With the small edits on suspect lines.
    Named,
    /// Each use of a macro repeats every edit in it, so these cannot share a build with more uses.
    InMacros,
    Small,
    Others,
    /// Those that any program gives a reason for, and the diagnosis does not.
    UnlikelyOwnBuilds,
}

pub struct Batches {
    offers: BTreeMap<Batch, Vec<Offer>>,
    walk: Option<Reason>,
}

impl Batches {
    pub fn of(solution: &Solution, hints: &Hints, walk: Option<Reason>) -> Self {
        let source = solution.source;
        let mut batches: BTreeMap<Batch, Vec<Offer>> = BTreeMap::new();
        let is_wanted = |rule: &Rule| match rule.tier {
            // One that never stops has no style that could be seen.
            Tier::Form => hints.signs.contains(&ENDLESS) && rule.is_picked_by(&[ENDLESS]),
            // A search that goes on after a success may print it again.
            Tier::Pruning => *rule == pruning::STOP_ON_SUCCESS,
            _ => true,
        };
        for mut offer in offers(solution, is_wanted) {
            let (rule, is_suspect) = (
                offer.rule,
                offer
                    .edit
                    .changes()
                    .any(|(range, _)| hints.lines.contains(&source.line_at(range.start))),
            );
            offer.is_hinted = if rule.tier <= Tier::Named {
                rule.is_picked_by(&hints.signs)
            } else {
                is_suspect
            };
            let batch = match rule.tier {
                Tier::Named if rule.needs_own_build && source.syntax != Syntax::Python => {
                    if offer.is_hinted || *rule != board::ENLARGE_ARRAY {
                        Batch::OwnBuilds
                    } else {
                        Batch::UnlikelyOwnBuilds
                    }
                }
                _ if source.is_in_macro(offer.edit.position()) => Batch::InMacros,
                Tier::Form | Tier::Named => Batch::Named,
                Tier::Small if is_suspect => Batch::Named,
                Tier::Small => Batch::Small,
                _ => Batch::Others,
            };
            batches.entry(batch).or_default().push(offer);
        }
        for offers in batches.values_mut() {
            offers.sort_by_cached_key(|offer| {
                (
                    offer.rule.tier,
                    !offer.is_hinted,
                    !solution.has_run(source.line_at(offer.edit.position())),
                    offer.rule.tier == Tier::Small && offer.edit.changes().count() > 2,
                )
            });
            offers.truncate(MAX_EDITS);
        }
        Self {
            offers: batches,
            walk,
        }
    }

    pub fn of_round(&self, round: Round) -> impl Iterator<Item = (&Batch, &Vec<Offer>)> {
        let is_likely = round == Round::Likely;
        self.offers
            .iter()
            .filter(move |(batch, _)| (**batch <= Batch::Small) == is_likely)
    }

    /// The first edit of a rule that the walk picks, which is so likely that it is checked with no trials.
    /// Some walks fit too many edits for that.
    pub fn favourite(&self) -> Option<&Offer> {
        let (first, reason) = (self.offers.get(&Batch::Named)?.first()?, self.walk?);
        let is_likely = ![Reason::Refused, Reason::NeverSearches, Reason::LeavesBoard]
            .contains(&reason)
            && first.rule.is_picked_by(&[Sign::Walk(reason)]);
        (is_likely && !self.offers.contains_key(&Batch::OwnBuilds)).then_some(first)
    }

    /// The likeliest first.
    pub fn for_pairs(&self) -> Vec<Offer> {
        let of = |batch| self.offers.get(&batch).into_iter().flatten();
        let hinted = of(Batch::Others).filter(|offer| offer.is_hinted);
        let offers = of(Batch::Named).chain(hinted).chain(of(Batch::Small));
        offers.take(MAX_EDITS).cloned().collect()
    }
}
