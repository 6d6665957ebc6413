//! All randomness. A seed gives the same bytes on every platform.
//!
//! `rand`'s ranges and shuffles change value between its releases and the raw ChaCha stream does
//! not, so only raw words are taken from it. A build without the lock file then gives the same bytes too.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};

use tempter_maze::{Cells, Lengths, Span};

/// Names a set of independent streams.
#[derive(Clone, Copy)]
pub struct Key([u8; 32]);

impl Key {
    pub fn new(seed: u64) -> Self {
        Self(Sha256::digest(seed.to_le_bytes()).into())
    }

    /// An unrelated key for whatever `label` names.
    pub fn child(self, label: &str) -> Self {
        Self(
            Sha256::new()
                .chain_update(self.0)
                .chain_update(label)
                .finalize()
                .into(),
        )
    }

    pub fn stream(self, index: u64) -> Draw {
        let mut rng = ChaCha8Rng::from_seed(self.0);
        rng.set_stream(index);
        Draw(rng)
    }
}

pub struct Draw(ChaCha8Rng);

impl Draw {
    /// A number under `bound`, which is positive. The bias is under `bound` / 2³².
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn within(&mut self, span: Span) -> u64 {
        let width = u128::from(span.high() - span.low()) + 1;
        span.low() + ((u128::from(self.0.next_u64()) * width) >> 64) as u64
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// One of the choices, of which there is at least one.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// One member of the set. An empty set has none, but still uses up a draw.
    pub fn cell(&mut self, set: Cells) -> Option<Cells> {
        let place = self.below(set.count());
        set.into_iter().nth(place as usize)
    }

    /// Like [`Self::cell`].
    pub fn length(&mut self, lengths: Lengths) -> Option<u32> {
        let place = self.below(lengths.count());
        lengths.iter().nth(place as usize)
    }

    /// `count` members of the set, or all of a smaller one.
    pub fn cells(&mut self, set: Cells, count: u32) -> Cells {
        let mut chosen = Cells::NONE;
        for _ in 0..count {
            if let Some(cell) = self.cell(set.without(chosen)) {
                chosen |= cell;
            }
        }
        chosen
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
