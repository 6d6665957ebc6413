//! The budget of a search for a patch. It is counted in builds and trials, and not by any clock, so the search
//! takes the same course on every machine.

use std::sync::Mutex;
use std::time::Duration;

use crate::diagnose::{Trial, TrialEnding};
use tempter_plumbing::lock;
use tempter_source::Syntax;

/// What each kind of work counts for: about the time that it takes on two idle cores.
struct Prices {
    build: Duration,
    /// A last check that fails, which most do early.
    check: Duration,
    trial: Duration,
    fuel: Duration,
}

pub struct Work {
    prices: Prices,
    left: Mutex<Duration>,
}

impl Work {
    pub fn new(budget: Duration, syntax: Syntax) -> Self {
        let (build_ms, check_ms, trial_us, fuel_ns) = match syntax {
            Syntax::C => (100, 400, 300, 5),
            Syntax::Cpp => (300, 1200, 400, 5),
            Syntax::Java => (400, 2000, 1500, 5),
            Syntax::Python => (50, 3000, 2000, 300),
        };
        Self {
            prices: Prices {
                build: Duration::from_millis(build_ms),
                check: Duration::from_millis(check_ms),
                trial: Duration::from_micros(trial_us),
                fuel: Duration::from_nanos(fuel_ns),
            },
            left: Mutex::new(budget),
        }
    }

    pub fn is_spent(&self) -> bool {
        lock(&self.left).is_zero()
    }

    pub fn count_builds(&self, builds: u32) {
        self.spend(self.prices.build * builds);
    }

    /// One that has begun is always finished.
    pub fn count_check(&self) {
        self.spend(self.prices.check);
    }

    /// Python's own count of its fuel is CPU time, so only running out of it is counted.
    pub fn count_trial(&self, trial: &Trial, fuel: u64) {
        let burnt = if trial.ending == TrialEnding::OutOfFuel {
            fuel
        } else {
            0
        };
        self.spend(self.prices.trial + self.prices.fuel.mul_f64(burnt as f64));
    }

    fn spend(&self, price: Duration) {
        let mut left = lock(&self.left);
        *left = left.saturating_sub(price);
    }
}
