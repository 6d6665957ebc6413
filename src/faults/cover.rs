//! Chooses few pieces that together meet every aim: a greedy cover, with rare variants weighing most.

/// One bit for each variant of an aim.
pub type Variants = u128;

/// For each aim, some of its variants.
pub type Met = Vec<Variants>;

/// What a variant weighs that only one piece meets.
const FULL_WEIGHT: u64 = 1 << 20;

pub struct Candidate {
    pub met: Met,
    /// How many cases it has.
    pub size: usize,
}

/// The number of each variant in the set.
pub fn each(variants: Variants) -> impl Iterator<Item = usize> {
    let end = Variants::BITS - variants.leading_zeros();
    (0..end as usize).filter(move |variant| variants >> variant & 1 == 1)
}

/// Indices of candidates that meet all that any of those `among` does. None of them can be left out.
pub fn cover(candidates: &[Candidate], among: &[usize]) -> Vec<usize> {
    let aims = candidates
        .first()
        .map_or(0, |candidate| candidate.met.len());
    let mut open = vec![0; aims];
    let mut meeting = vec![[0; Variants::BITS as usize]; aims];
    for &index in among {
        for (aim, &variants) in candidates[index].met.iter().enumerate() {
            open[aim] |= variants;
            for variant in each(variants) {
                meeting[aim][variant] += 1;
            }
        }
    }

    let mut chosen = Vec::new();
    loop {
        let worth = |index: usize| {
            let mut worth = 0;
            for (aim, &variants) in candidates[index].met.iter().enumerate() {
                for variant in each(variants & open[aim]) {
                    worth += FULL_WEIGHT / meeting[aim][variant];
                }
            }
            worth.div_ceil(candidates[index].size as u64)
        };
        let best = among.iter().map(|&index| (worth(index), index)).max();
        let Some((1.., best)) = best else {
            break;
        };
        for (open, met) in open.iter_mut().zip(&candidates[best].met) {
            *open &= !met;
        }
        chosen.push(best);
    }

    // Later choices may do all that an earlier one did.
    for index in chosen.clone() {
        let others = || chosen.iter().filter(|&&other| other != index);
        let by_others =
            |aim: usize| others().fold(0, |met, &other| met | candidates[other].met[aim]);
        if (0..aims).all(|aim| candidates[index].met[aim] & !by_others(aim) == 0) {
            chosen.retain(|&other| other != index);
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_meets_everything_and_has_nothing_to_spare() {
        // Each candidate is the variants that it meets of one aim, and its size.
        type Row = (&'static [(Variants, usize)], &'static [usize]);
        let rows: [Row; 5] = [
            (&[], &[]),
            (&[(0, 1)], &[]),
            (&[(0b01, 1), (0b11, 1), (0b10, 1)], &[1]),
            (&[(0b11, 1), (0b11, 2)], &[0]),
            (&[(0b000111, 1), (0b011110, 1), (0b111000, 1)], &[0, 2]),
        ];
        for (given, expected) in rows {
            let candidate = |&(variants, size)| Candidate {
                met: vec![variants],
                size,
            };
            let candidates: Vec<Candidate> = given.iter().map(candidate).collect();
            let mut chosen = cover(&candidates, &Vec::from_iter(0..given.len()));
            chosen.sort_unstable();
            assert_eq!(chosen, expected, "{given:?}");
        }
    }
}
