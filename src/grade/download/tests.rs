use super::*;
use crate::contents::Contents;
use tempter_plumbing::files::{DataFile, Entry};

/// `files` are as in `a/main.c | b.txt: text`, and `known` are the cells of a roster. Each sender is
/// given as its label and its files.
fn sorted(own_name: &str, files: &str, known: &str) -> (Layout, String) {
    let mut listing = Listing::new();
    for file in files.split(" | ") {
        let (path, text) = file.split_once(": ").unwrap_or((file, "int main() {}"));
        listing.insert(
            path.into(),
            Entry::File(DataFile::in_memory(path.into(), text.into())),
        );
    }
    let mut hints = Hints::default();
    hints.own_name = own_name.into();
    for name in known.split(',') {
        hints.learn_name(name);
    }
    let languages = Languages::load(None, None).unwrap();
    let download = sort(
        listing,
        &hints,
        &languages,
        &mut Contents::in_folder("".into()),
    )
    .unwrap();
    let mut senders = Vec::new();
    for sender in download.senders {
        let files: Vec<&str> = sender.handin.files.keys().map(String::as_str).collect();
        let doubt = if sender.doubt.is_some() { "?" } else { "" };
        senders.push(format!("{}{doubt} = {}", sender.label(), files.join(" ")));
    }
    (download.layout, senders.join("; ").replace(DATE, "DATE"))
}

const DATE: &str = "2026-03-01-10-00-00";

#[test]
fn a_sites_layout_is_taken_only_if_the_whole_download_fits() {
    use Layout::{Canvas, Moodle, Plain};
    for (files, layout, expected) in [
        (
            "hw_3_20260001_ann.c | hw_3_20260002_bob.c",
            Plain,
            "hw_3_20260001_ann = hw_3_20260001_ann.c; hw_3_20260002_bob = hw_3_20260002_bob.c",
        ),
        (
            "ann_2026_3_a.c | bob_2026_4_a.c",
            Plain,
            "ann_2026_3_a = ann_2026_3_a.c; bob_2026_4_a = bob_2026_4_a.c",
        ),
        (
            "ann_1_3_a.c | bob_2_3_a.c",
            Plain,
            "ann_1_3_a = ann_1_3_a.c; bob_2_3_a = bob_2_3_a.c",
        ),
        (
            "ann/x_1_2_a.c | bob/a.c | cy/a.c",
            Plain,
            "ann = x_1_2_a.c; bob = a.c; cy = a.c",
        ),
        (
            "leeann_1_70_a.c | leeann_1_71_a.c | wu_LATE_2_72_b.c",
            Canvas,
            "leeann_1 = a.c again/a.c; wu_2 = b.c",
        ),
        (
            "anon_x9_70_a.c | anon_y8_71_a.c",
            Canvas,
            "x9? = a.c; y8? = a.c",
        ),
        (
            "in/Ann_2_assignsubmission_file/src/a.c | in/Bob Best.c | in/notes.md",
            Moodle,
            "Bob Best = Bob Best.c; Ann_2 = src/a.c",
        ),
        (
            "Ann_2_assignsubmission_file_a_b.c | bob/a.c",
            Moodle,
            "bob = a.c; Ann_2 = a_b.c",
        ),
        (
            "Lab 2_A_5_assignsubmission_file/a.c | Lab_2_6_assignsubmission_file/x_1_assignsubmission_file.c",
            Moodle,
            "Lab 2_A_5 = a.c; Lab_2_6 = x_1_assignsubmission_file.c",
        ),
        (
            "Default group_assignsubmission_file/a.c",
            Moodle,
            "Default group = a.c",
        ),
    ] {
        assert_eq!(
            sorted("class", files, ""),
            (layout, expected.into()),
            "{files}"
        );
    }
}

#[test]
fn a_username_on_blackboard_comes_from_the_evidence() {
    for (files, known, expected) in [
        (
            "Lab_ann_lee_Versuch_DATE.txt: Name: Ann Lee (ann_lee) | Lab_ann_lee_Versuch_DATE_a.c | Lab_bob_lee_Versuch_DATE_a.c",
            "",
            "Ann Lee_ann_lee = DATE/a.c; bob_lee = DATE/a.c",
        ),
        (
            "实验_1_u7_尝试_DATE.txt: 姓名：杨帆（u7）",
            "",
            "杨帆_u7 = ",
        ),
        (
            "Lab_ann_lee_attempt_DATE_a.c | Lab_bob_lee_attempt_DATE_a.c",
            "",
            "ann_lee = DATE/a.c; bob_lee = DATE/a.c",
        ),
        (
            "Lab_ann_lee_attempt_DATE_a.c",
            "ann_lee",
            "ann_lee = DATE/a.c",
        ),
        (
            "Lab_ann_lee_attempt_DATE_a.c",
            "ann_lee,lee",
            "lee? = DATE/a.c",
        ),
    ] {
        let files = files.replace("DATE", DATE);
        assert_eq!(
            sorted("class", &files, known),
            (Layout::Blackboard, expected.into()),
            "{files}"
        );
    }
}

#[test]
fn a_lone_folder_is_the_class_or_one_student() {
    for (own_name, files, known, expected) in [
        (
            "class",
            "ann/main.c | ann/maze.h: int n;",
            "",
            "ann = main.c maze.h",
        ),
        (
            "class",
            "ann/dog.c: #include \"a.h\"\nint main() {} | ann/a.h: int n;",
            "",
            "ann = a.h dog.c",
        ),
        (
            "class",
            "ann/dog.c | ann/template.c",
            "Ann",
            "ann = dog.c template.c",
        ),
        ("class", "week/ann/src/dog.c", "", "ann = src/dog.c"),
        (
            "class",
            "week 3/ann.c | week 3/bob.c",
            "",
            "ann = ann.c; bob = bob.c",
        ),
        ("class", "week 3/ann.c", "Week 3,Ann", "ann = ann.c"),
        ("class", "ann.c", "", "ann = ann.c"),
        (
            "all",
            "class/ann/a.c | class/bob/a.c | assignment.pdf",
            "",
            "ann = a.c; bob = a.c",
        ),
        (
            "all",
            "class/ann.c | class/bob.c | template.c",
            "Ann",
            "ann = ann.c; bob = bob.c",
        ),
        (
            "class",
            "ann/v1/a.c | ann/v2/a.c | bob.c",
            "",
            "ann = v1/a.c v2/a.c; bob = bob.c",
        ),
        ("eve", "dog.c", "Eve", "eve = dog.c"),
        ("eve", "main.c | maze.h: int n;", "", "eve = main.c maze.h"),
        ("Eve_7_assignsubmission_file", "dog.c", "", "Eve_7 = dog.c"),
    ] {
        assert_eq!(sorted(own_name, files, known).1, expected, "{files}");
    }
}
