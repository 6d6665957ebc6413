use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::*;

fn found(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern)
        .unwrap()
        .captures_iter(text)
        .map(|groups| groups[1].to_owned())
        .collect()
}

#[test]
fn every_key_in_the_code_is_in_the_catalogue_and_none_is_unused() {
    let mut code = String::new();
    for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .into_iter()
        .flatten()
    {
        if entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "rs")
        {
            code += &std::fs::read_to_string(entry.path()).unwrap();
        }
    }
    let used = found(
        r#"(?:Message::new|\bsay|\bheading)\(\s*"([a-z-]+)"[,)]"#,
        &code,
    );
    // These are put together from a name.
    let is_built = |key: &&String| {
        key.starts_with("evidence-")
            || key.starts_with("clue-no-")
            || ["cases", "points"].contains(&key.as_str())
    };
    let keys = found(r"(?m)^([a-z-]+) =", include_str!("en.ftl"));
    let odd: Vec<&String> = keys
        .symmetric_difference(&used)
        .filter(|key| !is_built(key))
        .collect();
    assert!(odd.is_empty(), "{odd:?}");
}

#[test]
fn arguments_stay_text_and_numbers_get_commas() {
    let message = Message::new("slip-extra-output")
        .with("line", "{ $cases }")
        .and(Message::new("slips-hide-nothing").with("cases", 1200));
    assert_eq!(
        message.text(Lang::English),
        "It prints more than answers: `{ $cases }`. Apart from that, its answers to 1,200 cases are right."
    );
}

/// By key, the names of the arguments and of the other messages that each uses.
fn uses(catalogue: &str) -> BTreeMap<String, BTreeSet<String>> {
    let starts: Vec<_> = Regex::new(r"(?m)^[a-z0-9-]+ =")
        .unwrap()
        .find_iter(catalogue)
        .map(|key| key.start())
        .chain([catalogue.len()])
        .collect();
    let entries = starts
        .windows(2)
        .map(|pair| catalogue[pair[0]..pair[1]].split_once(" =").unwrap());
    entries
        .map(|(key, text)| (key.into(), found(r"(?:\{ \$?|%)([a-z]+)[ %]", text)))
        .collect()
}

#[test]
fn chinese_has_every_message_with_the_same_arguments() {
    let wanted = uses(include_str!("en.ftl"));
    let mut chinese = uses(include_str!("zh.ftl"));
    // Their English stands beside their definitions, and the rules' tests check that none is missing.
    chinese.retain(|key, arguments| {
        let is_translation = key.starts_with("rule-") || key.starts_with("fault-");
        wanted.contains_key(key) || !is_translation || !arguments.is_empty()
    });
    let differs = |key: &&String| wanted.get(*key) != chinese.get(*key);
    let odd: BTreeSet<&String> = wanted
        .keys()
        .chain(chinese.keys())
        .filter(differs)
        .collect();
    assert!(odd.is_empty(), "{odd:?}");
    assert_eq!(
        Message::translated("rule-drop-test".into(), "").text(Lang::Chinese),
        "删去这个条件。"
    );
}
