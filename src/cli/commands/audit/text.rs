//! The result of `audit`, as text.

use super::{AuditResult, COST_CAP, SolutionsAudit};
use crate::report::console::{BAD, CAUTION, GOOD, STRONG, paint};
use crate::report::mismatch::{promise_kept, verdict};
use crate::report::table::Table;
use crate::report::{Report, indented, ladder, millis, or_blank};
use tempter_debug::patch::Mutants;
use tempter_maze::{Size, Span};
use tempter_plumbing::escape;
use tempter_plumbing::escape::visible;
use tempter_plumbing::wording::{self, count, number};

impl Report for AuditResult {
    fn text(&self) -> String {
        let (cases, outside) = (self.coverage.cases, self.coverage.cases_outside_limits);
        let mut sections = vec![files(self)];
        if outside < cases {
            sections.push(faults(self));
        }
        sections.extend(self.ladder.as_ref().map(ladder::text));
        sections.extend(self.solutions.as_ref().map(solutions));
        sections.extend(self.mutants.as_ref().map(mutants));
        sections.push(coverage(self));

        let all = self.faults.iter().filter(|fault| fault.applies).count();
        let caught = all - self.survivors().count();
        let style = if caught == all { GOOD } else { BAD };
        let conclusion = if outside == cases {
            "No fault was run: no case is within the contest's limits.\n".into()
        } else if outside > 0 {
            format!(
                "{caught} of {all} faults caught. None was run on the {} outside the contest's limits.\n",
                count(outside, "case")
            )
        } else {
            format!("{caught} of {all} faults caught.\n")
        };
        sections.push(paint(style, conclusion));
        sections.join("\n")
    }
}

fn mutants(mutants: &Mutants) -> String {
    const MAX_SHOWN: usize = 5;
    let mut text = format!(
        "{} of {} wrong mutants caught; {} made.\n",
        number(mutants.caught),
        number(mutants.wrong),
        number(mutants.made)
    );
    for survivor in mutants.survivors.iter().take(MAX_SHOWN) {
        let changes = survivor
            .patch
            .lines()
            .skip(2)
            .filter(|line| line.starts_with(['+', '-']));
        let changes: Vec<String> = changes
            .map(|line| escape::visible(format!("{} {}", &line[..1], line[1..].trim())))
            .collect();
        text += &format!(
            "\n{} at line {}:\n{}  It is caught by:\n{}",
            paint(BAD, "A survivor"),
            survivor.line,
            indented(&changes.join("\n")),
            indented(&escape::excerpt(survivor.input.as_bytes(), 20)),
        );
    }
    if mutants.survivors.len() > MAX_SHOWN {
        text += &format!(
            "\n--json lists all {}.\n",
            count(mutants.survivors.len(), "survivor")
        );
    }
    text
}

fn files(audit: &AuditResult) -> String {
    let mut table = Table::new(&["file", ">cases", ">YES", ">plain cost", ""]);
    for file in &audit.files {
        let cost = match file.plain_cost {
            Some(cost) => number(cost),
            None => format!("over {}", number(COST_CAP)),
        };
        let remark = if file.is_fair {
            String::new()
        } else {
            paint(CAUTION, "too much for the plain DFS")
        };
        table.add([
            visible(&file.name),
            number(file.cases),
            number(file.yes),
            cost,
            remark,
        ]);
    }
    table.text()
}

fn faults(audit: &AuditResult) -> String {
    let mut table = Table::new(&["fault", "caught by"]);
    for fault in &audit.faults {
        if let (Some(file), None) = (&fault.by, &fault.limit) {
            table.add([fault.name.into(), visible(file)]);
        }
    }
    let mut text = table.text() + &cheats(audit);
    let moot: Vec<&str> = audit
        .faults
        .iter()
        .filter(|fault| !fault.applies)
        .map(|fault| fault.name)
        .collect();
    if !moot.is_empty() {
        text += &format!(
            "\nA search found no fair input within these bounds that shows: {}\n",
            moot.join(", ")
        );
    }
    for fault in audit.survivors() {
        text += &format!(
            "\n{} {}\n",
            paint(BAD, "survives:"),
            paint(STRONG, fault.name)
        );
        text += &format!("    {}\n    {}\n", fault.hint, fault.command);
    }
    text
}

fn cheats(audit: &AuditResult) -> String {
    let mut table = Table::new(&[
        "cheat",
        ">largest limit caught",
        ">known to be possible",
        "",
        "caught by",
    ]);
    let mut has_rows = false;
    for fault in audit.faults.iter().filter(|fault| fault.applies) {
        if let Some(limit) = &fault.limit {
            has_rows = true;
            table.add([
                fault.name.into(),
                number(limit.caught),
                number(limit.possible),
                limit.unit.into(),
                or_blank(fault.by.as_ref(), visible),
            ]);
        }
    }
    if has_rows {
        format!("\n{}", table.text())
    } else {
        String::new()
    }
}

fn coverage(audit: &AuditResult) -> String {
    let coverage = &audit.coverage;
    let mut text = format!(
        "{} in {}: {:.0}% YES, and {:.0}% of the NOs need no search.\n",
        count(coverage.cases, "case"),
        count(audit.files.len(), "file"),
        100.0 * coverage.yes_share,
        100.0 * coverage.trivial_no_share,
    );
    let sizes = coverage.unused_sizes.iter().map(Size::to_string).collect();
    text += &format!("Sizes never used: {}\n", list_or_none(sizes));
    text += &format!(
        "T never used: {}\n",
        list_or_none(ranges(&coverage.unused_times))
    );
    text += &format!("Repeated cases: {}\n", number(coverage.duplicate_cases));
    for [file, first] in &coverage.duplicate_files {
        text += &format!("{} repeats {}\n", visible(file), visible(first));
    }
    if let Some(cause) = &audit.broken_promise {
        text += &format!("{} {cause}\n", paint(BAD, "ladder"));
    }
    for complaint in &audit.invalid {
        text += &format!("{} {}\n", paint(BAD, "invalid"), complaint.message);
    }
    for complaint in &audit.wrong_answers {
        text += &format!("{} {}\n", paint(BAD, "wrong answer"), complaint.message);
    }
    text
}

fn list_or_none(words: Vec<String>) -> String {
    if words.is_empty() {
        "none".into()
    } else {
        words.join(" ")
    }
}

/// Increasing numbers, with runs written as in `3..7`.
fn ranges(values: &[u64]) -> Vec<String> {
    let runs = values.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| Span::new(run[0], run[run.len() - 1]).to_string())
        .collect()
}

fn solutions(audit: &SolutionsAudit) -> String {
    let mut table = Table::new(&["solution", "verdict", ">score", ">time", ""]);
    for solution in &audit.programs {
        table.add([
            visible(&solution.program),
            verdict(solution.verdict),
            or_blank(solution.score, number),
            or_blank(solution.cpu, millis),
            promise_kept(solution.as_promised, solution.folder),
        ]);
    }

    let mut text = table.text() + "\n";
    for (label, test) in [
        ("Slowest accepted", &audit.slowest_accepted),
        ("Fastest too slow", &audit.fastest_too_slow),
    ] {
        if let Some(test) = test {
            let over = if test.stopped { "over " } else { "" };
            let (time, program) = (millis(test.cpu), visible(&test.program));
            text += &format!("{label}: {over}{time},  {program}\n");
        }
    }
    match audit.suggested_limit {
        Some(limit) => {
            text += &format!(
                "Suggested time limit, the same for every language: {}\n",
                wording::duration(limit)
            )
        }
        None => text += "No time limit safely parts accepted from too-slow solutions.\n",
    }
    text
}
