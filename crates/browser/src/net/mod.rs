//! The page's folder, served as its origin. Nothing outside it can be read, by whatever path or link.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use gyre_engine::{Binding, Bytes, Cx, Result, binding};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

pub(crate) const BINDING: Binding = binding!("folder", [read, decode]);

/// Where every page appears to come from. No request for it reaches the network.
pub const ORIGIN: &str = "http://page.localhost";

/// A response is held in memory whole.
const LARGEST_FILE: u64 = 1 << 30;
const ESCAPED_IN_NAMES: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?').add(b'\\');

#[derive(Clone)]
pub(crate) struct Folder {
    /// With no link in it.
    root: PathBuf,
}

impl Folder {
    /// The folder that `file` is really in, and the file's URL.
    pub(crate) fn around(file: &Path) -> io::Result<(Self, String)> {
        let file = file.canonicalize()?;
        let folder = Self { root: file.parent().unwrap_or(&file).into() };
        let name = percent_encode(file.file_name().unwrap_or_default().as_bytes(), ESCAPED_IN_NAMES).to_string();
        folder.open(&name)?;
        Ok((folder, format!("{ORIGIN}/{name}")))
    }

    /// `path` is a URL's, still percent-encoded.
    fn open(&self, path: &str) -> io::Result<std::fs::File> {
        let decoded: Vec<u8> = percent_decode_str(path.trim_start_matches('/')).collect();
        let file = self.root.join(OsStr::from_bytes(&decoded)).canonicalize()?;
        if !file.starts_with(&self.root) {
            return Err(io::ErrorKind::NotFound.into());
        }
        // Opening a FIFO would wait for ever.
        match file.metadata()? {
            metadata if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
            metadata if metadata.len() > LARGEST_FILE => {
                Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is over the limit of 1 GiB"))
            }
            _ => std::fs::File::open(file),
        }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes).map(|_| bytes)
    }
}

/// Nothing for a file that is missing or outside the folder: a page cannot tell which.
fn read(cx: &mut Cx, path: String) -> Result<Option<Vec<u8>>> {
    let Some(folder) = cx.try_state::<Folder>() else { return Ok(None) };
    let explain = |error: &io::Error| {
        if error.kind() == io::ErrorKind::FileTooLarge {
            gyre_sys::say!("gyre: cannot serve {path}: {error}");
        }
    };
    Ok(folder.read(&path).inspect_err(explain).ok())
}

/// A byte order mark decides the encoding, then `label`; the default is UTF-8.
fn decode(cx: &mut Cx, bytes: Bytes, label: Option<String>) -> Result<String> {
    let encoding = label.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(UTF_8);
    Ok(encoding.decode(bytes.get(cx)).0.into_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn only_files_inside_the_folder_are_read() {
        let outside = tempfile::tempdir().unwrap();
        let (site, secret) = (outside.path().join("site"), outside.path().join("site-secret"));
        fs::create_dir(&site).unwrap();
        fs::write(&secret, "secret").unwrap();
        fs::write(site.join("é #1.html"), "page").unwrap();
        symlink(&secret, site.join("out")).unwrap();
        symlink("..", site.join("up")).unwrap();
        symlink("é #1.html", site.join("in")).unwrap();

        let (folder, url) = Folder::around(&site.join("é #1.html")).unwrap();
        assert_eq!(folder.read(&url[ORIGIN.len()..]).unwrap(), b"page");
        assert_eq!(folder.read("/in").unwrap(), b"page");
        let absolute = format!("/%2F{}", secret.display());
        for path in [
            "/../site-secret",
            "/..%2Fsite-secret",
            "/%2e%2e/site-secret",
            "/out",
            "/up/site-secret",
            &absolute,
            "/",
            "/in%00",
        ] {
            assert!(folder.read(path).is_err(), "{path}");
        }
    }
}
