//! From the score that a program earned to the student's mark.

use serde::{Deserialize, Serialize};

use tempter_plumbing::messages::{Argument, Lang, Message};

/// All that goes into a mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sum {
    pub judged: Option<u32>,
    /// The score with its slips ignored, and what that costs, where that is the better.
    pub forgiven: Option<(u32, u32)>,
    /// Whether a missing `return` is among those slips.
    #[serde(default)]
    pub lacks_return: bool,
    pub penalty: u32,
    /// From the adjustments.
    pub score: Option<u32>,
    pub change: i64,
}

/// One step on the way, in points. What is taken off for lateness is what the mark really loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Forgiven { score: u32, cost: u32 },
    Unoptimised { score: u32, cost: u32 },
    Set(u32),
    Late(u32),
    Added(u32),
    Taken(u32),
    Clamped { most: u32 },
}

impl Sum {
    /// Before any penalty or adjustment.
    pub fn earned(self) -> Option<u32> {
        self.forgiven
            .map(|(score, cost)| score - cost)
            .or(self.judged)
    }

    /// A score replaces all that comes before it, and a change comes last.
    pub fn total(self, max_score: u32) -> (Option<u32>, Vec<Step>) {
        let mut steps = Vec::new();
        let score = match (self.score, self.earned()) {
            (None, None) => return (None, steps),
            (Some(score), _) => {
                steps.push(Step::Set(score));
                score
            }
            (None, Some(earned)) => {
                let lost = self.penalty.min(earned);
                steps.extend(self.forgiven.map(|(score, cost)| {
                    if self.lacks_return {
                        Step::Unoptimised { score, cost }
                    } else {
                        Step::Forgiven { score, cost }
                    }
                }));
                steps.extend((lost > 0).then_some(Step::Late(lost)));
                earned - lost
            }
        };
        let points = u32::try_from(self.change.unsigned_abs()).unwrap_or(u32::MAX);
        match self.change {
            0 => {}
            1.. => steps.push(Step::Added(points)),
            _ => steps.push(Step::Taken(points)),
        }
        let changed = i64::from(score) + self.change;
        let clamped = changed.clamp(0, max_score.into());
        steps.extend((clamped != changed).then_some(Step::Clamped { most: max_score }));
        (Some(clamped as u32), steps)
    }
}

impl Step {
    /// One of each kind, with this for every number.
    pub fn each_kind(points: u32) -> [Self; 7] {
        [
            Self::Forgiven {
                score: points,
                cost: points,
            },
            Self::Unoptimised {
                score: points,
                cost: points,
            },
            Self::Set(points),
            Self::Late(points),
            Self::Added(points),
            Self::Taken(points),
            Self::Clamped { most: points },
        ]
    }

    /// For the student. `scale` is what one point is worth where they read it.
    pub fn sentence(self, scale: f64, lang: Lang) -> String {
        let scaled = |points: u32| {
            let value = (f64::from(points) * scale * 100.0).round() / 100.0;
            if value.fract() == 0.0 {
                Argument::Number(value as i64)
            } else {
                Argument::Text(value.to_string())
            }
        };
        let message = match self {
            Self::Forgiven { score, cost } => Message::new("change-forgiven")
                .with("score", scaled(score))
                .with("points", scaled(cost)),
            Self::Unoptimised { score, cost } => Message::new("change-unoptimised")
                .with("score", scaled(score))
                .with("points", scaled(cost)),
            Self::Set(score) => Message::new("change-set").with("score", scaled(score)),
            Self::Late(points) => Message::new("change-late").with("points", scaled(points)),
            Self::Added(points) => Message::new("change-added").with("points", scaled(points)),
            Self::Taken(points) => Message::new("change-taken").with("points", scaled(points)),
            Self::Clamped { most } => Message::new("change-clamped").with("most", scaled(most)),
        };
        message.text(lang)
    }
}

#[cfg(test)]
mod tests {
    use super::Step::{Added, Clamped, Late, Set, Taken};
    use super::*;

    #[test]
    fn a_score_replaces_the_penalty_too_and_a_change_comes_last() {
        for (judged, penalty, score, change, expected, steps) in [
            (Some(70), 0, None, 0, Some(70), &[][..]),
            (Some(70), 10, None, 5, Some(65), &[Late(10), Added(5)]),
            (Some(5), 10, None, 5, Some(5), &[Late(5), Added(5)]),
            (Some(0), 10, None, 0, Some(0), &[]),
            (Some(70), 10, Some(90), -10, Some(80), &[Set(90), Taken(10)]),
            (
                Some(95),
                0,
                None,
                10,
                Some(100),
                &[Added(10), Clamped { most: 100 }],
            ),
            (None, 10, Some(50), 0, Some(50), &[Set(50)]),
            (None, 10, None, 5, None, &[]),
        ] {
            let sum = Sum {
                judged,
                penalty,
                score,
                change,
                ..Sum::default()
            };
            assert_eq!(sum.total(100), (expected, steps.into()));
        }
    }

    #[test]
    fn a_sentence_is_on_the_readers_scale() {
        for (scale, expected) in [(1.0, "10 points"), (0.1, "1 point"), (0.15, "1.5 points")] {
            let expected = format!("The work was late, which costs {expected}.");
            assert_eq!(Late(10).sentence(scale, Lang::English), expected);
        }
    }
}
