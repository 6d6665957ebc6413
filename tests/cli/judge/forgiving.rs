//! Right programs that were written for another compiler, or in several files.

use crate::common::{Desk, SAMPLE, each, have};

const C_ANSWERS: &str = r#"puts("NO\nYES");"#;

/// Each source is accepted with a note that holds the text given, and rejected under `--strict`.
fn are_forgiven(extension: &str, sources: &[(&str, &[u8])]) {
    let desk = Desk::new();
    for (index, (_, source)) in sources.iter().enumerate() {
        let pieces: Vec<&[u8]> = source.split(|&byte| byte == b'@').collect();
        desk.write(
            &format!("class/{index}.{extension}"),
            pieces.join(C_ANSWERS.as_bytes()),
        );
    }
    let json = desk
        .run(&["judge", "class", "--data", SAMPLE, "--json"])
        .json();
    for (judged, (note, _)) in each(&json["submissions"]).zip(sources) {
        assert_eq!(judged["verdict"], "AC", "{note}: {judged}");
        assert!(
            judged["notes"].to_string().contains(note),
            "{note}: {judged}"
        );
    }
    let strict = desk
        .run(&["judge", "class", "--data", SAMPLE, "--json", "--strict"])
        .verdicts();
    assert!(
        strict.len() == sources.len() && !strict.contains(&"AC".into()),
        "{strict:?}"
    );
}

#[test]
fn cpp_for_an_older_or_a_newer_gcc() {
    if !have(&["g++"]) {
        return;
    }
    are_forgiven("cpp", &[
        ("C++20", b"#include <set>\n#include <cstdio>\nint main() { if (!std::set<int>().contains(1)) @ }"),
        ("gets", b"#include <array>\n#include <cstdio>\nstd::array<char, 99> line; int main() { if (gets(line.data())) @ }"),
        ("header for memset", b"#include <cstdio>\nint a[9]; int main() { memset(a, 0, 4); @ }"),
        ("something time", b"#include <ctime>\n#include <cstdio>\nint time; struct P { int time; } p; int main() { if (p.time == time) @ }"),
        ("no type", b"#include <cstdio>\nconst N = 2;\nsay(int n)\n{ if (n == N) @ return 0; }\nint main() { say(2); }"),
        ("class's name", b"#include <cstdio>\nstruct A {\nvoid A::say() { @ }\n};\nint main() { A().say(); }"),
        ("something y1", b"#include <cstdio>\n#include <cmath>\nint y1, y0, a[2];\nint main() { memset(a, y1, y0); @ }"),
        ("iostream.h", b"#include <iostream.h>\nint main() { cout << \"NO\" << endl << \"YES\"; }"),
    ]);
}

#[test]
fn visual_cpp() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let scans = b"#include <stdio.h>\nint main() { int n, m, t; char row[9], c; \
        scanf_s(\"%d%d%d%s %c%*s\", &n, &m, &t, row, 9, &c, 1); if (row[0] == 'S' && c == '.') @ return 0; }";
    let wide = b"#include <stdio.h>\nint main() { __int64 n = -1; scanf(\"%I64d\", &n); if (n == 4) @ return 0; }";
    are_forgiven(
        "c",
        &[
            ("scanf_s", scans),
            ("%I64d", wide),
            ("void", b"#include <stdio.h>\nvoid main() { @ }"),
            (
                "backslash",
                b"#include <stdio.h>\nint main() {\n// \x89\xc2\x94\x5c\r\n@\n}",
            ),
        ],
    );
    are_forgiven("cpp", &[
        ("StdAfx.h", b"#include \"StdAfx.h\"\n#include <conio.h>\nint _tmain(int argc, _TCHAR *argv[]) { @ getch(); }"),
        ("__int64", wide),
        ("gnu++98", b"#include <stdio.h>\n#include <utility>\nvoid main() {\nint r = 1;\nif (std::make_pair<int, int>(r, r).first) @\n}"),
        ("after the loop", b"#include <stdio.h>\nint main() {\nfor (int i = 0; i < 3; i++) {}\nif (i == 3) @\n}"),
        ("legacy encoding", b"#include <stdio.h>\nint \xd0\xd0 = 1, \xc1\xd0 = 2; int main() { if (\xd0\xd0 < \xc1\xd0) @ }"),
    ]);
}

