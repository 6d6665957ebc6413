use std::collections::BTreeSet;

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
    for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))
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
        key.starts_with("evidence-") || key.starts_with("clue-no-") || *key == "cases"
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
