//! Visual C++ 6 keeps a loop's variable alive after the loop, to the end of the block.

use super::pattern;

/// Moves the declaration of `name` out of the last loop before `line` whose block is still open
/// there. Returns whether there was one.
pub fn hoist(source: &mut Vec<u8>, name: &str, line: usize) -> bool {
    let before: usize = source
        .split_inclusive(|&byte| byte == b'\n')
        .take(line)
        .map(<[u8]>::len)
        .sum();
    let declaring_loop = pattern(&format!(r"\bfor\s*\(\s*((?:\w+\s+)+{name}\s*=[^;]*;)"));
    let loops: Vec<_> = declaring_loop.captures_iter(&source[..before]).collect();
    for found in loops.iter().rev() {
        let (whole, declaration) = (found.get_match().range(), found[1].to_vec());
        let line_start = source[..before]
            .trim_ascii_end()
            .iter()
            .rposition(|&byte| byte == b'\n')
            .unwrap_or(0);
        if begins_statement(&source[..whole.start])
            && stays_in_block(&source[whole.start..line_start.max(whole.start)])
        {
            source.splice(whole, [&declaration[..], b" for (;"].concat());
            return true;
        }
    }
    false
}

/// Whether what follows this text stands by itself, and is not the body of an `if` or a loop.
fn begins_statement(before: &[u8]) -> bool {
    let code = pattern(r"//[^\n]*").replace_all(before, b"");
    matches!(
        code.trim_ascii_end().last(),
        Some(b';' | b'{' | b'}' | b'/')
    )
}

pub fn stays_in_block(code: &[u8]) -> bool {
    let mut depth = 0;
    for byte in code {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 0 => return false,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    true
}
