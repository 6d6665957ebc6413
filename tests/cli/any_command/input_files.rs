//! Input as people have it gives the clean file's result; anything ambiguous gives its place.

use std::io::Read;

use crate::common::{Desk, SAMPLE, each, fixture, input, shipped};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempter::Reader;

fn ordinary_forms() -> Vec<(&'static str, Vec<u8>)> {
    let clean = std::fs::read_to_string(SAMPLE).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let texts = [
        ("CRLF", clean.replace('\n', "\r\n")),
        ("CR", clean.replace('\n', "\r")),
        ("BOM", format!("\u{feff}{clean}")),
        ("tabs", clean.replace(' ', "\t")),
        ("no-break spaces", clean.replace(' ', "\u{a0}")),
        ("trailing blanks", clean.replace('\n', " \t\n")),
        ("indented", clean.replace('\n', "\n  ")),
        ("blank lines", clean.replace('\n', "\n\n")),
        ("lower case", clean.to_lowercase()),
        ("spaced cells", clean.replace('.', ". ").replace('X', "X ")),
        ("ellipsis", clean.replace("...", "…")),
        ("leading zeros", clean.replace("4 4 5", "04 4 05")),
        ("no terminator", clean.replace("0 0 0\n", "")),
        ("no final newline", clean.trim_end().into()),
    ];
    let encodings = [
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
    ];
    texts
        .map(|(name, text)| (name, text.into_bytes()))
        .into_iter()
        .chain(encodings)
        .collect()
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let one = buffer.len().min(1);
        self.0.read(&mut buffer[..one])
    }
}

#[test]
fn each_ordinary_form_is_solved_but_is_not_valid() {
    let desk = Desk::new();
    let clean = tempter::validate(std::fs::File::open(SAMPLE).unwrap(), "").unwrap();
    for (name, bytes) in ordinary_forms() {
        assert_eq!(
            desk.feed(&["solve"], &bytes).exits(0).out,
            "NO\nYES\n",
            "{name}"
        );
        assert_eq!(desk.feed(&["validate"], &bytes).code, 1, "{name}");
        let trickled: Result<Vec<_>, _> = Reader::new(Trickle(&bytes), name).collect();
        assert_eq!(trickled.as_ref(), Ok(&clean));
    }
}

#[test]
fn ambiguous_input_names_its_place_and_cause() {
    let desk = Desk::new();
    for (name, place, cause) in [
        (
            "short_row",
            "3:2: case 1",
            "1 of its 2 cells\n  3 | .\n    |  ^",
        ),
        ("long_row", "3:3: case 1", "more than M = 2 cells"),
        ("two_doors", "6:1: case 2", "a second `D`"),
        ("no_start", "3:1: case 1", "no start `S`"),
        ("cut_off", "4:1: case 1", "cut off after 2 of its 3 rows"),
        ("unknown_letter", "3:2: case 1", "found `#`"),
        ("absurd_header", "1:1: case 1", "N is 4000000000"),
        ("zero_time", "1:5: case 1", "T must be at least 1"),
        ("missing_time", "1:4: case 1", "`N M T`"),
        (
            "after_terminator",
            "5:1: case 2",
            "after the closing `0 0 0`",
        ),
    ] {
        let (file, place) = (
            fixture(&format!("invalid/{name}.in")),
            format!("{name}.in:{place}"),
        );
        desk.run(&["solve", &file])
            .exits(2)
            .says(&place)
            .says(cause);
        desk.run(&["validate", &file]).exits(1).says(&place);
    }
    let all = desk
        .run(&[
            "validate",
            "--json",
            &fixture("invalid"),
            &shipped("invalid"),
        ])
        .exits(1)
        .json();
    assert_eq!(
        each(&all["files"])
            .filter(|file| file["error"]["line"].is_u64())
            .count(),
        10
    );
}

#[test]
fn an_endless_line_or_file_is_refused_without_being_read() {
    let error = Reader::new(std::io::repeat(b'.'), "endless")
        .next()
        .unwrap()
        .unwrap_err();
    assert!(error.cause().contains("longer than 4 KiB"));
    let desk = Desk::new();
    desk.line("solve /dev/zero")
        .exits(2)
        .says("longer than 4 KiB");
    desk.line("validate /dev/zero")
        .exits(1)
        .says("longer than 4 KiB");
    desk.line("judge --data /dev/zero -- true")
        .exits(2)
        .says("longer than 4 KiB");
}

#[test]
fn the_offending_line_cannot_control_the_terminal() {
    let run = Desk::new()
        .feed(&["solve"], "2 2 1\nS\x1b[2J\n")
        .exits(2)
        .says("S\\u{1b}[2J");
    assert!(!run.err.contains('\x1b'));
}

#[test]
fn validate_holds_a_file_to_the_contests_limits() {
    let desk = Desk::new();
    let many = |count| input(&vec!["2 2 1 SD/.."; count].join(" + "));
    desk.feed(&["validate"], many(2000))
        .exits(0)
        .says("2,000 cases");
    desk.feed(&["validate"], many(2001))
        .exits(1)
        .says("case 2001: a file holds at most 2000");
    desk.feed(&["validate"], "0 0 0\n").exits(1).says("no case");
    for beyond in ["1 2 1 SD", "2 7 1 SD...../.......", "2 2 50 SD/.."] {
        desk.feed(&["validate"], input(beyond))
            .exits(1)
            .says("must be from");
        desk.feed(&["solve"], input(beyond))
            .exits(0)
            .says("outside the contest's limits");
    }
    desk.line("validate absent.in")
        .exits(2)
        .says("cannot read absent.in");
    desk.copy(SAMPLE, "a.in");
    desk.write("a.ans", "NO\nNO\n");
    desk.line("validate a.in").exits(1).says("a.ans: case 2");
}

proptest! {
    #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_input_gives_an_error_or_a_result(
        mut bytes in prop::sample::select([ordinary_forms(), vec![("", std::fs::read(SAMPLE).unwrap()); 8]].concat()).prop_map(|form| form.1),
        edits in prop::collection::vec((0..3, any::<prop::sample::Index>(), prop_oneof![any::<u8>(), prop::sample::select(&b"SDX.0189 \n\r"[..])]), 1..5),
    ) {
        for (kind, at, byte) in edits {
            let at = at.index(bytes.len());
            match kind {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => _ = bytes.remove(at),
            }
        }
        let forgiving: Result<Vec<_>, _> = Reader::new(&bytes[..], "f").collect();
        // A byte at a time, the reader never has a whole case before it to take its short cut with.
        prop_assert_eq!(&forgiving, &Reader::new(Trickle(&bytes), "f").collect());
        if let Err(error) = &forgiving {
            prop_assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control()));
        }
        // Whatever is valid is canonical, and means the same to both readers.
        match tempter::validate(&bytes[..], "f") {
            Ok(cases) => {
                let written: String = cases.iter().map(ToString::to_string).collect();
                prop_assert_eq!((written + "0 0 0\n").into_bytes(), bytes);
                prop_assert_eq!(forgiving, Ok(cases));
            }
            Err(error) => prop_assert!(error.to_string().starts_with("f:")),
        }
    }
}