#[test]
fn a_void_main_is_mended_only_where_the_compiler_meets_it() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    // Each source, and whether its own `main` returns void.
    let sources = [
        ("/*\nvoid main() {\n*/\nint main() { @ return 0; }", false),
        (
            "#ifdef _MSC_VER\nvoid main()\n#else\nint main()\n#endif\n{ @ }",
            false,
        ),
        (
            "const char *old = \"void main() {\";\nint main() { @ }",
            false,
        ),
        (
            "/*\nvoid main(int n, char **w)\n*/\nvoid main(void) { @ return; }",
            true,
        ),
        (
            "int a; void\nmain(int n, const char *w[]) { if (n == 1 && w[0]) @ }",
            true,
        ),
        ("void _tmain() { @ }", true),
    ];
    let desk = Desk::new();
    for extension in ["c", "cpp"] {
        for (index, (source, _)) in sources.iter().enumerate() {
            let source = format!("#include <stdio.h>\n{}", source.replace('@', C_ANSWERS));
            desk.write(&format!("{extension}/{index}.{extension}"), source);
        }
        let json = desk
            .run(&["judge", extension, "--data", SAMPLE, "--json"])
            .exits(0)
            .json();
        let is_noted =
            |judged: &serde_json::Value| judged["notes"].to_string().contains("returns void");
        let noted: Vec<bool> = each(&json["submissions"]).map(is_noted).collect();
        assert_eq!(noted, sources.map(|(_, is_void)| is_void), "{extension}");
    }
}

