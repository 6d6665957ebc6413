//! The order in which sources are tried: a queue of states, the most promising first.
//!
//! A state is a source and a round of its edits. Trying it gives a patch, or sources that do better and are
//! still wrong. Those join the queue, and so does the next round of the same source.

use std::cmp::Reverse;

use tempter_plumbing::error::Result;

/// Sources whose edits are tried, in all.
const MAX_SOURCES: usize = 7;
/// With the same gain, from one source.
const MAX_SUCCESSORS: usize = 2;
const MAX_ROUNDS_OF_PAIRS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Round {
    /// Single edits that have a name, or change one word.
    Likely,
    LongShots,
    Pairs,
}

/// How much better a source does than the one that it was made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gain {
    /// An edit with a name fixes most of the failures.
    Lead,
    /// A blind edit does, which may be chance.
    Most,
    /// This is mostly chance, so it is never followed twice in a row.
    Small,
}

pub enum Outcome<Source, Patch> {
    Right(Patch),
    /// The best first.
    Successors(Vec<(Source, Gain)>),
}

pub trait Trials {
    type Source: Clone + PartialEq;
    type Patch;

    fn has_budget(&self) -> bool;

    fn try_edits(
        &mut self,
        source: &Self::Source,
        round: Round,
    ) -> Result<Outcome<Self::Source, Self::Patch>>;
}

/// The earlier is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    BestLead,
    LongShots,
    OtherLead,
    Pairs,
    BlindGain,
    SmallGain,
}

struct State<Source> {
    source: Source,
    round: Round,
    promise: Promise,
    depth: usize,
    is_on_small_gain: bool,
    /// Of the successors that the source has had so far.
    gains: Vec<Gain>,
}

pub fn first_patch<T: Trials>(trials: &mut T, first: T::Source) -> Result<Option<T::Patch>> {
    let mut queue = vec![State {
        source: first,
        round: Round::Likely,
        promise: Promise::BestLead,
        depth: 0,
        is_on_small_gain: false,
        gains: Vec::new(),
    }];
    let (mut tried, mut rounds_of_pairs) = (Vec::new(), 0);
    while !queue.is_empty() && trials.has_budget() {
        queue.sort_by_key(|state| (state.promise, Reverse(state.depth)));
        let mut state = queue.remove(0);
        match state.round {
            Round::Likely if tried.len() == MAX_SOURCES || tried.contains(&state.source) => {
                continue;
            }
            Round::Likely => tried.push(state.source.clone()),
            Round::LongShots => {}
            Round::Pairs if rounds_of_pairs == MAX_ROUNDS_OF_PAIRS => continue,
            Round::Pairs => rounds_of_pairs += 1,
        }
        match trials.try_edits(&state.source, state.round)? {
            Outcome::Right(patch) => return Ok(Some(patch)),
            Outcome::Successors(successors) => {
                for (source, gain) in successors {
                    queue.extend(state.successor(source, gain));
                }
            }
        }
        queue.extend(state.next_round());
    }
    Ok(None)
}

impl<Source> State<Source> {
    fn successor(&mut self, source: Source, gain: Gain) -> Option<Self> {
        let siblings = self.gains.iter().filter(|&&other| other == gain).count();
        let promise = match gain {
            _ if siblings == MAX_SUCCESSORS => return None,
            Gain::Lead if siblings == 0 => Promise::BestLead,
            Gain::Lead => Promise::OtherLead,
            Gain::Most => Promise::BlindGain,
            Gain::Small if self.is_on_small_gain => return None,
            Gain::Small => Promise::SmallGain,
        };
        self.gains.push(gain);
        Some(Self {
            source,
            round: Round::Likely,
            promise,
            depth: self.depth + 1,
            is_on_small_gain: self.is_on_small_gain || gain == Gain::Small,
            gains: Vec::new(),
        })
    }

    fn next_round(self) -> Option<Self> {
        let (round, promise) = match self.round {
            Round::Likely => (Round::LongShots, Promise::LongShots),
            Round::LongShots if !self.is_on_small_gain => (Round::Pairs, Promise::Pairs),
            Round::LongShots | Round::Pairs => return None,
        };
        Some(Self {
            round,
            promise,
            ..self
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Gain::*;
    use super::*;

    /// A source, a successor of its likely edits, and that one's gain.
    type Edge = (char, char, Gain);

    /// A source is a letter.
    struct Fake<'a> {
        edges: &'a [Edge],
        right: Option<char>,
        budget: usize,
        log: Vec<String>,
    }

    impl Trials for Fake<'_> {
        type Source = char;
        type Patch = char;

        fn has_budget(&self) -> bool {
            self.log.len() < self.budget
        }

        fn try_edits(&mut self, &source: &char, round: Round) -> Result<Outcome<char, char>> {
            self.log.push(format!("{source}{}", round as usize + 1));
            if self.right == Some(source) {
                return Ok(Outcome::Right(source));
            }
            let own = self
                .edges
                .iter()
                .filter(|edge| edge.0 == source && round == Round::Likely);
            Ok(Outcome::Successors(
                own.map(|edge| (edge.1, edge.2)).collect(),
            ))
        }
    }

    /// Each source and round in the order of their trials, and the patch.
    fn course(edges: &[Edge], right: Option<char>, budget: usize) -> (String, Option<char>) {
        let mut fake = Fake {
            edges,
            right,
            budget,
            log: Vec::new(),
        };
        let patch = first_patch(&mut fake, 'a').unwrap();
        (fake.log.join(" "), patch)
    }

    #[test]
    fn the_most_promising_state_is_tried_first() {
        let table: [(&[Edge], &str); _] = [
            (&[], "a1 a2 a3"),
            (&[('a', 'b', Lead)], "a1 b1 b2 a2 b3 a3"),
            (
                &[('a', 'b', Lead), ('a', 'c', Lead), ('a', 'd', Lead)],
                "a1 b1 b2 a2 c1 c2 b3 c3",
            ),
            (
                &[('a', 'b', Small), ('a', 'c', Most)],
                "a1 a2 a3 c1 c2 c3 b1 b2",
            ),
            (
                &[('a', 'b', Small), ('b', 'c', Small), ('b', 'd', Lead)],
                "a1 a2 a3 b1 d1 d2 b2",
            ),
            (&[('a', 'b', Lead), ('b', 'a', Lead)], "a1 b1 b2 a2 b3 a3"),
        ];
        for (edges, expected) in table {
            assert_eq!(course(edges, None, 100), (expected.into(), None));
        }
    }

    #[test]
    fn it_ends_at_a_patch_at_its_budget_or_after_seven_sources() {
        let chain: Vec<_> = ('a'..='y')
            .zip('b'..)
            .map(|(from, to)| (from, to, Lead))
            .collect();
        assert_eq!(
            course(&chain, Some('c'), 100),
            ("a1 b1 c1".into(), Some('c'))
        );
        assert_eq!(course(&chain, Some('c'), 2), ("a1 b1".into(), None));
        assert_eq!(course(&chain, Some('g'), 100).1, Some('g'));
        assert_eq!(course(&chain, Some('h'), 100).1, None);
    }
}
