//! A package as Polygon builds one, for the tools that read those.

use super::solutions::{self, Earns};
use super::xml::Xml;
use super::{Contents, FileNames, Format, Package, Packaging, Shape};
use crate::dataset::Test;
use crate::typeset::latex;
use crate::{CREDIT, Statement, shipped};
use tempter_plumbing::error::Result;

pub const FORMAT: Format = Format {
    name: "polygon",
    systems: "p2d, CMS, the Codeforces Gym",
    ships_solutions: true,
    file_names: FileNames::Any,
    shape: Shape::Folder,
    packaging: Packaging::Either,
    package,
};

/// Polygon names languages in words.
const LANGUAGES: [(&str, &str); 10] = [
    ("en", "english"),
    ("zh", "chinese"),
    ("ru", "russian"),
    ("de", "german"),
    ("es", "spanish"),
    ("fr", "french"),
    ("ja", "japanese"),
    ("ko", "korean"),
    ("pt", "portuguese"),
    ("uk", "ukrainian"),
];

fn package(contents: &Contents) -> Result<Package> {
    let mut package = Package::default();
    let mut xml = Xml::new();
    let mebibytes = contents.roomy_mebibytes();
    xml.open(
        "problem",
        &[
            ("revision", "1"),
            ("short-name", &contents.edition.short_name),
        ],
    );
    add_statements(&mut package, &mut xml, contents, mebibytes);
    add_tests(&mut package, &mut xml, contents, mebibytes);
    add_programs(&mut package, &mut xml, contents);
    xml.open("properties", &[]);
    xml.empty(
        "property",
        &[("name", "source"), ("value", &contents.edition.source)],
    );
    xml.empty("property", &[("name", "original"), ("value", CREDIT)]);
    package.add("problem.xml", xml.finish());

    contents.warn_of_lost_images(true);
    if contents.edition.io.has_named_files() {
        contents
            .notes
            .warn("p2d cannot carry named files over, because DOMjudge has none".into());
    }
    contents.notes.warn("Polygon itself imports no package; enter these files there one by one, or convert the package with p2d".into());
    if contents.has_subtasks() {
        contents
            .notes
            .warn("p2d and CMS ignore groups and points, so set the subtasks on the site".into());
    }
    let millis = contents.edition.time_limit().as_millis();
    if !(250..=15_000).contains(&millis)
        || !millis.is_multiple_of(50)
        || !(4..=1024).contains(&mebibytes)
    {
        contents
            .notes
            .warn("Polygon takes 250 to 15,000 ms in steps of 50, and 4 to 1,024 MiB".into());
    }
    Ok(package)
}

fn language(statement: &Statement) -> &str {
    let known = LANGUAGES
        .iter()
        .find(|(code, _)| *code == statement.language);
    known.map_or(&statement.language, |(_, word)| word)
}

fn add_statements(package: &mut Package, xml: &mut Xml, contents: &Contents, mebibytes: u64) {
    xml.open("names", &[]);
    for statement in &contents.statements {
        xml.empty(
            "name",
            &[
                ("language", language(statement)),
                ("value", &statement.title),
            ],
        );
    }
    xml.close();

    xml.open("statements", &[]);
    for statement in &contents.statements {
        let language = language(statement);
        let path = format!("statements/{language}/problem.tex");
        xml.empty(
            "statement",
            &[
                ("language", language),
                ("charset", "UTF-8"),
                ("type", "application/x-tex"),
                ("path", &path),
            ],
        );

        let title = latex::escaped(&statement.title);
        let set = |text| latex::from_markdown(text, &statement.images);
        let mut sections = vec![
            ("legend", "", set(&statement.story)),
            ("input", "\\InputFile\n", set(&statement.input)),
            ("output", "\\OutputFile\n", set(&statement.output)),
        ];
        if let Some(subtasks) = &statement.subtasks {
            sections.push(("scoring", "\\Scoring\n", set(subtasks)));
        }
        let example = "\\Example\n\n\\begin{example}\n\\exmpfile{example.01}{example.01.a}%\n\\end{example}\n\n\\Note\n";
        sections.push(("notes", example, set(&statement.note)));
        let io = &contents.edition.io;
        let input = latex::escaped(io.input_file.as_deref().unwrap_or("standard input"));
        let output = latex::escaped(io.output_file.as_deref().unwrap_or("standard output"));
        let limits = format!(
            "{{{} seconds}}{{{mebibytes} megabytes}}",
            contents.seconds()
        );
        let mut whole = format!("\\begin{{problem}}{{{title}}}{{{input}}}{{{output}}}{limits}\n\n");
        for (name, heading, text) in sections {
            whole += &format!("{heading}{text}\n\n");
            package.add(
                format!("statement-sections/{language}/{name}.tex"),
                text + "\n",
            );
        }
        whole += "\\end{problem}\n";
        for folder in ["statements", "statement-sections"] {
            package.add_images(&format!("{folder}/{language}/"), statement);
        }
        package.add(path, whole);
        package.add(
            format!("statement-sections/{language}/name.tex"),
            title + "\n",
        );
        add_test(
            package,
            &format!("statements/{language}/example.01"),
            &contents.sample,
        );
    }
    xml.close();
}

