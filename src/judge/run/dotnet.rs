//! Finds the .NET SDK. Its compiler is started directly, because MSBuild would run a project's own tasks.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The language that it takes over from Mono.
pub const KEY: &str = "csharp";

/// For `dotnet.toml`. `None` if there is no `dotnet`, or only a runtime.
pub fn placeholders() -> Option<Vec<(&'static str, OsString)>> {
    let stated = || Some(Path::new(&std::env::var_os("DOTNET_ROOT")?).join("dotnet"));
    let host = which::which("dotnet")
        .ok()
        .or_else(stated)?
        .canonicalize()
        .ok()?;
    let root = host.parent()?;
    let compiler = matching(root, "sdk/*/Roslyn/bincore/csc.dll").pop()?;
    let library = matching(root, "packs/Microsoft.NETCore.App.Ref/*/ref/net*").pop()?;
    let version = library.file_name()?.to_str()?.trim_start_matches("net");
    let assemblies = matching(&library, "*.dll");
    let names: Vec<_> = assemblies
        .iter()
        .filter_map(|path| path.file_name())
        .collect();
    Some(vec![
        ("dotnet", root.into()),
        ("csc", compiler.into()),
        ("framework", format!("{version}.0").into()),
        ("assemblies", names.join(",".as_ref())),
        ("library", library.into()),
    ])
}

/// The newest version last.
fn matching(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let pattern = format!(
        "{}/{pattern}",
        glob::Pattern::escape(&folder.to_string_lossy())
    );
    let mut paths: Vec<PathBuf> = glob::glob(&pattern)
        .into_iter()
        .flatten()
        .flatten()
        .collect();
    paths.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
    paths
}
