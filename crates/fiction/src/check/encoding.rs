//! A world as a string of bits: which of its variables can change, to what, and in what order they stand.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use parlour_core::budget::{Budget, Exhausted};

use super::packing::Packing;
use super::sets::{Made, Set, Sets};
use crate::story::{Attribute, Deed, Effect, Fact, Flag, Slot, Spot, State, Story, Thing, ThingId};
use crate::world::{Variable, World};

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
        budget.spend(
            20 * story.changeable * spots
                + story.numbers.iter().map(|it| 20 * (it.high - it.low) as usize).sum::<usize>(),
        )?;
        let (first, mut fields, mut bits) = (World::of(story).essence(story), IndexMap::new(), 0);
        let mut values = possible_values(story, packing);
        for variable in order(story).into_iter().chain(values.keys().copied().collect::<Vec<_>>()) {
            let Some(mut values) = values.remove(&variable) else { continue };
            values.insert(first.get(variable));
            let width = values.len().next_power_of_two().ilog2();
            fields.extend(
                (width > 0).then(|| (variable, Field { values: Vec::from_iter(values), first_bit: bits, width })),
            );
            bits += width;
        }
        if bits > MAX_BITS { Err(Exhausted) } else { Ok(Self { fields, bits, first }) }
    }

    /// The values that a variable can have.
    pub fn values(&self, variable: Variable) -> Vec<u16> {
        self.fields.get(&variable).map_or_else(|| vec![self.first.get(variable)], |field| field.values.clone())
    }

    /// The worlds in which each of these variables has its value.
    pub fn fixing(&self, sets: &mut Sets, values: impl IntoIterator<Item = (Variable, u16)>) -> Made {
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
        let mut bits = codes.into_iter().rev().flat_map(|(first_bit, width, code)| {
            (0..width).map(move |place| (first_bit + width - 1 - place, code >> place & 1 == 1))
        });
        bits.try_fold(Set::ALL, |rest, (bit, value)| sets.with_bit(2 * bit, value, rest))
    }

    /// The worlds in which a variable has one of these values.
    pub fn any_of(&self, sets: &mut Sets, variable: Variable, values: impl IntoIterator<Item = u16>) -> Made {
        values.into_iter().try_fold(Set::NONE, |others, value| {
            let this = self.fixing(sets, [(variable, value)])?;
            sets.or(others, this)
        })
    }

    /// The worlds in which each variable has one of the values that are listed for it.
    pub fn among(&self, sets: &mut Sets, values: &Values) -> Made {
        self.fields.keys().rev().try_fold(Set::ALL, |others, variable| {
            let any = self.any_of(sets, *variable, values[variable].iter().copied())?;
            sets.and(others, any)
        })
    }

    /// Just the value that each variable has in this world.
    pub fn values_in(&self, world: &World) -> Values {
        self.fields.keys().map(|&variable| (variable, [world.get(variable)].into())).collect()
    }

    /// The set of just this world.
    pub fn only(&self, sets: &mut Sets, world: &World) -> Made {
        self.fixing(sets, self.fields.keys().map(|&variable| (variable, world.get(variable))))
    }

    /// A test for whether a set has this world.
    pub fn finder(&self, world: &World) -> impl Fn(&Sets, Set) -> bool {
        let bits = self.fields.iter().flat_map(|(&variable, field)| {
            let code = field.values.binary_search(&world.get(variable)).unwrap_or(0);
            (0..field.width).rev().map(move |place| code >> place & 1 == 1)
        });
        let bits = Vec::from_iter(bits);
        move |sets, set| sets.has(set, |bit| bits[bit as usize / 2])
    }

    /// One world of a set that has some, and no string that is not a world.
    pub fn pick(&self, sets: &Sets, set: Set) -> Result<World, Exhausted> {
        sets.spend(4 * self.bits as usize)?;
        let (mut world, mut ones) = (self.first.clone(), sets.pick(set).into_iter().map(|bit| bit / 2).peekable());
        for (&variable, field) in &self.fields {
            let end = field.first_bit + field.width;
            let code: usize =
                std::iter::from_fn(|| ones.next_if(|&bit| bit < end)).map(|bit| 1 << (end - 1 - bit)).sum();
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
    let mut is_roaming: Vec<bool> = story.things[..story.changeable].iter().map(|it| it.gait.is_some()).collect();
    allow(Variable::PLACE, &Vec::from_iter(0..story.places.len() as u16));
    allow(Variable::ENDING, &[0, 1, 2]);
    let idle_timers: Vec<_> =
        story.rules.iter().filter(|rule| !rule.has_effects()).filter_map(|rule| rule.timer()).collect();
    for (id, number) in story.numbers.iter().enumerate().filter(|(id, _)| !idle_timers.contains(id)) {
        allow(Variable::number(story, id), &Vec::from_iter(0..=(number.high - number.low) as u16));
    }
    story.remembered.values().for_each(|&flag| allow(Variable::Flag(flag), &[1]));
    for &effect in story.rules.iter().flat_map(|rule| &rule.effects) {
        match effect {
            Effect::Set(flag, value) => allow(Variable::Flag(flag), &[value.into()]),
            Effect::Move(thing, spot) => allow(Variable::spot(thing), &[spot.code()]),
            _ => effect.moved().into_iter().for_each(|thing| is_roaming[thing] = true),
        }
    }
    for (id, thing) in story.things[..story.changeable].iter().enumerate() {
        if thing.is(Attribute::Portable) {
            let holders = holders().filter(|&holder| holder != id && !packing.is_idle(Deed::Put.with(id, holder)));
            let spots = holders.map(Spot::Thing).chain([Spot::Held]);
            allow(
                Variable::spot(id),
                &Vec::from_iter(spots.chain(thing.is(Attribute::Wearable).then_some(Spot::Worn)).map(Spot::code)),
            );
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
        states.iter().filter(|it| it.1).for_each(|(state, _)| allow(Variable::Flag(state.of(id)), &[0, 1]));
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
    let of_flag_or_thing = |flag: Option<Flag>, thing: Option<ThingId>| {
        flag.map(Variable::Flag).into_iter().chain(thing.into_iter().flat_map(of_thing))
    };
    let things = |is_meant: fn(&Thing) -> bool| (0..story.changeable).filter(move |&it| is_meant(&story.things[it]));
    let mut order = IndexSet::from([Variable::ENDING, Variable::PLACE]);
    order.extend(things(|it| it.is(Attribute::Door) || it.is_holder()).flat_map(of_thing));
    order.extend(things(|it| it.is(Attribute::Light) && it.is(Attribute::Portable)).flat_map(of_thing));
    order.extend(story.things.iter().filter_map(|it| it.key).flat_map(of_thing));
    for rule in story.rules.iter().filter(|rule| rule.has_effects()) {
        for fact in story.plainly(&rule.conditions).map(|condition| condition.fact) {
            order.extend(of_flag_or_thing(if let Fact::Flag(flag) = fact { Some(flag) } else { None }, fact.subject()));
        }
        for slot in rule.triggers.first().into_iter().flat_map(|trigger| trigger.slots) {
            order.extend(of_flag_or_thing(None, if let Slot::Just(thing) = slot { Some(thing) } else { None }));
        }
        for &effect in &rule.effects {
            order.extend(of_flag_or_thing(
                if let Effect::Set(flag, _) = effect { Some(flag) } else { None },
                effect.moved(),
            ));
        }
    }
    order.extend(things(|_| true).flat_map(of_thing));
    let numbers = (0..story.numbers.len()).map(|number| Variable::number(story, number));
    for last in numbers.chain(things(|it| it.gait.is_some()).map(Variable::spot)) {
        order.shift_remove(&last);
        order.insert(last);
    }
    order
}
