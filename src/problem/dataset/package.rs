//! Tells a problem package's tests from the rest of it.
//!
//! A package also holds examples for its statement, inputs that its validator must reject, and
//! whatever its authors tried their solutions on.

use super::DataFiles;

/// Files that stand at the root of a package.
const MARKERS: [&str; 4] = [
    "problem.xml",
    "problem.yaml",
    "task.yaml",
    "domjudge-problem.ini",
];
/// Where a package keeps its tests.
const TEST_FOLDERS: [&str; 5] = ["tests/", "data/", "testdata/", "input/", "output/"];
/// Folders of files that are there to test a validator or a checker.
const NOT_TESTS: [&str; 9] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "validator-tests",
    "checker-tests",
];

/// Removes what cannot be a test from the listing, and returns it. `root` is the name of the folder
/// that was listed.
pub fn remove_non_tests(listing: &mut DataFiles, root: &str) -> DataFiles {
    let packages = package_roots(listing);
    let is_non_test = |name: &String, _: &mut _| {
        let is_outside_tests = packages
            .iter()
            .any(|package| match name.strip_prefix(package) {
                Some(within) => !TEST_FOLDERS.iter().any(|folder| within.starts_with(folder)),
                None => false,
            });
        is_outside_tests
            || name.split('/').any(|part| NOT_TESTS.contains(&part))
            || format!("/{root}/{name}").contains("/data/bad/")
    };
    listing.extract_if(.., is_non_test).collect()
}

/// Each folder that has a package's marker and a folder of tests, with `/` after its name.
fn package_roots(listing: &DataFiles) -> Vec<String> {
    let holds_files = |folder: String| {
        let first_after = listing.range(folder.clone()..).next();
        first_after.is_some_and(|(name, _)| name.starts_with(&folder))
    };
    let mut roots = Vec::new();
    for name in listing.keys() {
        let (root, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        if MARKERS.contains(&file)
            && TEST_FOLDERS
                .iter()
                .any(|folder| holds_files(format!("{root}{folder}")))
        {
            roots.push(root.to_owned());
        }
    }
    roots
}
