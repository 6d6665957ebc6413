//! The students' handout. Its script compares an output with answers that are on the page, so it holds no solver.

use std::sync::Arc;

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::{Value, json};
use sha2::Digest;

use super::parts::{prose, say, with_code};
use tempter_debug::diagnose::right_path;
use tempter_judge::Picture;
use tempter_maze::{Framing, IoStyle, tiles};
use tempter_plumbing::messages::{Lang, Message};
use tempter_problem::dataset::Test;
use tempter_problem::typeset::Document;
use tempter_problem::typeset::html::fragment;

/// A page without this is someone else's, and is never replaced.
pub const GENERATOR: &str = "tempter handout";

const SCRIPT: &str = include_str!("handout.js");
/// Where the edition names no file. A program is not likely to open these by itself, and so pass here only.
const INPUT_FILE: &str = "practice-case.txt";
const OUTPUT_FILE: &str = "practice-answers.txt";

pub struct Handout {
    pub lang: Lang,
    pub statement: Document,
    pub io: Arc<IoStyle>,
    /// The cases of every test that has just one, in a single file.
    pub all_single: Option<Test>,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub skill: String,
    pub points: u32,
    pub tests: Vec<Test>,
}

pub fn page(handout: &Handout) -> String {
    let (lang, statement) = (handout.lang, &handout.statement);
    let hash = base64::engine::general_purpose::STANDARD.encode(sha2::Sha256::digest(SCRIPT));
    let page = html! {
        (DOCTYPE)
        html lang=(lang.code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content=(GENERATOR);
                meta http-equiv="Content-Security-Policy" content={"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" (hash) "'"};
                title { (statement.title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body data-words=(words(lang)) {
                main.narrow.handout {
                    div lang=(statement.language) { h1 { (statement.title) } (fragment(&statement.body, &statement.images)) }
                    (rubric(handout))
                    h2 { (say("handout-practice", lang)) }
                    p { (say("handout-intro", lang)) }
                    p { b { (prose(&streams(&handout.io), lang)) } }
                    ol { @for step in steps(&handout.io) { li { (prose(&step, lang)) } } }
                    @if let Some(test) = &handout.all_single {
                        h3 { (say("handout-at-once", lang)) }
                        p { (say("handout-at-once-intro", lang)) }
                        (practice(1, test, lang))
                    }
                    @for part in &handout.parts {
                        h3 { (with_code(&part.skill)) }
                        @for (number, test) in (1..).zip(&part.tests) { (practice(number, test, lang)) }
                    }
                }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}

fn rubric(handout: &Handout) -> Markup {
    let lang = handout.lang;
    html! {
        h2 { (say("handout-rubric", lang)) }
        p { (say("handout-all-or-nothing", lang)) }
        table.grid {
            thead { tr { th { (say("handout-part", lang)) } th.number { (say("handout-points", lang)) } } }
            @for part in &handout.parts { tr { td { (with_code(&part.skill)) } td.number { (part.points) } } }
        }
    }
}

/// How a program has to read and write.
fn streams(io: &IoStyle) -> Message {
    let about = |message: Message, file: &Option<String>| {
        let way = if file.is_some() { "named" } else { "standard" };
        message
            .with("way", way)
            .with("name", file.as_deref().unwrap_or_default())
    };
    let writes = about(Message::new("handout-writes"), &io.output_file)
        .with("yes", io.yes.as_str())
        .with("no", io.no.as_str());
    about(Message::new("handout-reads"), &io.input_file).and(writes)
}

fn steps(io: &IoStyle) -> [Message; 3] {
    let unless_named =
        |file: &Option<String>, words: String| if file.is_some() { String::new() } else { words };
    let from = unless_named(&io.input_file, format!(" < {INPUT_FILE}"));
    let piped = unless_named(&io.input_file, format!("Get-Content {INPUT_FILE} | "));
    let to = unless_named(&io.output_file, format!(" > {OUTPUT_FILE}"));
    [
        Message::new("handout-step-input")
            .with("name", io.input_file.as_deref().unwrap_or(INPUT_FILE)),
        Message::new("handout-step-run")
            .with("windows", format!("a.exe{from}{to}"))
            .with("powershell", format!("{piped}.\\a.exe{to}"))
            .with("unix", format!("./a.out{from}{to}")),
        Message::new("handout-step-output")
            .with("name", io.output_file.as_deref().unwrap_or(OUTPUT_FILE)),
    ]
}

fn practice(number: usize, test: &Test, lang: Lang) -> Markup {
    html! {
        details.practice data-test=(data(test, lang)) {
            summary { (prose(&Message::new("handout-test").with("number", number).with("cases", test.cases.len()), lang)) }
            div.pair {
                div {
                    label { (say("page-input", lang)) textarea.input readonly { (test.input) } }
                    button.copy type="button" { (say("handout-copy", lang)) } " "
                    button.save type="button" { (say("handout-save", lang)) }
                }
                div {
                    label { (say("page-got", lang)) textarea.output spellcheck="false" {} }
                    label { (say("handout-choose", lang)) " " input type="file"; }
                }
            }
            div.result aria-live="polite" {}
        }
    }
}

/// As `handout.js` describes it.
fn data(test: &Test, lang: Lang) -> String {
    let (mut captions, mut cases): (Vec<String>, Vec<Value>) = Default::default();
    for (case, answer) in test.answered() {
        let caption = Picture::of(*case, &test.io).caption().text(lang);
        let index = captions
            .iter()
            .position(|known| *known == caption)
            .unwrap_or(captions.len());
        captions.extend((index == captions.len()).then_some(caption));
        let letters: String = tiles(&case.maze, &[]).map(|tile| tile.letter).collect();
        let path: Vec<i64> = right_path(case)
            .unwrap_or_default()
            .iter()
            .map(|[row, col]| row * i64::from(case.maze.cols()) + col)
            .collect();
        cases.push(json!([
            u8::from(answer),
            case.maze.cols(),
            letters,
            path,
            index
        ]));
    }
    let (io, letters) = (&test.io, test.io.letters().for_drawing());
    let file = io.input_file.as_deref().unwrap_or(INPUT_FILE);
    json!({"words": [io.no, io.yes], "ends": {"S": letters.spell('S'), "D": letters.spell('D')}, "file": file, "isCounted": io.cases == Framing::Count, "isTerminated": io.cases == Framing::Terminator,
        "captions": captions, "cases": cases}).to_string()
}

fn words(lang: Lang) -> String {
    let messages = [
        ("copied", Message::new("handout-copied")),
        ("copyCase", Message::new("handout-copy-case")),
        ("copyEarlier", Message::new("handout-copy-earlier")),
        ("alone", Message::new("handout-alone")),
        ("right", Message::new("handout-right")),
        ("empty", Message::new("handout-empty")),
        ("tooLarge", Message::new("handout-too-large")),
        ("count", Message::new("handout-count")),
        ("apart", Message::new("handout-apart")),
        ("wrong", Message::new("handout-wrong")),
        (
            "spelling",
            Message::new("slip-spelling")
                .with("got", "%got%")
                .with("wanted", "%wanted%"),
        ),
        (
            "extra",
            Message::new("slip-extra-output").with("line", "%line%"),
        ),
        ("layout", Message::new("slip-layout")),
    ];
    Value::from_iter(messages.map(|(name, message)| (name, message.text(lang)))).to_string()
}
