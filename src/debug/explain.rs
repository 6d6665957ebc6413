//! From a counter-example to what is wrong: clues, the walk, a fault, suspect lines and a patch.

use std::time::Duration;

use serde::Serialize;

use crate::diagnose::{
    self, Builder, Clue, ClueKind, Diagnosis, Failure, Findings, Likeness, Observation, OneWay,
    Tracer, Walk,
};
use crate::patch::{self, NoPatch, Patch, Start};
use crate::stress::{LastCheck, Run, Subject};
use tempter_faults::Fault;
use tempter_judge::run::{Program, Runner, Submission};
use tempter_plumbing::error::Result;
use tempter_plumbing::messages::Message;
use tempter_plumbing::notes::Progress;
use tempter_plumbing::{encoding, escape};
use tempter_source::{Source, Syntax};

const MAX_SUSPECT_LINES: usize = 5;
const MAX_LINE_SHOWN: usize = 100;

pub struct Explanation {
    /// The most telling first.
    pub clues: Vec<Clue>,
    /// If it has slips of input or output: what is left once they are looked past.
    pub past_slips: Option<PastSlips>,
    /// On the last case of the counter-example, or of the one past its slips.
    pub walk: Option<Walk>,
    /// One that the walk or the patch bears out.
    pub fault: Option<&'static Fault>,
    /// Those whose answers are only like the program's.
    pub resembles: Vec<&'static Fault>,
    /// The line of a sanitizer's first finding.
    pub sanitizer: Option<String>,
    /// The best first.
    pub suspect_lines: Vec<SuspectLine>,
    pub patch: std::result::Result<Patch, NoPatch>,
}

pub struct PastSlips {
    pub cases_run: usize,
    pub failure: Option<Run>,
    /// Whether that was shrunk from a probe, which is no secret.
    pub is_from_probes: bool,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct SuspectLine {
    pub number: usize,
    /// Safe to print.
    #[serde(skip)]
    pub text: String,
}

/// How far to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// What running the program shows, and its walk.
    Behaviour,
    /// Also what sanitizers, the compiler and another build say.
    Tools,
    /// Also a search for a patch, for at most this long.
    Patch(Duration),
}

/// For one source file, in a language that can be instrumented.
pub(crate) fn builder<'a>(
    runner: &'a Runner,
    submission: &Submission,
    original: Option<&'a Program>,
) -> std::result::Result<(Builder<'a>, Vec<u8>), NoPatch> {
    let (language, bytes) = runner.source_of(submission).ok_or(match submission {
        Submission::Project(_) | Submission::Found(_) => NoPatch::SeveralFiles,
        Submission::File(_) | Submission::Command(_) => NoPatch::NoSource,
    })?;
    let syntax = Syntax::of(&language.key).ok_or(NoPatch::OtherLanguage)?;
    if Source::parse(syntax, bytes.clone()).is_none() {
        return Err(if encoding::is_utf16(&bytes) {
            NoPatch::Utf16
        } else {
            NoPatch::TooLarge
        });
    }
    Ok((
        Builder {
            runner,
            language,
            syntax,
            original,
        },
        bytes,
    ))
}

/// Can be made while the program itself compiles.
pub fn tracer(
    runner: &Runner,
    submission: &Submission,
    original: Option<&Program>,
) -> Result<Option<Tracer>> {
    builder(runner, submission, original)
        .map_or(Ok(None), |(builder, bytes)| Tracer::build(builder, bytes))
}

