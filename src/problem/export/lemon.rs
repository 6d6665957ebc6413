//! A contest for LemonLime: its `.cdf` file, and the tests under `data`.

use serde::Serialize;

use super::contents::{Numbered, Stage};
use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use tempter_plumbing::error::{Context, Result};

pub const FORMAT: Format = Format {
    name: "lemon",
    systems: "LemonLime",
    ships_solutions: false,
    file_names: FileNames::Any,
    shape: Shape::Folder,
    packaging: Packaging::NoZip(
        "LemonLime opens the .cdf file in a folder, so unpack the zip first",
    ),
    package,
};

/// `Task::Traditional`: a program that reads an input and writes an answer.
const TRADITIONAL: u32 = 0;
/// `Task::IgnoreSpacesMode`. Like tempter, it takes a blank at the end of a line, and wants the same lines.
const IGNORE_SPACES: u32 = 1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Contest<'a> {
    version: &'static str,
    contest_title: &'a str,
    tasks: [Task<'a>; 1],
    contestants: [(); 0],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Task<'a> {
    problem_title: &'a str,
    /// Without its extension.
    source_file_name: &'a str,
    input_file_name: String,
    output_file_name: String,
    standard_input_check: bool,
    standard_output_check: bool,
    task_type: u32,
    sub_folder_check: bool,
    comparison_mode: u32,
    diff_arguments: &'static str,
    real_precision: u32,
    special_judge: &'static str,
    /// LemonLime gives each of its compilers the default options.
    compiler_configuration: serde_json::Map<String, serde_json::Value>,
    answer_file_extension: &'static str,
    test_cases: Vec<TestCase>,
}

/// A subtask. It earns the least score of its files.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TestCase {
    full_score: u32,
    /// In milliseconds, and in MiB.
    time_limit: u128,
    memory_limit: u64,
    /// By their paths below `data`.
    input_files: Vec<String>,
    output_files: Vec<String>,
}

fn package(contents: &Contents) -> Result<Package> {
    let (name, io) = (&contents.edition.short_name, &contents.edition.io);
    let test_case = |stage: &Stage| {
        let paths = |extension: &str| {
            let path = |test: &Numbered| format!("{name}/{}.{extension}", test.number);
            stage.tests.iter().map(path).collect()
        };
        TestCase {
            full_score: stage.subtask.points,
            time_limit: contents.edition.time_limit().as_millis(),
            memory_limit: contents.mebibytes(),
            input_files: paths("in"),
            output_files: paths("out"),
        }
    };
    let title = &contents.statements[0].title;
    let task = Task {
        problem_title: title,
        source_file_name: name,
        input_file_name: io.input_file.clone().unwrap_or(format!("{name}.in")),
        output_file_name: io.output_file.clone().unwrap_or(format!("{name}.out")),
        standard_input_check: io.input_file.is_none(),
        standard_output_check: io.output_file.is_none(),
        task_type: TRADITIONAL,
        sub_folder_check: false,
        comparison_mode: IGNORE_SPACES,
        diff_arguments: "",
        real_precision: 3,
        special_judge: "",
        compiler_configuration: serde_json::Map::new(),
        answer_file_extension: "out",
        test_cases: contents.stages().iter().map(test_case).collect(),
    };
    let contest = Contest {
        version: "1.0",
        contest_title: title,
        tasks: [task],
        contestants: [],
    };
    contents.notes.warn(format!(
        "put each contestant's program at source/NAME/{name}.cpp, or with its own extension. The contest has \
         no place for the statement; `tempter statement` writes it"
    ));

    let mut package = contents.numbered(&format!("data/{name}/"));
    let text = serde_json::to_string_pretty(&contest).trying("write the contest")?;
    package.add(format!("{name}.cdf"), text + "\n");
    Ok(package)
}
