//! The code cells of a Jupyter notebook, as one Python script.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use tempter_plumbing::files::{extension, stem};
use tempter_plumbing::{encoding, escape};

pub const EXTENSION: &str = "ipynb";
/// A cell that begins with any other `%%` is no Python.
const PYTHON_MAGICS: [&str; 4] = ["%%time", "%%capture", "%%writefile", "%%python"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

pub fn is_notebook(name: &str) -> bool {
    extension(name) == EXTENSION
}

/// The source that a file of this name holds: a notebook's code, or else its own bytes. An error is safe to print.
pub fn source_in<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, String> {
    if !is_notebook(name) {
        return Ok(bytes.into());
    }
    let notebook: Notebook = serde_json::from_slice(&encoding::decode(bytes))
        .map_err(|error| escape::visible(format!("it is no notebook: {error}")))?;
    if let Some(language) = notebook.metadata["kernelspec"]["language"].as_str()
        && !language.to_lowercase().starts_with("python")
    {
        let language = escape::clipped(language.as_bytes(), 20);
        return Err(format!(
            "its language is {language}, and only notebooks in Python are read"
        ));
    }
    let cells = notebook
        .cells
        .into_iter()
        .filter(|cell| cell.cell_type == "code");
    let script: String = cells
        .map(|cell| match cell.source {
            Text::Whole(text) => python_in(&text),
            Text::Lines(lines) => python_in(&lines.concat()),
        })
        .collect();
    Ok(script.into_bytes().into())
}

pub fn name_of_source(name: &str) -> String {
    if is_notebook(name) {
        format!("{}.py", stem(name))
    } else {
        name.into()
    }
}

/// Lines for the shell, and for Jupyter itself, become comments.
fn python_in(cell: &str) -> String {
    if cell.starts_with("%%") && !PYTHON_MAGICS.iter().any(|magic| cell.starts_with(magic)) {
        return String::new();
    }
    let mut code = String::new();
    for line in cell.lines() {
        let line = line.strip_prefix("%time ").unwrap_or(line);
        code.extend([
            if line.starts_with(['%', '!']) {
                "# "
            } else {
                ""
            },
            line,
            "\n",
        ]);
    }
    code
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_python_of_code_cells_is_taken() {
        for (kind, source, expected) in [
            (
                "code",
                json!(["a = 1\n", "b = a % 2"]),
                "a = 1\nb = a % 2\n",
            ),
            (
                "code",
                json!("!pip install x\n%time f()"),
                "# !pip install x\nf()\n",
            ),
            ("code", json!("%%time\nf()"), "# %%time\nf()\n"),
            ("code", json!("%%bash\nls"), ""),
            ("markdown", json!("# Bone"), ""),
        ] {
            let notebook =
                json!({ "cells": [{ "cell_type": kind, "source": source }] }).to_string();
            assert_eq!(
                source_in("a.ipynb", notebook.as_bytes()).unwrap(),
                expected.as_bytes()
            );
        }
    }

    #[test]
    fn another_kernel_is_named() {
        let notebook =
            json!({ "cells": [], "metadata": { "kernelspec": { "language": "R" } } }).to_string();
        assert!(
            source_in("a.IPYNB", notebook.as_bytes())
                .unwrap_err()
                .contains("language is R")
        );
    }
}
