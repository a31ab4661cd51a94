//! The files and lines that sites name, made fit to show.

use std::path::{Component, Path, PathBuf};

use gyre_loop::Site;
use percent_encoding::percent_decode_str;

fn path_in_url(url: &str) -> String {
    percent_decode_str(url.split(['?', '#']).next().unwrap_or(url)).decode_utf8_lossy().into_owned()
}

/// Control characters would act on a terminal, so they are written as escapes.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// Names files from the folder in which the user started gyre.
pub struct Sources {
    folder: PathBuf,
    /// A page's origin, and the folder that it serves.
    page: Option<(&'static str, PathBuf)>,
}

impl Sources {
    pub fn new(folder: PathBuf, page: Option<(&'static str, PathBuf)>) -> Self {
        Self { folder, page }
    }

    /// The path for an engine's file name, which for an ES module or a page is a URL. Any other name is left as it is.
    pub fn path(&self, file: &str) -> String {
        let served = self.page.as_ref().and_then(|(origin, folder)| {
            let path = PathBuf::from(path_in_url(file.strip_prefix(origin)?.strip_prefix('/')?));
            let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            stays_inside.then(|| folder.join(path).to_string_lossy().into_owned())
        });
        served.or_else(|| file.strip_prefix("file://").map(path_in_url)).unwrap_or_else(|| file.into())
    }

    pub fn name(&self, site: &Site) -> String {
        self.file_name(&site.file)
    }

    pub fn file_name(&self, file: &str) -> String {
        let path = self.path(file);
        printable(Path::new(&path).strip_prefix(&self.folder).ok().and_then(Path::to_str).unwrap_or(&path))
    }

    /// Such as `app.js:12`.
    pub fn place(&self, site: &Site) -> String {
        format!("{}:{}", self.name(site), site.line)
    }

    /// The text of the site's line, if it is in a file.
    pub fn line(&self, site: &Site) -> Option<String> {
        let text = self.text(&site.file)?;
        let mut lines = text.split(['\n', '\r', '\u{2028}', '\u{2029}']);
        lines.nth(site.line.checked_sub(1)? as usize).map(String::from)
    }

    /// The engine gives the head of `for (;;)` no position, so a sample there has that of the statement before.
    pub(crate) fn bare_loop_after(&self, site: &Site) -> Option<Site> {
        let text = self.text(&site.file)?;
        let mut lines = (1..).zip(text.lines()).skip(site.line.checked_sub(1)? as usize);
        let is_loop =
            |line: &str| line.split(|c: char| !c.is_alphanumeric()).any(|word| word == "for" || word == "while");
        lines.next().filter(|(_, line)| !is_loop(line.split("//").next().unwrap_or(line)))?;
        let (line, next) = lines.find(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with("//"))?;
        let column = (next.len() - next.trim_start().len() + 1) as u32;
        next.replace([' ', '\t'], "").starts_with("for(;;)").then(|| Site { file: site.file.clone(), line, column })
    }

    /// What is in the file of that name, if there is one, without a BOM or CRLF.
    pub fn text(&self, file: &str) -> Option<String> {
        // A script can be given any name, also that of a terminal or a pipe.
        let path = Some(PathBuf::from(self.path(file))).filter(|path| path.is_absolute() && path.is_file())?;
        let bytes = std::fs::read(path).ok()?;
        Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }
}
