//! Which things a player's words name.

use std::collections::HashSet;
use std::ops::Range;

use super::{ParseError, Parser};
use crate::reply::Reply;
use crate::story::{Attribute, ReplyKey, Spot, State, ThingId, VerbId, VerbKind};
use crate::token::{Token, texts, without_articles};
use crate::words;

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// The part that a noun plays, which helps to choose among things of one name.
#[derive(Clone, Copy)]
pub struct Role {
    pub kind: VerbKind,
    /// The verb, when this is its first thing.
    pub verb: Option<VerbId>,
    /// The command's second thing, when this is its first.
    pub other: Option<ThingId>,
}

impl Role {
    /// A noun that may as well be any thing.
    pub const ANY: Self = Self::of(VerbKind::Reply);

    /// The only thing of a stock action.
    pub const fn of(kind: VerbKind) -> Self {
        Self { kind, verb: None, other: None }
    }
}

impl Parser<'_> {
    /// Whether anything in sight answers to every word of the phrase.
    pub fn names_something(&self, phrase: &[Token]) -> bool {
        !self.matching(phrase, &self.in_sight).is_empty()
    }

    pub(super) fn word_names_something(&self, word: &Token) -> bool {
        self.names_something(std::slice::from_ref(word))
    }

    /// The one of `among` that a phrase most likely means.
    pub(super) fn best_match(&self, phrase: &[Token], among: &[ThingId]) -> Option<ThingId> {
        self.best(self.matching(phrase, among), phrase, Role::ANY).first().copied()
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
        if let Some(&thing) = index.and_then(|index| choices.get(index)) {
            return vec![thing];
        }
        // In "the fountain, of course", the words that name nothing do not matter.
        let is_telling = |word: &Token| self.word_names_something(word);
        let is_a_command = self.starts_command(&answer) && !answer.first().is_some_and(is_telling);
        let answer = Vec::from_iter(answer.iter().filter(|word| is_a_command || is_telling(word)).cloned());
        let named = self.best(self.matching(&answer, choices), &answer, Role::ANY);
        if named.len() == 1 { named } else { Vec::new() }
    }

    /// A list such as "lamp and key" or "all except the key".
    pub(super) fn things(&mut self, range: Range<usize>, role: Role) -> Result<Vec<ThingId>, ParseError> {
        let except = range.clone().find(|&index| self.words[index].is_except());
        let mut things = self.each_named(range.start..except.unwrap_or(range.end), role)?;
        if let Some(except) = except {
            let mut start = except + 1;
            if self.words.get(start).is_some_and(|word| word == "for") {
                start += 1;
            }
            for part in self.parts(start..range.end) {
                let named = self.matching(&self.words[part.clone()], &things);
                let spared = if named.is_empty() { self.group(part, role)? } else { named };
                let spared: HashSet<ThingId> = spared.into_iter().collect();
                things.retain(|thing| !spared.contains(thing));
            }
        }
        if things.is_empty() {
            let key = if self.scene.is_lit() { ReplyKey::NothingTo } else { ReplyKey::TooDark };
            return Err(self.refusal(Reply::stock(key)));
        }
        Ok(things)
    }

    pub(super) fn thing(&mut self, range: Range<usize>, role: Role) -> Result<ThingId, ParseError> {
        match self.things(range, role)?[..] {
            [thing] => Ok(thing),
            _ => Err(ParseError::Refusal("Name just one thing there.".into())),
        }
    }

    /// Those of `among` that answer to every word of the phrase.
    pub(super) fn matching(&self, phrase: &[Token], among: &[ThingId]) -> Vec<ThingId> {
        let phrase: Vec<&Token> = phrase.iter().filter(|word| !word.is_article()).collect();
        if phrase.is_empty() {
            return Vec::new();
        }
        among.iter().copied().filter(|&thing| phrase.iter().all(|word| self.answers_to(thing, word))).collect()
    }

    /// Once the budget is spent nothing answers, so that the command soon comes to an end.
    pub(super) fn answers_to(&self, thing: ThingId, token: &Token) -> bool {
        let known = &self.scene.thing(thing).words;
        // A child may call a horse "horsey".
        let stem = token.text().strip_suffix('y').or(token.text().strip_suffix("ie"));
        let pet_name = stem.filter(|stem| stem.len() > 3 && self.scene.thing(thing).is_person());
        let is_meant = |known: &String| words::alike(known, token.text()) || Some(known.as_str()) == pet_name;
        self.scene.budget.spend(2 * known.len()).is_ok()
            && (known.iter().any(is_meant) || *token == Token::Thing(thing))
    }

    /// Splits a list at each `and` or comma.
    fn parts(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = range.start;
        for index in range.clone() {
            if self.words[index].is_and() {
                parts.push(start..index);
                start = index + 1;
            }
        }
        parts.push(start..range.end);
        parts.retain(|part| !part.is_empty());
        parts
    }

    fn each_named(&mut self, range: Range<usize>, role: Role) -> Result<Vec<ThingId>, ParseError> {
        let mut things = indexmap::IndexSet::new();
        for part in self.parts(range) {
            things.extend(self.group(part, role)?);
        }
        Ok(things.into_iter().collect())
    }

    /// One name, pronoun or "all".
    fn group(&mut self, range: Range<usize>, role: Role) -> Result<Vec<ThingId>, ParseError> {
        let phrase = without_articles(&self.words[range.clone()]);
        match texts(&phrase)[..] {
            [] => {
                return Err(ParseError::Question {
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
        if let Some(owner) =
            self.owner_of_part(&phrase).filter(|_| matches!(role.kind, VerbKind::Examine | VerbKind::Reply))
        {
            return Ok(vec![owner]);
        }
        if !self.names_something(&phrase) {
            self.correct_typos(range.clone(), role)?;
        }
        let phrase = &self.words[range.clone()];
        let mut found = self.matching(phrase, &self.in_sight);
        if found.is_empty() {
            found = self.matching(&self.without_extra_adjectives(phrase), &self.in_sight);
        }
        let found = self.best(found, phrase, role);
        if let Some(absent) = self.missing_from_group(phrase, &found) {
            return Err(self.refusal(Reply::template("{Thing} {is} not here just now.").about(absent)));
        }
        let is_plural = |&thing: &ThingId| {
            let noun = phrase.last().map_or("", Token::text);
            noun.ends_with('s') && !self.scene.thing(thing).words.iter().any(|word| word == noun)
        };
        if found.len() == 1 || found.iter().all(is_plural) {
            return Ok(found);
        }
        let names: Vec<String> = found.iter().map(|&thing| self.scene.the(thing)).collect();
        let asked = format!("Which {} do you mean, {}?", self.words[range.end - 1].text(), words::listed(&names, "or"));
        Err(ParseError::Question { asked, gap: range, choices: found })
    }

    /// A group may answer to the names of all its members, but not for one who is somewhere else.
    fn missing_from_group(&self, phrase: &[Token], found: &[ThingId]) -> Option<ThingId> {
        let scene = self.scene;
        let (&[group], [name]) = (found, phrase) else { return None };
        if !scene.thing(group).is(Attribute::Plural) {
            return None;
        }
        scene.changeable().find(|&id| {
            let thing = scene.thing(id);
            let is_named = thing.is_person() && thing.name.eq_ignore_ascii_case(name.text());
            is_named && scene.spot(id) != Spot::Nowhere && !scene.can_see(id)
        })
    }

    /// In "search the keeper's pockets", the keeper, unless the pockets are there to be looked at.
    fn owner_of_part(&self, phrase: &[Token]) -> Option<ThingId> {
        let (part, owner) = phrase.split_last()?;
        let is_possessive = owner.last()?.text().ends_with('s');
        if !is_possessive {
            return None;
        }
        let is_there = self.word_names_something(part);
        self.matching(owner, &self.in_sight).first().copied().filter(|_| !is_there)
    }

    /// Corrects typos from what is in sight, or else explains why the phrase names nothing.
    fn correct_typos(&mut self, range: Range<usize>, role: Role) -> Result<(), ParseError> {
        let scene = self.scene;
        let mut culprit = None;
        for index in range.clone() {
            let word = self.words[index].clone();
            if word.is_article() || self.in_sight.iter().any(|&thing| self.answers_to(thing, &word)) {
                continue;
            }
            let plain =
                self.in_sight.iter().map(|&thing| scene.thing(thing)).filter(|thing| !thing.is(Attribute::Secret));
            let known = plain.flat_map(|thing| &thing.words).map(String::as_str);
            let is_a_word =
                scene.story.vocabulary.contains(word.text()) || self.is_mentioned(&self.words[index..=index]);
            match self.correction(word.text(), known).filter(|_| !is_a_word) {
                Some(correction) => self.correct(index, correction),
                None => culprit = Some(index),
            }
        }
        let phrase = &self.words[range.clone()];
        if self.names_something(phrase) || self.names_something(&self.without_extra_adjectives(phrase)) {
            return Ok(());
        }
        Err(self.why_not_found(range, role, culprit))
    }

    /// Explains why a phrase names nothing in sight. `culprit` is the index of a word that nothing answers to.
    fn why_not_found(&self, range: Range<usize>, role: Role, culprit: Option<usize>) -> ParseError {
        let scene = self.scene;
        let phrase = &self.words[range.clone()];
        if matches!(texts(phrase)[..], ["me" | "myself" | "self" | "yourself"]) {
            return ParseError::Refusal("You are just as you were.".into());
        }
        if !scene.is_lit() {
            return self.refusal(Reply::stock(ReplyKey::TooDark));
        }
        for id in scene.changeable() {
            let thing = scene.thing(id);
            let walks_about = thing.is_person() && thing.movement.is_some() && scene.spot(id) != Spot::Nowhere;
            let is_typed = |noun: &String| phrase.iter().any(|word| word == noun.as_str());
            if walks_about && thing.nouns.iter().any(is_typed) && !scene.can_see(id) {
                return self.refusal(Reply::template("{Thing} {is} not here just now.").about(id));
            }
        }
        let last = range.end - 1;
        if let Some(answer) = self.answer_from_prose(&self.words[last], role.kind == VerbKind::Examine) {
            return ParseError::Refusal(answer);
        }
        let articles = phrase.iter().take_while(|word| word.is_article()).count();
        let named = Token::spell(&phrase[articles..], scene.story);
        let reply = self.say(Reply::stock(ReplyKey::NotHere).saying(&named));
        ParseError::Unknown(reply, culprit.unwrap_or(last))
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
        let is_about_opening =
            matches!(role.kind, VerbKind::Open | VerbKind::Close | VerbKind::Lock | VerbKind::Unlock);
        let can_open = |thing| self.scene.thing(thing).is(Attribute::Openable) || self.has_work_for(thing, role);
        let nouns = |thing| &self.scene.thing(thing).nouns;
        let last = phrase.last().copied();
        let has_the_noun = |thing| last.is_some_and(|last| nouns(thing).iter().any(|noun| words::alike(noun, last)));
        let has_it_in_the_singular =
            |thing| nouns(thing).iter().any(|noun| last == Some(noun.as_str()) && !noun.ends_with('s'));

        narrow(&mut found, |thing| is_about_opening && can_open(thing));
        narrow(&mut found, |thing| has_the_noun(thing) || is_its_name(thing));
        narrow(&mut found, is_its_name);
        narrow(&mut found, |thing| self.suits(thing, role));
        narrow(&mut found, has_it_in_the_singular);
        narrow(&mut found, |thing| thing < self.scene.story.changeable);
        narrow(&mut found, |thing| self.has_work_for(thing, role));
        narrow(&mut found, |thing| self.scene.story.backdrop.binary_search(&thing).is_err());
        found
    }

    fn suits(&self, id: ThingId, role: Role) -> bool {
        let scene = self.scene;
        let thing = self.scene.thing(id);
        match role.kind {
            VerbKind::Take => {
                scene.is_loose(id) && role.other.is_none_or(|holder| scene.spot(id) == Spot::Thing(holder))
            }
            VerbKind::Drop | VerbKind::Put | VerbKind::Give | VerbKind::Show => {
                scene.is_in_hand(id) && role.other != Some(id)
            }
            VerbKind::Open => scene.is_closed(id),
            VerbKind::Close => scene.is(id, State::Open),
            VerbKind::Lock | VerbKind::Unlock => {
                thing.key.is_some() && scene.is(id, State::Locked) == (role.kind == VerbKind::Unlock)
            }
            VerbKind::Wear => thing.is(Attribute::Wearable) && scene.spot(id) != Spot::Worn,
            VerbKind::Remove => scene.spot(id) == Spot::Worn,
            VerbKind::Talk | VerbKind::Ask => thing.is_person(),
            _ => true,
        }
    }

    /// "All" leaves alone scenery, what is worn, and what is already put away in something carried.
    fn all(&self, role: Role) -> Vec<ThingId> {
        let is_meant = |&id: &ThingId| {
            let thing = self.scene.thing(id);
            let is_left_alone = match role.kind {
                VerbKind::Take => role.other.is_none() && self.scene.is_carried(id),
                VerbKind::Drop | VerbKind::Put | VerbKind::Give => self.scene.spot(id) == Spot::Worn,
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

/// Keeps the things that pass a test, unless none does.
pub fn narrow(things: &mut Vec<ThingId>, test: impl Fn(ThingId) -> bool) {
    if things.iter().any(|&thing| test(thing)) {
        things.retain(|&thing| test(thing));
    }
}

/// The first thing, if there is no second.
pub fn only(mut things: impl Iterator<Item = ThingId>) -> Option<ThingId> {
    let first = things.next()?;
    things.next().is_none().then_some(first)
}
