//! A world as a string of bits: which of its variables can change, to what, and in what order they stand.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use parlour_core::budget::{Budget, Exhausted};

use super::packing::Packing;
use super::sets::{Set, SetResult, Sets};
use crate::story::{Attribute, Effect, Fact, Outcome, Slot, Spot, State, Story, Thing, ThingId, VerbKind};
use crate::world::{Variable, World, ending_code};

/// Operations on sets go as deep as this, on the stack.
const MAX_BITS: u32 = 2000;

/// Some values for each variable.
pub type Values = BTreeMap<Variable, BTreeSet<u16>>;

/// A variable that can change. Its bits count through its values.
pub struct Field {
    pub values: Vec<u16>,
    first_bit: u32,
    width: u32,
}

/// How one story's worlds are written.
pub struct Encoding {
    pub fields: IndexMap<Variable, Field>,
    pub bits: u32,
    /// It has the value of each variable that never changes.
    first: World,
}

impl Encoding {
    /// Refuses a story with more that can change than a search could ever follow.
    pub fn of(story: &Story, packing: &Packing, budget: &Budget) -> Result<Self, Exhausted> {
        let spots = story.places.len() + story.changeable;
        let number_values: usize = story.numbers.iter().map(|number| (number.high - number.low) as usize).sum();
        budget.spend(20 * (story.changeable * spots + number_values))?;
        let first = World::of(story).logical_state(story);
        let mut fields = IndexMap::new();
        let mut bits = 0;
        let mut values = possible_values(story, packing);
        for variable in order(story).into_iter().chain(values.keys().copied().collect::<Vec<_>>()) {
            let Some(mut values) = values.remove(&variable) else { continue };
            values.insert(first.get(variable));
            let width = values.len().next_power_of_two().ilog2();
            if width > 0 {
                fields.insert(variable, Field { values: Vec::from_iter(values), first_bit: bits, width });
            }
            bits += width;
        }
        if bits > MAX_BITS { Err(Exhausted) } else { Ok(Self { fields, bits, first }) }
    }

    /// The values that a variable can have.
    pub fn values(&self, variable: Variable) -> Vec<u16> {
        self.fields.get(&variable).map_or_else(|| vec![self.first.get(variable)], |field| field.values.clone())
    }

    /// The worlds in which each of these variables has its value.
    pub fn fixing(&self, sets: &mut Sets, values: impl IntoIterator<Item = (Variable, u16)>) -> SetResult {
        let mut codes = Vec::new();
        for (variable, value) in values {
            match self.fields.get(&variable).map(|field| (field, field.values.binary_search(&value))) {
                Some((field, Ok(code))) => codes.push((field.first_bit, field.width, code)),
                None if self.first.get(variable) == value => {}
                _ => return Ok(Set::NONE),
            }
        }
        codes.sort_unstable();
        sets.spend(20 * codes.len())?;
        // A set is built from its last bit to its first.
        let mut set = Set::ALL;
        for (first_bit, width, code) in codes.into_iter().rev() {
            for place in 0..width {
                let bit = first_bit + width - 1 - place;
                set = sets.with_bit(2 * bit, code >> place & 1 == 1, set)?;
            }
        }
        Ok(set)
    }

    /// The worlds in which a variable has one of these values.
    pub fn any_of(&self, sets: &mut Sets, variable: Variable, values: impl IntoIterator<Item = u16>) -> SetResult {
        let mut any = Set::NONE;
        for value in values {
            let with_value = self.fixing(sets, [(variable, value)])?;
            any = sets.or(any, with_value)?;
        }
        Ok(any)
    }

    /// The worlds in which each variable has one of the values that are listed for it.
    pub fn among(&self, sets: &mut Sets, values: &Values) -> SetResult {
        let mut all = Set::ALL;
        for variable in self.fields.keys().rev() {
            let any = self.any_of(sets, *variable, values[variable].iter().copied())?;
            all = sets.and(all, any)?;
        }
        Ok(all)
    }

    /// Just the value that each variable has in this world.
    pub fn values_in(&self, world: &World) -> Values {
        self.fields.keys().map(|&variable| (variable, [world.get(variable)].into())).collect()
    }

    /// The set of just this world.
    pub fn only(&self, sets: &mut Sets, world: &World) -> SetResult {
        self.fixing(sets, self.fields.keys().map(|&variable| (variable, world.get(variable))))
    }

    /// A test for whether a set has this world.
    pub fn finder(&self, world: &World) -> impl Fn(&Sets, Set) -> bool {
        let mut bits = Vec::with_capacity(self.bits as usize);
        for (&variable, field) in &self.fields {
            let code = field.values.binary_search(&world.get(variable)).unwrap_or(0);
            for place in (0..field.width).rev() {
                bits.push(code >> place & 1 == 1);
            }
        }
        move |sets, set| sets.has(set, |bit| bits[bit as usize / 2])
    }

    /// One world of a set that has some, and no string that is not a world.
    pub fn pick(&self, sets: &Sets, set: Set) -> Result<World, Exhausted> {
        sets.spend(4 * self.bits as usize)?;
        let mut world = self.first.clone();
        let mut ones = sets.pick(set).into_iter().map(|bit| bit / 2).peekable();
        for (&variable, field) in &self.fields {
            let end = field.first_bit + field.width;
            let mut code: usize = 0;
            while let Some(bit) = ones.next_if(|&bit| bit < end) {
                code += 1 << (end - 1 - bit);
            }
            world.set(variable, *field.values.get(code).ok_or(Exhausted)?);
        }
        Ok(world)
    }
}

