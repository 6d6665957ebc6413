//! Comments, strings and dead branches that look like a habit change no verdict.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Desk, SAMPLE, each, have, solution};

/// Each is something that the finder or a remedy looks for.
const DECOYS: [&str; 14] = [
    "void main() {",
    "int main(int argc, char **argv) { }",
    "void _tmain() {",
    "public class Other { public static void main(String[] words) {} }",
    "main",
    "#include <conio.h>",
    "scanf_s(%I64d, &n); __int64 n;",
    "for (int i = 0; i < n; i++) }",
    "}}} {",
    "import helper",
    "from . import helper",
    "mod helper; fn main() {}",
    "请输入；（",
    "uses crt;",
];

struct Language {
    solution: &'static str,
    tool: &'static str,
    /// Whole lines that may stand between any two declarations. `@` is a decoy, and `$` a fresh number.
    places: &'static [&'static str],
}

const C_PLACES: &[&str] = &[
    "// @",
    "/*\n@\n*/",
    "const char *text$ = \"@\";",
    "#if 0\n/* @ */ void main() { }\n#endif",
    "#ifdef _MSC_VER\n#include \"stdafx.h\"\nvoid main() { puts(\"@\"); }\n#endif",
    "void unused$(void) { if (0) (void)\"@\"; }",
];

const LANGUAGES: [Language; 5] = [
    Language {
        solution: "textbook_dfs.c",
        tool: "gcc",
        places: C_PLACES,
    },
    Language {
        solution: "plain_dfs.cpp",
        tool: "g++",
        places: C_PLACES,
    },
    Language {
        solution: "dog.java",
        tool: "javac",
        places: &[
            "// @",
            "/*\n@\n*/",
            "class A$ { String main = \"@\"; void f() { if (false) new Thread(null, null, \"main\", 1); } }",
        ],
    },
    Language {
        solution: "plain_dfs.py",
        tool: "python3",
        places: &["# @", "\"\"\"\n@\n\"\"\"", "if False:\n    print('@')"],
    },
    Language {
        solution: "dfs.rs",
        tool: "rustc",
        places: &["// @", "/*\n@\n*/", "#[cfg(windows)] fn main() { \"@\"; }"],
    },
];

/// Lines go after the source, and comments before it too.
fn with_decoys(source: &str, language: &Language, random: &mut ChaCha8Rng) -> String {
    let mut text = source.to_owned();
    for number in 0..random.random_range(2..6) {
        let index = random.random_range(0..language.places.len());
        let decoy = DECOYS.choose(random).unwrap();
        let lines = language.places[index]
            .replace('$', &number.to_string())
            .replace('@', decoy);
        let is_first = index < 2 && random.random() && !source.starts_with("//!");
        text = if is_first {
            format!("{lines}\n{text}")
        } else {
            format!("{text}\n{lines}\n")
        };
    }
    text
}

fn stay_accepted(seeds: std::ops::Range<u64>) {
    let desk = Desk::new();
    let mut count = 0;
    for language in LANGUAGES.iter().filter(|it| have(&[it.tool])) {
        let source =
            std::fs::read_to_string(solution(&format!("accepted/{}", language.solution))).unwrap();
        let extension = language.solution.rsplit('.').next().unwrap();
        for seed in seeds.clone() {
            let text = with_decoys(&source, language, &mut ChaCha8Rng::seed_from_u64(seed));
            desk.write(&format!("class/{seed}{extension}/dog.{extension}"), text);
            desk.write(
                &format!("class/{seed}{extension}/helper.{extension}"),
                "a draft (",
            );
            count += 1;
        }
    }
    desk.copy(SAMPLE, "x.in");
    let json = desk
        .line("grade class -o out --data x.in --json")
        .exits(0)
        .json();
    assert_eq!(each(&json["students"]).count(), count);
    for row in each(&json["students"]) {
        let source = desk.read(&format!(
            "class/{}/{}",
            row["id"].as_str().unwrap(),
            row["files"][0].as_str().unwrap()
        ));
        assert!(
            row["verdict"] == "AC" && row["notes"] == serde_json::json!([]),
            "{row}\n{source}"
        );
    }
}

#[test]
fn right_programs_stay_accepted_with_no_note() {
    stay_accepted(0..4);
}

#[test]
#[ignore = "compiles 200 programs"]
fn at_many_more_seeds() {
    stay_accepted(4..44);
}
