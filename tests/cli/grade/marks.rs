//! `grade`: nobody is lost in any layout, marks follow skills, and nothing of the teacher's is replaced.

use serde_json::json;

use crate::common::{Desk, SAMPLE, each, have, solution};
use crate::grade::classroom::{NO, desk, grade, right, rows, zipped};

const MARKUP: &str = "=1+1<img src=x onerror=alert(1)>";

fn messy_moodle(desk: &Desk) {
    let right = right();
    let project = zipped(&[
        (
            "dog/main.c",
            "#include \"lib/all.h\"\nint main() { return solve(); }",
        ),
        ("dog/lib/all.h", &right.replace("int main()", "int solve()")),
        ("dog/build/CMakeFiles/id.c", "int main() {} // YES"),
        ("dog/tools/generator.c", "int main() {}"),
        ("../../escape.txt", "outside"),
    ]);
    let renamed = format!(
        "// mine\n{}",
        right.replace("vis", "seen").replace("    ", "\t")
    );
    desk.zip(
        "class.zip",
        &[
            (
                "张三_11_assignsubmission_file/main.c.txt".to_owned(),
                right.into_bytes(),
            ),
            (
                "Old Style_12_assignsubmission_file_/dog.zip".into(),
                project,
            ),
            (
                "Flat Style_13_assignsubmission_file_a_b.c".into(),
                renamed.into(),
            ),
            (format!("{MARKUP}_14_assignsubmission_file/no.c"), NO.into()),
            (
                "Essay_15_assignsubmission_file/essay.pdf".into(),
                b"%PDF".into(),
            ),
            (
                "Damaged_16_assignsubmission_file/work.zip".into(),
                b"PK".into(),
            ),
            (
                "Typo_17_assignsubmission_file/a.c".into(),
                format!("int main() {{ {MARKUP} }}").into(),
            ),
            ("__MACOSX/._junk".into(), Vec::new()),
        ],
    );
}

#[test]
fn moodle_loses_nobody_and_gets_its_worksheet_and_feedback_back() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    messy_moodle(&desk);
    let mut sheet = "\u{feff}ID;Name;Status;Bewertung;Bestwertung;Zuletzt\r\n".to_owned();
    let names = [
        "张三",
        "Old Style",
        "Flat Style",
        "Essay",
        "Damaged",
        "Typo",
        MARKUP,
        "Absent",
    ];
    for (id, name) in [11, 12, 13, 15, 16, 17, 14, 18].into_iter().zip(names) {
        sheet += &format!("Teilnehmer/in{id};{name};;;20,00;-\r\n");
    }
    desk.write("sheet.csv", sheet);
    let json = grade(&desk, "class.zip --worksheet sheet.csv");
    assert_eq!(
        rows(&json),
        json!([
            ["14", MARKUP, 40, ["no.c"]],
            ["18", "Absent", null, []],
            ["16", "Damaged", null, []],
            ["15", "Essay", null, []],
            ["13", "Flat Style", 100, ["a_b.c"]],
            [
                "12",
                "Old Style",
                100,
                ["dog.zip/dog/main.c", "dog.zip/dog/lib/all.h"]
            ],
            ["17", "Typo", 0, ["a.c"]],
            ["11", "张三", 100, ["main.c.txt"]],
        ])
    );
    let students = &json["students"];
    for (index, reason) in [
        "nothing was submitted",
        "work.zip cannot be read",
        "essay.pdf",
    ]
    .iter()
    .enumerate()
    {
        assert!(
            students[index + 1]["not_judged"]
                .as_str()
                .unwrap()
                .contains(reason)
        );
    }
    assert_eq!(
        [&students[4]["same_as"], &students[5]["same_as"]],
        [&json!(["11"]), &json!([])]
    );
    assert_eq!(students[0]["mistake"], "always-no");
    assert!(
        desk.read("out/moodle.csv")
            .ends_with("alert(1)>;;8,00;20,00;-\n")
    );
    assert!(
        desk.read("out/marks.csv")
            .starts_with("\u{feff}id,name,score")
    );
    let back =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    assert!(
        back.index_for_name("张三_11_assignsubmission_file/feedback.html")
            .is_some()
    );

    let page = desk.read(&format!(
        "out/{}",
        students[0]["feedback"].as_str().unwrap()
    ));
    assert!(
        page.contains("40 of 100") && page.contains("<polyline") && page.contains("says NO to all")
    );
    for secret in [
        "张三",
        &json["seed"].to_string(),
        "S..\n...\n..D",
        "Suspect lines",
    ] {
        assert!(!page.contains(secret), "{secret}");
    }
    assert!(desk.tree("").keys().all(|name| !name.contains("escape")));
}

