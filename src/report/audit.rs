//! The result of `audit`.

use std::fmt::Write;

use serde_json::{Value, json};

use super::console::{BAD, CAUTION, GOOD, STRONG, paint, table};
use super::{Report, count, judge, millis, number, ranges};
use crate::faults::{Audit, COST_CAP};
use crate::judge::{Timing, Trial, Verdict};
use crate::maze::limits::FAIR_COST;
use crate::plumbing::escape::visible;

pub struct Audited<'a> {
    pub audit: &'a Audit,
    pub trial: Option<&'a Trial>,
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Audited<'_> {
    fn files(&self) -> String {
        let rows = self
            .audit
            .tests
            .iter()
            .zip(&self.audit.plain_costs)
            .map(|(test, cost)| {
                let shown = cost.map_or(format!("over {}", number(COST_CAP)), number);
                let remark = if cost.is_some_and(|cost| cost <= FAIR_COST) {
                    String::new()
                } else {
                    paint(CAUTION, "too much for the plain DFS")
                };
                vec![
                    visible(&test.name),
                    number(test.cases.len()),
                    number(test.yes()),
                    shown,
                    remark,
                ]
            });
        table(&["file", ">cases", ">YES", ">plain cost", ""], rows)
    }

    fn coverage(&self) -> String {
        let audit = self.audit;
        let (cases, yes) = (audit.cases().count(), audit.yes());
        let or_none = |list: String| if list.is_empty() { "none".into() } else { list };
        let sizes: Vec<_> = audit
            .unused_sizes()
            .iter()
            .map(|(rows, cols)| format!("{rows}×{cols}"))
            .collect();
        let mut text = format!(
            "{} in {}: {:.0}% YES, and {:.0}% of the NOs need no search.\n\
             Sizes never used: {}\nT never used: {}\nRepeated cases: {}\n",
            count(cases, "case"),
            count(audit.tests.len(), "file"),
            100.0 * share(yes, cases),
            100.0 * share(audit.trivial_nos(), cases - yes),
            or_none(sizes.join(" ")),
            or_none(ranges(&audit.unused_times())),
            number(audit.duplicate_cases()),
        );
        for (file, first) in audit.duplicate_files() {
            let _ = writeln!(text, "{} repeats {}", visible(file), visible(first));
        }
        for (label, problems) in [
            ("invalid", &audit.invalid),
            ("wrong answer", &audit.wrong_answers),
        ] {
            text.extend(
                problems
                    .iter()
                    .map(|(_, problem)| format!("{} {problem}\n", paint(BAD, label))),
            );
        }
        text
    }

    fn faults(&self) -> String {
        let audit = self.audit;
        let caught = audit.faults.iter().filter_map(|(fault, by)| {
            Some(vec![fault.name.into(), visible(&audit.tests[(*by)?].name)])
        });
        let mut text = table(&["fault", "caught by"], caught);
        for fault in audit.survivors() {
            let _ = write!(
                text,
                "\n{} {}\n    {}\n    {}\n",
                paint(BAD, "survives:"),
                paint(STRONG, fault.name),
                fault.hint,
                fault.command()
            );
        }
        text
    }
}

fn solutions(trial: &Trial) -> String {
    let rows = trial.expectations.iter().map(|e| {
        let remark = if e.is_met {
            paint(GOOD, "as promised")
        } else {
            paint(BAD, format!("not {}", e.folder))
        };
        let time = e
            .judged
            .peak()
            .map(|peak| millis(peak.cpu))
            .unwrap_or_default();
        vec![
            visible(e.judged.submission.name()),
            judge::verdict(e.judged.verdict()),
            time,
            remark,
        ]
    });
    let mut text = table(&["solution", "verdict", ">time", ""], rows) + "\n";
    for (label, timing) in [
        ("Slowest accepted", &trial.slowest_accepted),
        ("Fastest too slow", &trial.fastest_too_slow),
    ] {
        if let Some(Timing {
            program,
            time,
            is_lower_bound,
        }) = timing
        {
            let over = if *is_lower_bound { "over " } else { "" };
            let _ = writeln!(
                text,
                "{label}: {over}{} after its time factor, {}",
                millis(*time),
                visible(program)
            );
        }
    }
    text + &match trial.suggested_limit() {
        Some(limit) => format!(
            "Suggested time limit: {}\n",
            humantime::format_duration(limit)
        ),
        None => "No time limit safely parts accepted from too-slow solutions.\n".into(),
    }
}

impl Report for Audited<'_> {
    fn text(&self) -> String {
        let (all, alive) = (self.audit.faults.len(), self.audit.survivors().count());
        let score = paint(
            if alive == 0 { GOOD } else { BAD },
            format!("{} of {all} faults caught.\n", all - alive),
        );
        let sections = [
            Some(self.files()),
            Some(self.faults()),
            self.trial.map(solutions),
            Some(self.coverage()),
            Some(score),
        ];
        sections
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn json(&self) -> Value {
        let audit = self.audit;
        let (cases, yes) = (audit.cases().count(), audit.yes());
        let faults = audit.faults.iter().map(|(fault, by)| {
            let by = by.map(|index| &audit.tests[index].name);
            json!({"name": fault.name, "caught": by.is_some(), "by": by, "hint": fault.hint, "command": fault.command()})
        });
        let files = audit.tests.iter().zip(&audit.plain_costs).map(|(test, cost)| {
            json!({"name": test.name, "cases": test.cases.len(), "yes": test.yes(), "plain_cost": cost})
        });
        let problems = |list: &[(String, String)]| -> Value {
            list.iter()
                .map(|(name, message)| json!({"name": name, "message": message}))
                .collect()
        };
        json!({
            "faults": faults.collect::<Value>(),
            "files": files.collect::<Value>(),
            "cases": cases,
            "yes_share": share(yes, cases),
            "trivial_no_share": share(audit.trivial_nos(), cases - yes),
            "unused_sizes": audit.unused_sizes(),
            "unused_times": audit.unused_times(),
            "duplicate_cases": audit.duplicate_cases(),
            "duplicate_files": audit.duplicate_files(),
            "invalid": problems(&audit.invalid),
            "wrong_answers": problems(&audit.wrong_answers),
            "solutions": self.trial.map(solutions_json),
        })
    }
}

fn solutions_json(trial: &Trial) -> Value {
    let programs = trial.expectations.iter().map(|e| {
        json!({"program": e.judged.submission.name(), "folder": e.folder, "verdict": e.judged.verdict().map(Verdict::code), "as_promised": e.is_met})
    });
    let timing = |timing: &Timing| json!({"program": timing.program, "cpu_ms": timing.time.as_millis(), "stopped": timing.is_lower_bound});
    json!({
        "programs": programs.collect::<Value>(),
        "slowest_accepted": trial.slowest_accepted.as_ref().map(timing),
        "fastest_too_slow": trial.fastest_too_slow.as_ref().map(timing),
        "suggested_limit_ms": trial.suggested_limit().map(|limit| limit.as_millis()),
    })
}
