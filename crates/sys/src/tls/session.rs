//! One connection's TLS: ciphertext in and out, plaintext in and out.

use std::io::{BufRead, IoSlice, Write};
use std::net::Ipv4Addr;
use std::rc::Rc;
use std::sync::Arc;

use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::{Accepted, Acceptor};
use rustls::sign::CertifiedKey;
use rustls::{ClientConnection, Connection, HandshakeKind};

use super::chain::{self, ChainFault, Purpose};
use super::secrets::{LoggedSecret, SecretLog};
use super::{Context, Failure, Tickets, Trust};

/// An idle connection keeps a buffer up to this size, so that short requests allocate nothing.
const KEPT_CAPACITY: usize = 1024;
const HTTP_METHODS: [&[u8]; 5] = [b"GET ", b"POST ", b"HEAD ", b"PUT ", b"CONNE"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClientAuth {
    None,
    Optional,
    Required,
}

/// The next thing for the caller to act on.
#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    /// Nothing until more ciphertext comes, or a question already asked is answered.
    Waiting,
    /// A client has said hello. Answer with `accept_hello`.
    Hello,
    /// The handshake is over. Answer with `admit_peer`.
    Established,
    /// The server has sent a ticket with which to resume.
    Ticket,
    /// This many bytes were put in the caller's buffer.
    Plaintext(usize),
    /// The peer has said that it will send no more.
    Ended,
    Failed(Failure),
}

/// What the handshake settled. Numbers are IANA's.
pub struct Agreement {
    pub cipher_suite: u16,
    pub group: Option<u16>,
    pub is_resumed: bool,
}

enum Stage {
    AwaitingHello(Box<Acceptor>),
    ChoosingIdentity(Box<Accepted>),
    Running(Box<Connection>),
    Abandoned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Peer {
    Unknown,
    AwaitingVerdict,
    Admitted,
}

pub struct Session {
    stage: Stage,
    peer: Peer,
    context: Rc<Context>,
    identity: Option<Arc<CertifiedKey>>,
    /// A server has none.
    tickets: Option<Tickets>,
    secrets: Arc<SecretLog>,
    /// Ciphertext that has come, and how much of it rustls has taken.
    incoming: Vec<u8>,
    incoming_taken: usize,
    /// Plaintext that waits for the peer to be admitted, or to be put in one record with what follows it.
    held: Vec<u8>,
    /// The alert for a handshake that failed before there was a connection.
    alert: Vec<u8>,
    failure: Option<Failure>,
    has_failed: bool,
    has_finished_sending: bool,
}

impl Session {
    fn new(stage: Stage, context: Rc<Context>) -> Self {
        Self {
            stage,
            peer: Peer::Unknown,
            identity: context.identity_for(None),
            context,
            tickets: None,
            secrets: Arc::default(),
            incoming: Vec::new(),
            incoming_taken: 0,
            held: Vec::new(),
            alert: Vec::new(),
            failure: None,
            has_failed: false,
            has_finished_sending: false,
        }
    }

    pub fn server(context: Rc<Context>) -> Self {
        Self::new(Stage::AwaitingHello(Box::default()), context)
    }

    /// `server_name` is only sent to the server, and only if it is a DNS name. Matching it is the caller's part.
    pub fn client(context: Rc<Context>, server_name: &str, protocols: Vec<Vec<u8>>, earlier: Option<&Tickets>) -> Self {
        let tickets = earlier.map(Tickets::hand_down).unwrap_or_default();
        let name = ServerName::try_from(server_name.to_owned()).unwrap_or_else(|_| Ipv4Addr::UNSPECIFIED.into());
        let secrets = Arc::<SecretLog>::default();
        let connection = context.client_config(tickets.clone()).and_then(|mut config| {
            config.key_log = secrets.clone();
            config.alpn_protocols = protocols;
            Ok(ClientConnection::new(Arc::new(config), name)?)
        });
        let mut session = Self { tickets: Some(tickets), secrets, ..Self::new(Stage::Abandoned, context) };
        session.run(connection.map(Connection::from));
        session
    }

    fn run(&mut self, connection: Result<Connection, Failure>) {
        match connection {
            Ok(mut connection) => {
                connection.set_buffer_limit(None);
                self.stage = Stage::Running(Box::new(connection));
            }
            Err(failure) => self.failure = Some(failure),
        }
    }

    fn connection(&self) -> Option<&Connection> {
        match &self.stage {
            Stage::Running(connection) => Some(connection),
            _ => None,
        }
    }

