//! From a plan's `[problem]`, `[statement]` and `[[subtask]]` tables to an edition.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bytesize::ByteSize;
use toml::Spanned;

use super::document::{Document, ProblemTable, Source, StatementTable, SubtaskTable};
use super::files::read_cases;
use crate::dataset::data_files::readable;
use crate::files::{Purpose, Reader};
use crate::generators::{Key, RANDOM, Request, Scope};
use crate::maze::{Bounds, Case, Framing, MAX_SIDE, Span};
use crate::plumbing::error::{Context, Result};
use crate::plumbing::input::{self, Inputs};
use crate::plumbing::{encoding, escape, versioned};
use crate::problem::{Description, Edition, Goal, MAX_POINTS, Phrases, Subtask, Wording, shipped};
use crate::solve::cost::ReferenceSolution;

/// The most that any edition allows.
pub const WIDEST: Bounds = Bounds {
    rows: Span::new(2, MAX_SIDE as u64),
    cols: Span::new(2, MAX_SIDE as u64),
    time: Span::new(1, 999),
    walls: Bounds::ANY_WALLS,
    max_cases: Bounds::MAX_CASES,
};
const MAX_SUBTASKS: usize = 20;
/// For the solutions together, and for each story. The manifest has to hold them.
const TEXT_LIMIT: ByteSize = ByteSize::kib(512);
/// What the problem package format knows.
const LICENSES: [&str; 7] = [
    "unknown",
    "public domain",
    "cc0",
    "cc by",
    "cc by-sa",
    "educational",
    "permission",
];

/// `inherited` are the subtasks of the suite that the plan extends.
pub fn read(
    document: &Document,
    inherited: &[Subtask],
    source: &Source,
    inputs: &mut Inputs,
) -> Result<Edition> {
    let mut edition = Edition {
        is_checked: document.is_checked(),
        ..Edition::default()
    };
    let no_table = ProblemTable::default();
    let problem = document.problem.as_ref().unwrap_or(&no_table);
    let ranges = [&problem.rows, &problem.cols, &problem.time];
    edition.bounds = bounds(ranges, &problem.max_cases, &edition.bounds, &WIDEST, source)?;
    read_style(&mut edition, problem, source)?;
    edition.stated_time_limit = problem.time_limit;
    edition.stated_memory_limit = problem.memory_limit;
    edition.goal = goal(&problem.intended, &problem.too_slow, source)?;
    read_credits(&mut edition, problem, source)?;

    if !document.statement.is_empty() {
        edition.statements.clear();
    }
    for (code, table) in &document.statement {
        edition.statements.insert(
            code.get_ref().clone(),
            wording(code, table, source, inputs)?,
        );
    }
    if let Some(goal) = problem.intended.as_ref().or(problem.too_slow.as_ref())
        && !(document.subtask.is_empty() && inherited.is_empty())
    {
        return Err(source.error(goal, "with subtasks, this belongs in each subtask"));
    }
    edition.subtasks = inherited.into();
    let mut names = BTreeSet::new();
    for table in &document.subtask {
        let name = &table.get_ref().name;
        if !names.insert(name.get_ref().to_ascii_lowercase()) {
            return Err(source.error(name, "another subtask has this name"));
        }
        if !inherited.is_empty() {
            reweigh(&mut edition.subtasks, table, source)?;
            continue;
        }
        if edition.subtasks.len() == MAX_SUBTASKS {
            return Err(source.error(table, format!("the most is {MAX_SUBTASKS} subtasks")));
        }
        edition
            .subtasks
            .push(subtask(table.get_ref(), &edition, source)?);
    }
    if let Some(folder) = &problem.solutions {
        edition.solutions = solutions(&source.folder.join(folder.get_ref()), source, inputs)
            .map_err(|error| source.error(folder, error))?;
        restyle_copies(&mut edition, source);
    }

    let hand_made = document
        .file
        .iter()
        .map(Spanned::get_ref)
        .filter(|entry| entry.sample)
        .find_map(|entry| entry.path.as_ref());
    if let Some(path) = problem.sample.as_ref().or(hand_made) {
        edition.sample = read_cases(path, &edition.bounds, &edition.io, source, inputs)?;
        if edition.sample.is_empty() || !edition.bounds.allow_each(&edition.sample) {
            return Err(source.error(
                path,
                "the sample needs at least one case, and all within the bounds",
            ));
        }
    } else if !edition.bounds.allow_each(&edition.sample)
        || edition.sample.len() > edition.bounds.max_cases
    {
        edition.sample = made_up_sample(&edition.bounds)?;
    }
    Ok(edition)
}

