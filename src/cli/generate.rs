use std::path::PathBuf;

use super::{Exit, options};
use crate::generators::{
    self, ADVERSARIAL, EDGE, Family, Key, Ledger, RANDOM, Request, Scope, Span,
};
use crate::maze::{Case, TERMINATOR, limits};
use crate::plumbing::error::{Result, refused};
use crate::plumbing::files::NewFile;
use crate::report::data::Families;
use crate::report::{console, count};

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
    /// The same seed and options always give the same bytes [default: drawn and printed]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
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
        cases: u64,
        #[command(flatten)]
        ranges: Ranges,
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
        cases: u64,
        #[command(flatten)]
        ranges: Ranges,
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
struct Ranges {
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

impl Ranges {
    fn over(&self, scope: Scope) -> Scope {
        scope.narrowed([self.rows, self.cols, self.time, self.walls])
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let key = || Key::new(options::seed(args.seed));
    let mut sink = Sink::open(args.output)?;
    match args.kind {
        Kind::List { json } => match sink.file {
            Some(file) => {
                return file
                    .commit(console::plain(&Families, json).as_bytes())
                    .map(|()| Exit::OK);
            }
            None => return console::show(&Families, json).map(|()| Exit::OK),
        },
        Kind::Random { cases, ranges, yes } => {
            let request = Request::new(
                &RANDOM,
                Scope {
                    yes,
                    ..ranges.over(RANDOM.scope)
                },
                key(),
            )?;
            generators::stream(&[request], cases, |cases| sink.write(cases))?;
        }
        Kind::Edge { family } => {
            let (families, key) = (chosen(family, &EDGE)?, key());
            for family in families {
                let groups = Request::new(family, family.scope, key)?.part(
                    None,
                    None,
                    &mut Ledger::default(),
                )?;
                sink.write(&groups.concat())?;
            }
        }
        Kind::Adversarial {
            family,
            cases,
            ranges,
        } => {
            let (families, key) = (chosen(family, &ADVERSARIAL)?, key());
            let requests = families
                .into_iter()
                .map(|family| Request::new(family, ranges.over(family.scope), key));
            generators::stream(&requests.collect::<Result<Vec<_>>>()?, cases, |cases| {
                sink.write(cases)
            })?;
        }
        Kind::Exhaustive { rows, cols, time } => {
            let every_time = Span::new(1, (u64::from(rows) * u64::from(cols)).max(1));
            let (total, cases) = generators::exhaustive(rows, cols, time.unwrap_or(every_time))?;
            console::aside(format!("writing {}", count(total, "case")));
            let mut cases = cases.peekable();
            while cases.peek().is_some() {
                sink.write(&cases.by_ref().take(4096).collect::<Vec<_>>())?;
            }
        }
    }
    sink.finish().map(|()| Exit::OK)
}

fn chosen(name: Option<String>, line_up: &[&'static Family]) -> Result<Vec<&'static Family>> {
    let Some(name) = name else {
        return Ok(line_up.into());
    };
    let family = generators::family(&name)?;
    if family.kind.name() != line_up[0].kind.name() {
        return Err(refused!(
            "`{name}` belongs to `tempter gen {}`",
            family.kind.name()
        ));
    }
    Ok(vec![family])
}

/// The file being written.
struct Sink {
    file: Option<NewFile>,
    cases: usize,
    is_within_limits: bool,
}

impl Sink {
    fn open(output: Option<PathBuf>) -> Result<Self> {
        let file = output
            .filter(|path| path.as_os_str() != "-")
            .map(|path| NewFile::create(&path))
            .transpose()?;
        Ok(Self {
            file,
            cases: 0,
            is_within_limits: true,
        })
    }

    fn write(&mut self, cases: &[Case]) -> Result<()> {
        let mut text = String::new();
        cases.iter().for_each(|case| case.write(&mut text));
        self.cases += cases.len();
        self.is_within_limits &= cases.iter().all(Case::is_within_limits);
        match &mut self.file {
            Some(file) => file.append(text.as_bytes()),
            None => console::data(text.as_bytes()),
        }
    }

    fn finish(self) -> Result<()> {
        let last = TERMINATOR.as_bytes();
        self.file
            .map_or_else(|| console::data(last), |file| file.commit(last))?;
        if !self.is_within_limits {
            console::note(limits::beyond());
        }
        if self.cases > limits::MAX_CASES {
            console::note(format!(
                "a contest's limit is {} in a file",
                count(limits::MAX_CASES, "case")
            ));
        }
        Ok(())
    }
}
