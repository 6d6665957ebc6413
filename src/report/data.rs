//! Reports about data: the families, validation, a built dataset and an exported package.

use std::path::Path;

use serde_json::{Value, json};

use super::console::{BAD, GOOD, paint, table};
use super::{Report, count, number};
use crate::dataset::{Built, Problem, Validated};
use crate::export::{Format, Package};
use crate::generators;
use crate::plumbing::escape;

pub struct Families;

impl Report for Families {
    fn text(&self) -> String {
        let rows = generators::families()
            .map(|f| vec![f.kind.name().into(), f.name.into(), f.about.into()]);
        table(&["gen", "family", "what it is there to catch"], rows)
    }

    fn json(&self) -> Value {
        let families = generators::families()
            .map(|f| json!({"name": f.name, "kind": f.kind.name(), "about": f.about}));
        json!({"families": families.collect::<Value>()})
    }
}

impl Report for Vec<Validated> {
    fn text(&self) -> String {
        let line = |file: &Validated| match &file.outcome {
            Ok(cases) => format!(
                "{} {}: {}\n",
                paint(GOOD, "valid"),
                escape::visible(&file.file),
                count(*cases, "case")
            ),
            Err(problem) => format!("{} {problem}\n", paint(BAD, "invalid")),
        };
        self.iter().map(line).collect()
    }

    fn json(&self) -> Value {
        let entry = |file: &Validated| {
            let error = file.outcome.as_ref().err().map(|problem| match problem {
                Problem::Input(e) => json!({"line": e.line(), "column": e.column(), "case": e.case(), "message": e.cause()}),
                Problem::Answers(message) => json!({"line": null, "column": null, "case": null, "message": message}),
            });
            json!({"file": file.file, "valid": error.is_none(), "cases": file.outcome.as_ref().ok(), "error": error})
        };
        json!({"valid": self.iter().all(|file| file.outcome.is_ok()), "files": self.iter().map(entry).collect::<Value>()})
    }
}

impl Report for Built {
    fn text(&self) -> String {
        let rows = self.manifest.files.iter().map(|file| {
            let mut families = Vec::new();
            for name in file.families.iter().map(|family| family.name.as_str()) {
                if !families.contains(&name) {
                    families.push(name);
                }
            }
            vec![
                file.name.clone(),
                number(file.cases),
                number(file.yes),
                families.join(" "),
            ]
        });
        table(&["file", ">cases", ">YES", "families"], rows)
    }

    fn json(&self) -> Value {
        json!({"manifest": self.manifest})
    }
}

pub struct Exported<'a> {
    pub format: &'a Format,
    pub path: &'a Path,
    pub tests: usize,
    pub package: Package,
}

impl Report for Exported<'_> {
    fn text(&self) -> String {
        format!(
            "wrote {} with {}, for {}\n",
            escape::path(self.path),
            count(self.tests, "test"),
            self.format.systems
        )
    }

    fn json(&self) -> Value {
        json!({
            "format": self.format.name,
            "path": self.path.to_string_lossy(),
            "tests": self.tests,
            "files": self.package.files.keys().collect::<Vec<_>>(),
            "warnings": self.package.warnings,
        })
    }
}
