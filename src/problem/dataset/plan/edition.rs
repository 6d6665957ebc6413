//! From a plan's `[problem]`, `[statement]` and `[[subtask]]` tables to an edition.

use std::collections::BTreeSet;

use toml::Spanned;

use super::document::{Document, ProblemTable, Source, SubtaskTable};
use super::sample::sample;
use super::texts::{solutions, wording};
use crate::{Description, Edition, Goal, MAX_POINTS, Subtask};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Bounds, Framing, MAX_SIDE, Span};
use tempter_plumbing::error::Result;
use tempter_plumbing::input::Inputs;

/// The most that any edition allows.
pub const WIDEST: Bounds = Bounds {
    rows: Span::new(2, MAX_SIDE as u64),
    cols: Span::new(2, MAX_SIDE as u64),
    time: Span::new(1, 999),
    walls: Bounds::ANY_WALLS,
    max_cases: Bounds::MAX_CASES,
};
const MAX_SUBTASKS: usize = 20;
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
    let mut edition = Edition::default();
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
    }

    edition.sample = sample(document, &edition, source, inputs)?;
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
            let place = source.place(given.span());
            source.notes.remark(format!(
                "{place}: `max_cases` is 1, because of `cases = \"single\"`"
            ));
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
            "`{passing}` is intended, so only a weaker one can be too slow. From the weakest: no-parity, plain, textbook, pruned, frontier"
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
        || keys.catches.is_some()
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
