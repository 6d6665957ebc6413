//! What an edition's bounds have to allow for a fault to show at all.

use super::Fault;
use super::guesses::PATIENCE;
use tempter_core::maze::{Bounds, Case, Cells, Maze, Size};
use tempter_core::solve::cost::ReferenceSolution;
use tempter_core::solve::solve;

/// Each line is a fault, and the smallest boards on which every way of making it can go wrong. A
/// larger board will do too, since walls can cut it down. A fault with no line shows on 2×2.
///
/// The boards come from searching, with 25,000 random cases at each size up to 25 cells and the
/// fitted suite at all sizes. That is no proof, so a fault that the data does catch always applies.
const SMALLEST_BOARDS: &str = include_str!("smallest_boards.txt");

impl Fault {
    pub fn can_show_within(&self, bounds: &Bounds) -> bool {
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
                cases > 1
                    && sizes
                        .iter()
                        .any(|size| is_oblong(size) && sizes.contains(&size.transposed()))
            }
            "stale-floor" | "stale-door" => cases > 1 && sizes.len() > 1,
            "cache-ignores-time" => cases > 1 && bounds.time.low() < longest_time,
            "found-flag-not-reset"
            | "marks-kept-after-yes"
            | "stale-walls"
            | "cache-ignores-walls"
            | "cache-ignores-ends" => cases > 1,
            "rows-left-unread" => cases > 1 && longest_time >= bounds.smallest().area().into(),
            "path-limited-to-32" => longest_time >= 32,
            "lengths-in-32-bits" => longest_time >= 33,
            "step-budget-not-reset" => cases > 1 && can_exhaust_patience(bounds),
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

/// Whether a file of different NOs on the largest board, with one wall at most, can cost the
/// textbook DFS so much that it has no steps left for the last fifth of the file.
fn can_exhaust_patience(bounds: &Bounds) -> bool {
    let size = bounds.largest();
    let needed = u64::from(PATIENCE) * 5 / 4;
    let mut costs = Vec::new();
    for wall in size.cells().into_iter().chain([Cells::NONE]) {
        for start in size.cells().without(wall) {
            for door in size.cells().without(wall | start) {
                let Some(maze) = Maze::new(size, !wall, start, door) else {
                    continue;
                };
                let longest = bounds.time.high().min((maze.open_count() - 1).into());
                let times = longest.saturating_sub(1)..=longest;
                for case in times.filter_map(|time| Case::new(maze, time)) {
                    if solve(&case) {
                        continue;
                    }
                    match ReferenceSolution::Textbook.cost(&[case], needed / 100) {
                        Some(cost) => costs.push(cost.best()),
                        None => return true,
                    }
                }
            }
        }
    }
    costs.sort_unstable();
    costs.iter().rev().take(bounds.max_cases).sum::<u64>() >= needed
}
