//! All that a rule can test or change, packed small because the checker holds a great many of them.

use serde::{Deserialize, Serialize};

use super::story::{Attribute, Condition, Effect, Fact, Flag, Outcome, PlaceId, State, Story, ThingId};

const PLACE: usize = 0;
const ENDING: usize = 1;
const FIRST_SPOT: usize = 2;
const ENDINGS: [Option<Outcome>; 4] = [None, Some(Outcome::Won), Some(Outcome::Lost), Some(Outcome::Quit)];

/// Where a thing is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spot {
    #[default]
    Nowhere,
    Held,
    Worn,
    /// In each of its several places.
    Home,
    Place(PlaceId),
    /// In, on or with another thing.
    Thing(ThingId),
}

/// The player's place, the ending, each changeable thing's spot, and then the flags from the far end.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct World(Box<[u16]>);

/// The cells that differ between two worlds, with their earlier values.
pub type Difference = Vec<(usize, u16)>;

impl World {
    /// The world as its file describes it, before any automatic rule.
    pub fn of(story: &Story) -> Self {
        let mut world = Self(vec![0; FIRST_SPOT + story.changeable + story.flag_count.div_ceil(16)].into());
        world.0[PLACE] = story.start as u16;
        for (id, thing) in story.things[..story.changeable].iter().enumerate() {
            world.put(id, thing.start);
            world.set(State::Open.of(id), thing.is(Attribute::Open) && !thing.is(Attribute::Locked));
            world.set(State::Locked.of(id), thing.is(Attribute::Locked));
            world.set(State::On.of(id), thing.is(Attribute::On));
        }
        world
    }

    pub fn place(&self) -> PlaceId {
        self.0[PLACE].into()
    }

    pub fn ending(&self) -> Option<Outcome> {
        ENDINGS[usize::from(self.0[ENDING])]
    }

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
            Spot::Thing(holder) if self.encloses(thing, holder) => return,
            Spot::Thing(holder) => 5 + 2 * holder as u16,
        };
    }

    pub fn flag(&self, flag: Flag) -> bool {
        self.0[self.0.len() - 1 - flag / 16] >> (flag % 16) & 1 == 1
    }

    pub fn set(&mut self, flag: Flag, value: bool) {
        let cell = &mut self.0[self.0.len() - 1 - flag / 16];
        *cell = *cell & !(1 << (flag % 16)) | u16::from(value) << (flag % 16);
    }

    pub fn meets(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        condition.wanted
            == match condition.fact {
                Fact::Flag(flag) => self.flag(flag),
                Fact::At(place) => self.place() == place,
                Fact::Has(thing) => self.has(thing),
                Fact::In(thing, spot) => self.spot(thing) == spot,
            }
    }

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

    pub fn encloses(&self, outer: ThingId, inner: ThingId) -> bool {
        self.outward(inner).any(|thing| thing == outer)
    }

    /// Whether the player carries a thing, even inside another.
    pub fn has(&self, thing: ThingId) -> bool {
        self.outward(thing).any(|thing| self.is_in_hand(thing))
    }

    pub fn is_in_hand(&self, thing: ThingId) -> bool {
        matches!(self.spot(thing), Spot::Held | Spot::Worn)
    }

    pub fn score(&self, story: &Story) -> i64 {
        let earned = story.rules.iter().filter_map(|rule| rule.score).filter(|&(_, flag)| self.flag(flag));
        earned.map(|(points, _)| i64::from(points)).sum()
    }

    pub fn difference_from(&self, earlier: &Self) -> Difference {
        earlier.0.iter().copied().enumerate().filter(|&(cell, value)| self.0[cell] != value).collect()
    }

    pub fn revert(&mut self, difference: &Difference) {
        difference.iter().for_each(|&(cell, value)| self.0[cell] = value);
    }
}