pub fn explain(
    subject: Subject,
    failure: Failure,
    early: Option<Tracer>,
    depth: Depth,
    last_check: LastCheck,
) -> Result<Explanation> {
    subject.notes.progress(Progress::Stage("diagnosing".into()));
    let editable = builder(subject.runner, subject.submission, Some(subject.program));
    // A patch's own check goes further than the probes.
    let is_patched = matches!(depth, Depth::Patch(_)) && editable.is_ok();
    let further = |subject: Subject| {
        if is_patched || depth == Depth::Behaviour {
            Ok(Vec::new())
        } else {
            last_check.files(subject, 0)
        }
    };
    let late = || {
        early.map_or_else(
            || tracer(subject.runner, subject.submission, Some(subject.program)),
            |tracer| Ok(Some(tracer)),
        )
    };
    let (diagnosis, tracer) = rayon::join(|| diagnose::diagnose(subject, failure, further), late);
    let (diagnosis, tracer) = (diagnosis?, tracer?);

    let in_style = diagnosis
        .style
        .as_ref()
        .map_or(subject, |style| style.applied_to(subject));
    let example = diagnosis.failure.as_ref().map(|failure| &failure.example);

    let mut observation = Observation::default();
    if let (Some(tracer), Ok((builder, _))) = (&tracer, &editable) {
        let failing = example
            .filter(|it| it.flaky.is_none() && (!it.run.stalls() || it.is_minimal))
            // With too many answers, nothing tells which is the search's.
            .filter(|it| it.run.answers().len() <= it.run.test.cases.len())
            .map(|it| it.run.up_to_failure());
        observation = diagnose::observe(tracer, *builder, in_style, failing)?;
    }
    // Their builds are slow, so they are asked only for what the walk and the patch leave open.
    let ask_tools = || {
        example
            .filter(|_| depth != Depth::Behaviour)
            .map(|example| Findings::gather(in_style, example, &diagnosis.probed))
    };
    let is_open = example.is_some_and(|it| {
        it.run.result.ending.is_crash() || (observation.walk.is_none() && !it.run.stalls())
    });
    let mut findings = if is_open { ask_tools() } else { None };

    let mut repair = patch::Repair {
        patch: Err(NoPatch::NotAsked),
        lines: Vec::new(),
    };
    match (depth, &editable) {
        (Depth::Patch(budget), Ok((builder, source))) => {
            let tools = findings.as_ref().map_or(&[][..], Findings::clues);
            let kinds = diagnosis
                .clues
                .iter()
                .chain(tools)
                .chain(&observation.misread)
                .map(|clue| clue.kind)
                .collect();
            let lines = tools
                .iter()
                .chain(&observation.misread)
                .filter_map(|clue| clue.line)
                .collect();
            let start = Start {
                source,
                diagnosis: &diagnosis,
                tracer: tracer.as_ref(),
                observation: &observation,
                lines,
                kinds,
                last_check,
            };
            repair = patch::search(subject, *builder, start, budget)?;
        }
        (Depth::Patch(_), Err(reason)) => repair.patch = Err(*reason),
        _ => {}
    }
    let (patch, walk) = (repair.patch.as_ref().ok(), observation.walk);

    if !is_open && patch.is_none() && repair.patch.as_ref().err() != Some(&NoPatch::NeedsRewrite) {
        findings = ask_tools();
    }
    // With a stack, the one way that it tries need not be the shortest.
    let telling = walk
        .as_ref()
        .filter(|_| observation.one_way != Some(OneWay::Other));
    let (fault, likeness) = name_fault(in_style, &diagnosis, telling, patch)?;

    let mut lines: Vec<usize> = match patch {
        Some(patch) => patch.steps().into_iter().map(|step| step.line).collect(),
        None => Vec::from_iter(
            walk.as_ref()
                .and_then(|walk| walk.line)
                .into_iter()
                .chain(repair.lines),
        ),
    };
    let mut clues = diagnosis.clues.clone();
    if let Some(misread) = observation.misread {
        lines.splice(..0, misread.line.filter(|_| patch.is_none()));
        // What it has left unread may be all that ends its loop over the cases.
        clues.retain(|clue| ![ClueKind::OnlyFirstCase, ClueKind::Framing].contains(&clue.kind));
        clues.push(misread);
    }
    clues.extend(likeness.clue());
    let past_slips = diagnosis.style.as_ref().map(|_| PastSlips {
        cases_run: diagnosis.cases_past_slips,
        failure: example.map(|it| it.run.clone()),
        is_from_probes: diagnosis.probed.iter().any(|run| run.result.has_failed()),
    });
    let findings = findings.unwrap_or_default();
    let sanitizer = findings.sanitizer.clone();
    for clue in findings.into_clues(&lines, patch.is_some()) {
        // Another clue of that kind came from an experiment, and this one knows the line.
        clues.retain(|earlier| earlier.kind != clue.kind || earlier.line.is_some());
        let is_all_there_is = lines.is_empty() && clue.kind == ClueKind::Sanitizer;
        lines.extend(
            clue.line
                .filter(|_| patch.is_none() && (clue.is_related || is_all_there_is)),
        );
        clues.push(clue);
    }
    clues.sort_by_key(|clue| (!clue.is_related, clue.kind));
    if let (None, Some(last)) = (&diagnosis.failure, clues.last_mut()) {
        let rest = Message::new("slips-hide-nothing").with("cases", diagnosis.cases_past_slips);
        last.message = last.message.clone().and(rest);
    }
    Ok(Explanation {
        clues,
        past_slips,
        walk,
        fault,
        resembles: likeness.faults(),
        sanitizer,
        suspect_lines: suspect_lines(subject, lines),
        patch: repair.patch,
    })
}

