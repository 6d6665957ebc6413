//! Habits of Visual C++ that another compiler may take without a word, and then get wrong.

use super::{Forgiven, Remedy, pattern, replace_everywhere};
use crate::run::sources::Sources;

/// It may match in a comment or a dead branch too. Then the real `main` that is added does not compile.
const VOID_MAIN: &str = r"\bvoid(\s+)_?t?main(\s*\()";
/// Calls the program's own, with or without parameters.
const REAL_MAIN: &str = "
#ifdef __cplusplus
static inline void start_main(void (*own)(), int, char **) { own(); }
template <class Words>
static void start_main(void (*own)(int, Words), int count, char **words) { own(count, (Words)words); }
#else
__attribute__((no_sanitize(\"undefined\")))
static void start_main(void (*own)(), int count, char **words) { own(count, words); }
#endif
int main(int count, char **words) { start_main(void_main, count, words); return 0; }
";

impl Forgiven {
    /// To glibc, that is a flag and a width of 64.
    pub(super) fn mend_visual_formats(&mut self, sources: &mut Sources) {
        if sources.contain("I64")
            && replace_everywhere(
                sources,
                &pattern(r"%([-+0-9]*)I64([diuxXo])"),
                "%${1}ll${2}",
            )
        {
            self.note("it has Visual C++'s %I64d, which was read as %lld");
        }
    }
}

/// One for each file that may have a `main` that returns nothing.
pub fn void_mains(sources: &Sources) -> Vec<Remedy> {
    let void_main = pattern(VOID_MAIN);
    let suspects = sources
        .files
        .iter()
        .filter(|(_, bytes)| void_main.is_match(bytes));
    suspects
        .map(|(file, _)| Remedy::VoidMain(file.clone()))
        .collect()
}

/// Whether there was one to wrap.
pub(super) fn wrap_void_main(bytes: &mut Vec<u8>) -> bool {
    let void_main = pattern(VOID_MAIN);
    if !void_main.is_match(bytes) {
        return false;
    }
    *bytes = void_main
        .replace_all(bytes, b"void${1}void_main${2}")
        .into_owned();
    bytes.extend(REAL_MAIN.bytes());
    true
}
