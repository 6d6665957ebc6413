//! Hill-climbs towards the reference's own slowest cases, and prints them for `benches/inputs`.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use tempter::Case;

use crate::bench::{Bench, case_text, parse, stored};

const CLIMB_TIME: Duration = Duration::from_secs(4);
const CLIMBS: u64 = 24;

pub fn hunt(_: &Bench) {
    for file in ["slow-6x6.in", "slow-8x8.in"] {
        let known = stored(file);
        let climb = |index: u64| climb(known[index as usize / 2 % known.len()], index % 2 * 40);
        let found: Vec<_> = (0..CLIMBS).into_par_iter().map(climb).collect();
        let mut timed: Vec<_> = found
            .into_iter()
            .map(|case| (time(&case, 20), case))
            .collect();
        timed.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
        timed.dedup_by_key(|(_, case)| *case);
        for (time, case) in timed.iter().take(3) {
            print!("{file}: {time:?}\n{case}");
        }
    }
}

/// The least of several, since noise only ever adds.
fn time(case: &Case, runs: u32) -> Duration {
    let once = |_| {
        let started = Instant::now();
        std::hint::black_box(tempter::solve(case));
        started.elapsed()
    };
    (0..runs).map(once).min().unwrap()
}

/// Starts `scramble` random changes away from a known case.
fn climb(known: Case, scramble: u64) -> Case {
    let mut rng = ChaCha8Rng::seed_from_u64(rand::random());
    let mut best = (0..scramble).fold(known, |case, _| mutate(case, &mut rng));
    let (started, mut longest) = (Instant::now(), time(&best, 3));
    while started.elapsed() < CLIMB_TIME {
        let candidate = (0..rng.random_range(1..=4)).fold(best, |case, _| mutate(case, &mut rng));
        if time(&candidate, 1) > longest && time(&candidate, 3) > longest {
            (best, longest) = (candidate, time(&candidate, 3));
        }
    }
    best
}

fn mutate(case: Case, rng: &mut ChaCha8Rng) -> Case {
    let mut letters: Vec<u8> = case
        .maze()
        .to_string()
        .bytes()
        .filter(|&letter| letter != b'\n')
        .collect();
    let mut time = case.time();
    let mut any = |wanted: &[u8]| {
        let places: Vec<_> = (0..letters.len())
            .filter(|&at| wanted.contains(&letters[at]))
            .collect();
        places
            .get(rng.random_range(0..places.len().max(1)))
            .copied()
    };
    match (any(b"XSD"), any(b"."), any(b"X"), rng.random_range(0..6)) {
        (Some(thing), Some(floor), _, 0..=1) => letters.swap(thing, floor),
        (_, Some(floor), _, 2) => letters[floor] = b'X',
        (_, _, Some(wall), 3) => letters[wall] = b'.',
        _ => time = (time + rng.random_range(0..=4)).saturating_sub(2).max(1),
    }
    parse(&case_text(
        &letters,
        case.maze().cols() as usize,
        time as usize,
    ))[0]
}
