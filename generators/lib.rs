//! Named, seeded families of cases, and the files and suites that are made from them.
//!
//! Within one version, a seed gives the same bytes on every platform and with any number of threads.
//! `tests/stored` pins them, so that a change is noticed.

mod attempt;
mod bend;
mod budget;
mod draw;
mod exhaustive;
mod fairness;
pub mod families;
mod file;
mod fitted;
mod request;
mod sampler;
mod scope;
#[cfg(test)]
mod tests;
mod timing;

pub use budget::Budget;
pub use draw::{Draw, Key};
pub use exhaustive::{Exhaustive, exhaustive};
pub use fairness::{Fairness, Load};
pub use families::{ADVERSARIAL, EDGE, Family, FamilyKind, RANDOM, families, family};
pub use file::{CaseOrder, Effort, FamilyCount, FilePlan, MadeFile, Origin, make_file};
pub use fitted::Fit;
pub use request::{Request, stream};
pub use sampler::{Sampler, example};
pub use scope::{Ranges, Scope};

/// A plan that is built in.
pub struct Suite {
    pub name: &'static str,
    pub plan: &'static str,
}

const SUITES: [Suite; 3] = [
    Suite {
        name: "standard",
        plan: include_str!("suites/standard.toml"),
    },
    Suite {
        name: "hard",
        plan: include_str!("suites/hard.toml"),
    },
    Suite {
        name: "course",
        plan: include_str!("suites/course.toml"),
    },
];

pub fn suite(name: &str) -> Option<&'static Suite> {
    SUITES.iter().find(|suite| suite.name == name)
}

/// The plans of `stress`.
pub const STRESS_QUICK: &str = include_str!("suites/stress-quick.toml");
pub const STRESS_PROBES: &str = include_str!("suites/stress-probes.toml");
pub const EXPLAIN_PROBES: &str = include_str!("suites/explain-probes.toml");
