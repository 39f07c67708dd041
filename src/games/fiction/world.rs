//! All that a rule can test or change, packed small because the checker holds a great many of them.

use super::story::{Attribute, Effect, Flag, Outcome, PlaceId, Spot, State, Story, ThingId};

const PLACE: usize = 0;
const ENDING: usize = 1;
const FIRST_SPOT: usize = 2;
const ENDINGS: [Option<Outcome>; 4] = [None, Some(Outcome::Won), Some(Outcome::Lost), Some(Outcome::Quit)];

/// The player's place, the ending, each changeable thing's spot, and then the flags from the far end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World(pub Box<[u16]>);

/// The cells that differ between two worlds, with their earlier values.
pub type Difference = Vec<(usize, u16)>;

impl World {
    /// The world as its file describes it, before any automatic rule.
    pub fn of(story: &Story) -> Self {
        let mut world = Self(vec![0; Self::cell_count(story)].into());
        world.0[PLACE] = story.start as u16;
        for (id, thing) in story.things[..story.changeable].iter().enumerate() {
            world.put(id, thing.start);
            world.set(State::Open.of(id), thing.is(Attribute::Open) && !thing.is(Attribute::Locked));
            world.set(State::Locked.of(id), thing.is(Attribute::Locked));
            world.set(State::On.of(id), thing.is(Attribute::On));
        }
        world
    }

    /// How many cells each of a story's worlds has.
    pub fn cell_count(story: &Story) -> usize {
        FIRST_SPOT + story.changeable + story.flag_count.div_ceil(16)
    }

    /// Whether this could be one of a story's worlds: all that it names exists, and nothing is inside itself.
    pub fn fits(&self, story: &Story) -> bool {
        let is_somewhere = |thing| match self.spot(thing) {
            Spot::Place(place) => place < story.places.len(),
            Spot::Thing(holder) => holder < story.changeable,
            _ => true,
        };
        self.0.len() == Self::cell_count(story)
            && self.place() < story.places.len()
            && usize::from(self.0[ENDING]) < ENDINGS.len()
            && (0..story.changeable).all(is_somewhere)
            && (0..story.changeable).all(|thing| self.outward(thing).nth(story.changeable).is_none())
    }

    /// Where the player is.
    pub fn place(&self) -> PlaceId {
        self.0[PLACE].into()
    }

    /// How the playthrough ended, if it has.
    pub fn ending(&self) -> Option<Outcome> {
        ENDINGS[usize::from(self.0[ENDING])]
    }

    /// Where a changeable thing is.
    pub fn spot(&self, thing: ThingId) -> Spot {
        match usize::from(self.0[FIRST_SPOT + thing]) {
            0 => Spot::Nowhere,
            1 => Spot::Held,
            2 => Spot::Worn,
            3 => Spot::Home,
            cell if cell % 2 == 0 => Spot::Place(cell / 2 - 2),
            cell => Spot::Thing(cell / 2 - 2),
        }
    }

    /// Moves a thing, unless that would put it inside itself.
    pub fn put(&mut self, thing: ThingId, spot: Spot) {
        self.0[FIRST_SPOT + thing] = match spot {
            Spot::Nowhere => 0,
            Spot::Held => 1,
            Spot::Worn => 2,
            Spot::Home => 3,
            Spot::Place(place) => 4 + 2 * place as u16,
            Spot::Thing(holder) if self.outward(holder).any(|outer| outer == thing) => return,
            Spot::Thing(holder) => 5 + 2 * holder as u16,
        };
    }

    /// Whether a flag is set.
    pub fn flag(&self, flag: Flag) -> bool {
        self.0[self.0.len() - 1 - flag / 16] >> (flag % 16) & 1 == 1
    }

    /// Sets or clears a flag.
    pub fn set(&mut self, flag: Flag, value: bool) {
        let cell = &mut self.0[self.0.len() - 1 - flag / 16];
        *cell = *cell & !(1 << (flag % 16)) | u16::from(value) << (flag % 16);
    }

    /// Carries out one of a rule's effects.
    pub fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Set(flag, value) => self.set(flag, value),
            Effect::Move(thing, spot) => self.put(thing, spot),
            Effect::MoveHere(thing) => self.put(thing, Spot::Place(self.place())),
            Effect::Go(place) => self.0[PLACE] = place as u16,
            Effect::End(outcome) => self.0[ENDING] = outcome as u16 + 1,
        }
    }

    /// A thing, then whatever it is in, and so on outward.
    pub fn outward(&self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        std::iter::successors(
            Some(thing),
            |&thing| if let Spot::Thing(holder) = self.spot(thing) { Some(holder) } else { None },
        )
    }

    /// Whether the player holds or wears a thing, and not merely what it is in.
    pub fn is_in_hand(&self, thing: ThingId) -> bool {
        matches!(self.spot(thing), Spot::Held | Spot::Worn)
    }

    /// The points of the rules that have fired.
    pub fn score(&self, story: &Story) -> i64 {
        let earned = story.rules.iter().filter_map(|rule| rule.score).filter(|&(_, flag)| self.flag(flag));
        earned.map(|(points, _)| i64::from(points)).sum()
    }

    /// What [`revert`](Self::revert) needs to get back to `earlier`.
    pub fn difference_from(&self, earlier: &Self) -> Difference {
        earlier.0.iter().copied().enumerate().filter(|&(cell, value)| self.0[cell] != value).collect()
    }

    /// Undoes a change.
    pub fn revert(&mut self, difference: &Difference) {
        difference.iter().for_each(|&(cell, value)| self.0[cell] = value);
    }
}
