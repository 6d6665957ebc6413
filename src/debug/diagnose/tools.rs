//! What a stack trace, the sanitizers, the compiler's warnings and an unoptimised build say.

use super::harness::UNOPTIMISED;
use super::{Clue, ClueKind};
use crate::stress::{CounterExample, Run, Subject};
use tempter_judge::Verdict;
use tempter_judge::run::{Ending, Program};
use tempter_plumbing::escape;
use tempter_plumbing::messages::Message;
use tempter_problem::dataset::Test;

const WARNINGS: [&str; 3] = ["-Wall", "-Wextra", "-Wno-error"];
/// Warnings that mean that the program does not do what it says.
const TELLING: [&str; 9] = [
    "return-type",
    "uninitialized",
    "parentheses",
    "empty-body",
    "misleading-indentation",
    "unused-value",
    "format",
    "sequence-point",
    "unsequenced",
];
/// Those of them that explain a difference between two builds.
const UNDEFINED: [&str; 4] = [
    "return-type",
    "uninitialized",
    "sequence-point",
    "unsequenced",
];
const MAX_WARNINGS: usize = 2;
const MAX_QUOTED: usize = 200;

#[derive(Default)]
pub struct Findings {
    pub sanitizer: Option<String>,
    clues: Vec<Clue>,
}

impl Findings {
    pub fn gather(subject: Subject, example: &CounterExample, probed: &[Run]) -> Self {
        let (is_steady, example) = (example.flaky.is_none(), &example.run);
        let (sanitized, mut clues) = rayon::join(
            || sanitize(subject, example, probed),
            || build_unoptimised(subject, example, is_steady),
        );
        clues.extend(stack_trace(subject.program, example));
        let (sanitizer, clue) = sanitized.unzip();
        clues.extend(clue);
        Self { sanitizer, clues }
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// A finding on an edited line bears on the failure. Once there is a patch, the others do not.
    pub fn into_clues(mut self, edited_lines: &[usize], has_patch: bool) -> Vec<Clue> {
        for clue in &mut self.clues {
            clue.is_related |= clue.line.is_some_and(|line| edited_lines.contains(&line));
        }
        self.clues.sort_by_key(|clue| !clue.is_related);
        let mut warnings = 0;
        self.clues.retain(|clue| {
            warnings += usize::from(clue.kind == ClueKind::Warning);
            let is_guess = !clue.is_related && has_patch;
            !is_guess && (clue.kind != ClueKind::Warning || warnings <= MAX_WARNINGS)
        });
        self.clues
    }
}

/// The line number after each mention of the program's file.
fn lines_named<'a>(program: &'a Program, text: &'a str) -> impl Iterator<Item = usize> + 'a {
    let pieces = program
        .file_name
        .iter()
        .flat_map(|name| text.split(name.as_str()).skip(1));
    pieces.filter_map(|rest| {
        let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    })
}

fn stack_trace(program: &Program, example: &Run) -> Option<Clue> {
    if !example.result.ending.is_crash() {
        return None;
    }
    let trace = &example.stderr;
    // Python puts the innermost call last, and everything else puts it first.
    let (line, cause) = if trace.starts_with("Traceback") {
        (lines_named(program, trace).last()?, trace.lines().last()?)
    } else {
        (
            lines_named(program, trace).next()?,
            trace.lines().find(|line| !line.trim().is_empty())?,
        )
    };
    let cause = cause.trim_start_matches("Exception in thread \"main\" ");
    let message =
        Message::new("clue-crash").with("cause", escape::clipped(cause.as_bytes(), MAX_QUOTED));
    Some(Clue {
        line: Some(line),
        ..Clue::new(ClueKind::Crash, message)
    })
}

/// The first thing that a sanitized program found in this run, in its own words, and the line.
pub fn sanitizer_finding(program: &Program, run: &Run) -> Option<(String, Option<usize>)> {
    let report = &run.stderr;
    let finding = report
        .lines()
        .find(|line| line.contains(": runtime error: ") || line.starts_with("SUMMARY: "))?;
    // The private copy's folder means nothing to the user.
    let words = finding
        .trim_start_matches("SUMMARY: ")
        .split(' ')
        .map(|word| match word.rsplit_once('/') {
            Some((_, file)) if word.contains("tempter-") || word.starts_with('/') => file,
            _ => word,
        });
    let quoted = escape::clipped(words.collect::<Vec<_>>().join(" ").as_bytes(), MAX_QUOTED);
    Some((quoted, lines_named(program, report).next()))
}

/// The first finding as the sanitizer words it, and as a clue.
fn sanitize(subject: Subject, example: &Run, probed: &[Run]) -> Option<(String, Clue)> {
    let program = subject
        .runner
        .prepare_sanitized(subject.submission, subject.program)?;
    let sanitized = Subject {
        program: &program,
        ..subject
    };
    let finding_on = |test: &Test| {
        sanitizer_finding(
            &program,
            &sanitized
                .run_test(test.clone(), program.short_limits())
                .ok()?,
        )
    };
    let (quoted, line) = finding_on(&example.test)?;
    // Many right programs read past an array and come to no harm. If this one does so on cases that
    // it gets right, then the finding may be beside the point.
    let passed = probed.iter().find(|run| !run.result.has_failed());
    let is_also_on_passes = passed.is_none_or(|run| finding_on(&run.test).is_some());
    let has_crashed = matches!(example.result.ending, Ending::Signalled(_));
    let what = match quoted.split_once(": runtime error: ") {
        Some((_, what)) => what,
        None => quoted.split(' ').nth(1).unwrap_or(&quoted),
    };
    let clue = Clue {
        line,
        is_related: has_crashed || !is_also_on_passes,
        ..Clue::new(
            ClueKind::Sanitizer,
            Message::new("clue-sanitizer").with("finding", what),
        )
    };
    Some((quoted, clue))
}

/// Two builds are compared only on a failure that is steady.
fn build_unoptimised(subject: Subject, example: &Run, is_steady: bool) -> Vec<Clue> {
    let flags = [&UNOPTIMISED[..], &WARNINGS].concat();
    let Some(built) =
        subject
            .runner
            .prepare_with_flags(subject.submission, subject.program, &flags)
    else {
        return Vec::new();
    };
    let mut clues = Vec::new();
    if let Some(program) = &built.program
        && is_steady
        && (example.verdict() != Verdict::TimeLimit || example.test.cases.len() <= 3)
        && let Ok(run) =
            (Subject { program, ..subject }).run_test(example.test.clone(), program.short_limits())
        && !run.result.has_failed()
    {
        clues.push(Clue::new(
            ClueKind::DependsOnOptimisation,
            Message::new("clue-optimisation"),
        ));
    }
    let is_undefined = !clues.is_empty();

    for message in built.messages.lines() {
        let Some((text, option)) = message
            .split_once(": warning: ")
            .and_then(|(_, rest)| rest.rsplit_once(" [-W"))
        else {
            continue;
        };
        let is_one_of = |options: &[&str]| options.iter().any(|known| option.contains(known));
        let is_habit =
            text.contains("&&") || text.contains("ambiguous") || text.contains("int main");
        if let Some(line) = lines_named(subject.program, message).next()
            && is_one_of(&TELLING)
            && !is_habit
        {
            let message = Message::new("clue-warning")
                .with("warning", escape::clipped(text.as_bytes(), MAX_QUOTED));
            clues.push(Clue {
                line: Some(line),
                is_related: is_undefined && is_one_of(&UNDEFINED),
                ..Clue::new(ClueKind::Warning, message)
            });
        }
    }
    clues
}