fn read_style(edition: &mut Edition, problem: &ProblemTable, source: &Source) -> Result<()> {
    let Some(table) = &problem.io else {
        return Ok(());
    };
    let io = table.get_ref();
    io.check().map_err(|cause| source.error(table, cause))?;
    if io.cases == Framing::Single {
        if let Some(given) = &problem.max_cases
            && *given.get_ref() != 1
        {
            let cause = "with `cases = \"single\"` a file holds one case; remove this line";
            return Err(source.error(given, cause));
        }
        edition.bounds.max_cases = 1;
    }
    edition.io = io.clone().into();
    Ok(())
}

/// `ranges` are those of N, M and T.
fn bounds(
    ranges: [&Option<Spanned<Span>>; 3],
    max_cases: &Option<Spanned<usize>>,
    default: &Bounds,
    widest: &Bounds,
    source: &Source,
) -> Result<Bounds> {
    let range = |given: &Option<Spanned<Span>>, default: Span, widest: Span| match given {
        None => Ok(default),
        Some(span) if widest.covers(*span.get_ref()) => Ok(*span.get_ref()),
        Some(span) => Err(source.error(span, format!("this has to lie within {widest}"))),
    };
    let [rows, cols, time] = ranges;
    let mut bounds = Bounds {
        rows: range(rows, default.rows, widest.rows)?,
        cols: range(cols, default.cols, widest.cols)?,
        time: range(time, default.time, widest.time)?,
        ..*default
    };
    if let Some(given) = max_cases {
        bounds.max_cases = *given.get_ref();
        if !(1..=widest.max_cases).contains(&bounds.max_cases) {
            return Err(source.error(
                given,
                format!("this has to be from 1 to {}", widest.max_cases),
            ));
        }
    }
    Ok(bounds)
}

fn goal(
    intended: &Option<Spanned<ReferenceSolution>>,
    too_slow: &Option<Spanned<ReferenceSolution>>,
    source: &Source,
) -> Result<Goal> {
    let goal = Goal {
        intended: intended.clone().map(Spanned::into_inner),
        too_slow: too_slow.clone().map(Spanned::into_inner),
    };
    let passing = goal.intended.unwrap_or(ReferenceSolution::Plain);
    if let Some(too_slow) = too_slow
        && *too_slow.get_ref() >= passing
    {
        let cause = format!(
            "`{passing}` is intended, so only a weaker one can be too slow. From the weakest: no-parity, plain, textbook, pruned"
        );
        return Err(source.error(too_slow, cause));
    }
    Ok(goal)
}

fn read_credits(edition: &mut Edition, problem: &ProblemTable, source: &Source) -> Result<()> {
    if let Some(name) = &problem.short_name {
        edition.short_name = name.get_ref().clone();
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        if edition.short_name.is_empty() || !edition.short_name.chars().all(is_allowed) {
            return Err(source.error(name, "a short name may hold only a-z and 0-9"));
        }
    }
    if let Some(license) = &problem.license {
        edition.license = license.get_ref().to_lowercase();
        if !LICENSES.contains(&edition.license.as_str()) {
            return Err(source.error(
                license,
                format!("contest systems know only these: {}", LICENSES.join(", ")),
            ));
        }
    }
    if let Some(author) = &problem.author {
        edition.author.clone_from(author);
    }
    if let Some(origin) = &problem.source {
        edition.source.clone_from(origin);
    }
    Ok(())
}

