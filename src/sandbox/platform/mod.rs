//! Everything that differs between operating systems.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod procfs;
#[cfg(target_os = "linux")]
mod syscalls;
#[cfg(target_os = "linux")]
pub use {linux::*, procfs::*, syscalls::Filters};

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
pub use macos::*;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("tempter runs on Linux and macOS; on Windows, use WSL2");
