//! What each fact means of all worlds at once: the set of those in which it holds.
//!
//! `Scene::decide` says the same of one world. The two are held against each other on every move that is learnt.

use std::collections::HashMap;

use parlour_core::budget::Exhausted;

use super::encoding::Encoding;
use super::sets::{Set, SetResult, Sets};
use crate::story::{Amount, Attribute, Condition, Fact, NumberId, Outcome, PlaceId, Spot, State, Story, ThingId};
use crate::world::{Variable, ending_code};

/// A story's worlds, in sets.
pub struct Worlds<'a> {
    pub story: &'a Story,
    pub encoding: &'a Encoding,
    pub sets: Sets<'a>,
    known: HashMap<Fact, Set>,
}

impl<'a> Worlds<'a> {
    pub fn new(story: &'a Story, encoding: &'a Encoding, sets: Sets<'a>) -> Self {
        Self { story, encoding, sets, known: HashMap::new() }
    }

    /// The worlds in which a variable has a value.
    pub fn having(&mut self, variable: Variable, value: u16) -> SetResult {
        self.encoding.fixing(&mut self.sets, [(variable, value)])
    }

    /// The worlds that are no ending.
    pub fn going_on(&mut self) -> SetResult {
        self.meeting(&[Condition { fact: Fact::Ended, wanted: false }])
    }

    /// Those of some worlds in which the story has been won.
    pub fn wins_among(&mut self, worlds: Set) -> SetResult {
        let won = self.having(Variable::ENDING, ending_code(Outcome::Won))?;
        self.sets.and(worlds, won)
    }

    /// The worlds in which all of these hold.
    pub fn meeting(&mut self, conditions: &[Condition]) -> SetResult {
        let mut all = Set::ALL;
        for condition in conditions {
            let holding = self.where_true(condition.fact)?;
            all = if condition.wanted { self.sets.and(all, holding)? } else { self.sets.minus(all, holding)? };
        }
        Ok(all)
    }

    /// The worlds in which a fact holds.
    pub fn where_true(&mut self, fact: Fact) -> SetResult {
        self.sets.spend(10)?;
        if !self.known.contains_key(&fact) {
            let set = self.work_out(fact)?;
            self.known.insert(fact, self.sets.keep(set));
        }
        Ok(self.known[&fact])
    }

    /// The strings of bits that are worlds: each variable has one of its values, and nothing is inside itself.
    pub fn well_formed(&mut self) -> SetResult {
        let mut sound = Set::ALL;
        for (&variable, field) in self.encoding.fields.iter().rev() {
            let valid = self.encoding.any_of(&mut self.sets, variable, field.values.iter().copied())?;
            sound = self.sets.and(sound, valid)?;
        }
        let is_outermost = |worlds: &mut Self, thing| {
            let inside = worlds.through_holders(thing, |_, _| Ok(Set::ALL))?;
            worlds.sets.minus(Set::ALL, inside)
        };
        for grounded in self.inherited(is_outermost, |_, _| Ok(Set::ALL))? {
            sound = self.sets.and(sound, grounded)?;
        }
        Ok(sound)
    }

    fn work_out(&mut self, fact: Fact) -> SetResult {
        let story = self.story;
        match fact {
            Fact::Flag(flag) => self.having(Variable::Flag(flag), 1),
            Fact::At(place) => self.having(Variable::PLACE, place as u16),
            Fact::Here(thing) if thing >= story.changeable => {
                self.at(|place| story.places[place].scenery.contains(&thing))
            }
            Fact::In(thing, spot) if thing >= story.changeable => Ok(Set::when(spot == Spot::Home)),
            Fact::Has(thing) | Fact::InClosed(thing) | Fact::Kept(thing) if thing >= story.changeable => Ok(Set::NONE),
            Fact::Within(thing, outer) if thing >= story.changeable => Ok(Set::when(thing == outer)),
            Fact::In(thing, spot) => self.having(Variable::spot(thing), spot.code()),
            Fact::Has(thing) => self.learn_all(thing, Fact::Has, Self::in_hand, |_, _| Ok(Set::ALL)),
            Fact::Here(thing) => self.learn_all(thing, Fact::Here, Self::directly_here, Self::shows_contents),
            Fact::Within(thing, outer) => self.learn_all(
                thing,
                |inner| Fact::Within(inner, outer),
                |_, inner| Ok(Set::when(inner == outer)),
                |_, _| Ok(Set::ALL),
            ),
            Fact::InClosed(thing) => self.learn_all(
                thing,
                Fact::InClosed,
                |worlds, thing| worlds.through_holders(thing, Self::shut),
                |_, _| Ok(Set::ALL),
            ),
            Fact::Kept(thing) => {
                self.through_holders(thing, |_, holder| Ok(Set::when(!story.things[holder].is_holder())))
            }
            Fact::Beside(thing, other) => self.any(0..story.places.len(), |worlds, place| {
                worlds.all([thing, other].map(|thing| Fact::In(thing, Spot::Place(place))))
            }),
            Fact::Compare(number, ordering, Amount::Just(amount)) => {
                self.counting(number, |value| value.cmp(&amount) == ordering)
            }
            Fact::Compare(number, ordering, Amount::Of(other)) => {
                self.any(story.numbers[other].low..=story.numbers[other].high, |worlds, amount| {
                    let in_order = worlds.counting(number, |value| value.cmp(&amount) == ordering)?;
                    let at_amount = worlds.counting(other, |value| value == amount)?;
                    worlds.sets.and(in_order, at_amount)
                })
            }
            Fact::Either(index) => self.any(&story.alternatives[index], |worlds, choice| worlds.meeting(choice)),
            Fact::Seen(thing) => {
                self.any([Fact::Has(thing), Fact::Lit], |worlds, how| worlds.all([Fact::Here(thing), how]))
            }
            Fact::Lit => {
                let lights = (0..story.changeable).filter(|&thing| story.things[thing].is(Attribute::Light));
                let shining = self.any(lights, |worlds, light| {
                    if story.things[light].is(Attribute::Switchable) {
                        worlds.all([Fact::Flag(State::On.of(light)), Fact::Here(light)])
                    } else {
                        worlds.all([Fact::Here(light)])
                    }
                })?;
                let daylight = self.at(|place| !story.places[place].dark)?;
                self.sets.or(daylight, shining)
            }
            Fact::Ended => {
                self.encoding.any_of(&mut self.sets, Variable::ENDING, [Outcome::Won, Outcome::Lost].map(ending_code))
            }
        }
    }

