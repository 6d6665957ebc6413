//! Files that a program reads and writes in place of standard input and output.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use super::protocol::Job;
use super::{Ending, Limit, Outcome};

/// Makes `folder` anew with just the job's files, and lets the job run there.
pub fn lay_out(job: &mut Job, folder: &Path, input: &[u8]) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)?;
    // An interpreter is given its source by a path from the old folder.
    for word in &mut job.argv[1..] {
        let path = Path::new(&job.cwd).join(&word);
        if path.exists() {
            *word = path.into();
        }
    }
    job.cwd = folder.into();
    job.guards.read.push(folder.into());
    if let Some(name) = &job.files.input {
        fs::write(folder.join(name), input)?;
        job.stdin = "/dev/null".into();
    }
    // It is made here, so that the program needs no right to make files.
    if let Some(name) = &job.files.output {
        fs::write(folder.join(name), "")?;
        job.guards.write.push(folder.join(name).into());
    }
    Ok(())
}

/// Puts the output file in the place of standard output.
pub fn collect(job: &Job, folder: &Path, outcome: &mut Outcome) -> io::Result<()> {
    let Some(name) = &job.files.output else {
        return Ok(());
    };
    outcome.stdout.clear();
    let (path, limit) = (folder.join(name), job.limits.output.as_u64());
    // Without guards, the program can remove the file, or put a pipe in its place.
    if path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        fs::File::open(path)?
            .take(limit + 1)
            .read_to_end(&mut outcome.stdout)?;
    }
    if outcome.stdout.len() as u64 > limit {
        outcome.ending = Ending::Exceeded(Limit::Output);
    }
    Ok(())
}
