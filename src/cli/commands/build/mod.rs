//! `build`: a dataset on disk.

mod weaknesses;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::own_solutions::{self, OwnSolution};
use crate::Exit;
use crate::report::console::{self, Console};
use crate::report::mismatch::{promise_kept, verdict};
use crate::report::table::Table;
use crate::report::{Report, ladder, or_blank};
use tempter_judge::Verdict;
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;
use tempter_plumbing::notes::{Notes, Progress, WarningLog};
use tempter_plumbing::wording::{count, number};
use tempter_problem::dataset::{self, Ladder, Manifest, Plan, seed_or_fresh};

/// Make a dataset: inputs, answers and a manifest
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter build -o data
  tempter build -o data --suite plan.toml --seed 7 --force
  tempter build -o data --suite plan.toml --keep-data")]
pub struct Args {
    /// The folder to make
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// standard, hard, or a plan file
    #[arg(long, value_name = "NAME", default_value = "standard")]
    suite: PathBuf,
    /// In one version of tempter, a seed always gives the same bytes [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace an earlier dataset
    #[arg(long)]
    force: bool,
    /// Take up a changed story or solution and new hacks, and keep the tests that the folder has
    #[arg(long, conflicts_with = "seed")]
    keep_data: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    let result = build(args, console)?;
    console::show(&result, args.json)?;
    let has_failed = result.solutions.iter().any(OwnSolution::breaks_promise);
    Ok(Exit::ok_if(!has_failed))
}

#[derive(Serialize)]
struct BuildResult {
    manifest: Manifest,
    /// For an edition that names a reference solution.
    ladder: Option<Ladder>,
    solutions: Vec<OwnSolution>,
    warnings: Vec<String>,
}

fn build(args: &Args, notes: &dyn Notes) -> Result<BuildResult> {
    let notes = WarningLog::new(notes);
    let plan = Plan::find(&args.suite, &notes)?;
    let folder = dataset::claim_folder(&args.output, args.force || args.keep_data, &plan.inputs)?;
    plan.update_copies(&notes)?;
    let mut replaced = None;
    let mut built = if args.keep_data {
        dataset::restate(&plan, &args.output)?
    } else {
        replaced = dataset::manifest_in(&args.output).ok();
        let seed = seed_or_fresh(args.seed, &notes);
        notes.progress(Progress::Stage("making the data".into()));
        let built = dataset::build(&plan, seed, &notes);
        notes.progress(Progress::Finished);
        built?
    };
    built.manifest.plan = plan
        .path
        .as_deref()
        .and_then(|path| way_from(&args.output, path));
    folder.commit(&built.files()?)?;
    notes.status(format!(
        "wrote {} to {}",
        count(built.tests.len(), "test"),
        escape::path(&args.output)
    ));
    if let Some(old) = replaced.filter(|_| args.seed.is_none()) {
        notes.warn(format!(
            "these tests are new, and replace those of seed {0}. With the tempter that built those, `--force --seed {0}` makes them again. --keep-data always keeps them",
            old.seed
        ));
    }

    if plan.path.is_some() {
        let is_filled = !args.keep_data && plan.is_filled();
        let mut weaknesses = weaknesses::of(&plan, &built.tests, built.ladder.as_ref());
        if !is_filled {
            weaknesses.extend(weaknesses::survivors(
                &plan.edition,
                &built.tests,
                &args.output,
            ));
        }
        for weakness in weaknesses {
            notes.warn(weakness);
        }
    }
    let solutions =
        own_solutions::judge(&plan.edition, &built.tests, &notes).unwrap_or_else(|error| {
            notes.warn(format!("the plan's solutions could not be judged: {error}"));
            Vec::new()
        });
    for solution in &solutions {
        if let Some(complaint) = &solution.complaint {
            notes.warn(
                complaint.clone()
                    + &advice_to_harden(&plan, solution, &args.output).unwrap_or_default(),
            );
        }
    }
    Ok(BuildResult {
        manifest: built.manifest,
        ladder: built.ladder,
        solutions,
        warnings: notes.into_warnings(),
    })
}

/// For a solution that is meant to fail, and passes.
fn advice_to_harden(plan: &Plan, solution: &OwnSolution, data: &Path) -> Option<String> {
    let word = |path: &Path| escape::shell_word(path.as_ref());
    let program = plan.solutions_folder.as_ref()?.join(&solution.program);
    let project = if program.is_dir() { " --project" } else { "" };
    let command = format!(
        "tempter harden {} {} --data {}{project}",
        word(plan.path.as_ref()?),
        word(&program),
        word(data)
    );
    (solution.verdict == Some(Verdict::Accepted))
        .then(|| format!(". To search for a test that rejects it:\n    {command}"))
}

/// A relative path, so that the two can be moved together. The folder need not exist yet.
fn way_from(folder: &Path, file: &Path) -> Option<String> {
    let folder = std::path::absolute(folder).ok()?;
    let mut existing = folder
        .ancestors()
        .filter_map(|above| Some((above, above.canonicalize().ok()?)));
    let (above, real) = existing.next()?;
    let folder = real.join(folder.strip_prefix(above).ok()?);
    pathdiff::diff_paths(file.canonicalize().ok()?, folder)?
        .into_os_string()
        .into_string()
        .ok()
}

impl Report for BuildResult {
    fn text(&self) -> String {
        let mut table = Table::new(&["file", ">cases", ">YES", "families"]);
        for file in &self.manifest.files {
            let mut families = Vec::new();
            for family in &file.families {
                if !families.contains(&family.name) {
                    families.push(family.name.clone());
                }
            }
            table.add([
                file.name.clone(),
                number(file.cases),
                number(file.yes),
                families.join(" "),
            ]);
        }
        let mut sections = vec![table.text()];
        sections.extend(self.ladder.as_ref().map(ladder::text));
        let mut table = Table::new(&["your solution", "verdict", ">score", ""]);
        for solution in &self.solutions {
            table.add([
                escape::visible(&solution.program),
                verdict(solution.verdict),
                or_blank(solution.score, number),
                promise_kept(solution.as_promised, solution.folder),
            ]);
        }
        if !self.solutions.is_empty() {
            sections.push(table.text());
        }
        sections.join("\n")
    }
}
