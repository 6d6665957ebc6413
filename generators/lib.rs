//! Named, seeded families of cases, and the files and suites that are made from them.
//!
//! # This folder is frozen
//!
//! A seed gives the same bytes in every release, and everything that decides those bytes is here:
//! the random stream and its keys, the retry loop and its limits, each family's default ranges, the
//! sharing out of a file's cost, the families, their line-ups and the suites. Code here may be
//! tidied, but no number in it and no draw may change, nor the order of the draws. Something better
//! gets a new name, or a new revision. `tests/stored` pins the result.
//!
//! From `tempter-core` it takes the types of `maze`, and the answers in `facts.rs`, which
//! the problem itself decides. It never reads an edition's bounds by itself, so changing the default
//! edition changes no seed.

mod attempt;
mod bend;
mod budget;
mod draw;
mod exhaustive;
mod facts;
mod fairness;
mod families;
mod file;
mod fitted;
mod heavy;
mod longest_searches;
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
pub use longest_searches::longest_searches;
pub use request::{Request, stream};
pub use sampler::{Sampler, example};
pub use scope::{Ranges, Scope};
pub use timing::Timing;

/// A plan that is built in.
pub struct Suite {
    pub name: &'static str,
    pub revision: u32,
    pub plan: &'static str,
}

/// The newest revision of each name comes last.
pub const SUITES: [Suite; 6] = [
    Suite {
        name: "course",
        revision: 1,
        plan: include_str!("suites/course-1.toml"),
    },
    Suite {
        name: "standard",
        revision: 1,
        plan: include_str!("suites/standard-1.toml"),
    },
    Suite {
        name: "hard",
        revision: 1,
        plan: include_str!("suites/hard-1.toml"),
    },
    Suite {
        name: "standard",
        revision: 2,
        plan: include_str!("suites/standard-2.toml"),
    },
    Suite {
        name: "hard",
        revision: 2,
        plan: include_str!("suites/hard-2.toml"),
    },
    Suite {
        name: "course",
        revision: 2,
        plan: include_str!("suites/course-2.toml"),
    },
];

/// The plans of `stress`, where a seed gives the same counter-example.
pub const STRESS_QUICK: &str = include_str!("suites/stress-quick.toml");
pub const STRESS_PROBES: &str = include_str!("suites/stress-probes.toml");
pub const EXPLAIN_PROBES: &str = include_str!("suites/explain-probes.toml");
