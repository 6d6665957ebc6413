//! Results about data: the families, validation, a built dataset and an exported package.

use super::console::{BAD, GOOD, paint};
use super::table::Table;
use super::{Report, ladder, or_blank};
use crate::commands::build::BuildResult;
use crate::commands::export::ExportResult;
use crate::commands::generate::FamilyList;
use crate::commands::init::InitResult;
use crate::commands::validate::ValidateResult;
use crate::plumbing::escape::{self, visible};
use crate::plumbing::wording::{count, number};

impl Report for FamilyList {
    fn text(&self) -> String {
        let mut table = Table::new(&["gen", "family", "what it is there to catch"]);
        for family in &self.families {
            table.add([family.kind, family.name, family.about].map(String::from));
        }
        table.text()
    }
}

impl Report for ValidateResult {
    fn text(&self) -> String {
        let mut text = String::new();
        for file in &self.files {
            if let Some(error) = &file.error {
                text += &format!("{} {}\n", paint(BAD, "invalid"), error.in_full);
            } else {
                let cases = count(file.cases.unwrap_or(0), "case");
                text += &format!(
                    "{} {}: {cases}\n",
                    paint(GOOD, "valid"),
                    visible(&file.file)
                );
            }
        }
        text
    }
}

impl Report for BuildResult {
    fn text(&self) -> String {
        let mut table = Table::new(&["file", ">cases", ">YES", "families"]);
        for file in &self.manifest.files {
            let mut families = Vec::new();
            for family in &file.families {
                if !families.contains(&family.name) {
                    families.push(family.name.clone());
                }
            }
            table.add([
                file.name.clone(),
                number(file.cases),
                number(file.yes),
                families.join(" "),
            ]);
        }
        table.text()
            + &or_blank(self.ladder.as_ref(), |ladder| {
                format!("\n{}", ladder::text(ladder))
            })
    }
}

impl Report for InitResult {
    fn text(&self) -> String {
        let folder = escape::shell_word(self.path.as_ref());
        let mut text = format!(
            "wrote {} to {}\n",
            self.files.join(", "),
            visible(&self.path)
        );
        text += "\nEdit them, and then:\n";
        text += &format!("    tempter build --suite {folder}/plan.toml -o data\n");
        text + "    tempter export --format hydro --data data -o problem.zip\n"
    }
}

impl Report for ExportResult {
    fn text(&self) -> String {
        let (path, tests) = (visible(&self.path), count(self.tests, "test"));
        let mut text = format!("wrote {path} with {tests}, for {}\n", self.systems);
        if self.unscored > 0 {
            let files = count(self.tests + self.unscored, "file");
            text += &format!(
                "The data has {files}. The sample is in no subtask, so it is not counted.\n"
            );
        }
        text
    }
}
