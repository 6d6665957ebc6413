//! `gen`: one input file, written as it is made.

use std::path::PathBuf;

use serde::Serialize;

use crate::Exit;
use crate::report::Report;
use crate::report::console::{self, Console};
use crate::report::table::Table;
use tempter_faults::cheats;
use tempter_generators::{
    ADVERSARIAL, EDGE, Exhaustive, Family, Key, RANDOM, Ranges, Request, Scope,
};
use tempter_judge::claim_file;
use tempter_judge::run::Languages;
use tempter_maze::{Bounds, Case, Framing, Size, Span};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::output::NewFile;
use tempter_plumbing::wording::count;
use tempter_problem::dataset::{Problem, seed_or_fresh};
use tempter_problem::{Edition, dataset};

/// Cases written at a time.
const BATCH: usize = 4096;

/// Write one input file of generated mazes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter gen random --cases 20 --seed 1
  tempter gen adversarial --family gaps -o gaps.in
  tempter gen list")]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
    /// In one version of tempter, a seed and options always give the same bytes [default: drawn and printed]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// A plan or a dataset, whose I/O style is used, and whose bounds are the default ranges
    #[arg(long, global = true, value_name = "PLAN")]
    problem: Option<PathBuf>,
    /// Write here instead of to standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Mixed sizes and walls, with T chosen from what each board allows
    #[command(after_help = "\
Examples:
  tempter gen random --cases 2000 -o random.in
  tempter gen random --rows 6 --cols 5..6 --walls 10..20 --yes 80")]
    Random {
        #[arg(long, value_name = "N", default_value_t = 100, help = "How many cases")]
        #[arg(value_parser = clap::value_parser!(u64).range(1..))]
        cases: u64,
        #[command(flatten)]
        ranges: RangeArgs,
        /// The share of YES [default: 50, or what the ranges allow]
        #[arg(long, value_name = "PERCENT")]
        yes: Option<u32>,
    },
    /// Boundary cases on every board shape
    #[command(
        after_help = "Examples:\n  tempter gen edge -o edge.in\n  tempter gen edge --family corners"
    )]
    Edge {
        /// One family from `gen list` [default: all]
        #[arg(long, value_name = "NAME")]
        family: Option<String>,
    },
    /// Cases aimed at particular mistakes
    #[command(after_help = "\
Examples:
  tempter gen adversarial --cases 60
  tempter gen adversarial --family near-miss --rows 6 --cols 6 --cases 10")]
    Adversarial {
        /// One family from `gen list` [default: each in turn]
        #[arg(long, value_name = "NAME")]
        family: Option<String>,
        #[arg(long, value_name = "N", default_value_t = 100, help = "How many cases")]
        #[arg(value_parser = clap::value_parser!(u64).range(1..))]
        cases: u64,
        #[command(flatten)]
        ranges: RangeArgs,
    },
    /// Every case of one board size
    #[command(
        after_help = "Examples:\n  tempter gen exhaustive --rows 2 --cols 3\n  tempter gen exhaustive --rows 3 --cols 3 --time 4..8"
    )]
    Exhaustive {
        #[arg(long, value_name = "N", help = "Rows")]
        rows: u32,
        #[arg(long, value_name = "M", help = "Columns")]
        cols: u32,
        /// Values of T [default: from 1 to the number of cells]
        #[arg(long, value_name = "A..B")]
        time: Option<Span>,
    },
    /// Cases that catch one fault of the catalogue, within an edition
    #[command(
        after_help = "Examples:\n  tempter gen catch door-crossed\n  tempter gen catch signed-parity --problem plan.toml"
    )]
    Catch {
        /// As `audit` names it
        fault: String,
        /// Which file to write, where it takes several
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
        file: u16,
    },
    /// Every family, and what it is there to catch
    #[command(after_help = "Examples:\n  tempter gen list\n  tempter gen list --json")]
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

/// Inclusive ranges. An adversarial family has defaults of its own.
#[derive(clap::Args)]
struct RangeArgs {
    /// Rows, from 1 to 8 [default for random: 2..6]
    #[arg(long, value_name = "A..B")]
    rows: Option<Span>,
    /// Columns, from 1 to 8 [default for random: 2..6]
    #[arg(long, value_name = "A..B")]
    cols: Option<Span>,
    /// Values of T [default: 1..49]
    #[arg(long, value_name = "A..B")]
    time: Option<Span>,
    /// Walls, in percent of the cells [default for random: 0..40]
    #[arg(long, value_name = "A..B")]
    walls: Option<Span>,
}

