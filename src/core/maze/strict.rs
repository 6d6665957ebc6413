//! The strict reader: only the canonical form, within an edition's bounds.

use std::io::Read;

use super::grid::Grid;
use super::lines::{LineEnd, Lines};
use super::{Bounds, Case, Size, Span, TERMINATOR};
use crate::plumbing::read_error::{Flaw, ReadError, quote_first};

/// The cases of a file that a contest may ship, or the first reason why it may not.
pub fn read_strictly(
    source: impl Read,
    name: &str,
    bounds: &Bounds,
) -> Result<Vec<Case>, ReadError> {
    let mut lines = Lines::new(source, name);
    let mut cases = Vec::new();
    let refuse = |lines: &Lines<_>, cause: &str| lines.error(Flaw::at(0, cause));
    loop {
        next_line(&mut lines, || "the file ends without `0 0 0`".into())?;
        if lines.text() == TERMINATOR.trim_end().as_bytes() {
            break;
        }
        let (size, time) = size_line(lines.text(), bounds).map_err(|flaw| lines.error(flaw))?;
        if cases.len() == bounds.max_cases {
            return Err(refuse(
                &lines,
                &format!("a file holds at most {} cases", bounds.max_cases),
            ));
        }
        let mut grid = Grid::new(size);
        while !grid.is_full() {
            next_line(&mut lines, || grid.cut_off())?;
            row(lines.text(), &mut grid).map_err(|flaw| lines.error(flaw))?;
        }
        cases.push(Case {
            maze: grid.finish().map_err(|cause| refuse(&lines, &cause))?,
            time,
        });
        lines.case += 1;
    }
    if cases.is_empty() {
        return Err(refuse(&lines, "the file holds no case"));
    }
    if lines.advance()? {
        return Err(refuse(&lines, "nothing may follow `0 0 0`"));
    }
    Ok(cases)
}

fn next_line(
    lines: &mut Lines<impl Read>,
    if_missing: impl Fn() -> String,
) -> Result<(), ReadError> {
    if !lines.advance()? {
        return Err(lines.error(Flaw::at(0, if_missing())));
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
        _ => return Ok(()),
    };
    Err(lines.error(flaw))
}

/// The board's size, and T.
fn size_line(text: &[u8], bounds: &Bounds) -> Result<(Size, u64), Flaw> {
    let mut fields = text.splitn(3, |&byte| byte == b' ');
    let mut offset = 0;
    let mut next = |name, allowed| {
        let field = fields.next().unwrap_or_default();
        let value =
            number(field, name, allowed).map_err(|flaw| Flaw::at(offset + flaw.offset, flaw.cause));
        offset += field.len() + 1;
        value
    };
    let rows = next("N", bounds.rows)?;
    let cols = next("M", bounds.cols)?;
    let time = next("T", bounds.time)?;
    Ok((Size::new(rows as u32, cols as u32), time))
}

fn number(field: &[u8], name: &str, allowed: Span) -> Result<u64, Flaw> {
    const EXPECTED: &str = "expected `N M T` with single spaces";
    if let Some(at) = field.iter().position(|byte| !byte.is_ascii_digit()) {
        return Err(Flaw::at(
            at,
            format!("{EXPECTED}, found {}", quote_first(&field[at..])),
        ));
    }
    if field.is_empty() {
        return Err(Flaw::at(0, format!("{EXPECTED}, found no {name}")));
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

fn row(text: &[u8], grid: &mut Grid) -> Result<(), Flaw> {
    for (at, &letter) in text.iter().enumerate() {
        if !b".XSD".contains(&letter) {
            let found = quote_first(&text[at..]);
            return Err(Flaw::at(
                at,
                format!("expected one of `.`, `X`, `S` and `D`, found {found}"),
            ));
        }
        grid.push(letter).map_err(|cause| Flaw::at(at, cause))?;
    }
    grid.end_row().map_err(|cause| Flaw::at(text.len(), cause))
}
