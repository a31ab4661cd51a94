//! The methods that a server accepts and the field names worth sharing. JS holds each as a ready string, by index.

pub const METHODS: &[&str] = &[
    "GET",
    "POST",
    "PUT",
    "DELETE",
    "HEAD",
    "OPTIONS",
    "PATCH",
    "CONNECT",
    "ACL",
    "BIND",
    "CHECKOUT",
    "COPY",
    "LINK",
    "LOCK",
    "M-SEARCH",
    "MERGE",
    "MKACTIVITY",
    "MKCALENDAR",
    "MKCOL",
    "MOVE",
    "NOTIFY",
    "PROPFIND",
    "PROPPATCH",
    "PURGE",
    "QUERY",
    "REBIND",
    "REPORT",
    "SEARCH",
    "SOURCE",
    "SUBSCRIBE",
    "TRACE",
    "UNBIND",
    "UNLINK",
    "UNLOCK",
    "UNSUBSCRIBE",
];

/// Most frequent first.
pub const COMMON_FIELDS: &[&str] = &[
    "Host",
    "Connection",
    "Accept",
    "User-Agent",
    "Content-Type",
    "Content-Length",
    "Date",
    "Keep-Alive",
    "Accept-Encoding",
    "Accept-Language",
    "Transfer-Encoding",
    "Authorization",
    "Cookie",
    "Cache-Control",
    "Referer",
    "Origin",
    "ETag",
    "Server",
    "Set-Cookie",
    "Vary",
    "Content-Encoding",
    "Last-Modified",
    "Location",
    "If-None-Match",
    "If-Modified-Since",
    "Upgrade",
    "X-Forwarded-For",
    "X-Forwarded-Proto",
];

/// Twice the name's index in [`COMMON_FIELDS`], plus one if it is spelt in lower case.
pub fn common_field(name: &[u8]) -> Option<usize> {
    let index = COMMON_FIELDS.iter().position(|common| name.eq_ignore_ascii_case(common.as_bytes()))?;
    if name == COMMON_FIELDS[index].as_bytes() {
        return Some(index * 2);
    }
    (!name.iter().any(u8::is_ascii_uppercase)).then_some(index * 2 + 1)
}
