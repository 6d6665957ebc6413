//! `init`: a plan, statements and solutions for a setter to edit.

use std::path::PathBuf;

use serde::Serialize;

use crate::Exit;
use crate::report::{Report, console};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::folder::{self, NewFolder, Tree, Written};
use tempter_plumbing::input::Inputs;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::{encoding, escape};
use tempter_problem::dataset::PLAN_FILE_NAME;
use tempter_problem::shipped;

/// Start your own edition: a plan, statements and solutions to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tempter init spring\n  tempter init spring --sides 5,7")]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// One subtask for each largest side
    #[arg(
        long,
        value_name = "N,...",
        value_delimiter = ',',
        default_value = "4,6,8"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=8))]
    sides: Vec<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    console::show(&init(args)?, args.json)?;
    Ok(Exit::OK)
}

#[derive(Serialize)]
struct InitResult {
    path: String,
    files: Vec<String>,
}

fn init(args: &Args) -> Result<InitResult> {
    if !args.sides.is_sorted_by(|smaller, larger| smaller < larger) {
        return Err(Error::Invalid(
            "--sides has to increase, as in 4,6,8".into(),
        ));
    }
    if folder::holds_files(&args.folder)? {
        let folder = escape::path(&args.folder);
        return Err(Error::Occupied(format!(
            "{folder} is not empty, and init replaces nothing"
        )));
    }
    let folder = NewFolder::claim(&args.folder, false, Written::default(), &Inputs::default())?;

    let mut files = Tree::from([(PLAN_FILE_NAME.into(), plan(args).into())]);
    for lang in [Lang::English, Lang::Chinese] {
        let name = format!("statement.{}.md", lang.code());
        files.insert(name, shipped::story(lang).into());
    }
    // No DFS passes every valid input, even of the original bounds.
    for (verdict, file) in [
        ("accepted", shipped::FRONTIER_DP),
        ("wrong_answer", shipped::WRONG_SOLUTIONS[0].file),
    ] {
        files.insert(
            format!("solutions/{verdict}/{}", file.name),
            file.text.into(),
        );
    }
    folder.commit(&files)?;
    Ok(InitResult {
        path: encoding::path_name(&args.folder),
        files: files.into_keys().collect(),
    })
}

/// The intended one and the too-slow one that suit boards of this side.
fn solutions(side: u32) -> (ReferenceSolution, Option<ReferenceSolution>) {
    match side {
        0..=4 => (ReferenceSolution::NoParity, None),
        // No file of 5×5 boards times out the no-parity DFS.
        5 => (ReferenceSolution::Plain, None),
        6 => (ReferenceSolution::Plain, Some(ReferenceSolution::NoParity)),
        _ => (ReferenceSolution::Frontier, Some(ReferenceSolution::Pruned)),
    }
}

fn plan(args: &Args) -> String {
    let mut subtasks = String::new();
    let mut name = String::new();
    for (&side, points) in args.sides.iter().zip(points(args.sides.len())) {
        let (intended, too_slow) = solutions(side);
        name = format!("up-to-{side}");
        subtasks += &format!("\n[[subtask]]\nname = \"{name}\"\npoints = {points}\n");
        subtasks +=
            &format!("rows = \"2..{side}\"\ncols = \"2..{side}\"\nintended = \"{intended}\"\n");
        if let Some(too_slow) = too_slow {
            subtasks += &format!("too_slow = \"{too_slow}\"\n");
        }
    }

    let side = args.sides.iter().copied().max().unwrap_or_default();
    let folder = args.folder.canonicalize().unwrap_or_default();
    let plan_name = folder.file_name().unwrap_or_default().to_string_lossy();
    shipped::PLAN
        .replace("{side}", &side.to_string())
        .replace("{time}", &(side * side).to_string())
        .replace("{subtasks}", &subtasks)
        .replace("{last}", &name)
        .replace("\"{name}\"", &toml::Value::from(&*plan_name).to_string())
}

/// A hundred in fives, with what is left over in the middle.
fn points(subtasks: usize) -> Vec<usize> {
    let each = 100 / subtasks / 5 * 5;
    let mut points = vec![each; subtasks];
    points[subtasks / 2] += 100 - each * subtasks;
    points
}

impl Report for InitResult {
    fn text(&self) -> String {
        let folder = escape::shell_word(self.path.as_ref());
        let mut text = format!(
            "wrote {} to {}\n",
            self.files.join(", "),
            escape::visible(&self.path)
        );
        text += "\nEdit them, and then:\n";
        text += &format!("    tempter build --suite {folder}/plan.toml -o data\n");
        text += "    tempter statement --data data -o statement.html\n";
        text + "    tempter export --format hydro --data data -o problem.zip\n"
    }
}
