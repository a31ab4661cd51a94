//! The part of the command line that is about pages.

use std::path::Path;

use gyre_browser::{Page, PageKind};
use gyre_node::{CommandLine, Entry, OPTIONS, Scope};

/// The page that the command line asks for, if it asks for one. The error is a message for the user.
pub(crate) fn page_of(command_line: &CommandLine) -> Result<Option<Page>, String> {
    let file = command_line.arguments.first().filter(|_| command_line.entry() == Entry::File).map(Path::new);
    let Some(file) = file.filter(|file| PageKind::of(file) == PageKind::Document || command_line.has("--browser"))
    else {
        return match OPTIONS.iter().find(|option| option.scope == Scope::Page && command_line.has(option.name)) {
            Some(option) => Err(format!("{} is for pages: give an .html file, or --browser and a script", option.name)),
            None => Ok(None),
        };
    };
    if let Some(extra) = command_line.arguments.get(1) {
        return Err(format!("a page takes no arguments, and options go before it: {extra}"));
    }
    let page = Page::new(file);
    Ok(Some(Page {
        input: command_line.value("--input").map(Into::into),
        geolocation: command_line.value("--geolocation").map(position).transpose()?,
        refresh_rate: command_line.value("--refresh-rate").map_or(Ok(page.refresh_rate), refresh_rate)?,
        fails_on_error: command_line.has("--fail-on-error"),
        exposes_internals: command_line.has("--expose-internals"),
        ..page
    }))
}

fn position(text: &str) -> Result<(f64, f64), String> {
    let degrees = |text: &str, limit: f64| text.trim().parse::<f64>().ok().filter(|degrees| degrees.abs() <= limit);
    let position =
        text.split_once(',').and_then(|(latitude, longitude)| degrees(latitude, 90.0).zip(degrees(longitude, 180.0)));
    position.ok_or_else(|| format!("--geolocation takes LAT,LON in degrees, such as 52.52,13.405, not {text}"))
}

fn refresh_rate(text: &str) -> Result<f64, String> {
    let rate = text.parse().ok().filter(|rate| Page::REFRESH_RATES.contains(rate));
    rate.ok_or_else(|| format!("--refresh-rate takes frames a second from 1 to 1000, not {text}"))
}
