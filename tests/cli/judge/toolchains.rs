//! What has to hold with any compiler. `.ci/toolchains` runs these again with newer ones.

use std::os::unix::fs::PermissionsExt;

use crate::common::{Desk, SAMPLE, have, have_guards};

/// Each `@` prints the sample's answers.
fn are_accepted(extension: &str, table: &str, sources: &[&str]) {
    let desk = Desk::new();
    desk.write("table.toml", format!("format = 1\n[languages]\n{table}"));
    for (index, source) in sources.iter().enumerate() {
        let source = source.replace('@', r#"puts("NO\nYES");"#);
        desk.write(&format!("class/{index}.{extension}"), source);
    }
    desk.run(&[
        "judge",
        "class",
        "--data",
        SAMPLE,
        "--languages",
        "table.toml",
        "--json",
    ])
    .exits(0);
}

#[test]
fn old_c_is_accepted() {
    if !have(&["gcc"]) {
        return;
    }
    are_accepted(
        "c",
        "",
        &[
            "#include <stdio.h>\nmain() { @ return 0; }",
            "int main() { if (abs(-1)) @ }",
            "#include <stdio.h>\nint\u{a0}main() {\n\u{3000}@ }",
            "#include <stdio.h>\nint main() { say(1); }\nint say(int n) { @ }",
            "#include <stdio.h>\nint main() { say(1); ask(); }\nvoid say(int n) { @ }\nvoid ask() {}",
            "#include <stdio.h>\nint main() { char line[99]; gets(line); if (line[0] == '4') @ }",
            "#include <stdio.h>\ntypedef int bool;\nenum { false, true };\nint main() { bool b = true; if (b) @ }",
            "#include <stdio.h>\nint say(n) int n; { if (n) return; @ }\nint main() { say(0); }",
            "#include <stdio.h>\nvoid say();\nint main() { say(1); }\nvoid say(int n) { @ return 0; }",
            "#include <stdio.h>\nchar g[9][9]; int f(char **g) { return 1; }\nint main() { int n = NULL; if (f(g)) @ }",
            "#include <stdio.h>\nint main() { bool b = true; if (b) @ }",
        ],
    );
}

#[test]
fn cpp_that_only_some_compilers_take_is_accepted() {
    if !have(&["g++"]) {
        return;
    }
    are_accepted(
        "cpp",
        "",
        &[
            "#include <cstdio>\nmain()\n{ @ }",
            "#include <cstdio>\nint main() { for (register int i = 0; i < 1; i++) @ }",
            "#include <cstdio>\nstruct P { char c; };\nint main(int n, char **) { auto p = P{n}; if (0 < p.c < 9) @ }",
            "#include <cstdio>\nint main(int n, char **) {\nbool seen[n][n] = {false};\nif (!seen[0][0]) @ }",
            "#include <iostream>\n#include <string>\nint main() { uint64_t n = 1; if (n) @ }",
            "#include <cstdio>\ntemplate <class T> void f(T t) { say(t); }\nvoid say(int) { @ }\nint main() { f(1); }",
            "#include <bits/stdc++.h>\nusing namespace std;\nint y1, size, data;\nint main() { auto [a, b] = pair(y1, size); if (a == b + data) @ }",
        ],
    );
}

#[test]
fn habits_are_forgiven_when_the_compiler_quotes_in_ascii() {
    if have(&["g++"]) {
        let source = "#include <ctime>\n#include <stdio.h>\nint time, a[9];\nint main() {\n\
            for (int i = 0; i < 3; i++) {}\nmemset(a, time, i);\nscanf_s(\"%d\", a); @ }";
        are_accepted("cpp", "cpp.env = { LC_ALL = 'C' }", &[source]);
    }
}

#[test]
#[ignore = "needs Clang and libc++"]
fn a_library_without_the_header_for_everything_gets_a_stand_in() {
    let Some(prefix) = std::env::var("TEMPTER_CLANG").ok() else {
        return assert!(!crate::common::skip("TEMPTER_CLANG is not set"));
    };
    let table = format!(
        "cpp.compile = ['{prefix}/bin/clang++', '-stdlib=libc++', '-o', '{{output}}', '{{source}}']"
    );
    let source = "#include <bits/stdc++.h>\nusing namespace std;\n\
        int main() { vector<int> v{1}; unordered_map<int, int> m;\n#ifdef _LIBCPP_VERSION\n@\n#endif\n}";
    are_accepted(
        "cpp",
        &table,
        &[
            source,
            &source.replace("#include <bits/stdc++.h>", "#include <vector>"),
        ],
    );
}

#[test]
fn a_compiler_outside_usr_may_read_its_own_files_and_no_others() {
    if !have(&["/usr/bin/gcc"]) || !have_guards() {
        return;
    }
    let desk = Desk::new();
    let own = format!(
        "tools/{}-own-linux-gnu/sysroot/own.h",
        std::env::consts::ARCH
    );
    let [own, other] =
        [&own, "tools/notes/other.h"].map(|name| desk.write(name, "#include <stdio.h>\n"));
    let compiler = desk.write("tools/bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\"\n");
    std::fs::set_permissions(&compiler, std::fs::Permissions::from_mode(0o755)).unwrap();
    for (name, header) in [("a", own), ("b", other)] {
        let source = format!("#include \"{header}\"\nint main() {{ puts(\"NO\\nYES\"); }}");
        desk.write(&format!("class/{name}.c"), source);
    }
    desk.copy(SAMPLE, "x.in");
    let run = desk.shell("PATH=$PWD/tools/bin:$PATH tempter judge --data x.in --json class");
    assert_eq!(run.verdicts(), ["AC", "CE"]);
}

#[test]
fn a_char_is_signed_where_the_compiler_would_give_it_no_sign() {
    if !have(&["/usr/bin/gcc"]) {
        return;
    }
    let desk = Desk::new();
    let like_arm = "#!/bin/sh\nexec /usr/bin/gcc -funsigned-char \"$@\"\n";
    let compiler = desk.write("tools/bin/gcc", like_arm);
    std::fs::set_permissions(&compiler, std::fs::Permissions::from_mode(0o755)).unwrap();
    desk.write(
        "a.c",
        "#include <stdio.h>\nchar up = -1;\nint main() { if (up < 0) puts(\"NO\\nYES\"); }",
    );
    desk.copy(SAMPLE, "x.in");
    desk.shell("PATH=$PWD/tools/bin:$PATH tempter judge --data x.in a.c")
        .exits(0);
}

#[test]
fn a_full_width_mark_gets_a_hint_and_a_prompt_in_gbk_is_quoted_in_words() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.copy(SAMPLE, "x.in");
    let gbk = |text| encoding_rs::GBK.encode(text).0;
    let stray = "int main() {\n    return 0；\n}\n";
    desk.write("utf8.c", stray);
    desk.write("gbk.c", gbk(stray));
    desk.write("a.py", "x = 1\nprint(x）\n");
    for (name, hint) in [("utf8.c", "；"), ("gbk.c", "；"), ("a.py", "）")] {
        desk.line(&format!("judge --data x.in {name}"))
            .exits(1)
            .says(&format!("Line 2 has `{hint}`"));
    }
    desk.line("stress gbk.c --lang zh").exits(1).says("全角");

    let right =
        crate::grade::classroom::right().replace("int i, j;", r#"int i, j; puts("请输入");"#);
    desk.write("class/prompt.c", gbk(&right));
    for command in ["judge --data x.in", "stress --no-patch"] {
        desk.line(&format!("{command} class/prompt.c --encoding gbk"))
            .exits(1)
            .says("请输入")
            .never_says(r"\xc7");
    }
    desk.line("grade class -o out --data x.in --encoding gbk")
        .exits(0);
    assert!(!desk.read("out/feedback/prompt.html").contains(r"\xc7"));
}