    /// The name and the application protocols that a client has asked for, while its hello awaits an answer.
    pub fn hello(&self) -> Option<(Option<String>, Vec<Vec<u8>>)> {
        let Stage::ChoosingIdentity(accepted) = &self.stage else { return None };
        let hello = accepted.client_hello();
        let protocols = hello.alpn().into_iter().flatten().map(<[u8]>::to_vec).collect();
        Some((hello.server_name().map(str::to_owned), protocols))
    }

    /// Goes on with the identities and authorities of `context`.
    pub fn accept_hello(&mut self, context: Rc<Context>, protocols: Vec<Vec<u8>>, client_auth: ClientAuth) {
        let accepted = match std::mem::replace(&mut self.stage, Stage::Abandoned) {
            Stage::ChoosingIdentity(accepted) => accepted,
            other => return self.stage = other,
        };
        self.identity = context.identity_for(Some(&accepted.client_hello()));
        let config = context.server_config(&self.context, &accepted.client_hello(), self.identity.clone(), client_auth);
        self.context = context;
        let connection = config.and_then(|mut config| {
            config.key_log = self.secrets.clone();
            config.alpn_protocols = protocols;
            accepted.into_connection(Arc::new(config)).map_err(|(error, mut alert)| {
                // Writing to a vector cannot fail.
                let _ = alert.write_all(&mut self.alert);
                match error {
                    rustls::Error::General(_) if self.identity.is_none() => {
                        Failure::new("no suitable signature algorithm")
                    }
                    error => error.into(),
                }
            })
        });
        self.run(connection.map(Connection::from));
    }

    pub fn admit_peer(&mut self) {
        if self.peer == Peer::AwaitingVerdict {
            self.peer = Peer::Admitted;
            self.secrets.take();
        }
    }

    pub fn is_open(&self) -> bool {
        self.peer == Peer::Admitted
    }

    /// Whether the handshake waits for the peer, and not for the caller.
    pub fn needs_handshake_input(&self) -> bool {
        self.peer == Peer::Unknown && !self.has_failed && !matches!(self.stage, Stage::ChoosingIdentity(_))
    }

    pub fn receive(&mut self, ciphertext: &[u8]) {
        if !self.has_failed {
            self.incoming.extend_from_slice(ciphertext);
        }
    }

    /// Works through what has been received. Plaintext goes to `buffer`, and is left waiting if that is empty.
    pub fn advance(&mut self, buffer: &mut [u8]) -> Progress {
        if self.has_failed {
            return Progress::Waiting;
        }
        let progress = match self.stage {
            Stage::AwaitingHello(_) => self.read_hello(),
            Stage::Running(_) => self.read_records(buffer),
            Stage::ChoosingIdentity(_) | Stage::Abandoned => Progress::Waiting,
        };
        if self.incoming_taken == self.incoming.len() {
            self.incoming.clear();
            self.incoming.shrink_to(KEPT_CAPACITY);
            self.incoming_taken = 0;
        }
        match self.failure.take_if(|_| progress == Progress::Waiting) {
            Some(failure) => {
                self.has_failed = true;
                Progress::Failed(failure)
            }
            None => progress,
        }
    }

    fn read_hello(&mut self) -> Progress {
        let Stage::AwaitingHello(acceptor) = &mut self.stage else { return Progress::Waiting };
        while self.failure.is_none() && self.incoming_taken < self.incoming.len() {
            match acceptor.read_tls(&mut &self.incoming[self.incoming_taken..]) {
                Ok(count) => self.incoming_taken += count,
                Err(_) => self.failure = Some(Failure::new("excessive message size")),
            }
            match acceptor.accept() {
                Ok(None) => {}
                Ok(Some(accepted)) => {
                    self.stage = Stage::ChoosingIdentity(Box::new(accepted));
                    return Progress::Hello;
                }
                Err(_) if HTTP_METHODS.iter().any(|method| self.incoming.starts_with(method)) => {
                    self.failure = Some(Failure::new("http request"));
                }
                Err((error, mut alert)) => {
                    let _ = alert.write_all(&mut self.alert);
                    self.failure = Some(error.into());
                }
            }
        }
        Progress::Waiting
    }

