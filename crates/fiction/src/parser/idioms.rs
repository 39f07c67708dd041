//! Roundabout ways to say a command, each put plainly before any thing is looked for.

use super::Parser;
use crate::direction::Direction;
use crate::story::grammar::Sentence;
use crate::story::{Attribute, STOCK, ThingId, VerbKind};
use crate::token::{Token, texts};
use crate::words::is_among;

/// From one of these on, a command only says why or when.
const CLAUSES: &str = "where so because until while when before if";

impl Parser<'_> {
    /// Rewrites the command, if it is an idiom and not one of the story's own phrases.
    pub(super) fn rewrite_idioms(&mut self) {
        let is_the_storys_phrase = |sentence: Sentence| sentence.verb >= STOCK.verbs.len() && sentence.nouns.start > 1;
        if self.sentence(&self.words).is_some_and(is_the_storys_phrase) {
            return;
        }
        for rewrite in [
            Self::loosely_put,
            Self::handing_over,
            Self::request,
            Self::out_of_the_way,
            Self::getting_out,
            Self::jumping_in,
            Self::light_verb,
            Self::going_on,
            Self::use_to,
            Self::talk_about,
            Self::taking_along,
            Self::going_back_to_narrator,
            Self::without_clause,
        ] {
            if let Some(words) = rewrite(self) {
                self.words = words;
            }
        }
    }

    /// "may I have the key?", "go and find the keeper", and "take the can with me".
    fn request(&self) -> Option<Vec<Token>> {
        let with = |verb: &[&str], start: usize| {
            Some(verb.iter().map(|&word| word.into()).chain(self.words[start..].iter().cloned()).collect())
        };
        match texts(&self.words)[..] {
            ["can" | "could" | "may", "i", "have" | "borrow", next, ..] if next != "a" => with(&["take"], 3),
            ["help", "myself", "to", _, ..] => with(&["take"], 3),
            ["go", "and", "find" | "see", _, ..] => with(self.verb_for_finding(3), 3),
            ["go", "find" | "see", _, ..] => with(self.verb_for_finding(2), 2),
            ["ask", ..] => self.asking_to_have(),
            ["give", "me", _, ..] => self.demand(),
            ["give", "it" | "them" | "that", "back", "you", ..] => Some(vec!["talk".into()]),
            ["take" | "bring" | "carry", _, .., "with", "me" | "us"] => {
                Some([&["take".into()], &self.words[1..self.words.len() - 2]].concat())
            }
            _ => None,
        }
    }

    /// "give me the key, you thief" asks for it.
    fn demand(&self) -> Option<Vec<Token>> {
        let wanted = self.words[2..].split(|word| matches!(word.text(), "you" | "back" | ",")).next()?;
        Some([&["ask".into(), "for".into()], wanted].concat())
    }

    /// To go and find what is named from this word on is a walk if the way is known, and otherwise a search.
    fn verb_for_finding(&self, start: usize) -> &'static [&'static str] {
        let name = start..self.words.len();
        let is_known = self.place_named(name.clone()).or_else(|| self.place_of(name)).is_some();
        if is_known { &["go", "to"] } else { &["find"] }
    }

    /// "shove the crate out of the way" is "shove the crate", and to get it out of the way is to push it.
    fn out_of_the_way(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        let ([verb, _, .., "out", "of", "the" | "my", "way"] | [verb, _, .., "out", "the" | "my", "way"]) = said[..]
        else {
            return None;
        };
        let out = said.iter().rposition(|&word| word == "out")?;
        let verb = if verb == "get" { "push" } else { verb };
        Some([&[verb.into()], &self.words[1..out]].concat())
    }

    /// Slips that make another real word, and words that are only thinking aloud.
    fn loosely_put(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        match said[..] {
            // "play them a song"
            [verb @ ("play" | "sing"), "them" | "him" | "her" | "us", "a" | "an" | "the" | "some", _, ..] => {
                Some([&[verb.into()], &self.words[2..]].concat())
            }
            ["see" | "check" | "look", "if" | "whether", _, ..] => Some([&["is".into()], &self.words[2..]].concat()),
            ["look" | "check", "to", "see", "if" | "whether", _, ..] => {
                Some([&["is".into()], &self.words[4..]].concat())
            }
            ["oops", _, _, ..] if self.starts_command(&self.words[1..]) => Some(self.words[1..].to_vec()),
            ["look" | "see" | "check", "whats", _, _, ..] => Some([&["look".into()], &self.words[2..]].concat()),
            ["look" | "see" | "check", "what", "is", _, _, ..] => Some([&["look".into()], &self.words[3..]].concat()),
            _ => {
                let before = said.windows(3).position(|run| matches!(run, ["to", "there", _]))?;
                let mut words = self.words.clone();
                words[before + 1] = "their".into();
                Some(words)
            }
        }
    }

    /// "here's your hat, cook" gives it to her.
    fn handing_over(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        // "here you go, cook, here's your hat", or "okay cook, have your hat back"
        let offer = said.windows(2).position(|pair| matches!(pair, ["heres", _] | ["have", "your"]));
        if let Some(offer) = offer.filter(|&offer| offer > 0) {
            let is_filler = |word: &&Token| is_among("here you go are ok okay there so ,", word.text());
            let name = Vec::from_iter(self.words[..offer].iter().filter(|word| !is_filler(word)).cloned());
            let is_person = self.matching(&name, &self.people_in_sight()).len() == 1;
            let gift = &self.words[offer + 1..];
            match name[..] {
                [] if said[offer] == "have" => return Some([&["give".into()], gift].concat()),
                [_, ..] if is_person => return Some([&["give".into()], gift, &["to".into()], &name].concat()),
                _ => {}
            }
        }
        let start = match said[..] {
            ["here", "you", "go" | "are", "heres", _, ..] => 4,
            ["here", "you", "go" | "are", _, ..] => 3,
            ["you", "can" | "may", "have", _, ..] => 3,
            ["heres", _, ..] => 1,
            ["ok" | "okay", "heres", _, ..] | ["here", "is", _, ..] => 2,
            _ => return None,
        };
        let rest = &self.words[start..];
        let is_person = |name: &[Token]| {
            self.best_match(name, &self.in_sight).is_some_and(|thing| self.scene.thing(thing).is_person())
        };
        let Some(name) = (1..rest.len()).find(|&index| is_person(&rest[index..])) else {
            return Some([&["give".into()], rest].concat());
        };
        Some([&["give".into()], &rest[..name], &["to".into()], &rest[name..]].concat())
    }

    /// "get the coin out" is "take the coin", and "get the coin out of the mud" is "take the coin from the mud".
    fn getting_out(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        let particle = said.iter().position(|word| matches!(*word, "out" | "off" | "down" | "up" | "back"))?;
        let named = self.words.get(1..particle).filter(|named| said[0] == "get" && !named.is_empty())?;
        if matches!(texts(named)[..], ["me" | "myself" | "back"]) || named[0].is_link() {
            return None;
        }
        let rest = match said[particle + 1..] {
            ["of" | "from", _, ..] => [&["from".into()], &self.words[particle + 2..]].concat(),
            [] | ["with" | "using", ..] => self.words[particle + 1..].to_vec(),
            _ => [&["from".into()], &self.words[particle + 1..]].concat(),
        };
        Some([&["take".into()], named, &rest].concat())
    }

    /// "jump in" is a swim wherever there is water, and "jump into the boat" is a way to enter it.
    fn jumping_in(&self) -> Option<Vec<Token>> {
        let ["jump" | "leap" | "hop" | "dive", "in" | "into", ..] = texts(&self.words)[..] else { return None };
        let named = &self.words[2..];
        let waters = self.matching(&["water".into()], &self.in_sight);
        let meant = if named.is_empty() { waters.clone() } else { self.matching(named, &self.in_sight) };
        if let Some(&thing) = meant.iter().find(|&&thing| self.scene.has_rule(VerbKind::Enter.on(thing))) {
            return Some(vec!["enter".into(), Token::Thing(thing)]);
        }
        let is_water = meant.iter().any(|thing| waters.contains(thing));
        Some(if is_water { vec!["swim".into()] } else { [&["enter".into()], named].concat() })
    }

    /// "ask her if I can have the key" and "ask her to lend me the key" are "ask her for the key".
    fn asking_to_have(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        let asks_leave =
            |run: &[&str]| matches!(run, ["if" | "whether", "i", "can" | "could" | "may", "have" | "borrow" | "take"]);
        let asks_favour = |run: &[&str]| matches!(run, ["to", "borrow" | "lend" | "give"]);
        let request = if let Some(start) = said.windows(4).position(asks_leave) {
            start..start + 4
        } else {
            let start = said.windows(2).position(asks_favour)?;
            start..start + 2
        };
        let mut command = self.words[..request.start].to_vec();
        command.push("for".into());
        command.extend(self.words[request.end..].iter().skip_while(|word| *word == "me").cloned());
        Some(command)
    }

    /// "take a look at the door" and "give the door a push". But "give the dog a drink" is not "drink the dog".
    fn light_verb(&self) -> Option<Vec<Token>> {
        let is_verb =
            |word: &Token| self.starts_command(std::slice::from_ref(word)) && !self.word_names_something(word);
        match texts(&self.words)[..] {
            ["take" | "have" | "get", "a" | "an" | "another", ..] => {
                // Adjectives may come first, as in "take a good long look at the door".
                let before_link = (2..self.words.len().min(5)).take_while(|&index| !self.words[index].is_link()).last();
                if let Some(verb) = before_link
                    && is_verb(&self.words[verb])
                {
                    return Some(self.words[verb..].to_vec());
                }
                let has_verb = self.words.get(2).is_some_and(is_verb);
                let leads_to_a_thing =
                    self.words.get(3).is_some_and(|word| matches!(word.text(), "of" | "around" | "behind"));
                (has_verb && leads_to_a_thing).then(|| self.words[2..].to_vec())
            }
            ["give", .., last] if !STOCK.gifts.iter().any(|gift| gift == last) && is_verb(&last.into()) => {
                let is_article = |word: &Token| matches!(word.text(), "a" | "an" | "another" | "one");
                let article = self.words.iter().rposition(is_article).filter(|&index| index >= 2)?;
                Some([&[last.into()], &self.words[1..article]].concat())
            }
            _ => None,
        }
    }

    /// "keep going up" and "try turning the wheel".
    fn going_on(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        let start = match said[..] {
            ["keep" | "carry" | "go", "on", _, ..] => 2,
            ["keep" | "continue" | "try" | "start" | "go", _, ..] => 1,
            _ => return None,
        };
        let rest = &self.words[start + 1..];
        let Some(stem) = said[start].strip_suffix("ing").filter(|_| !self.names_something(&self.words[start..=start]))
        else {
            // "carry on north"
            let is_walking_on = matches!(said[0], "keep" | "carry") && start == 2;
            return is_walking_on.then(|| [&["go".into()], &self.words[start..]].concat());
        };
        let undoubled = &stem[..stem.floor_char_boundary(stem.len().saturating_sub(1))];
        let verbs = [stem, &format!("{stem}e"), undoubled].map(|verb| [Token::from(verb)]);
        verbs.iter().find(|verb| self.starts_command(&verb[..])).map(|verb| [&verb[..], rest].concat())
    }

    /// "use axe to chop tree" is "chop tree with axe".
    fn use_to(&self) -> Option<Vec<Token>> {
        let to = self.words.iter().position(|word| word == "to")?;
        if self.words[0] != *"use" {
            return None;
        }
        let tool = &self.words[1..to];
        let purpose = &self.words[to + 1..];
        if purpose.len() < 2 || self.names_something(purpose) {
            return None;
        }
        // In "use the key on the door to open it", the command is whole before it says why.
        Some(if tool.iter().any(Token::is_link) {
            self.words[..to].to_vec()
        } else {
            [purpose, &["with".into()], tool].concat()
        })
    }

    /// "talk to her about the clock" is a question.
    fn talk_about(&self) -> Option<Vec<Token>> {
        let sentence = self
            .sentence(&self.words)
            .filter(|sentence| self.scene.story.verbs[sentence.verb].kind == VerbKind::Talk)?;
        let said = &self.words[sentence.nouns];
        said.iter().any(|word| word == "about").then(|| [&["ask".into()], said].concat())
    }

    /// "lead the ducklings home" is a walk, since what is carried or follows comes too.
    fn taking_along(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        let ["take" | "bring" | "lead" | "carry" | "walk" | "escort", _, _, ..] = said[..] else { return None };
        let end = said.iter().position(|&word| matches!(word, "to" | "back" | "home"))?;
        let comes_along = |thing| self.scene.is_carried(thing) || self.scene.thing(thing).movement.is_some();
        let things = self.matching(&self.words[1..end], &self.in_sight);
        let is_pronoun = matches!(said[1..end], ["them" | "it" | "him" | "her"]);
        let goal_start = (end..said.len()).find(|&index| !matches!(said[index], "to" | "back")).unwrap_or(said.len());
        let goal = &self.words[goal_start..];
        let person = self.matching(goal, &self.in_sight).into_iter().find(|&thing| self.scene.thing(thing).is_person());
        let is_portable = |&thing: &ThingId| self.scene.thing(thing).is(Attribute::Portable);
        let can_be_given = if is_pronoun { said[1] == "it" } else { things.iter().all(is_portable) };
        match person {
            _ if !is_pronoun && !things.iter().copied().any(comes_along) => None,
            _ if said[end..].contains(&"home") => Some(vec!["go".into(), "home".into()]),
            Some(_) if can_be_given => Some([&["give".into()], &self.words[1..end], &["to".into()], goal].concat()),
            Some(person) if self.is_narrator(person) => Some(vec!["go".into(), "home".into()]),
            _ => Some([&["go".into()], &self.words[end..]].concat()),
        }
    }

    /// To go back to someone who speaks in every place is to go back to where they were met.
    fn going_back_to_narrator(&self) -> Option<Vec<Token>> {
        let ["go" | "walk" | "run", "back", "to", _, ..] = texts(&self.words)[..] else { return None };
        let named = self.best_match(&self.words[3..], &self.in_sight)?;
        self.is_narrator(named).then(|| vec!["go".into(), "home".into()])
    }

    fn is_narrator(&self, thing: ThingId) -> bool {
        let thing = self.scene.thing(thing);
        thing.is_person() && thing.homes.len() == self.scene.story.places.len()
    }

    /// "put the pin back where it belongs", or "wait for the keeper".
    fn without_clause(&self) -> Option<Vec<Token>> {
        let verb = &self.scene.story.verbs[self.sentence(&self.words)?.verb];
        let is_clause = |index: &usize| match self.words[*index].text() {
            "to" => {
                let purpose = &self.words[index + 1..];
                let next = self.words.get(index + 1).map_or("", Token::text);
                let starts_with_a_verb = matches!(next, "see" | "make" | "find")
                    || (self.starts_command(purpose) && Direction::named(next).is_none());
                starts_with_a_verb && purpose.len() > 1 && verb.kind != VerbKind::Go && !self.names_something(purpose)
            }
            word => is_among(CLAUSES, word) && !self.scene.story.vocabulary.contains(word),
        };
        let end = match verb.kind {
            kind if kind == VerbKind::Ask || kind.is_meta_command() => None,
            VerbKind::Give => (2..self.words.len()).find(|&index| {
                matches!(texts(&self.words[index..])[..], ["for", ..] | ["in", "exchange" | "return", ..])
            }),
            _ if verb.name == "wait" && !self.names_something(&self.words[self.words.len().min(2)..]) => Some(1),
            _ if verb.name == "answer" => None,
            _ if verb.name == "sorry" => self.words.iter().position(|word| word == "for"),
            _ => (2..self.words.len()).find(is_clause),
        };
        Some(self.words[..end?].to_vec())
    }
}
