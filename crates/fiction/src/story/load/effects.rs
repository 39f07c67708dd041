//! The little language of `do`.

use super::mistakes::NameKind;
use super::{Loader, Span};
use crate::story::{Amount, Effect, Outcome, Spot, State};

const EXAMPLES: &str =
    "set FLAG, clear FLAG, move THING to PLACE, remove THING, open THING, add 1 to NUMBER, go PLACE or win";

impl Loader<'_> {
    pub(super) fn effects(&mut self, span: &Span, source: &str) -> Option<Vec<Effect>> {
        let mut set = |thing: &str, states: &[(State, bool)]| {
            let thing = self.changeable_id(span, thing)?;
            Some(states.iter().map(|&(state, value)| Effect::Set(state.of(thing), value)).collect())
        };
        let words: Vec<&str> = source.split_whitespace().collect();
        let effect = match words[..] {
            ["open", thing] => return set(thing, &[(State::Locked, false), (State::Open, true)]),
            ["close", thing] => return set(thing, &[(State::Open, false)]),
            ["lock", thing] => return set(thing, &[(State::Open, false), (State::Locked, true)]),
            ["unlock", thing] => return set(thing, &[(State::Locked, false)]),
            ["switch", way @ ("on" | "off"), thing] => return set(thing, &[(State::On, way == "on")]),
            [change @ ("set" | "clear"), flag] => Effect::Set(self.flag(span, flag)?, change == "set"),
            ["go", place] | ["go", "to", place] | ["move", "player", "to", place] => {
                Effect::Go(self.place_id(span, place)?)
            }
            ["remove", thing] => Effect::Move(self.changeable_id(span, thing)?, Spot::Nowhere),
            ["wear", thing] => Effect::Move(self.changeable_id(span, thing)?, Spot::Worn),
            ["move", thing, "to", "here"] => Effect::MoveHere(self.changeable_id(span, thing)?),
            ["move", thing, "to", spot] => {
                let thing = self.changeable_id(span, thing);
                let spot = self.spot(span, spot);
                self.things[thing?].entrance.get_or_insert(spot?);
                Effect::Move(thing?, spot?)
            }
            ["win"] => Effect::End(Outcome::Won),
            ["lose"] => Effect::End(Outcome::Lost),
            _ => return self.newer_effects(span, source, &words),
        };
        Some(vec![effect])
    }

    /// The effects of format 2.
    fn newer_effects(&mut self, span: &Span, source: &str, words: &[&str]) -> Option<Vec<Effect>> {
        let mut change = |effect: fn(_, _) -> Effect, number, amount| {
            let number = self.number_id(span, number);
            let amount = self.amount(span, amount);
            Some(vec![effect(number?, amount?)])
        };
        let effects = match *words {
            ["set", number, "to" | "=", amount] => change(Effect::Assign, number, amount),
            ["add", amount, "to", number] => change(Effect::Add, number, amount),
            ["subtract" | "take", amount, "from", number] => change(Effect::Subtract, number, amount),
            ["move", thing, "beside", other] => {
                let thing = self.changeable_id(span, thing);
                let other = self.changeable_id(span, other);
                thing.zip(other).map(|(thing, other)| vec![Effect::MoveBeside(thing, other)])
            }
            ["win", name] => self.named_ending(span, name, Outcome::Won),
            ["lose", name] => self.named_ending(span, name, Outcome::Lost),
            _ => {
                self.unreadable(span, source, "an effect", EXAMPLES);
                return None;
            }
        };
        self.require_format_2(span, source);
        effects
    }

    fn named_ending(&mut self, span: &Span, name: &str, outcome: Outcome) -> Option<Vec<Effect>> {
        let known = |loader: &Self| loader.ending_ids.iter().cloned().collect();
        let index = self.ending_ids.get_index_of(name).or_else(|| self.unknown(span, NameKind::Ending, name, known))?;
        Some(vec![Effect::Assign(self.ending_number?, Amount::Just(index as i32 + 1)), Effect::End(outcome)])
    }
}
