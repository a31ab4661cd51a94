//! The addresses of the network interfaces that are up.

use std::ffi::CStr;
use std::io;
use std::net::IpAddr;

pub struct Interface {
    pub name: String,
    pub address: IpAddr,
    pub netmask: IpAddr,
    pub mac: [u8; 6],
    pub is_loopback: bool,
    pub scope: u32,
}

enum Address {
    Ip(IpAddr, u32),
    Hardware([u8; 6]),
    Other,
}

/// # Safety
/// `address` must be null or point to an address as long as its family says.
unsafe fn read_address(address: *const libc::sockaddr) -> Address {
    // SAFETY: each cast is to the type of the family that was just read.
    unsafe {
        match address.as_ref().map(|address| i32::from(address.sa_family)) {
            Some(libc::AF_INET) => Address::Ip(
                address.cast::<libc::sockaddr_in>().read_unaligned().sin_addr.s_addr.to_ne_bytes().into(),
                0,
            ),
            Some(libc::AF_INET6) => {
                let address = address.cast::<libc::sockaddr_in6>().read_unaligned();
                Address::Ip(address.sin6_addr.s6_addr.into(), address.sin6_scope_id)
            }
            Some(libc::AF_PACKET) => {
                let [mac @ .., _, _] = address.cast::<libc::sockaddr_ll>().read_unaligned().sll_addr;
                Address::Hardware(mac)
            }
            _ => Address::Other,
        }
    }
}

/// The name, flags, address and netmask of each entry.
fn entries() -> io::Result<Vec<(String, i32, Address, Address)>> {
    let mut first = std::ptr::null_mut();
    // SAFETY: the list that the call makes stays valid until it is freed, and nothing of it is kept.
    unsafe {
        crate::errno::check(libc::getifaddrs(&mut first))?;
        let copy = |entry: &libc::ifaddrs| {
            let name = CStr::from_ptr(entry.ifa_name).to_string_lossy().into_owned();
            (name, entry.ifa_flags as i32, read_address(entry.ifa_addr), read_address(entry.ifa_netmask))
        };
        let entries = std::iter::successors(first.as_ref(), |entry| entry.ifa_next.as_ref()).map(copy).collect();
        libc::freeifaddrs(first);
        Ok(entries)
    }
}

pub fn interfaces() -> io::Result<Vec<Interface>> {
    const RUNNING: i32 = libc::IFF_UP | libc::IFF_RUNNING;
    let entries = entries()?;
    // An alias such as `eth0:1` has the hardware address of `eth0`.
    let mac_of = |alias: &str| {
        entries.iter().find_map(|entry| match entry {
            (name, _, Address::Hardware(mac), _) if alias.split(':').next() == Some(name) => Some(*mac),
            _ => None,
        })
    };
    let interfaces = entries.iter().filter_map(|entry| match *entry {
        (ref name, flags, Address::Ip(address, scope), Address::Ip(netmask, _)) if flags & RUNNING == RUNNING => {
            let (mac, is_loopback) = (mac_of(name).unwrap_or_default(), flags & libc::IFF_LOOPBACK != 0);
            Some(Interface { name: name.clone(), address, netmask, mac, is_loopback, scope })
        }
        _ => None,
    });
    Ok(interfaces.collect())
}
