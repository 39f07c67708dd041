//! Speaking to people: who is meant, and about what.

use std::ops::Range;

use super::nouns::{Role, narrow};
use super::plain_english::{is_question_word, tells_nothing};
use super::{Meaning, ParseError, Parser};
use crate::reply::Reply;
use crate::story::grammar::Sentence;
use crate::story::{Attribute, ReplyKey, Spot, ThingId, VerbKind};
use crate::token::{Token, texts};
use crate::words;

impl Parser<'_> {
    /// "ask her about the clock", or with either part left out.
    pub(super) fn ask(&mut self, sentence: &Sentence) -> Result<Meaning, ParseError> {
        let nouns = sentence.nouns.clone();
        // "Were" is a common slip for "where".
        let is_link = |word: &str| words::is_among("about for to if that were", word) || is_question_word(word);
        let link = nouns.clone().find(|&index| is_link(self.words[index].text()));
        let names_a_person = |end: &usize| self.person_named(&self.words[nouns.start..*end]).is_some();
        let (who, what) = match link {
            _ if sentence.form.ends_with("about") => (nouns.start..nouns.start, nouns),
            Some(link) => (nouns.start..link, link + 1..nouns.end),
            None => {
                let end = (nouns.start + 1..=nouns.end).rev().find(names_a_person).unwrap_or(nouns.end);
                (nouns.start..end, end..nouns.end)
            }
        };
        // "tell me about the clock" is said to whoever is listening.
        let is_unnamed = who.is_empty() || texts(&self.words[who.clone()]) == ["me"];
        let person =
            if is_unnamed { self.listener(1..who.end.max(1))? } else { self.thing(who, Role::of(VerbKind::Ask))? };
        if link.is_some_and(|link| self.words[link] == *"for") {
            let kept: Vec<ThingId> = self.scene.contents(Spot::Thing(person)).collect();
            let name = self.without_extra_adjectives(&self.words[what.clone()]);
            let mut takings = self.matching(&name, &kept).into_iter().map(|thing| VerbKind::Take.on(thing));
            if let Some(taking) = takings.find(|&taking| self.scene.answering_rule(taking).is_some()) {
                return Ok(Meaning::Actions(vec![taking]));
            }
        }
        self.ask_about(person, what)
    }

    /// "cook, where is the ladle?", "cook, hello" or "cook, open the door".
    pub(super) fn addressed(&mut self) -> Option<Result<Meaning, ParseError>> {
        let (person, start) = self.addressee(&self.words)?;
        let said = self.words[start..].to_vec();
        let to_them = |verb: &str, rest: &[Token]| [&[verb.into(), Token::Thing(person)], rest].concat();
        let kind = self.sentence(&said).map(|sentence| self.scene.story.verbs[sentence.verb].kind);
        Some(match (&texts(&said)[..], kind) {
            ([], _) | (_, Some(VerbKind::Talk)) => self.parse(to_them("talk", &[])),
            (["thanks"] | ["thank", "you"], _) => self.parse(to_them("thank", &[])),
            (["help", ..], _) => self.parse(vec!["hint".into()]),
            (
                ["give" | "lend" | "hand", "me", _, ..]
                | ["can" | "could" | "may", "i", "have" | "borrow" | "take", _, ..],
                _,
            ) => {
                let wanted = if said[1] == *"me" { &said[2..] } else { &said[3..] };
                self.parse(to_them("ask", &[&["for".into()], wanted].concat()))
            }
            ([first, ..], Some(kind))
                if kind != VerbKind::Ask && !tells_nothing(first) && !self.names_something(&said) =>
            {
                let has_topics = self.scene.open_topics(person).next().is_some();
                let key = if has_topics { ReplyKey::NoOrders } else { ReplyKey::NoTalk };
                Err(self.refusal(Reply::stock(key).about(person)))
            }
            _ => self.ask_about(person, start..self.words.len()),
        })
    }

    /// The person whose name a command begins with, and where what is said to them starts.
    pub(super) fn addressee(&self, command: &[Token]) -> Option<(ThingId, usize)> {
        let end = command.iter().position(|word| *word == Token::Comma || is_question_word(word.text()))?;
        let person = self.person_named(&command[..end])?;
        let speech_start = if command[end] == Token::Comma { end + 1 } else { end };
        Some((person, speech_start))
    }

    /// "cook did you take it" is "cook, did you take it".
    pub(super) fn with_comma_after_name(&self, command: &[Token]) -> Option<Vec<Token>> {
        const LONGEST_NAME: usize = 4;

        let mut lengths = (1..command.len().min(LONGEST_NAME + 1)).rev();
        let length = lengths.find(|&length| self.person_named(&command[..length]).is_some())?;
        let (name, speech) = command.split_at(length);
        let is_speech = self.starts_command(speech) || (tells_nothing(speech[0].text()) && !speech[0].is_link());
        is_speech.then(|| [name, &[Token::Comma], speech].concat())
    }

    /// The topic that shares the most words with what was said. An open topic goes before a hidden one.
    pub(super) fn topic(&self, person: ThingId, said: &[Token]) -> Option<ThingId> {
        let scene = self.scene;
        let open = Vec::from_iter(self.scene.open_topics(person));
        let meant = match (texts(said).last(), self.memory.pronouns.it) {
            (Some(&("it" | "that")), Some(last)) if said.len() == 1 => {
                Token::each(words::significant(&scene.thing(last).name))
            }
            _ => said.iter().filter(|word| !tells_nothing(word.text())).cloned().collect(),
        };
        let said = if meant.is_empty() { said } else { &meant };
        let shared = |&topic: &ThingId| {
            let nouns = &scene.thing(topic).nouns;
            let all = &scene.thing(topic).words;
            scene.budget.charge(4 * said.len() * all.len());
            let count = |known: &[String]| {
                said.iter().filter(|word| known.iter().any(|known_word| words::alike(known_word, word.text()))).count()
            };
            // Where two topics tie, what a question ends on is what it is about.
            let last = said.iter().rposition(|word| nouns.iter().any(|noun| words::alike(noun, word.text())));
            (count(nouns), count(all), last)
        };
        let exact = |among: &[ThingId]| self.best_match(said, among);
        let nearest =
            |among: &[ThingId]| among.iter().copied().rev().filter(|topic| shared(topic).0 > 0).max_by_key(shared);
        let all = &scene.thing(person).topics;
        // In "where did you last see them?", they are the first topic that is about several.
        let is_several = |&topic: &ThingId| scene.thing(topic).nouns.first().is_some_and(|noun| noun.ends_with('s'));
        let by_pronoun = || open.iter().copied().find(is_several).filter(|_| texts(said).contains(&"them"));
        let named = exact(&open).or_else(|| exact(all)).or_else(|| nearest(&open)).or_else(|| nearest(all));
        named.or_else(by_pronoun)
    }

    fn ask_about(&mut self, person: ThingId, what: Range<usize>) -> Result<Meaning, ParseError> {
        if !self.scene.thing(person).is_person() {
            return Err(self.refusal(Reply::stock(ReplyKey::NoAnswer).about(person)));
        }
        if self.scene.thing(person).topics.is_empty() {
            return Ok(Meaning::Actions(vec![VerbKind::Talk.on(person)]));
        }
        if what.is_empty() {
            let asked = format!("What do you want to ask {} about?", self.scene.the(person));
            return Err(self.ask_for_more(asked, "about"));
        }
        let topic = self.topic(person, &self.words[what.clone()]).or_else(|| self.topic_by_thing(person, what.clone()));
        match topic.or_else(|| self.misspelt_topic(person, what.end - 1)) {
            Some(topic) => Ok(Meaning::Actions(vec![VerbKind::Ask.with(person, topic)])),
            None => Err(self.refusal(self.scene.no_answer_from(person))),
        }
    }

    /// The topic that goes by another name of the thing that was named: "brolly" for the umbrella.
    fn topic_by_thing(&self, person: ThingId, what: Range<usize>) -> Option<ThingId> {
        let thing = *self.matching(&self.words[what], &self.in_sight).first()?;
        self.topic(person, &[self.scene.thing(thing).nouns.first()?.as_str().into()])
    }

    /// The topic that the word at this index is a typo for. A hidden topic is never given away like that.
    fn misspelt_topic(&mut self, person: ThingId, index: usize) -> Option<ThingId> {
        let scene = self.scene;
        let open = Vec::from_iter(self.scene.open_topics(person));
        let plain = open.iter().map(|&topic| scene.thing(topic)).filter(|topic| !topic.is(Attribute::Secret));
        let word =
            self.correction(self.words[index].text(), plain.flat_map(|thing| &thing.nouns).map(String::as_str))?;
        self.correct(index, word);
        open.into_iter().find(|&topic| self.answers_to(topic, &self.words[index]))
    }

    pub(super) fn people_in_sight(&self) -> Vec<ThingId> {
        self.in_sight.iter().copied().filter(|&thing| self.scene.thing(thing).is_person()).collect()
    }

    fn person_named(&self, name: &[Token]) -> Option<ThingId> {
        self.matching(name, &self.in_sight).into_iter().find(|&thing| self.scene.thing(thing).is_person())
    }

    /// The only person here who has topics, or else one who is not a constant companion.
    pub(super) fn listener(&mut self, gap: Range<usize>) -> Result<ThingId, ParseError> {
        let mut people = self.people_in_sight();
        narrow(&mut people, |person| !self.scene.thing(person).topics.is_empty());
        narrow(&mut people, |person| self.scene.spot(person) != Spot::Home);
        match people[..] {
            [] => Err(self.refusal(Reply::stock(ReplyKey::Nobody))),
            [person] => {
                self.assumptions.push(format!("({})", self.scene.the(person)));
                Ok(person)
            }
            _ => {
                let names: Vec<String> = people.iter().map(|&person| self.scene.the(person)).collect();
                Err(ParseError::Question {
                    asked: format!("Who do you mean, {}?", words::listed(&names, "or")),
                    gap,
                    choices: people,
                })
            }
        }
    }
}
