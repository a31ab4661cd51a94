//! The natives of TLS: credentials, starting a session on a stream, and questions about it.

use std::cell::RefCell;
use std::rc::Rc;

use gyre_engine::{ArrayBuffer, Binding, Bytes, Chars, Cx, Error, Latin1, Result, Str, binding};
use gyre_sys::tls::{self, ClientAuth, Context, Failure, Identities, LoggedSecret, Session, Settings, Tickets, Trust};

use super::stream::{Ciphertext, Role, Stream};

pub(crate) const BINDING: Binding = binding!(
    "tls",
    [
        accept_hello,
        add_chain,
        add_key,
        add_revocations,
        admit_peer,
        agreement,
        application_protocol,
        certificate_fields,
        create_context,
        create_identities,
        detach_from_descriptor,
        export_keying_material,
        extend_trust,
        feed,
        feed_end,
        own_certificate,
        peer_certificate,
        peer_path,
        read_extra_certificates,
        start_client,
        start_server,
        system_trust,
        take_secrets,
        tickets,
        trusted_certificates,
        verify_peer,
    ]
);

type Der = ArrayBuffer<Vec<u8>>;
/// The reason and the detail, if there was a failure.
type Complaint = Option<(&'static str, String)>;

fn der(certificate: impl AsRef<[u8]>) -> Der {
    ArrayBuffer(certificate.as_ref().to_vec())
}

fn complaint(outcome: std::result::Result<(), Failure>) -> Complaint {
    outcome.err().map(|failure| (failure.reason, failure.detail))
}

fn protocol_names(cx: &Cx<'_>, names: Vec<Str<'_>>) -> Vec<Vec<u8>> {
    let bytes_of = |name: Str<'_>| match name.chars(cx) {
        Chars::Latin1(bytes) => bytes.to_vec(),
        Chars::Utf16(units) => units.iter().map(|&unit| unit as u8).collect(),
    };
    names.into_iter().map(bytes_of).collect()
}

fn create_identities(_: &mut Cx) -> Result<Rc<RefCell<Identities>>> {
    Ok(Rc::default())
}

fn add_chain(cx: &mut Cx, identities: Rc<RefCell<Identities>>, pem: Bytes) -> Result<Complaint> {
    Ok(complaint(identities.borrow_mut().add_chain(pem.get(cx))))
}

fn add_key(cx: &mut Cx, identities: Rc<RefCell<Identities>>, pem: Bytes) -> Result<Complaint> {
    Ok(complaint(identities.borrow_mut().add_key(pem.get(cx))))
}

fn system_trust(_: &mut Cx) -> Result<Rc<Trust>> {
    Ok(Rc::new(Trust::default().with(tls::system_certificates())))
}

fn extend_trust(cx: &mut Cx, base: Option<Rc<Trust>>, pem: Bytes, allows_partial_chain: bool) -> Result<Rc<Trust>> {
    let mut trust = base.as_deref().cloned().unwrap_or_default().with(tls::certificates_in(pem.get(cx)));
    trust.allows_partial_chain = allows_partial_chain;
    Ok(Rc::new(trust))
}

/// `None` if the text holds no list.
fn add_revocations(cx: &mut Cx, base: Rc<Trust>, pem: Bytes) -> Result<Option<Rc<Trust>>> {
    let mut trust = Trust::clone(&base);
    Ok(trust.revocations.add(pem.get(cx)).then(|| Rc::new(trust)))
}

/// The file that NODE_EXTRA_CA_CERTS named at start, and a warning if it cannot be read.
fn read_extra_certificates(_: &mut Cx) -> Result<(Vec<u8>, Option<String>)> {
    let Some(path) = std::env::var_os("NODE_EXTRA_CA_CERTS").filter(|path| !path.is_empty()) else {
        return Ok(Default::default());
    };
    Ok(match std::fs::read(&path) {
        Ok(pem) => (pem, None),
        Err(error) => {
            (Vec::new(), Some(format!("Ignoring extra certs from `{}`, load failed: {error}", path.display())))
        }
    })
}

fn trusted_certificates(_: &mut Cx, trust: Rc<Trust>) -> Result<Vec<Der>> {
    Ok(trust.certificates().map(der).collect())
}

fn create_context(
    cx: &mut Cx,
    identities: Rc<RefCell<Identities>>,
    cipher_suites: Vec<u16>,
    groups: Vec<Vec<u16>>,
    prefers_own_order: bool,
    authorities: Option<Rc<Trust>>,
    ticket_keys: Option<Bytes>,
) -> Result<Rc<Context>> {
    let (authorities, ticket_keys) = (authorities.as_deref().cloned(), ticket_keys.map(|keys| keys.get(cx).to_vec()));
    let settings = Settings { cipher_suites, groups, prefers_own_order, authorities, ticket_keys };
    Ok(Rc::new(Context::new(&identities.borrow(), settings)))
}

fn certificate_fields(cx: &mut Cx, certificate: Bytes) -> Result<Vec<[String; 3]>> {
    tls::certificate_fields(certificate.get(cx)).ok_or_else(|| Error::new("The certificate is malformed"))
}

