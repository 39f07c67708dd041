//! What the player can see and reach from where they stand.
//!
//! Whatever takes longer as a story grows or its things nest is charged to the budget here, where it is done. Every
//! question is also put on the checker's record, if it is watching.

use parlour_core::budget::Budget;

use crate::observer::{Event, Observer};
use crate::story::{
    Action, Amount, Attribute, Condition, Fact, NumberId, Occasion, PlaceId, Slot, Spot, State, Story, Thing, ThingId,
};
use crate::world::{Variable, World};

/// A world, read in the light of its story.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub story: &'a Story,
    pub world: &'a World,
    pub budget: &'a Budget,
    pub observer: Observer<'a>,
}

impl<'a> Scene<'a> {
    /// A scene that nobody is watching.
    pub fn of(story: &'a Story, world: &'a World, budget: &'a Budget) -> Self {
        Self { story, world, budget, observer: Observer::Nobody }
    }

    /// Whether all the conditions hold. Once the budget is spent none does, so that no more rules fire.
    pub fn meets(self, conditions: &[Condition]) -> bool {
        let all_hold = !self.budget.is_spent()
            && conditions.iter().all(|condition| self.unobserved().decide(condition.fact) == condition.wanted);
        self.observer.note(|| Event::Tested(conditions.to_vec(), all_hold));
        all_hold
    }

    pub fn is_true(self, fact: Fact) -> bool {
        let is_true = self.unobserved().decide(fact);
        self.observer.note(|| Event::Tested(vec![Condition { fact, wanted: true }], is_true));
        is_true
    }

    /// The rules that name this action, whatever their occasion and conditions, in the file's order.
    pub fn rules_for(self, action: Action) -> impl Iterator<Item = usize> {
        self.story.rules_by_verb[action.verb].iter().copied().filter(move |&rule| {
            let triggers = &self.story.rules[rule].triggers;
            let may_fit = self.story.first_nouns[rule] & Slot::bit(action.nouns[0]) != 0;
            self.budget.charge(if may_fit { triggers.len() } else { 1 });
            may_fit && triggers.iter().any(|trigger| trigger.fits(action))
        })
    }

    /// Whether any rule names this action.
    pub fn has_rule(self, action: Action) -> bool {
        self.rules_for(action).next().is_some()
    }

    /// Whether any rule that names this action does more than speak.
    pub fn can_work(self, action: Action) -> bool {
        self.rules_for(action).any(|rule| self.story.rules[rule].has_effects())
    }

    /// The rules of one occasion that name this action and whose conditions hold.
    pub fn ready_rules(self, action: Action, occasion: Occasion) -> impl Iterator<Item = usize> {
        let rules = &self.story.rules;
        self.rules_for(action)
            .filter(move |&rule| rules[rule].occasion == occasion && self.meets(&rules[rule].conditions))
    }

    /// The rule that takes the place of this action.
    pub fn answering_rule(self, action: Action) -> Option<usize> {
        self.ready_rules(action, Occasion::Instead).next()
    }