fn wording(
    code: &Spanned<String>,
    table: &StatementTable,
    source: &Source,
    inputs: &mut Inputs,
) -> Result<Wording> {
    let (language, region) = code
        .get_ref()
        .split_once('-')
        .unwrap_or((code.get_ref(), "AA"));
    let is_language =
        (2..=3).contains(&language.len()) && language.chars().all(|c| c.is_ascii_lowercase());
    if !is_language || region.len() != 2 || !region.chars().all(|c| c.is_ascii_uppercase()) {
        return Err(source.error(code, "expected a language code, as in en, zh or pt-BR"));
    }
    let mut wording = Wording::default();
    if let Some(title) = &table.title {
        if title.get_ref().trim().is_empty() || title.get_ref().contains(char::is_control) {
            return Err(source.error(title, "a title is one line of text"));
        }
        wording.title = Some(title.get_ref().trim().into());
    }
    if let Some(file) = &table.file {
        let path = source.folder.join(file.get_ref());
        let story = versioned::read(&path).map_err(|error| source.error(file, error))?;
        if story.trim().is_empty() || story.len() as u64 > TEXT_LIMIT.as_u64() {
            return Err(source.error(
                file,
                format!("a story has to hold some text, and at most {TEXT_LIMIT}"),
            ));
        }
        wording.story = Some(story.replace("\r\n", "\n"));
        inputs.add(path);
    }

    if Phrases::of(code.get_ref()).is_none() {
        if wording.story.is_none() {
            return Err(source.error(
                code,
                "only en and zh are built in, so this language needs a `file`",
            ));
        }
        source.notes.warn(format!(
            "in the `{}` statement, the sections on input, output and subtasks are in English",
            code.get_ref()
        ));
    }
    Ok(wording)
}

fn points(table: &SubtaskTable, source: &Source) -> Result<u32> {
    let points = *table.points.get_ref();
    if !(1..=MAX_POINTS).contains(&points) {
        return Err(source.error(&table.points, format!("points are from 1 to {MAX_POINTS}")));
    }
    Ok(points)
}

/// Changes the points of an inherited subtask. Its files are made already, so nothing else can change.
fn reweigh(subtasks: &mut [Subtask], table: &Spanned<SubtaskTable>, source: &Source) -> Result<()> {
    let keys = table.get_ref();
    let names: Vec<&str> = subtasks.iter().map(|it| it.name.as_str()).collect();
    let Some(index) = names.iter().position(|name| name == keys.name.get_ref()) else {
        let cause = format!(
            "the suite that the plan extends has only these subtasks: {}",
            names.join(", ")
        );
        return Err(source.error(&keys.name, cause));
    };
    let has_bounds = keys.rows.is_some()
        || keys.cols.is_some()
        || keys.time.is_some()
        || keys.max_cases.is_some()
        || keys.walls.is_some()
        || keys.files.is_some()
        || keys.description.is_some();
    if has_bounds || keys.intended.is_some() || keys.too_slow.is_some() || keys.fill == Some(true) {
        return Err(source.error(
            table,
            "in a subtask of the suite that the plan extends, only `points` can change",
        ));
    }
    subtasks[index].points = points(keys, source)?;
    Ok(())
}

