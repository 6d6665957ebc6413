//! What this machine can judge, and how safely.

use serde_json::{Value, json};

use super::console::{CAUTION, paint, table};
use super::{Report, judge};
use crate::plumbing::error::Result;
use crate::run::{Confinement, Language};

pub struct Checkup<'a> {
    pub confinement: Confinement,
    /// Each with its version, or with what is missing.
    pub languages: Vec<(&'a Language, Result<String>)>,
}

impl Report for Checkup<'_> {
    fn text(&self) -> String {
        let rows = self.languages.iter().map(|(language, version)| {
            vec![
                language.title.clone(),
                language
                    .extensions
                    .iter()
                    .map(|extension| format!(".{extension}"))
                    .collect::<Vec<_>>()
                    .join(" "),
                format!("×{}", language.time_factor),
                format!("+{} MiB", language.extra_memory_mib),
                version
                    .as_ref()
                    .map_or_else(|missing| paint(CAUTION, missing), String::clone),
            ]
        });
        let table = table(
            &["language", "extensions", ">time", ">memory", "version"],
            rows,
        );
        format!("{table}\nConfinement, by self-test: {}\n", self.confinement)
    }

    fn json(&self) -> Value {
        let languages = self.languages.iter().map(|(language, version)| {
            json!({
                "name": language.key,
                "extensions": language.extensions,
                "time_factor": language.time_factor,
                "extra_memory_mib": language.extra_memory_mib,
                "found": version.is_ok(),
                "version": version.as_ref().ok(),
                "error": version.as_ref().err().map(ToString::to_string),
            })
        });
        json!({"sandbox": judge::confinement(self.confinement), "languages": languages.collect::<Value>()})
    }
}
