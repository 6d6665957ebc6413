//! Takes one program from the search to its explanation.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::args::Args;
use crate::report;
use crate::report::console;
use crate::report::finding::{Finding, Slowness};
use crate::report::stress::StressResult;
use tempter_debug::diagnose::Failure;
use tempter_debug::explain::{self, Depth};
use tempter_debug::feedback::Feedback;
use tempter_debug::patch::{Compilable, NoPatch};
use tempter_debug::stress::{self, Coverage, LastCheck, Run, Slowest, Subject};
use tempter_generators::Key;
use tempter_judge::run::{Languages, Prepared, Program, Runner, Submission};
use tempter_judge::{Verdict, claim_file};
use tempter_plumbing::error::Result;
use tempter_plumbing::input::Inputs;
use tempter_plumbing::notes::{Notes, Progress};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{encoding, escape};
use tempter_problem::Edition;
use tempter_problem::dataset::{Problem, Test};

const BUDGET: Duration = Duration::from_secs(10);
const PATCH_BUDGET: Duration = Duration::from_secs(30);

/// What is the same for every program.
pub struct Session<'a> {
    pub args: &'a Args,
    pub runner: &'a Runner,
    pub problem: &'a Problem,
    pub edition: &'a Edition,
    pub first_tests: Vec<Test>,
    pub seed: u64,
    pub notes: &'a dyn Notes,
}

impl Session<'_> {
    fn subject<'a>(&'a self, submission: &'a Submission, program: &'a Program) -> Subject<'a> {
        Subject {
            runner: self.runner,
            submission,
            program,
            edition: self.edition,
            habits: None,
            notes: self.notes,
        }
    }

    /// The result as far as its shrunk counter-example, and the failure that is left to explain.
    pub fn search(
        &self,
        submission: &Submission,
        prepared: &Prepared,
        first_tests: Vec<Test>,
    ) -> Result<(StressResult, Option<Failure>)> {
        let source = self.runner.source_of(submission);
        let mut result = StressResult {
            verdict: Verdict::Accepted,
            cases_run: 0,
            finding: Finding::default(),
            files_run: 0,
            families: BTreeSet::new(),
            sizes: BTreeSet::new(),
            seed: None,
            command: None,
            sandbox: self.runner.confinement.into(),
            compiler_message: None,
            typo: None,
            finished: true,
            program: escape::visible(submission.name()),
            sources: Vec::from_iter(
                source.map(|(_, bytes)| (String::new(), encoding::source_text(&bytes))),
            ),
            feedback: None,
            lang: self.args.lang.into(),
        };
        let program = match prepared {
            Prepared::Ready(program) => program,
            Prepared::CompileError(message) => {
                result.verdict = Verdict::CompileError;
                result.compiler_message = Some(message.clone());
                return Ok((result, None));
            }
        };
        for note in &program.notes {
            self.notes.remark(note.clone());
        }

        let subject = self.subject(submission, program);
        let mut coverage = Coverage::default();
        let found = match stress::first_failure(subject, first_tests, &mut coverage)? {
            Some(run) => Found::Failure(run.into()),
            None => find(
                subject,
                self.args,
                Key::new(self.seed).child("stress"),
                &mut coverage,
            )?,
        };
        let mut result = StressResult {
            cases_run: coverage.cases,
            files_run: coverage.files,
            families: coverage.families,
            sizes: coverage.sizes,
            seed: Some(self.seed),
            command: Some(
                self.args
                    .command_to_repeat(self.seed, self.problem, submission),
            ),
            ..result
        };
        let mut failure = None;
        match found {
            Found::Failure(run) => {
                self.notes.progress(Progress::Stage("shrinking".into()));
                let example = stress::counter_example(subject, &run)?;
                result.finding = Finding::of(&example);
                failure = Some(Failure {
                    example,
                    original: *run,
                });
            }
            Found::Other(finding) => result.finding = *finding,
        }
        self.notes.progress(Progress::Finished);
        if let Some(exhibit) = &result.finding.exhibit {
            result.verdict = exhibit.run.verdict();
        }
        Ok((result, failure))
    }

    /// Searches, explains and prints. The counter-example is shown as soon as it is known.
    pub fn explain(
        &self,
        submission: &Submission,
        files: [Option<Destination>; 3],
    ) -> Result<StressResult> {
        let Self {
            args,
            runner,
            notes,
            ..
        } = *self;
        let [output, patch_file, page] = files;
        // Most programs that come here are wrong, and a second core has nothing else to do yet.
        let tracer = || {
            if rayon::current_num_threads() > 1 {
                explain::tracer(runner, submission, None)
            } else {
                Ok(None)
            }
        };
        let (prepared, tracer) = rayon::join(|| runner.prepare(submission), tracer);
        let (mut prepared, mut tracer) = (prepared?, tracer?);
        let (mut result, mut failure) =
            self.search(submission, &prepared, self.first_tests.clone())?;
        let last_check = LastCheck {
            key: Key::new(self.seed).child("check"),
            tests: &[],
        };
        let mut compilable = None;
        if let Some(messages) = result
            .compiler_message
            .clone()
            .filter(|_| !args.no_patch && !args.slow)
        {
            compilable = Compilable::find(runner, submission, &messages)?;
        }
        if let Some(mended) = &compilable {
            // If nothing fails, the edit is the whole patch, and has had the last check.
            let check = last_check.files(self.subject(&mended.submission, &mended.program), 0)?;
            (prepared, tracer) = (Prepared::Ready(mended.program.clone()), None);
            let further;
            (further, failure) = self.search(
                &mended.submission,
                &prepared,
                [self.first_tests.clone(), check].concat(),
            )?;
            result = StressResult {
                verdict: Verdict::CompileError,
                compiler_message: result.compiler_message,
                typo: Some(mended.sentence()),
                ..further
            };
        }
        if let Some(output) = output {
            output.save(
                "input",
                result.finding.input.as_ref().map(String::as_bytes),
                notes,
            )?;
        }

        let is_half_shown = failure.is_some() && !args.json;
        if is_half_shown {
            console::text(&report::stress::found(&result))?;
        }
        if let (Some(failure), Prepared::Ready(program)) = (failure, &prepared) {
            let depth = if args.no_patch {
                Depth::Tools
            } else {
                Depth::Patch(args.patch_budget.unwrap_or(PATCH_BUDGET))
            };
            let run = failure.example.run.clone();
            let compiled = compilable.as_ref().map_or(submission, |it| &it.submission);
            let mut explanation = explain::explain(
                self.subject(compiled, program),
                failure,
                tracer,
                depth,
                last_check,
            )?;
            if let Some(mended) = &compilable {
                explanation.patch = explanation.patch.map(|patch| mended.before(patch));
            }
            notes.progress(Progress::Finished);
            result.feedback = Some(Feedback::in_full(&explanation, &run));
            result
                .finding
                .add(explanation, &submission.name(), result.lang);
            if result.finding.no_patch == Some(NoPatch::OutOfTime) {
                notes.remark(
                    "the search for a patch ran out of time; --patch-budget gives it more".into(),
                );
            }
        } else if let Some(mended) = compilable {
            result.finding.add_patch(
                mended.into_patch(result.cases_run),
                &submission.name(),
                result.lang,
            );
        }
        if let (Some(file), Some(path)) = (patch_file, &args.patch) {
            let command = format!(
                "patch --binary {} {}",
                submission.shell_words(),
                escape::shell_word(path.as_os_str())
            );
            result.finding.patch_command = result.finding.patch.as_ref().map(|_| command);
            file.save("patch", result.finding.patch_bytes.as_deref(), notes)?;
        }
        if let Some(file) = page {
            let page = report::html::stress_page(&result, result.lang);
            file.save("page", Some(page.as_bytes()), notes)?;
        }
        if is_half_shown {
            console::text(&report::stress::explained(&result))?;
        } else {
            console::show(&result, args.json)?;
        }
        Ok(result)
    }
}

