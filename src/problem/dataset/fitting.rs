//! The files that are fitted to an edition's subtasks.

use rayon::prelude::*;

use super::Plan;
use super::plan::Filling;
use crate::{Edition, Subtask};
use tempter_faults::{
    CHEATS_FILE, Filled, FilledFile, HardFiles, Quota, Stage, TIMING_YES, TimingFiles,
};
use tempter_generators::{FilePlan, Fit, Key};
use tempter_maze::Framing;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_plumbing::error::Result;
use tempter_plumbing::notes::{Notes, Progress};
use tempter_plumbing::wording::count;

pub fn fit(edition: &Edition, stage: &Subtask) -> Fit {
    Fit {
        bounds: stage.bounds,
        intended: stage.goal.intended.unwrap_or(ReferenceSolution::Plain),
        time_limit: edition.time_limit(),
        is_single: edition.io.cases == Framing::Single,
    }
}

/// The suite that is fitted to one of the edition's stages, before any search for what it misses.
pub fn fitted_files(edition: &Edition, stage: &Subtask) -> Result<Vec<FilePlan>> {
    let mut files = fit(edition, stage).files()?;
    files.extend(timing_files(edition, stage)?);
    for file in &mut files {
        file.name = edition.name_within(stage, &file.name);
    }
    Ok(files)
}

fn timing_files(edition: &Edition, stage: &Subtask) -> Result<Vec<FilePlan>> {
    let fit = fit(edition, stage);
    let no_parity = ReferenceSolution::NoParity;
    Ok(match stage.goal.too_slow {
        // The no-parity DFS counts the open cells, so what stops the plain one need not stop it.
        Some(plain @ ReferenceSolution::Plain) => {
            vec![
                fit.timing_file("timing", plain, true)?,
                fit.timing_file("parity", no_parity, false)?,
            ]
        }
        // No simple kind of NO gets past a flood fill, so the filling climbs to one.
        Some(ReferenceSolution::Pruned) => Vec::new(),
        Some(too_slow) => vec![fit.timing_file("timing", too_slow, true)?],
        // Missing parity pruning is what the problem is about, so it is punished where it can be.
        None if edition.subtasks.is_empty() && fit.intended != no_parity => {
            vec![fit.timing_file("timing", no_parity, false)?]
        }
        None => Vec::new(),
    })
}

/// The files for each of the plan's fillings. Spare ones are left out until a contest site has room.
pub fn fill<'a>(plan: &'a Plan, key: Key, notes: &dyn Notes) -> Result<Vec<Vec<FilledFile>>> {
    let edition = &plan.edition;
    let is_scored = |subtask: Option<usize>| subtask.is_some() || edition.subtasks.is_empty();
    // A hack takes no room, so that it changes no other test.
    let listed = plan
        .files
        .iter()
        .filter(|file| is_scored(file.subtask) && file.hack().is_none())
        .count();
    let room = edition.room_on_sites().saturating_sub(listed);

    // One at a time, so that a plan that cannot be met is refused at once.
    let mut begun = Vec::new();
    for filling in &plan.fillings {
        let job = Job::new(edition, filling, key);
        let timing = job
            .timing_nos(notes)
            .map_err(|error| error.within(&filling.place))?;
        begun.push((job, timing));
    }
    let harden = |(job, timing): (Job<'a>, TimingFiles)| {
        job.show("searching for cases that catch cheats", notes);
        let too_slow = job
            .subtask
            .goal
            .too_slow
            .filter(|_| !job.filling.is_for_cheats_only);
        let hard = job.stage.hard_files(timing, too_slow, job.key);
        (job, hard)
    };
    let jobs: Vec<(Job, HardFiles)> = begun.into_par_iter().with_max_len(1).map(harden).collect();

    let taken = |(job, hard): &(Job, HardFiles)| job.filling.files.unwrap_or(hard.count());
    let limit = room.saturating_sub(jobs.iter().map(taken).sum());
    let sharers = plan
        .fillings
        .iter()
        .filter(|it| it.files.is_none() && !it.is_for_cheats_only);
    let share = limit / sharers.count().max(1);
    let finish = |(job, hard): (Job, HardFiles)| {
        let quota = job
            .filling
            .files
            .map_or(Quota::Free { share, limit }, Quota::Exactly);
        job.finish(hard, quota, notes)
            .map_err(|error| error.within(&job.filling.place))
    };
    // Collected in full first, so that the error reported is the plan's first at any `--jobs`.
    let filled: Vec<Result<_>> = jobs.into_par_iter().with_max_len(1).map(finish).collect();
    let mut filled = filled.into_iter().collect::<Result<Vec<_>>>()?;

    drop_spare_files(&mut filled, room);
    drop_lesser_cheats(plan, &mut filled, room, notes);
    for (filling, files) in plan.fillings.iter().zip(&mut filled) {
        let subtask = edition.stage(filling.subtask);
        for file in files {
            file.name = edition.name_within(&subtask, &file.name);
        }
    }
    Ok(filled)
}

