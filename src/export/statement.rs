//! The statement, written once and set as LaTeX, HTML or Markdown.

use maud::{DOCTYPE, Markup, html};

use super::problem::{MEBIBYTES, Problem, SECONDS, SOURCE, TITLE};
use crate::maze::{answer_text, limits};

/// Paragraphs, in which `code` stands between backticks and a formula between dollar signs.
pub struct Statement {
    pub story: Vec<String>,
    pub input: Vec<String>,
    pub output: Vec<String>,
    pub credit: Vec<String>,
}

impl Statement {
    pub fn new() -> Self {
        let ((min_side, max_side), (min_time, max_time)) =
            (limits::SIDE.into_inner(), limits::TIME.into_inner());
        let story = [
            "A dog has followed the smell of a bone into a maze of $N$ rows and $M$ columns. Each cell is floor or \
             wall. One floor cell holds the way out: a door that opens at second $T$, and only then.",
            "The dog is on the start cell at second $0$. Every second it must step up, down, left or right to a cell \
             of the maze that is not a wall; it cannot wait. A cell gives way as the dog leaves it, so no cell can be \
             entered twice. That holds for the start, and for the door too: a dog that steps on the door early can \
             never come back to it.",
            "Can the dog be standing on the door at exactly second $T$?",
        ];
        Self {
            story: story.map(String::from).into(),
            input: vec![
                format!(
                    "The input holds between $1$ and ${}$ cases. Each begins with a line of three integers $N$, $M$ \
                     and $T$ (${min_side} ≤ N, M ≤ {max_side}$ and ${min_time} ≤ T ≤ {max_time}$). Then come $N$ \
                     lines of $M$ characters: `.` is floor, `X` is a wall, `S` is the start and `D` is the door. \
                     Every maze has exactly one `S` and exactly one `D`.",
                    limits::MAX_CASES
                ),
                "The line `0 0 0` ends the input, and is not a case.".into(),
            ],
            output: vec![
                "For each case print one line: `YES` if the dog can escape, and `NO` if it cannot."
                    .into(),
            ],
            credit: vec![format!("{SOURCE}.")],
        }
    }

    /// Without the sample and the limits, which the contest system adds.
    pub fn latex(&self) -> String {
        let set = |paragraphs: &[String]| {
            let paragraph = |text: &String| -> String {
                let pieces = pieces(text).map(|(style, piece)| match style {
                    Style::Prose => piece.into(),
                    Style::Code => format!("``\\texttt{{{piece}}}''"),
                    Style::Formula => format!("${}$", piece.replace('≤', "\\le")),
                });
                pieces.collect()
            };
            paragraphs
                .iter()
                .map(paragraph)
                .collect::<Vec<_>>()
                .join("\n\n")
        };
        format!(
            "\\problemname{{{TITLE}}}\n\n{}\n\n\\emph{{{}}}\n\n\\section*{{Input}}\n\n{}\n\n\\section*{{Output}}\n\n{}\n",
            set(&self.story),
            set(&self.credit),
            set(&self.input),
            set(&self.output)
        )
    }

    pub fn markdown(&self, problem: &Problem) -> String {
        let [story, input, output, credit] = [&self.story, &self.input, &self.output, &self.credit]
            .map(|text| text.join("\n\n").replace('≤', "\\le"));
        let (sample, answers) = (&problem.sample.input, answer_text(&problem.sample.answers));
        format!(
            "{story}\n\n## Input\n\n{input}\n\n## Output\n\n{output}\n\n## Sample\n\n\
             ```input1\n{sample}```\n\n```output1\n{answers}```\n\n*{credit}*\n"
        )
    }

    /// A whole page.
    pub fn page(&self, problem: &Problem) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head { meta charset="utf-8"; title { (TITLE) } }
                body {
                    h1 { (TITLE) }
                    p { "Time limit: " (SECONDS) " s. Memory limit: " (MEBIBYTES) " MiB." }
                    (markup(&self.story))
                    h2 { "Input" } (markup(&self.input))
                    h2 { "Output" } (markup(&self.output))
                    h2 { "Sample input" } pre { (problem.sample.input) }
                    h2 { "Sample output" } pre { (answer_text(&problem.sample.answers)) }
                    (markup(&self.credit))
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// Paragraphs as HTML.
pub fn markup(paragraphs: &[String]) -> Markup {
    html! {
        @for text in paragraphs {
            p {
                @for (style, piece) in pieces(text) {
                    @match style {
                        Style::Prose => (piece),
                        Style::Code => code { (piece) },
                        Style::Formula if piece.parse::<u32>().is_ok() => (piece),
                        Style::Formula => var { (piece) },
                    }
                }
            }
        }
    }
}

enum Style {
    Prose,
    Code,
    Formula,
}

fn pieces(text: &str) -> impl Iterator<Item = (Style, &str)> {
    text.split('`').enumerate().flat_map(|(outer, part)| {
        part.split('$')
            .enumerate()
            .map(move |(inner, piece)| match (outer % 2, inner % 2) {
                (1, _) => (Style::Code, piece),
                (_, 1) => (Style::Formula, piece),
                _ => (Style::Prose, piece),
            })
    })
}
