//! Byte streams, datagrams and the system's resolver. Nothing here waits unless its name or its comment says so.

mod datagram;
mod descriptor;
mod lookup;
mod loopback;
mod outbox;
mod read_batch;
mod ring;
mod send_batch;
mod socket;

pub use datagram::{DatagramOptions, DatagramSetting, Membership};
pub(crate) use descriptor::borrow_numbered;
pub use descriptor::{Descriptor, FileKind, Received, classify, write_all_waiting};
pub use lookup::{LookupFailure, lookup_addresses, lookup_names};
pub use loopback::has_unsent_bytes;
pub use outbox::Outbox;
pub use read_batch::{EarlyRead, ReadBatch};
pub use ring::RING_SIZE;
pub use rustix::io::Errno;
pub use send_batch::{SendBatch, SendRoom, Shortfall};
pub use socket::{BindOptions, Listener, parse_endpoint, show_address};
