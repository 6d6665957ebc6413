use std::path::PathBuf;

use crate::Exit;
use crate::commands::generate::{GenerateOptions, Wanted, generate, list};
use tempter_generators::Ranges;
use tempter_judge::claim_file;
use tempter_maze::{Size, Span};
use tempter_plumbing::error::Result;
use tempter_problem::dataset::Problem;

use crate::report::console::{self, Console};
use tempter_judge::run::Languages;
use tempter_plumbing::notes::Notes;
use tempter_plumbing::output::NewFile;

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

impl From<RangeArgs> for Ranges {
    fn from(args: RangeArgs) -> Self {
        Self {
            rows: args.rows,
            cols: args.cols,
            time: args.time,
            walls: args.walls,
        }
    }
}

pub fn run(args: Args, console: &Console) -> Result<Exit> {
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
    let wanted = match args.kind {
        Kind::List { json } => return show_list(file, json),
        Kind::Random { cases, ranges, yes } => Wanted::Random {
            cases,
            ranges: ranges.into(),
            yes,
        },
        Kind::Catch { fault, file } => Wanted::Catch {
            fault,
            file: file.into(),
        },
        Kind::Edge { family } => Wanted::Edge { family },
        Kind::Adversarial {
            family,
            cases,
            ranges,
        } => Wanted::Adversarial {
            family,
            cases,
            ranges: ranges.into(),
        },
        Kind::Exhaustive { rows, cols, time } => Wanted::Exhaustive {
            size: Size::new(rows, cols),
            time,
        },
    };
    let options = GenerateOptions {
        wanted,
        seed: args.seed,
        edition,
    };
    let mut write = |text: &str| match &mut file {
        Some(file) => file.append(text.as_bytes()),
        None => console::data(text.as_bytes()),
    };
    let generated = generate(&options, &mut write, console);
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