    fn read_records(&mut self, buffer: &mut [u8]) -> Progress {
        let Stage::Running(connection) = &mut self.stage else { return Progress::Waiting };
        let mut filled = 0;
        loop {
            if self.peer == Peer::Unknown && self.failure.is_none() && !connection.is_handshaking() {
                self.peer = Peer::AwaitingVerdict;
                return Progress::Established;
            }
            if self.peer == Peer::Admitted
                && filled == 0
                && self.tickets.as_ref().is_some_and(Tickets::take_announcement)
            {
                return Progress::Ticket;
            }
            if self.peer == Peer::AwaitingVerdict || (self.peer == Peer::Admitted && filled == buffer.len()) {
                break;
            }
            let mut reader = connection.reader();
            match reader.fill_buf() {
                Ok([]) if filled == 0 => return Progress::Ended,
                Ok([]) => break,
                Ok(_) if self.peer != Peer::Admitted => break,
                Ok(chunk) => {
                    let count = chunk.len().min(buffer.len() - filled);
                    buffer[filled..filled + count].copy_from_slice(&chunk[..count]);
                    reader.consume(count);
                    filled += count;
                }
                Err(_) if self.failure.is_some() || self.incoming_taken == self.incoming.len() => break,
                Err(_) => match connection.read_tls(&mut &self.incoming[self.incoming_taken..]) {
                    Ok(count @ 1..) => {
                        self.incoming_taken += count;
                        self.failure = connection.process_new_packets().err().map(Failure::from);
                    }
                    _ => self.failure = Some(Failure::new("excessive message size")),
                },
            }
        }
        if filled > 0 { Progress::Plaintext(filled) } else { Progress::Waiting }
    }

    /// Plaintext that has not been encrypted yet, for appending to.
    pub fn held(&mut self) -> &mut Vec<u8> {
        &mut self.held
    }

    /// Encrypts what is held and then `extra`, or holds both if the peer is not admitted yet. Appends all that is
    /// ready for the wire to `ciphertext`.
    pub fn send(&mut self, extra: &[u8], ciphertext: &mut Vec<u8>) {
        ciphertext.append(&mut self.alert);
        let Stage::Running(connection) = &mut self.stage else { return self.held.extend_from_slice(extra) };
        if self.peer != Peer::Admitted {
            self.held.extend_from_slice(extra);
        } else if !self.held.is_empty() || !extra.is_empty() {
            // With no buffer limit, rustls takes everything.
            let _ = connection.writer().write_vectored(&[IoSlice::new(&self.held), IoSlice::new(extra)]);
            self.held = Vec::new();
        }
        // A client's last flight may hold its certificate, which a server that is then refused need not see.
        let is_withheld = self.peer == Peer::AwaitingVerdict && matches!(**connection, Connection::Client(_));
        while !is_withheld && connection.wants_write() && connection.write_tls(ciphertext).is_ok() {}
    }

    /// Makes the next `send` tell the peer that nothing more follows.
    pub fn finish_sending(&mut self) {
        if let Stage::Running(connection) = &mut self.stage {
            connection.send_close_notify();
            self.has_finished_sending = true;
        }
    }

    pub fn has_finished_sending(&self) -> bool {
        self.has_finished_sending
    }

    pub fn agreement(&self) -> Option<Agreement> {
        let connection = self.connection()?;
        Some(Agreement {
            cipher_suite: connection.negotiated_cipher_suite()?.suite().into(),
            group: connection.negotiated_key_exchange_group().map(|group| group.name().into()),
            is_resumed: connection.handshake_kind() == Some(HandshakeKind::Resumed),
        })
    }

    /// Those of the handshake. They are dropped when the peer is admitted.
    pub fn take_secrets(&self) -> Vec<LoggedSecret> {
        self.secrets.take()
    }

    pub fn tickets(&self) -> Option<Tickets> {
        self.tickets.clone()
    }

    pub fn application_protocol(&self) -> Option<&[u8]> {
        self.connection()?.alpn_protocol()
    }

    /// RFC 5705. `None` before the handshake is over, or for a length that the suite cannot give.
    pub fn export_keying_material(&self, length: usize, label: &[u8], context: Option<&[u8]>) -> Option<Vec<u8>> {
        let is_possible = length <= usize::from(u16::MAX)
            && label.len() <= 249
            && context.is_none_or(|context| context.len() <= usize::from(u16::MAX));
        self.connection().filter(|_| is_possible)?.export_keying_material(vec![0; length], label, context).ok()
    }

    pub fn own_certificate(&self) -> Option<&CertificateDer<'static>> {
        self.identity.as_ref()?.cert.first()
    }

    pub fn peer_certificates(&self) -> &[CertificateDer<'static>] {
        self.connection().and_then(|connection| connection.peer_certificates()).unwrap_or_default()
    }

    /// The peer's certificate and each issuer in turn, whether sent or trusted.
    pub fn peer_path(&self, trust: &Trust) -> Vec<CertificateDer<'static>> {
        chain::issuer_path(self.peer_certificates(), trust)
    }

    /// Checks the chain, its dates and its purpose, but not the name.
    pub fn verify_peer(&self, trust: &Trust) -> Result<(), ChainFault> {
        let is_server = matches!(self.connection(), Some(Connection::Server(_)));
        let purpose = if is_server { Purpose::Client } else { Purpose::Server };
        chain::verify(self.peer_certificates(), trust, purpose, UnixTime::now())
    }
}