#[test]
fn a_remedy_that_does_harm_is_not_kept() {
    if !have(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    // Here `%I64d` reads an int, so `%lld` would overwrite the one after it.
    let narrow =
        "int n[2] = {0, 7}; int main() { scanf(\"%I64d\", n); if (n[1] == 7) @ return 0; }";
    desk.write(
        "a.c",
        format!("#include <stdio.h>\n{}", narrow.replace('@', C_ANSWERS)),
    );
    desk.write(
        "b.c",
        b"#include <stdio.h>\nint main() {\n// \x95\x5c\nreturn 1;\nputs(\"NO\\nYES\");\n}",
    );
    let verdicts = |flags: &[&str]| {
        desk.run(&[&["judge", "a.c", "b.c", "--data", SAMPLE, "--json"], flags].concat())
            .verdicts()
    };
    assert_eq!(verdicts(&[]), verdicts(&["--strict"]));
    assert_eq!(verdicts(&[])[1], "AC");
}

#[test]
fn rust_of_the_2024_edition() {
    let source = br#"fn main() { if let Some(n) = Some(1) && n == 1 { println!("NO\nYES") } }"#;
    are_forgiven("rs", &[("--edition=2024", source)]);
}

#[test]
fn a_source_beyond_mending_shows_the_first_trys_message() {
    if have(&["g++"]) {
        let desk = Desk::new();
        desk.write("a.cpp", "#include <conio.h>\nint main() { oops }");
        desk.run(&["judge", "--data", SAMPLE, "a.cpp"])
            .exits(1)
            .says("main.cpp:1:10: fatal error")
            .never_says("oops");
    }
}

#[test]
fn java_with_names_in_gbk() {
    if have(&["javac"]) {
        let source = b"class Main { public static void main(String[] a) { int \xd0\xd0 = 1, \xc1\xd0 = 2; System.out.println(\"NO\\nYES\"); } }";
        are_forgiven("java", &[("legacy encoding", source)]);
    }
}

#[test]
fn python_that_raises_its_stack_limit() {
    if have(&["python3"]) {
        let source = b"import resource\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 29, -1))\nprint('NO\\nYES')";
        are_forgiven("py", &[("stack limit", source)]);
    }
}

#[test]
fn python_finds_the_packages_of_the_active_environment() {
    if !have(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.copy(SAMPLE, "x.in");
    desk.write("a.py", "import numpy\nprint(numpy.answers)");
    desk.shell("python3 -m venv --without-pip env && cd env/lib/*/site-packages && echo 'answers = \"NO\\\\nYES\"' > numpy.py").exits(0);
    let judge = |rest| {
        desk.shell(&format!(
            ". env/bin/activate && tempter judge --data x.in {rest}"
        ))
    };
    judge("a.py").exits(0).says("uses numpy");
    judge("-- python a.py").exits(0);
    judge("a.py --strict").exits(1);
}

#[test]
fn delphi_and_turbo_pascal() {
    if !have(&["fpc"]) {
        return;
    }
    let delphi =
        b"function no: string; begin result := 'NO' end; begin writeln(no); writeln('YES') end.";
    are_forgiven("pas", &[("delphi", delphi)]);
    let project = b"program Bone;\r\n{$APPTYPE CONSOLE}\r\n{$R *.res}\r\nuses System.SysUtils;\r\n\
        begin try writeln('NO'); writeln('YES') except on E: Exception do halt(1) end end.";
    are_forgiven("dpr", &[("Delphi's own", project)]);

    let desk = Desk::new();
    desk.write(
        "a.pas",
        "uses Crt; begin clrscr; gotoxy(9, 9); writeln('NO'); writeln('YES'); readkey end.",
    );
    desk.run(&["judge", "--data", SAMPLE, "a.pas"]).exits(0);
    // With the real unit, `readkey` takes a character of the input.
    let waits = b"uses Crt; var n: integer; begin readkey; read(n); if n = 4 then writeln('NO'#10'YES') end.";
    are_forgiven("pas", &[("the unit crt", waits)]);
}

#[test]
fn an_es_module() {
    if have(&["node"]) {
        let desk = Desk::new();
        desk.write(
            "a.mjs",
            "import fs from 'node:fs'; fs.writeSync(1, await 'NO\\nYES');",
        );
        desk.run(&["judge", "--data", SAMPLE, "a.mjs"])
            .exits(0)
            .says("ES module");
    }
}

#[test]
fn a_folder_is_one_program_when_the_user_says_so_and_still_cannot_see_its_neighbour() {
    if !have(&["gcc", "javac", "python3"]) || !crate::common::have_guards() {
        return;
    }
    let desk = Desk::new();
    let neighbour = desk.write("class/c/say.h", "void say(void);");
    for (name, text) in [
        (
            "c/say.c",
            "#include <stdio.h>\nvoid say(void) { puts(\"NO\\nYES\"); }",
        ),
        (
            "c/src/run.c",
            "#include \"../say.h\"\nint main(void) { say(); }",
        ),
        (
            "copycat/a.c",
            &format!("#include \"{neighbour}\"\nint main(void) {{}}"),
        ),
        (
            "java/Aid.java",
            "public class Aid { static String answers = \"NO\\nYES\"; }",
        ),
        (
            "java/Dog.java",
            "public class Dog { public static void main(String[] a) { System.out.println(Aid.answers); } }",
        ),
        ("python/aid.py", "answers = 'NO\\nYES'"),
        ("python/dog.py", "import aid\nprint(aid.answers)"),
        ("rust/aid.rs", "pub const ANSWERS: &str = \"NO\\nYES\";"),
        (
            "rust/main.rs",
            "mod aid; fn main() { println!(\"{}\", aid::ANSWERS); }",
        ),
    ] {
        desk.write(&format!("class/{name}"), text);
    }
    desk.copy(SAMPLE, "x.in");
    let run = desk.shell("tempter judge --data x.in --json --project class/*");
    assert_eq!(run.verdicts(), ["AC", "CE", "AC", "AC", "AC"]);
}
