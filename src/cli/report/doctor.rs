//! The result of `doctor`.

use super::Report;
use super::console::{CAUTION, paint};
use super::table::Table;
use crate::commands::doctor::DoctorResult;

impl Report for DoctorResult {
    fn text(&self) -> String {
        let mut table = Table::new(&["language", "extensions", ">time", ">memory", "version"]);
        for language in &self.languages {
            let version = match &language.error {
                Some(missing) => paint(CAUTION, missing),
                None => language.version.clone().unwrap_or_default(),
            };
            table.add([
                language.title.clone(),
                format!(".{}", language.extensions.join(" .")),
                format!("×{}", language.time_factor),
                format!("+{} MiB", language.extra_memory_mib),
                version,
            ]);
        }
        let mut text = table.text();
        for language in self.languages.iter().filter(|it| !it.lacks.is_empty()) {
            let lacks = language.lacks.join(" and no ");
            text += &format!(
                "\n{} has no {lacks} here. That changes no verdict.\n",
                language.title
            );
        }
        format!(
            "{text}\nConfinement, by self-test: {}\n",
            self.sandbox.summary
        )
    }
}
