//! An edition's statement in one language, section by section.
//!
//! The sections on input, output and subtasks are written from the bounds and the I/O style, so they
//! cannot disagree with the data or with each other.

use crate::guarantee::Guarantee;
use crate::{Edition, Images, Subtask, Wording, shipped};
use tempter_maze::{Bounds, Case, Framing, IoStyle, Span, draw, solve};
use tempter_plumbing::messages::{Lang, Message};

/// Cases of the sample that the note explains.
const MAX_NOTES: usize = 4;

/// The title is plain text. The rest is Markdown, with formulas between dollar signs and no final
/// newline.
pub struct Statement {
    pub language: String,
    /// Of the words that the setter did not write.
    pub lang: Lang,
    pub title: String,
    pub story: String,
    pub images: Images,
    pub input: String,
    pub output: String,
    pub subtasks: Option<String>,
    /// On the sample.
    pub note: String,
}

impl Statement {
    /// In each of the edition's languages, English first.
    pub fn all(edition: &Edition) -> Vec<Self> {
        let mut statements = Vec::new();
        for (code, wording) in &edition.statements {
            statements.push(Self::new(edition, code, wording));
        }
        statements.sort_by_key(|statement| statement.language != "en");
        statements
    }

    /// For where there is room for only one.
    pub fn first(edition: &Edition) -> Self {
        Self::all(edition).remove(0)
    }

    /// In that language, unless the setter has given one only in another.
    pub fn title(edition: &Edition, lang: Lang) -> String {
        let wordings = edition.statements.get(lang.code()).into_iter();
        let mut own = wordings
            .chain(edition.statements.values())
            .map(|it| it.title.clone());
        own.next()
            .flatten()
            .unwrap_or_else(|| lang.say("statement-title"))
    }

    pub fn new(edition: &Edition, code: &str, wording: &Wording) -> Self {
        let lang = Lang::of(code).unwrap_or_default();
        let built_in = shipped::story(lang).trim();
        let story = wording.story.as_deref().unwrap_or(built_in).trim();
        let mut subtasks = None;
        for (number, subtask) in (1..).zip(&edition.subtasks) {
            let list = subtasks.get_or_insert_with(|| lang.say("statement-subtasks") + "\n");
            *list += &format!("\n- {}", subtask_line(code, number, subtask, edition));
            if let Some(guarantee) = guarantee(edition, subtask) {
                *list += &format!(" {}", guarantee.text(lang));
            }
        }
        let title = wording.title.clone();
        Self {
            language: code.into(),
            lang,
            title: title.unwrap_or_else(|| lang.say("statement-title")),
            story: story.into(),
            images: wording.images.clone(),
            input: input(lang, edition),
            output: output(lang, edition, story != built_in),
            subtasks,
            note: note(lang, edition),
        }
    }

    /// The sections between the story and the sample, each with its heading.
    pub fn sections(&self) -> Vec<(String, &str)> {
        let lang = self.lang;
        let mut sections = vec![
            (lang.say("statement-input-heading"), self.input.as_str()),
            (lang.say("statement-output-heading"), self.output.as_str()),
        ];
        if let Some(subtasks) = &self.subtasks {
            sections.push((lang.say("statement-subtasks-heading"), subtasks));
        }
        sections
    }

    /// The section after the sample.
    pub fn note_section(&self) -> (String, &str) {
        (self.lang.say("statement-note-heading"), &self.note)
    }
}

fn inequalities(lang: Lang, bounds: &Bounds) -> String {
    let mut formulas = Vec::new();
    for inequality in bounds.inequalities() {
        formulas.push(format!("${}$", inequality.replace('≤', "\\le")));
    }
    formulas.join(&lang.say("statement-and"))
}

fn in_style(message: Message, io: &IoStyle) -> Message {
    message
        .with("floor", io.floor.to_string())
        .with("wall", io.wall.to_string())
        .with("start", io.start.to_string())
        .with("door", io.door.to_string())
        .with("yes", &*io.yes)
        .with("no", &*io.no)
}

fn input(lang: Lang, edition: &Edition) -> String {
    let (io, max_cases) = (&edition.io, edition.bounds.max_cases);
    let counted = Message::new("statement-counted-cases");
    let opening = match (io.cases, max_cases) {
        (Framing::Count, 1) => counted.with("count", "$C = 1$"),
        (Framing::Count, _) => counted.with("count", format!("$1 \\le C \\le {max_cases}$")),
        (_, 1) => Message::new("statement-one-case"),
        // As text, because a number would get commas, which are wrong in a formula.
        _ => Message::new("statement-many-cases").with("cases", max_cases.to_string()),
    };
    let cases = Message::new("statement-input")
        .with("opening", opening)
        .with("bounds", inequalities(lang, &edition.bounds));
    let file = io.input_file.as_deref();
    let mut paragraphs =
        Vec::from_iter(file.map(|name| Message::new("statement-input-file").with("name", name)));
    paragraphs.push(in_style(cases, io));
    match io.cases {
        Framing::Terminator => paragraphs.push(Message::new("statement-terminator")),
        Framing::EndOfFile if max_cases > 1 => {
            paragraphs.push(Message::new("statement-end-of-file"))
        }
        _ => {}
    }
    if edition.subtasks.is_empty() {
        paragraphs.extend(guarantee(edition, &edition.stage(None)));
    }
    section(lang, &paragraphs)
}

