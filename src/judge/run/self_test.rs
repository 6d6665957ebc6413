//! Asks a process of our own which guards hold on this machine.

use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::Confinement;
use tempter_plumbing::error::{Context, Error, Result};

/// How much confinement the user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SandboxMode {
    /// Whatever the system offers.
    #[default]
    Auto,
    /// Everything, or nothing is run.
    Require,
    /// Limits only.
    Off,
}

/// `folder` is where the canary may be put.
pub fn establish(sandbox: SandboxMode, folder: &Path) -> Result<Confinement> {
    if sandbox == SandboxMode::Off {
        return Ok(Confinement::default());
    }
    let canary = folder.join("canary");
    std::fs::write(&canary, "").at("write", &canary)?;
    let found: Confinement = std::env::current_exe()
        .and_then(|tempter| {
            Command::new(tempter)
                .arg(tempter_sandbox::PROBE)
                .arg(&canary)
                .output()
        })
        .and_then(|output| Ok(serde_json::from_slice(&output.stdout)?))
        .trying("run the confinement self-test")?;
    if sandbox == SandboxMode::Require && !found.is_complete() {
        return Err(Error::Machine(format!(
            "these programs have to run confined, and that cannot be met here. This system offers: {found}. \
             To run them all the same, pass --sandbox auto"
        )));
    }
    Ok(found)
}
