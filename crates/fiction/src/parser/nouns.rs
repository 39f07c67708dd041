//! Which things a player's words name.

use std::collections::HashSet;
use std::ops::Range;

use super::{Parser, Trouble};
use crate::reply::Reply;
use crate::story::{Attribute, Deed, ReplyKey, Spot, State, ThingId, VerbId};
use crate::token::{Token, texts, without_articles};
use crate::words;

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// The part that a noun plays, which helps to choose among things of one name.
#[derive(Clone, Copy)]
pub struct Role {
    pub deed: Deed,
    /// The verb, when this is its first thing.
    pub verb: Option<VerbId>,
    /// The command's second thing, when this is its first.
    pub other: Option<ThingId>,
}

impl Role {
    /// A noun that may as well be any thing.
    pub const ANY: Self = Self::of(Deed::Reply);

    /// The only thing of a stock deed.
    pub const fn of(deed: Deed) -> Self {
        Self { deed, verb: None, other: None }
    }
}

impl Parser<'_> {
    /// Whether anything in sight answers to every word of the phrase.
    pub fn names_something(&self, phrase: &[Token]) -> bool {
        !self.matching(phrase, &self.in_sight).is_empty()
    }

    /// The choice that answers "Which?": by its words, its number or its ordinal.
    pub fn chosen(&self, answer: &[Token], choices: &[ThingId]) -> Vec<ThingId> {
        let answer: Vec<Token> = answer.iter().filter(|word| *word != "one" && !word.is_article()).cloned().collect();
        let index = match texts(&answer)[..] {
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
        let except = range.clone().find(|&index| self.words[index].is_except());
        let mut things = self.each_named(range.start..except.unwrap_or(range.end), role)?;
        if let Some(except) = except {
            let mut start = except + 1;
            start += usize::from(self.words.get(start).is_some_and(|word| word == "for"));
            for part in self.parts(start..range.end) {
                let named = self.matching(&self.words[part.clone()], &things);
                let spared = if named.is_empty() { self.group(part, role)? } else { named };
                let spared: HashSet<ThingId> = spared.into_iter().collect();
                things.retain(|thing| !spared.contains(thing));
            }
        }
        if things.is_empty() {
            return Err(self.refusal(Reply::stock(if self.scene.is_lit() {
                ReplyKey::NothingTo
            } else {
                ReplyKey::TooDark
            })));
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
    pub(super) fn matching(&self, phrase: &[Token], among: &[ThingId]) -> Vec<ThingId> {
        let phrase: Vec<&Token> = phrase.iter().filter(|word| !word.is_article()).collect();
        let answers = |&thing: &ThingId| phrase.iter().all(|word| self.answers_to(thing, word));
        among.iter().copied().filter(|thing| !phrase.is_empty() && answers(thing)).collect()
    }

    /// Once the budget is spent nothing answers, so that the command soon comes to an end.
    pub(super) fn answers_to(&self, thing: ThingId, token: &Token) -> bool {
        let known = &self.scene.thing(thing).words;
        self.scene.budget.spend(2 * known.len()).is_ok()
            && (known.iter().any(|known| words::alike(known, token.text())) || *token == Token::Thing(thing))
    }

    fn parts(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let ends = range.clone().filter(|&index| self.words[index].is_and()).chain([range.end]);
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
        let phrase = without_articles(&self.words[range.clone()]);
        match texts(&phrase)[..] {
            [] => {
                return Err(Trouble::Question {
                    asked: format!("What do you want to {}?", self.verb),
                    gap: range,
                    choices: Vec::new(),
                });
            }
            ["all" | "everything"] | ["it", "all"] => return Ok(self.all(role)),
            [pronoun @ ("it" | "that" | "them" | "him" | "her")] | [pronoun @ "them", "all"] => {
                return self.referred_to(pronoun, role);
            }
            ["all" | "both", ..] if self.names_something(&phrase[1..]) => {
                return Ok(self.matching(&phrase[1..], &self.in_sight));
            }
            _ => {}
        }
        if let Some(owner) = self.owner_of_part(&phrase).filter(|_| matches!(role.deed, Deed::Examine | Deed::Reply)) {
            return Ok(vec![owner]);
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
            let noun = phrase.last().map_or("", Token::text);
            noun.ends_with('s') && !self.scene.thing(thing).words.iter().any(|word| word == noun)
        };
        if found.len() == 1 || found.iter().all(is_plural) {
            return Ok(found);
        }
        let names: Vec<String> = found.iter().map(|&thing| self.scene.the(thing)).collect();
        let asked = format!("Which {} do you mean, {}?", self.words[range.end - 1].text(), words::listed(&names, "or"));
        Err(Trouble::Question { asked, gap: range, choices: found })
    }

    /// In "search the keeper's pockets", the keeper, unless the pockets are there to be looked at.
    fn owner_of_part(&self, phrase: &[Token]) -> Option<ThingId> {
        let (part, owner) =
            phrase.split_last().filter(|(_, owner)| owner.last().is_some_and(|it| it.text().ends_with('s')))?;
        let is_there = self.names_something(std::slice::from_ref(part));
        self.matching(owner, &self.in_sight).first().copied().filter(|_| !is_there)
    }

    /// Corrects typos from what is in sight, or else explains why the phrase names nothing.
    fn mend(&mut self, range: Range<usize>, role: Role) -> Result<(), Trouble> {
        let (scene, mut culprit) = (self.scene, None);
        for index in range.clone() {
            let word = self.words[index].clone();
            if word.is_article() || self.in_sight.iter().any(|&thing| self.answers_to(thing, &word)) {
                continue;
            }
            let plain = self.in_sight.iter().map(|&it| scene.thing(it)).filter(|it| !it.is(Attribute::Secret));
            let known = plain.flat_map(|thing| &thing.words).map(String::as_str);
            let is_a_word =
                scene.story.vocabulary.contains(word.text()) || self.is_mentioned(&self.words[index..=index]);
            match self.correction(word.text(), known).filter(|_| !is_a_word) {
                Some(correction) => self.correct(index, correction),
                None => culprit = Some(index),
            }
        }
        let phrase = &self.words[range.clone()];
        if self.names_something(phrase) || self.names_something(&self.without_flourishes(phrase)) {
            return Ok(());
        }
        if matches!(texts(phrase)[..], ["me" | "myself" | "self" | "yourself"]) {
            return Err(Trouble::Refusal("You are just as you were.".into()));
        }
        if !scene.is_lit() {
            return Err(self.refusal(Reply::stock(ReplyKey::TooDark)));
        }
        let is_met = |&it: &ThingId| {
            scene.thing(it).is_person() && scene.thing(it).gait.is_some() && scene.spot(it) != Spot::Nowhere
        };
        let is_named =
            |&it: &ThingId| scene.thing(it).nouns.iter().any(|noun| phrase.iter().any(|word| word == noun.as_str()));
        if let Some(walker) = scene.changeable().filter(is_met).filter(is_named).find(|&it| !scene.can_see(it)) {
            return Err(self.refusal(Reply::template("{Thing} {is} not here just now.").about(walker)));
        }
        if let Some(answer) = self.answer_from_prose(&self.words[range.end - 1], role.deed == Deed::Examine) {
            return Err(Trouble::Refusal(answer));
        }
        let articles = phrase.iter().take_while(|word| word.is_article()).count();
        let named = Token::spell(&phrase[articles..], scene.story);
        Err(Trouble::Unknown(
            self.say(Reply::stock(ReplyKey::NotHere).saying(&named)),
            culprit.unwrap_or(range.end - 1),
        ))
    }

    /// Narrows the field by each test in turn, passing over a test that nothing meets.
    pub(super) fn best(&self, mut found: Vec<ThingId>, phrase: &[Token], role: Role) -> Vec<ThingId> {
        /// Splitting a thing's name into words, to compare it with the phrase.
        const STEPS_PER_NAME: usize = 1000;
        if self.scene.budget.spend(STEPS_PER_NAME * found.len()).is_err() {
            return Vec::new();
        }
        let phrase = without_articles(phrase);
        let phrase = texts(&phrase);
        let is_its_name = |thing| words::significant(&self.scene.thing(thing).name) == phrase;
        // "unlock the shed" is about the shed door.
        let is_about_opening = matches!(role.deed, Deed::Open | Deed::Close | Deed::Lock | Deed::Unlock);
        let can_open = |thing| self.scene.thing(thing).is(Attribute::Openable) || self.has_work_for(thing, role);
        let tests: [&dyn Fn(ThingId) -> bool; 8] = [
            &|thing| is_about_opening && can_open(thing),
            &|thing| {
                phrase
                    .last()
                    .is_some_and(|last| self.scene.thing(thing).nouns.iter().any(|noun| words::alike(noun, last)))
                    || is_its_name(thing)
            },
            &is_its_name,
            &|thing| self.suits(thing, role),
            &|thing| {
                self.scene
                    .thing(thing)
                    .nouns
                    .iter()
                    .any(|noun| phrase.last() == Some(&noun.as_str()) && !noun.ends_with('s'))
            },
            &|thing| thing < self.scene.story.changeable,
            &|thing| self.has_work_for(thing, role),
            &|thing| self.scene.story.backdrop.binary_search(&thing).is_err(),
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
                Deed::Take => role.other.is_none() && self.scene.is_carried(id),
                Deed::Drop | Deed::Put | Deed::Give => self.scene.spot(id) == Spot::Worn,
                _ => false,
            };
            let is_backdrop =
                thing.is(Attribute::Scenery) && (self.scene.spot(id) == thing.start || !thing.is(Attribute::Portable));
            self.suits(id, role) && !is_left_alone && !is_backdrop && !thing.is(Attribute::Secret)
        };
        self.scene.budget.charge(10 * self.in_sight.len());
        self.in_sight.iter().copied().filter(is_meant).collect()
    }
}