fn subtask(table: &SubtaskTable, edition: &Edition, source: &Source) -> Result<Subtask> {
    let name = table.name.get_ref().clone();
    if name.is_empty() || name.len() > 40 || !name.chars().all(Subtask::is_name_char) {
        return Err(source.error(&table.name, "a name has up to 40 letters, digits, - and _"));
    }
    let points = points(table, source)?;
    let ranges = [&table.rows, &table.cols, &table.time];
    let mut goal = goal(&table.intended, &table.too_slow, source)?;
    if table.fill != Some(false) {
        goal.intended.get_or_insert(ReferenceSolution::Plain);
    }
    let widest = &edition.bounds;
    let mut bounds = bounds(ranges, &table.max_cases, widest, widest, source)?;
    if let Some(walls) = &table.walls {
        bounds.walls = *walls.get_ref();
        if !Bounds::ANY_WALLS.covers(bounds.walls) {
            return Err(source.error(walls, "this is a share in per cent, from 0 to 100"));
        }
    }
    Ok(Subtask {
        name,
        points,
        bounds,
        goal,
        description: description(table, edition, source)?,
    })
}

fn description(
    table: &SubtaskTable,
    edition: &Edition,
    source: &Source,
) -> Result<Option<Description>> {
    let Some(description) = &table.description else {
        return Ok(None);
    };
    if let Description::ByLanguage(texts) = description.get_ref()
        && !texts.keys().eq(edition.statements.keys())
    {
        let codes: Vec<&str> = edition.statements.keys().map(String::as_str).collect();
        let cause = format!("give one text for each statement: {}", codes.join(", "));
        return Err(source.error(description, cause));
    }
    Ok(Some(description.get_ref().clone()))
}

fn solutions(
    folder: &Path,
    source: &Source,
    inputs: &mut Inputs,
) -> Result<BTreeMap<String, String>> {
    let mut solutions = BTreeMap::new();
    let mut room = TEXT_LIMIT;
    let any_file = |_: &str| Some(TEXT_LIMIT);
    let listing = Reader::new(Purpose::Data, &any_file).read(folder)?;
    for (name, file) in readable(listing, &encoding::path_name(folder), source.notes)? {
        let path = file.path().unwrap_or(folder);
        let bytes = encoding::decode(&file.bytes(TEXT_LIMIT)?);
        if !name.contains('/') || bytes.contains(&0) {
            source.notes.remark(format!(
                "left out {}: not source in a verdict's folder",
                escape::visible(&file.label)
            ));
            continue;
        }
        if bytes.len() as u64 > room.as_u64() {
            return Err(input::too_large(TEXT_LIMIT)).at("read", folder);
        }
        room -= ByteSize(bytes.len() as u64);
        let text = String::from_utf8(bytes).unwrap_or_else(|legacy| {
            encoding::double_byte(legacy.as_bytes())
                .unwrap_or_else(|| String::from_utf8_lossy(legacy.as_bytes()).into())
        });
        solutions.insert(name, text);
        inputs.add(path);
    }
    Ok(solutions)
}

/// `init` writes its solutions before the setter has chosen a style.
fn restyle_copies(edition: &mut Edition, source: &Source) {
    for (name, text) in &mut edition.solutions {
        if let Some(file) = shipped::solution_with_text(text)
            && !edition.io.is_original()
        {
            *text = file.in_style(&edition.io);
            source.notes.remark(format!(
                "the solution {} is one of tempter's, so its version for this I/O style is used",
                escape::visible(name)
            ));
        }
    }
}

/// A NO and a YES, for bounds that the original sample does not fit. They depend on no seed, so
/// that the statement stays the same.
fn made_up_sample(bounds: &Bounds) -> Result<Vec<Case>> {
    let mut sample = Vec::new();
    for yes in [0, 100] {
        let scope = Scope {
            rows: Span::only(3).clamped(bounds.rows),
            cols: Span::only(4).clamped(bounds.cols),
            time: Span::new(3, 7).clamped(bounds.time),
            walls: if bounds.smallest().area() > 25 {
                Span::new(35, 40)
            } else {
                Span::new(0, 20)
            },
            yes: Some(yes),
            ..Scope::BASE
        };
        // Some bounds allow no YES.
        if let Ok(request) = Request::new(&RANDOM, scope, Key::new(0).child("sample")) {
            sample.extend(request.group(0)?);
        }
    }
    sample.truncate(bounds.max_cases);
    Ok(sample)
}
