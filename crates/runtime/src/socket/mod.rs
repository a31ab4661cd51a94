//! One handle for every byte stream: TCP, Unix sockets, pipes and terminals, with TLS on top when asked.
//! `index.js` is its face in JS, and holds the `Rc<Stream>` as `handle.native`.
//!
//! # Order (libuv 1.52)
//! - A write is tried at once, unless it is part of a [`burst`]. What the kernel refuses is copied to a queue, whose emptying is reported from poll.
//! - Data, the end of input, accepted connections and the outcome of a connect come in poll.
//! - A shutdown with nothing queued, and a connect refused at once, complete in the pending phase.
//! - Closing releases the descriptor at once and reports in the closing phase.
//!
//! # Taking input without an allocation
//! Plaintext is read into one array for the whole thread, `readArea`, and `onData` is told only the count. A parser
//! sets its own `onData` and passes the area to its natives; it must keep any bytes that it cannot use yet.

mod address;
mod burst;
mod early;
mod input;
mod output;
mod setup;
mod steering;
mod stream;
mod tls;

use gyre_engine::{Binding, binding};

pub(crate) use early::read_early;
pub(crate) use tls::BINDING as TLS_BINDING;

pub(crate) const BINDING: Binding = binding!(
    "socket",
    [
        address::address_as_hex,
        address::canonical_address,
        address::ip_version,
        address::lookup_addresses,
        address::lookup_names,
        input::limit_reads,
        input::receive_descriptors,
        input::set_read_area,
        input::set_reading,
        output::attach_descriptor,
        output::set_blocking,
        output::shutdown,
        output::write_queue_size,
        setup::abandon_attempt,
        setup::accept_into,
        setup::bind_address,
        setup::bind_path,
        setup::connect_address,
        setup::connect_datagram,
        setup::connect_path,
        setup::descriptor_kind,
        setup::listen,
        setup::local_endpoint,
        setup::open_descriptor,
        setup::peer_endpoint,
        setup::reset_on_close,
        setup::set_keep_alive,
        setup::set_no_delay,
        setup::set_type_of_service,
        setup::type_of_service,
        stream::close,
        stream::create_stream,
        stream::descriptor_of,
        stream::is_referenced,
        stream::set_referenced,
    ],
    pure [
        input::request_sequel,
        output::write_bytes,
        output::write_latin1,
        output::write_utf8,
        stream::bytes_read,
        stream::bytes_written,
    ]
);
