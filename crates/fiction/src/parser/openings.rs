//! What a line may open with that is no command of its own: a gesture, a call or a greeting.

use super::Parser;
use crate::story::{STOCK, ThingId};
use crate::token::{Token, texts};
use crate::words::{self, is_among};

/// What a body does on the way to something else, as in "reach up and take it".
const GESTURES: &str = "reach bend lean kneel crouch stoop stretch stand turn go come try hurry stop";
const BEARINGS: &str = "up down in out over inside across round around ahead back forward on tiptoe";
const CALLS: &str = "come on along ok okay right everyone everybody";
const GREETINGS: &str = "hi hello hey oi";
const EXCLAMATIONS: &str = "yay yippee hooray hurray woohoo phew cool great nice good awesome finally wow whoa ooh oh \
    aw aww ah aha haha lol hmm hmmm um umm ugh argh yikes omg alright anyway fine sure maybe";

pub fn is_exclamation(word: &str) -> bool {
    is_among(EXCLAMATIONS, word)
}

impl Parser<'_> {
    /// Leaves the line starting with its first real command.
    pub(super) fn skip_opening(&self, line: &mut Vec<Token>) {
        self.skip_exclamations(line);
        skip_boast(line);
        self.skip_greeting(line);
        self.skip_call(line);
        self.fold_in_reaching(line);
        self.skip_gesture(line);
        self.walk_before_giving(line);
        self.repeat(line);
    }

    /// "yay! count the kittens" is "count the kittens".
    fn skip_exclamations(&self, line: &mut Vec<Token>) {
        let is_noise = |word: &Token| {
            (is_exclamation(word.text()) && !self.word_names_something(word))
                || matches!(word, Token::Comma | Token::Then)
        };
        let length = line.iter().take_while(|word| is_noise(word)).count();
        let is_the_storys_phrase = self.sentence(line).is_some();
        if length < line.len() && !is_the_storys_phrase {
            line.drain(..length);
        }
    }

    /// "go up twice" and "wait 3 times" are so many commands.
    fn repeat(&self, line: &mut Vec<Token>) {
        const MAX_REPEATS: i32 = 10;

        let end = line.iter().position(|word| *word == Token::Then).unwrap_or(line.len());
        let (times, length) = match texts(&line[..end])[..] {
            [_, .., "twice"] => (2, end - 1),
            [_, .., number, "times"] => (words::number(number).unwrap_or(0), end - 2),
            _ => return,
        };
        // A story may have a rule for knocking three times.
        let is_the_storys = self.scene.story.vocabulary.contains(line[end - 1].text());
        let is_one_command = !line[..length].iter().any(|word| word.is_and() || word == "twice" || word == "times");
        if (1..=MAX_REPEATS).contains(&times) && is_one_command && !is_the_storys {
            let commands = vec![&line[..length]; times as usize].join(&Token::Then);
            line.splice(..end, commands);
        }
    }

    /// "carry the cake to the queen", when she is elsewhere, is a walk and then a gift.
    fn walk_before_giving(&self, line: &mut Vec<Token>) {
        let end = line.iter().position(|word| *word == Token::Then || word.is_and()).unwrap_or(line.len());
        let said = texts(&line[..end]);
        let ["take" | "bring" | "carry" | "deliver", _, _, _, ..] = said[..] else { return };
        let Some(to) = said.iter().position(|&word| word == "to").filter(|&to| to > 1) else { return };
        let gift = Vec::from_iter(line[1..to].iter().filter(|&word| word != "back").cloned());
        let name = &line[to + 1..end];
        let is_held = self.things_meant(&gift).iter().any(|&thing| self.scene.is_in_hand(thing));
        let everyone = Vec::from_iter(self.scene.changeable().filter(|&thing| self.scene.thing(thing).is_person()));
        let is_someone_absent = !self.names_something(name) && !self.matching(name, &everyone).is_empty();
        if is_held && is_someone_absent {
            let walk = [&["go".into(), "to".into()], name, &[Token::Then, "give".into()]].concat();
            *line = [&walk[..], &gift, &line[to..]].concat();
        }
    }

    /// "hi cook have you seen my hat" is a question for the cook.
    fn skip_greeting(&self, line: &mut Vec<Token>) {
        let Some((first, rest)) = line.split_first() else { return };
        if is_among(GREETINGS, first.text()) && self.with_comma_after_name(rest).is_some() {
            line.remove(0);
        }
    }

    /// "reach into the jar and get the coin" is "take the coin from the jar".
    fn fold_in_reaching(&self, line: &mut Vec<Token>) {
        let said = texts(line);
        let ["reach" | "lean", "in" | "into" | "inside", ..] = said[..] else { return };
        let Some(and) = said.iter().position(|&word| word == "and").filter(|&and| and > 2) else { return };
        let ["get" | "take" | "grab", _, ..] = said[and + 1..] else { return };
        let thing = &line[and + 2..];
        if self.names_something(thing) {
            *line = [&["take".into()], thing, &["from".into()], &line[2..and]].concat();
        }
    }

    /// Takes a gesture such as "reach up and" off the front of a line. "Go down and…" is a command of its own.
    fn skip_gesture(&self, line: &mut Vec<Token>) {
        let said = texts(line);
        let Some(and) = said.iter().position(|&word| word == "and").filter(|&and| (1..4).contains(&and)) else {
            return;
        };
        let is_gesture = is_among(GESTURES, said[0]) && said[1..and].iter().all(|word| is_among(BEARINGS, word));
        let is_a_move = matches!(said[0], "go" | "come" | "hurry") && and > 1 && said[1] != "ahead";
        let has_rule = self.sentence(&line[..and]).is_some_and(|sentence| {
            !self.scene.story.rules_by_verb[sentence.verb].is_empty() && sentence.verb >= STOCK.verbs.len()
        });
        if is_gesture && !is_a_move && !has_rule && self.starts_command(&line[and + 1..]) {
            line.drain(..=and);
        }
    }

    /// Takes the call off the front of "come on, kittens, let's go home".
    fn skip_call(&self, line: &mut Vec<Token>) {
        let Some(lets) = line.iter().position(|word| word == "lets") else { return };
        let is_in_call = |word: &Token| {
            let is_person = |&thing: &ThingId| self.scene.thing(thing).is_person();
            is_among(CALLS, word.text())
                || *word == Token::Comma
                || self.matching(std::slice::from_ref(word), &self.in_sight).iter().any(is_person)
        };
        if line[..lets].iter().all(is_in_call) {
            line.drain(..lets);
        }
    }
}

/// "I have the can! Fill it" is "fill it".
fn skip_boast(line: &mut Vec<Token>) {
    let Some(end) = line.iter().position(|word| *word == Token::Then).filter(|&end| end + 1 < line.len()) else {
        return;
    };
    if let ["i", "have" | "got" | "found" | "did" | "know", ..] | ["ive" | "got" | "thats", ..] =
        texts(&line[..end])[..]
    {
        line.drain(..=end);
    }
}