/// All that any stock action, walk or rule could set each variable to.
fn possible_values(story: &Story, packing: &Packing) -> Values {
    let mut values = Values::new();
    let mut allow = |variable, more: &[u16]| values.entry(variable).or_default().extend(more);
    let floors: Vec<u16> = (0..story.places.len()).map(|place| Spot::Place(place).code()).collect();
    let holders = || (0..story.changeable).filter(|&thing| story.things[thing].is_holder());
    let mut is_roaming: Vec<bool> =
        story.things[..story.changeable].iter().map(|thing| thing.movement.is_some()).collect();
    allow(Variable::PLACE, &Vec::from_iter(0..story.places.len() as u16));
    allow(Variable::ENDING, &[0, ending_code(Outcome::Won), ending_code(Outcome::Lost)]);
    let idle_timers: Vec<_> =
        story.rules.iter().filter(|rule| !rule.has_effects()).filter_map(|rule| rule.timer()).collect();
    for (id, number) in story.numbers.iter().enumerate().filter(|(id, _)| !idle_timers.contains(id)) {
        allow(Variable::number(story, id), &Vec::from_iter(0..=(number.high - number.low) as u16));
    }
    for &flag in story.remembered.values() {
        allow(Variable::Flag(flag), &[1]);
    }
    for &effect in story.rules.iter().flat_map(|rule| &rule.effects) {
        match effect {
            Effect::Set(flag, value) => allow(Variable::Flag(flag), &[value.into()]),
            Effect::Move(thing, spot) => allow(Variable::spot(thing), &[spot.code()]),
            Effect::MoveHere(thing) | Effect::MoveBeside(thing, _) => is_roaming[thing] = true,
            _ => {}
        }
    }
    for (id, thing) in story.things[..story.changeable].iter().enumerate() {
        if thing.is(Attribute::Portable) {
            let holders =
                holders().filter(|&holder| holder != id && !packing.is_irrelevant(VerbKind::Put.with(id, holder)));
            let mut spots: Vec<u16> = holders.map(|holder| Spot::Thing(holder).code()).collect();
            spots.push(Spot::Held.code());
            if thing.is(Attribute::Wearable) {
                spots.push(Spot::Worn.code());
            }
            allow(Variable::spot(id), &spots);
        }
        if thing.is(Attribute::Portable) || is_roaming[id] {
            allow(Variable::spot(id), &floors);
        }
        // Locking closes first, and only what is openable has a key.
        let states = [
            (State::Open, thing.is(Attribute::Openable)),
            (State::Locked, thing.key.is_some()),
            (State::On, thing.is(Attribute::Switchable)),
        ];
        for (state, can_change) in states {
            if can_change {
                allow(Variable::Flag(state.of(id)), &[0, 1]);
            }
        }
    }
    values
}

/// Sets stay small when variables that depend on one another stand close. So first come those that every move depends
/// on, then each rule's together, and last what time changes, which has as many values wherever it stands.
fn order(story: &Story) -> IndexSet<Variable> {
    let of_thing = |thing: ThingId| {
        let states = [State::Locked, State::Open, State::On].map(|state| Variable::Flag(state.of(thing)));
        states.into_iter().chain([Variable::spot(thing)]).filter(move |_| thing < story.changeable)
    };

    let things =
        |is_meant: fn(&Thing) -> bool| (0..story.changeable).filter(move |&thing| is_meant(&story.things[thing]));
    let mut order = IndexSet::from([Variable::ENDING, Variable::PLACE]);
    order.extend(things(|thing| thing.is(Attribute::Door) || thing.is_holder()).flat_map(of_thing));
    order.extend(things(|thing| thing.is(Attribute::Light) && thing.is(Attribute::Portable)).flat_map(of_thing));
    order.extend(story.things.iter().filter_map(|thing| thing.key).flat_map(of_thing));
    for rule in story.rules.iter().filter(|rule| rule.has_effects()) {
        for fact in story.flatten_conditions(&rule.conditions).map(|condition| condition.fact) {
            if let Fact::Flag(flag) = fact {
                order.insert(Variable::Flag(flag));
            } else if let Some(thing) = fact.subject() {
                order.extend(of_thing(thing));
            }
        }
        for slot in rule.triggers.first().into_iter().flat_map(|trigger| trigger.slots) {
            if let Slot::Just(thing) = slot {
                order.extend(of_thing(thing));
            }
        }
        for &effect in &rule.effects {
            if let Effect::Set(flag, _) = effect {
                order.insert(Variable::Flag(flag));
            } else if let Some(thing) = effect.moved() {
                order.extend(of_thing(thing));
            }
        }
    }
    order.extend(things(|_| true).flat_map(of_thing));
    let numbers = (0..story.numbers.len()).map(|number| Variable::number(story, number));
    for last in numbers.chain(things(|thing| thing.movement.is_some()).map(Variable::spot)) {
        order.shift_remove(&last);
        order.insert(last);
    }
    order
}
