//! What some bounds have to allow for a fault to show at all. It saves searching where there is no hope.

use super::Fault;
use tempter_core::maze::{Bounds, Size};

/// Each line is a fault, and the smallest boards on which every way of making it can go wrong. A
/// larger board will do too, since walls can cut it down. A fault with no line shows on 2×2.
///
/// The boards come from searching, with 25,000 random cases at each size up to 25 cells and the
/// fitted suite at all sizes. That is no proof, so a fault that the data does catch always applies.
const SMALLEST_BOARDS: &str = include_str!("smallest_boards.txt");

impl Fault {
    pub(crate) fn may_show_within(&self, bounds: &Bounds) -> bool {
        self.has_room_on(bounds.largest()) && self.has_its_other_needs(bounds)
    }

    fn has_room_on(&self, largest: Size) -> bool {
        let mut lines = SMALLEST_BOARDS
            .lines()
            .filter_map(|line| line.split_once(' '));
        let Some((_, boards)) = lines.find(|(name, _)| *name == self.name) else {
            return true;
        };
        let mut fitting = (2..=largest.rows)
            .flat_map(|rows| (2..=largest.cols).map(move |cols| Size::new(rows, cols)));
        fitting.any(|size| boards.split(' ').any(|board| board == size.to_string()))
    }

    fn has_its_other_needs(&self, bounds: &Bounds) -> bool {
        let sizes = bounds.sizes();
        let is_oblong = |size: &Size| size.rows != size.cols;
        let largest = bounds.largest();
        let (longest_time, cases) = (bounds.time.high(), bounds.max_cases);
        match self.name {
            "rows-and-columns-swapped" => sizes.iter().any(is_oblong),
            "index-uses-row-count" => sizes.iter().any(|size| size.rows < size.cols),
            "cache-ignores-shape" => {
                let has_twin = |size: &Size| {
                    sizes
                        .iter()
                        .any(|other| other != size && other.area() == size.area())
                };
                cases > 1 && sizes.iter().any(has_twin)
            }
            "stale-floor" | "stale-door" => cases > 1 && sizes.len() > 1,
            "cache-ignores-time" => cases > 1 && bounds.time.low() < longest_time,
            "found-flag-not-reset"
            | "marks-kept-after-yes"
            | "step-budget-not-reset"
            | "stale-walls"
            | "cache-ignores-walls"
            | "cache-ignores-ends" => cases > 1,
            "rows-left-unread" => cases > 1 && longest_time >= bounds.smallest().area().into(),
            "path-limited-to-32" => longest_time >= 32,
            "lengths-in-32-bits" => longest_time >= 33 || largest.area() > 33,
            "room-for-1000-cases" => cases > 1000,
            "case-stamp-in-a-byte" => cases >= 256,
            "input-buffer-64-kib" => {
                let size_line = format!("N M {longest_time}\n").len();
                cases * (size_line + (largest.rows * (largest.cols + 1)) as usize) > 64 * 1024
            }
            _ => true,
        }
    }
}
