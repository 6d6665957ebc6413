//! Fills a subtask: makes the fitted files, finds what they miss, and searches for that.

mod aim;
mod cover;
mod packing;
mod stage;
mod witness;

pub use stage::Stage;

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::Witness;
use aim::{ANY_YES, Aim, Variants};
use cover::{Candidate, Met, cover};
use packing::Packing;
use tempter_generators::{FilePlan, Fit, Key, MadeFile, make_file};
use tempter_maze::Test;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::wording::count;
use witness::{Piece, witnesses};

/// With fewer cases to a file, the fitted files would hold only their first families, and are not made.
const MANY_CASES: usize = 100;
/// Without them, files are added until there are so many, and so many cases, if a site has room.
const MIN_FILES: usize = 10;
const MIN_CASES: usize = 600;
/// A case that costs the textbook DFS more is not given to the slow models, unless it is theirs.
const CHEAP_CASE: u64 = 5_000;
/// Spare cases catch every fault again, so many times in all.
const ROUNDS: usize = 4;

/// How many files a stage gets.
#[derive(Clone, Copy)]
pub enum Quota {
    Exactly(usize),
    /// As many as it takes. No more than `share` if that can be, and never more than `limit` for padding.
    Free {
        share: usize,
        limit: usize,
    },
}

pub struct FilledFile {
    pub name: String,
    pub made: MadeFile,
    /// Whether the others catch all that it does.
    pub is_spare: bool,
}

struct Filling<'a> {
    stage: &'a Stage,
    key: Key,
    aims: Vec<Aim>,
    /// For each aim, found when first needed.
    pieces: Vec<OnceLock<Vec<Piece>>>,
}

/// `timing` are the files that test speed, which come last.
pub fn fill(fit: &Fit, timing: &[FilePlan], quota: Quota, key: Key) -> Result<Vec<FilledFile>> {
    let stage = Stage::new(fit);
    let aims = aim::aims(&fit.bounds);
    let filling = Filling {
        stage: &stage,
        key,
        pieces: aims.iter().map(|_| OnceLock::new()).collect(),
        aims,
    };
    filling.refuse_if_unfair(fit)?;
    let fitted = fit
        .affordable()
        .filter(|_| fit.bounds.max_cases >= MANY_CASES);
    // A test of speed that cannot be made is known at once, so it is not kept waiting.
    let mut timing = make_all(timing, key)?;
    timing.retain(|file| {
        file.made
            .families
            .iter()
            .any(|family| family.name == "timing")
    });
    let mut files = make_all(&fitted.map_or(Ok(Vec::new()), |fit| fit.files())?, key)?;

    let (Quota::Exactly(most) | Quota::Free { share: most, .. }) = quota;
    let room = most.saturating_sub(timing.len());
    files.truncate(room);
    let open_after = filling.open_after(&files);
    let (mut packing, spare) = loop {
        let (needed, spare) = filling.choose(&open_after[files.len()]);
        let packing = Packing::of(&stage, needed.iter().collect());
        if files.len() + packing.file_count() <= room || files.pop().is_none() {
            break (packing, spare);
        }
    };

    let needed = packing.file_count();
    let wanted = match quota {
        Quota::Exactly(_) => room - files.len(),
        Quota::Free { .. } if !files.is_empty() => needed,
        Quota::Free { limit, .. } => MIN_FILES.max(MIN_CASES / fit.bounds.max_cases).min(limit),
    };
    for piece in &spare {
        packing.add_spare(piece, wanted);
    }
    packing.pad(wanted, key.child("padding"));
    let total = files.len() + packing.file_count() + timing.len();
    if matches!(quota, Quota::Exactly(stated) if stated != total) {
        return Err(wrong_count(most, total, fit));
    }

    let mut chosen: Vec<_> = packing
        .finish(&filling.aims, key.child("order"))?
        .into_iter()
        .enumerate()
        .collect();
    chosen.sort_by_key(|(_, (_, cells))| *cells);
    for (index, (made, _)) in chosen {
        files.push(FilledFile {
            name: "chosen".into(),
            made,
            is_spare: index >= needed && !matches!(quota, Quota::Exactly(_)),
        });
    }
    files.extend(timing);
    Ok(files)
}

fn wrong_count(stated: usize, possible: usize, fit: &Fit) -> Error {
    let files = count(stated, "file");
    Error::Impossible(if possible > stated {
        let cases = count(fit.bounds.max_cases, "case");
        format!(
            "no way was found to catch every fault with {files} of up to {cases}. With this seed it takes {possible}: \
             set `files = {possible}`, or leave `files` out"
        )
    } else {
        format!(
            "too few different cases were found for {files}. Set `files = {possible}`, or leave `files` out"
        )
    })
}

/// Those that are not empty.
fn make_all(plans: &[FilePlan], key: Key) -> Result<Vec<FilledFile>> {
    let made: Vec<_> = plans
        .par_iter()
        .with_max_len(1)
        .map(|plan| make_file(plan, key))
        .collect();
    let mut files = Vec::new();
    for (plan, made) in plans.iter().zip(made) {
        files.push(FilledFile {
            name: plan.name.clone(),
            made: made?,
            is_spare: false,
        });
    }
    files.retain(|file| !file.made.cases.is_empty());
    Ok(files)
}

