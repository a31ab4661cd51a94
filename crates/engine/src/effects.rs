//! Lets output be held back without anything that the program does overtaking it.

use crate::Cx;

/// One kind of held output. Each is a `static`, and is known by its address.
pub struct Holder {
    /// Sends all that is held.
    pub catch_up: fn(&Cx<'_>),
    pub outlasts_task: bool,
}

impl Cx<'_> {
    /// Has `holder` catch up once: before the next native that is not pure, or when another holder takes its place.
    #[inline]
    pub fn hold_until_effect(&self, holder: &'static Holder) {
        if !self.shared.holder.get().is_some_and(|current| std::ptr::eq(current, holder)) {
            self.prepare_for_effect();
            self.shared.holder.set(Some(holder));
        }
    }

    #[inline]
    pub fn prepare_for_effect(&self) {
        if let Some(holder) = self.shared.holder.get() {
            self.shared.holder.set(None);
            (holder.catch_up)(self);
        }
    }

    #[inline]
    pub fn catch_up_after_task(&self) {
        if self.shared.holder.get().is_some_and(|holder| !holder.outlasts_task) {
            self.prepare_for_effect();
        }
    }
}
