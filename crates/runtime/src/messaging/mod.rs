//! Structured cloning, and message ports on the loop.

mod channel;
mod offer;
mod parcel;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::thread::{self, ThreadId};

use gyre_engine::{Binding, Cx, FromJs, Function, IntoJs, Object, Result, Value, binding};
use gyre_loop::{Party, Steering};
use slab::Slab;

pub use channel::Endpoint;
use channel::{Message, Received, lock};
use offer::Offer;
use parcel::Parcel;

use crate::{Callback, Hold, Runtime};

pub(crate) const BINDING: Binding = binding!(
    "messaging",
    [
        host_object,
        serialize,
        serialize_plain,
        deserialize,
        channel,
        broadcast,
        attach,
        post,
        post_plain,
        receive,
        set_receiving,
        set_referenced,
        close
    ]
);

/// Node delivers at least this many messages for each wake-up before it lets the loop turn.
const BATCH: usize = 1000;

thread_local! {
    static THIS_THREAD: ThreadId = thread::current().id();
}

/// A message as JavaScript gets it: the body, the recipes and the ports.
type Delivery = (Parcel, Option<Parcel>, Option<Vec<Rc<Port>>>);

/// An endpoint on this loop.
pub struct Port {
    endpoint: RefCell<Option<Endpoint>>,
    is_receiving: Cell<bool>,
    batch: Cell<Batch>,
    hold: Hold,
    key: Cell<Option<usize>>,
}

/// Whether a port is in the middle of delivering what waits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Batch {
    None,
    Running,
    /// The port has been closed meanwhile. As in Node, the rest of the batch still arrives.
    Last,
}

struct Attached {
    port: Rc<Port>,
    on_message: Callback,
    on_close: Callback,
    /// Only in a run that must repeat.
    offer: Option<Arc<Offer>>,
    /// Keeps the loop alive while the rest of a batch is on offer.
    offer_hold: Cell<Option<Hold>>,
}

/// A port that is open stays here, since the other end may speak at any time.
#[derive(Default)]
struct Ports(RefCell<Slab<Rc<Attached>>>);

impl Port {
    pub fn new(cx: &mut Cx<'_>, endpoint: Endpoint) -> Rc<Self> {
        let hold = Hold::new(cx, "MessagePort");
        Rc::new(Self {
            endpoint: RefCell::new(Some(endpoint)),
            is_receiving: Cell::new(false),
            batch: Cell::new(Batch::None),
            hold,
            key: Cell::new(None),
        })
    }

    /// Takes the endpoint away, to send or to drop. The port's `close` event follows in the closing phase.
    pub fn detach(&self, cx: &Cx<'_>) -> Option<Endpoint> {
        let endpoint = self.endpoint.take()?;
        endpoint.set_owner(None);
        self.hold.set(false);
        if let Some(attached) = self.key.take().map(|key| cx.state::<Ports>().0.borrow_mut().remove(key)) {
            Runtime::of(cx).defer_close(move |cx| _ = attached.on_close.run(cx, ()));
        }
        Some(endpoint)
    }

    fn with_endpoint<R>(&self, action: impl FnOnce(&Endpoint) -> R) -> Option<R> {
        self.endpoint.borrow().as_ref().map(action)
    }

    /// In a run that must repeat, each message from another thread is an event of its own, which the host admits.
    #[inline]
    fn must_await_host(&self, cx: &Cx<'_>) -> bool {
        must_repeat(cx) && self.with_endpoint(Endpoint::is_next_from_another_thread) == Some(true)
    }

    fn next(&self, cx: &mut Cx<'_>, wants_messages: bool) -> Option<Delivery> {
        match self.with_endpoint(|endpoint| endpoint.receive(wants_messages))? {
            Received::Message(Message { body, recipes, ports, .. }) => {
                let ports = (!ports.is_empty()).then(|| ports.into_iter().map(|port| Self::new(cx, port)).collect());
                Some((body, recipes, ports))
            }
            Received::Nothing => None,
            Received::Closed => self.detach(cx).and(None),
        }
    }
}

#[inline]
fn must_repeat(cx: &Cx<'_>) -> bool {
    Runtime::of(cx).seam.steering().is_some_and(Steering::is_seeded)
}

fn deliver(cx: &mut Cx<'_>, key: usize) {
    let Some(attached) = cx.state::<Ports>().0.borrow().get(key).cloned() else { return };
    attached.port.batch.set(Batch::Running);
    deliver_batch(cx, &attached, key);
    if attached.port.batch.replace(Batch::None) == Batch::Last {
        attached.port.detach(cx);
    }
}

fn deliver_batch(cx: &mut Cx<'_>, attached: &Attached, key: usize) {
    let port = &attached.port;
    for _ in 0..BATCH.max(port.with_endpoint(Endpoint::waiting).unwrap_or(0)) {
        if let Some(offer) = attached.offer.as_ref().filter(|_| port.is_receiving.get() && port.must_await_host(cx)) {
            attached.offer_hold.set(Some(Hold::for_request(cx, "MessagePort")));
            return offer.make(move |cx| deliver_one(cx, key));
        }
        let Some(delivery) = port.next(cx, port.is_receiving.get()) else { return };
        attached.on_message.run(cx, delivery);
    }
    port.with_endpoint(Endpoint::remind_owner);
}