fn start(cx: &Cx<'_>, stream: &Rc<Stream>, session: Session) {
    let mut state = stream.state();
    if state.tls.is_none() && !matches!(state.role, Role::Closed) {
        // From here on the counts are of the plaintext.
        (state.tls, state.bytes_read, state.bytes_written) = (Some(Box::new(session)), 0, 0);
        stream.schedule_turn(cx, &mut state);
    }
}

fn start_client(
    cx: &mut Cx,
    stream: Rc<Stream>,
    context: Rc<Context>,
    name: String,
    protocols: Vec<Str>,
    earlier: Option<Rc<Tickets>>,
) -> Result<()> {
    start(cx, &stream, Session::client(context, &name, protocol_names(cx, protocols), earlier.as_deref()));
    Ok(())
}

fn start_server(cx: &mut Cx, stream: Rc<Stream>, context: Rc<Context>) -> Result<()> {
    start(cx, &stream, Session::server(context));
    Ok(())
}

/// Changes the session, if there is one, and lets the stream act on the change.
fn prompt(cx: &Cx<'_>, stream: &Rc<Stream>, change: impl FnOnce(&mut Session)) -> Result<()> {
    let mut state = stream.state();
    if let Some(session) = &mut state.tls {
        change(session);
        stream.schedule_turn(cx, &mut state);
    }
    Ok(())
}

fn ask<T>(stream: &Stream, question: impl FnOnce(&Session) -> Option<T>) -> Result<Option<T>> {
    Ok(stream.state().tls.as_deref().and_then(question))
}

fn accept_hello(
    cx: &mut Cx,
    stream: Rc<Stream>,
    context: Rc<Context>,
    protocols: Vec<Str>,
    requests_certificate: bool,
    requires_certificate: bool,
) -> Result<()> {
    let client_auth = match (requests_certificate, requires_certificate) {
        (false, _) => ClientAuth::None,
        (true, false) => ClientAuth::Optional,
        (true, true) => ClientAuth::Required,
    };
    prompt(cx, &stream, |session| session.accept_hello(context, protocol_names(cx, protocols), client_auth))
}

fn admit_peer(cx: &mut Cx, stream: Rc<Stream>) -> Result<()> {
    prompt(cx, &stream, Session::admit_peer)
}

fn detach_from_descriptor(_: &mut Cx, stream: Rc<Stream>) -> Result<()> {
    let mut state = stream.state();
    if state.port.is_none() && matches!(state.role, Role::Idle) {
        state.role = Role::Detached;
    }
    Ok(())
}

fn feed(cx: &mut Cx, stream: Rc<Stream>, ciphertext: Bytes) -> Result<()> {
    prompt(cx, &stream, |session| session.receive(ciphertext.get(cx)))
}

fn feed_end(cx: &mut Cx, stream: Rc<Stream>) -> Result<()> {
    let mut state = stream.state();
    if state.ciphertext == Ciphertext::Coming {
        state.ciphertext = Ciphertext::Ended;
        stream.schedule_turn(cx, &mut state);
    }
    Ok(())
}

/// The code and the message of what is wrong with the peer's chain. A stream without a session has no good chain.
fn verify_peer(_: &mut Cx, stream: Rc<Stream>, trust: Rc<Trust>) -> Result<Option<(&'static str, &'static str)>> {
    let verdict = ask(&stream, |session| Some(session.verify_peer(&trust)))?;
    let verdict = verdict.ok_or_else(|| Error::new("TLS has not started").with_code("ERR_TLS_INVALID_STATE"))?;
    Ok(verdict.err().map(|fault| (fault.code, fault.message)))
}

fn peer_certificate(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<Der>> {
    ask(&stream, |session| session.peer_certificates().first().map(der))
}

fn own_certificate(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<Der>> {
    ask(&stream, |session| session.own_certificate().map(der))
}

fn peer_path(_: &mut Cx, stream: Rc<Stream>, trust: Rc<Trust>) -> Result<Option<Vec<Der>>> {
    ask(&stream, |session| Some(session.peer_path(&trust).into_iter().map(der).collect()))
}

fn take_secrets(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<Vec<LoggedSecret>>> {
    ask(&stream, |session| Some(session.take_secrets()))
}

fn tickets(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<Rc<Tickets>>> {
    ask(&stream, |session| session.tickets().map(Rc::new))
}

fn application_protocol(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<Latin1<Vec<u8>>>> {
    ask(&stream, |session| session.application_protocol().map(|name| Latin1(name.to_vec())))
}

fn agreement(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<(u16, Option<u16>, bool)>> {
    ask(&stream, |session| session.agreement().map(|agreed| (agreed.cipher_suite, agreed.group, agreed.is_resumed)))
}

fn export_keying_material(
    cx: &mut Cx,
    stream: Rc<Stream>,
    length: usize,
    label: String,
    context: Option<Bytes>,
) -> Result<Option<ArrayBuffer<Vec<u8>>>> {
    let context = context.map(|context| context.get(cx));
    ask(&stream, |session| session.export_keying_material(length, label.as_bytes(), context).map(ArrayBuffer))
}
