//! `init`: a plan, statements and solutions for a setter to edit.

use std::path::PathBuf;

use serde::Serialize;

use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::encoding;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;
use tempter_plumbing::folder::{self, NewFolder, Tree, Written};
use tempter_plumbing::input::Inputs;
use tempter_problem::dataset::PLAN_FILE_NAME;
use tempter_problem::{Phrases, shipped};

pub struct InitOptions {
    pub folder: PathBuf,
    /// The largest side of each subtask. There is at least one.
    pub sides: Vec<u32>,
}

#[derive(Serialize)]
pub struct InitResult {
    pub path: String,
    pub files: Vec<String>,
}

pub fn init(options: &InitOptions) -> Result<InitResult> {
    if !options
        .sides
        .is_sorted_by(|smaller, larger| smaller < larger)
    {
        return Err(Error::Invalid(
            "--sides has to increase, as in 4,6,8".into(),
        ));
    }
    if folder::holds_files(&options.folder)? {
        let folder = escape::path(&options.folder);
        return Err(Error::Occupied(format!(
            "{folder} is not empty, and init replaces nothing"
        )));
    }
    let folder = NewFolder::claim(
        &options.folder,
        false,
        Written::default(),
        &Inputs::default(),
    )?;

    let mut files = Tree::from([(PLAN_FILE_NAME.into(), plan(options).into())]);
    for code in ["en", "zh"] {
        let story = Phrases::of(code).map_or("", |phrases| phrases.story);
        files.insert(format!("statement.{code}.md"), story.into());
    }
    let strongest = options.sides.iter().map(|&side| solutions(side).0).max();
    let accepted = shipped::program_of(
        strongest
            .unwrap_or(ReferenceSolution::Plain)
            .max(ReferenceSolution::Plain),
    );
    for (verdict, file) in [
        ("accepted", accepted),
        ("wrong_answer", shipped::WRONG_SOLUTIONS[0].file),
    ] {
        files.insert(
            format!("solutions/{verdict}/{}", file.name),
            file.text.into(),
        );
    }
    folder.commit(&files)?;
    Ok(InitResult {
        path: encoding::path_name(&options.folder),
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
        _ => (ReferenceSolution::Pruned, Some(ReferenceSolution::Textbook)),
    }
}

fn plan(options: &InitOptions) -> String {
    let mut subtasks = String::new();
    let mut name = String::new();
    for (&side, points) in options.sides.iter().zip(points(options.sides.len())) {
        let (intended, too_slow) = solutions(side);
        name = format!("up-to-{side}");
        subtasks += &format!("\n[[subtask]]\nname = \"{name}\"\npoints = {points}\n");
        subtasks +=
            &format!("rows = \"2..{side}\"\ncols = \"2..{side}\"\nintended = \"{intended}\"\n");
        if let Some(too_slow) = too_slow {
            subtasks += &format!("too_slow = \"{too_slow}\"\n");
        }
    }

    let side = options.sides.iter().copied().max().unwrap_or_default();
    let folder = options.folder.canonicalize().unwrap_or_default();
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
