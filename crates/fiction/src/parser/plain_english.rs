//! Plain English that is no command: questions, calls for help, and "I want to…".

use super::openings::is_exclamation;
use super::{Meaning, ParseError, Parser};
use crate::reply::Reply;
use crate::story::{STOCK, VerbKind};
use crate::token::{Token, texts, without_articles};
use crate::words::{self, is_among};

const QUESTION_WORDS: &str = "what whats where wheres who whos why how which when whose";
const HELPING_VERBS: &str = "is are was were am do does did can could should would will may have has had";
const EMPTY_WORDS: &str = "i me you it there here that tell know think get got be go going so and not any anything";
/// What may come before a command, and adds nothing to it. The longer of two that start alike comes first.
const PREAMBLES: &str = "i want to,i would like to,id like to,i will,i try to,ill,can i,could i,may i,try to,try and,\
    lets,let us,let me,go and,come on,hurry up,oh,um,no,yes,yeah,actually,ok,okay,so,well,just,i";
/// What begins with one of these is a remark, and asks for nothing.
const REMARKS: &str = "im its but dont thats you youre oh wow";
const WHAT_TO_TRY: &str =
    "I can't answer that, but LOOK shows what is here, EXAMINE tells you more, and HINT gives a nudge.";
pub const HOW_TO_TRY: &str =
    "Say how you would go about it, as in OPEN THE DOOR or USE THE KEY WITH THE DOOR. HINT gives a nudge.";
const SAY_WHAT_TO_DO: &str = "Very well. Now say what to do, as in GO NORTH or OPEN THE DOOR. HINT gives a nudge.";
const NOTHING_TO_CHOOSE: &str = "There is nothing to choose between just now. Say what to do, as in EXAMINE THE DOOR.";

/// Whether a question can begin with this word.
pub fn is_question_word(word: &str) -> bool {
    is_among(QUESTION_WORDS, word)
}

/// Whether a word of a question says nothing of what it is about.
pub fn tells_nothing(word: &str) -> bool {
    [QUESTION_WORDS, HELPING_VERBS, EMPTY_WORDS].iter().any(|list| is_among(list, word))
        || words::is_article(word)
        || words::is_link(word)
}

