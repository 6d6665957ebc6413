//! For each variant of a cheat, the largest limit that some cases catch.

use tempter_maze::{ORDERS, Symmetry, place_of};

/// From the start and from the door, for each of [`ORDERS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach(pub [[u64; ORDERS.len()]; 2]);

impl Reach {
    pub fn each(&self) -> &[u64] {
        self.0.as_flattened()
    }

    /// The limit up to which every variant is caught.
    pub fn least(&self) -> u64 {
        self.each().iter().copied().min().unwrap_or(0)
    }

    pub fn most(&self) -> u64 {
        self.each().iter().copied().max().unwrap_or(0)
    }

    /// The limit up to which a third of the orders are caught, from the better end. A start with three
    /// exits, of which one is wrong, does that. Four turns of such a case catch every order.
    pub fn third(&self) -> u64 {
        let place = 2 * ORDERS.len() / 3;
        let limits = self
            .0
            .map(|mut limits| *limits.select_nth_unstable(place).1);
        limits[0].max(limits[1])
    }

    /// That of both cases, where the limit is for each case.
    pub fn or(self, other: &Self) -> Self {
        self.zip(other, u64::max)
    }

    /// That of both cases, where the limit is for their file.
    pub fn plus(self, other: &Self) -> Self {
        self.zip(other, u64::saturating_add)
    }

    fn zip(mut self, other: &Self, join: fn(u64, u64) -> u64) -> Self {
        for (own, &other) in self.0.as_flattened_mut().iter_mut().zip(other.each()) {
            *own = join(*own, other);
        }
        self
    }

    /// That of the case with its ends swapped.
    pub fn reversed(self) -> Self {
        let [from_start, from_door] = self.0;
        Self([from_door, from_start])
    }

    /// That of the turned case. A turn only renames the directions.
    pub fn turned(self, symmetry: Symmetry) -> Self {
        let renamed = ORDERS.map(|order| place_of(order.map(|step| symmetry.direction(step))));
        Self(self.0.map(|limits| {
            let mut turned = limits;
            for (order, limit) in limits.into_iter().enumerate() {
                turned[renamed[order]] = limit;
            }
            turned
        }))
    }
}