/// It does not name the pruning, since finding that is the contestant's work.
fn guarantee(edition: &Edition, stage: &Subtask) -> Option<Message> {
    let Guarantee { solution, cells } = Guarantee::of(edition, stage)?;
    let message = Message::new("statement-guarantee").with("solution", solution.to_string());
    Some(message.with("cells", cells))
}

fn output(lang: Lang, edition: &Edition, has_own_story: bool) -> String {
    let answers = if edition.bounds.max_cases == 1 {
        Message::new("statement-one-answer")
    } else {
        Message::new("statement-many-answers")
    };
    let answers = answers.with("story", if has_own_story { "own" } else { "built-in" });
    let file = edition.io.output_file.as_deref();
    let mut paragraphs =
        Vec::from_iter(file.map(|name| Message::new("statement-output-file").with("name", name)));
    paragraphs.push(in_style(answers, &edition.io));
    section(lang, &paragraphs)
}

fn section(lang: Lang, paragraphs: &[Message]) -> String {
    let texts: Vec<String> = paragraphs.iter().map(|it| it.text(lang)).collect();
    texts.join("\n\n")
}

/// Its points, its bounds and its description, in the language with this code.
pub fn subtask_line(code: &str, number: usize, subtask: &Subtask, edition: &Edition) -> String {
    let lang = Lang::of(code).unwrap_or_default();
    let Bounds {
        walls, max_cases, ..
    } = subtask.bounds;
    let mut bounds = vec![inequalities(lang, &subtask.bounds)];
    if max_cases != edition.bounds.max_cases {
        let phrase = if max_cases == 1 {
            Message::new("statement-only-case")
        } else {
            Message::new("statement-max-cases").with("cases", max_cases.to_string())
        };
        bounds.push(phrase.text(lang));
    }
    if walls == Span::only(0) {
        bounds.push(lang.say("statement-no-walls"));
    } else if walls != Bounds::ANY_WALLS {
        let share = walls.to_string().replace("..", "%–") + "%";
        bounds.push(
            Message::new("statement-walls")
                .with("share", share)
                .text(lang),
        );
    }
    let mut line = Message::new("statement-subtask")
        .with("number", number)
        .with("points", subtask.points)
        .with("bounds", bounds.join(&lang.say("statement-and")))
        .text(lang);
    let description = subtask
        .description
        .as_ref()
        .and_then(|text| text.in_language(code));
    for word in description.unwrap_or_default().split_whitespace() {
        line += &format!(" {word}");
    }
    line
}

/// It gives no reason for a NO, since finding those is the contestant's work.
fn note(lang: Lang, edition: &Edition) -> String {
    let mut paragraphs = Vec::new();
    for (number, case) in (1..).zip(edition.sample.iter().take(MAX_NOTES)) {
        let is_yes = solve::solve(case);
        let sentence = if is_yes {
            Message::new("statement-sample-yes")
        } else {
            Message::new("statement-sample-no")
        };
        paragraphs.push(
            sentence
                .with("number", number)
                .with("time", case.time)
                .text(lang),
        );
        if is_yes {
            paragraphs.push(drawing(case, &edition.io));
        }
    }
    paragraphs.join("\n\n")
}

/// The maze, with a path if it has one, as a block of Markdown.
pub fn drawing(case: &Case, io: &IoStyle) -> String {
    let path = solve::find_path(case).unwrap_or_default();
    format!("```\n{}```", draw(&case.maze, &path, io.letters()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_input_is_described_as_it_is_framed() {
        use Framing::*;
        for (cases, max_cases, said, unsaid) in [
            (
                Terminator,
                9,
                "between $1$ and $9$ cases",
                "number of cases",
            ),
            (Terminator, 1, "holds one case", "between"),
            (Count, 9, r"$1 \le C \le 9$", "0 0 0"),
            (Count, 1, "$C = 1$", "between"),
            (EndOfFile, 9, "to the end of the input", "0 0 0"),
            (Single, 1, "holds one case", "end of the input"),
        ] {
            let mut edition = Edition::default();
            edition.bounds.max_cases = max_cases;
            edition.io = IoStyle {
                cases,
                wall: '#',
                ..IoStyle::default()
            }
            .into();
            let input = Statement::first(&edition).input;
            assert!(input.contains(said) && !input.contains(unsaid), "{input}");
            assert!(input.contains("`#` is a wall"), "{input}");
            let chinese = Statement::new(&edition, "zh", &Wording::default());
            assert!(!(chinese.input + &chinese.output + &chinese.note).contains('{'));
        }
    }
}
