//! Where a command's results go: standard error, and files that are written whole or not at all.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use gyre::Program;
use tempfile::NamedTempFile;

/// Writes to standard error even if the program has made it non-blocking. With that closed, there is nobody to tell.
pub fn say(text: &str) {
    let _ = gyre_sys::net::write_all_waiting(2, text.as_bytes());
}

pub struct OutputFile {
    /// As the user typed it.
    pub name: String,
    /// Absolute, since the program may change its folder, and with links followed, so that they stay links.
    path: PathBuf,
}

impl OutputFile {
    /// Fails now if the file could not be written after the run.
    pub fn new(name: &str, program: &Program) -> Result<Self, String> {
        let fault = |error: io::Error| format!("cannot write {name}: {error}");
        let path = std::fs::canonicalize(name).or_else(|_| std::path::absolute(name)).map_err(fault)?;
        let source = program.command_line().arguments.first().and_then(|file| std::fs::canonicalize(file).ok());
        if source.as_ref() == Some(&path) {
            return Err(format!("cannot write {name}: it is the program to run"));
        }
        if path.is_dir() || name.ends_with('/') {
            return Err(fault(io::ErrorKind::IsADirectory.into()));
        }
        let file = Self { name: name.into(), path };
        if !file.is_device() {
            file.draft().map_err(|error| fault(error.kind().into()))?;
        }
        Ok(file)
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            fill(&mut out).and_then(|()| out.flush())
        };
        let written = if self.is_device() {
            File::options().append(true).open(&self.path).and_then(|device| fill(&device))
        } else {
            self.draft().and_then(|draft| {
                fill(draft.as_file())?;
                // Some file systems report a full disk only now.
                draft.as_file().sync_data()?;
                draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
            })
        };
        written.map_err(|error| format!("cannot write {}: {error}", self.name))
    }

    /// A pipe or a terminal must be written to, not replaced.
    fn is_device(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let permissions = self.path.metadata().map_or(Permissions::from_mode(0o666), |old| old.permissions());
        let folder = self.path.parent().unwrap_or(Path::new("/"));
        tempfile::Builder::new().prefix(".gyre").permissions(permissions).tempfile_in(folder)
    }
}
