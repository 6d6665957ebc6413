//! Tests a rule without a compiler, on right programs whose roles are known.

use std::collections::BTreeSet;

use super::{RULES, Rule, offers};
use crate::diagnose::{Clock, Coordinates, Role, Roles, Search, Term};
use crate::patch::solution::Solution;
use crate::patch::typo::{ADD_MARK, SPELL_NAME};
use tempter_problem::Edition;
use tempter_source::{Shape, Source, Syntax, Variables};

pub type Right = (Syntax, &'static str);

pub const C: Right = (
    Syntax::C,
    include_str!("../../../../fixtures/styles/flag.c"),
);
pub const CPP: Right = (Syntax::Cpp, C.1);
pub const PYTHON: Right = (
    Syntax::Python,
    include_str!("../../../../fixtures/styles/globals.py"),
);

fn roles(source: &Source) -> Roles {
    let variables = Variables::of(source);
    let Some(search) = source.all(Shape::Function).first().map(|it| it.id) else {
        return Roles::default();
    };
    let term = |name: &str| {
        let variable = variables
            .0
            .iter()
            .find(|variable| variable.name.text() == name)?;
        Some(Term {
            code: name.into(),
            variable: Some((name.into(), variable.name.start())),
        })
    };
    let holders = [
        (Role::Rows, "n"),
        (Role::Cols, "m"),
        (Role::Time, "t"),
        (Role::StartRow, "sx"),
        (Role::StartCol, "sy"),
        (Role::DoorRow, "ex"),
        (Role::DoorCol, "ey"),
    ];
    Roles {
        terms: ["x", "y", "step"].into_iter().filter_map(term).collect(),
        holders: holders
            .into_iter()
            .filter_map(|(role, name)| Some((role, term(name)?)))
            .collect(),
        routine: Some(search),
        search: Some(Search {
            routine: search,
            coordinates: Coordinates::Pair { row: 0, col: 1 },
            corner: [source.syntax.is_c().into(); 2],
            begins_at_door: false,
            clock: Some(Clock {
                term: 2,
                counts_down: false,
                first: 0,
            }),
        }),
        ..Roles::default()
    }
}

/// The texts that the rule makes of the program, once each old text in it has become the new.
fn results(
    rule: &Rule,
    (syntax, right): Right,
    mistakes: &[(&str, &str)],
) -> (String, Vec<String>) {
    let mut text = right.to_owned();
    for (old, new) in mistakes {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    let source = Source::parse(syntax, text.clone().into()).unwrap();
    let (roles, edition) = (roles(&source), Edition::default());
    let offers = offers(&Solution::new(&source, &roles, &edition), |other| {
        other == rule
    });
    let texts = offers
        .iter()
        .map(|offer| offer.edit.tidied(&source).apply(&source.bytes));
    (
        text,
        texts
            .map(|bytes| String::from_utf8(bytes).unwrap())
            .collect(),
    )
}

/// One of its edits gives back the right program, to the byte.
#[track_caller]
pub fn restores(rule: &Rule, right: Right, mistakes: &[(&str, &str)]) {
    let (wrong, results) = results(rule, right, mistakes);
    assert_ne!(wrong, right.1);
    assert!(
        results.iter().any(|text| text == right.1),
        "{}",
        results.join("\n----\n")
    );
}

/// One of its edits writes this code.
#[track_caller]
pub fn writes(rule: &Rule, right: Right, mistakes: &[(&str, &str)], code: &str) {
    let (wrong, results) = results(rule, right, mistakes);
    assert!(!wrong.contains(code));
    assert!(
        results.iter().any(|text| text.contains(code)),
        "{}",
        results.join("\n----\n")
    );
}

#[test]
fn each_rule_has_its_own_name_a_sentence_and_real_faults() {
    for (index, rule) in RULES.iter().enumerate() {
        assert!(
            RULES[..index]
                .iter()
                .all(|earlier| earlier.name != rule.name),
            "{}",
            rule.name
        );
        assert!(rule.message.ends_with('.'), "{}", rule.name);
        assert!(
            rule.mends
                .iter()
                .all(|name| tempter_faults::named(name).is_some()),
            "{}",
            rule.name
        );
    }
}

#[test]
fn chinese_has_each_rule_and_each_fault_and_no_other() {
    let typos = [&ADD_MARK, &SPELL_NAME];
    let rules = RULES
        .iter()
        .chain(&typos)
        .map(|rule| format!("rule-{}", rule.name));
    let faults = tempter_faults::catalogue().map(|fault| format!("fault-{}", fault.name));
    let wanted: BTreeSet<String> = rules.chain(faults).collect();
    let keys = |catalogue: &str| -> BTreeSet<String> {
        let lines = catalogue
            .lines()
            .filter(|line| !line.starts_with([' ', '#']));
        lines
            .filter_map(|line| Some(line.split_once(" =")?.0.into()))
            .collect()
    };
    let english = keys(include_str!("../../../plumbing/messages/en.ftl"));
    let chinese = keys(include_str!("../../../plumbing/messages/zh.ftl"));
    assert_eq!(&chinese - &english, wanted);
}

#[test]
fn no_rule_panics_on_a_source_that_is_cut_short_or_odd() {
    let (roles, edition) = (Roles::default(), Edition::default());
    for (syntax, text) in [
        C,
        CPP,
        PYTHON,
        (
            Syntax::Java,
            include_str!("../../../../fixtures/styles/Scanning.java"),
        ),
    ] {
        let odd = text
            .replace("1", "é")
            .replace("sx, sy = i, j", "trail = ()");
        for text in (0..text.len())
            .step_by(97)
            .map(|length| &text[..length])
            .chain([&*odd])
        {
            let source = Source::parse(syntax, text.into()).unwrap();
            for offer in offers(&Solution::new(&source, &roles, &edition), |_| true) {
                assert_ne!(
                    offer.edit.tidied(&source).apply(&source.bytes),
                    source.bytes,
                    "{}",
                    offer.rule.name
                );
            }
        }
    }
}