/// A fault that the patch or the walk bears out, or else what its answers are like.
fn name_fault(
    subject: Subject,
    diagnosis: &Diagnosis,
    walk: Option<&Walk>,
    patch: Option<&Patch>,
) -> Result<(Option<&'static Fault>, Likeness)> {
    let Some(failure) = &diagnosis.failure else {
        return Ok((None, Likeness::default()));
    };
    let only = |faults: Vec<&'static Fault>| Some(*faults.first()?).filter(|_| faults.len() == 1);
    if let Some(patch) = patch {
        let rules = || patch.steps().into_iter().map(|step| step.rule);
        let shown = rules()
            .find(|rule| rule.mends.len() == 1 && !rule.tier.is_blind())
            .and_then(|rule| tempter_faults::named(rule.mends[0]));
        let possible: Vec<&str> = rules().flat_map(|rule| rule.mends).copied().collect();
        return Ok((
            shown.or_else(|| only(Likeness::among(&possible, failure, &diagnosis.probed).faults())),
            Likeness::default(),
        ));
    }
    let is_settled = diagnosis
        .clues
        .iter()
        .any(|clue| clue.kind.rules_out_catalogue() || clue.kind == ClueKind::Flaky);
    let likeness = if is_settled {
        Likeness::default()
    } else {
        Likeness::of(subject, failure)?
    };
    let borne_out = walk.map_or(&[][..], |walk| walk.reason.bears_out());
    Ok(
        match only(
            likeness
                .faults()
                .into_iter()
                .filter(|fault| borne_out.contains(&fault.name))
                .collect(),
        ) {
            Some(fault) => (Some(fault), Likeness::default()),
            None => (None, likeness),
        },
    )
}

fn suspect_lines(subject: Subject, numbers: Vec<usize>) -> Vec<SuspectLine> {
    let bytes = subject
        .runner
        .source_of(subject.submission)
        .map_or(Vec::new(), |(_, bytes)| encoding::decode(&bytes));
    let texts: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
    let mut lines: Vec<SuspectLine> = Vec::new();
    for number in numbers {
        if let Some(text) = texts.get(number.wrapping_sub(1))
            && lines.iter().all(|line| line.number != number)
        {
            lines.push(SuspectLine {
                number,
                text: escape::clipped(text.trim_ascii(), MAX_LINE_SHOWN),
            });
        }
    }
    lines.truncate(MAX_SUSPECT_LINES);
    lines
}
