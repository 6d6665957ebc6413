//! Version 2025-09 of the problem package, as BAPCtools takes it.

use serde::Serialize;
use serde_saphyr::FlowSeq;

use super::{Contents, Format, Package, Shape, kattis, latex};
use crate::plumbing::error::Result;
use crate::problem::shipped;

pub const FORMAT: Format = Format {
    name: "icpc",
    systems: "BAPCtools",
    shape: Shape::Named,
    package,
};

#[derive(Serialize)]
struct ProblemYaml<'a> {
    problem_format_version: &'static str,
    name: &'a str,
    uuid: String,
    source: &'a str,
    license: &'a str,
    credits: &'a str,
    limits: LimitKeys,
}

#[derive(Serialize)]
struct LimitKeys {
    time_limit: f64,
    memory: u64,
}

#[derive(Serialize)]
struct TestGroupYaml {
    output_validator_args: FlowSeq<[&'static str; 1]>,
}

fn package(contents: &Contents) -> Result<Package> {
    let edition = contents.edition;
    let mut package = kattis::shared_files(contents);
    let settings = ProblemYaml {
        problem_format_version: "2025-09",
        name: &edition.title,
        uuid: contents.uuid(),
        source: &edition.source,
        license: &edition.license,
        credits: &edition.author,
        limits: LimitKeys {
            time_limit: edition.time_limit.as_secs_f64(),
            memory: edition.memory_mib(),
        },
    };
    package.add_yaml("problem.yaml", &settings)?;
    package.add("statement/problem.en.tex", latex::statement(contents));
    package.add("answer_validators/validate.cpp", shipped::ANSWER_VALIDATOR);

    let group = TestGroupYaml {
        output_validator_args: FlowSeq(["case_sensitive"]),
    };
    package.add_yaml("data/sample/test_group.yaml", &group)?;
    package.add_yaml("data/secret/test_group.yaml", &group)?;
    for file in shipped::INVALID_INPUTS {
        package.add(format!("data/invalid_input/{}", file.name), file.text);
    }
    Ok(package)
}
