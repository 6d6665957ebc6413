//! The helper process: runs jobs one at a time until the judge hangs up.
//!
//! It has a single thread, so its children may do anything between fork and exec.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;

use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::protocol::{self, Job, JobResult};
use super::{child, platform, supervise};

pub fn serve() -> io::Result<()> {
    child::hide_inherited_descriptors();
    platform::adopt_orphans();

    // `pkill tempter` reaches the helper too, which has to stay for the cleaning up.
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let (exits, notifier) = UnixStream::pair()?;
    exits.set_nonblocking(true)?;
    signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;

    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut filters = platform::Filters::default();
    let mut last_job: Option<Job> = None;
    while let Ok((_, body)) = protocol::receive(&judge) {
        if !body.is_empty() {
            last_job = Some(serde_json::from_slice(&body)?);
        }
        let job = last_job.as_ref().ok_or(io::ErrorKind::InvalidData)?;
        let result: JobResult = match child::spawn(job, &mut filters) {
            Ok(group) => Ok(supervise::watch(group, job, &judge, &exits)?),
            Err(error) => Err(error.into()),
        };
        protocol::send(&judge, protocol::RESULT, &serde_json::to_vec(&result)?)?;
    }
    Ok(())
}
