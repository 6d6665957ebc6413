//! `stress`: the smallest input on which a program fails, or the one that takes it longest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::finding::{Finding, Slowness};
use tempter_debug::diagnose::Failure;
use tempter_debug::explain::{self, Depth};
use tempter_debug::feedback::Feedback;
use tempter_debug::patch::NoPatch;
use tempter_debug::stress::{self, Coverage, Hunt, Run, Subject};
use tempter_generators::Key;
use tempter_judge::Verdict;
use tempter_judge::run::{Languages, Prepared, Submission};
use tempter_judge::{Enforced, RunOptions, claim_file};
use tempter_maze::Size;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::{Notes, Progress};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{encoding, escape, wording};
use tempter_problem::Edition;
use tempter_problem::dataset::Test;
use tempter_problem::dataset::{DataSource, FoundData, Problem, seed_or_fresh};

const BUDGET: Duration = Duration::from_secs(10);
const PATCH_BUDGET: Duration = Duration::from_secs(30);

pub struct StressOptions {
    pub submission: Submission,
    pub seed: Option<u64>,
    pub budget: Option<Duration>,
    pub slow: bool,
    /// Tests to run first, whatever the budget. The edition is theirs too.
    pub data: Option<DataSource>,
    /// The only one of them to run.
    pub test: Option<String>,
    /// A plan whose edition beats that of the data.
    pub problem: Option<PathBuf>,
    /// Where to save the input that is found.
    pub output: Option<PathBuf>,
    /// Where to save the patch.
    pub patch: Option<PathBuf>,
    /// Where to save the page.
    pub html: Option<PathBuf>,
    pub no_patch: bool,
    pub patch_budget: Option<Duration>,
    pub run: RunOptions,
}

#[derive(Serialize)]
pub struct StressResult {
    pub verdict: Verdict,
    pub cases_run: usize,
    #[serde(flatten)]
    pub finding: Finding,
    pub files_run: usize,
    pub families: BTreeSet<String>,
    pub sizes: BTreeSet<Size>,
    pub seed: Option<u64>,
    /// The command that repeats the run.
    pub command: Option<String>,
    pub sandbox: Enforced,
    pub compiler_message: Option<String>,
    /// `false` if nothing was found, but the time ran out before every kind of file was tried.
    pub finished: bool,
    /// The program's name and its sources, safe to print, and what a page says of them.
    #[serde(skip)]
    pub program: String,
    #[serde(skip)]
    pub sources: Vec<(String, String)>,
    #[serde(skip)]
    pub feedback: Option<Feedback>,
    #[serde(skip)]
    pub lang: Lang,
    /// For whoever draws the page.
    #[serde(skip)]
    pub page: Option<Destination>,
}

/// `on_failure` gets the result as soon as it has its counter-example, before that is explained.
pub fn stress(
    options: &StressOptions,
    notes: &dyn Notes,
    on_failure: impl FnOnce(&StressResult) -> Result<()>,
) -> Result<StressResult> {
    let problem = Problem::find(options.problem.as_deref(), notes)?;

    let data = options
        .data
        .as_ref()
        .map(|data| data.find_for(&problem, None, notes))
        .transpose()?;
    let (edition, limits_from) = match &data {
        Some(data) if problem.path.is_none() => (data.edition(), data.limits_from()),
        _ => (&problem.edition, problem.path.as_deref().map(escape::path)),
    };
    let runner = options.run.runner(edition, limits_from, notes)?;
    let mut data_inputs = Inputs::default();
    data_inputs.add_all(&problem.inputs);
    if let Some(data) = &data {
        data_inputs.add_all(data.inputs());
    }
    let inputs = options
        .run
        .inputs_with(&data_inputs, std::slice::from_ref(&options.submission));
    let claim = |path: &Option<PathBuf>| {
        path.as_deref()
            .map(|path| Destination::claim(path, &inputs, &runner.settings.languages))
            .transpose()
    };
    let (output, patch_file) = (claim(&options.output)?, claim(&options.patch)?);
    let paths = [
        ("--output", &options.output),
        ("--patch", &options.patch),
        ("--html", &options.html),
    ];
    let paths: Vec<_> = paths
        .iter()
        .filter_map(|(flag, path)| Some((flag, std::path::absolute(path.as_ref()?).ok()?)))
        .collect();
    for (index, (flag, path)) in paths.iter().enumerate() {
        if let Some((earlier, _)) = paths[..index].iter().find(|(_, other)| other == path) {
            return Err(Error::Invalid(format!(
                "{earlier} and {flag} name the same file"
            )));
        }
    }
    let mut result = StressResult {
        verdict: Verdict::Accepted,
        cases_run: 0,
        finding: Finding::default(),
        files_run: 0,
        families: BTreeSet::new(),
        sizes: BTreeSet::new(),
        seed: None,
        command: None,
        sandbox: runner.confinement.into(),
        compiler_message: None,
        finished: true,
        program: escape::visible(options.submission.name()),
        sources: Vec::from_iter(
            runner
                .source_of(&options.submission)
                .map(|(_, bytes)| (String::new(), encoding::source_text(&bytes))),
        ),
        feedback: None,
        lang: options.run.lang,
        page: claim(&options.html)?,
    };
    // Most programs that come here are wrong, and a second core has nothing else to do yet.
    let tracer = || {
        if rayon::current_num_threads() > 1 {
            explain::tracer(&runner, &options.submission, None)
        } else {
            Ok(None)
        }
    };
    let (prepared, tracer) = rayon::join(|| runner.prepare(&options.submission), tracer);
    let program = match prepared? {
        Prepared::Ready(program) => program,
        Prepared::CompileError(message) => {
            result.verdict = Verdict::CompileError;
            result.compiler_message = Some(message);
            return Ok(result);
        }
    };
    for note in &program.notes {
        notes.remark(note.clone());
    }

    let seed = seed_or_fresh(options.seed, notes);

    let subject = Subject {
        runner: &runner,
        submission: &options.submission,
        program: &program,
        edition,
        habits: None,
        notes,
    };
    let mut coverage = Coverage::default();
    let first_tests = first_tests(data.as_ref(), edition, options, seed, notes)?;
    let found = match stress::first_failure(subject, first_tests, &mut coverage)? {
        Some(run) => Found::Failure(run.into()),
        None => find(
            subject,
            options,
            Key::new(seed).child("stress"),
            &mut coverage,
        )?,
    };
    let mut result = StressResult {
        cases_run: coverage.cases,
        files_run: coverage.files,
        families: coverage.families,
        sizes: coverage.sizes,
        seed: Some(seed),
        command: Some(command_to_repeat(options, &problem, seed)),
        ..result
    };
    let mut failure = None;
    match found {
        Found::Failure(run) => {
            notes.progress(Progress::Stage("shrinking".into()));

            let example = stress::counter_example(subject, &run)?;
            result.finding = Finding::of(&example);
            failure = Some((example, *run));
        }
        Found::Other(finding) => result.finding = *finding,
    }
    notes.progress(Progress::Finished);
    match &result.finding.exhibit {
        Some(exhibit) => result.verdict = exhibit.run.verdict(),
        None => result.finished = !coverage.is_partial,
    }
    if let Some(output) = output {
        output.save(
            "input",
            result.finding.input.as_ref().map(String::as_bytes),
            notes,
        )?;
    }

    if let Some((example, original)) = failure {
        on_failure(&result)?;

        let depth = if options.no_patch {
            Depth::Tools
        } else {
            Depth::Patch(options.patch_budget.unwrap_or(PATCH_BUDGET))
        };
        let run = example.run.clone();
        let explanation = explain::explain(
            subject,
            Failure { example, original },
            tracer?,
            depth,
            Key::new(seed).child("check"),
        )?;
        notes.progress(Progress::Finished);
        result.feedback = Some(Feedback::from_explanation(&explanation, Some(&run), true));
        result
            .finding
            .add(explanation, &options.submission.name(), options.run.lang);
        if result.finding.no_patch == Some(NoPatch::OutOfTime) {
            notes.remark(
                "the search for a patch ran out of time; --patch-budget gives it more".into(),
            );
        }
    }
    if let (Some(file), Some(path)) = (patch_file, &options.patch) {
        let command = format!(
            "patch --binary {} {}",
            options.submission.shell_words(),
            escape::shell_word(path.as_os_str())
        );
        result.finding.patch_command = result.finding.patch.as_ref().map(|_| command);
        file.save("patch", result.finding.patch_bytes.as_deref(), notes)?;
    }
    Ok(result)
}