#[test]
fn canvas_blackboard_and_plain_folders_give_one_row_each() {
    if !have(&["gcc"]) {
        return;
    }
    let right = right();
    let desk = desk();
    desk.zip(
        "canvas.zip",
        &[
            ("first_LATE_21_900_main-1.c", &*right),
            ("second_22_text.html", "<p>"),
        ],
    );
    let json = grade(&desk, "canvas.zip");
    assert_eq!(
        rows(&json),
        json!([
            ["21", "first", 100, ["main-1.c"]],
            ["22", "second", null, []]
        ])
    );
    assert_eq!(json["students"][0]["late"], true);
    // Without the gradebook, neither the scale nor the marks that are there are known.
    assert!(!desk.path("out/canvas.csv").exists());
    std::fs::remove_dir_all(desk.path("out")).unwrap();

    let attempt = |day| format!("Lab_3_u7_attempt_2026-03-0{day}-10-00-00");
    desk.zip(
        "blackboard.zip",
        &[
            (attempt(1) + "_z.c", &*right),
            (attempt(2) + "_a.c", NO),
            (
                attempt(2) + ".txt",
                "Name: Student Seven (u7)\r\nAssignment: Lab 3\r\n",
            ),
        ],
    );
    assert_eq!(
        rows(&grade(&desk, "blackboard.zip")),
        json!([["u7", "Student Seven", 40, ["2026-03-02-10-00-00/a.c"]]])
    );
    assert_eq!(
        grade(&desk, "blackboard.zip --attempt best")["students"][0]["score"],
        100
    );

    std::fs::remove_dir_all(desk.path("out")).unwrap();
    desk.write("class/week 3/s1/src/dog.c", &right);
    desk.write("class/week 3/s2.c", NO);
    desk.write("class/week 3/s3.docx", "");
    desk.write("class/week 3/README.md", "");
    std::fs::create_dir(desk.path("class/week 3/s4")).unwrap();
    std::os::unix::fs::symlink("../s1/src/dog.c", desk.path("class/week 3/s4/dog.c")).unwrap();
    desk.write("roster.csv", "Name,ID\r\nStudent 1,s1\r\nStudent 5,s5\r\n");
    let json = grade(&desk, "class --roster roster.csv");
    assert_eq!(
        rows(&json),
        json!([
            ["s2", "s2", 40, ["s2.c"]],
            ["s3", "s3", null, []],
            ["s4", "s4", null, []],
            ["s1", "Student 1", 100, ["src/dog.c"]],
            ["s5", "Student 5", null, []],
        ])
    );
    assert_eq!(json["skipped"][0]["path"], "week 3/README.md");

    for roster in [
        "s1,Student 1\n5,Student 5",
        "Week 3\n\nID;Name\ns1;Student 1\n5.0;Student 5\n",
        "sep=,\nFirst name,Last name,ID number\nStudent,1,s1\nStudent,5,5\n",
    ] {
        desk.write("roster.csv", roster);
        let rows = rows(&grade(&desk, "class --roster roster.csv"));
        assert_eq!(
            rows.as_array().unwrap()[3..],
            [
                json!(["s1", "Student 1", 100, ["src/dog.c"]]),
                json!(["5", "Student 5", null, []])
            ],
            "{roster}"
        );
    }
}

#[test]
fn a_second_run_keeps_the_seed_the_marks_and_the_teachers_edits() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = desk();
    desk.write(
        &format!("class/{MARKUP}.c"),
        NO.replace("\"NO\"", "\"<img src=x>\""),
    );
    desk.write("class/s1.c", right());
    let seed = grade(&desk, "class")["seed"].clone();
    assert!(
        desk.read("out/marks.csv")
            .contains(&format!("'{MARKUP},'{MARKUP},0"))
    );
    for (name, bytes) in desk
        .tree("out")
        .into_iter()
        .filter(|(name, _)| name.ends_with(".html"))
    {
        assert!(
            !String::from_utf8(bytes).unwrap().contains("<img"),
            "{name}"
        );
    }

    desk.write("out/marks.csv", "edited");
    desk.write("out/feedback/s1.html", "edited");
    desk.write("class/s2.c", NO);
    let again = desk
        .line("grade class -o out --suite plan.toml --json")
        .exits(0)
        .says("1 program to judge; 2 kept")
        .says("marks.csv is not as tempter left it");
    assert_eq!(again.json()["seed"], seed);
    assert_eq!(
        [
            desk.read("out/marks.csv"),
            desk.read("out/feedback/s1.html")
        ],
        ["edited"; 2]
    );
    assert!(
        desk.read("out/new/marks.csv").contains("s2,s2,40")
            && desk.read("out/report.html").contains("3 of 3")
    );
}