/// A file that was asked for, and that there may be nothing to put in.
pub struct Destination {
    file: NewFile,
    shown: String,
}

impl Destination {
    pub fn claim(path: &Path, inputs: &Inputs, languages: &Languages) -> Result<Self> {
        Ok(Self {
            file: claim_file(path, inputs, languages)?,
            shown: escape::path(path),
        })
    }

    fn save(self, what: &str, bytes: Option<&[u8]>, notes: &dyn Notes) -> Result<()> {
        match bytes {
            Some(bytes) => {
                self.file.commit(bytes)?;
                notes.status(format!("saved the {what} to {}", self.shown));
            }
            None => notes.remark(format!(
                "no {what} was found, so {} was not written",
                self.shown
            )),
        }
        Ok(())
    }
}

enum Found {
    /// Not yet shrunk.
    Failure(Box<Run>),
    Other(Box<Finding>),
}

fn find(subject: Subject, args: &Args, key: Key, coverage: &mut Coverage) -> Result<Found> {
    let budget = args.budget.unwrap_or(BUDGET);
    if args.slow {
        return Ok(match stress::slowest(subject, key, budget, coverage)? {
            Slowest::Failure(run) => Found::Failure(run.into()),
            Slowest::Case { run, time, copies } => {
                let max_cases = subject.edition.bounds.max_cases;
                Found::Other(
                    Finding {
                        slow: Some(Slowness {
                            cpu: time,
                            copies,
                            max_cases,
                        }),
                        ..Finding::showing(run)
                    }
                    .into(),
                )
            }
        });
    }
    let searched = stress::search(subject, key, budget)?;
    coverage.absorb(searched.coverage);
    Ok(match searched.failure {
        Some(run) => Found::Failure(run.into()),
        None => Found::Other(
            Finding::of_untidy_input(
                subject,
                stress::intolerances(subject)?,
                args.run_options().lang,
            )
            .into(),
        ),
    })
}
