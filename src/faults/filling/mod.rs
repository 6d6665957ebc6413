//! Fills a subtask: makes the fitted files, finds what they miss, and searches for that.

mod aim;
mod climb;
mod hardest;
mod packing;
mod stage;
mod timing;
mod witness;

pub use stage::Stage;
pub use timing::{TIMING_YES, TimingFiles};

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::cover::{Candidate, Met, Variants, cover};
use aim::{ANY_YES, Aim};
use packing::Packing;
use tempter_generators::{FamilyCount, FilePlan, Fit, Key, MadeFile, make_file};
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::{Case, Test};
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
/// The name of the files for the cheats, and of their family.
pub const CHEATS_FILE: &str = "cheats";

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

impl FilledFile {
    fn new(name: &str, made: MadeFile) -> Self {
        Self {
            name: name.into(),
            made,
            is_spare: false,
        }
    }

    fn of_family(name: &str, cases: Vec<Case>) -> Self {
        let families = vec![FamilyCount {
            name: name.into(),
            cases: cases.len(),
        }];
        Self::new(name, MadeFile { cases, families })
    }
}

/// The files whose number does not depend on the room that there is.
pub struct HardFiles {
    pub cheats: Vec<FilledFile>,
    timing: Vec<FilledFile>,
}

impl HardFiles {
    pub fn count(&self) -> usize {
        self.cheats.len() + self.timing.len()
    }

    fn drop_one(&mut self) -> bool {
        self.cheats.pop().is_some() || (self.timing.len() > 1 && self.timing.pop().is_some())
    }
}

pub struct Filled {
    pub files: Vec<FilledFile>,
    /// The files against cheats and for speed that an exact quota has no room for.
    pub left_out: usize,
}

struct Filling<'a> {
    stage: &'a Stage,
    key: Key,
    aims: Vec<Aim>,
    /// For each aim, found when first needed.
    pieces: Vec<OnceLock<Vec<Piece>>>,
}

impl Stage {
    /// Data without a YES would pass a program that always says NO.
    pub fn refuse_if_unfair(&self) -> Result<()> {
        let found = self.last_search(ANY_YES);
        if found.missing == 0 || !found.has_seen_unfair {
            return Ok(());
        }
        let has_yes = |&intended: &ReferenceSolution| {
            Stage::new(&Fit {
                intended,
                ..self.fit
            })
            .last_search(ANY_YES)
            .missing
                == 0
        };
        let stronger = [ReferenceSolution::Pruned, ReferenceSolution::Frontier];
        let change = match stronger.into_iter().find(has_yes) {
            Some(stronger) => format!("Set `intended = \"{stronger}\"`, or allow a smaller T"),
            None => "Allow a smaller T".into(),
        };
        Err(Error::Impossible(format!(
            "every YES that was found within these bounds takes `{}` too long. {change}",
            self.fit.intended
        )))
    }

    /// Adds the files of slow YESes and those for the cheats to the `timing` files of NOs.
    pub fn hard_files(
        &self,
        mut timing: TimingFiles,
        too_slow: Option<ReferenceSolution>,
        key: Key,
    ) -> HardFiles {
        self.find_champions();
        if let Some(too_slow) = too_slow {
            self.add_timing_yeses(&mut timing, too_slow, key.child(TIMING_YES));
        }
        let (needed, spare) = self.hard_pieces(&timing.hard_cases, key.child(CHEATS_FILE));
        let mut packing = Packing::of(self, needed.iter().collect());
        for piece in &spare {
            packing.add_spare(piece, 0);
        }
        let files = packing.into_cases().into_iter();
        HardFiles {
            cheats: files
                .map(|cases| FilledFile::of_family(CHEATS_FILE, cases))
                .collect(),
            timing: timing.files,
        }
    }

    /// The files for the faults, and after them the hard ones. A free quota does not count those.
    pub fn fill(&self, mut hard: HardFiles, quota: Quota, key: Key) -> Result<Filled> {
        let aims = aim::aims(&self.bounds);
        let filling = Filling {
            stage: self,
            key,
            pieces: aims.iter().map(|_| OnceLock::new()).collect(),
            aims,
        };
        let fitted = self
            .fit
            .affordable()
            .filter(|_| self.bounds.max_cases >= MANY_CASES);
        let fitted = make_all(&fitted.map_or(Ok(Vec::new()), |fit| fit.files())?, key)?;
        let room = match quota {
            Quota::Exactly(stated) => stated.saturating_sub(hard.count()),
            Quota::Free { share, .. } => share,
        };
        let mut files = filling.for_faults(fitted, room, quota)?;

        let mut left_out = 0;
        if let Quota::Exactly(stated) = quota {
            // The setter's count stands, as long as the first test of speed is there.
            let wanted = files.len() + hard.count();
            while files.len() + hard.count() > stated && hard.drop_one() {
                left_out += 1;
            }
            if files.len() + hard.count() != stated {
                return Err(wrong_count(stated, wanted, &self.fit));
            }
        }
        files.extend(hard.cheats.into_iter().chain(hard.timing));
        Ok(Filled { files, left_out })
    }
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
        files.push(FilledFile::new(&plan.name, made?));
    }
    files.retain(|file| !file.made.cases.is_empty());
    Ok(files)
}

impl Filling<'_> {
    /// Those of the fitted `files` that there is `room` for, and the cases that catch what they miss.
    fn for_faults(
        &self,
        mut files: Vec<FilledFile>,
        room: usize,
        quota: Quota,
    ) -> Result<Vec<FilledFile>> {
        files.truncate(room);
        let open_after = self.open_after(&files);
        let (mut packing, spare) = loop {
            let (needed, spare) = self.choose(&open_after[files.len()]);
            let packing = Packing::of(self.stage, needed.iter().collect());
            if files.len() + packing.file_count() <= room || files.pop().is_none() {
                break (packing, spare);
            }
        };

        let needed = packing.file_count();
        let max_cases = self.stage.bounds.max_cases;
        let wanted = match quota {
            Quota::Exactly(_) => room - files.len(),
            Quota::Free { .. } if !files.is_empty() => needed,
            Quota::Free { limit, .. } => MIN_FILES.max(MIN_CASES / max_cases).min(limit),
        };
        for piece in &spare {
            packing.add_spare(piece, wanted);
        }
        packing.pad(wanted, self.key.child("padding"));

        let made = packing.finish(&self.aims, self.key.child("order"))?;
        let mut chosen: Vec<_> = made.into_iter().enumerate().collect();
        chosen.sort_by_key(|(_, (_, cells))| *cells);
        for (index, (made, _)) in chosen {
            files.push(FilledFile {
                is_spare: index >= needed && !matches!(quota, Quota::Exactly(_)),
                ..FilledFile::new("chosen", made)
            });
        }
        Ok(files)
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
            if open != 0 && aim.is_slow_to_test() {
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
        (rounds.remove(0), rounds.concat())
    }
}
