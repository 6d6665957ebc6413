//! The rules by which a source is edited, grouped by idea.
//!
//! An edit is a guess, and most are wrong. They are cheap to make and to try, so a rule may offer too many,
//! or some that do not compile: the trials decide. But its message has to be true of any edit that works.

pub mod board;
mod bounds;
mod door;
mod input;
mod language;
mod marking;
mod moves;
mod one_word;
mod output;
pub mod pruning;
mod reset;
mod shortcuts;
mod statements;
pub mod variables;

use std::collections::HashSet;

use super::marks::{Marks, Template, filled};
use super::solution::{Solution, statements_round};
use crate::diagnose::{ClueKind, Reason, Role};
use tempter_plumbing::messages::Message;
use tempter_source::{Edit, Element, Node, Part, Shape, Syntax, Variable, words};

/// Within a tier, the earlier is preferred.
pub const RULES: &[&Rule] = &[
    &input::USE_STANDARD_STREAMS,
    &input::READ_EVERY_CASE,
    &input::READ_CELLS_AS_LETTERS,
    &input::STOP_AT_TERMINATOR,
    &output::EXIT_CLEANLY,
    &output::SPELL_ANSWERS,
    &output::DROP_EXTRA_OUTPUT,
    &output::ONE_ANSWER_A_LINE,
    &language::REMOVE_STRAY_SEMICOLON,
    &language::ADD_BREAK,
    &variables::INITIALISE,
    &variables::USE_OUTER_VARIABLE,
    &variables::MAKE_LOCAL,
    &variables::PASS_BY_REFERENCE,
    &language::RETURN_A_VALUE,
    &moves::FOUR_DIRECTIONS,
    &moves::CALL_FOUR_WAYS,
    &moves::ADD_MISSING_CALL,
    &board::SEPARATE_ROWS,
    &language::COMPARE_NOT_ASSIGN,
    &variables::PASS_NEXT_VALUE,
    &board::SKIP_LINE_ENDS,
    &board::READ_ROW_AS_WORD,
    &board::STRIP_LINE_END,
    &board::MAKE_ROWS_LISTS,
    &output::FLUSH_OUTPUT,
    &language::COMPARE_STRINGS,
    &input::READ_NEXT_CASE,
    &shortcuts::DROP_STEP_LIMIT,
    &shortcuts::DROP_MEMO,
    &marking::MARK_START,
    &marking::UNDO_SAME_CELL,
    &marking::UNDO_MARK,
    &marking::UNDO_BEFORE_LEAVING,
    &marking::UNDO_MOVE,
    &marking::SKIP_ENTERED_CELLS,
    &marking::MARK_CELLS,
    &bounds::FIX_BOUNDS,
    &bounds::CHECK_BOUNDS_FIRST,
    &bounds::CHECK_BOUNDS,
    &door::ARRIVE_ON_TIME,
    &door::STOP_AT_DOOR,
    &door::ENTER_DOOR,
    &moves::TRY_EVERY_BRANCH,
    &moves::DROP_ELSE,
    &door::KEEP_SUCCESS,
    &moves::GO_ON_AFTER_FAILURE,
    &pruning::FIX_PARITY,
    &board::READ_ROWS_FIRST,
    &reset::RESET_BETWEEN_CASES,
    &board::ENLARGE_ARRAY,
    &pruning::PRUNE_BY_PARITY,
    &pruning::STOP_ON_SUCCESS,
    &language::FIX_INDENTATION,
    &one_word::CHANGE_OPERATOR,
    &one_word::CHANGE_CONSTANT,
    &one_word::SWAP_NAMES,
    &one_word::CHANGE_CELL,
    &one_word::CHANGE_NAME,
    &one_word::CHANGE_SIGN,
    &statements::DROP_TEST,
    &statements::DROP_STATEMENT,
    &one_word::CHANGE_CONNECTIVE,
    &statements::MOVE_STATEMENT,
];

/// Of two edits that work, a teacher would make the one of the earlier tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Mends a slip of input or output. It is tried only for what was seen.
    Form,
    /// Mends a fault that solutions to this problem often have.
    Named,
    /// Changes one word.
    Small,
    Deletion,
    LongShot,
    /// Only makes a right program faster.
    Pruning,
}

impl Tier {
    /// Whether its edits are made wherever they fit, for no reason but that they may work.
    pub fn is_blind(self) -> bool {
        (Self::Small..=Self::LongShot).contains(&self)
    }
}

/// What a diagnosis may hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Clue(ClueKind),
    Walk(Reason),
}

pub struct Rule {
    /// As in JSON.
    pub name: &'static str,
    /// For the student.
    pub message: &'static str,
    pub tier: Tier,
    /// Any of these picks it, so that it is tried first.
    pub signs: &'static [Sign],
    /// Faults of the catalogue. A patch by this rule bears out a likeness to any. Unless the rule is blind, it
    /// also shows an only one.
    pub mends: &'static [&'static str],
    /// Whether its edits change how their surroundings are parsed, laid out or optimised, so that they cannot
    /// be switched on and off in a running program.
    pub needs_own_build: bool,
    pub edits: fn(&Solution) -> Vec<Edit>,
}

/// What a rule has unless it says otherwise.
pub const NAMED: Rule = Rule {
    name: "",
    message: "",
    tier: Tier::Named,
    signs: &[],
    mends: &[],
    needs_own_build: false,
    edits: |_| Vec::new(),
};

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Rule {
    pub fn sentence(&self) -> Message {
        Message::translated(format!("rule-{}", self.name), self.message)
    }

    pub fn is_picked_by(&self, signs: &[Sign]) -> bool {
        self.signs.iter().any(|sign| signs.contains(sign))
    }
}

#[derive(Clone)]
pub struct Offer {
    pub rule: &'static Rule,
    pub edit: Edit,
    /// Whether the diagnosis points at its rule or its line.
    pub is_hinted: bool,
}

/// What these rules offer, each edit once.
pub fn offers(solution: &Solution, is_wanted: impl Fn(&Rule) -> bool) -> Vec<Offer> {
    let mut seen = HashSet::new();
    let mut offers = Vec::new();
    for &rule in RULES.iter().filter(|rule| is_wanted(rule)) {
        for edit in (rule.edits)(solution) {
            if edit.is_sound(solution.source)
                && is_in_scope(&edit, solution)
                && seen.insert(edit.clone())
            {
                offers.push(Offer {
                    rule,
                    edit,
                    is_hinted: false,
                });
            }
        }
    }
    offers
}

/// Makes these indices or arguments name that cell, and leaves those that already do.
fn respelt_as(parts: &[Node], place: &[String]) -> Edit {
    let changes = parts.iter().zip(place);
    let changes = changes.filter(|(old, new)| old.compact() != new.replace(' ', ""));
    Edit::all(changes.map(|(old, new)| Edit::replace(*old, new)))
}

/// A mistake may be made once, or in each place where it can be.
fn each_and_all(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.push(Edit::all(edits.clone()));
    edits
}

/// A name that the program never declares is taken for the library's.
fn is_in_scope(edit: &Edit, solution: &Solution) -> bool {
    edit.changes().all(|(range, text)| {
        let (old, line) = (
            &solution.source.text[range.clone()],
            &solution.source.text[solution.source.line_start(range.start)..],
        );
        let is_known = |name| {
            solution.variables.find(name, range.start).is_some()
                || !solution.variables.has(name)
                || words(old).any(|word| word == name)
                || name == "_"
        };
        line.trim_start().starts_with("#define") || words(&text.replace("->", ".")).all(is_known)
    })
}

#[cfg(test)]
mod testing;
