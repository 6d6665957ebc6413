//! A contestant's source as a tree, and the small edits that can be made to it. Runs nothing.
//!
//! Edits are guesses, and most are wrong. They are cheap to make and to try, so a rule here may
//! offer too many, or some that do not compile: the tests decide.

mod declarations;
mod diff;
mod edit;
mod expressions;
mod fingerprint;
mod gap;
mod output;
mod roles;
mod statements;
mod switch;
mod templates;
mod tree;
mod variables;

pub use diff::{changed_lines, unified_diff, without_each_change};
pub use edit::{Edit, EditKind};
pub use switch::Switched;
pub use tree::{Source, Syntax};

use crate::maze::Bounds;

impl Source {
    /// Every edit worth trying, the most natural first.
    pub fn edits(&self, bounds: &Bounds) -> Vec<Edit> {
        let mut editor = edit::Editor::new(self);
        editor.add_expression_edits();
        editor.add_output_edits();
        editor.add_statement_edits();
        editor.add_declaration_edits(bounds);
        editor.add_templates();
        editor.finish()
    }

    pub fn is_recursive(&self) -> bool {
        !roles::searches(self).is_empty()
    }
}