    fn any<T>(&mut self, items: impl IntoIterator<Item = T>, set: impl Fn(&mut Self, T) -> SetResult) -> SetResult {
        let mut union = Set::NONE;
        for item in items {
            let part = set(self, item)?;
            union = self.sets.or(union, part)?;
        }
        Ok(union)
    }

    fn all(&mut self, facts: impl IntoIterator<Item = Fact>) -> SetResult {
        self.meeting(&Vec::from_iter(facts.into_iter().map(|fact| Condition { fact, wanted: true })))
    }

    fn at(&mut self, is_meant: impl Fn(PlaceId) -> bool) -> SetResult {
        self.sets.spend(self.story.places.iter().map(|place| 1 + place.scenery.len() / 8).sum())?;
        self.any((0..self.story.places.len()).filter(|&place| is_meant(place)), |worlds, place| {
            worlds.where_true(Fact::At(place))
        })
    }

    fn counting(&mut self, id: NumberId, is_meant: impl Fn(i32) -> bool) -> SetResult {
        let number = &self.story.numbers[id];
        self.sets.spend((number.high - number.low) as usize)?;
        let values =
            (number.low..=number.high).filter(|&value| is_meant(value)).map(|value| (value - number.low) as u16);
        self.encoding.any_of(&mut self.sets, Variable::number(self.story, id), values)
    }

    fn in_hand(&mut self, thing: ThingId) -> SetResult {
        self.any([Spot::Held, Spot::Worn], |worlds, spot| worlds.where_true(Fact::In(thing, spot)))
    }

    fn directly_here(&mut self, thing: ThingId) -> SetResult {
        let homes = &self.story.things[thing].homes;
        self.any(self.encoding.values(Variable::spot(thing)), |worlds, code| {
            let places = match Spot::of(code) {
                Spot::Held | Spot::Worn => Set::ALL,
                Spot::Home => worlds.at(|place| homes.contains(&place))?,
                Spot::Place(place) => worlds.where_true(Fact::At(place))?,
                Spot::Nowhere | Spot::Thing(_) => Set::NONE,
            };
            let there = worlds.having(Variable::spot(thing), code)?;
            worlds.sets.and(there, places)
        })
    }

    fn shut(&mut self, thing: ThingId) -> SetResult {
        let open = self.where_true(Fact::Flag(State::Open.of(thing)))?;
        self.sets.minus(Set::when(self.story.things[thing].is(Attribute::Openable)), open)
    }

    fn shows_contents(&mut self, thing: ThingId) -> SetResult {
        if self.story.things[thing].is_opaque() {
            self.where_true(Fact::Flag(State::Open.of(thing)))
        } else {
            Ok(Set::ALL)
        }
    }

    /// The worlds in which a thing is directly in another, and that one is as `of_holder` says.
    fn through_holders(&mut self, thing: ThingId, of_holder: impl Fn(&mut Self, ThingId) -> SetResult) -> SetResult {
        let spots = self.encoding.values(Variable::spot(thing));
        self.sets.spend(spots.len())?;
        self.any(spots, |worlds, code| {
            let Spot::Thing(holder) = Spot::of(code) else { return Ok(Set::NONE) };
            let inside = worlds.having(Variable::spot(thing), code)?;
            let held = of_holder(worlds, holder)?;
            worlds.sets.and(inside, held)
        })
    }

    /// For each thing, where it is as `own` says, or is in something that is so and that `passes` it on.
    fn inherited(
        &mut self,
        own: impl Fn(&mut Self, ThingId) -> SetResult,
        passes: impl Fn(&mut Self, ThingId) -> SetResult,
    ) -> Result<Vec<Set>, Exhausted> {
        let mut sets = (0..self.story.changeable).map(|thing| own(self, thing)).collect::<Result<Vec<_>, _>>()?;
        loop {
            let before = sets.clone();
            for thing in 0..sets.len() {
                let passed = self.through_holders(thing, |worlds, holder| {
                    let passing = passes(worlds, holder)?;
                    worlds.sets.and(passing, sets[holder])
                })?;
                sets[thing] = self.sets.or(sets[thing], passed)?;
            }
            if sets == before {
                return Ok(sets);
            }
        }
    }

    /// Works out an inherited fact for every thing, since each depends on the others, and returns one thing's.
    fn learn_all(
        &mut self,
        wanted: ThingId,
        fact: impl Fn(ThingId) -> Fact,
        own: impl Fn(&mut Self, ThingId) -> SetResult,
        passes: impl Fn(&mut Self, ThingId) -> SetResult,
    ) -> SetResult {
        let sets = self.inherited(own, passes)?;
        for (thing, &set) in sets.iter().enumerate() {
            self.known.insert(fact(thing), self.sets.keep(set));
        }
        Ok(sets[wanted])
    }
}
