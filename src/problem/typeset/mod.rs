//! Sets a statement or an editorial as HTML, Markdown or LaTeX.

mod editorial;
pub mod html;
pub mod latex;

use crate::{Edition, Images, Statement, markdown};
use tempter_plumbing::escape;
use tempter_plumbing::messages::Message;
use tempter_plumbing::notes::Notes;

/// A whole text in one language.
pub struct Document {
    pub language: String,
    /// Plain text.
    pub title: String,
    /// Markdown.
    pub body: String,
    pub images: Images,
}

impl Document {
    /// `mebibytes` is the memory limit where it is to be shown.
    pub fn statement(edition: &Edition, statement: &Statement, mebibytes: u64) -> Self {
        let (lang, sample) = (statement.lang, edition.sample_test());
        let limits = Message::new("statement-limits")
            .with("seconds", edition.time_limit().as_secs_f64().to_string())
            .with("mebibytes", mebibytes.to_string())
            .text(lang);
        let mut body = format!("{limits}\n\n{}\n", statement.story);
        let [input, output] =
            [&sample.input, &sample.answer_text()].map(|text| format!("```\n{text}```"));
        let mut sections = statement.sections();
        sections.extend([
            (lang.say("statement-sample-input-heading"), input.as_str()),
            (lang.say("statement-sample-output-heading"), &output),
            statement.note_section(),
        ]);
        for (heading, text) in sections {
            body += &format!("\n## {heading}\n\n{text}\n");
        }
        Self {
            language: statement.language.clone(),
            title: statement.title.clone(),
            body,
            images: statement.images.clone(),
        }
    }

    /// Its images are files beside it.
    pub fn markdown(&self) -> String {
        let body = markdown::for_others(&self.body, &self.images, "");
        format!("# {}\n\n{body}", markdown::escaped(&self.title))
    }
}

/// Warns of each image of the story that will not be shown.
pub fn warn_of_lost_images(statement: &Statement, is_latex: bool, notes: &dyn Notes) {
    for address in markdown::image_addresses(&statement.story) {
        let cause = match statement.images.get(&address) {
            Some(image) if is_latex && !image.suits_latex() => "LaTeX takes only PNG and JPEG",
            None if !markdown::is_on_the_web(&address) => "the data does not hold it",
            None if is_latex => "LaTeX needs it as a file beside the story",
            _ => continue,
        };
        notes.warn(format!(
            "the image {} is left out: {cause}",
            escape::clipped(address.as_bytes(), 80)
        ));
    }
}
