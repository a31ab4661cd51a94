//! Queues of messages between threads. An endpoint belongs to one loop at a time, and can itself be sent.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use super::parcel::Parcel;

pub(super) struct Message {
    pub(super) body: Parcel,
    /// How to make the body's host objects.
    pub(super) recipes: Option<Parcel>,
    pub(super) ports: Vec<Endpoint>,
    pub(super) sender: ThreadId,
}

pub(super) enum Received {
    Message(Message),
    Nothing,
    /// The other end has gone, and all that it sent has been taken.
    Closed,
}

/// Asks the owner's loop to look in its inbox. It is told who sent the next message, if there is one.
pub(super) type Wake = Box<dyn Fn(Option<ThreadId>) + Send>;

#[derive(Default)]
struct Inbox {
    messages: VecDeque<Message>,
    has_peer_gone: bool,
    is_closed: bool,
    wake: Option<Wake>,
    /// Set from a call of `wake` until the owner has found the inbox empty.
    is_woken: bool,
}

impl Inbox {
    fn wake_owner(&mut self) {
        if let Some(wake) = self.wake.as_ref().filter(|_| !self.is_woken) {
            self.is_woken = true;
            wake(self.messages.front().map(|message| message.sender));
        }
    }

    /// Gives the message back if nobody will read it, so that its ports are dropped outside the lock.
    fn accept(&mut self, message: Message) -> Option<Message> {
        if self.is_closed {
            return Some(message);
        }
        self.messages.push_back(message);
        self.wake_owner();
        None
    }
}

type SharedInbox = Arc<Mutex<Inbox>>;

static BROADCASTS: Mutex<Vec<(String, SharedInbox)>> = Mutex::new(Vec::new());

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Peers {
    One(SharedInbox),
    /// All others of this name.
    Broadcast(String),
}

/// One end of a channel. Dropping it closes the channel.
pub struct Endpoint {
    inbox: SharedInbox,
    peers: Peers,
}

impl Endpoint {
    pub(super) fn pair() -> (Self, Self) {
        let (first, second) = (SharedInbox::default(), SharedInbox::default());
        (
            Self { inbox: first.clone(), peers: Peers::One(second.clone()) },
            Self { inbox: second, peers: Peers::One(first) },
        )
    }

    pub(super) fn broadcast(name: String) -> Self {
        let inbox = SharedInbox::default();
        lock(&BROADCASTS).push((name.clone(), inbox.clone()));
        Self { inbox, peers: Peers::Broadcast(name) }
    }

    pub(super) fn send(&self, message: Message) {
        match &self.peers {
            Peers::One(peer) => {
                let _refused = lock(peer).accept(message);
            }
            Peers::Broadcast(name) => {
                for (_, inbox) in
                    lock(&BROADCASTS).iter().filter(|(of, to)| of == name && !Arc::ptr_eq(to, &self.inbox))
                {
                    lock(inbox).accept(Message {
                        body: message.body.clone(),
                        recipes: message.recipes.clone(),
                        ports: Vec::new(),
                        sender: message.sender,
                    });
                }
            }
        }
    }

    /// Messages wait while `wants_messages` is false, and the news of closing waits behind them.
    pub(super) fn receive(&self, wants_messages: bool) -> Received {
        let mut inbox = lock(&self.inbox);
        match inbox.messages.pop_front_if(|_| wants_messages) {
            Some(message) => Received::Message(message),
            None if inbox.has_peer_gone && inbox.messages.is_empty() => Received::Closed,
            None => {
                inbox.is_woken = false;
                Received::Nothing
            }
        }
    }

    pub(super) fn is_next_from_another_thread(&self) -> bool {
        lock(&self.inbox).messages.front().is_some_and(|message| message.sender != thread::current().id())
    }

    pub(super) fn waiting(&self) -> usize {
        lock(&self.inbox).messages.len()
    }

    pub(super) fn set_owner(&self, wake: Option<Wake>) {
        lock(&self.inbox).wake = wake;
        self.remind_owner();
    }

    /// Wakes the owner anew if there is anything for it.
    pub(super) fn remind_owner(&self) {
        let mut inbox = lock(&self.inbox);
        inbox.is_woken = false;
        if inbox.has_peer_gone || !inbox.messages.is_empty() {
            inbox.wake_owner();
        }
    }

    /// Gives the ports that its unread messages carry, the last first.
    fn close_inbox(&self) -> Vec<Self> {
        let inbox = std::mem::replace(&mut *lock(&self.inbox), Inbox { is_closed: true, ..Inbox::default() });
        inbox.messages.into_iter().flat_map(|message| message.ports).rev().collect()
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        let mut carried = self.close_inbox();
        match &self.peers {
            Peers::One(peer) => {
                let mut peer = lock(peer);
                peer.has_peer_gone = true;
                peer.wake_owner();
            }
            Peers::Broadcast(_) => lock(&BROADCASTS).retain(|(_, inbox)| !Arc::ptr_eq(inbox, &self.inbox)),
        }
        // Each is emptied before it is dropped, since a script can nest ports deeper than the stack goes.
        while let Some(port) = carried.pop() {
            carried.extend(port.close_inbox());
        }
    }
}

#[test]
fn closing_reaches_the_end_of_a_long_chain_of_unread_ports() {
    let (innermost_peer, mut outermost) = Endpoint::pair();
    for _ in 0..100_000 {
        let (near, far) = Endpoint::pair();
        let ports = vec![std::mem::replace(&mut outermost, far)];
        near.send(Message { body: Parcel::Number(0.0), recipes: None, ports, sender: thread::current().id() });
    }
    assert!(matches!(innermost_peer.receive(true), Received::Nothing));
    drop(outermost);
    assert!(matches!(innermost_peer.receive(true), Received::Closed));
}
