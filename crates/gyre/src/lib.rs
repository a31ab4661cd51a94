//! gyre is a JavaScript runtime whose event loop can be seen, controlled and replayed.
//!
//! A [`Program`] says what to run: a Node program or a page, with your functions as globals. Starting it gives a
//! [`Runtime`], whose loop runs on the calling thread, to its end or one turn at a time.
//!
//! ```
//! use gyre::Program;
//!
//! let mut runtime = Program::source("async function total(id) { return add(await price(id), 1) }")
//!     .function("add", |a: f64, b: f64| a + b)
//!     .async_function("price", |id: String| async move { id.parse::<f64>() })
//!     .start()?;
//!
//! assert_eq!(runtime.call::<f64>("total", ("41",))?, 42.0);
//! assert!(runtime.call::<f64>("total", ("pear",)).unwrap_err().to_string().contains("invalid float literal"));
//! assert_eq!(runtime.run(), 0);
//! # Ok::<(), gyre::Error>(())
//! ```
//!
//! On a virtual clock an hour takes no time, and [`Program::on_event`] hears what the loop does meanwhile:
//!
//! ```
//! use gyre::{Event, Kind, Program};
//!
//! let (send, lines) = std::sync::mpsc::channel();
//! let mut runtime = Program::source("setTimeout(() => {}, 3_600_000)")
//!     .virtual_time()
//!     .on_event(move |_time, event| {
//!         if let Event::Scheduled { kind: Kind::Timer, site: Some(site), .. } = event {
//!             send.send(site.line).unwrap();
//!         }
//!     })
//!     .start()?;
//!
//! while runtime.turn() {}
//! assert_eq!(runtime.now().as_secs(), 3600);
//! assert_eq!(lines.try_recv(), Ok(1));
//! # Ok::<(), gyre::Error>(())
//! ```
//!
//! # Values
//!
//! Nothing is coerced: an argument of the wrong type is a `TypeError`, and so is `1.5` for an integer.
//!
//! | Rust | JavaScript |
//! |---|---|
//! | `bool`, `String`; `&str` on the way in | boolean, string |
//! | `f64`, `i32`, `i64`, `u16`, `u32`, `u64`, `usize` | number, so an integer is exact up to 2<sup>53</sup> |
//! | `Option<T>` | `T`, or else `undefined` (from JavaScript, `null` too) |
//! | `Vec<T>`, tuples | array |
//! | `Vec<u8>` | `Uint8Array` |
//! | [`Json<T>`] | whatever serde and JSON can carry |
//! | `()` | `undefined`. As the result of [`Runtime::eval`] or [`Runtime::call`] it discards any value |

#![deny(missing_docs)]

mod error;
mod events;
mod functions;
mod json;
mod library;
mod page;
mod program;
mod runtime;
mod steering;

pub use error::Error;
pub use functions::{Handler, Returned};
pub use gyre_browser::{Page, PageKind};
pub use gyre_loop::browser::{RenderStep, Source};
pub use gyre_loop::{Event, Instant, Kind, Observer, Phase, Site, Ticket};
pub use gyre_node::CommandLine;
pub use json::Json;
pub use program::Program;
pub use runtime::Runtime;