    pub fn thing(self, thing: ThingId) -> &'a Thing {
        &self.story.things[thing]
    }

    pub fn place(self) -> PlaceId {
        self.observer.read(self.world, Variable::PLACE).into()
    }

    /// Where a thing is. Scenery is always at home.
    pub fn spot(self, thing: ThingId) -> Spot {
        let is_changeable = thing < self.story.changeable;
        if is_changeable { Spot::of(self.observer.read(self.world, Variable::spot(thing))) } else { Spot::Home }
    }

    pub fn number(self, number: NumberId) -> i32 {
        let above_lowest = self.observer.read(self.world, Variable::number(self.story, number));
        self.story.numbers[number].low + i32::from(above_lowest)
    }

    pub fn amount(self, amount: Amount) -> i32 {
        match amount {
            Amount::Just(value) => value,
            Amount::Of(number) => self.number(number),
        }
    }

    /// Whether a thing is open, locked or on.
    pub fn is(self, thing: ThingId, state: State) -> bool {
        thing < self.story.changeable && self.is_true(Fact::Flag(state.of(thing)))
    }

    /// Whether the player carries a thing, even inside another.
    pub fn is_carried(self, thing: ThingId) -> bool {
        self.is_true(Fact::Has(thing))
    }

    /// Whether the player holds or wears a thing, and not merely what it is in.
    pub fn is_in_hand(self, thing: ThingId) -> bool {
        self.is_true(Fact::In(thing, Spot::Held)) || self.is_true(Fact::In(thing, Spot::Worn))
    }

    /// Whether a thing is as its `here` text has it.
    pub fn is_unmoved(self, id: ThingId) -> bool {
        self.spot(id) == self.thing(id).home_spot() || !self.thing(id).is(Attribute::Portable)
    }

    /// Whether a thing could be opened, and is not.
    pub fn is_closed(self, thing: ThingId) -> bool {
        self.thing(thing).is(Attribute::Openable) && !self.is(thing, State::Open)
    }

    /// Whether what is in a thing cannot be seen.
    pub fn hides_contents(self, thing: ThingId) -> bool {
        self.thing(thing).is_opaque() && self.is_closed(thing)
    }

    /// Whether the place has light of its own, or from a thing that is there.
    pub fn is_lit(self) -> bool {
        self.is_true(Fact::Lit)
    }

    /// Whether a thing would be seen, given light.
    pub fn is_present(self, thing: ThingId) -> bool {
        self.is_true(Fact::Here(thing))
    }

    /// Whether the player can name a thing. In the dark, that is only what they carry.
    pub fn can_see(self, thing: ThingId) -> bool {
        self.is_true(Fact::Seen(thing))
    }

    /// Whether the player can name all of an action's things. A topic needs no seeing.
    pub fn can_see_things_of(self, action: Action) -> bool {
        action.nouns.into_iter().flatten().all(|thing| self.thing(thing).is(Attribute::Topic) || self.can_see(thing))
    }

    /// Everything that the player can name.
    pub fn in_sight(self) -> Vec<ThingId> {
        let is_lit = self.is_lit();
        let scenery = &self.story.places[self.place()].scenery;
        let mut things: Vec<ThingId> =
            self.changeable().filter(|&id| self.is_present(id) && (is_lit || self.is_carried(id))).collect();
        self.budget.charge(scenery.len());
        if is_lit {
            things.extend(scenery);
        }
        things
    }

    /// The closed container that stands between the player and a thing. Which it is, is only for telling.
    pub fn barrier(self, thing: ThingId) -> Option<ThingId> {
        if !self.is_true(Fact::InClosed(thing)) {
            return None;
        }
        let scene = self.unobserved();
        scene.holders(thing).find(|&holder| scene.is_closed(holder))
    }

    /// Whoever or whatever has a thing and will not give it up. Which it is, is only for telling.
    pub fn keeper(self, thing: ThingId) -> Option<ThingId> {
        if !self.is_true(Fact::Kept(thing)) {
            return None;
        }
        self.unobserved().holders(thing).next()
    }

    /// Whether `take` would work on a thing that is in sight, rules aside.
    pub fn is_loose(self, thing: ThingId) -> bool {
        let facts =
            [Fact::In(thing, Spot::Held), Fact::In(thing, Spot::Worn), Fact::Kept(thing), Fact::InClosed(thing)];
        self.thing(thing).is(Attribute::Portable) && self.meets(&facts.map(|fact| Condition { fact, wanted: false }))
    }

    /// The things that are directly in a spot.
    pub fn contents(self, spot: Spot) -> impl Iterator<Item = ThingId> {
        self.changeable().filter(move |&thing| self.spot(thing) == spot)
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

    /// The scene with nobody watching, to work out an answer that will itself be put on the record.
    pub fn unobserved(self) -> Self {
        Self { observer: Observer::Nobody, ..self }
    }

    /// What a fact means in one world. `check/worlds.rs` says the same of all worlds at once.
    fn decide(self, fact: Fact) -> bool {
        self.budget.charge(1);
        match fact {
            Fact::Flag(flag) => self.world.flag(flag),
            Fact::At(place) => self.place() == place,
            Fact::Has(thing) => {
                let outermost = self.holders(thing).last().unwrap_or(thing);
                matches!(self.spot(outermost), Spot::Held | Spot::Worn)
            }
            Fact::In(thing, spot) => self.spot(thing) == spot,
            Fact::Here(thing) => self.is_here(thing),
            Fact::Beside(thing, other) => matches!(self.spot(thing), spot @ Spot::Place(_) if spot == self.spot(other)),
            Fact::Compare(number, ordering, amount) => self.number(number).cmp(&self.amount(amount)) == ordering,
            Fact::Either(index) => self.story.alternatives[index].iter().any(|choice| self.meets(choice)),
            Fact::Seen(thing) => self.is_here(thing) && (self.is_carried(thing) || self.is_lit()),
            Fact::InClosed(thing) => self.holders(thing).any(|holder| self.is_closed(holder)),
            Fact::Kept(thing) => self.holders(thing).next().is_some_and(|holder| !self.thing(holder).is_holder()),
            Fact::Within(thing, outer) => thing == outer || self.holders(thing).any(|holder| holder == outer),
            Fact::Lit => {
                !self.story.places[self.place()].dark || self.changeable().any(|thing| self.shines_here(thing))
            }
            Fact::Ended => self.world.ending().is_some(),
        }
    }

    /// Whatever a thing is in, and so on outward.
    fn holders(self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        let outward = (thing < self.story.changeable).then(|| self.world.outward(thing).skip(1));
        outward.into_iter().flatten().inspect(move |_| self.budget.charge(1))
    }

    fn shines_here(self, id: ThingId) -> bool {
        let thing = self.thing(id);
        thing.is(Attribute::Light) && (self.is(id, State::On) || !thing.is(Attribute::Switchable)) && self.is_here(id)
    }

    fn is_here(self, thing: ThingId) -> bool {
        let place = self.place();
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
            Spot::Thing(holder) => !self.hides_contents(holder) && self.is_here(holder),
        }
    }
}
