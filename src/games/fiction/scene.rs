//! What the player can see and reach from where they stand.
//!
//! Whatever takes longer as a story grows or its things nest is charged to the budget here, where it is done.

use super::story::{Action, Attribute, Condition, Fact, Spot, State, Story, Text, Thing, ThingId};
use super::world::World;
use crate::games::budget::Budget;

/// A world, read in the light of its story.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub story: &'a Story,
    pub world: &'a World,
    pub budget: &'a Budget,
}

impl<'a> Scene<'a> {
    /// Whether all the conditions hold. Once the budget is spent none does, so that no more rules fire.
    pub fn meets(self, conditions: &[Condition]) -> bool {
        !self.budget.is_spent() && conditions.iter().all(|condition| self.holds(condition))
    }

    /// Whether one condition holds.
    pub fn holds(self, condition: &Condition) -> bool {
        self.budget.charge(1);
        let is_so = match condition.fact {
            Fact::Flag(flag) => self.world.flag(flag),
            Fact::At(place) => self.world.place() == place,
            Fact::Has(thing) => self.is_carried(thing),
            Fact::In(thing, spot) => self.world.spot(thing) == spot,
        };
        is_so == condition.wanted
    }

    /// The parts of a text whose conditions hold.
    pub fn render(self, text: &Text) -> String {
        let parts = text.0.iter().map(|part| if self.meets(&part.conditions) { &part.say } else { &part.otherwise });
        let rendered = parts.filter(|part| !part.is_empty()).map(String::as_str).collect::<Vec<_>>().join(" ");
        self.budget.charge(text.0.len() + rendered.len() / 8);
        rendered
    }

    /// The rules that name this action, whatever their conditions, in the file's order.
    pub fn rules_for(self, action: Action) -> impl Iterator<Item = usize> {
        self.story.rules_by_verb[action.verb].iter().copied().filter(move |&rule| {
            let triggers = &self.story.rules[rule].triggers;
            self.budget.charge(triggers.len());
            triggers.iter().any(|trigger| trigger.fits(action))
        })
    }

    /// Whether any rule names this action.
    pub fn has_rule(self, action: Action) -> bool {
        self.rules_for(action).next().is_some()
    }

    /// The first rule that names this action and whose conditions hold.
    pub fn answering_rule(self, action: Action) -> Option<usize> {
        self.rules_for(action).find(|&rule| self.meets(&self.story.rules[rule].conditions))
    }

    /// A changeable thing, then whatever it is in, and so on outward.
    pub fn outward(self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        self.world.outward(thing).inspect(move |_| self.budget.charge(1))
    }

    /// Whether the player carries a thing, even inside another.
    pub fn is_carried(self, thing: ThingId) -> bool {
        thing < self.story.changeable && self.outward(thing).any(|outer| self.world.is_in_hand(outer))
    }

    /// What the story says of a thing.
    pub fn thing(self, thing: ThingId) -> &'a Thing {
        &self.story.things[thing]
    }

    /// Where a thing is. Scenery is always at home.
    pub fn spot(self, thing: ThingId) -> Spot {
        if thing < self.story.changeable { self.world.spot(thing) } else { Spot::Home }
    }

    /// Whether a thing is open, locked or on.
    pub fn is(self, thing: ThingId, state: State) -> bool {
        thing < self.story.changeable && self.world.flag(state.of(thing))
    }

    /// Whether the player holds or wears a thing, and not merely what it is in.
    pub fn is_in_hand(self, thing: ThingId) -> bool {
        matches!(self.spot(thing), Spot::Held | Spot::Worn)
    }

    /// Whether a thing is as its `here` text has it.
    pub fn is_unmoved(self, id: ThingId) -> bool {
        self.spot(id) == self.thing(id).home_spot() || !self.thing(id).is(Attribute::Portable)
    }

    /// Whether a thing could be opened, and is not.
    pub fn is_shut(self, thing: ThingId) -> bool {
        self.thing(thing).is(Attribute::Openable) && !self.is(thing, State::Open)
    }

    /// Whether what is in a thing cannot be seen.
    pub fn hides_contents(self, thing: ThingId) -> bool {
        self.is_shut(thing) && !self.thing(thing).is(Attribute::Transparent)
    }

    /// Whether the place has light of its own, or from a thing that is there.
    pub fn is_lit(self) -> bool {
        let shines = |id: ThingId| {
            let thing = self.thing(id);
            thing.is(Attribute::Light) && (self.is(id, State::On) || !thing.is(Attribute::Switchable))
        };
        !self.story.places[self.world.place()].dark || self.changeable().any(|id| shines(id) && self.is_about(id))
    }

    /// Whether a thing would be seen, given light.
    pub fn is_about(self, thing: ThingId) -> bool {
        let place = self.world.place();
        let is_among = |ids: &[usize], id| {
            self.budget.charge(ids.len() / 8);
            ids.contains(&id)
        };
        self.budget.charge(1);
        match self.spot(thing) {
            Spot::Nowhere => false,
            Spot::Held | Spot::Worn => true,
            Spot::Home if thing >= self.story.changeable => is_among(&self.story.places[place].scenery, thing),
            Spot::Home => is_among(&self.thing(thing).homes, place),
            Spot::Place(there) => there == place,
            Spot::Thing(holder) => !self.hides_contents(holder) && self.is_about(holder),
        }
    }

    /// Whether the player can name a thing. In the dark, that is only what they carry.
    pub fn can_see(self, thing: ThingId) -> bool {
        self.is_about(thing) && (self.is_carried(thing) || self.is_lit())
    }

    /// Everything that the player can name.
    pub fn in_sight(self) -> Vec<ThingId> {
        let (is_lit, scenery) = (self.is_lit(), &self.story.places[self.world.place()].scenery);
        let things = self.changeable().filter(|&id| self.is_about(id) && (is_lit || self.is_carried(id)));
        self.budget.charge(scenery.len());
        things.chain(scenery.iter().copied().filter(|_| is_lit)).collect()
    }

    /// The closed container that stands between the player and a thing.
    pub fn barrier(self, thing: ThingId) -> Option<ThingId> {
        let Spot::Thing(holder) = self.spot(thing) else { return None };
        self.outward(holder).find(|&holder| self.is_shut(holder))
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

    /// The things that are directly in a spot.
    pub fn contents(self, spot: Spot) -> impl Iterator<Item = ThingId> {
        self.changeable().filter(move |&thing| self.world.spot(thing) == spot)
    }

    /// The things that the player holds or wears.
    pub fn in_hand(self) -> impl Iterator<Item = ThingId> {
        self.changeable().filter(move |&thing| self.is_in_hand(thing))
    }

    /// Every thing that has a state, for a caller that will look at each.
    pub fn changeable(self) -> std::ops::Range<ThingId> {
        self.budget.charge(self.story.changeable);
        0..self.story.changeable
    }
}
