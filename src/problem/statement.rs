//! An edition's statement in one language, section by section.
//!
//! The sections on input, output and subtasks are written from the bounds and the I/O style, so they
//! cannot disagree with the data or with each other.

use crate::phrases::ENGLISH;
use crate::{Edition, Images, Phrases, Subtask, Wording};
use tempter_maze::{Bounds, Case, Framing, IoStyle, Span, draw, solve};

/// Cases of the sample that the note explains.
const MAX_NOTES: usize = 4;

/// The title is plain text. The rest is Markdown, with formulas between dollar signs and no final
/// newline.
pub struct Statement {
    pub language: String,
    pub phrases: &'static Phrases,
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

    pub fn new(edition: &Edition, code: &str, wording: &Wording) -> Self {
        let phrases = Phrases::of(code).unwrap_or(&ENGLISH);
        let story = wording.story.as_deref().unwrap_or(phrases.story).trim();
        let mut subtasks = None;
        for (number, subtask) in (1..).zip(&edition.subtasks) {
            let list = subtasks.get_or_insert_with(|| format!("{}\n", phrases.subtasks));
            *list += &format!("\n- {}", subtask_line(code, number, subtask, edition));
        }
        Self {
            language: code.into(),
            phrases,
            title: wording.title.as_deref().unwrap_or(phrases.title).into(),
            story: story.into(),
            images: wording.images.clone(),
            input: input(phrases, edition),
            output: output(phrases, edition, story != phrases.story.trim()),
            subtasks,
            note: note(phrases, edition),
        }
    }

    /// The sections between the story and the sample, each with its heading.
    pub fn sections(&self) -> Vec<(&'static str, &str)> {
        let mut sections = vec![
            (self.phrases.input_heading, self.input.as_str()),
            (self.phrases.output_heading, self.output.as_str()),
        ];
        if let Some(subtasks) = &self.subtasks {
            sections.push((self.phrases.subtasks_heading, subtasks));
        }
        sections
    }
}

fn inequalities(phrases: &Phrases, bounds: &Bounds) -> String {
    let mut formulas = Vec::new();
    for inequality in bounds.inequalities() {
        formulas.push(format!("${}$", inequality.replace('≤', "\\le")));
    }
    formulas.join(phrases.and)
}

fn in_style(text: &str, io: &IoStyle) -> String {
    let mut text = text.to_owned();
    for (name, letter) in [
        ("{floor}", io.floor),
        ("{wall}", io.wall),
        ("{start}", io.start),
        ("{door}", io.door),
    ] {
        text = text.replace(name, &letter.to_string());
    }
    text.replace("{yes}", &io.yes).replace("{no}", &io.no)
}

fn input(phrases: &Phrases, edition: &Edition) -> String {
    let (io, max_cases) = (&edition.io, edition.bounds.max_cases);
    let opening = match (io.cases, max_cases) {
        (Framing::Count, 1) => phrases.counted_cases.replace("{count}", "$C = 1$"),
        (Framing::Count, _) => phrases
            .counted_cases
            .replace("{count}", &format!("$1 \\le C \\le {max_cases}$")),
        (_, 1) => phrases.one_case.into(),
        _ => phrases
            .many_cases
            .replace("{max_cases}", &max_cases.to_string()),
    };
    let cases = phrases.input.trim_end().replace("{opening}", &opening);
    let cases = cases.replace("{bounds}", &inequalities(phrases, &edition.bounds));
    let mut paragraphs = Vec::from_iter(
        io.input_file
            .as_ref()
            .map(|name| phrases.input_file.replace("{name}", name)),
    );
    paragraphs.push(in_style(&cases, io));
    match io.cases {
        Framing::Terminator => paragraphs.push(phrases.terminator.into()),
        Framing::EndOfFile if max_cases > 1 => paragraphs.push(phrases.end_of_file.into()),
        _ => {}
    }
    paragraphs.join("\n\n")
}

fn output(phrases: &Phrases, edition: &Edition, has_own_story: bool) -> String {
    let [success, failure] = phrases.outcomes[usize::from(has_own_story)];
    let answers = if edition.bounds.max_cases == 1 {
        phrases.one_answer
    } else {
        phrases.many_answers
    };
    let answers = answers
        .replace("{success}", success)
        .replace("{failure}", failure);
    let file = edition.io.output_file.as_ref();
    let mut paragraphs =
        Vec::from_iter(file.map(|name| phrases.output_file.replace("{name}", name)));
    paragraphs.push(in_style(&answers, &edition.io));
    paragraphs.join("\n\n")
}

/// Its points, its bounds and its description, in the language with this code.
pub fn subtask_line(code: &str, number: usize, subtask: &Subtask, edition: &Edition) -> String {
    let phrases = Phrases::of(code).unwrap_or(&ENGLISH);
    let Bounds {
        walls, max_cases, ..
    } = subtask.bounds;
    let mut bounds = vec![inequalities(phrases, &subtask.bounds)];
    if max_cases != edition.bounds.max_cases {
        let phrase = if max_cases == 1 {
            phrases.only_case
        } else {
            phrases.max_cases
        };
        bounds.push(phrase.replace("{max_cases}", &max_cases.to_string()));
    }
    if walls == Span::only(0) {
        bounds.push(phrases.no_walls.into());
    } else if walls != Bounds::ANY_WALLS {
        let share = walls.to_string().replace("..", "%–") + "%";
        bounds.push(phrases.walls.replace("{share}", &share));
    }
    let mut line = phrases
        .subtask
        .replace("{number}", &number.to_string())
        .replace("{points}", &subtask.points.to_string())
        .replace("{bounds}", &bounds.join(phrases.and));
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
fn note(phrases: &Phrases, edition: &Edition) -> String {
    let mut paragraphs = Vec::new();
    for (number, case) in (1..).zip(edition.sample.iter().take(MAX_NOTES)) {
        let is_yes = solve::solve(case);
        let sentence = if is_yes {
            phrases.sample_yes
        } else {
            phrases.sample_no
        };
        paragraphs.push(
            sentence
                .replace("{number}", &number.to_string())
                .replace("{time}", &case.time.to_string()),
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
