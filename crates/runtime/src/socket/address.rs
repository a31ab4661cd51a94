//! IP addresses as text, and lookups on the pool.

use std::net::IpAddr;

use gyre_engine::{Cx, Function, IntoJs, Result, Str, Value};
use gyre_sys::net::{self, LookupFailure};

use crate::{Lane, OrOsError, submit};

/// An IPv6 address may have a `%zone`, which is dropped.
fn parse(text: &str) -> Option<IpAddr> {
    let Some((address, zone)) = text.split_once('%') else { return text.parse().ok() };
    let is_zone = !zone.is_empty() && zone.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.:".contains(&byte));
    address.parse().ok().filter(|_| is_zone).map(IpAddr::V6)
}

/// 4, 6, or 0 for anything else.
pub(super) fn ip_version(cx: &mut Cx, text: Str) -> Result<i32> {
    Ok(parse(&text.to_utf8(cx)).map_or(0, |address| if address.is_ipv4() { 4 } else { 6 }))
}

pub(super) fn canonical_address(_: &mut Cx, text: String) -> Result<Option<String>> {
    Ok(parse(&text).map(|address| address.to_string()))
}

/// 32 digits. An IPv4 address is in its mapped form.
pub(super) fn address_as_hex(_: &mut Cx, text: String) -> Result<Option<String>> {
    let address = parse(&text).map(|address| match address {
        IpAddr::V4(address) => address.to_ipv6_mapped(),
        IpAddr::V6(address) => address,
    });
    Ok(address.map(|address| format!("{:032x}", address.to_bits())))
}

/// What was found, or the failure as a number.
struct Answer<T>(std::result::Result<T, LookupFailure>);

impl<T: IntoJs> IntoJs for Answer<T> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        match self.0 {
            Ok(found) => found.into_js(cx),
            Err(LookupFailure(number)) => number.into_js(cx),
        }
    }
}

pub(super) fn lookup_addresses(cx: &mut Cx, host: String, version: u32, flags: i32, callback: Function) -> Result<()> {
    let host = if host.is_ascii() { host } else { ada_url::Idna::ascii(&host) };
    submit(cx, Lane::Lookup, "dns.lookup", callback, move || {
        let addresses = net::lookup_addresses(&host, version, flags);
        Ok(Answer(addresses.map(|addresses| addresses.iter().map(IpAddr::to_string).collect::<Vec<_>>())))
    })
}

pub(super) fn lookup_names(cx: &mut Cx, address: String, port: u16, callback: Function) -> Result<()> {
    let endpoint = net::parse_endpoint(&address, port).or_os_error("getnameinfo")?;
    submit(cx, Lane::Lookup, "dns.lookupService", callback, move || Ok(Answer(net::lookup_names(endpoint))))
}
