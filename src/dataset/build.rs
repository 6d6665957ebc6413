//! From a plan and a seed to checked files on disk.

use std::path::Path;

use rayon::prelude::*;

use super::manifest::{self, FamilyCount, FileEntry, Limits, Manifest, sha256};
use super::plan::{FilePlan, Order, Origin};
use super::{Plan, Test};
use crate::generators::{self, Group, Key, Ledger, Request};
use crate::maze::{self, Case, Reader, answer_text, limits};
use crate::plumbing::error::{Context, Result, refused};
use crate::plumbing::escape;
use crate::plumbing::files::{self, NewFolder, Tree};
use crate::solve::cost::Yardstick;
use crate::solve::frontier;

/// The cases of one planned file.
pub struct BuiltFile {
    pub cases: Vec<Case>,
    pub families: Vec<FamilyCount>,
}

pub struct Built {
    pub manifest: Manifest,
    pub tests: Vec<Test>,
}

/// Makes every file, validates it, and has both engines answer it.
pub fn build(plan: &Plan, seed: u64) -> Result<Built> {
    let width = plan.files.len().to_string().len().max(2);
    let one = |(index, file): (usize, &FilePlan)| {
        let BuiltFile { cases, families } = make_file(file, Key::new(seed))?;
        let test = Test::new(format!("{:0width$}-{}", index + 1, file.name), cases);
        maze::validate(test.input.as_bytes(), &format!("{}.in", test.name))?;
        cross_check(&test)?;
        let entry = FileEntry {
            name: test.name.clone(),
            families,
            cases: test.cases.len(),
            yes: test.yes(),
            input_sha256: sha256(test.input.as_bytes()),
            answer_sha256: sha256(answer_text(&test.answers).as_bytes()),
        };
        Ok((entry, test))
    };
    // Collected in full first, so that the error reported is the plan's first at any `--jobs`.
    let made: Vec<Result<_>> = plan
        .files
        .par_iter()
        .enumerate()
        .with_max_len(1)
        .map(one)
        .collect();
    let (files, tests) = made.into_iter().collect::<Result<_>>()?;
    let (suite, revision) = (plan.name.clone(), plan.revision);
    let manifest = Manifest {
        format: manifest::FORMAT,
        suite,
        revision,
        seed,
        limits: Limits::CONTEST,
        files,
    };
    Ok(Built { manifest, tests })
}

fn cross_check(test: &Test) -> Result<()> {
    let mut pairs = test.cases.iter().zip(&test.answers);
    match pairs.position(|(case, &answer)| frontier::solve(case) != answer) {
        None => Ok(()),
        Some(index) => Err(refused!(
            "{}, case {}: the two engines disagree on `{:?}`. This is a bug in tempter; please report it",
            test.name,
            index + 1,
            test.cases[index]
        )),
    }
}

/// The file is keyed by its name and not its place, so adding one disturbs no other.
pub fn make_file(file: &FilePlan, key: Key) -> Result<BuiltFile> {
    let key = key.child(&file.name);
    let mut ledger = Ledger::default();
    let (mut groups, mut families) = (Vec::new(), Vec::new());
    for (index, part) in file.parts.iter().enumerate() {
        let limit = cost_limit(file, index, ledger.spent.worst());
        let made = make_part(
            &part.origin,
            key.child(&index.to_string()),
            limit,
            &mut ledger,
        )
        .map_err(|error| refused!("file `{}`: {error}", file.name))?;
        let cases = made.iter().map(Vec::len).sum();
        families.push(FamilyCount {
            name: part.origin.name().into(),
            cases,
        });
        groups.extend(made);
    }
    if file.order != Order::Listed {
        key.child("order").stream(0).shuffle(&mut groups);
    }
    let area = |group: &Group| group[0].maze.board().count_ones();
    match file.order {
        Order::Growing => groups.sort_by_key(area),
        Order::Shrinking => groups.sort_by_key(|group| std::cmp::Reverse(area(group))),
        Order::Listed | Order::Shuffled => {}
    }
    let cases = groups.concat();
    if cases.len() > limits::MAX_CASES {
        return Err(refused!(
            "file `{}` has {} cases; the most is {}",
            file.name,
            cases.len(),
            limits::MAX_CASES
        ));
    }
    Ok(BuiltFile { cases, families })
}

