//! A value on its way to another port.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use gyre_engine::{Chars, Cx, Error, FromJs, IntoJs, Result, Root, Serialized, Str, Tree, Value};

use super::channel::lock;

/// Cheap to copy, because every receiver of a broadcast gets the same one.
///
/// Numbers and strings pass through JavaScript as themselves, and skip the engine's serializer (message-ports).
#[derive(Clone)]
pub(super) enum Parcel {
    Number(f64),
    Latin1(Arc<[u8]>),
    Utf16(Arc<[u16]>),
    Tree(Arc<Tree>),
    Serialized(Arc<Mutex<Serialized>>),
}

/// What JavaScript holds of any other value. It is emptied when used, not when collected.
type Slip = RefCell<Option<Parcel>>;

/// It serves again once it has been emptied, since only a full collection frees one (worker-pingpong).
#[derive(Default)]
struct LastSlip(RefCell<Option<(Rc<Slip>, Root)>>);

impl LastSlip {
    fn fill<'s>(&self, cx: &mut Cx<'s>, parcel: Parcel) -> Result<Value<'s>> {
        if let Some((slip, object)) = &*self.0.borrow()
            && slip.borrow().is_none()
        {
            slip.replace(Some(parcel));
            return Ok(object.get(cx));
        }
        let slip = Rc::new(Slip::new(Some(parcel)));
        let object = slip.clone().into_js(cx)?;
        self.0.replace(Some((slip, Root::new(object))));
        Ok(object)
    }
}

impl Parcel {
    /// Makes it take no more memory than it needs.
    pub(super) fn trim(&self) {
        if let Self::Serialized(serialized) = self {
            lock(serialized).trim();
        }
    }

    /// `None` unless the value can be copied without running any script.
    pub(super) fn of_plain<'s>(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Option<Self>> {
        if Self::is_its_own(value) {
            return Self::from_js(cx, value).map(Some);
        }
        Ok(Tree::of(cx, value).map(|tree| Self::Tree(Arc::new(tree))))
    }

    pub(super) fn is_its_own(value: Value<'_>) -> bool {
        value.is_string() || value.as_number().is_some()
    }
}

impl From<Serialized> for Parcel {
    fn from(serialized: Serialized) -> Self {
        Self::Serialized(Arc::new(Mutex::new(serialized)))
    }
}

impl IntoJs for Parcel {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        match self {
            Self::Number(number) => number.into_js(cx),
            Self::Latin1(bytes) => Chars::Latin1(&bytes).into_js(cx),
            Self::Utf16(units) => Chars::Utf16(&units).into_js(cx),
            Self::Tree(_) | Self::Serialized(_) => cx.state::<LastSlip>().fill(cx, self),
        }
    }
}

impl<'s> FromJs<'s> for Parcel {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        if let Some(number) = value.as_number() {
            return Ok(Self::Number(number));
        }
        if value.is_string() {
            return Ok(match Str::from_js(cx, value)?.chars(cx) {
                Chars::Latin1(bytes) => Self::Latin1(bytes.into()),
                Chars::Utf16(units) => Self::Utf16(units.into()),
            });
        }
        Rc::<Slip>::from_js(cx, value)?.take().ok_or_else(|| Error::new("The message has been used"))
    }
}
