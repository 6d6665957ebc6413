//! Clues from running the counter-example in other ways: alone, or with another stack.

use bytesize::ByteSize;

use super::{Clue, ClueKind};
use crate::stress::{CounterExample, Run, Subject};
use tempter_judge::Verdict;
use tempter_judge::run::Ending;
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;

/// A file that needs more cases than this to fail has run out of room, and has not just leaked.
const LONGEST_LEAK: usize = 50;
/// On so few open cells, any search that marks its path is over at once.
const FEW_CELLS: u32 = 16;
/// Ample for a path of 64 cells, and far below any memory limit.
const SMALL_STACK: ByteSize = ByteSize::mib(4);

pub fn clues(subject: Subject, example: &CounterExample) -> Result<Vec<Clue>> {
    let run = &example.run;
    if let Some(seen) = example.flaky {
        let message = Message::new("clue-flaky")
            .with("failed", seen.failed)
            .with("runs", seen.runs);
        return Ok(vec![Clue::new(ClueKind::Flaky, message)]);
    }
    let mut clues = Vec::new();
    let cases = &run.test.cases;
    let is_tiny = cases.len() <= 3 && cases.iter().all(|case| case.maze.open_count() <= FEW_CELLS);
    if recurses_without_end(subject, run)? {
        clues.push(Clue::new(
            ClueKind::EndlessRecursion,
            Message::new("clue-endless-recursion"),
        ));
    } else if run.stalls() && is_tiny {
        clues.push(Clue::new(
            ClueKind::EndlessLoop,
            Message::new("clue-endless-loop"),
        ));
    }
    if cases.len() > 1 && (run.verdict() != Verdict::TimeLimit || is_tiny) && example.is_minimal {
        clues.extend(leak(subject, run)?);
    }
    Ok(clues)
}

fn recurses_without_end(subject: Subject, run: &Run) -> Result<bool> {
    let signs = [
        "StackOverflowError",
        "RecursionError",
        "fatal error: stack overflow",
        "overflowed its stack",
        "Maximum call stack",
    ];
    if run.result.ending.is_crash() && signs.iter().any(|sign| run.stderr.contains(sign)) {
        return Ok(true);
    }
    let limits = subject.program.limits();
    if !run.result.has_failed() || run.result.memory.as_u64() < limits.memory.as_u64() * 9 / 10 {
        return Ok(false);
    }
    // If the memory was stack, then it crashes with little used once the stack is small.
    let program = &subject.program.with_stack(SMALL_STACK);
    let cramped = Subject { program, ..subject }
        .run_test(run.test.clone(), limits)?
        .result;
    let has_used_it =
        cramped.memory >= SMALL_STACK && cramped.memory.as_u64() < limits.memory.as_u64() / 2;
    Ok(cramped.ending == Ending::Signalled(libc::SIGSEGV) && has_used_it)
}

fn leak(subject: Subject, run: &Run) -> Result<Option<Clue>> {
    let cases = &run.test.cases;
    let wrong = run.result.wrong_case.unwrap_or(cases.len());
    let alone = subject.edition.test(vec![cases[wrong - 1]]);
    if subject
        .run_test(alone, subject.program.short_limits())?
        .result
        .has_failed()
    {
        return Ok(None);
    }
    if cases.len() > LONGEST_LEAK {
        let message = Message::new("clue-too-many-cases")
            .with("cases", cases.len())
            .with("wrong", wrong)
            .with("most", subject.edition.bounds.max_cases);
        return Ok(Some(Clue::new(ClueKind::TooManyCases, message)));
    }
    // One answer for the whole file is a mistake of another kind.
    if run.answers().len() < cases.len() && run.result.ending == Ending::Exited(0) {
        return Ok(None);
    }
    let message = Message::new("clue-leak").with("wrong", wrong);
    Ok(Some(Clue::new(ClueKind::LeaksBetweenCases, message)))
}
