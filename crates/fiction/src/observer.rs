//! Who is watching a turn: a reader, who is told of it, or the checker, which notes all that it depended on.

use std::cell::{Cell, RefCell};

use crate::story::{Condition, ThingId};
use crate::world::{Variable, World};

#[derive(Clone, Copy)]
pub enum Observer<'a> {
    Nobody,
    Reader(&'a Narration),
    Checker(&'a Trace),
}

/// What a story's texts need to know beyond its world.
#[derive(Default)]
pub struct Narration {
    /// The varying texts that have been told, and are yet to be counted in the world.
    pub told: RefCell<Vec<usize>>,
    /// The things of the command that is being carried out.
    pub nouns: Cell<[Option<ThingId>; 2]>,
    /// The words of the command, so that scenery with several names is called by the one that the player used.
    pub command: RefCell<Vec<String>>,
    /// What fills `{words}`.
    pub words: RefCell<String>,
}

/// All that a turn has asked of its world and done to it, in order.
///
/// The checker takes it that any world which gives the same answers has the same done to it. So code that decides
/// what happens must read the world only through [`Scene`](crate::scene::Scene), and change it only through
/// [`WorldEditor`](crate::world_editor::WorldEditor).
pub type Trace = RefCell<Vec<Event>>;

#[derive(Debug)]
pub enum Event {
    /// Whether these all held.
    Tested(Vec<Condition>, bool),
    /// Whether this automatic rule was due.
    Due(usize, bool),
    Read(Variable, u16),
    Wrote(Variable, u16),
}

impl Observer<'_> {
    /// Tells the checker, if it is watching.
    pub fn note(self, event: impl FnOnce() -> Event) {
        if let Self::Checker(trace) = self {
            trace.borrow_mut().push(event());
        }
    }

    /// Reads a variable, and tells the checker that the turn depends on its exact value.
    pub fn read(self, world: &World, variable: Variable) -> u16 {
        let value = world.get(variable);
        self.note(|| Event::Read(variable, value));
        value
    }
}