impl Parser<'_> {
    /// What the words mean if they are not a command as they stand.
    pub(super) fn in_plain_english(&mut self) -> Option<Result<Meaning, ParseError>> {
        let said = texts(&without_articles(&self.words)).join(" ");
        let verb = self.sentence(&self.words).map(|sentence| sentence.verb);
        let is_the_storys = verb.is_some_and(|verb| verb >= STOCK.verbs.len()) || self.names_something(&self.words);
        if is_the_storys {
            return None;
        }
        if let Some(command) = STOCK.sayings.get(&said).filter(|_| !self.names_something(&self.words[1..])) {
            return Some(self.parse(Token::each(words::of(command))));
        }
        if let Some(command) = self.without_preamble() {
            return Some(self.parse(command));
        }
        match texts(&without_articles(&self.words))[..] {
            ["look" | "search", "for", _, ..] | ["find", _, ..] => Some(self.locate()),
            ["how", "many", _, ..] if self.word_names_something(&self.words[2]) => {
                Some(self.parse(vec!["count".into(), self.words[2].clone()]))
            }
            ["i", _, ..] => Some(self.remark()),
            _ if verb.is_some() => None,
            [first, ..] if is_among(REMARKS, first) || is_exclamation(first) => Some(self.remark()),
            ["make" | "let" | "solve", _, ..] => Some(Ok(Meaning::Answer(HOW_TO_TRY.into()))),
            ["where" | "wheres", ..] => Some(self.locate()),
            [first, ..] if is_question_word(first) || is_among(HELPING_VERBS, first) => Some(self.enquire()),
            [_, "one"] | ["both" | "neither" | "first" | "second" | "last"] => {
                Some(Ok(Meaning::Answer(NOTHING_TO_CHOOSE.into())))
            }
            _ => None,
        }
    }

    /// What asks for nothing may still be a cry for help, or be meant for someone.
    fn remark(&mut self) -> Result<Meaning, ParseError> {
        if texts(&self.words).iter().any(|word| is_among("stuck confused", word)) && self.words.len() > 2 {
            let is_about_a_thing = self.words[1..].iter().any(|word| self.word_names_something(word));
            if !is_about_a_thing {
                return Ok(Meaning::MetaCommand(VerbKind::Hint));
            }
        }
        let words = self.words.clone();
        let speech = self.said_to_someone_named(&words).or_else(|| self.said_to_whoever_is_here());
        Ok(speech.unwrap_or_else(|| Meaning::Answer(SAY_WHAT_TO_DO.into())))
    }

    /// Only a command that is in the story counts: "can I quit?" is a question.
    fn without_preamble(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        let preamble = PREAMBLES
            .split(',')
            .map(|preamble| Vec::from_iter(preamble.split(' ')))
            .find(|preamble| said.starts_with(preamble))?;
        let rest = &self.words[preamble.len()..];
        let kind = self.sentence(rest).map(|sentence| self.scene.story.verbs[sentence.verb].kind);
        let is_search = rest.first().is_some_and(|first| first == "find");
        let has_another = rest.len() > 1 && PREAMBLES.split(',').any(|preamble| rest[0] == *preamble);
        let is_command =
            self.starts_command(rest) || is_search || has_another || self.with_comma_after_name(rest).is_some();
        (is_command && !matches!(kind, Some(VerbKind::Quit | VerbKind::Restart))).then(|| rest.to_vec())
    }

    /// What a question is about.
    fn subject(&self) -> Vec<Token> {
        self.words[1..].iter().filter(|word| !tells_nothing(word.text())).cloned().collect()
    }

    /// "what is the pawl?" looks at it, and "why did the clock stop?" asks whoever has something to say.
    fn enquire(&mut self) -> Result<Meaning, ParseError> {
        let subject = self.subject();
        let is_how = self.words[0] == *"how";
        let is_about_presence =
            matches!(texts(&self.words)[..], ["is" | "are", "there", word, ..] if !word.ends_with("thing"));
        if let Some(command) = self.look_where_asked() {
            return self.parse(command);
        }
        if matches!(texts(&self.words)[..], ["is", "there", "anything" | "anyone" | "anybody" | "something", ..]) {
            return self.parse(vec!["look".into()]);
        }
        // "what does the sign say?"
        if let [writing @ .., last] = &subject[..]
            && last == "say"
            && self.names_something(writing)
        {
            return self.parse([&["read".into()], writing].concat());
        }
        if self.names_something(&subject) && !is_how {
            return self.parse([&["examine".into()], &subject[..]].concat());
        }

        // "is there any salt here?"
        if is_about_presence
            && let Some(noun) = subject.iter().find(|word| !matches!(word.text(), "left" | "else" | "more"))
        {
            let named = subject.iter().find(|word| self.word_names_something(word)).unwrap_or(noun);
            return self.parse(vec!["examine".into(), named.clone()]);
        }
        let advice = || Meaning::Answer(if is_how { HOW_TO_TRY } else { WHAT_TO_TRY }.into());
        match self.ask_anyone(&subject).or_else(|| self.said_to_whoever_is_here()) {
            Some(meaning) => Ok(meaning),
            // "what is a pawl?", where none is in sight.
            None if matches!(texts(&self.words)[..], ["whats", "a" | "an", _] | ["what", "is", "a" | "an", _]) => {
                self.parse([&["examine".into()], &subject[..]].concat())
            }
            None => Ok(advice()),
        }
    }

    /// "is there a cat in the oven?" and "what is under the bed?" are answered by looking there.
    fn look_where_asked(&self) -> Option<Vec<Token>> {
        let said = texts(&self.words);
        let ["is" | "are" | "what" | "whats" | "who" | "whos", ..] = said[..] else { return None };
        let link = said.iter().rposition(|word| is_among("in inside on under behind", word))?;
        self.names_something(&self.words[link + 1..]).then(|| [&["look".into()], &self.words[link..]].concat())
    }

    fn locate(&mut self) -> Result<Meaning, ParseError> {
        let subject = self.subject();
        let found = self.best_match(&subject, &self.in_sight);
        self.words = [&["find".into()], &subject[..]].concat();
        let whole = 1..self.words.len();
        let place = self
            .place_named(whole.clone())
            .or_else(|| self.place_of(whole))
            .filter(|place| self.journey.visited.contains(place));
        let answer = match (found, place) {
            (_, Some(place)) if place == self.scene.world.place() => "You are there.".into(),
            (_, Some(place)) => {
                format!("GO TO {} takes you there.", self.scene.story.places[place].name.to_uppercase())
            }
            (Some(thing), _) if self.scene.is_carried(thing) => {
                self.say(Reply::template("You have {thing}.").about(thing))
            }
            (Some(thing), _) if thing >= self.scene.story.changeable => {
                return Ok(Meaning::Actions(vec![VerbKind::Examine.on(thing)]));
            }
            (Some(thing), _) => self.say(Reply::template("{Thing} {is} right here.").about(thing)),
            _ => match self.ask_anyone(&subject) {
                Some(asking) => return Ok(asking),
                None => "You will have to look for that. HINT gives a nudge.".into(),
            },
        };
        Ok(Meaning::Answer(answer))
    }

    /// Puts a question to someone here who will speak of its subject, and to a constant companion last.
    fn ask_anyone(&mut self, subject: &[Token]) -> Option<Meaning> {
        let scene = self.scene;
        let mut people = self.people_in_sight();
        people.sort_by_key(|&person| !scene.thing(person).homes.is_empty());
        let open_topic =
            |person| self.topic(person, subject).filter(|&topic| scene.has_words(&scene.thing(topic).description));
        let (person, topic) = people.into_iter().find_map(|person| Some((person, open_topic(person)?)))?;
        self.assumptions.push(format!("(asking {})", scene.the(person)));
        Some(Meaning::Actions(vec![VerbKind::Ask.with(person, topic)]))
    }
}
