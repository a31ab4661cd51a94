//! Pages: the DOM and the Web APIs on the browser's event loop.
//!
//! Rust keeps the order of tasks (`driver`), the tree with its parser and selectors (`tree`), CSS syntax (`style`) and
//! the page's folder (`net`). JavaScript keeps the objects that pages see.
//!
//! Each frame and worker is a realm with its own copy of the JavaScript, except `browser/loop/*` and `browser/tree/*`,
//! of which a thread has one. A node that a script has touched has a *record* (`browser/tree/records`): `recordOf(node)`
//! gives it, and it has `object`, `document`, `parent`, `isConnected`, `attribute(name)` and a `state` that is the
//! element class's own.
//!
//! # Adding an API
//! - **A global:** list it in `window/globals.js`, or for workers too in `realm/globals.js`. It loads on first use.
//! - **An element class:** extend `HTMLElement` of `browser/html/element`, list the class in `html/names.js`, and call
//!   `defineElement(Class, steps)` of `browser/html/define`, which describes the steps. No constructor runs. `reflect`
//!   there makes the properties that mirror attributes.
//! - **A task:** `queueTask(source, steps, delayMs)` and `cancelTask(id)` of `browser/loop`, with one of its `SOURCE`s.
//!   A task holds the page open until it has run; for anything else, `hold()` returns the function that lets go.
//! - **A page's callback:** `invoke(callback, receiver, args)` of `browser/loop` reports what it throws and then
//!   performs the microtask checkpoint, if that is due.
//! - **An event:** `fire(target, type, init)` of `browser/events/target`, or `fireEvent(target, event)`.
//! - **A resource:** `loadResource(url, mode, done)` of `browser/net/resource` calls `done` in a networking task.
//!   `record.document.delayLoad()` puts off the `load` event until the function that it returns is called.
//! - **The command line's settings:** `settings` of `browser/loop`, such as `geolocation`.

mod canvas;
#[cfg(test)]
mod damage;
mod driver;
mod media;
mod net;
mod page;
mod realm;
mod style;
mod tree;
mod worker;

pub use net::ORIGIN;
pub use page::{Page, PageKind, start};

const BINDINGS: &[gyre_engine::Binding] = &[
    canvas::BINDING,
    driver::BINDING,
    media::BINDING,
    net::BINDING,
    page::BINDING,
    realm::BINDING,
    style::BINDING,
    tree::BINDING,
    tree::PARSER_BINDING,
    worker::BINDING,
    // One line for each, so that additions merge.
];