fn excess(filled: &[Vec<FilledFile>], room: usize) -> usize {
    filled
        .iter()
        .map(Vec::len)
        .sum::<usize>()
        .saturating_sub(room)
}

fn drop_spare_files(filled: &mut [Vec<FilledFile>], room: usize) {
    for _ in 0..excess(filled, room) {
        let with_spare = filled
            .iter_mut()
            .filter(|files| files.iter().any(|file| file.is_spare));
        if let Some(longest) = with_spare.max_by_key(|files| files.len())
            && let Some(index) = longest.iter().position(|file| file.is_spare)
        {
            longest.remove(index);
        }
    }
}

/// A cheat loses a harder subtask anyway. So an easier one gives up some of its files against cheats, if that
/// is enough for a contest site to take the data.
fn drop_lesser_cheats(plan: &Plan, filled: &mut [Vec<FilledFile>], room: usize, notes: &dyn Notes) {
    let fit_of = |filling: &Filling| fit(&plan.edition, &plan.edition.stage(filling.subtask));
    let is_outdone = |filling: &Filling| {
        let own = fit_of(filling);
        let mut others = plan
            .fillings
            .iter()
            .filter(|it| it.files.is_none())
            .map(fit_of);
        filling.files.is_none()
            && others.any(|other| other.bounds.covers(&own.bounds) && other.intended > own.intended)
    };
    let mut lesser = Vec::new();
    for (stage, _) in plan
        .fillings
        .iter()
        .enumerate()
        .filter(|(_, it)| is_outdone(it))
    {
        let places =
            (0..filled[stage].len()).filter(|&place| filled[stage][place].name == CHEATS_FILE);
        lesser.extend(places.map(|place| (stage, place)));
    }
    let excess = excess(filled, room);
    if (1..=lesser.len()).contains(&excess) {
        for &(stage, place) in lesser.iter().rev().take(excess) {
            filled[stage].remove(place);
        }
        notes.remark(format!(
            "easier subtasks go without {} against cheats, so that a stock Hydro takes the data",
            count(excess, "file")
        ));
    }
}

/// One filling under way.
struct Job<'a> {
    edition: &'a Edition,
    filling: &'a Filling,
    subtask: Subtask,
    stage: Stage,
    key: Key,
}

impl<'a> Job<'a> {
    fn new(edition: &'a Edition, filling: &'a Filling, key: Key) -> Self {
        let subtask = edition.stage(filling.subtask);
        Self {
            edition,
            filling,
            stage: Stage::new(&fit(edition, &subtask)),
            key: key.child(&subtask.name),
            subtask,
        }
    }

    fn show(&self, work: &str, notes: &dyn Notes) {
        notes.progress(Progress::Stage(match self.filling.subtask {
            Some(_) => format!("{}: {work}", self.subtask.name),
            None => work.into(),
        }));
    }

    fn timing_nos(&self, notes: &dyn Notes) -> Result<TimingFiles> {
        if self.filling.is_for_cheats_only {
            return Ok(TimingFiles::default());
        }
        self.show("making the tests of speed", notes);
        self.stage.refuse_if_unfair()?;
        let plans = timing_files(self.edition, &self.subtask)?;
        self.stage
            .timing_nos(&plans, self.subtask.goal.too_slow, self.key)
    }

    fn finish(&self, hard: HardFiles, quota: Quota, notes: &dyn Notes) -> Result<Vec<FilledFile>> {
        if self.filling.is_for_cheats_only {
            return Ok(hard.cheats);
        }
        self.show("searching for cases that catch faults", notes);
        let filled = self.stage.fill(hard, quota, self.key)?;
        self.report_gaps(&filled, notes);
        Ok(filled.files)
    }

    fn report_gaps(&self, filled: &Filled, notes: &dyn Notes) {
        let place = &self.filling.place;
        let has_slow_yes = filled.files.iter().any(|file| file.name == TIMING_YES);
        if filled.left_out > 0 {
            notes.warn(format!(
                "{place}: `files` leaves no room for {} against cheats. Set `files = {}`, or leave `files` out",
                count(filled.left_out, "file"),
                filled.files.len() + filled.left_out
            ));
        } else if let Some(too_slow) = self.subtask.goal.too_slow
            && too_slow != ReferenceSolution::NoParity
            && !has_slow_yes
        {
            notes.remark(format!(
                "{place}: only NOs time `{too_slow}` out. No fair YES was found that does so in every order"
            ));
        }
    }
}
