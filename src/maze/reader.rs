//! The forgiving reader: takes files as people have them, and refuses only what is ambiguous.

use std::io::Read;

use crate::grid::Grid;
use crate::lines::Lines;
use crate::promised::Promised;
use crate::quick::{QuickCase, canonical_case};
use crate::{Case, Framing, IoStyle, Letters, MAX_SIDE, Size};
use tempter_plumbing::encoding::{Decoded, decoded};
use tempter_plumbing::read_error::{Flaw, ReadError, quote_first};

const COUNT_LINE: &str = "the number of cases";
const ELLIPSIS: &[u8] = "…".as_bytes();

/// Streams the cases of an input file in constant memory.
///
/// It accepts CRLF or CR, a byte order mark, UTF-16, tabs, no-break spaces, trailing blanks, blank
/// lines, lower case, spaces between cells, `…` for `...`, and a missing `0 0 0`. It ends after
/// the first error.
pub struct Reader<R> {
    lines: Lines<Decoded<R>>,
    finished: bool,
    letters: Letters,
    framing: Framing,
    /// Whether [`canonical_case`] can read this style.
    has_quick_path: bool,
    promised: Option<Promised>,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`, which errors call `name`.
    pub fn new(source: R, name: &str) -> Self {
        Self::in_style(source, name, IoStyle::original())
    }

    /// For the other crates of tempter, and not promised to stay.
    #[doc(hidden)]
    pub fn in_style(source: R, name: &str, io: &IoStyle) -> Self {
        let runs_on = matches!(io.cases, Framing::Terminator | Framing::EndOfFile);
        Self {
            lines: Lines::new(decoded(source), name),
            finished: false,
            letters: io.letters(),
            framing: io.cases,
            has_quick_path: runs_on && io.letters() == Letters::ORIGINAL,
            promised: (io.cases == Framing::Single).then_some(Promised::Single),
        }
    }

    fn read_count(&mut self) -> Result<(), ReadError> {
        if self.next_line()? {
            let [cases] = fields(
                self.lines.text(),
                COUNT_LINE,
                "the first line after the number of cases",
            )
            .map_err(|flaw| self.lines.error(flaw))?;
            self.promised = Some(Promised::Count(cases.value));
        }
        Ok(())
    }

    /// At the end of the cases.
    fn check_count(&self) -> Result<(), ReadError> {
        let found = self.lines.case - 1;
        match self.promised {
            Some(promised @ Promised::Count(cases)) if found < cases => {
                Err(self.lines.error(Flaw::at(0, promised.too_few(found))))
            }
            _ => Ok(()),
        }
    }

    fn read_case(&mut self) -> Result<Option<Case>, ReadError> {
        if self.framing == Framing::Count && self.promised.is_none() {
            self.read_count()?;
        }
        if !self.next_line()? {
            self.check_count()?;
            return Ok(None);
        }
        let size_line = size_line(self.lines.text()).map_err(|flaw| self.lines.error(flaw))?;
        let SizeLine::Case { size, time } = size_line else {
            self.check_count()?;
            self.after_terminator()?;
            return Ok(None);
        };
        if let Some(promised) = self.promised
            && self.lines.case > promised.cases()
        {
            return Err(self.lines.error(Flaw::at(0, promised.too_many())));
        }
        let mut grid = Grid::new(size, self.letters);
        while !grid.is_full() {
            if !self.next_line()? {
                return Err(self.lines.error(Flaw::at(0, grid.cut_off())));
            }
            row(self.lines.text(), self.letters, &mut grid)
                .map_err(|flaw| self.lines.error(flaw))?;
        }
        let maze = grid
            .finish()
            .map_err(|cause| self.lines.error(Flaw::at(0, cause)))?;
        self.lines.case += 1;
        Ok(Some(Case { maze, time }))
    }

    /// A contestant stops at `0 0 0`, so cases after it would be lost without a word.
    fn after_terminator(&mut self) -> Result<(), ReadError> {
        if self.next_line()? {
            let cause = "text after the closing `0 0 0`; were two files joined?";
            return Err(self.lines.error(Flaw::at(0, cause)));
        }
        Ok(())
    }

    #[inline]
    fn next_line(&mut self) -> Result<bool, ReadError> {
        while self.lines.advance()? {
            let text = self.lines.text();
            if skip_blanks(text, 0) < text.len() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        if self.has_quick_path
            && let Some(QuickCase { case, length }) = canonical_case(self.lines.ahead())
        {
            self.lines.skip(length, case.maze.rows() + 1);
            self.lines.case += 1;
            return Some(Ok(case));
        }
        let item = self.read_case().transpose();
        self.finished = !matches!(item, Some(Ok(_)));
        item
    }
}

/// Cases that were read together.
pub struct Batch {
    pub cases: Vec<Case>,
    /// What cut it short.
    pub error: Option<ReadError>,
}

impl Batch {
    /// Up to `size` cases. This is not generic, so that the reader is compiled in this crate, with
    /// full optimisation, and not in the caller's.
    pub fn read(reader: &mut Reader<&mut (dyn Read + Send)>, size: usize) -> Self {
        let mut batch = Self {
            cases: Vec::new(),
            error: None,
        };
        for case in reader.take(size) {
            match case {
                Ok(case) => batch.cases.push(case),
                Err(error) => batch.error = Some(error),
            }
        }
        batch
    }
}

#[inline]
fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    loop {
        at += match text[at..] {
            [b'!'..=b'~', ..] => return at,
            // 0x1a is the end-of-file mark that `copy a+b` appends on Windows.
            [b' ' | b'\t' | 0x1a, ..] => 1,
            // No-break space.
            [0xc2, 0xa0, ..] => 2,
            // Typographic, zero-width and narrow spaces; the ideographic space; a stray BOM.
            [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..]
            | [0xe3, 0x80, 0x80, ..]
            | [0xef, 0xbb, 0xbf, ..] => 3,
            _ => return at,
        };
    }
}

enum SizeLine {
    Case { size: Size, time: u64 },
    Terminator,
}

/// A number on a line, and where it begins.
#[derive(Clone, Copy, Default)]
struct Field {
    offset: usize,
    value: u64,
}

/// `wanted` and `line` name the numbers and their line in a message.
fn fields<const N: usize>(text: &[u8], wanted: &str, line: &str) -> Result<[Field; N], Flaw> {
    let mut fields = [Field::default(); N];
    let mut at = skip_blanks(text, 0);
    for field in &mut fields {
        let digits = text[at..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        if digits == 0 {
            return Err(unexpected(text, at, wanted));
        }
        let Ok(value) = String::from_utf8_lossy(&text[at..at + digits]).parse() else {
            return Err(Flaw::at(at, "the number is absurdly large"));
        };
        *field = Field { offset: at, value };
        at = skip_blanks(text, at + digits);
    }
    if at < text.len() {
        return Err(unexpected(text, at, &format!("the end of {line}")));
    }
    Ok(fields)
}

fn size_line(text: &[u8]) -> Result<SizeLine, Flaw> {
    let fields = fields(
        text,
        "a line of three whole numbers, `N M T`",
        "the line `N M T`",
    )?;
    if fields.iter().all(|field| field.value == 0) {
        return Ok(SizeLine::Terminator);
    }
    let [rows, cols, time] = fields;
    let size = Size::new(side("N", rows)?, side("M", cols)?);
    if time.value == 0 {
        return Err(Flaw::at(time.offset, "T must be at least 1"));
    }
    Ok(SizeLine::Case {
        size,
        time: time.value,
    })
}

fn side(name: &str, Field { offset, value }: Field) -> Result<u32, Flaw> {
    if value == 0 || value > MAX_SIDE.into() {
        let cause = format!("{name} is {value}, but must be from 1 to {MAX_SIDE}");
        return Err(Flaw::at(offset, cause));
    }
    Ok(value as u32)
}

#[inline]
fn row(text: &[u8], letters: Letters, grid: &mut Grid) -> Result<(), Flaw> {
    let mut at = skip_blanks(text, 0);
    while at < text.len() {
        if let Some(letter) = letters.loose_meaning(text[at]) {
            grid.push(letter).map_err(|cause| Flaw::at(at, cause))?;
            at += 1;
        } else if text[at..].starts_with(ELLIPSIS)
            && let Some(dot) = letters.meaning(b'.')
        {
            for _ in 0..3 {
                grid.push(dot).map_err(|cause| Flaw::at(at, cause))?;
            }
            at += ELLIPSIS.len();
        } else if size_line(text).is_ok() {
            return Err(Flaw::at(at, grid.cut_off()));
        } else {
            return Err(unexpected(text, at, &letters.listed()));
        }
        at = skip_blanks(text, at);
    }
    grid.end_row().map_err(|cause| Flaw::at(at, cause))
}

#[cold]
fn unexpected(text: &[u8], at: usize, expected: &str) -> Flaw {
    let rest = &text[at..];
    let found = if rest.is_empty() {
        "the end of the line".into()
    } else {
        quote_first(rest)
    };
    let is_text = str::from_utf8(text).is_ok_and(|text| !text.contains('\0'));
    let advice = if is_text {
        ""
    } else {
        "; save the file as UTF-8"
    };
    Flaw::at(at, format!("expected {expected}, found {found}{advice}"))
}