/// A file that was asked for, and that there may be nothing to put in.
pub struct Destination {
    file: NewFile,
    shown: String,
}

impl Destination {
    fn claim(path: &Path, inputs: &Inputs, languages: &Languages) -> Result<Self> {
        Ok(Self {
            file: claim_file(path, inputs, languages)?,
            shown: escape::path(path),
        })
    }

    pub fn save(self, what: &str, bytes: Option<&[u8]>, notes: &dyn Notes) -> Result<()> {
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

fn first_tests(
    data: Option<&FoundData>,
    edition: &Edition,
    options: &StressOptions,
    seed: u64,
    notes: &dyn Notes,
) -> Result<Vec<Test>> {
    // `--slow` takes only the edition from the data.
    let Some(data) = data.filter(|_| !options.slow) else {
        return Ok(Vec::new());
    };
    let mut tests = data.load(Some(seed), notes)?.tests;
    tests.retain(|test| !test.cases.is_empty());
    if let Some(name) = &options.test {
        tests.retain(|test| test.name == *name);
        if tests.is_empty() {
            return Err(Error::Invalid(format!(
                "the data has no test named `{}`",
                escape::visible(name)
            )));
        }
    }
    let mut restyled = Vec::new();
    for test in tests {
        if test.io == edition.io {
            restyled.push(test);
        } else {
            restyled.extend(edition.tests(&test.cases));
        }
    }
    Ok(restyled)
}

fn find(
    subject: Subject,
    options: &StressOptions,
    key: Key,
    coverage: &mut Coverage,
) -> Result<Found> {
    let budget = options.budget.unwrap_or(BUDGET);
    if options.slow {
        return Ok(match stress::hunt(subject, key, budget, coverage)? {
            Hunt::Failure(run) => Found::Failure(run.into()),
            Hunt::Slowest { run, time, copies } => {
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
            Finding::of_untidy_input(subject, stress::intolerances(subject)?, options.run.lang)
                .into(),
        ),
    })
}

fn command_to_repeat(options: &StressOptions, problem: &Problem, seed: u64) -> String {
    let mut words = vec![format!("tempter stress --seed {seed}")];
    if let Some(budget) = options.budget {
        words.push(format!("--budget {}", wording::duration(budget)));
    }
    if options.slow {
        words.push("--slow".into());
    }
    if options.run.lang != Lang::English {
        words.push(format!("--lang {}", options.run.lang.code()));
    }
    if options.no_patch {
        words.push("--no-patch".into());
    }
    words.extend(options.data.as_ref().map(DataSource::shell_words));
    if let Some(name) = &options.test {
        words.push(format!("--test={}", escape::shell_word(name.as_ref())));
    }
    words.extend(problem.shell_words());
    words.extend(options.run.shell_words());
    words.push(options.submission.shell_words());
    words.join(" ")
}
