//! Habits of Visual C++ that another compiler takes without a word, and then gets wrong.

use super::{Forgiven, pattern, replace_everywhere};
use crate::run::sources::Sources;

impl Forgiven {
    pub(super) fn mend_silent_visual_habits(&mut self, sources: &mut Sources) {
        // To glibc, that is a flag and a width of 64.
        if sources.contain("I64")
            && replace_everywhere(
                sources,
                &pattern(r"%([-+0-9]*)I64([diuxXo])"),
                "%${1}ll${2}",
            )
        {
            self.note("it has Visual C++'s %I64d, which was read as %lld");
        }

        // In C that compiles, and exits with whatever a register holds.
        let void_main = pattern(r"(?m)^([ \t]*)void(\s+)_?t?main(\s*\(\s*(int)?)");
        for bytes in sources.files.values_mut() {
            let Some(found) = void_main.captures(bytes) else {
                continue;
            };
            let arguments = if found.get(4).is_some() {
                "count, words"
            } else {
                ""
            };
            let real_main = format!(
                "\nint main(int count, char **words) {{ void_main({arguments}); return 0; }}\n"
            );
            *bytes = void_main
                .replace_all(bytes, b"${1}void${2}void_main${3}")
                .into_owned();
            bytes.extend(real_main.bytes());
            self.note("its main returns void, as only Visual C++ allows");
        }
    }
}
