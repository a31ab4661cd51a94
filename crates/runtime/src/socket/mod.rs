//! One handle for every byte stream: TCP, Unix sockets, pipes and terminals, with TLS on top when asked.
//! `index.js` is its face in JS, and holds the `Rc<Stream>` as `handle.native`.
//!
//! # Order (libuv 1.52)
//! - A write is tried at once. What the kernel refuses is copied to a queue, whose emptying is reported from poll.
//! - Data, the end of input, accepted connections and the outcome of a connect come in poll.
//! - A shutdown with nothing queued, and a connect refused at once, complete in the pending phase.
//! - Closing releases the descriptor at once and reports in the closing phase.
//!
//! # From Rust
//! ```text
//! trait Consumer { fn consume(&self, cx, stream: &Rc<Stream>, plaintext: &[u8]) -> Result<()>; }
//!
//! stream.set_consumer(Some(consumer))   // incoming plaintext goes there instead of to `onData`; None undoes it
//! stream.write(cx, &[head, body])       // io::Result<usize>: the bytes left queued; above 0, `onDrain` follows
//! stream.write_queue_size()
//! ```
//! A consumer is called from poll with nothing borrowed, so it may call into JS, write, close the stream or remove
//! itself. It must keep any bytes that it cannot use yet. Starting and stopping reads, the end of input and errors
//! stay with the handle in JS.
