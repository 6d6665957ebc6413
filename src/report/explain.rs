//! A case with its answer: the path drawn on it, or the reason why there is none.

use serde_json::{Value, json};

use super::{SCHEMA, count};
use crate::maze::{Case, draw, word};
use crate::solve::{self, Evidence, Explanation};

/// The answer and its reason in one line, then the picture.
pub fn picture(case: &Case, evidence: &Evidence) -> String {
    format!(
        "{}\n{}",
        caption(case, evidence),
        draw(case.maze(), evidence.path())
    )
}

pub fn caption(case: &Case, evidence: &Evidence) -> String {
    let size = format!(
        "{}×{}, T = {}",
        case.maze().rows(),
        case.maze().cols(),
        case.time()
    );
    match evidence {
        Evidence::Yes(_) => format!("{size}: YES, by this path"),
        Evidence::No(reason) => format!("{size}: NO, {reason}"),
    }
}

/// How `solve` writes its answers. The JSON is streamed like the others, a case to a line.
#[derive(Clone, Copy)]
pub struct Layout {
    pub explain: bool,
    pub json: bool,
}

impl Layout {
    pub fn opening(self) -> String {
        if self.json {
            format!("{{\"schema\": {SCHEMA}, \"cases\": [")
        } else {
            String::new()
        }
    }

    pub fn closing(self) -> &'static str {
        if self.json { "\n]}\n" } else { "" }
    }

    /// Appends the case with this number, from 1.
    pub fn write(self, out: &mut String, number: u64, case: &Case, answer: bool) {
        let explanation = self.explain.then(|| solve::explain(case));
        if self.json {
            *out += if number == 1 { "\n" } else { ",\n" };
            *out += &as_json(number, answer, explanation).to_string();
        } else if let Some(Explanation { evidence, lengths }) = explanation {
            let times: Vec<_> = lengths
                .iter()
                .map(|&(time, paths)| format!("{time} ({})", count(paths, "path")))
                .collect();
            let times = if times.is_empty() {
                "none".into()
            } else {
                times.join(", ")
            };
            let gap = if number == 1 { "" } else { "\n" };
            *out += &format!(
                "{gap}Case {number}, {}T that would work: {times}\n",
                picture(case, &evidence)
            );
        } else {
            *out += word(answer);
            out.push('\n');
        }
    }
}

fn as_json(number: u64, answer: bool, explanation: Option<Explanation>) -> Value {
    let mut object = json!({"case": number, "answer": word(answer)});
    if let Some(Explanation { evidence, lengths }) = explanation {
        (object["path"], object["reason"], object["detail"]) = match &evidence {
            Evidence::Yes(path) => (
                path.iter()
                    .map(|at| json!([at.row + 1, at.col + 1]))
                    .collect(),
                Value::Null,
                Value::Null,
            ),
            Evidence::No(reason) => (Value::Null, reason.name().into(), reason.to_string().into()),
        };
        object["lengths"] = lengths
            .iter()
            .map(|(time, paths)| json!({"time": time, "paths": paths}))
            .collect();
    }
    object
}
