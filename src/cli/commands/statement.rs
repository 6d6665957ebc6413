//! `statement`: the statement or the editorial, as a file to read and print.

use std::path::PathBuf;

use serde::Serialize;

use super::stale::warn_if_stale;
use crate::Exit;
use crate::options::data_or_suite;
use crate::report::Report;
use crate::report::console::{self, Console};
use tempter_judge::RunOptions;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::files::extension;
use tempter_plumbing::messages::Lang;
use tempter_plumbing::notes::{Notes, WarningLog};
use tempter_plumbing::output::NewFile;
use tempter_plumbing::{encoding, escape};
use tempter_problem::dataset::{FoundData, Ladder};
use tempter_problem::typeset::{self, Document, html, latex};
use tempter_problem::{Edition, Statement, Wording, markdown};

/// Write the statement or the editorial, to read and print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tempter statement -o statement.html
  tempter statement plan.toml --lang zh -o statement.md
  tempter statement --data data --editorial -o editorial.tex")]
pub struct Args {
    /// A plan, or a built-in suite
    #[arg(value_name = "PLAN", default_value = "standard")]
    plan: PathBuf,
    /// A dataset, in place of a plan
    #[arg(long, value_name = "DATA", conflicts_with = "plan")]
    data: Option<PathBuf>,
    /// A file that ends in .html, .md or .tex
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// A language of the edition [default: English, or the first]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Write the editorial, which contestants must not see
    #[arg(long)]
    editorial: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit> {
    console::show(&statement(args, console)?, args.json)?;
    Ok(Exit::OK)
}

#[derive(Serialize)]
struct StatementResult {
    language: String,
    /// The page, and then any images beside it.
    files: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Markup {
    Html,
    Markdown,
    Latex,
}

fn statement(args: &Args, notes: &dyn Notes) -> Result<StatementResult> {
    let notes = WarningLog::new(notes);
    let name = encoding::path_name(&args.output);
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
    let data = data_or_suite(&args.data, &args.plan).find(None, &notes)?;
    if let (Some(path), FoundData::Files(gathered)) = (&args.data, &data)
        && !gathered.has_manifest
    {
        return Err(Error::Invalid(format!(
            "{} has no manifest.json, so its story and its bounds are not known. Pass the folder that \
             `build` wrote, or its plan",
            escape::path(path)
        )));
    }
    let file = NewFile::create(&args.output, data.inputs())?;
    let edition = data.edition();
    let statement = in_language(edition, args.lang.as_deref())?;
    let mut ladder = None;
    if let FoundData::Files(gathered) = &data {
        warn_if_stale(gathered, &notes);
        if args.editorial {
            ladder = Some(Ladder::of(edition, &data.load(None, &notes)?.tests));
        }
    }

    let document = if args.editorial {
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
        document.body += &language_limits(edition, statement.lang)?;
        document
    };
    let mut files = vec![name];
    for image in document.images.values() {
        let path = args.output.with_file_name(image.file_name());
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
    if Lang::of(code).is_some()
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
pub(super) fn language_limits(edition: &Edition, lang: Lang) -> Result<String> {
    let settings = RunOptions::default().settings(edition)?;
    let mut rows: Vec<(Vec<String>, _)> = Vec::new();
    for language in settings.languages.iter() {
        let (title, limits) = (
            markdown::escaped(&language.title),
            language.limits(settings.limits),
        );
        match rows.iter_mut().find(|(_, others)| *others == limits) {
            Some((titles, _)) => titles.push(title),
            None => rows.push((vec![title], limits)),
        }
    }
    let mut text = format!("\n{}\n", lang.say("statement-language-limits"));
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

impl Report for StatementResult {
    fn text(&self) -> String {
        format!("wrote {}\n", escape::visible(self.files.join(", ")))
    }
}