fn deliver_one(cx: &mut Cx<'_>, key: usize) {
    let Some(attached) = cx.state::<Ports>().0.borrow().get(key).cloned() else { return };
    let delivery = attached.port.next(cx, attached.port.is_receiving.get());
    attached.offer_hold.set(None);
    attached.offer.iter().for_each(|offer| offer.withdraw());
    if let Some(delivery) = delivery {
        attached.on_message.run(cx, delivery);
    }
    deliver(cx, key);
}

fn host_object<'s>(cx: &mut Cx<'s>, prototype: Object) -> Result<Object<'s>> {
    cx.host_object(prototype)
}

/// Gives what stands for a [`Parcel`].
fn serialize<'s>(cx: &mut Cx<'s>, value: Value<'s>, buffers: Value, index_of: Function) -> Result<Value<'s>> {
    if Parcel::is_its_own(value) && buffers.is_undefined() {
        return Ok(value);
    }
    Parcel::from(cx.serialize(value, buffers, index_of)?).into_js(cx)
}

/// As `serialize`, or `undefined` if the value is not plain data.
fn serialize_plain<'s>(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Value<'s>> {
    if Parcel::is_its_own(value) { Ok(value) } else { Parcel::of_plain(cx, value)?.into_js(cx) }
}

fn deserialize<'s>(cx: &mut Cx<'s>, body: Value<'s>, host_objects: Value) -> Result<Value<'s>> {
    match (!Parcel::is_its_own(body)).then(|| Parcel::from_js(cx, body)).transpose()? {
        Some(Parcel::Serialized(serialized)) => cx.deserialize(&mut lock(&serialized), host_objects),
        Some(Parcel::Tree(tree)) => tree.read(cx),
        _ => Ok(body),
    }
}

fn channel(cx: &mut Cx) -> Result<[Rc<Port>; 2]> {
    Ok(<[_; 2]>::from(Endpoint::pair()).map(|endpoint| Port::new(cx, endpoint)))
}

fn broadcast(cx: &mut Cx, name: String) -> Result<Rc<Port>> {
    Ok(Port::new(cx, Endpoint::broadcast(name)))
}

fn attach(cx: &mut Cx, port: Rc<Port>, on_message: Function, on_close: Function) -> Result<()> {
    let (on_message, on_close) = (Callback::new(cx, "message", on_message), Callback::new(cx, "port close", on_close));
    let runtime = Runtime::of(cx);
    let offer = must_repeat(cx)
        .then(|| Arc::new(Offer::new(runtime.courier(on_message.ticket(), "port message", Party::Outside))));
    let attached =
        Attached { port: port.clone(), on_message, on_close, offer: offer.clone(), offer_hold: Cell::new(None) };
    let key = cx.state::<Ports>().0.borrow_mut().insert(Rc::new(attached));
    port.key.set(Some(key));
    offer.iter().for_each(|offer| offer.set_wanted(port.is_receiving.get()));
    let (remote, owner) = (runtime.remote(), thread::current().id());
    let wake = move |sender: Option<ThreadId>| match &offer {
        Some(offer) if sender.is_some_and(|sender| sender != owner) => offer.make(move |cx| deliver_one(cx, key)),
        _ => _ = remote.post(move |cx| deliver(cx, key)),
    };
    port.with_endpoint(|endpoint| endpoint.set_owner(Some(Box::new(wake))));
    Ok(())
}

fn post(
    cx: &mut Cx,
    port: Rc<Port>,
    body: Parcel,
    recipes: Option<Parcel>,
    ports: Option<Vec<Rc<Port>>>,
) -> Result<()> {
    let ports = ports.iter().flatten().filter_map(|port| port.detach(cx)).collect();
    body.trim();
    let message = Message { body, recipes, ports, sender: THIS_THREAD.with(|id| *id) };
    if port.batch.get() != Batch::Last {
        port.with_endpoint(|endpoint| endpoint.send(message));
    }
    Ok(())
}

/// False, with nothing sent, if the value is not plain data.
fn post_plain<'s>(cx: &mut Cx<'s>, port: Rc<Port>, value: Value<'s>) -> Result<bool> {
    Parcel::of_plain(cx, value)?.map_or(Ok(false), |body| post(cx, port, body, None, None).map(|()| true))
}

/// With `may_wait`, a message that a steering host is to admit is left for it.
fn receive(cx: &mut Cx, port: Rc<Port>, may_wait: Option<bool>) -> Result<Option<Delivery>> {
    if may_wait == Some(true) && port.must_await_host(cx) {
        return Ok(None);
    }
    Ok(port.next(cx, true))
}

fn set_receiving(cx: &mut Cx, port: Rc<Port>, is_receiving: bool) -> Result<()> {
    if let Some(offer) = port.key.get().and_then(|key| cx.state::<Ports>().0.borrow()[key].offer.clone()) {
        offer.set_wanted(is_receiving);
    }
    if !port.is_receiving.replace(is_receiving) && is_receiving {
        port.with_endpoint(Endpoint::remind_owner);
    }
    Ok(())
}

/// Returns whether the port now holds the loop, which a closed one never does.
fn set_referenced(_: &mut Cx, port: Rc<Port>, is_referenced: Option<bool>) -> Result<bool> {
    port.with_endpoint(|_| port.hold.set(is_referenced.unwrap_or(port.hold.is_on())));
    Ok(port.hold.is_on())
}

fn close(cx: &mut Cx, port: Rc<Port>, after_batch: Option<bool>) -> Result<()> {
    if after_batch == Some(true) && port.batch.get() != Batch::None {
        port.batch.set(Batch::Last);
    } else {
        port.detach(cx);
    }
    Ok(())
}
