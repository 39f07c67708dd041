//! Finding the things whose names are passwords, which is how format 1 has them.

use super::Loader;
use crate::story::{Attribute, Piece, Place, Rule, Slot, Thing, Verb};
use crate::words;

const WAYS_TO_UTTER: [&str; 8] = ["say", "type", "dial", "speak", "spell", "recite", "chant", "utter"];

impl Loader<'_> {
    /// A secret is a number that a rule acts on, or scenery that is to be uttered although its place never names it.
    pub(super) fn mark_secrets(&mut self, places: &[Place], rules: &[Rule]) {
        let is_uttering = |verb: &Verb| verb.forms.iter().any(|form| WAYS_TO_UTTER.contains(&form[0].as_str()));
        for trigger in rules.iter().filter(|rule| rule.has_effects()).flat_map(|rule| &rule.triggers) {
            for (index, slot) in trigger.slots.into_iter().enumerate() {
                let Slot::Just(id) = slot else { continue };
                let thing = &self.things[id];
                let is_number = thing.name.chars().all(|letter| letter.is_ascii_digit());
                let is_uttered = index == 0 && thing.is(Attribute::Scenery) && is_uttering(&self.verbs[trigger.verb]);
                let is_password = is_number || is_uttered && !self.is_named_in_prose(thing, places);
                if is_password && !thing.is(Attribute::Portable) && !thing.is_person() {
                    self.things[id].grant(Attribute::Secret);
                }
            }
        }
    }

    fn is_named_in_prose(&self, thing: &Thing, places: &[Place]) -> bool {
        /// Splitting prose into words.
        const STEPS_PER_BYTE: usize = 40;
        let passages = places.iter().map(|place| &place.description).chain([&thing.here]).flat_map(|text| &text.0);
        passages.flat_map(|passage| passage.say.iter().flatten()).any(|piece| match piece {
            Piece::Plain(text) if self.budget.spend(STEPS_PER_BYTE * text.len()).is_ok() => {
                words::of(text).iter().any(|word| thing.nouns.contains(word))
            }
            _ => false,
        })
    }
}