impl Filling<'_> {
    /// Data without a YES would pass a program that always says NO.
    fn refuse_if_unfair(&self, fit: &Fit) -> Result<()> {
        let found = self.stage.last_search(ANY_YES);
        if found.missing == 0 || !found.has_seen_unfair {
            return Ok(());
        }
        let strongest = Fit {
            intended: ReferenceSolution::Pruned,
            ..*fit
        };
        let change = if Stage::new(&strongest).last_search(ANY_YES).missing == 0 {
            "Set `intended = \"pruned\"`, or allow a smaller T"
        } else {
            "Allow a smaller T"
        };
        Err(Error::Impossible(format!(
            "every YES that was found within these bounds takes `{}` too long. {change}",
            fit.intended
        )))
    }

    /// The variants that are not met by no file, by the first file, by the first two, and so on.
    fn open_after(&self, files: &[FilledFile]) -> Vec<Met> {
        let mut open_after = vec![self.aims.iter().map(|aim| aim.all()).collect::<Met>()];
        for file in files {
            let before = &open_after[open_after.len() - 1];
            let met = self.met_by(&Test::unnamed(file.made.cases.clone()), before);
            open_after.push(
                before
                    .iter()
                    .zip(met)
                    .map(|(open, met)| open & !met)
                    .collect(),
            );
        }
        open_after
    }

    fn met_by(&self, test: &Test, open: &Met) -> Met {
        let is_cheap = |case: &_| {
            ReferenceSolution::Textbook
                .cost(&[*case], CHEAP_CASE)
                .is_some()
        };
        let cheap = OnceLock::new();
        let meet = |(aim, &open): (&Aim, &Variants)| {
            if open != 0
                && aim.is_slow_to_test()
                && !matches!(aim.witness(), Witness::LongSearch(_))
            {
                let cheap = cheap.get_or_init(|| {
                    Test::unnamed(test.cases.iter().copied().filter(is_cheap).collect())
                });
                return aim.met_by(cheap, open, &self.stage.bounds);
            }
            aim.met_by(test, open, &self.stage.bounds)
        };
        self.aims.par_iter().zip(open).map(meet).collect()
    }

    fn pieces_for(&self, index: usize) -> &[Piece] {
        self.pieces[index].get_or_init(|| {
            let aim = self.aims[index];
            let mut found = witnesses(self.stage, aim, self.key.child(aim.name()), false);
            if found.missing != 0 {
                found.pieces.extend(self.stage.last_search(aim).pieces);
            }
            found.pieces
        })
    }

    /// The pieces that it takes to meet what is open, and then the others, the most useful first.
    fn choose(&self, open: &Met) -> (Vec<Piece>, Vec<Piece>) {
        let sought = (0..self.aims.len())
            .into_par_iter()
            .with_max_len(1)
            .filter(|&aim| open[aim] != 0);
        let found: Vec<_> = sought.map(|aim| (aim, self.pieces_for(aim))).collect();
        let mut pool = Vec::new();
        for (aim, pieces) in found {
            // A harsh piece is kept only for what no gentle one meets.
            let gentle = pieces.iter().filter(|piece| !piece.load.is_harsh);
            let lacking = !gentle.fold(0, |met, piece| met | piece.variants);
            pool.extend(
                pieces
                    .iter()
                    .filter(|piece| !piece.load.is_harsh || piece.variants & lacking != 0)
                    .map(|piece| (aim, piece)),
            );
        }
        let candidate = |&(aim, piece): &(usize, &Piece)| {
            let mut others = open.clone();
            others[aim] = 0;
            let mut met = self.met_by(&piece.test, &others);
            met[aim] = piece.variants & open[aim];
            Candidate {
                met,
                size: piece.test.cases.len(),
            }
        };
        let candidates: Vec<Candidate> = pool.par_iter().map(candidate).collect();

        let mut left: Vec<usize> = (0..pool.len()).collect();
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            let chosen = cover(&candidates, &left);
            left.retain(|index| !chosen.contains(index));
            rounds.push(
                chosen
                    .into_iter()
                    .map(|index| pool[index].1.clone())
                    .collect::<Vec<Piece>>(),
            );
        }
        let mut needed = rounds.remove(0);
        needed.extend(self.long_pieces(open, &needed));
        (needed, rounds.concat())
    }

    /// A program may give up sooner than the catalogue's does. Where that cannot be caught, the longest
    /// searches that there are still go in.
    fn long_pieces(&self, open: &Met, chosen: &[Piece]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for answer in [true, false] {
            let is_caught = |(aim, &open): (&Aim, &Variants)| {
                aim.witness() == Witness::LongSearch(answer) && open == 0
            };
            if self.aims.iter().zip(open).any(is_caught) {
                continue;
            }
            for &case in self.stage.longest_searches(answer) {
                if chosen.iter().all(|piece| !piece.test.cases.contains(&case))
                    && let Some(load) = self.stage.fairness.load(&[case], 1)
                {
                    pieces.push(Piece {
                        test: Test::unnamed(vec![case]),
                        load,
                        variants: 0,
                    });
                }
            }
        }
        pieces
    }
}
