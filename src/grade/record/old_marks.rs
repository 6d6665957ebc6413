//! The marks of format 1, and the rows of `marks.csv` that say whose each is.

use super::Store;
use crate::class::Class;
use crate::download::Layout;
use crate::list::AttemptRule;
use crate::mark::Mark;
use crate::sheet::Row;
use tempter_plumbing::kept;

/// The newest first.
pub fn old_marks(store: &Store) -> Vec<Mark> {
    let files = kept::entries(&store.own().join("marks"));
    let names = files.iter().filter_map(|path| path.file_name()?.to_str());
    names
        .filter_map(|name| store.load(&format!("marks/{name}")).ok())
        .collect()
}

pub struct OldRow<'a> {
    pub headings: &'a Row,
    pub row: &'a Row,
}

impl OldRow<'_> {
    pub fn text(&self, heading: &str) -> Option<String> {
        let cell = self
            .row
            .unguarded(self.headings.cells.iter().position(|it| it == heading)?);
        (!cell.is_empty()).then(|| cell.into())
    }

    pub fn number(&self, heading: &str) -> Option<u32> {
        self.text(heading)?.parse().ok()
    }

    /// Marks that agree in all that the row shows may be different programs'. So what quotes a program is
    /// kept only where there is one such mark.
    pub fn mark_among(&self, marks: &[Mark]) -> Option<Mark> {
        let (verdict, notes) = (
            self.text("verdict")?,
            self.text("notes").unwrap_or_default(),
        );
        let (most, forgiven, mistake) = (
            self.number("max_score"),
            self.number("forgiven_score"),
            self.text("mistake"),
        );
        let mut alike = marks.iter().filter(|mark| {
            let mut subtasks = mark.subtasks.iter();
            mark.verdict.code() == verdict
                && Some(subtasks.clone().map(|it| it.points).sum()) == most
                && subtasks.all(|it| self.number(&format!("subtask_{}", it.name)) == Some(it.score))
                && (forgiven.is_none() || mark.forgiven_score == forgiven)
                && mark
                    .feedback
                    .as_ref()
                    .is_none_or(|it| it.mistake == mistake)
        });
        let mut mark = alike.next()?.clone();
        if alike.next().is_some() {
            (mark.feedback, mark.compiler_message, mark.losses) = (None, None, Vec::new());
            mark.notes.retain(|note| notes.contains(note));
        }
        mark.feedback_shows_fixes = mark
            .feedback
            .as_ref()
            .is_some_and(|it| it.fix.patch.is_some() || !it.fix.lines.is_empty());
        Some(mark)
    }

    /// What the choice of their program shows of `--attempt`.
    pub fn attempt_rule(&self, id: &str, class: &Class) -> Option<AttemptRule> {
        if self.text("notes")?.contains("as the last by name") {
            return Some(AttemptRule::Last);
        }
        let sender = class
            .senders
            .iter()
            .find(|it| class.layout == Layout::Blackboard && it.id == id)?;
        let dates: Vec<&str> = sender
            .handin
            .files
            .keys()
            .filter_map(|path| path.split('/').next())
            .collect();
        (dates.first() != dates.last()
            && self.text("notes")?.contains("as the best")
            && !self.text("notes")?.contains("by date"))
        .then_some(AttemptRule::Best)
    }
}
