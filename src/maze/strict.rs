//! The strict reader: only the canonical form, within the contest's limits.

use std::io::Read;
use std::ops::RangeInclusive;

use super::grid::Grid;
use super::lines::{Ending, Lines};
use super::{Case, TERMINATOR, limits};
use crate::plumbing::read_error::{Flaw, ReadError, quote_first};

/// The cases of a file that a contest may ship, or the first reason why it may not.
pub fn validate(source: impl Read, name: &str) -> Result<Vec<Case>, ReadError> {
    let mut lines = Lines::new(source, name);
    let mut cases = Vec::new();
    let refuse = |lines: &Lines<_>, cause: &str| lines.error(Flaw::at(0, cause));
    loop {
        next_line(&mut lines, || "the file ends without `0 0 0`".into())?;
        if lines.text() == TERMINATOR.trim_end().as_bytes() {
            break;
        }
        let (mut grid, time) = header(lines.text()).map_err(|flaw| lines.error(flaw))?;
        if cases.len() == limits::MAX_CASES {
            return Err(refuse(
                &lines,
                &format!("a file holds at most {} cases", limits::MAX_CASES),
            ));
        }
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
    let flaw = match (text, lines.ending()) {
        ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => {
            Flaw::at(0, "a byte order mark; save the file as plain ASCII")
        }
        (_, Ending::Cr) => Flaw::at(text.len(), "a carriage return; lines end in LF alone"),
        (_, Ending::EndOfFile) => Flaw::at(text.len(), "the last line has no newline"),
        ([], _) => Flaw::at(0, "a blank line"),
        ([.., b' ' | b'\t'], _) => Flaw::at(text.trim_ascii_end().len(), "a trailing blank"),
        _ => return Ok(()),
    };
    Err(lines.error(flaw))
}

fn header(text: &[u8]) -> Result<(Grid, u64), Flaw> {
    let side = u64::from(*limits::SIDE.start())..=u64::from(*limits::SIDE.end());
    let mut fields = text.splitn(3, |&byte| byte == b' ');
    let mut offset = 0;
    let mut next = |name, range| {
        let field = fields.next().unwrap_or_default();
        let value = number(field, name, range).map_err(|f| Flaw::at(offset + f.offset, f.cause));
        offset += field.len() + 1;
        value
    };
    let grid = Grid::new(next("N", &side)? as u32, next("M", &side)? as u32);
    Ok((grid, next("T", &limits::TIME)?))
}

fn number(field: &[u8], name: &str, range: &RangeInclusive<u64>) -> Result<u64, Flaw> {
    const EXPECTED: &str = "expected `N M T` with single spaces";
    if let Some(at) = field.iter().position(|byte| !byte.is_ascii_digit()) {
        return Err(Flaw::at(
            at,
            format!("{EXPECTED}, found {}", quote_first(&field[at..])),
        ));
    }
    let cause = match (field, String::from_utf8_lossy(field).parse()) {
        ([], _) => format!("{EXPECTED}, found no {name}"),
        ([b'0', _, ..], _) => format!("{name} has a leading zero"),
        (_, Ok(value)) if range.contains(&value) => return Ok(value),
        _ => format!("{name} must be from {} to {}", range.start(), range.end()),
    };
    Err(Flaw::at(0, cause))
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
