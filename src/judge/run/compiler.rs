//! Makes each C or C++ compiler take the language that GCC 12 takes, so that a newer one changes no mark.

use super::languages::Dialect;

/// From this version on, GCC refuses old C that it used to warn of.
const FIRST_STRICT_GCC: u32 = 14;
/// From this version on, an unoptimised program stops at the end of a function that lacks its `return`.
const FIRST_TRAPPING_GCC: u32 = 13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compiler {
    /// With its major version.
    Gcc(u32),
    Clang,
}

impl Compiler {
    /// What makes a compiler print its own macros. Its name tells nothing: a Mac's `gcc` is Clang.
    pub const PRINT_MACROS: [&str; 5] = ["-dM", "-E", "-x", "c", "/dev/null"];

    pub fn of(macros: &str) -> Option<Self> {
        let value = |name: &str| {
            let start = format!("#define {name} ");
            macros.lines().find_map(|line| line.strip_prefix(&start))
        };
        if value("__clang__").is_some() {
            return Some(Self::Clang);
        }
        value("__GNUC__")?.parse().ok().map(Self::Gcc)
    }

    /// They go before the table's own flags, which therefore win.
    pub fn baseline(self, dialect: Dialect) -> Vec<&'static str> {
        let standard: &[&str] = match (self, dialect) {
            (_, Dialect::Pascal) => return Vec::new(),
            (Self::Gcc(FIRST_STRICT_GCC..), Dialect::C) => &["-std=gnu17", "-fpermissive"],
            (Self::Gcc(_), Dialect::C) => &[],
            (Self::Gcc(_), Dialect::Cpp) => &["-std=gnu++17"],
            // Many of Clang's errors are warnings that it has raised, and GCC only warns of those.
            (Self::Clang, Dialect::C) => &["-std=gnu17", "-Wno-everything"],
            (Self::Clang, Dialect::Cpp) => &[
                "-std=gnu++17",
                "-Wno-everything",
                "-Wreturn-type",
                "-Werror=return-mismatch",
            ],
        };
        // On Arm, a `char` cannot hold the -1 of a step unless it is asked to.
        [standard, &["-fsigned-char"]].concat()
    }

    /// With these, a function that lacks its `return` comes back all the same.
    pub fn unoptimised(self) -> &'static [&'static str] {
        match self {
            Self::Gcc(FIRST_TRAPPING_GCC..) => &["-O0", "-fno-unreachable-traps"],
            Self::Gcc(_) => &["-O0"],
            Self::Clang => &["-O0", "-fno-strict-return"],
        }
    }

    /// The flag that lets a template use a function that is declared after it.
    pub fn late_lookup(self) -> &'static str {
        match self {
            Self::Gcc(_) => "-fpermissive",
            Self::Clang => "-fdelayed-template-parsing",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_is_known_by_its_macros() {
        for (macros, compiler) in [
            (
                "#define __GNUC_MINOR__ 2\n#define __GNUC__ 15\n",
                Some(Compiler::Gcc(15)),
            ),
            (
                "#define __GNUC__ 4\n#define __clang__ 1\n",
                Some(Compiler::Clang),
            ),
            ("#define __TINYC__ 927\n", None),
        ] {
            assert_eq!(Compiler::of(macros), compiler);
        }
    }
}
