//! Puts the files of a run into the output folder.

use std::collections::HashMap;

use super::Grading;
use crate::record::Outputs;
use crate::result::{FEEDBACK_ZIP, GradeResult, REPORT_FILE};
use crate::{adjustments, pages};
use tempter_plumbing::error::Result;
use tempter_plumbing::escape;

/// A file of the output folder: its name, and its bytes.
pub type Drawn = Result<(String, Vec<u8>)>;

impl Grading<'_> {
    /// Writes the sheets and the report alone, so that they are there whatever becomes of the feedback.
    pub fn write_overview(
        &mut self,
        result: &GradeResult,
        files: impl Iterator<Item = Drawn>,
    ) -> Result<()> {
        let outputs = self.stage(files)?;
        self.commit(&outputs, |name| is_replaced_sheet(name, result))
    }

    /// Writes every file, and removes those of earlier runs that are no longer drawn.
    pub fn write(
        &mut self,
        result: &GradeResult,
        files: impl Iterator<Item = Drawn>,
    ) -> Result<()> {
        let sources = result.students.iter().flat_map(|row| {
            let sources = row.sources.iter().zip(&row.attempt);
            sources.flat_map(|(folder, it)| {
                it.sources()
                    .iter()
                    .map(move |(name, bytes)| Ok((format!("{folder}/{name}"), bytes.clone())))
            })
        });
        // A page from before a migration has feedback that cannot be made again. It serves while it is true.
        let unadjusted = result
            .students
            .iter()
            .filter(|row| row.changes.is_empty() && row.comment.is_none());
        let carried: HashMap<&String, &String> = unadjusted
            .filter_map(|row| Some((&row.feedback, &row.carried_page.as_ref()?.1)))
            .collect();
        let files = files.map(|file| {
            let (name, bytes) = file?;
            let old = carried
                .get(&name)
                .map(|hash| self.intake.contents.get(hash));
            Ok((name, old.unwrap_or(Ok(bytes))?))
        });
        let mut outputs = self.stage(files.chain(sources))?;
        if result.upload.feedback.is_some() {
            let rows = result.students.iter().chain(&result.view.groups);
            let files = rows.flat_map(|row| row.feedback_text.iter().chain([&row.feedback]));
            let mut members: Vec<_> = files
                .filter_map(|it| Some((it.clone(), pages::name_in_zip(it)?.into())))
                .collect();
            members.sort();
            outputs.add_zip(FEEDBACK_ZIP, &members, &self.intake.record.written)?;
        }
        for (name, place) in outputs.displaced() {
            let [name, place, adjustments] = [name, place, adjustments::FILE_NAME]
                .map(|it| escape::path(&self.store.folder.join(it)));
            self.notes.warn(format!(
                "{name} is not as tempter left it, so it is kept; the fresh one is {place}"
            ));
            if name.ends_with(".csv") {
                self.notes.warn(format!("a mark that is changed in {name} reaches no other file; change it in {adjustments}"));
            }
        }
        let can_draw_all = result
            .students
            .iter()
            .all(|row| row.mark.is_none() || row.attempt.is_some());
        self.commit(&outputs, |name| {
            can_draw_all || is_replaced_sheet(name, result)
        })
    }

    fn stage(&self, files: impl Iterator<Item = Drawn>) -> Result<Outputs> {
        let mut outputs = Outputs::new(&self.store.folder, &self.store.own())?;
        for file in files {
            let (name, bytes) = file?;
            outputs.add(name, &bytes, &self.intake.record.written)?;
        }
        Ok(outputs)
    }

    /// The ledger is saved before any sheet that it accounts for can be uploaded.
    fn commit(&mut self, outputs: &Outputs, is_whole: impl Fn(&str) -> bool) -> Result<()> {
        let record = &mut self.intake.record;
        outputs.announce(&mut record.written);
        self.store.save(record)?;
        outputs.commit(REPORT_FILE, &mut record.written)?;
        outputs.remove_others(is_whole, &mut record.written);
        Ok(())
    }
}

/// A sheet for a site goes as soon as there is a newer one, so that nobody uploads it.
fn is_replaced_sheet(name: &str, result: &GradeResult) -> bool {
    result.view.sheets.is_some() && name.ends_with(".csv")
}
