//! TLS 1.2 and 1.3 on rustls, with no I/O of its own.
//!
//! As in Node, a handshake proves only that the peer holds the key of its certificate. Whether that certificate is
//! to be believed is a second question, [`Session::verify_peer`], and no plaintext moves in either direction until
//! the caller has answered it with [`Session::admit_peer`].

mod chain;
mod context;
mod failure;
mod fields;
mod identity;
mod proof;
mod revocation;
mod secrets;
mod session;
mod tickets;
mod trust;

pub use chain::ChainFault;
pub use context::{Context, Settings};
pub use failure::Failure;
pub use fields::certificate_fields;
pub use identity::Identities;
pub use secrets::LoggedSecret;
pub use session::{Agreement, ClientAuth, Progress, Session};
pub use tickets::Tickets;
pub use trust::{Trust, certificates_in, system_certificates};