fn add_test(package: &mut Package, name: &str, test: &Test) {
    package.add(name, &*test.input);
    package.add(format!("{name}.a"), test.answer_text());
}

/// The sample comes first, in group 0.
fn add_tests(package: &mut Package, xml: &mut Xml, contents: &Contents, mebibytes: u64) {
    let stages = contents.stages();
    let mut tests = vec![(&contents.sample, 0, 0)];
    for stage in &stages {
        let mut points = stage.subtask.points;
        for numbered in &stage.tests {
            if contents.has_subtasks() || numbered.test.cases != contents.sample.cases {
                // A complete group is worth the sum of its tests, so its first carries it all.
                tests.push((numbered.test, stage.number, std::mem::take(&mut points)));
            }
        }
    }

    contents.notes.warn(
        "CMS scores each test of this package by itself. There, set the task's score type to GroupMin".into(),
    );

    let io = &contents.edition.io;
    let [input, output] =
        [&io.input_file, &io.output_file].map(|name| name.as_deref().unwrap_or_default());
    xml.open("judging", &[("input-file", input), ("output-file", output)]);
    xml.open("testset", &[("name", "tests")]);
    xml.text(
        "time-limit",
        &contents.edition.time_limit().as_millis().to_string(),
    );
    xml.text("memory-limit", &(mebibytes * bytesize::MIB).to_string());
    xml.text("test-count", &tests.len().to_string());
    xml.text("input-path-pattern", "tests/%02d");
    xml.text("answer-path-pattern", "tests/%02d.a");
    xml.open("tests", &[]);
    for (number, (test, group, points)) in (1..).zip(tests) {
        add_test(package, &format!("tests/{number:02}"), test);
        let (group, points) = (group.to_string(), points.to_string());
        let mut attributes = vec![("method", "manual")];
        if number == 1 {
            attributes.push(("sample", "true"));
        }
        if contents.has_subtasks() {
            attributes.extend([("group", group.as_str()), ("points", points.as_str())]);
        }
        xml.empty("test", &attributes);
    }
    xml.close();
    if contents.has_subtasks() {
        xml.open("groups", &[]);
        let scored = stages
            .iter()
            .map(|stage| (stage.number, stage.subtask.points));
        for (name, points) in [(0, 0)].into_iter().chain(scored) {
            let (name, points) = (name.to_string(), points.to_string());
            xml.empty(
                "group",
                &[
                    ("name", &name),
                    ("points", &points),
                    ("points-policy", "complete-group"),
                    ("feedback-policy", "icpc"),
                ],
            );
        }
        xml.close();
    }
    xml.close();
    xml.close();
}

fn add_programs(package: &mut Package, xml: &mut Xml, contents: &Contents) {
    let mut add_source = |xml: &mut Xml, path: &str, text: &str| {
        package.add(path, text);
        xml.empty("source", &[("path", path), ("type", source_type(path))]);
        xml.close();
    };
    xml.open("assets", &[]);
    xml.open("checker", &[("type", "testlib")]);
    add_source(xml, "files/check.cpp", shipped::TESTLIB_CHECKER);
    xml.open("validators", &[]);
    xml.open("validator", &[]);
    add_source(
        xml,
        "files/validate.cpp",
        &shipped::input_validator(contents.edition, true),
    );
    xml.close();

    xml.open("solutions", &[]);
    for (index, solution) in solutions::chosen(contents).into_iter().enumerate() {
        let tag = match solution.earns {
            Earns::Everything if index == 0 => "main",
            Earns::Everything => "accepted",
            Earns::WrongAnswer => "wrong-answer",
            Earns::TimeLimit | Earns::Part(Some(_)) => "time-limit-exceeded",
            Earns::Part(None) | Earns::Crash => "rejected",
        };
        xml.open("solution", &[("tag", tag)]);
        add_source(
            xml,
            &format!("solutions/{tag}/{}", solution.name),
            &solution.text,
        );
    }
    xml.close();
    xml.close();
}

fn source_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("c") => "c.gcc",
        Some("java") => "java11",
        Some("py") => "python.3",
        Some("pas") => "pas.fpc",
        Some("kt") => "kotlin16",
        Some("go") => "go",
        Some("rs") => "rust",
        _ => "cpp.g++17",
    }
}
