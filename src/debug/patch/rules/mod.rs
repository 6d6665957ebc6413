//! The rules by which a source is edited, one to a file.
//!
//! An edit is a guess, and most are wrong. They are cheap to make and to try, so a rule may offer too many,
//! or some that do not compile: the trials decide. But its message has to be true of any edit that works.

use std::collections::HashSet;

use super::marks::{Marks, Template, filled};
use super::solution::{Solution, statements_round};
use crate::diagnose::{ClueKind, Reason, Role};
use tempter_plumbing::messages::Message;
use tempter_source::{Edit, Element, Node, Part, Shape, Syntax, Variable, words};

macro_rules! rules {
    ($($file:ident,)*) => {
        $(pub mod $file;)*
        /// Within a tier, the earlier is preferred.
        pub const RULES: &[&Rule] = &[$(&$file::RULE),*];
    };
}

rules! {
    use_standard_streams,
    read_every_case,
    read_cells_as_letters,
    stop_at_terminator,
    exit_cleanly,
    spell_answers,
    drop_extra_output,
    one_answer_a_line,
    remove_stray_semicolon,
    add_braces,
    add_break,
    initialise,
    use_outer_variable,
    make_local,
    pass_by_reference,
    return_a_value,
    four_directions,
    call_four_ways,
    add_missing_call,
    step_straight,
    separate_rows,
    compare_not_assign,
    assign_not_compare,
    pass_next_value,
    skip_line_ends,
    read_line_end,
    read_row_from_one,
    read_row_as_word,
    strip_line_end,
    make_rows_lists,
    convert_to_number,
    widen_shift,
    flush_output,
    compare_strings,
    read_next_case,
    answer_every_case,
    drop_step_limit,
    drop_memo,
    mark_start,
    note_coordinate,
    undo_same_cell,
    undo_mark,
    undo_before_leaving,
    undo_move,
    skip_entered_cells,
    mark_cells,
    fix_bounds,
    check_bounds_first,
    check_bounds,
    arrive_on_time,
    stop_at_door,
    end_only_the_search,
    enter_door,
    try_every_branch,
    drop_else,
    keep_success,
    return_the_result,
    go_on_after_failure,
    fix_parity,
    read_rows_first,
    reset_between_cases,
    enlarge_array,
    prune_by_parity,
    stop_on_success,
    stop_at_time,
    fix_indentation,
    change_operator,
    change_constant,
    swap_names,
    change_cell,
    change_name,
    change_sign,
    drop_test,
    drop_statement,
    change_connective,
    move_statement,
    leave_early,
}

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
