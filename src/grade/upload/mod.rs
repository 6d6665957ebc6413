//! What goes back to the site. No guess does, and nothing that would replace the teacher's own work.

mod comment;
mod gate;
mod ledger;

pub use gate::Gate;
pub use ledger::{Ledger, Offer};

use super::download::Layout;
use super::list::Student;
use super::rows::Row;
use super::worksheet::{Entered, Worksheet};
use tempter_plumbing::escape;
use tempter_plumbing::messages::Lang;

/// A sheet for a site.
pub struct Table {
    /// The headings are among them.
    pub rows: Vec<Vec<String>>,
    pub marks: usize,
}

pub struct Upload {
    pub site: Layout,
    pub maximum: f64,
    pub delimiter: u8,
    pub all: Table,
    /// Each row that has changed at any time since the first sheet from this worksheet, if any has.
    pub changes: Option<Table>,
}

impl Upload {
    /// `rows` are those of `students`. What the sheets hold is entered in the ledger.
    pub fn new(
        worksheet: &Worksheet,
        students: &[Student],
        rows: &[Row],
        lang: Lang,
        ledger: &mut Ledger,
    ) -> Self {
        let mut entries = Vec::new();
        for (student, row) in students.iter().zip(rows) {
            let (Some(participant), Some(score), None) =
                (&student.participant, row.score, &row.left_out)
            else {
                continue;
            };
            let (id, most) = (&participant.entry.id, f64::from(row.max_score));
            let steps = row
                .steps
                .iter()
                .map(|step| step.sentence(worksheet.maximum() / most, lang));
            let offer = Offer {
                share: f64::from(score) / most,
                sentences: steps.filter(|_| worksheet.has_comments()).collect(),
                comment: row
                    .comment
                    .as_deref()
                    .filter(|_| worksheet.has_comments())
                    .map(in_one_line),
            };
            let (share, own) = (
                offer.share,
                [&offer.sentences, offer.comment.as_slice()]
                    .concat()
                    .join(" "),
            );
            let is_on_site = worksheet.shows(&participant.grade, share);
            let is_ours = !is_on_site || ledger.is_ours(worksheet, participant);
            let has_changed = ledger.offer(id, offer, is_ours);

            let teachers =
                comment::teachers_part(worksheet.site, &participant.comment, &ledger.comments(id));
            let comment = comment::cell(&own, &teachers);
            // Moodle's worksheet has a comment without its formatting and its links. So a row that has
            // nothing new does not put that in the place of the teacher's own.
            let is_as_on_site = is_on_site && comment::is_same(&participant.comment, &comment);
            if has_changed || teachers.is_empty() || !is_as_on_site {
                entries.push((
                    Entered {
                        participant,
                        share,
                        comment,
                    },
                    has_changed,
                ));
            }
        }
        ledger.close_sheet();
        entries.sort_by_key(|(entered, _)| entered.participant.row);

        let table = |entries: Vec<&Entered>| Table {
            marks: entries.len(),
            rows: worksheet.filled(entries),
        };
        let changed: Vec<&Entered> = entries
            .iter()
            .filter(|(_, has_changed)| *has_changed)
            .map(|(it, _)| it)
            .collect();
        Self {
            site: worksheet.site,
            maximum: worksheet.maximum(),
            delimiter: worksheet.delimiter(),
            all: table(entries.iter().map(|(entered, _)| entered).collect()),
            changes: (!changed.is_empty()).then(|| table(changed)),
        }
    }
}

pub fn in_one_line(comment: &str) -> String {
    escape::visible(comment.split_whitespace().collect::<Vec<_>>().join(" "))
}
