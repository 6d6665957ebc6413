//! Chooses the solutions to ship: the setter's own, and those of ours whose verdict is certain.
//!
//! Ours go by counted cells and by the fault models, never by a clock or a compiler, so that the same
//! data gives the same package everywhere.

use super::Contents;
use crate::dataset::{Ladder, Test};
use crate::shipped::{self, PRUNED_DFS, ShippedFile, WRONG_SOLUTIONS};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::escape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Earns {
    Everything,
    /// With the score, if that is known.
    Part(Option<u32>),
    WrongAnswer,
    TimeLimit,
    Crash,
}

pub struct Solution<'a> {
    pub earns: Earns,
    /// With its folder, if it is one file of a program.
    pub name: &'a str,
    pub text: String,
}

/// The first is accepted.
pub fn chosen<'a>(contents: &Contents<'a>) -> Vec<Solution<'a>> {
    let mut solutions = setters(contents);
    for (earns, file) in ours(contents) {
        let text = file.in_style(&contents.edition.io);
        if solutions
            .iter()
            .all(|own| own.name != file.name && own.text != text)
        {
            solutions.push(Solution {
                earns,
                name: file.name,
                text,
            });
        }
    }
    solutions.sort_by_key(|solution| solution.earns != Earns::Everything);

    let has = |wanted: fn(Earns) -> bool| solutions.iter().any(|solution| wanted(solution.earns));
    let warn = |folder| {
        contents.notes.warn(format!(
            "no {folder} solution is shipped, because this data would not reject it"
        ))
    };
    if !has(|earns| earns == Earns::WrongAnswer) {
        warn("wrong_answer");
    }
    if !has(|earns| matches!(earns, Earns::TimeLimit | Earns::Part(_))) {
        warn("time_limit_exceeded");
    }
    solutions
}

fn setters<'a>(contents: &Contents<'a>) -> Vec<Solution<'a>> {
    let mut solutions = Vec::new();
    for (path, text) in &contents.edition.solutions {
        let (folder, name) = path.split_once('/').unwrap_or(("", path));
        let earns = match crate::verdict_folder(folder).as_str() {
            "accepted" | "correct" => Earns::Everything,
            "partially_accepted" if contents.has_subtasks() => Earns::Part(None),
            "wrong_answer" | "presentation_error" | "no_output" => Earns::WrongAnswer,
            "time_limit_exceeded" | "timelimit" => Earns::TimeLimit,
            "run_time_error" | "run_error" | "memory_limit_exceeded" | "memory_limit" => {
                Earns::Crash
            }
            _ => {
                let path = escape::visible(path);
                contents.notes.warn(format!(
                    "the solution {path} is left out: a package has no folder for its verdict"
                ));
                continue;
            }
        };
        solutions.push(Solution {
            earns,
            name,
            text: text.clone(),
        });
    }
    solutions
}

fn ours(contents: &Contents) -> Vec<(Earns, ShippedFile)> {
    let mut solutions = vec![(Earns::Everything, PRUNED_DFS)];
    let max_score = contents.edition.max_score();
    let mut is_textbook_in_time = false;
    for rung in Ladder::of(contents.edition, contents.tests).rungs {
        let earns = match rung.score {
            score if score != rung.best_score => continue,
            score if score == max_score => Earns::Everything,
            0 => Earns::TimeLimit,
            score => Earns::Part(Some(score)),
        };
        if rung.solution == ReferenceSolution::Textbook {
            is_textbook_in_time = earns == Earns::Everything;
        }
        solutions.push((earns, shipped::program_of(rung.solution)));
    }

    let stages: Vec<Vec<Test>> = contents
        .stages()
        .iter()
        .map(|stage| {
            stage
                .tests
                .iter()
                .map(|numbered| numbered.test.clone())
                .collect()
        })
        .collect();
    for solution in WRONG_SOLUTIONS {
        // A verifier wants a wrong answer to earn nothing, and never to time out.
        let is_in_time = is_textbook_in_time || !solution.searches;
        let is_caught = |tests: &Vec<Test>| {
            tempter_faults::named(solution.fault)
                .is_some_and(|fault| fault.caught_by(tests).is_some())
        };
        if is_in_time && stages.iter().all(is_caught) {
            solutions.push((Earns::WrongAnswer, solution.file));
        }
    }
    solutions
}
