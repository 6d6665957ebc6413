//! Aligned columns for a terminal.

use unicode_width::UnicodeWidthStr;

use super::console::{STRONG, paint};

pub struct Table {
    is_right_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that begins with `>` is for a column aligned to the right.
    pub fn new(headings: &[&str]) -> Self {
        let title = |heading: &&str| paint(STRONG, heading.trim_start_matches('>'));
        Self {
            is_right_aligned: headings
                .iter()
                .map(|heading| heading.starts_with('>'))
                .collect(),
            rows: vec![headings.iter().map(title).collect()],
        }
    }

    /// With a cell for each heading.
    pub fn add(&mut self, row: impl Into<Vec<String>>) {
        self.rows.push(row.into());
    }

    pub fn text(&self) -> String {
        let mut widths = vec![0; self.is_right_aligned.len()];
        for row in &self.rows {
            for (widest, cell) in widths.iter_mut().zip(row) {
                *widest = width(cell).max(*widest);
            }
        }

        let mut text = String::new();
        for row in &self.rows {
            let mut line = String::new();
            for (column, cell) in row.iter().enumerate() {
                let padding = " ".repeat(widths[column] - width(cell));
                if self.is_right_aligned[column] {
                    line += &format!("{padding}{cell}  ");
                } else {
                    line += &format!("{cell}{padding}  ");
                }
            }
            text += line.trim_end();
            text.push('\n');
        }
        text
    }
}

/// In a terminal's columns, where colour codes take none.
fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell)
        .map(UnicodeWidthStr::width)
        .sum()
}
