//! What the player can see and reach from where they stand.

use super::story::{Attribute, State, Story, Thing, ThingId};
use super::world::{Spot, World};

/// A world, read in the light of its story.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub story: &'a Story,
    pub world: &'a World,
}

impl<'a> Scene<'a> {
    pub fn thing(self, thing: ThingId) -> &'a Thing {
        &self.story.things[thing]
    }

    pub fn spot(self, thing: ThingId) -> Spot {
        if thing < self.story.changeable { self.world.spot(thing) } else { Spot::Home }
    }

    pub fn is(self, thing: ThingId, state: State) -> bool {
        thing < self.story.changeable && self.world.flag(state.of(thing))
    }

    pub fn is_in_hand(self, thing: ThingId) -> bool {
        matches!(self.spot(thing), Spot::Held | Spot::Worn)
    }

    /// Whether a thing is as its `here` text has it.
    pub fn is_unmoved(self, id: ThingId) -> bool {
        self.spot(id) == self.thing(id).home_spot() || !self.thing(id).is(Attribute::Portable)
    }

    pub fn is_shut(self, thing: ThingId) -> bool {
        self.thing(thing).is(Attribute::Openable) && !self.is(thing, State::Open)
    }

    pub fn hides_contents(self, thing: ThingId) -> bool {
        self.is_shut(thing) && !self.thing(thing).is(Attribute::Transparent)
    }

    pub fn is_lit(self) -> bool {
        let shines = |id: ThingId| {
            let thing = self.thing(id);
            thing.is(Attribute::Light) && (self.is(id, State::On) || !thing.is(Attribute::Switchable))
        };
        !self.story.places[self.world.place()].dark
            || (0..self.story.changeable).any(|id| shines(id) && self.is_about(id))
    }

    /// Whether a thing would be seen, given light.
    pub fn is_about(self, thing: ThingId) -> bool {
        let place = self.world.place();
        match self.spot(thing) {
            Spot::Nowhere => false,
            Spot::Held | Spot::Worn => true,
            Spot::Home if thing >= self.story.changeable => self.story.places[place].scenery.contains(&thing),
            Spot::Home => self.thing(thing).homes.contains(&place),
            Spot::Place(there) => there == place,
            Spot::Thing(holder) => !self.hides_contents(holder) && self.is_about(holder),
        }
    }

    /// Whether the player can name a thing. In the dark, that is only what they carry.
    pub fn can_see(self, thing: ThingId) -> bool {
        self.is_about(thing) && (thing < self.story.changeable && self.world.has(thing) || self.is_lit())
    }

    /// Everything that the player can name.
    pub fn in_sight(self) -> Vec<ThingId> {
        let (is_lit, scenery) = (self.is_lit(), &self.story.places[self.world.place()].scenery);
        let things = (0..self.story.changeable).filter(|&id| self.is_about(id) && (is_lit || self.world.has(id)));
        things.chain(scenery.iter().copied().filter(|_| is_lit)).collect()
    }

    /// The closed container that stands between the player and a thing.
    pub fn barrier(self, thing: ThingId) -> Option<ThingId> {
        let Spot::Thing(holder) = self.spot(thing) else { return None };
        self.world.outward(holder).find(|&holder| self.is_shut(holder))
    }

    /// Whoever or whatever has a thing and will not give it up.
    pub fn keeper(self, thing: ThingId) -> Option<ThingId> {
        if let Spot::Thing(holder) = self.spot(thing) {
            Some(holder).filter(|&it| !self.thing(it).is_holder())
        } else {
            None
        }
    }

    /// Whether `take` would work on a thing that is in sight, rules aside.
    pub fn is_loose(self, thing: ThingId) -> bool {
        self.thing(thing).is(Attribute::Portable)
            && !self.is_in_hand(thing)
            && self.keeper(thing).is_none()
            && self.barrier(thing).is_none()
    }

    pub fn contents(self, spot: Spot) -> impl Iterator<Item = ThingId> {
        (0..self.story.changeable).filter(move |&thing| self.world.spot(thing) == spot)
    }

    pub fn carried(self) -> impl Iterator<Item = ThingId> {
        (0..self.story.changeable).filter(move |&thing| self.is_in_hand(thing))
    }
}
