//! `grade --dry-run`: who sent what. Nothing is judged or written.

use serde::Serialize;

use crate::doubt::Unsettled;
use crate::download::Layout;
use crate::intake::Intake;
use crate::list::Evidence;
use crate::options::Request;
use crate::record::Store;
use crate::upload::Gate;
use tempter_judge::run::Skipped;
use tempter_plumbing::error::Result;
use tempter_plumbing::json;
use tempter_plumbing::notes::Notes;

#[derive(Serialize)]
pub struct DryRun {
    pub layout: Layout,
    pub evidence: Vec<String>,
    pub students: Vec<Listed>,
    pub skipped: Vec<Skipped>,
}

#[derive(Serialize)]
pub struct Listed {
    pub id: String,
    pub name: String,
    pub roster_id: Option<String>,
    pub group: Option<String>,
    pub late: bool,
    #[serde(serialize_with = "json::texts")]
    pub evidence: Vec<Evidence>,
    /// The files of each candidate.
    pub programs: Vec<Vec<String>>,
    pub other_files: Vec<String>,
    pub not_judged: Option<String>,
    pub doubt: Option<Unsettled>,
}

pub fn dry_run(request: &Request, notes: &dyn Notes) -> Result<DryRun> {
    let store = Store::at(&request.output.clone().unwrap_or_default());
    let intake = Intake::read(request, &store, notes)?;
    let mut students = Vec::new();
    for student in &intake.list.students {
        let candidates = intake
            .record
            .options
            .attempt()
            .candidates(&student.attempts);
        let programs: Vec<Vec<String>> = candidates.iter().map(|it| it.names().into()).collect();
        students.push(Listed {
            id: student.id.clone(),
            name: student.title().into(),
            roster_id: student.roster_id.clone(),
            group: student.group.clone(),
            late: intake
                .clock()
                .lateness(student, candidates.last().copied())
                .is_late(),
            evidence: student.evidence.clone(),
            other_files: student.files_besides(&programs.concat()),
            programs,
            not_judged: student.no_program.clone(),
            doubt: Gate::before_judging(student, &intake.adjustments),
        });
    }
    Ok(DryRun {
        layout: intake.record.class.layout,
        evidence: intake.evidence,
        students,
        skipped: intake.skipped,
    })
}
