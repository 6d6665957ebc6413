//! A whole course: the handout, fair marks, and pages in the student's language.

use regex::Regex;
use serde_json::{Value, json};

use crate::common::{Desk, each, fixture};
use crate::grade::classroom::{desk, grade, right};

const PRINT_NO: &str = r#"else printf("NO\n");"#;

#[test]
fn slips_of_input_and_output_are_forgiven_and_guesses_are_not() {
    let (desk, right) = (desk(), right());
    let start = |statement: &str| right.replace("int i, j;", &format!("int i, j; {statement}"));
    let both = right
        .replace(r#""YES\n""#, r#""YES\nNO\n""#)
        .replace(r#""NO\n""#, r#""YES\nNO\n""#);
    // The strict score, the forgiven one, and the mark.
    let programs = [
        (right.clone(), [100, 100, 100]),
        (right.replace("YES", "Yes"), [40, 100, 90]),
        (start(r#"puts("Enter N M T:");"#), [0, 100, 90]),
        (start(r#"freopen("in.txt", "r", stdin);"#), [0, 100, 90]),
        (right.replace("if (n == 0) break;", ""), [0, 100, 90]),
        (right.replace("return 0;", "return 1;"), [0, 100, 90]),
        (
            right
                .replace(PRINT_NO, r#"else printf("no\n");"#)
                .replace("found = 1", "found = 0"),
            [0, 40, 30],
        ),
        (both.clone(), [0, 0, 0]),
        (both.replace(r"YES\nNO", "YES NO"), [0, 0, 0]),
        (both.replace(r"YES\nNO", "YES/NO"), [0, 0, 0]),
    ];
    for (number, (source, _)) in programs.iter().enumerate() {
        desk.write(&format!("class/{number}.c"), source);
    }
    let scores = |json: Value| -> Vec<Value> {
        let rows = each(&json["students"]);
        rows.map(|row| json!([row["judged_score"], row["forgiven_score"], row["score"]]))
            .collect()
    };
    let strict = programs
        .iter()
        .map(|(_, [strict, forgiven, _])| json!([strict, forgiven, strict]));
    assert_eq!(scores(grade(&desk, "class")), Vec::from_iter(strict));
    let lenient = programs.iter().map(|(_, scores)| json!(scores));
    assert_eq!(
        scores(grade(&desk, "class --forgive 10")),
        Vec::from_iter(lenient)
    );
    // The strict mark counts where it is the better.
    assert_eq!(
        scores(grade(&desk, "class --forgive 70"))[1],
        json!([40, 100, 40])
    );
    assert_eq!(scores(grade(&desk, "class"))[2], json!([0, 100, 30]));
    assert_eq!(
        scores(grade(&desk, "class --forgive none"))[2],
        json!([0, 100, 0])
    );
}

#[test]
fn the_command_in_the_report_replays_the_mark() {
    let desk = desk();
    desk.write(
        "class/ann o'lee; x.c",
        right().replace("found = 1", "found = 0"),
    );
    let json = grade(&desk, "class");
    let command = json["students"][0]["replay"].as_str().unwrap();
    let replayed = desk.shell(&format!("{command} --json")).exits(1).json();
    assert_eq!(replayed["submissions"][0]["score"], 40);
    let report = desk.read("out/report.html");
    let link = Regex::new(r#"href="(sources/[^"]+)""#).unwrap();
    let path = link.captures(&report).unwrap()[1]
        .replace("%20", " ")
        .replace("%27", "'")
        .replace("%3B", ";");
    assert!(desk.read(&format!("out/{path}")).contains("found = 0"));
}

#[test]
fn a_revision_on_the_command_line_is_refused_with_the_upgrade_step() {
    let desk = Desk::new();
    desk.write("class/ann.c", "not a program");
    for suite in ["course@1", "course@2"] {
        desk.line(&format!("grade class -o out --suite {suite}"))
            .exits(2)
            .says("write `course`")
            .says("--data");
    }
}

/// What a reader sees, apart from code.
pub fn prose(page: &str) -> String {
    let hidden =
        r"(?s)<(style|pre|code|script|textarea)\b.*?</(style|pre|code|script|textarea)>|<[^>]*>";
    Regex::new(hidden).unwrap().replace_all(page, " ").into()
}

#[test]
fn a_students_page_has_the_source_and_the_walk_and_none_of_the_tools_own_words() {
    let desk = Desk::new();
    desk.write(
        "class/ann.c",
        right().replace("vis[sx][sy] = 1;", "/* <b>not marked</b> */"),
    );
    desk.write(
        "out/adjustments.csv",
        "id,change,comment\nann,-5,<i>See me</i>\n",
    );
    desk.line("grade class -o out --seed 1").exits(0);
    let page = desk.read("out/feedback/ann.html");
    for text in [
        "70 of 100",
        "&lt;b&gt;not marked",
        "&lt;i&gt;See me",
        "goes back onto the start",
        "wrong answer <a href=\"#cause-0\">",
    ] {
        assert!(page.contains(text), "{text}");
    }
    let own_words = Regex::new(r"`|--|start-not|many-cases|not-square|[Ll]ine \d").unwrap();
    assert_eq!(own_words.find(&prose(&page)).map(|it| it.as_str()), None);

    desk.line("grade class -o out --lang zh --show-fixes")
        .exits(0);
    let page = desk.read("out/feedback/ann.html");
    assert!(page.contains("<html lang=\"zh\"") && page.contains("vis[sx][sy] = 1;"));
    let english = Regex::new("[a-z]{3,} [a-z]{3,}").unwrap();
    assert_eq!(english.find(&prose(&page)).map(|it| it.as_str()), None);
}

#[test]
fn stress_explains_in_chinese() {
    let desk = Desk::new();
    desk.write("a.c", right().replace("vis[sx][sy] = 1;", ""));
    desk.line("stress a.c --seed 1 --lang zh")
        .exits(1)
        .says("起点")
        .never_says("start is")
        .never_says("It accepts")
        .says("--lang zh");
}

/// The input of each practice test.
fn inputs(page: &str) -> Vec<String> {
    let pattern = Regex::new(r#"<textarea class="input" readonly>([^<]*)<"#).unwrap();
    let found = pattern.captures_iter(page);
    found.map(|found| found[1].to_string()).collect()
}

#[test]
fn the_handout_has_valid_practice_for_each_subtask_and_no_secret() {
    let desk = Desk::new();
    desk.line("build --suite course --seed 1 -o data").exits(0);
    let secret = String::from_utf8(desk.tree("data").into_values().flatten().collect()).unwrap();
    let large_case = Regex::new(r"6 6 \d+\n(?:[.XSD]{6}\n){6}").unwrap();
    for source in ["--suite course", "--data data"] {
        desk.line(&format!("handout {source} --seed 1 -o handout"))
            .exits(0);
        assert_eq!(desk.tree("handout").len(), 1);
        let page = desk.read("handout/index.html");
        for text in [
            "Longer paths, which need backtracking",
            "Python",
            "C++",
            "64 MiB",
            "has to read standard input",
            "a prompt scores 0",
        ] {
            assert!(prose(&page).contains(text), "{source}: {text}");
        }
        assert!(!page.contains("src=\"http") && page.contains("default-src 'none'"));
        let inputs = inputs(&page);
        assert!(
            (8..40).contains(&inputs.len()),
            "{source}: {}",
            inputs.len()
        );
        let is_single = |input: &&String| input.matches('S').count() == 1;
        let singles = inputs.iter().filter(is_single);
        let together: String = singles.map(|it| it.replace("0 0 0\n", "")).collect();
        assert_eq!(inputs[0], together + "0 0 0\n");
        for input in inputs {
            desk.write("practice.in", &input);
            desk.line("validate practice.in").exits(0);
            // Any two sets of data share some open boards.
            let walled = large_case
                .find_iter(&input)
                .filter(|case| case.as_str().matches('X').count() > 3);
            for case in walled {
                assert!(!secret.contains(case.as_str()), "{source}: {case:?}");
            }
        }
    }
    desk.write("site/index.html", "mine");
    desk.line("handout -o site").exits(2).says("never replaced");
    assert_eq!(desk.read("site/index.html"), "mine");
}

#[test]
fn the_handout_obeys_the_edition_and_keeps_its_text_as_text() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        "format = 3\n[statement.en]\ntitle = '</title><script>1</script>'\n[problem]\nrows = '2..4'\ncols = '2..4'\n\
         [problem.io]\ncases = 'single'\nwall = '#'\n\
         [[subtask]]\nname = 'all'\npoints = 7\ndescription = '<img src=x> only'\n",
    );
    desk.line("handout --suite plan.toml --seed 1 -o handout")
        .exits(0);
    let page = desk.read("handout/index.html");
    assert_eq!(
        (
            page.matches("<script").count(),
            page.matches("<img").count()
        ),
        (1, 0)
    );
    assert_eq!(inputs(&page).len(), 5);
    for input in inputs(&page) {
        desk.write("practice.in", &input);
        desk.line("validate practice.in --problem plan.toml")
            .exits(0);
    }
}

const NAMED_FILES: &str = "extends = 'course'\n[problem.io]\ninput_file = 'dog.in'\noutput_file = 'dog.out'\nyes = 'SAFE'\nno = 'LOST'";

/// The handout's command for Linux, and the names under which it has the input saved and the output dropped.
fn steps(page: &str) -> [String; 3] {
    let list = &page[page.rfind("<ol>").unwrap()..];
    let codes = Regex::new("<code>([^<]*)</code>").unwrap();
    let text = |found: regex::Captures| found[1].replace("&lt;", "<").replace("&gt;", ">");
    let codes: Vec<String> = codes.captures_iter(list).map(text).collect();
    [3, 0, 4].map(|index| codes[index].clone())
}

/// Follows the handout's own steps.
fn output_of(desk: &Desk, page: &str, source: &str, input: &str) -> String {
    let [command, input_file, output_file] = steps(page);
    desk.write("a.c", source);
    desk.write(&input_file, input);
    desk.shell(&format!("gcc -w a.c && {command}")).exits(0);
    desk.read(&output_file)
}

fn with_named_files(source: &str) -> String {
    let opening = r#"int i, j; freopen("dog.in", "r", stdin); freopen("dog.out", "w", stdout);"#;
    source
        .replace("int i, j;", opening)
        .replace("YES", "SAFE")
        .replace("NO", "LOST")
}

#[test]
fn the_steps_for_named_files_work_with_a_right_program() {
    let desk = Desk::new();
    desk.write(
        "plan.toml",
        NAMED_FILES.replace(
            "extends = 'course'",
            "[problem]\nrows = '2..3'\ncols = '2..3'",
        ),
    );
    desk.line("handout --suite plan.toml --seed 1 -o .")
        .exits(0);
    let page = desk.read("index.html");
    assert!(prose(&page).contains("has to read the file") && page.contains("<code>SAFE</code>"));
    let output = output_of(&desk, &page, &with_named_files(&right()), &inputs(&page)[0]);
    assert_eq!(
        output,
        desk.line("solve dog.in --problem plan.toml").exits(0).out
    );
}

/// What the page says to each output, and last what each button of Copy gave: that of the whole test, and those
/// of the last result.
fn shown_for(desk: &Desk, index: usize, outputs: Vec<Value>) -> Vec<String> {
    desk.copy(&fixture("student.js"), "student.js");
    let page = maud::html! {
        body data-outputs=(Value::from(outputs).to_string()) data-index=(index) {
            iframe src="index.html" {}
            script src="student.js" {}
        }
    };
    desk.write("student.html", page.into_string());
    let shown = desk.browse("student.html");
    let sections = shown.split("<section>").skip(1);
    sections
        .map(|it| it.split("</section>").next().unwrap().into())
        .collect()
}

#[test]
#[ignore = "needs Chromium"]
fn a_student_copies_the_largest_test_and_the_cases_that_a_failure_needs() {
    let desk = Desk::new();
    desk.write("plan.toml", NAMED_FILES);
    for (suite, right) in [
        ("course", right()),
        ("plan.toml", with_named_files(&right())),
    ] {
        for (lang, praise) in [("en", "Every answer is right."), ("zh", "全部答案正确。")] {
            desk.line(&format!(
                "handout --suite {suite} --lang {lang} --seed 1 -o ."
            ))
            .exits(0);
            let page = desk.read("index.html");
            let (index, input) = inputs(&page)
                .into_iter()
                .enumerate()
                .max_by_key(|it| it.1.len())
                .unwrap();
            let stale = right.replace("found = 0;", "");
            let outputs =
                [&right, &stale].map(|source| json!(output_of(&desk, &page, source, &input)));
            let shown = shown_for(&desk, index, outputs.into());
            assert!(
                shown[0].contains(praise) && shown[1].contains("<svg"),
                "{}",
                shown[1]
            );
            assert!(shown[2] == input);
            let differs = |input| {
                output_of(&desk, &page, &stale, input) != output_of(&desk, &page, &right, input)
            };
            assert!(!differs(&shown[3]) && differs(&shown[4]));
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_student_checks_outputs_on_the_handout() {
    let desk = Desk::new();
    desk.line("handout --seed 1 -o .").exits(0);
    let page = desk.read("index.html");
    let (index, input) = inputs(&page).into_iter().enumerate().next_back().unwrap();
    let output = |source: String| output_of(&desk, &page, &source, &input);
    let (right, wrong) = (
        output(right()),
        output(right().replace("vis[sx][sy] = 1;", "")),
    );
    let from_windows = |text: &str| -> Vec<u8> {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let tries = [
        (json!(right), "Every answer is right."),
        (json!(wrong), "You printed YES."),
        (json!(right.replace("NO", "No")), "<code>No</code>"),
        (json!(from_windows(&right)), "Every answer is right."),
        (json!(from_windows(&wrong)), "<svg"),
        (
            json!(format!("\u{feff}{right}").as_bytes()),
            "Every answer is right.",
        ),
        (json!(right.replace('\n', " ")), "Apart from that"),
        (json!(format!("<img src=x>\n{right}")), "&lt;img src=x&gt;"),
        (json!(right.repeat(2)), "Each case needs one."),
        (json!(""), "The output is empty."),
        (json!([]), "The output is empty."),
    ];
    let results = shown_for(
        &desk,
        index,
        tries.iter().map(|(output, _)| output.clone()).collect(),
    );
    assert_eq!(results.len(), tries.len() + 1);
    for (result, (_, wanted)) in results.iter().zip(&tries) {
        assert!(result.contains(wanted), "{wanted}: {result}");
    }
}