impl From<&RangeArgs> for Ranges {
    fn from(args: &RangeArgs) -> Self {
        Self {
            rows: args.rows,
            cols: args.cols,
            time: args.time,
            walls: args.walls,
        }
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    let Problem {
        edition, inputs, ..
    } = Problem::find(args.problem.as_deref(), console)?;
    let mut file = None;
    if let Some(path) = &args.output
        && path.as_os_str() != "-"
    {
        file = Some(claim_file(path, &inputs, &Languages::load(None, None)?)?);
    }
    if args.seed.is_some()
        && matches!(
            args.kind,
            Kind::List { .. } | Kind::Exhaustive { .. } | Kind::Catch { .. }
        )
    {
        console.warn("--seed has no effect here, where nothing is drawn".into());
    }
    if let Kind::List { json } = args.kind {
        return show_list(file, json);
    }
    let mut write = |text: &str| match &mut file {
        Some(file) => file.append(text.as_bytes()),
        None => console::data(text.as_bytes()),
    };
    let generated = generate(args, &edition, &mut write, console);
    if let Some(file) = file
        && generated.is_ok()
    {
        file.commit(b"")?;
    }
    Exit::after_stream(generated)
}

fn show_list(file: Option<NewFile>, as_json: bool) -> Result<Exit> {
    match file {
        Some(file) => file.commit(console::plain(&list(), as_json).as_bytes())?,
        None => console::show(&list(), as_json)?,
    }
    Ok(Exit::OK)
}

struct GenerateResult {
    cases: usize,
    is_within_bounds: bool,
}

/// `write` is given the file's text, piece by piece.
fn generate(
    args: &Args,
    edition: &Edition,
    write: &mut dyn FnMut(&str) -> Result<()>,
    notes: &dyn Notes,
) -> Result<GenerateResult> {
    let Edition { bounds, io, .. } = edition;
    let mut result = GenerateResult {
        cases: 0,
        is_within_bounds: true,
    };
    // These wait for their count, where only making them tells it.
    let mut held = String::new();
    let mut known_count = args.kind.count()?;
    let is_one_file = matches!(args.kind, Kind::Catch { .. }) || known_count == Some(1);
    if io.cases == Framing::Single && !is_one_file {
        notes.remark("a file of this edition holds one case, so only the first is written".into());
        known_count = Some(1);
    }
    make(args, edition, notes, &mut |mut cases| {
        if io.cases == Framing::Single {
            cases = &cases[..cases.len().min(1 - result.cases)];
        }
        let mut text = io.cases_text(cases);
        match known_count {
            Some(count) if result.cases == 0 => text.insert_str(0, &io.opening(count)),
            None if io.cases == Framing::Count => held += &std::mem::take(&mut text),
            _ => {}
        }
        result.cases += cases.len();
        result.is_within_bounds &= bounds.allow_each(cases);
        write(&text)
    })?;
    if known_count.is_none() {
        write(&(io.opening(result.cases as u64) + &held))?;
    }
    write(io.closing())?;
    remark_on(&result, bounds, notes);
    Ok(result)
}

impl Kind {
    /// How many cases there will be, if that is known before they are made.
    fn count(&self) -> Result<Option<u64>> {
        Ok(match self {
            Self::Random { cases, .. } | Self::Adversarial { cases, .. } => Some(*cases),
            Self::Exhaustive { rows, cols, time } => {
                Some(every_case(Size::new(*rows, *cols), *time)?.count)
            }
            Self::Edge { .. } | Self::Catch { .. } | Self::List { .. } => None,
        })
    }
}

fn every_case(size: Size, time: Option<Span>) -> Result<Exhaustive> {
    let cells = u64::from(size.rows) * u64::from(size.cols);
    tempter_generators::exhaustive(size, time.unwrap_or(Span::new(1, cells.max(1))))
}

fn make(
    args: &Args,
    edition: &Edition,
    notes: &dyn Notes,
    sink: &mut dyn FnMut(&[Case]) -> Result<()>,
) -> Result<()> {
    let key = || Key::new(seed_or_fresh(args.seed, notes));
    let bounds = edition.bounds;
    let usual = |family: &Family| family.scope.fitted_to(&bounds);
    match &args.kind {
        Kind::Random { cases, ranges, yes } => {
            let scope = Scope {
                yes: *yes,
                ..usual(&RANDOM).with(ranges.into())
            };
            tempter_generators::stream(&[Request::new(&RANDOM, scope, key())?], *cases, sink)
        }
        Kind::Edge { family } => {
            let families = chosen(family.as_deref(), &EDGE)?;
            let key = key();
            for family in families {
                sink(&Request::new(family, usual(family), key)?.every_variant()?)?;
            }
            Ok(())
        }
        Kind::Adversarial {
            family,
            cases,
            ranges,
        } => {
            let families = chosen(family.as_deref(), &ADVERSARIAL)?;
            let key = key();
            let may_leave_out = families.len() > 1 && bounds != Edition::default().bounds;
            let mut requests = Vec::new();
            for family in families {
                if ranges.walls.is_some() && !family.takes_walls() {
                    notes.warn(format!(
                        "--walls has no effect on the family `{}`",
                        family.name
                    ));
                }

                let request = Request::new(family, usual(family).with(ranges.into()), key)?;
                let request = if may_leave_out {
                    request.optional(bounds)
                } else {
                    request
                };
                if may_leave_out && request.group(0).is_err() {
                    notes.remark(format!(
                        "left out the family `{}`: it has nothing within these bounds",
                        family.name
                    ));
                } else {
                    requests.push(request);
                }
            }
            tempter_generators::stream(&requests, *cases, sink)
        }
        Kind::List { .. } => Ok(()),
        Kind::Catch { fault, file } => sink(&catching(edition, fault, (*file).into(), notes)?),
        Kind::Exhaustive { rows, cols, time } => {
            let all = every_case(Size::new(*rows, *cols), *time)?;
            notes.status(format!("writing {}", count(all.count, "case")));
            let mut cases = all.cases();
            loop {
                let batch: Vec<Case> = cases.by_ref().take(BATCH).collect();
                if batch.is_empty() {
                    return Ok(());
                }
                sink(&batch)?;
            }
        }
    }
}

fn catching(edition: &Edition, name: &str, number: usize, notes: &dyn Notes) -> Result<Vec<Case>> {
    let found = match (cheats::named(name), tempter_faults::named(name)) {
        (Some(cheat), _) => dataset::catching_cheat(edition, cheat),
        (None, Some(fault)) => dataset::catching(edition, fault),
        (None, None) => {
            let name = escape::visible(name);
            return Err(Error::Invalid(format!(
                "there is no fault `{name}`; `tempter audit` names them all"
            )));
        }
    };
    let Some((subtask, runs)) = found else {
        return Err(Error::Impossible(format!(
            "a search found no fair input within these bounds that shows `{name}`"
        )));
    };
    let stage = edition.stage(subtask);
    let fairness = dataset::fit(edition, &stage).fairness();
    let mut files: Vec<Vec<Case>> = Vec::new();
    for run in runs {
        let joined = files.last().map(|last| [&last[..], &run].concat());
        match joined.filter(|cases| cases.len() <= stage.bounds.max_cases && fairness.allows(cases))
        {
            Some(cases) => *files.last_mut().expect("it was joined to the last") = cases,
            None => files.push(run),
        }
    }
    if subtask.is_some() {
        notes.remark(format!("this is for the subtask `{}`", stage.name));
    }
    let needed = count(files.len(), "file");
    if number > files.len() {
        return Err(Error::Invalid(format!("`{name}` takes only {needed}")));
    }
    if files.len() > 1 {
        notes.remark(format!(
            "`{name}` takes {needed}, and this is number {number}; --file gives the others"
        ));
    }
    Ok(files.swap_remove(number - 1))
}

fn chosen(name: Option<&str>, line_up: &[&'static Family]) -> Result<Vec<&'static Family>> {
    let Some(name) = name else {
        return Ok(line_up.into());
    };
    let family = tempter_generators::family(name)?;
    let kind = family.kind.name();
    if kind != line_up[0].kind.name() {
        return Err(Error::Invalid(format!(
            "`{name}` belongs to `tempter gen {kind}`"
        )));
    }
    Ok(vec![family])
}

fn remark_on(result: &GenerateResult, bounds: &Bounds, notes: &dyn Notes) {
    if !result.is_within_bounds {
        notes.remark(bounds.exceeded());
    }
    if result.cases > bounds.max_cases {
        notes.remark(format!(
            "a contest's limit is {} in a file",
            count(bounds.max_cases, "case")
        ));
    }
}

#[derive(Serialize)]
struct FamilyList {
    families: Vec<ListedFamily>,
}

#[derive(Serialize)]
struct ListedFamily {
    name: &'static str,
    kind: &'static str,
    about: &'static str,
}

fn list() -> FamilyList {
    let listed = |family: &Family| ListedFamily {
        name: family.name,
        kind: family.kind.name(),
        about: family.about,
    };
    FamilyList {
        families: tempter_generators::families().map(listed).collect(),
    }
}

impl Report for FamilyList {
    fn text(&self) -> String {
        let mut table = Table::new(&["gen", "family", "what it is there to catch"]);
        for family in &self.families {
            table.add([family.kind, family.name, family.about].map(String::from));
        }
        table.text()
    }
}
