//! One handle for every byte stream: TCP, Unix sockets, pipes and terminals, with TLS on top when asked.
//! `index.js` is its face in JS, and holds the `Rc<Stream>` as `handle.native`.
//!
//! # Order (libuv 1.52)
//! - A write is tried at once. What the kernel refuses is copied to a queue, whose emptying is reported from poll.
//! - Data, the end of input, accepted connections and the outcome of a connect come in poll.
//! - A shutdown with nothing queued, and a connect refused at once, complete in the pending phase.
//! - Closing releases the descriptor at once and reports in the closing phase.
//!
//! # Taking input without an allocation
//! Plaintext is read into one array for the whole thread, `readArea`, and `onData` is told only the count. A parser
//! sets its own `onData` and passes the area to its natives; it must keep any bytes that it cannot use yet.
//!
//! # Writing from Rust
//! `stream.write(cx, bytes, more)` is what the JS writes call. It gives the number of bytes left queued.
