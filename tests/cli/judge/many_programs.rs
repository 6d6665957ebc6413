//! Many submissions at once, and data as people have it.

use crate::common::{Desk, SAMPLE, each, fixture, input, solution};

#[test]
fn one_broken_submission_loses_no_other_result() {
    let desk = Desk::new();
    desk.copy(&solution("accepted/dfs.rs"), "class/10/a.rs");
    desk.copy(&fixture("misbehaving/does_not_compile.rs"), "class/2/b.rs");
    desk.write("class/3.sh", "#!/bin/sh\necho NO; echo NO\n");
    desk.write("class/4.cob", "");
    desk.write("class/notes.txt", "");
    std::os::unix::fs::symlink(solution("accepted/dfs.rs"), desk.path("class/link.rs")).unwrap();
    desk.write(
        "more.toml",
        "[languages.cobol]\nextensions = ['cob']\nrun = ['no-cobol-here']\ninstall = 'GnuCOBOL'",
    );
    let args = [
        "judge",
        "class",
        "--data",
        SAMPLE,
        "--languages",
        "more.toml",
    ];
    let run = desk
        .run(&[&args[..], &["--json"]].concat())
        .exits(2)
        .says("install GnuCOBOL");
    assert_eq!(
        run.says("skipped class/notes.txt")
            .says("skipped class/link.rs")
            .verdicts(),
        ["CE", "WA", "none", "AC"]
    );
    desk.run(&args)
        .says("1 of 4 accepted")
        .says("class/3.sh     WA       sample          2");
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_a_terminal() {
    let desk = Desk::new();
    let names = ["=cmd.cpp.sh", "a;@x,\"y\".sh", "\x1b[2J\n.sh"];
    for name in names {
        desk.write(name, "#!/bin/sh\necho NO; echo YES\n");
    }
    let run = desk
        .run(
            &[
                &["judge", "--data", SAMPLE, "--csv", "marks.csv"],
                &names[..],
            ]
            .concat(),
        )
        .exits(0);
    assert!(!run.out.contains('\x1b'));
    let rows: Vec<_> = csv::Reader::from_path(desk.path("marks.csv"))
        .unwrap()
        .records()
        .map(Result::unwrap)
        .collect();
    let cells: Vec<_> = rows.iter().map(|row| (&row[0], &row[1])).collect();
    assert_eq!(
        cells,
        [
            ("'=cmd.cpp.sh", "AC"),
            ("a;'@x,\"y\".sh", "AC"),
            ("\\u{1b}[2J\\n.sh", "AC")
        ]
    );
}

#[test]
fn folders_and_zips_are_read_in_natural_order_with_any_answers() {
    let desk = Desk::new();
    let yes = input("2 2 1 SD/..");
    let files: [(&str, &[u8]); 6] = [
        ("b/10.in", yes.as_bytes()),
        ("b/10.out", b"\xef\xbb\xbfyes\r\n"),
        ("b/2.in", yes.as_bytes()),
        ("b/2.ans", b"YES\n"),
        ("a/deep/1.in", yes.as_bytes()),
        ("__MACOSX/b/._2.in", b"\0"),
    ];
    for (name, bytes) in files {
        desk.write(&format!("data/{name}"), bytes);
    }
    desk.zip("data.zip", &files);
    for data in ["data", "data.zip"] {
        let json = desk
            .run(&["judge", "--json", "--data", data, "--", "echo", "YES"])
            .exits(0)
            .json();
        let names: Vec<_> = each(&json["submissions"][0]["tests"])
            .map(|test| test["name"].as_str().unwrap())
            .collect();
        assert_eq!(names, ["a/deep/1", "b/2", "b/10"]);
    }
}

#[test]
fn a_zip_that_is_damaged_or_too_large_is_refused() {
    let desk = Desk::new();
    desk.zip("bomb.zip", &[("1.in", &vec![0; 257 << 20])]);
    desk.line("judge --data bomb.zip -- true")
        .exits(2)
        .says("over 256.0 MiB when unpacked");
    desk.write("damaged.zip", "PK\x03\x04 and no more");
    desk.line("judge --data damaged.zip -- true")
        .exits(2)
        .says("cannot read damaged.zip");
}

#[test]
fn a_messy_input_is_handed_over_clean_unless_raw() {
    let desk = Desk::new();
    desk.write("messy.in", "2 2 1\r\nSD\r\n..\r\n");
    desk.write(
        "picky.sh",
        "#!/bin/sh\nread header; [ \"$header\" = '2 2 1' ] && echo YES\n",
    );
    desk.line("judge --data messy.in picky.sh")
        .exits(0)
        .says("canonical form of 1 messy input");
    desk.line("judge --data messy.in picky.sh --raw").exits(1);
}
