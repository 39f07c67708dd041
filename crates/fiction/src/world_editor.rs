//! Changing a world, in sight of whoever is watching.

use parlour_core::budget::Budget;

use crate::observer::{Event, Observer};
use crate::scene::Scene;
use crate::story::{Amount, Effect, Fact, NumberId, Spot, Story, ThingId};
use crate::world::{Variable, World, ending_code};

/// What it costs to allocate a world and free it again.
const COPYING_STEPS: usize = 10;

pub struct WorldEditor<'a> {
    pub story: &'a Story,
    pub world: &'a mut World,
    pub budget: &'a Budget,
    pub observer: Observer<'a>,
}

impl WorldEditor<'_> {
    pub fn apply(&mut self, effect: Effect) {
        self.budget.charge(1);
        match effect {
            Effect::Set(flag, value) => self.write(Variable::Flag(flag), value.into()),
            Effect::Move(thing, spot) => self.put(thing, spot),
            Effect::MoveHere(thing) => self.put(thing, Spot::Place(self.scene().place())),
            Effect::MoveBeside(thing, other) => {
                if let spot @ Spot::Place(_) = self.scene().spot(other) {
                    self.put(thing, spot);
                }
            }
            Effect::Go(place) => {
                // A turn compares the place before with the place after, so the one before is always on record.
                self.scene().place();
                self.write(Variable::PLACE, place as u16);
            }
            Effect::Assign(number, amount) => self.assign(number, self.amount(amount)),
            Effect::Add(number, amount) => self.assign(number, self.scene().number(number) + self.amount(amount)),
            Effect::Subtract(number, amount) => self.assign(number, self.scene().number(number) - self.amount(amount)),
            Effect::End(outcome) => self.write(Variable::ENDING, ending_code(outcome)),
        }
    }

    /// Moves a thing, unless that would put it inside itself.
    fn put(&mut self, thing: ThingId, spot: Spot) {
        let is_inside_itself = matches!(spot, Spot::Thing(holder) if self.scene().is_true(Fact::Within(holder, thing)));
        if !is_inside_itself {
            self.write(Variable::spot(thing), spot.code());
        }
    }

    /// A number stops at the ends of its range.
    fn assign(&mut self, id: NumberId, value: i32) {
        let number = &self.story.numbers[id];
        let above_lowest = value.clamp(number.low, number.high) - number.low;
        self.write(Variable::number(self.story, id), above_lowest as u16);
    }

    fn amount(&self, amount: Amount) -> i32 {
        self.scene().amount(amount)
    }

    fn write(&mut self, variable: Variable, value: u16) {
        self.observer.note(|| Event::Wrote(variable, value));
        self.world.set(variable, value);
    }

    fn scene(&self) -> Scene<'_> {
        Scene { story: self.story, world: self.world, budget: self.budget, observer: self.observer }
    }
}

impl Scene<'_> {
    /// Whether an automatic rule's conditions hold, and it has something left to change.
    pub fn is_due(self, rule: usize) -> bool {
        let is_due = self.unobserved().meets(&self.story.rules[rule].conditions) && self.would_change(rule);
        self.observer.note(|| Event::Due(rule, is_due));
        is_due
    }

    /// Whether any of a rule's effects is yet to come about. This is off the record.
    pub fn would_change(self, rule: usize) -> bool {
        let mut after = self.world.clone();
        self.budget.charge(COPYING_STEPS + after.0.len() / 16);
        let mut editor =
            WorldEditor { story: self.story, world: &mut after, budget: self.budget, observer: Observer::Nobody };
        for &effect in &self.story.rules[rule].effects {
            editor.apply(effect);
        }
        after != *self.world
    }
}
