//! One value of each type for an engine's life. Nearly every native looks one up.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::ptr::NonNull;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

const SHORTCUTS: usize = 64;

type Shortcut = Cell<Option<(TypeId, NonNull<()>)>>;

pub(crate) struct States {
    all: RefCell<Vec<Rc<dyn Any>>>,
    /// The last two states that were found among the types that share a place.
    shortcuts: [[Shortcut; 2]; SHORTCUTS],
}

impl Default for States {
    fn default() -> Self {
        Self { all: RefCell::default(), shortcuts: [const { [Cell::new(None), Cell::new(None)] }; SHORTCUTS] }
    }
}

impl States {
    /// The first `T` that was added. It stays in place until [`States::clear`].
    #[inline]
    pub(crate) fn find<T: Any>(&self) -> Option<NonNull<T>> {
        let id = TypeId::of::<T>();
        // The compiler works this place out.
        let shortcuts = &self.shortcuts[FxBuildHasher.hash_one(id) as usize % SHORTCUTS];
        let known = shortcuts.iter().find_map(|shortcut| shortcut.get().filter(|&(found, _)| found == id));
        known.map(|(_, state)| state).or_else(|| self.search(id, shortcuts)).map(NonNull::cast)
    }

    #[cold]
    fn search(&self, id: TypeId, [first, second]: &[Shortcut; 2]) -> Option<NonNull<()>> {
        let state =
            self.all.borrow().iter().find(|&state| (**state).type_id() == id).map(|state| NonNull::from(&**state))?;
        second.set(first.replace(Some((id, state.cast()))));
        Some(state.cast())
    }

    pub(crate) fn add<T: Any>(&self, state: T) -> NonNull<T> {
        let state = Rc::new(state);
        let address = NonNull::from(&*state);
        self.all.borrow_mut().push(state);
        address
    }

    pub(crate) fn clear(&self) {
        self.shortcuts.as_flattened().iter().for_each(|shortcut| shortcut.set(None));
        drop(self.all.take());
    }
}
