//! Puts pieces into files, within the bounds on cases and on cost.

use rustc_hash::FxHashSet;

use super::aim::Aim;
use super::stage::Stage;
use super::witness::Piece;
use tempter_generators::{FamilyCount, Key, Load, MadeFile, Sampler};
use tempter_maze::{Case, Test};
use tempter_plumbing::error::{Error, Result};

/// Random cases top a file up to so many, if it has room.
const PADDED_CASES: usize = 300;
const TRIES_PER_CASE: usize = 8;
const MIN_TRIES: usize = 300;
const MAX_SHUFFLES: u64 = 1000;

struct Packed {
    pieces: Vec<Vec<Case>>,
    load: Load,
    /// How many of its cases are not there for an aim.
    random: usize,
}

impl Packed {
    fn cases(&self) -> usize {
        self.pieces.iter().map(Vec::len).sum()
    }
}

pub struct Packing<'a> {
    stage: &'a Stage,
    files: Vec<Packed>,
    seen: FxHashSet<Case>,
}

impl<'a> Packing<'a> {
    /// In as few files as the first fit gives, the most expensive pieces first.
    pub fn of(stage: &'a Stage, mut pieces: Vec<&Piece>) -> Self {
        let mut packing = Self {
            stage,
            files: Vec::new(),
            seen: FxHashSet::default(),
        };
        pieces.sort_by_key(|piece| {
            (
                piece.load.is_harsh,
                piece.test.cases.len(),
                piece.load.cells(),
            )
        });
        for piece in pieces.into_iter().rev() {
            packing.add(&piece.test.cases, &piece.load, usize::MAX);
        }
        packing
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Adds it if it is new, and there is room in `max_files`.
    pub fn add_spare(&mut self, piece: &Piece, max_files: usize) {
        if !piece.load.is_harsh
            && piece
                .test
                .cases
                .iter()
                .any(|case| !self.seen.contains(case))
        {
            self.add(&piece.test.cases, &piece.load, max_files);
        }
    }

    fn add(&mut self, cases: &[Case], load: &Load, max_files: usize) {
        if !(0..self.files.len()).any(|index| self.add_to(index, cases, load))
            && self.files.len() < max_files
        {
            self.open(cases, load);
        }
    }

    fn open(&mut self, cases: &[Case], load: &Load) {
        self.seen.extend(cases);
        self.files.push(Packed {
            pieces: vec![cases.into()],
            load: load.clone(),
            random: 0,
        });
    }

    /// `false` if it does not fit.
    fn add_to(&mut self, index: usize, cases: &[Case], load: &Load) -> bool {
        let file = &mut self.files[index];
        let has_room = file.cases() + cases.len() <= self.stage.bounds.max_cases;
        let Some(sum) = self
            .stage
            .fairness
            .sum(&file.load, load)
            .filter(|_| has_room)
        else {
            return false;
        };
        file.load = sum;
        file.pieces.push(cases.into());
        self.seen.extend(cases);
        true
    }

    /// Tops up the files with new random cases, and adds more up to `file_count`, as far as there are any.
    pub fn pad(&mut self, file_count: usize, key: Key) {
        let wanted = self.stage.bounds.max_cases.min(PADDED_CASES);
        let mut sampler = Sampler::new(self.stage.bounds, key);
        for index in 0..file_count.max(self.files.len()) {
            for _ in 0..MIN_TRIES.max(TRIES_PER_CASE * wanted) {
                if self
                    .files
                    .get(index)
                    .is_some_and(|file| file.cases() >= wanted)
                {
                    break;
                }
                let Some(case) = sampler.any().filter(|case| !self.seen.contains(case)) else {
                    continue;
                };
                let Some(load) = self
                    .stage
                    .fairness
                    .load(&[case], wanted.max(TRIES_PER_CASE) as u64)
                else {
                    continue;
                };
                if index == self.files.len() && !load.is_harsh {
                    self.open(&[case], &load);
                } else if index == self.files.len() || !self.add_to(index, &[case], &load) {
                    continue;
                }
                self.files[index].random += 1;
            }
            if index == self.files.len() {
                return;
            }
        }
    }

    pub fn into_cases(self) -> Vec<Vec<Case>> {
        self.files.iter().map(|file| file.pieces.concat()).collect()
    }

    /// Each file with the cells that it costs. Its pieces are shuffled, in a way that loses none of `aims`.
    pub fn finish(self, aims: &[Aim], key: Key) -> Result<Vec<(MadeFile, u64)>> {
        let bounds = &self.stage.bounds;
        let mut made = Vec::new();
        for (number, mut file) in self.files.into_iter().enumerate() {
            // What a program carries over from one case to the next depends on their order.
            let mut kept: Vec<Aim> = aims
                .iter()
                .copied()
                .filter(|aim| aim.spans_cases())
                .collect();
            let runs = file.pieces.iter().filter(|piece| piece.len() > 1);
            let runs: Vec<Test> = runs.cloned().map(Test::unnamed).collect();
            kept.retain(|aim| runs.iter().any(|test| aim.met_by(test, 1, bounds) != 0));

            let mut draw = key.stream(number as u64);
            let mut orders = (0..MAX_SHUFFLES).map(|_| {
                draw.shuffle(&mut file.pieces);
                Test::unnamed(file.pieces.concat())
            });
            let Some(test) =
                orders.find(|test| kept.iter().all(|aim| aim.met_by(test, 1, bounds) != 0))
            else {
                return Err(Error::Bug(
                    "no order of a file's cases catches its faults".into(),
                ));
            };
            let mut families = Vec::new();
            for (name, cases) in [
                ("chosen", test.cases.len() - file.random),
                ("random", file.random),
            ] {
                if cases > 0 {
                    families.push(FamilyCount {
                        name: name.into(),
                        cases,
                    });
                }
            }
            made.push((
                MadeFile {
                    cases: test.cases,
                    families,
                },
                file.load.cells(),
            ));
        }
        Ok(made)
    }
}
