//! `stress`: the smallest input on which a program fails, or the one that takes it longest.

mod many;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::programs::{Programs, is_collection};
use crate::options::{LangChoice, RunArgs};
use crate::report::console::{self, Console};
use crate::report::finding::{Finding, Slowness};
use crate::report::stress::StressResult;
use crate::{Exit, report};
use many::ManyResults;
use tempter_debug::diagnose::Failure;
use tempter_debug::explain::{self, Depth};
use tempter_debug::feedback::Feedback;
use tempter_debug::patch::{Compilable, NoPatch};
use tempter_debug::stress::{self, Coverage, Run, Slowest, Subject};
use tempter_generators::Key;
use tempter_judge::run::{Languages, Prepared, Program, Runner, Submission};
use tempter_judge::{RunOptions, Verdict, claim_file};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::{Notes, Progress};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{encoding, escape, wording};
use tempter_problem::dataset::{DataSource, FoundData, Problem, Test, seed_or_fresh};
use tempter_problem::{Edition, parse_time};

const BUDGET: Duration = Duration::from_secs(10);
const PATCH_BUDGET: Duration = Duration::from_secs(30);

/// Find the smallest input on which a program fails, and the line that is to blame
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter stress solution.cpp --patch fix.diff
  tempter stress --budget 2s -o found.in -- python3 solution.py
  tempter stress solution.cpp --slow --budget 3s
  tempter stress class --budget 5s")]
