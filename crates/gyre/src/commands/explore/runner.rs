//! Runs each trial as a process of its own, so that no run leaves anything behind for the next.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use gyre_control::{Ending, Outcome, Record, Runner, Trial};
use gyre_sys::signal::{self, InterruptTrap};
use indicatif::ProgressBar;
use tempfile::TempDir;

const SIGKILL: i32 = 9;
/// How often to look for an interrupt or an overrun.
const CHECK_PERIOD: Duration = Duration::from_millis(20);
/// Of a longer output, only the end is kept.
const LONGEST_OUTPUT: u64 = 64 << 20;

pub struct Processes {
    executable: PathBuf,
    /// The command line of a plain run.
    words: Vec<String>,
    folder: TempDir,
    runs: AtomicU64,
    interrupt: InterruptTrap,
    pub bar: ProgressBar,
}

impl Processes {
    pub fn new(words: Vec<String>, bar: ProgressBar) -> io::Result<Self> {
        let (executable, folder) = (std::env::current_exe()?, TempDir::with_prefix("gyre-explore-")?);
        Ok(Self { executable, words, folder, runs: AtomicU64::new(0), interrupt: InterruptTrap::set(), bar })
    }

    fn wait(&self, mut child: Child, start: Instant, limit: Duration) -> io::Result<Ending> {
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(status.signal().map_or_else(|| Ending::Exit(status.code().unwrap_or(1)), Ending::Signal));
            }
            let is_interrupted = self.interrupt.has_sprung();
            if is_interrupted || start.elapsed() > limit {
                // Its whole group, so that its children go too.
                signal::send(-child.id().cast_signed(), SIGKILL).or_else(|_| child.kill())?;
                child.wait()?;
                return if is_interrupted { Err(io::ErrorKind::Interrupted.into()) } else { Ok(Ending::TimedOut) };
            }
            gyre_sys::child::wait_for_end(&child, CHECK_PERIOD)?;
        }
    }
}

impl Runner for Processes {
    fn run(&self, trial: &Trial, limit: Duration) -> io::Result<Outcome> {
        let file = format!("{}/{}", self.folder.path().display(), self.runs.fetch_add(1, Ordering::Relaxed));
        fs::write(&file, trial.to_json())?;
        let (stdout, stderr) = (tempfile::tempfile_in(&self.folder)?, tempfile::tempfile_in(&self.folder)?);
        let start = Instant::now();
        let child = Command::new(&self.executable)
            .arg(format!("{}={file}", Trial::OPTION))
            .args(&self.words)
            .stdin(Stdio::null())
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .process_group(0)
            .spawn()?;
        let (ending, took) = (self.wait(child, start, limit)?, start.elapsed());
        let record = Record::parse(&fs::read(Trial::record_of(&file)).unwrap_or_default());
        let _ = (fs::remove_file(Trial::record_of(&file)), fs::remove_file(file));
        Ok(Outcome { ending, record, stdout: contents(stdout)?, stderr: contents(stderr)?, took })
    }

    fn progress(&self) {
        self.bar.inc(1);
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST_OUTPUT)))?;
    file.take(LONGEST_OUTPUT).read_to_end(&mut bytes).map(|_| bytes)
}
