//! The verdicts that a solution promises, by the name of its folder.

use crate::Verdict::{
    self, Accepted, CompileError, MemoryLimit, OutputLimit, Presentation, RuntimeError, TimeLimit,
    WrongAnswer,
};

/// A folder's name, and the verdicts that it promises.
pub type Promise = (&'static str, &'static [Verdict]);

const REJECTIONS: [Verdict; 6] = [
    WrongAnswer,
    Presentation,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
];

/// The names of Kattis, DOMjudge and BAPCtools.
pub const FOLDERS: [Promise; 18] = [
    ("accepted", &[Accepted]),
    ("correct", &[Accepted]),
    ("wrong_answer", &[WrongAnswer, Presentation]),
    ("no_output", &[WrongAnswer]),
    ("presentation_error", &[Presentation]),
    ("time_limit_exceeded", &[TimeLimit]),
    ("timelimit", &[TimeLimit]),
    ("run_time_error", &[RuntimeError, MemoryLimit, OutputLimit]),
    ("run_error", &[RuntimeError, MemoryLimit, OutputLimit]),
    ("memory_limit_exceeded", &[MemoryLimit]),
    ("memory_limit", &[MemoryLimit]),
    ("output_limit_exceeded", &[OutputLimit]),
    ("output_limit", &[OutputLimit]),
    ("compile_error", &[CompileError]),
    ("compiler_error", &[CompileError]),
    ("rejected", &REJECTIONS),
    ("partially_accepted", &REJECTIONS),
    ("brute_force", &[TimeLimit, MemoryLimit, RuntimeError]),
];

pub fn promise_of(folder: &str) -> Option<Promise> {
    let name = tempter_problem::verdict_folder(folder);
    FOLDERS.into_iter().find(|(folder, _)| *folder == name)
}
