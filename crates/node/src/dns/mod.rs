//! DNS messages, for the resolver in exchange.js.

use std::net::{Ipv4Addr, Ipv6Addr};

use gyre_engine::{Binding, Bytes, Cx, Error, Latin1, Result, binding};
use gyre_runtime::crypto::random;
use simple_dns::rdata::RData;
use simple_dns::{CLASS, Name, Packet, PacketFlag, QTYPE, Question, ResourceRecord, TYPE};

pub(crate) const BINDING: Binding = binding!("dns", [decode_reply, encode_query]);

const ANY: u16 = 255;
const HEADER_BYTES: usize = 12;
const LONGEST_LABEL: usize = 63;
const LONGEST_NAME: usize = 253;

/// The type, the time to live, the numeric fields and the text fields.
type Record = (u16, u32, Vec<u32>, Vec<Latin1<Vec<u8>>>);

/// `None` if `name` cannot be put in a message.
fn encode_query(_: &mut Cx, name: String, record_type: u16) -> Result<Option<Vec<u8>>> {
    let name = if name.is_ascii() { name } else { ada_url::Idna::ascii(&name) };
    let name = name.strip_suffix('.').unwrap_or(&name);
    let has_good_labels = name.is_empty() || name.split('.').all(|label| (1..=LONGEST_LABEL).contains(&label.len()));
    if !has_good_labels || name.len() > LONGEST_NAME {
        return Ok(None);
    }
    let identifier = random::array().map_err(|_| Error::new("The system has no random bytes to give"))?;
    let mut query = Packet::new_query(u16::from_ne_bytes(identifier));
    query.set_flags(PacketFlag::RECURSION_DESIRED);
    let wanted = if record_type == ANY { QTYPE::ANY } else { TYPE::from(record_type).into() };
    query.questions.push(Question::new(Name::new_unchecked(name), wanted, CLASS::IN.into(), false));
    Ok(query.build_bytes_vec().ok())
}

/// The response code and the answers, or `None` if `reply` is malformed or is not to `query`.
fn decode_reply(cx: &mut Cx, query: Bytes, reply: Bytes) -> Result<Option<(u16, Vec<Record>)>> {
    let (query, mut reply) = (query.get(cx), reply.get(cx).to_vec());
    let question = query.get(HEADER_BYTES..).zip(reply.get_mut(HEADER_BYTES..query.len()));
    let Some((_, [.., type_high, type_low, _, _])) =
        question.filter(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs))
    else {
        return Ok(None);
    };
    // The library refuses a question for a type that it does not know, though not an answer of one.
    [*type_high, *type_low] = ANY.to_be_bytes();
    let reply = Packet::parse(&reply).ok().filter(|reply| reply.has_flags(PacketFlag::RESPONSE));
    Ok(reply.map(|reply| (u16::from(reply.rcode()), reply.answers.iter().filter_map(record).collect())))
}

fn text(value: impl ToString) -> Vec<u8> {
    value.to_string().into_bytes()
}

fn record(answer: &ResourceRecord<'_>) -> Option<Record> {
    let (numbers, texts) = match &answer.rdata {
        RData::A(a) => (vec![], vec![text(Ipv4Addr::from(a.address))]),
        RData::AAAA(aaaa) => (vec![], vec![text(Ipv6Addr::from(aaaa.address))]),
        RData::NS(name) => (vec![], vec![text(&name.0)]),
        RData::CNAME(name) => (vec![], vec![text(&name.0)]),
        RData::PTR(name) => (vec![], vec![text(&name.0)]),
        RData::MX(mx) => (vec![mx.preference.into()], vec![text(&mx.exchange)]),
        RData::SRV(srv) => (vec![srv.priority.into(), srv.weight.into(), srv.port.into()], vec![text(&srv.target)]),
        RData::CAA(caa) => (vec![caa.flag.into()], vec![text(&caa.tag), caa.value.to_vec()]),
        RData::SOA(soa) => (
            vec![soa.serial, soa.refresh as u32, soa.retry as u32, soa.expire as u32, soa.minimum],
            vec![text(&soa.mname), text(&soa.rname)],
        ),
        RData::NAPTR(naptr) => (
            vec![naptr.order.into(), naptr.preference.into()],
            vec![text(&naptr.flags), text(&naptr.services), text(&naptr.regexp), text(&naptr.replacement)],
        ),
        RData::TXT(_) => (vec![], text_strings(&answer.rdata)?),
        RData::TLSA(tlsa) => {
            let bytes =
                [tlsa.cert_usage, tlsa.selector, tlsa.matching_type].into_iter().chain(tlsa.data.iter().copied());
            (bytes.map(u32::from).collect(), vec![])
        }
        _ => return None,
    };
    Some((answer.rdata.type_code().into(), answer.ttl, numbers, texts.into_iter().map(Latin1).collect()))
}

/// The library's own view of a TXT record leaves out strings that are not attributes, so this reads its wire form.
fn text_strings(data: &RData<'_>) -> Option<Vec<Vec<u8>>> {
    /// The header, the root's name and a record's fixed fields.
    const BYTES_BEFORE_DATA: usize = HEADER_BYTES + 1 + 10;
    let mut packet = Packet::new_reply(0);
    packet.answers.push(ResourceRecord::new(Name::new_unchecked(""), CLASS::IN, 0, data.clone()));
    let wire = packet.build_bytes_vec().ok()?;
    let (mut rest, mut strings) = (wire.get(BYTES_BEFORE_DATA..)?, Vec::new());
    while let Some((&length, tail)) = rest.split_first() {
        let string;
        (string, rest) = tail.split_at_checked(length.into())?;
        strings.push(string.to_vec());
    }
    Some(strings)
}
