//! Few cases catch one fault and spare the rest, so a drawn one is changed step by step.
//!
//! To try every spared fault costs far more than a step. So a step tries only those that have been in the way
//! before. The others are tried after each round of steps, and a round that catches more of them is undone.

use super::variant::Variant;
use tempter_generators::{Key, Sampler};
use tempter_maze::solve::cost::plain_cost;
use tempter_maze::{Bounds, Case, Size, Test};

const ROUNDS: usize = 12;
const STEPS: usize = 32;
/// What a changed case may cost the plain DFS.
const CHEAP: u64 = 5_000;

pub struct Climb<'a> {
    pub bounds: Bounds,
    pub spared: &'a [Variant],
    pub wanted: &'a [Variant],
    /// It takes no wall from a maze that has this share of walls or less. Open mazes are too few to be secret.
    pub least_wall_percent: u32,
}

#[derive(Clone)]
struct Scored {
    test: Test,
    /// How many spared faults it catches.
    harm: usize,
    /// How many wanted variants.
    gain: usize,
}

impl Climb<'_> {
    /// A case that catches fewer of the spared faults, and then more of the wanted. It takes each step that is no
    /// worse, so from the best case it wanders among those that are as good.
    pub fn from(&self, drawn: Case, key: Key) -> Case {
        let test = Test::unnamed(vec![drawn]);
        let same_fault = |one: &Variant, other: &Variant| one.fault.name == other.fault.name;
        let (mut in_the_way, mut others): (Vec<_>, Vec<_>) = self
            .spared
            .chunk_by(same_fault)
            .partition(|fault| catches(&test, fault));
        let mut best = Scored {
            harm: in_the_way.len(),
            gain: self.gain_of(&test),
            test,
        };

        let mut sampler = Sampler::new(self.bounds, key.child("climb"));
        for _ in 0..ROUNDS {
            let mut reached = best.clone();
            for _ in 0..STEPS {
                reached = self
                    .step(&reached, &in_the_way, &mut sampler)
                    .unwrap_or(reached);
            }
            let known = in_the_way.len();
            in_the_way.extend(others.extract_if(.., |fault| catches(&reached.test, fault)));
            reached.harm += in_the_way.len() - known;
            if reached.harm <= best.harm {
                best = reached;
            }
        }
        best.test.cases[0]
    }

    /// `None` if the step that it tried is worse.
    fn step(
        &self,
        from: &Scored,
        in_the_way: &[&[Variant]],
        sampler: &mut Sampler,
    ) -> Option<Scored> {
        let case = sampler.near(from.test.cases[0])?;
        if self.missing_walls(&case) > self.missing_walls(&from.test.cases[0]) {
            return None;
        }
        plain_cost(&[case], CHEAP)?;
        let test = Test::unnamed(vec![case]);
        if shape(&test) != shape(&from.test) {
            return None;
        }
        let gain = self.gain_of(&test);
        // Only less harm makes up for less gain, and nothing makes up for none.
        let most_harm = match gain {
            _ if gain >= from.gain => from.harm,
            0 => return None,
            _ => from.harm.checked_sub(1)?,
        };
        let caught = in_the_way.iter().filter(|fault| catches(&test, fault));
        let harm = caught.take(most_harm + 1).count();
        (harm <= most_harm).then_some(Scored { test, harm, gain })
    }

    fn missing_walls(&self, case: &Case) -> u32 {
        let least = case.maze.size().area() * self.least_wall_percent / 100;
        least.saturating_sub(case.maze.walls().count())
    }

    fn gain_of(&self, test: &Test) -> usize {
        self.wanted.iter().filter(|it| it.fails(test)).count()
    }
}

fn catches(test: &Test, fault: &[Variant]) -> bool {
    fault.iter().any(|variant| variant.fails(test))
}

/// What a climb keeps: the size, the answer, and whether a NO needs a search.
fn shape(test: &Test) -> (Size, bool, bool) {
    let case = test.cases[0];
    (case.maze.size(), test.answers[0], case.is_trivial_no())
}