#[test]
#[ignore = "slow: waits for a timeout"]
fn an_interrupted_run_keeps_what_was_finished() {
    let desk = desk();
    for number in 0..12 {
        desk.write(
            &format!("class/{number}.c"),
            format!("#include <unistd.h>\nint main() {{ usleep(20000 + {number}); }}"),
        );
    }
    let mut child = desk
        .command(&["grade", "class", "-o", "out", "--suite", "plan.toml"])
        .spawn()
        .unwrap();
    let kept = || {
        desk.path("out/.tempter/marks")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.path().is_file())
            .count()
    };
    while kept() == 0 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let finished = kept();
    assert!(finished < 12);
    desk.line("grade class -o out --suite plan.toml")
        .exits(0)
        .says(&format!("; {finished} kept from before"));
}

#[test]
#[ignore = "slow: waits for a timeout"]
fn the_course_takes_only_the_points_that_a_mistake_touches() {
    let desk = Desk::new();
    let right = right();
    let guess = right.replace(
        "dfs(sx, sy, 0);",
        "found = t >= abs(sx - ex) + abs(sy - ey);",
    );
    let programs = [
        ("a", right.clone(), &[][..]),
        (
            "b",
            right.replace("vis[sx][sy] = 1;", ""),
            &["rules", "together"],
        ),
        (
            "c",
            right.replace("found = 0;", ""),
            &["many-cases", "together"],
        ),
        (
            "d",
            right.replace("nx > n || ny < 1 || ny > m", "nx > m || ny < 1 || ny > n"),
            &["not-square", "together"],
        ),
        (
            "e",
            right.replace("nx > n ||", "nx > n || n > 5 || m > 5 ||"),
            &["large", "together"],
        ),
        ("f", right.replace("% 2 == 0", ">= 0"), &["speed"]),
        (
            "g",
            guess,
            &[
                "shortest",
                "many-cases",
                "not-square",
                "backtracking",
                "large",
                "speed",
                "rules",
                "together",
            ],
        ),
    ];
    for (name, text, _) in &programs {
        desk.write(&format!("class/{name}.c"), text);
    }
    let json = desk
        .line("grade class -o out --seed 1 --show-fixes --json")
        .exits(0)
        .json();
    for (student, (name, _, lost)) in each(&json["students"]).zip(&programs) {
        let failed: Vec<_> = each(&student["subtasks"])
            .filter(|subtask| subtask["score"] == 0)
            .map(|subtask| &subtask["name"])
            .collect();
        assert_eq!(failed, *lost, "{name}");
    }
    assert!(
        desk.read("out/feedback/b.html")
            .contains("vis[sx][sy] = 1;")
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_pages_fit_a_laptop_with_two_hundred_students() {
    let desk = Desk::new();
    let wrong = std::fs::read_to_string(solution("wrong_answer/title_case.c")).unwrap();
    for number in 0..200 {
        let name = format!("class/{MARKUP}{}{number}.c", "W".repeat(number % 60));
        desk.write(&name, [&right(), &wrong, NO, "broken"][number % 4]);
    }
    let page =
        desk.line("grade class -o out --json").exits(0).json()["students"][2]["feedback"].clone();
    desk.line("judge class --html judged.html").exits(1);
    for page in [
        "out/report.html",
        "judged.html",
        &format!("out/{}", page.as_str().unwrap()),
    ] {
        // Only this copy may run a script, which counts what reaches past the window's edge.
        let script = "<script>const all = [...document.querySelectorAll('body *')];
            document.title = `${innerWidth} ${document.images.length} ${all.filter(e => e.getBoundingClientRect().right > innerWidth).length}`</script>";
        desk.write(
            "measured.html",
            desk.read(page)
                .replace("default-src 'none'", "img-src 'none'")
                + script,
        );
        assert!(
            desk.browse("measured.html")
                .contains("<title>1366 0 0</title>"),
            "{page}"
        );
    }
}

#[test]
fn judge_takes_a_zip_and_lists_what_it_skipped() {
    if have(&["gcc"]) {
        let desk = Desk::new();
        desk.zip(
            "class.zip",
            &[
                ("a/main.c", NO),
                ("b/main.c", NO),
                ("b/notes.pdf", ""),
                ("../up.c", NO),
            ],
        );
        let json = desk
            .run(&[
                "judge",
                "class.zip",
                "--data",
                SAMPLE,
                "--json",
                "--html",
                "page.html",
            ])
            .exits(1)
            .json();
        let column = |list: &str, key: &str| {
            each(&json[list])
                .map(|row| row[key].clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(
            column("submissions", "program"),
            ["class.zip/a/main.c", "class.zip/b/main.c"]
        );
        assert_eq!(
            column("skipped", "path"),
            ["class.zip/../up.c", "class.zip/b/notes.pdf"]
        );
        assert!(desk.read("page.html").contains("notes.pdf"));
    }
}
