//! The strict reader: only the canonical form, within an edition's bounds.

use std::io::Read;

use crate::grid::Grid;
use crate::lines::{LineEnd, Lines};
use crate::promised::Promised;
use crate::{Bounds, Case, Framing, IoStyle, Letters, Size, Span, TERMINATOR};
use tempter_plumbing::read_error::{Flaw, ReadError, quote_first};

const SIZE_LINE: &str = "`N M T` with single spaces";

/// The cases of a file that a contest may ship, or the first reason why it may not.
pub fn read_strictly(
    source: impl Read,
    name: &str,
    bounds: &Bounds,
    io: &IoStyle,
) -> Result<Vec<Case>, ReadError> {
    let mut lines = Lines::new(source, name);
    let promised = match io.cases {
        Framing::Count => Some(Promised::Count(count_line(&mut lines, bounds)?)),
        Framing::Single => Some(Promised::Single),
        Framing::Terminator | Framing::EndOfFile => None,
    };
    let mut cases = Vec::new();
    let mut is_terminated = false;
    while !is_terminated && next_line(&mut lines)? {
        if let Some(promised) = promised
            && lines.case > promised.cases()
        {
            return Err(refusal(&lines, promised.too_many()));
        }
        is_terminated = lines.text() == TERMINATOR.trim_end().as_bytes();
        if !is_terminated {
            cases.push(case(&mut lines, bounds, io.letters())?);
            lines.case += 1;
        }
    }

    let found = cases.len() as u64;
    let cause = match promised {
        _ if io.cases == Framing::Terminator && !is_terminated => {
            "the file ends without `0 0 0`".into()
        }
        _ if io.cases != Framing::Terminator && is_terminated => {
            "a file of this edition has no `0 0 0`".into()
        }
        _ if cases.is_empty() => "the file holds no case".into(),
        Some(promised) if found < promised.cases() => promised.too_few(found),
        _ if is_terminated && lines.advance()? => "nothing may follow `0 0 0`".into(),
        _ => return Ok(cases),
    };
    Err(refusal(&lines, cause))
}

fn refusal(lines: &Lines<impl Read>, cause: String) -> ReadError {
    lines.error(Flaw::at(0, cause))
}

fn count_line(lines: &mut Lines<impl Read>, bounds: &Bounds) -> Result<u64, ReadError> {
    next_line(lines)?;
    let allowed = Span::new(1, bounds.max_cases as u64);
    let expected = "the number of cases alone on the first line";
    number(lines.text(), "count", allowed, expected).map_err(|flaw| lines.error(flaw))
}

/// The case that begins on the current line.
fn case(
    lines: &mut Lines<impl Read>,
    bounds: &Bounds,
    letters: Letters,
) -> Result<Case, ReadError> {
    let (size, time) = size_line(lines.text(), bounds).map_err(|flaw| lines.error(flaw))?;
    if lines.case > bounds.max_cases as u64 {
        let cause = format!("a file holds at most {} cases", bounds.max_cases);
        return Err(refusal(lines, cause));
    }
    let mut grid = Grid::new(size, letters);
    while !grid.is_full() {
        if !next_line(lines)? {
            return Err(refusal(lines, grid.cut_off()));
        }
        row(lines.text(), letters, &mut grid).map_err(|flaw| lines.error(flaw))?;
    }
    let maze = grid.finish().map_err(|cause| refusal(lines, cause))?;
    let (walls, allowed) = (maze.walls().count(), bounds.wall_counts(size));
    if !allowed.contains(walls) {
        let cause =
            format!("the number of walls is {walls}, but on {size} this subtask allows {allowed}");
        return Err(refusal(lines, cause));
    }
    Ok(Case { maze, time })
}

/// `false` at the end of the file.
fn next_line(lines: &mut Lines<impl Read>) -> Result<bool, ReadError> {
    if !lines.advance()? {
        return Ok(false);
    }
    let text = lines.text();
    let flaw = match (text, lines.line_end()) {
        ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => {
            Flaw::at(0, "a byte order mark; save the file as plain ASCII")
        }
        (_, LineEnd::Cr) => Flaw::at(text.len(), "a carriage return; lines end in LF alone"),
        (_, LineEnd::EndOfFile) => Flaw::at(text.len(), "the last line has no newline"),
        ([], _) => Flaw::at(0, "a blank line"),
        ([.., b' ' | b'\t'], _) => Flaw::at(text.trim_ascii_end().len(), "a trailing blank"),
        _ => return Ok(true),
    };
    Err(lines.error(flaw))
}

/// The board's size, and T.
fn size_line(text: &[u8], bounds: &Bounds) -> Result<(Size, u64), Flaw> {
    let mut fields = text.splitn(3, |&byte| byte == b' ');
    let mut offset = 0;
    let mut next = |name, allowed| {
        let field = fields.next().unwrap_or_default();
        let value = number(field, name, allowed, SIZE_LINE)
            .map_err(|flaw| Flaw::at(offset + flaw.offset, flaw.cause));
        offset += field.len() + 1;
        value
    };
    let rows = next("N", bounds.rows)?;
    let cols = next("M", bounds.cols)?;
    let time = next("T", bounds.time)?;
    Ok((Size::new(rows as u32, cols as u32), time))
}

fn number(field: &[u8], name: &str, allowed: Span, expected: &str) -> Result<u64, Flaw> {
    if let Some(at) = field.iter().position(|byte| !byte.is_ascii_digit()) {
        return Err(Flaw::at(
            at,
            format!("expected {expected}, found {}", quote_first(&field[at..])),
        ));
    }
    if field.is_empty() {
        return Err(Flaw::at(0, format!("expected {expected}, found no {name}")));
    }
    if field.len() > 1 && field[0] == b'0' {
        return Err(Flaw::at(0, format!("{name} has a leading zero")));
    }
    match String::from_utf8_lossy(field).parse::<u64>() {
        Ok(value) if allowed.contains(value) => Ok(value),
        _ => Err(Flaw::at(
            0,
            format!(
                "{name} must be from {} to {}",
                allowed.low(),
                allowed.high()
            ),
        )),
    }
}

fn row(text: &[u8], letters: Letters, grid: &mut Grid) -> Result<(), Flaw> {
    for (at, &letter) in text.iter().enumerate() {
        let Some(letter) = letters.meaning(letter) else {
            let (expected, found) = (letters.listed(), quote_first(&text[at..]));
            return Err(Flaw::at(at, format!("expected {expected}, found {found}")));
        };
        grid.push(letter).map_err(|cause| Flaw::at(at, cause))?;
    }
    grid.end_row().map_err(|cause| Flaw::at(text.len(), cause))
}
