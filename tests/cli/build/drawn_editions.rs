//! Editions that are drawn from a seed. Each is refused with a change that works, or gets strong data.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::common::styles::{self, Mistake, Style};
use crate::common::{Desk, each, have};

const EDITIONS: u64 = 40;
/// A subtask can ask for three impossible things.
const MAX_REFUSALS: usize = 9;

#[derive(Clone, Debug)]
struct Subtask {
    rows: u32,
    cols: u32,
    walls: &'static str,
    intended: &'static str,
    too_slow: Option<&'static str>,
    files: Option<u32>,
}

#[derive(Clone, Debug)]
struct Edition {
    least_side: u32,
    time: [u32; 2],
    max_cases: u32,
    time_limit: &'static str,
    style: Style,
    /// The last has the problem's own bounds, and any walls.
    subtasks: Vec<Subtask>,
    has_subtasks: bool,
}

impl Edition {
    fn drawn(seed: u64) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let (rows, cols) = (random.random_range(2..=8), random.random_range(3..=8));
        let least_side = *[2, 2, 2, 3, 5].choose(random).unwrap().min(&rows.min(cols));
        let area = rows * cols;
        let mut subtasks = Vec::new();
        let count = random.random_range(0..=3);
        for number in 1..=count.max(1) {
            let goals = [
                ("no-parity", None),
                ("plain", None),
                ("plain", None),
                ("plain", Some("no-parity")),
                ("textbook", Some("plain")),
                ("pruned", Some("textbook")),
            ];
            let (intended, too_slow) = *goals.choose(random).unwrap();
            let mut subtask = Subtask {
                rows,
                cols,
                walls: "0..100",
                intended,
                too_slow,
                files: *[None, None, None, Some(4), Some(15)]
                    .choose(random)
                    .unwrap(),
            };
            if number < count {
                subtask.rows = random.random_range(least_side..=rows);
                subtask.cols = random.random_range(least_side..=cols);
                subtask.walls = ["0..100", "0", "10..30", "50..100"].choose(random).unwrap();
            }
            subtasks.push(subtask);
        }
        Self {
            least_side,
            time: *[
                [1, area],
                [1, area],
                [1, 999],
                [1, 9],
                [7, 7],
                [area / 2, area],
                [60, 64],
            ]
            .choose(random)
            .unwrap(),
            max_cases: *[1, 2, 5, 10, 40, 100, 300, 1500].choose(random).unwrap(),
            time_limit: ["250ms", "500ms", "1s"].choose(random).unwrap(),
            style: *styles::ALL.choose(random).unwrap(),
            subtasks,
            has_subtasks: count > 0,
        }
    }

    fn whole(&self) -> &Subtask {
        self.subtasks.last().unwrap()
    }

    /// The plan, and the line on which each subtask ends.
    fn plan(&self) -> (String, Vec<usize>) {
        let sides = |subtask: &Subtask| {
            format!(
                "rows = '{0}..{1}'\ncols = '{0}..{2}'\n",
                self.least_side, subtask.rows, subtask.cols
            )
        };
        let [low, high] = self.time;
        let mut plan = format!(
            "format = 3\n[problem]\n{}time = '{low}..{high}'\nmax_cases = {}\ntime_limit = '{}'\n",
            sides(self.whole()),
            self.max_cases,
            self.time_limit
        );
        let mut last_lines = Vec::new();
        for (number, subtask) in self.subtasks.iter().enumerate() {
            if self.has_subtasks {
                plan += &format!(
                    "[[subtask]]\nname = 's{number}'\npoints = 10\n{}walls = '{}'\n",
                    sides(subtask),
                    subtask.walls
                );
            }
            plan += &format!("intended = '{}'\n", subtask.intended);
            plan.extend(
                subtask
                    .too_slow
                    .map(|solution| format!("too_slow = '{solution}'\n")),
            );
            plan.extend(subtask.files.map(|files| format!("files = {files}\n")));
            last_lines.push(plan.lines().count());
        }
        (plan + &self.style.table(), last_lines)
    }

    /// Makes the change that a refusal asks for.
    fn follow(&mut self, refusal: &str) {
        let number_after = |key: &str| {
            let (_, rest) = refusal.split_once(key)?;
            rest.split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse::<u32>()
                .ok()
        };
        let line = number_after("line ").expect(refusal) as usize;
        let index = self.plan().1.iter().position(|&last| line <= last).unwrap();
        let subtask = &mut self.subtasks[index];
        if let Some(cases) = number_after("`max_cases = ")
            .filter(|&cases| cases <= 2000 && self.style.cases != "single")
        {
            assert!(cases > self.max_cases, "{refusal}");
            self.max_cases = cases;
        } else if refusal.contains("emove `too_slow`") {
            subtask.too_slow = None;
        } else if let Some(files) = number_after("`files = ") {
            subtask.files = Some(files);
        } else {
            assert!(refusal.contains("`intended = \"pruned\"`"), "{refusal}");
            subtask.intended = "pruned";
        }
    }

    /// Those that the bounds can surely show.
    fn mistakes(&self) -> Vec<Mistake> {
        let (whole, [low, high]) = (self.whole(), self.time);
        let side = whole.rows.min(whole.cols);
        let mut mistakes = vec![Mistake::LargestTimeLost];
        if low < (whole.rows * whole.cols).min(25) {
            mistakes.push(Mistake::LastRowLost);
        }
        if side >= 5 && low <= 20 && high >= 24 {
            mistakes.push(Mistake::GivesUpSoon);
        }
        if side >= 6 && low <= 30 && high >= 35 {
            mistakes.push(Mistake::GivesUpLate);
        }
        mistakes
    }
}

#[test]
#[ignore = "slow: builds, audits and judges forty editions"]
fn each_drawn_edition_is_refused_truly_or_gets_strong_data() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    for seed in 0..EDITIONS {
        let (desk, mut edition) = (Desk::new(), Edition::drawn(seed));
        for refusals in 0.. {
            let (plan, _) = edition.plan();
            println!("{plan}");
            desk.write("plan.toml", plan);
            let run = desk.line(&format!(
                "build --suite plan.toml -o data --force --seed {seed}"
            ));
            println!("{}", run.err);
            // A count of files that leaves out some against cheats is kept, with a warning that names the change.
            let warning = run.err.lines().find(|line| line.contains("leaves no room"));
            if run.code == 0 && warning.is_none() {
                break;
            }
            assert!(run.code != 1 && refusals < MAX_REFUSALS, "{run:?}");
            let refusal = run.err.lines().last().filter(|_| run.code == 2);
            edition.follow(refusal.or(warning).unwrap());
        }
        desk.line("audit data").exits(0);

        desk.line("export --format polygon --data data -o package")
            .exits(0);
        for mistake in edition.mistakes() {
            let source = edition
                .style
                .program(mistake, edition.whole().rows, edition.time[1]);
            desk.write(&format!("package/solutions/mistaken/{mistake:?}.c"), source);
        }
        let json = desk
            .line("judge --data data --json package/solutions")
            .json();
        for judged in each(&json["submissions"]) {
            let program = judged["program"].as_str().unwrap();
            let allowed = match program.split('/').nth(2).unwrap() {
                "main" | "accepted" => &["AC"][..],
                "wrong-answer" => &["WA"],
                "time-limit-exceeded" => &["TLE"],
                // Some lack the pruning that the edition is meant for.
                _ => &["WA", "TLE"],
            };
            assert!(
                allowed.contains(&judged["verdict"].as_str().unwrap()),
                "seed {seed}: {judged}"
            );
        }
    }
}
