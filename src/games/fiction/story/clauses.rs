//! The little languages of `if` and `do`.

use super::Spot;
use super::load::{Loader, Span};
use super::source::Strings;
use super::{Condition, Effect, Fact, Flag, Outcome, State};

const CONDITIONS: &str = "FLAG, has THING, wearing THING, at PLACE, THING in PLACE or THING is open";
const EFFECTS: &str = "set FLAG, clear FLAG, move THING to PLACE, remove THING, open THING, go PLACE, win or lose";

impl Loader<'_> {
    pub(super) fn conditions(&mut self, span: &Span, source: &Strings) -> Vec<Condition> {
        source.all().iter().filter_map(|condition| self.condition(span, condition)).collect()
    }

    pub(super) fn condition(&mut self, span: &Span, source: &str) -> Option<Condition> {
        let words: Vec<&str> = source.split_whitespace().collect();
        let (words, wanted) = words.strip_prefix(&["not"]).map_or((&words[..], true), |rest| (rest, false));
        let (fact, holds) = match *words {
            [flag] => (Fact::Flag(self.flag(span, flag)?), true),
            ["at", place] => (Fact::At(self.place_id(span, place)?), true),
            ["has", thing] => (Fact::Has(self.changeable_id(span, thing)?), true),
            ["wearing", thing] => (Fact::In(self.changeable_id(span, thing)?, Spot::Worn), true),
            [thing, "in" | "on", spot] => (Fact::In(self.changeable_id(span, thing)?, self.spot(span, spot)?), true),
            [thing, "is", word @ ("open" | "closed" | "locked" | "unlocked" | "on" | "off")] => {
                let state = match word {
                    "open" | "closed" => State::Open,
                    "locked" | "unlocked" => State::Locked,
                    _ => State::On,
                };
                (Fact::Flag(state.of(self.changeable_id(span, thing)?)), matches!(word, "open" | "locked" | "on"))
            }
            _ => {
                self.mistake(span, source, format!("`{source}` is not a condition. Write one such as {CONDITIONS}."));
                return None;
            }
        };
        Some(Condition { fact, wanted: wanted == holds })
    }

    pub(super) fn effects(&mut self, span: &Span, source: &str) -> Option<Vec<Effect>> {
        let mut set = |thing: &str, states: &[(State, bool)]| {
            let thing = self.changeable_id(span, thing)?;
            Some(states.iter().map(|&(state, value)| Effect::Set(state.of(thing), value)).collect())
        };
        let effect = match source.split_whitespace().collect::<Vec<_>>()[..] {
            ["open", thing] => return set(thing, &[(State::Locked, false), (State::Open, true)]),
            ["close", thing] => return set(thing, &[(State::Open, false)]),
            ["lock", thing] => return set(thing, &[(State::Open, false), (State::Locked, true)]),
            ["unlock", thing] => return set(thing, &[(State::Locked, false)]),
            ["switch", way @ ("on" | "off"), thing] => return set(thing, &[(State::On, way == "on")]),
            [change @ ("set" | "clear"), flag] => Effect::Set(self.flag(span, flag)?, change == "set"),
            ["go", place] | ["move", "player", "to", place] => Effect::Go(self.place_id(span, place)?),
            ["remove", thing] => Effect::Move(self.changeable_id(span, thing)?, Spot::Nowhere),
            ["wear", thing] => Effect::Move(self.changeable_id(span, thing)?, Spot::Worn),
            ["move", thing, "to", "here"] => Effect::MoveHere(self.changeable_id(span, thing)?),
            ["move", thing, "to", spot] => {
                let (thing, spot) = (self.changeable_id(span, thing)?, self.spot(span, spot)?);
                self.things[thing].entrance.get_or_insert(spot);
                Effect::Move(thing, spot)
            }
            ["win"] => Effect::End(Outcome::Won),
            ["lose"] => Effect::End(Outcome::Lost),
            _ => {
                self.mistake(span, source, format!("`{source}` is not an effect. Write one such as {EFFECTS}."));
                return None;
            }
        };
        Some(vec![effect])
    }

    fn flag(&mut self, span: &Span, name: &str) -> Option<Flag> {
        let known = |loader: &Self| loader.flag_ids.iter().cloned().collect();
        let index = self.flag_ids.get_index_of(name).or_else(|| self.unknown(span, "flag", name, known))?;
        Some(self.changeable * State::COUNT + index)
    }
}
