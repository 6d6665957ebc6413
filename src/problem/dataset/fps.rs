//! Reads the tests, the limits and the subtasks out of a Free Problem Set file.

use super::DataFiles;
use super::stated_limits::StatedLimits;
use super::stated_subtasks::StatedSubtasks;
use super::{DataFile, xml};
use tempter_plumbing::error::{Error, Result};
use tempter_plumbing::escape;

pub fn is_fps(name: &str, file: &DataFile) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".fps") || (name.ends_with(".xml") && file.opening().contains("fps"))
}

/// The tests are named `1.in`, `1.out` and so on. The nth output belongs to the nth input.
pub fn read(
    file: &DataFile,
    limits: &mut StatedLimits,
    subtasks: &mut StatedSubtasks,
) -> Result<DataFiles> {
    let mut listing = DataFiles::new();
    let (mut inputs, mut outputs) = (0, 0);
    for element in xml::elements(file)? {
        let name = match element.name.as_str() {
            "test_input" => {
                inputs += 1;
                subtasks.add_fps_test(&element, format!("{}/{inputs}.in", file.label));
                format!("{inputs}.in")
            }
            "test_output" => {
                outputs += 1;
                format!("{outputs}.out")
            }
            "time_limit" => {
                limits.state_time(
                    &element.text,
                    element.attribute("unit").unwrap_or("s"),
                    file,
                );
                continue;
            }
            "memory_limit" => {
                limits.state_memory(
                    &element.text,
                    element.attribute("unit").unwrap_or("mb"),
                    file,
                );
                continue;
            }
            _ => continue,
        };
        let test = DataFile::in_memory(format!("{}/{name}", file.label), element.text.into());
        listing.insert(name, test);
    }
    if outputs != 0 && outputs != inputs {
        return Err(Error::Invalid(format!(
            "{} has {inputs} <test_input> but {outputs} <test_output>",
            escape::visible(&file.label)
        )));
    }
    Ok(listing)
}
