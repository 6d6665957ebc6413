//! `statement`: the statement or the editorial, as a file to read and print.

use std::path::PathBuf;

use serde::Serialize;

use super::stale::warn_if_stale;
use tempter_judge::RunOptions;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::files::extension;
use tempter_plumbing::notes::{Notes, WarningLog};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{encoding, escape};
use tempter_problem::dataset::Ladder;
use tempter_problem::dataset::{DataSource, FoundData};
use tempter_problem::typeset::{self, Document, html, latex};
use tempter_problem::{Edition, Phrases, Statement, Wording, markdown};

pub struct StatementOptions {
    pub source: DataSource,
    pub output: PathBuf,
    pub language: Option<String>,
    pub is_editorial: bool,
}

#[derive(Serialize)]
pub struct StatementResult {
    pub language: String,
    /// The page, and then any images beside it.
    pub files: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Markup {
    Html,
    Markdown,
    Latex,
}

pub fn statement(options: &StatementOptions, notes: &dyn Notes) -> Result<StatementResult> {
    let notes = WarningLog::new(notes);
    let name = encoding::path_name(&options.output);
    let markup = match extension(&name).as_str() {
        "html" | "htm" => Markup::Html,
        "md" => Markup::Markdown,
        "tex" => Markup::Latex,
        _ => {
            return Err(Error::Invalid(format!(
                "{} has to end in .html, .md or .tex",
                escape::visible(name)
            )));
        }
    };
    let data = options.source.find(None, &notes)?;
    if let (DataSource::Data(path), FoundData::Files(gathered)) = (&options.source, &data)
        && !gathered.has_manifest
    {
        return Err(Error::Invalid(format!(
            "{} has no manifest.json, so its story and its bounds are not known. Pass the folder that \
             `build` wrote, or its plan",
            escape::path(path)
        )));
    }
    let file = NewFile::create(&options.output, data.inputs())?;
    let edition = data.edition();
    let statement = in_language(edition, options.language.as_deref())?;
    let mut ladder = None;
    if let FoundData::Files(gathered) = &data {
        warn_if_stale(gathered, &notes);
        if options.is_editorial {
            ladder = Some(Ladder::of(edition, &data.load(None, &notes)?.tests));
        }
    }

    let document = if options.is_editorial {
        Document::editorial(edition, &statement, ladder.as_ref())
    } else {
        typeset::warn_of_lost_images(&statement, markup == Markup::Latex, &notes);
        if edition.stated_memory_limit.is_none() {
            notes.remark("no memory limit is stated, so some packages will have 256 MiB, and not the limit on this page".into());
        }
        let mut document = Document::statement(
            edition,
            &statement,
            edition.memory_limit().as_u64() / bytesize::MIB,
        );
        document.body += &language_limits(edition, statement.phrases)?;
        document
    };
    let mut files = vec![name];
    for image in document.images.values() {
        let path = options.output.with_file_name(image.file_name());
        if markup == Markup::Markdown || (markup == Markup::Latex && image.suits_latex()) {
            // Its name comes from its bytes.
            if !path.exists() {
                NewFile::create(&path, data.inputs())?.commit(&image.bytes)?;
            }
            files.push(encoding::path_name(&path));
        }
    }
    let text = match markup {
        Markup::Html => html::page(std::slice::from_ref(&document)),
        Markup::Markdown => document.markdown(),
        Markup::Latex => latex::whole(&document),
    };
    file.commit(text.as_bytes())?;
    Ok(StatementResult {
        language: document.language,
        files,
        warnings: notes.into_warnings(),
    })
}

pub(super) fn in_language(edition: &Edition, code: Option<&str>) -> Result<Statement> {
    let Some(code) = code else {
        return Ok(Statement::first(edition));
    };
    if let Some(wording) = edition.statements.get(code) {
        return Ok(Statement::new(edition, code, wording));
    }
    // The built-in story is in every built-in language.
    if Phrases::of(code).is_some()
        && edition
            .statements
            .values()
            .all(|wording| *wording == Wording::default())
    {
        return Ok(Statement::new(edition, code, &Wording::default()));
    }
    let codes: Vec<&str> = edition.statements.keys().map(String::as_str).collect();
    Err(Error::Invalid(format!(
        "the edition has no `{}` statement, but only: {}",
        escape::visible(code),
        codes.join(", ")
    )))
}

/// A section with a row for each set of languages that get more.
pub(super) fn language_limits(edition: &Edition, phrases: &Phrases) -> Result<String> {
    let settings = RunOptions::default().settings(edition)?;
    let mut rows: Vec<(Vec<String>, _)> = Vec::new();
    for language in settings.languages.iter() {
        let (title, limits) = (
            markdown::escaped(&language.title),
            language.limits(settings.limits),
        );
        match rows.iter_mut().find(|(_, others)| *others == limits) {
            Some((titles, _)) => titles.push(title),
            None if limits != settings.limits => rows.push((vec![title], limits)),
            None => {}
        }
    }
    let mut text = format!("\n{}\n", phrases.language_limits);
    for (titles, limits) in rows {
        text += &format!(
            "| {} | {} s | {} MiB |\n",
            titles.join(", "),
            limits.cpu.as_secs_f64(),
            limits.memory.as_mib()
        );
    }
    Ok(text)
}
