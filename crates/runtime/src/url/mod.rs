//! URL parsing by Ada. A URL crosses into JavaScript as its serialization alone.

use ada_url::{Idna, Url};
use gyre_engine::{Binding, Cx, Error, IntoJs, Latin1, Result, Str, Value, binding};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub(crate) const BINDING: Binding = binding!(
    pure "url",
    [parse, can_parse, origin, with_part, domain_to_ascii, domain_to_unicode, idna_to_ascii, percent_decode, form_encode]
);

/// `undefined` if it is not a URL.
fn parse<'s>(cx: &mut Cx<'s>, input: Str<'s>, base: Option<Str<'s>>) -> Result<Value<'s>> {
    let base = base.map(|base| base.to_utf8(cx));
    let parsed = Url::parse(input.to_utf8(cx), base.as_deref()).ok();
    parsed.as_ref().map(|url| Latin1(url.href())).into_js(cx)
}

fn can_parse(cx: &mut Cx, input: Str, base: Option<Str>) -> Result<bool> {
    Ok(Url::can_parse(&input.to_utf8(cx), base.map(|base| base.to_utf8(cx)).as_deref()))
}

fn reparse(href: &str) -> Result<Url> {
    Url::parse(href, None).map_err(|_| Error::type_error("Invalid URL").with_code("ERR_INVALID_URL"))
}

fn origin(_: &mut Cx, href: String) -> Result<String> {
    Ok(reparse(&href)?.origin())
}

/// `part` is a position in `PARTS` of index.js. As the standard says, a value that cannot be set changes nothing.
fn with_part(_: &mut Cx, href: String, part: u8, value: String) -> Result<String> {
    let mut url = reparse(&href)?;
    let text = Some(value.as_str());
    match part {
        0 => _ = url.set_protocol(&value),
        1 => _ = url.set_username(text),
        2 => _ = url.set_password(text),
        3 => _ = url.set_host(text),
        4 => _ = url.set_hostname(text),
        5 => _ = url.set_port(text),
        6 => _ = url.set_pathname(text),
        7 => url.set_search(text),
        _ => url.set_hash(text),
    }
    Ok(url.href().to_owned())
}

/// Empty if `domain` is not a host.
fn domain_to_ascii(_: &mut Cx, domain: String) -> Result<String> {
    let mut url = reparse("ws://host")?;
    Ok(url.set_hostname(Some(&domain)).map_or_else(|()| String::new(), |()| url.hostname().to_owned()))
}

fn domain_to_unicode(cx: &mut Cx, domain: String) -> Result<String> {
    let host = domain_to_ascii(cx, domain)?;
    Ok(if host.is_empty() { host } else { Idna::unicode(&host) })
}

/// The mapping alone, without the host parser's checks and its reading of IPv4 numbers.
fn idna_to_ascii(_: &mut Cx, domain: String) -> Result<String> {
    Ok(Idna::ascii(&domain))
}

/// A stray `%` stays, and bytes that are not UTF-8 become U+FFFD.
fn percent_decode(cx: &mut Cx, text: Str) -> Result<String> {
    Ok(percent_encoding::percent_decode_str(&text.to_utf8(cx)).decode_utf8_lossy().into_owned())
}

/// https://url.spec.whatwg.org/#concept-urlencoded-serializer
fn form_encode(cx: &mut Cx, text: Str) -> Result<Latin1<String>> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'*').remove(b'-').remove(b'.').remove(b'_');
    let text = text.to_utf8(cx);
    Ok(Latin1(utf8_percent_encode(&text, ESCAPED).map(|piece| if piece == "%20" { "+" } else { piece }).collect()))
}
