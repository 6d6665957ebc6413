//! Results about data: the families, validation, a built dataset and an exported package.

use super::audit::promise_kept;
use super::console::{BAD, GOOD, paint};
use super::mismatch::verdict;
use super::table::Table;
use super::{Report, ladder, or_blank};
use crate::commands::build::BuildResult;
use crate::commands::export::ExportResult;
use crate::commands::generate::FamilyList;
use crate::commands::handout::HandoutResult;
use crate::commands::init::InitResult;
use crate::commands::statement::StatementResult;
use crate::commands::validate::ValidateResult;
use tempter_plumbing::escape::{self, visible};
use tempter_plumbing::wording::{count, number};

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
        let mut sections = vec![table.text()];
        sections.extend(self.ladder.as_ref().map(ladder::text));
        let mut table = Table::new(&["your solution", "verdict", ">score", ""]);
        for solution in &self.solutions {
            table.add([
                visible(&solution.program),
                verdict(solution.verdict),
                or_blank(solution.score, number),
                promise_kept(solution.as_promised, solution.folder),
            ]);
        }
        if !self.solutions.is_empty() {
            sections.push(table.text());
        }
        sections.join("\n")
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
        text += "    tempter statement --data data -o statement.html\n";
        text + "    tempter export --format hydro --data data -o problem.zip\n"
    }
}

impl Report for StatementResult {
    fn text(&self) -> String {
        format!("wrote {}\n", visible(self.files.join(", ")))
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

impl Report for HandoutResult {
    fn text(&self) -> String {
        format!(
            "Wrote {}, with {}. Give students just that file.\n",
            tempter_plumbing::escape::visible(&self.path),
            count(self.tests, "practice test")
        )
    }
}
