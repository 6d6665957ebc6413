//! Clues from running the counter-example in other ways: alone, or with another stack.

use bytesize::ByteSize;

use super::probes::short_limits;
use super::{Clue, ClueKind};
use crate::judge::Verdict;
use crate::plumbing::error::Result;
use crate::plumbing::wording::{count, number};
use crate::run::Ending;
use crate::stress::{CounterExample, Run, Subject};

/// A file that needs more cases than this to fail has run out of room, and has not just leaked.
const LONGEST_LEAK: usize = 50;
/// On so few open cells, any search that marks its path is over at once.
const FEW_CELLS: u32 = 16;
/// Ample for a path of 64 cells, and far below any memory limit.
const SMALL_STACK: ByteSize = ByteSize::mib(4);

pub fn clues(subject: Subject, example: &CounterExample) -> Result<Vec<Clue>> {
    let run = &example.run;
    if let Some(seen) = example.flaky {
        let message = format!(
            "It failed {} of {} runs on this one input. Look for an uninitialised value, a clock or a random seed.",
            seen.failed, seen.runs
        );
        return Ok(vec![Clue::new(ClueKind::Flaky, message)]);
    }
    let mut clues = Vec::new();
    let cases = &run.test.cases;
    let is_tiny = cases.len() <= 3 && cases.iter().all(|case| case.maze.open_count() <= FEW_CELLS);
    if recurses_without_end(subject, run)? {
        clues.push(Clue::new(
            ClueKind::EndlessRecursion,
            "It recurses until its stack is full, though no path is that long.",
        ));
    } else if run.stalls() && is_tiny {
        clues.push(Clue::new(ClueKind::EndlessLoop, "It does not finish even on this tiny input, so it is not just slow: it goes round in circles, or waits."));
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
        "stack overflow",
        "overflowed its stack",
        "Maximum call stack",
    ];
    if signs.iter().any(|sign| run.stderr.contains(sign)) {
        return Ok(true);
    }
    let limits = subject.program.limits();
    if !run.result.has_failed() || run.result.memory.as_u64() < limits.memory.as_u64() * 9 / 10 {
        return Ok(false);
    }
    // If the memory was stack, then it crashes with little used once the stack is small.
    let cramped = subject.runner.run(
        &subject.program.with_stack(SMALL_STACK),
        run.test.input.as_bytes(),
        limits,
    )?;
    let has_used_it = cramped.usage.memory >= SMALL_STACK
        && cramped.usage.memory.as_u64() < limits.memory.as_u64() / 2;
    Ok(cramped.ending == Ending::Signalled(libc::SIGSEGV) && has_used_it)
}

fn leak(subject: Subject, run: &Run) -> Result<Option<Clue>> {
    let cases = &run.test.cases;
    let wrong = run.result.wrong_case.unwrap_or(cases.len());
    let alone = subject.edition.test(vec![cases[wrong - 1]]);
    if subject
        .run_test(alone, short_limits(subject))?
        .result
        .has_failed()
    {
        return Ok(None);
    }
    if cases.len() > LONGEST_LEAK {
        let message = format!(
            "It fails on these {}, and not with any one of them left out. Case {} is answered correctly alone. Something \
             that grows with the file runs out of room; a file can hold {}.",
            count(cases.len(), "case"),
            number(wrong),
            count(subject.edition.bounds.max_cases, "case"),
        );
        return Ok(Some(Clue::new(ClueKind::TooManyCases, message)));
    }
    // One answer for the whole file is a mistake of another kind.
    if super::printing::Printed::by(run).answers.len() < cases.len()
        && run.result.ending == Ending::Exited(0)
    {
        return Ok(None);
    }
    let message = format!(
        "Case {wrong} is answered correctly when it comes alone, so something carries over from one case to another."
    );
    Ok(Some(Clue::new(ClueKind::LeaksBetweenCases, message)))
}
