//! The little language of `if`.

use std::cmp::Ordering;

use super::mistakes::NameKind;
use super::source::Strings;
use super::{Loader, Span, Talk};
use crate::story::{Amount, Condition, Fact, Flag, NumberId, Spot, State, ThingId};

const EXAMPLES: &str = "FLAG, at PLACE, has THING, THING in PLACE, THING is open, THING is here or NUMBER > 2";
/// The most conditions that `or` and `and` can join.
const MAX_JOINED: usize = 50;

impl Loader<'_> {
    pub(super) fn conditions(&mut self, span: &Span, source: &Strings) -> Vec<Condition> {
        source.all().iter().filter_map(|condition| self.condition(span, condition)).collect()
    }

    pub(super) fn condition(&mut self, span: &Span, source: &str) -> Option<Condition> {
        let spaced = with_signs_apart(source);
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let joins: Vec<&str> = words.iter().copied().filter(|word| matches!(*word, "or" | "and")).collect();
        // In format 1, `or` can be a name.
        let names_a_place_or_flag = self.format < 2 && (self.place_ids.contains("or") || self.flag_ids.contains("or"));
        if joins.is_empty() || names_a_place_or_flag || self.thing_ids.contains_key("or") {
            return self.plain_condition(span, source, &words);
        }
        self.require_format_2(span, joins[0]);
        if joins.len() >= MAX_JOINED {
            self.mistake(span, source, format!("One condition can join {MAX_JOINED} others at most."));
            return None;
        }
        let mut choice = |words: &[&str]| {
            words.split(|&word| word == "and").filter_map(|clause| self.plain_condition(span, source, clause)).collect()
        };
        let choices = words.split(|&word| word == "or").map(&mut choice).collect();
        self.alternatives.push(choices);
        Some(Condition { fact: Fact::Either(self.alternatives.len() - 1), wanted: true })
    }

    fn plain_condition(&mut self, span: &Span, source: &str, words: &[&str]) -> Option<Condition> {
        let (words, wanted) = match words {
            ["not", rest @ ..] => (rest.to_vec(), false),
            [subject, "is", "not", rest @ ..] => ([&[*subject, "is"], rest].concat(), false),
            _ => (words.to_vec(), true),
        };
        let (fact, holds) = match words[..] {
            [flag] => (Fact::Flag(self.flag(span, flag)?), true),
            ["at", place] => (Fact::At(self.place_id(span, place)?), true),
            ["has", thing] => (Fact::Has(self.changeable_id(span, thing)?), true),
            ["wearing", thing] => (Fact::In(self.changeable_id(span, thing)?, Spot::Worn), true),
            [thing, "in" | "on", spot] | [thing, "is", "in" | "on", spot] => {
                let thing = self.changeable_id(span, thing);
                let spot = self.spot(span, spot);
                (Fact::In(thing?, spot?), true)
            }
            [thing, "is", word @ ("open" | "closed" | "locked" | "unlocked" | "on" | "off")] => {
                let state = match word {
                    "open" | "closed" => State::Open,
                    "locked" | "unlocked" => State::Locked,
                    _ => State::On,
                };
                (Fact::Flag(state.of(self.changeable_id(span, thing)?)), matches!(word, "open" | "locked" | "on"))
            }
            _ => self.newer_fact(span, source, &words)?,
        };
        Some(Condition { fact, wanted: wanted == holds })
    }

    /// A fact of format 2, and whether the words say that it holds.
    fn newer_fact(&mut self, span: &Span, source: &str, words: &[&str]) -> Option<(Fact, bool)> {
        let read = match *words {
            [thing, "is", "here"] => self.changeable_id(span, thing).map(|thing| (Fact::Here(thing), true)),
            [thing, "beside", other] | [thing, "is", "beside", other] => {
                let thing = self.changeable_id(span, thing);
                let other = self.changeable_id(span, other);
                thing.zip(other).map(|(thing, other)| (Fact::Beside(thing, other), true))
            }
            ["talked", "to", person] => self.talk(span, person, None),
            ["asked", person, "about", ref topic @ ..] => self.talk(span, person, Some(topic.join("_"))),
            [number, sign, amount]
                if let Some((ordering, holds)) = comparison(sign, self.number_ids.contains(number)) =>
            {
                let number = self.number_id(span, number);
                let amount = self.amount(span, amount);
                number.zip(amount).map(|(number, amount)| (Fact::Compare(number, ordering, amount), holds))
            }
            _ => {
                self.unreadable(span, source, "a condition", EXAMPLES);
                return None;
            }
        };
        self.require_format_2(span, source);
        read
    }

    /// The topic is looked for later, since a text can ask about one that has yet to be loaded.
    fn talk(&mut self, span: &Span, person: &str, topic: Option<String>) -> Option<(Fact, bool)> {
        let person: ThingId = self.changeable_id(span, person)?;
        let (index, is_new) = self.flag_ids.insert_full(format!("#{person} {topic:?}"));
        let flag = self.changeable * State::COUNT + index;
        if is_new {
            self.talks.push(Talk { span: span.clone(), person, topic, flag });
        }
        Some((Fact::Flag(flag), true))
    }

    pub(super) fn flag(&mut self, span: &Span, name: &str) -> Option<Flag> {
        let known = |loader: &Self| loader.flag_ids.iter().filter(|id| !id.starts_with('#')).cloned().collect();
        let index = self.flag_ids.get_index_of(name).or_else(|| self.unknown(span, NameKind::Flag, name, known))?;
        Some(self.changeable * State::COUNT + index)
    }

    pub(super) fn number_id(&mut self, span: &Span, name: &str) -> Option<NumberId> {
        let known = |loader: &Self| loader.number_ids.iter().cloned().collect();
        self.number_ids.get_index_of(name).or_else(|| self.unknown(span, NameKind::Number, name, known))
    }

    pub(super) fn amount(&mut self, span: &Span, word: &str) -> Option<Amount> {
        match word.parse::<i16>() {
            Ok(amount) => Some(Amount::Just(amount.into())),
            Err(_) if word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') => {
                self.mistake(span, word, format!("`{word}` is not a whole number from -9999 to 9999."));
                None
            }
            Err(_) => self.number_id(span, word).map(Amount::Of),
        }
    }
}

/// The order that a sign is about, and whether it says that the order holds.
fn comparison(sign: &str, is_about_a_number: bool) -> Option<(Ordering, bool)> {
    match sign {
        "<" | ">=" => Some((Ordering::Less, sign == "<")),
        ">" | "<=" => Some((Ordering::Greater, sign == ">")),
        "=" | "==" | "!=" => Some((Ordering::Equal, sign != "!=")),
        "is" if is_about_a_number => Some((Ordering::Equal, true)),
        _ => None,
    }
}

/// `coins>2` is `coins > 2`.
fn with_signs_apart(source: &str) -> String {
    let letters: Vec<char> = source.chars().collect();
    let runs = letters.chunk_by(|one, next| "<>=!".contains(*one) == "<>=!".contains(*next));
    runs.map(String::from_iter).collect::<Vec<_>>().join(" ")
}
