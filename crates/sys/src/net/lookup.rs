//! The C library's resolver. Both calls wait, so they belong on the pool.

use std::io;
use std::net::{IpAddr, SocketAddr};

use dns_lookup::{AddrInfoHints, LookupError};

/// glibc's, which the `libc` crate lacks.
const EAI_ADDRFAMILY: i32 = -9;

/// A negative errno, or the number that libuv gives an `EAI_` code.
#[derive(Clone, Copy, Debug)]
pub struct LookupFailure(pub i32);

impl From<LookupError> for LookupFailure {
    fn from(error: LookupError) -> Self {
        Self(match error.error_num() {
            EAI_ADDRFAMILY => -3000,
            libc::EAI_AGAIN => -3001,
            libc::EAI_BADFLAGS => -3002,
            libc::EAI_FAIL => -3004,
            libc::EAI_FAMILY => -3005,
            libc::EAI_MEMORY => -3006,
            libc::EAI_NODATA => -3007,
            libc::EAI_NONAME => -3008,
            libc::EAI_OVERFLOW => -3009,
            libc::EAI_SERVICE => -3010,
            libc::EAI_SOCKTYPE => -3011,
            _ => crate::errno::of(&io::Error::from(error)),
        })
    }
}

/// The addresses of `host`, in the resolver's order. `version` is 4, 6 or 0 for both; `flags` are `AI_` flags.
pub fn lookup_addresses(host: &str, version: u32, flags: i32) -> Result<Vec<IpAddr>, LookupFailure> {
    let address = match version {
        4 => libc::AF_INET,
        6 => libc::AF_INET6,
        _ => libc::AF_UNSPEC,
    };
    let hints = AddrInfoHints { flags, address, socktype: libc::SOCK_STREAM, protocol: 0 };
    let entries = dns_lookup::getaddrinfo(Some(host), None, Some(hints))?;
    let addresses: Vec<_> = entries.flatten().map(|entry| entry.sockaddr.ip()).collect();
    if addresses.is_empty() { Err(LookupError::new(libc::EAI_NODATA).into()) } else { Ok(addresses) }
}

/// The host name and service name of `endpoint`.
pub fn lookup_names(endpoint: SocketAddr) -> Result<(String, String), LookupFailure> {
    Ok(dns_lookup::getnameinfo(&endpoint, libc::NI_NAMEREQD)?)
}
