//! The subtasks that a package states, in whichever system's words.

use serde_json::Value;

use super::stated_limits::{items, yaml};
use super::xml::{self, Element};
use super::{DataFile, TestFiles};
use crate::{Edition, MAX_POINTS, Subtask};
use tempter_plumbing::error::Result;
use tempter_plumbing::files::file_name;
use tempter_plumbing::notes::Notes;

#[derive(Default)]
pub struct StatedSubtasks {
    groups: Vec<Group>,
    /// Whether some group is not simply all or nothing.
    has_other_scoring: bool,
}

#[derive(Default)]
struct Group {
    name: String,
    points: f64,
    /// The labels of its inputs, or of their folder with `/` at the end.
    inputs: Vec<String>,
}

impl StatedSubtasks {
    /// Skips a file whose name is not known to state subtasks.
    pub fn read(&mut self, file: &DataFile) -> Result<()> {
        let name = file_name(&file.label);
        let folder = &file.label[..file.label.len() - name.len()];
        match name {
            "config.yaml" => self.read_hydro(&yaml(file)?, folder),
            "config.yml" => self.read_luogu(&yaml(file)?, folder),
            "init.yml" => self.read_dmoj(&yaml(file)?, folder),
            "testdata.yaml" | "test_group.yaml" => self.read_kattis(&yaml(file)?, folder),
            "problem.xml" => self.read_polygon(&xml::elements(file)?, folder),
            _ if name.ends_with(".cdf") => self.read_lemon(&yaml(file)?["tasks"][0], folder),
            _ => {}
        }
        Ok(())
    }

    /// Adds an input to the group of this name, which may be new.
    fn add(&mut self, name: impl ToString, input: String) -> &mut Group {
        let name = name.to_string();
        let found = self.groups.iter().position(|group| group.name == name);
        let index = found.unwrap_or(self.groups.len());
        if found.is_none() {
            self.groups.push(Group {
                name,
                ..Group::default()
            });
        }
        self.groups[index].inputs.push(input);
        &mut self.groups[index]
    }

    fn read_hydro(&mut self, config: &Value, folder: &str) {
        for (number, subtask) in (1..).zip(items(&config["subtasks"])) {
            self.has_other_scoring |= subtask["type"].as_str().is_some_and(|it| it != "min")
                || !items(&subtask["if"]).is_empty();
            for case in items(&subtask["cases"]) {
                let input = format!("{folder}{}", text(&case["input"]));
                self.add(number, input).points = points(&subtask["score"]);
            }
        }
    }

    /// The file cannot say how scores combine. A subtask is taken to earn that of one of its tests.
    fn read_luogu(&mut self, config: &Value, folder: &str) {
        for (input, keys) in config.as_object().into_iter().flatten() {
            if let Some(id) = keys["subtaskId"].as_u64() {
                self.add(id, format!("{folder}{input}")).points = points(&keys["score"]);
            }
        }
    }

    fn read_lemon(&mut self, task: &Value, folder: &str) {
        for (number, subtask) in (1..).zip(items(&task["testCases"])) {
            for input in items(&subtask["inputFiles"]).iter().map(text) {
                // That is how a subtask names one that it depends on.
                self.has_other_scoring |= input.ends_with("_lemon_SUbtaskDEPENDENCE_fLAg");
                self.add(number, format!("{folder}data/{input}")).points =
                    points(&subtask["fullScore"]);
            }
        }
    }

    fn read_dmoj(&mut self, init: &Value, folder: &str) {
        let archive = init["archive"].as_str().map(|name| format!("{name}/"));
        let folder = format!("{folder}{}", archive.unwrap_or_default());
        for (number, batch) in (1..).zip(items(&init["test_cases"])) {
            self.has_other_scoring |= !items(&batch["dependencies"]).is_empty();
            for case in items(&batch["batched"]) {
                let input = format!("{folder}{}", text(&case["in"]));
                self.add(number, input).points = points(&batch["points"]);
            }
        }
    }

    /// Each group has a file of its own, in a folder such as `data/secret/1-small/`.
    fn read_kattis(&mut self, keys: &Value, folder: &str) {
        let path = folder.trim_end_matches('/');
        let name = file_name(path);
        let score = keys.get("accept_score").or(keys.get("max_score"));
        if let Some(score) = score.filter(|_| path.ends_with(&format!("secret/{name}"))) {
            self.has_other_scoring |= keys["score_aggregation"] == "sum"
                || (keys.get("accept_score").is_some()
                    && !text(&keys["grader_flags"]).contains("min"));
            self.add(name, folder.into()).points = points(score);
        }
    }

    fn read_polygon(&mut self, elements: &[Element], folder: &str) {
        let tests = elements.iter().filter(|element| element.name == "test");
        for (number, test) in (1..).zip(tests) {
            if let (Some(group), Some(points)) = (test.attribute("group"), test.attribute("points"))
            {
                self.add(group, format!("{folder}tests/{number:02}")).points +=
                    points.parse().unwrap_or(0.0);
            }
        }
        self.has_other_scoring |= elements.iter().any(|element| {
            element.name == "dependency" || element.attribute("points-policy") == Some("each-test")
        });
    }

    /// HUSTOJ's names, as in `a.01[5]`: the group, the test, and its share of the points.
    pub fn add_fps_test(&mut self, test: &Element, label: String) {
        if let Some((group, rest)) = test.attribute("name").and_then(|name| name.split_once('.'))
            && let Some((_, share)) = rest.trim_end_matches(']').split_once('[')
        {
            self.add(group, label).points += share.parse().unwrap_or(0.0);
        }
    }

    /// Gives the edition these subtasks, and each test its place in them.
    pub fn apply(mut self, edition: &mut Edition, tests: &mut [TestFiles], notes: &dyn Notes) {
        self.groups.retain(|group| group.points != 0.0);
        if self
            .groups
            .iter()
            .all(|group| group.points == f64::from(edition.max_score()))
            && self.groups.len() < 2
        {
            return;
        }
        let mut places = vec![None; tests.len()];
        for (index, group) in self.groups.iter().enumerate() {
            for (test, place) in tests.iter().zip(&mut places) {
                if group.holds(&test.input.label) {
                    self.has_other_scoring |= place.replace(index).is_some();
                }
            }
            self.has_other_scoring |= !places.contains(&Some(index))
                || group.points.fract() != 0.0
                || !(1.0..=f64::from(MAX_POINTS)).contains(&group.points);
        }
        if self.has_other_scoring {
            notes.warn("the package's subtasks are not used: each must be all or nothing, with whole points and tests of its own".into());
            return;
        }
        for (test, place) in tests.iter_mut().zip(places) {
            test.subtask = place;
        }
        let mut listed = Vec::new();
        for (number, group) in (1..).zip(self.groups) {
            let is_plain = group.name.chars().all(Subtask::is_name_char);
            let name = if is_plain {
                group.name
            } else {
                format!("group-{number}")
            };
            listed.push(format!("{name} for {}", group.points));
            edition.subtasks.push(Subtask {
                name,
                points: group.points as u32,
                bounds: edition.bounds,
                goal: Default::default(),
                description: None,
            });
        }
        notes.remark(format!(
            "the package's subtasks, each all or nothing: {}",
            listed.join(", ")
        ));
    }
}

impl Group {
    fn holds(&self, label: &str) -> bool {
        let is_in = |input: &String| input.ends_with('/') && label.starts_with(input);
        self.inputs
            .iter()
            .any(|input| input == label || is_in(input))
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn points(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}