/// The plain cost that the file may have reached by the end of this part. Parts without a `cost`
/// share equally what the others leave.
fn cost_limit(file: &FilePlan, index: usize, spent: u64) -> Option<u64> {
    let rest = &file.parts[index..];
    let unclaimed = file.max_cost? - spent - rest.iter().filter_map(|part| part.cost).sum::<u64>();
    let sharers = rest.iter().filter(|part| part.cost.is_none()).count() as u64;
    Some(spent + rest[0].cost.unwrap_or_else(|| unclaimed / sharers))
}

fn make_part(
    origin: &Origin,
    key: Key,
    limit: Option<u64>,
    ledger: &mut Ledger,
) -> Result<Vec<Group>> {
    // One past the most is enough to refuse the file.
    let enough = limits::MAX_CASES + 1;
    let cases: Vec<Case> = match origin {
        Origin::Family {
            family,
            scope,
            cases,
        } => {
            return Request::new(family, *scope, key)?.part(*cases, limit, ledger);
        }
        Origin::Sample => Test::sample().cases,
        Origin::File(path) => {
            let reader = Reader::new(
                std::fs::File::open(path).at("read", path)?,
                &path.to_string_lossy(),
            );
            reader.take(enough).collect::<std::result::Result<_, _>>()?
        }
        Origin::Exhaustive(scope) => {
            let mut cases = Vec::new();
            for (rows, cols) in scope.shapes() {
                cases.extend(
                    generators::exhaustive(rows, cols, scope.time)?
                        .1
                        .take(enough),
                );
            }
            cases
        }
    };
    if cases.len() >= enough {
        return Err(refused!(
            "a part has more than the {} cases that a file may hold",
            limits::MAX_CASES
        ));
    }
    if let Some(limit) = limit {
        ledger.spent = (Yardstick::Plain.cost_after(ledger.spent, &cases, limit))
            .ok_or_else(|| refused!("its fixed cases have a plain cost over {limit}"))?;
    }
    Ok(cases.into_iter().map(|case| vec![case]).collect())
}

/// A folder that may receive a dataset.
pub struct Destination(pub(super) NewFolder);

impl Destination {
    /// Accepts a new or empty folder, and with `force` one that holds a dataset and nothing else.
    pub fn claim(folder: &Path, force: bool) -> Result<Self> {
        let (shown, present) = (escape::path(folder), files::listing(folder)?);
        if !present.is_empty() {
            let manifest = Manifest::read(folder).ok_or_else(|| {
                refused!("{shown} is not a dataset that tempter built, so it is never replaced")
            })?;
            let is_ours = |name: &str| {
                [manifest::FILE_NAME, ".DS_Store"].contains(&name)
                    || manifest.hashes().any(|(ours, _)| ours == name)
            };
            if let Some(stranger) = present.iter().find(|name| !is_ours(name)) {
                let stranger = escape::visible(stranger);
                return Err(refused!(
                    "{shown} holds {stranger}, which its manifest does not list; move it first"
                ));
            }
            if !force {
                return Err(refused!(
                    "{shown} already holds a dataset; pass --force to replace it"
                ));
            }
        }
        NewFolder::create(folder).map(Self)
    }

    pub fn write(self, built: &Built) -> Result<()> {
        let mut manifest =
            serde_json::to_vec_pretty(&built.manifest).trying("write the manifest")?;
        manifest.push(b'\n');
        let mut tree = Tree::from([(manifest::FILE_NAME.into(), manifest)]);
        for test in &built.tests {
            tree.insert(format!("{}.in", test.name), test.input.clone().into());
            tree.insert(
                format!("{}.ans", test.name),
                answer_text(&test.answers).into(),
            );
        }
        self.0.commit(&tree)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_the_second_engine_disputes_stops_the_build() {
        let mut test = Test::new("t".into(), maze::shorthand("2 2 3 SD/.. + 2 2 3 SD/.X"));
        assert!(cross_check(&test).is_ok());
        test.answers[1] = true;
        assert!(
            cross_check(&test)
                .unwrap_err()
                .to_string()
                .contains("t, case 2: the two engines disagree")
        );
    }
}
