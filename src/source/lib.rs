//! A contestant's source as a tree, and ways to rewrite it. Runs nothing, and knows nothing of mazes.

mod diff;
mod edit;
mod fingerprint;
mod instrument;
mod syntax;
mod tree;
mod variables;

pub use diff::unified_diff;
pub use edit::Edit;
pub use instrument::{Instrumented, Owner, Setting, traced, with_alternatives, with_edits};
pub use syntax::{Names, Outline, Part, Shape, Syntax};
pub use tree::{Node, Source};
pub use variables::{Element, Variable, Variables, reads_input, words};
