//! An .xlsx workbook, as the teacher sees it: every sheet that is not hidden, with dates as dates.

use std::error::Error;
use std::io::Cursor;

use bytesize::ByteSize;
use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};

use super::{MAX_COLUMNS, MAX_ROWS, Row};
use tempter_plumbing::input::too_large;

const UNPACKED_LIMIT: ByteSize = ByteSize::mib(128);
/// Of the cells in memory. Many may share one long string, so a small file can hold any amount.
const CELLS_LIMIT: ByteSize = ByteSize::mib(64);

/// None is blank. The cells are streamed, because one far corner would fill the memory.
pub fn rows(bytes: &[u8]) -> Result<Vec<Row>, Box<dyn Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut unpacked = 0u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index)?.size());
    }
    if unpacked > UNPACKED_LIMIT.as_u64() {
        return Err(too_large(UNPACKED_LIMIT).into());
    }

    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut tabs = workbook.sheets_metadata().to_vec();
    tabs.retain(|tab| tab.visible == SheetVisible::Visible && tab.typ == SheetType::WorkSheet);
    let mut rows: Vec<Row> = Vec::new();
    let mut held = 0;
    for tab in &tabs {
        let name = (tabs.len() > 1).then(|| tab.name.clone());
        let mut cells = workbook.worksheet_cells_reader(&tab.name)?;
        while let Some(cell) = cells.next_cell()?
            && rows.len() <= MAX_ROWS
        {
            let text = shown(cell.get_value());
            let (number, column) = cell.get_position();
            let (number, column) = (number as usize + 1, (column as usize).min(MAX_COLUMNS));
            held += text.len();
            if held as u64 > CELLS_LIMIT.as_u64() {
                return Err(format!("by row {number}, its cells hold over {CELLS_LIMIT}").into());
            }
            if text.trim().is_empty() {
                continue;
            }
            if rows
                .last()
                .is_none_or(|row| row.number != number || row.tab != name)
            {
                let (tab, cells) = (name.clone(), Vec::new());
                held += tab.as_ref().map_or(0, String::len);
                rows.push(Row { tab, number, cells });
            }
            if let Some(row) = rows.last_mut() {
                let width = row.cells.len().max(column + 1);
                held += (width - row.cells.len()) * size_of::<String>();
                row.cells.resize(width, String::new());
                row.cells[column] = text;
            }
        }
    }
    Ok(rows)
}

fn shown(value: &DataRef) -> String {
    match value {
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            match second {
                0 => format!("{date} {hour:02}:{minute:02}"),
                _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            }
        }
        DataRef::DateTimeIso(text) => text.clone(),
        DataRef::Bool(value) => value.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        other => other.as_string().unwrap_or_default(),
    }
}
