//! The judge's end of one helper.

use std::fs::File;
use std::io::{self, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::protocol::{self, Job, JobResult};
use super::{Outcome, named_files};
use tempter_plumbing::cleanup::{self, Undo};

/// A program just copied is "busy" while another thread's fork holds its descriptor.
const BUSY_TRIES: u32 = 100;
const BUSY_PAUSE: Duration = Duration::from_millis(10);

pub struct Worker {
    helper: BufReader<UnixStream>,
    /// Standard input is a file and not a pipe, so nothing can deadlock and nothing need be read.
    input: File,
    input_path: PathBuf,
    last_job: Option<Job>,
    _undo: Undo,
}

impl Worker {
    pub fn start(folder: &Path) -> io::Result<Self> {
        let (input, input_path) = tempfile::Builder::new()
            .prefix("input-")
            .tempfile_in(folder)?
            .keep()?;
        let (ours, theirs) = UnixStream::pair()?;
        let line = ours.try_clone()?;
        let ((), undo) = cleanup::guarded(|| {
            let mut command = Command::new(std::env::current_exe()?);
            command
                .arg(tempter_sandbox::SERVE)
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            // In a group of its own, it survives a signal to the judge's group and can clean up.
            let mut child = command.process_group(0).spawn()?;
            let hang_up = move || {
                let _ = line.shutdown(Shutdown::Both);
                let _ = child.wait();
            };
            Ok(((), hang_up))
        })?;
        Ok(Self {
            helper: BufReader::new(ours),
            input,
            input_path,
            last_job: None,
            _undo: undo,
        })
    }

    /// Runs the job on `input`, which it is allowed to open by name as well.
    pub fn run(&mut self, mut job: Job, input: &[u8]) -> io::Result<Outcome> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        job.stdin = self.input_path.clone().into();
        job.guards.read.push(job.stdin.clone());
        let folder = self.input_path.with_extension("files");
        if job.files.are_used() {
            named_files::lay_out(&mut job, &folder, input)?;
        }
        let mut outcome = self.send(&job)?;
        named_files::collect(&job, &folder, &mut outcome)?;
        Ok(outcome)
    }

    fn send(&mut self, job: &Job) -> io::Result<Outcome> {
        let mut message = Vec::new();
        if self.last_job.as_ref() != Some(job) {
            message = serde_json::to_vec(job)?;
            self.last_job = Some(job.clone());
        }
        for _ in 1..BUSY_TRIES {
            match self.exchange(&message) {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(BUSY_PAUSE);
                }
                outcome => return outcome,
            }
        }
        self.exchange(&message)
    }

    fn exchange(&mut self, job: &[u8]) -> io::Result<Outcome> {
        let lost = |_| io::Error::other("the helper process has gone");
        protocol::send(self.helper.get_ref(), protocol::JOB, job).map_err(lost)?;
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            match protocol::receive(&mut self.helper).map_err(lost)? {
                (protocol::STDOUT, bytes) => stdout.extend(bytes),
                (protocol::STDERR, bytes) => stderr.extend(bytes),
                (_, result) => {
                    let (ending, usage) = serde_json::from_slice::<JobResult>(&result)??;
                    return Ok(Outcome {
                        ending,
                        usage,
                        stdout,
                        stderr,
                    });
                }
            }
        }
    }
}
