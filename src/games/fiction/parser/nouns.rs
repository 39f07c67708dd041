//! Which things a player's words name.

use std::ops::Range;

use super::{Parser, Trouble, words};
use crate::games::fiction::describe::Reply;
use crate::games::fiction::story::{Attribute, Deed, State, ThingId};
use crate::games::fiction::world::Spot;

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// The part that a noun plays, which helps to choose among things of one name.
#[derive(Clone, Copy)]
pub struct Role {
    pub deed: Deed,
    /// The command's second thing, when this is its first.
    pub other: Option<ThingId>,
}

impl Role {
    pub const ANY: Self = Self { deed: Deed::Reply, other: None };
}

impl Parser<'_> {
    pub fn names_something(&self, phrase: &[String]) -> bool {
        !self.matching(phrase, &self.in_sight).is_empty()
    }

    /// The choice that answers "Which?": by its words, its number or its ordinal.
    pub fn chosen(&self, answer: &[String], choices: &[ThingId]) -> Vec<ThingId> {
        let answer: Vec<String> =
            answer.iter().filter(|word| *word != "one" && !words::is_article(word)).cloned().collect();
        let index = match answer.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["both" | "all"] => return choices.to_vec(),
            ["last" | "latter"] => Some(choices.len() - 1),
            ["former"] => Some(0),
            [word] => {
                let number = word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<usize>().ok();
                ORDINALS.iter().position(|ordinal| *ordinal == word).or(number.and_then(|number| number.checked_sub(1)))
            }
            _ => None,
        };
        let by_words =
            || Some(self.best(self.matching(&answer, choices), &answer, Role::ANY)).filter(|it| it.len() == 1);
        index.and_then(|index| choices.get(index)).map(|&thing| vec![thing]).or_else(by_words).unwrap_or_default()
    }

    /// A list such as "lamp and key" or "all except the key".
    pub(super) fn things(&mut self, range: Range<usize>, role: Role) -> Result<Vec<ThingId>, Trouble> {
        let except = range.clone().find(|&index| words::is_except(&self.words[index]));
        let mut things = self.each_named(range.start..except.unwrap_or(range.end), role)?;
        if let Some(except) = except {
            let mut start = except + 1;
            start += usize::from(self.words.get(start).is_some_and(|word| word == "for"));
            for part in self.parts(start..range.end) {
                let named = self.matching(&self.words[part.clone()], &things);
                let spared = if named.is_empty() { self.group(part, role)? } else { named };
                things.retain(|thing| !spared.contains(thing));
            }
        }
        if things.is_empty() {
            return Err(self.refusal(Reply::new(if self.scene.is_lit() { "nothing_to" } else { "too_dark" })));
        }
        Ok(things)
    }

    pub(super) fn thing(&mut self, range: Range<usize>, role: Role) -> Result<ThingId, Trouble> {
        match self.things(range, role)?[..] {
            [thing] => Ok(thing),
            _ => Err(Trouble::Refusal("Name just one thing there.".into())),
        }
    }

    /// Those of `among` that answer to every word of the phrase.
    pub(super) fn matching(&self, phrase: &[String], among: &[ThingId]) -> Vec<ThingId> {
        let phrase: Vec<&String> = phrase.iter().filter(|word| !words::is_article(word)).collect();
        let answers = |&thing: &ThingId| phrase.iter().all(|word| self.answers_to(thing, word));
        among.iter().copied().filter(|thing| !phrase.is_empty() && answers(thing)).collect()
    }

    pub(super) fn answers_to(&self, thing: ThingId, word: &str) -> bool {
        self.scene.thing(thing).words.iter().any(|known| words::alike(known, word)) || word == super::token(thing)
    }

    fn parts(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let ends = range.clone().filter(|&index| words::is_and(&self.words[index])).chain([range.end]);
        let parts = ends.scan(range.start, |start, end| Some(std::mem::replace(start, end + 1)..end));
        parts.filter(|part| !part.is_empty()).collect()
    }

    fn each_named(&mut self, range: Range<usize>, role: Role) -> Result<Vec<ThingId>, Trouble> {
        let mut things = indexmap::IndexSet::new();
        for part in self.parts(range) {
            things.extend(self.group(part, role)?);
        }
        Ok(things.into_iter().collect())
    }

    /// One name, pronoun or "all".
    fn group(&mut self, range: Range<usize>, role: Role) -> Result<Vec<ThingId>, Trouble> {
        let phrase: Vec<String> =
            self.words[range.clone()].iter().filter(|word| !words::is_article(word)).cloned().collect();
        match phrase.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => {
                return Err(Trouble::Question {
                    asked: format!("What do you want to {}?", self.verb),
                    gap: range,
                    choices: Vec::new(),
                });
            }
            ["all" | "everything"] | ["it" | "them", "all"] if phrase[0] != "them" => return Ok(self.all(role)),
            [pronoun @ ("it" | "that" | "them" | "him" | "her")] | [pronoun @ "them", "all"] => {
                return self.referred_to(pronoun);
            }
            ["all" | "both", ..] if self.names_something(&phrase[1..]) => {
                return Ok(self.matching(&phrase[1..], &self.in_sight));
            }
            _ => {}
        }
        if !self.names_something(&phrase) {
            self.mend(range.clone(), role)?;
        }
        let phrase = &self.words[range.clone()];
        let mut found = self.matching(phrase, &self.in_sight);
        if found.is_empty() {
            found = self.matching(&self.without_flourishes(phrase), &self.in_sight);
        }
        let found = self.best(found, phrase, role);
        let is_plural = |&thing: &ThingId| {
            phrase.last().is_some_and(|noun| noun.ends_with('s') && !self.scene.thing(thing).words.contains(noun))
        };
        if found.len() == 1 || found.iter().all(is_plural) {
            return Ok(found);
        }
        let names: Vec<String> = found.iter().map(|&thing| self.scene.the(thing)).collect();
        let asked = format!("Which {} do you mean, {}?", self.words[range.end - 1], words::listed(&names, "or"));
        Err(Trouble::Question { asked, gap: range, choices: found })
    }

    /// Corrects typos from what is in sight, or else explains why the phrase names nothing.
    fn mend(&mut self, range: Range<usize>, role: Role) -> Result<(), Trouble> {
        let (scene, mut culprit) = (self.scene, None);
        for index in range.clone() {
            let word = self.words[index].clone();
            if words::is_article(&word) || self.in_sight.iter().any(|&thing| self.answers_to(thing, &word)) {
                continue;
            }
            let known = self.in_sight.iter().flat_map(|&thing| &scene.thing(thing).words).map(String::as_str);
            let is_a_word = scene.story.vocabulary.contains(&word) || self.is_mentioned(&self.words[index..=index]);
            match words::correction(&word, known).filter(|_| !is_a_word) {
                Some(correction) => self.correct(index, correction.to_owned()),
                None => culprit = Some(index),
            }
        }
        let phrase = &self.words[range.clone()];
        if self.names_something(phrase) || self.names_something(&self.without_flourishes(phrase)) {
            return Ok(());
        }
        if !scene.is_lit() {
            return Err(self.refusal(Reply::new("too_dark")));
        }
        if let Some(answer) = self.answer_from_prose(&self.words[range.end - 1], role.deed == Deed::Examine) {
            return Err(Trouble::Refusal(answer));
        }
        let shown = |word: &String| {
            word.strip_prefix('#')
                .and_then(|id| id.parse().ok())
                .map_or(word.clone(), |id| scene.thing(id).name.clone())
        };
        let named: Vec<String> = phrase.iter().skip_while(|word| words::is_article(word)).map(shown).collect();
        Err(Trouble::Unknown(
            self.say(Reply::new("not_here").saying(&named.join(" "))),
            culprit.unwrap_or(range.end - 1),
        ))
    }

    /// Narrows the field by each test in turn, passing over a test that nothing meets.
    pub(super) fn best(&self, mut found: Vec<ThingId>, phrase: &[String], role: Role) -> Vec<ThingId> {
        let phrase: Vec<String> = phrase.iter().filter(|word| !words::is_article(word)).cloned().collect();
        let is_its_name = |thing| words::significant(&self.scene.thing(thing).name) == phrase;
        let tests: [&dyn Fn(ThingId) -> bool; 5] = [
            &|thing| {
                phrase
                    .last()
                    .is_some_and(|last| self.scene.thing(thing).nouns.iter().any(|noun| words::alike(noun, last)))
                    || is_its_name(thing)
            },
            &is_its_name,
            &|thing| self.suits(thing, role),
            &|thing| thing < self.scene.story.changeable,
            &|thing| !self.scene.story.backdrop.contains(&thing),
        ];
        for test in tests {
            if found.iter().any(|&thing| test(thing)) {
                found.retain(|&thing| test(thing));
            }
        }
        found
    }

    fn suits(&self, id: ThingId, role: Role) -> bool {
        let (scene, thing) = (self.scene, self.scene.thing(id));
        match role.deed {
            Deed::Take => scene.is_loose(id) && role.other.is_none_or(|holder| scene.spot(id) == Spot::Thing(holder)),
            Deed::Drop | Deed::Put | Deed::Give | Deed::Show => scene.is_in_hand(id) && role.other != Some(id),
            Deed::Open => scene.is_shut(id),
            Deed::Close => scene.is(id, State::Open),
            Deed::Lock | Deed::Unlock => {
                thing.key.is_some() && scene.is(id, State::Locked) == (role.deed == Deed::Unlock)
            }
            Deed::Wear => thing.is(Attribute::Wearable) && scene.spot(id) != Spot::Worn,
            Deed::Remove => scene.spot(id) == Spot::Worn,
            Deed::Talk | Deed::Ask => thing.is_person(),
            _ => true,
        }
    }

    /// "All" leaves alone scenery, what is worn, and what is already put away in something carried.
    fn all(&self, role: Role) -> Vec<ThingId> {
        let is_meant = |&id: &ThingId| {
            let thing = self.scene.thing(id);
            let is_left_alone = match role.deed {
                Deed::Take => role.other.is_none() && id < self.scene.story.changeable && self.scene.world.has(id),
                Deed::Drop | Deed::Put | Deed::Give => self.scene.spot(id) == Spot::Worn,
                _ => false,
            };
            let is_backdrop =
                thing.is(Attribute::Scenery) && (self.scene.spot(id) == thing.start || !thing.is(Attribute::Portable));
            self.suits(id, role) && !is_left_alone && !is_backdrop
        };
        self.in_sight.iter().copied().filter(is_meant).collect()
    }

    fn referred_to(&self, pronoun: &str) -> Result<Vec<ThingId>, Trouble> {
        let only = |attribute| {
            let people: Vec<ThingId> =
                self.in_sight.iter().copied().filter(|&it| self.scene.thing(it).is(attribute)).collect();
            people.first().copied().filter(|_| people.len() == 1)
        };
        let meant: Vec<ThingId> = match pronoun {
            "them" => self.pronouns.them.clone(),
            "him" => self.pronouns.him.or_else(|| only(Attribute::Him)).into_iter().collect(),
            "her" => self.pronouns.her.or_else(|| only(Attribute::Her)).into_iter().collect(),
            _ => self.pronouns.it.into_iter().collect(),
        };
        let here: Vec<ThingId> = meant.iter().copied().filter(|thing| self.in_sight.contains(thing)).collect();
        match meant.first() {
            None => Err(Trouble::Refusal(format!("I'm not sure what “{pronoun}” means just now."))),
            Some(_) if here.is_empty() && !self.scene.is_lit() => Err(self.refusal(Reply::new("too_dark"))),
            Some(&thing) if here.is_empty() => Err(self.refusal(Reply::new("You can't see {thing} now.").about(thing))),
            Some(_) => Ok(here),
        }
    }
}
