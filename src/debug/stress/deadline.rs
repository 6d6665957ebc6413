//! The end of a budget that is counted in CPU time, so that a busy machine takes longer, and does no less.

use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

use tempter_judge::run::Runner;

/// A budget is the time that so many cores work. More of them finish sooner.
const CORES: usize = 2;
/// A program that sleeps uses no CPU time. Only for that, the wall clock ends a budget, this many times later.
const PATIENCE: u32 = 20;

#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    runner: &'a Runner,
    end: Duration,
    latest: Instant,
}

impl<'a> Deadline<'a> {
    /// All that the runner and tempter itself do counts, so nothing else may be going on.
    pub fn after(budget: Duration, runner: &'a Runner) -> Self {
        Self {
            runner,
            end: worked(runner) + budget,
            latest: Instant::now() + PATIENCE * budget,
        }
    }

    pub fn left(self) -> Duration {
        let by_the_wall = self.latest.saturating_duration_since(Instant::now());
        self.end
            .saturating_sub(worked(self.runner))
            .min(by_the_wall)
    }

    pub fn has_passed(self) -> bool {
        self.left().is_zero()
    }
}

fn worked(runner: &Runner) -> Duration {
    let own = Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default();
    (own + runner.cpu_spent()) / rayon::current_num_threads().min(CORES) as u32
}