pub struct Args {
    /// A source file or an executable. Several, or a folder or an archive of them, give a table.
    #[arg(
        value_name = "PROGRAM",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    programs: Vec<PathBuf>,
    /// A command to run instead
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The same seed gives the same counter-example [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search after one pass over every kind of file, for each program [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    budget: Option<Duration>,
    /// Search for the valid case that takes the program longest
    #[arg(long)]
    slow: bool,
    /// Run these tests first, under their limits: a folder, an archive or one input file
    #[arg(long, value_name = "DATA", group = "tests")]
    data: Option<PathBuf>,
    /// The same for a suite or a plan file, made from the seed
    #[arg(long, value_name = "NAME", group = "tests")]
    suite: Option<PathBuf>,
    /// Of those, run only the test of this name
    #[arg(long, value_name = "NAME", requires = "tests", conflicts_with = "slow")]
    test: Option<String>,
    /// Save the input that is found
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save the patch, if one is found. The program's own file is never changed.
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Save a page that shows the source beside the maze and the walk
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Do not search for a patch
    #[arg(long, conflicts_with_all = ["patch", "patch_budget"])]
    no_patch: bool,
    /// How long to search for a patch [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    patch_budget: Option<Duration>,
    /// A plan whose edition to go by
    #[arg(long, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// The language of the explanation and of the page
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: LangChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    /// Whether it is given more than one program, or a place that may hold more.
    fn gives_table(&self) -> bool {
        let holds_many =
            |path: &PathBuf| is_collection(path) && !(path.is_dir() && self.run_options().project);
        self.programs.len() > 1 || self.programs.iter().any(holds_many)
    }

    /// Each file that it may write, after its flag.
    fn outputs(&self) -> Vec<(&'static str, &Path)> {
        let outputs = [
            ("--output", &self.output),
            ("--patch", &self.patch),
            ("--html", &self.html),
        ];
        outputs
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
            .collect()
    }

    fn check_outputs(&self) -> Result<()> {
        let outputs = self.outputs();
        let for_one = outputs
            .first()
            .map(|(flag, _)| *flag)
            .or(self.slow.then_some("--slow"));
        if let Some(flag) = for_one.filter(|_| self.gives_table()) {
            return Err(Error::Invalid(format!(
                "{flag} is for one program, and not for several"
            )));
        }
        let absolute = |path: &Path| std::path::absolute(path).ok();
        for (index, (flag, path)) in outputs.iter().enumerate() {
            if let Some((earlier, _)) = outputs[..index]
                .iter()
                .find(|(_, other)| absolute(other) == absolute(path))
            {
                return Err(Error::Invalid(format!(
                    "{earlier} and {flag} name the same file"
                )));
            }
        }
        Ok(())
    }

    /// Tests to run first, whatever the budget. The edition is theirs too.
    fn source(&self) -> Option<DataSource> {
        let data = self.data.clone().map(DataSource::Data);
        data.or(self.suite.clone().map(DataSource::Suite))
    }

    fn run_options(&self) -> RunOptions {
        RunOptions {
            lang: self.lang.into(),
            ..self.run.options()
        }
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    args.check_outputs()?;
    let problem = Problem::find(args.problem.as_deref(), console)?;
    let data = args
        .source()
        .map(|data| data.find_for(&problem, None, console));
    let data = data.transpose()?;
    let (edition, limits_from) = match &data {
        Some(data) if problem.path.is_none() => (data.edition(), data.limits_from()),
        _ => (&problem.edition, problem.path.as_deref().map(escape::path)),
    };
    let mut options = args.run_options();
    if args.gives_table() && args.programs.iter().any(|path| is_collection(path)) {
        options = options.for_strangers();
    }
    let runner = options.runner(edition, limits_from, console)?;
    let programs = Programs::at(&args.programs, options.project, &runner.settings, console)?;
    let submissions = programs.and_command(&args.command).submissions;

    let mut data_inputs = Inputs::default();
    data_inputs.add_all(&problem.inputs);
    if let Some(data) = &data {
        data_inputs.add_all(data.inputs());
    }
    let inputs = options.inputs_with(&data_inputs, &submissions);
    let claim = |path: &Option<PathBuf>| {
        let claim = |path| Destination::claim(path, &inputs, &runner.settings.languages);
        path.as_deref().map(claim).transpose()
    };
    let files = [
        claim(&args.output)?,
        claim(&args.patch)?,
        claim(&args.html)?,
    ];

    let seed = seed_or_fresh(args.seed, console);
    let session = Session {
        args,
        runner: &runner,
        problem: &problem,
        edition,
        first_tests: first_tests(data.as_ref(), edition, args, seed, console)?,
        seed,
        notes: console,
    };
    if args.gives_table() {
        let results = ManyResults::of(&session, &submissions)?;
        console::show(&results, args.json)?;
        return Ok(Exit::ok_if(results.are_all_accepted()));
    }
    let result = session.explain(&submissions[0], files)?;
    Ok(Exit::ok_if(result.verdict == Verdict::Accepted))
}

/// What is the same for every program.
struct Session<'a> {
    args: &'a Args,
    runner: &'a Runner,
    problem: &'a Problem,
    edition: &'a Edition,
    first_tests: Vec<Test>,
    seed: u64,
    notes: &'a dyn Notes,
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
    fn search(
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
            command: Some(self.command_to_repeat(submission)),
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
    fn explain(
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
        let key = Key::new(self.seed).child("check");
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
            let check =
                stress::final_check(self.subject(&mended.submission, &mended.program), key)?;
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
            let mut explanation =
                explain::explain(self.subject(compiled, program), failure, tracer, depth, key)?;
            if let Some(mended) = &compilable {
                explanation.patch = explanation.patch.map(|patch| mended.before(patch));
            }
            notes.progress(Progress::Finished);
            result.feedback = Some(Feedback::from_explanation(&explanation, Some(&run), true));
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

    fn command_to_repeat(&self, submission: &Submission) -> String {
        let Self {
            args,
            problem,
            seed,
            ..
        } = self;
        let mut words = vec![format!("tempter stress --seed {seed}")];
        if let Some(budget) = args.budget {
            words.push(format!("--budget {}", wording::duration(budget)));
        }
        if args.slow {
            words.push("--slow".into());
        }
        if args.run_options().lang != Lang::English {
            words.push(format!("--lang {}", args.run_options().lang.code()));
        }
        if args.no_patch {
            words.push("--no-patch".into());
        }
        words.extend(args.source().map(|data| data.shell_words()));
        if let Some(name) = &args.test {
            words.push(format!("--test={}", escape::shell_word(name.as_ref())));
        }
        words.extend(problem.shell_words());
        words.extend(args.run_options().shell_words());
        words.push(submission.shell_words());
        words.join(" ")
    }
}

/// A file that was asked for, and that there may be nothing to put in.
struct Destination {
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

fn first_tests(
    data: Option<&FoundData>,
    edition: &Edition,
    args: &Args,
    seed: u64,
    notes: &dyn Notes,
) -> Result<Vec<Test>> {
    // `--slow` takes only the edition from the data.
    let Some(data) = data.filter(|_| !args.slow) else {
        return Ok(Vec::new());
    };
    let mut tests = data.load(Some(seed), notes)?.tests;
    tests.retain(|test| !test.cases.is_empty());
    if let Some(name) = &args.test {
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
