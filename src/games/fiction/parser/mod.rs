//! From a player's words to what they mean, or to the question that would settle it.

mod intent;
mod mentions;
mod nouns;
mod travel;

use std::cell::OnceCell;
use std::ops::Range;

use super::direction::Direction;
use super::memory::{Journey, Pronouns};
use super::recent::Recent;
use super::reply::Reply;
use super::scene::Scene;
use super::story::grammar::{self, Sentence};
use super::story::{Action, Deed, PlaceId, ReplyKey, STOCK, ThingId};
use super::token::{Token, texts};
use super::words;
use mentions::Mention;

/// What a command asks for.
pub enum Meaning {
    /// One action, or the same on several things.
    Actions(Vec<Action>),
    /// A walk to a place that the player has been.
    GoTo(PlaceId),
    /// A command about the game itself.
    Aside(Deed),
    /// Only an answer, which needs no action.
    Answer(String),
}

/// Why a command could not be followed.
pub enum Trouble {
    /// There is nothing more to say than this.
    Refusal(String),
    /// This, about the word at this index, which `oops` can replace.
    Unknown(String, usize),
    /// The player is asked for words to stand in `gap`: one of `choices`, or anything if there are none.
    Question { asked: String, gap: Range<usize>, choices: Vec<ThingId> },
}

/// Reads one command in one scene.
pub struct Parser<'a> {
    scene: Scene<'a>,
    pronouns: &'a Pronouns,
    journey: &'a Journey,
    in_sight: Vec<ThingId>,
    recent: &'a Recent,
    /// Read only when a word names nothing.
    prose: OnceCell<Vec<Mention>>,
    /// The command, with its typos corrected.
    pub words: Vec<Token>,
    /// The verb as the player said it.
    pub verb: String,
    /// What was assumed, to tell the player.
    pub assumptions: Vec<String>,
}

impl<'a> Parser<'a> {
    /// A parser for a player who has come this far, and has lately been told this.
    pub fn new(scene: Scene<'a>, journey: &'a Journey, pronouns: &'a Pronouns, recent: &'a Recent) -> Self {
        Self {
            scene,
            pronouns,
            journey,
            in_sight: scene.in_sight(),
            recent,
            prose: OnceCell::new(),
            words: Vec::new(),
            verb: String::new(),
            assumptions: Vec::new(),
        }
    }

    /// How many of a line's words belong to its first command.
    pub fn first_command(&self, line: &[Token]) -> usize {
        let line = line.split(|token| *token == Token::Then).next().unwrap_or_default();
        if self.addressee(line).is_some() {
            return line.len();
        }
        let ends_at = |index: usize| {
            let next = line[index + 1..].split(Token::is_and).next().unwrap_or_default();
            // In "take lamp and light", a light that is in sight is a thing to take.
            let is_thing = index > 1 && self.names_something(next);
            line[index].is_and()
                && (next.is_empty() && index + 1 == line.len() || self.starts_command(next) && !is_thing)
        };
        (0..line.len()).find(|&index| ends_at(index)).unwrap_or(line.len())
    }

    /// Whether these words begin as a command does.
    pub fn starts_command(&self, words: &[Token]) -> bool {
        self.scene.budget.charge(grammar::steps(&self.scene.story.verbs));
        words.first().is_some_and(|first| grammar::starts_command(&self.scene.story.verbs, first.text()))
    }

    /// Works out what one command means.
    pub fn parse(&mut self, command: Vec<Token>) -> Result<Meaning, Trouble> {
        self.words = command;
        if let Some(person) = self.addressee(&self.words) {
            return Err(self.refusal(Reply::stock(ReplyKey::NoOrders).about(person)));
        }
        if let Some(direction) = grammar::direction(&texts(&self.words)) {
            return Ok(self.head(direction));
        }
        if grammar::is_going_back(&texts(&self.words)) {
            return self.go_back();
        }
        self.turn_use_around();
        self.turn_give_around();
        self.scene.budget.charge(grammar::steps(&self.scene.story.verbs));
        let Some(sentence) = grammar::sentence(&self.scene.story.verbs, &texts(&self.words)) else {
            return self.without_verb();
        };
        self.verb.clone_from(&sentence.form);
        match self.scene.story.verbs[sentence.verb].deed {
            deed if deed.is_outside_the_story() => self.aside(deed, &sentence),
            Deed::Go => self.go_to(sentence.nouns),
            Deed::Ask => self.ask(&sentence),
            Deed::Look if !sentence.nouns.is_empty() => self.look_at(sentence),
            Deed::Enter | Deed::Climb | Deed::Leave => self.travel_by(&sentence),
            _ => self.actions(&sentence).map(Meaning::Actions),
        }
    }

    /// "I want a hint" must not be taken for `i`, nor "quit whining" end the game.
    fn aside(&self, deed: Deed, sentence: &Sentence) -> Result<Meaning, Trouble> {
        let is_filler =
            |word: &Token| matches!(word.text(), "the" | "game" | "story" | "me" | "that" | "it" | "last" | "move");
        if matches!(deed, Deed::Oops | Deed::Help | Deed::Hint | Deed::Topics)
            || self.words[sentence.nouns.clone()].iter().all(is_filler)
        {
            return Ok(Meaning::Aside(deed));
        }
        let alone = self.scene.story.verbs[sentence.verb].name.to_uppercase();
        Err(Trouble::Refusal(format!("{alone} goes by itself. Other commands start with a verb, as in OPEN THE DOOR.")))
    }

    /// The person in "cook, open the door".
    fn addressee(&self, command: &[Token]) -> Option<ThingId> {
        let name = &command[..command.iter().position(|token| *token == Token::Comma)?];
        self.matching(name, &self.in_sight).into_iter().find(|&thing| self.scene.thing(thing).is_person())
    }

    /// "use axe to chop tree" is "chop tree with axe".
    fn turn_use_around(&mut self) {
        let to = self.words.iter().position(|word| word == "to").filter(|_| self.words[0] == *"use");
        if let Some(to) = to.filter(|&to| self.words.len() > to + 2 && self.starts_command(&self.words[to + 1..])) {
            self.words = [&self.words[to + 1..], &["with".into()], &self.words[1..to]].concat();
        }
    }

    /// "give the door a push" is "push the door", but "give the dog a drink" is not "drink the dog".
    fn turn_give_around(&mut self) {
        let article = self.words.iter().rposition(|word| word == "a" || word == "an");
        if let (Some(article @ 2..), [first, .., verb]) = (article, &self.words[..])
            && first == "give"
            && !STOCK.gifts.iter().any(|gift| gift == verb.text())
            && self.starts_command(std::slice::from_ref(verb))
            && !self.names_something(std::slice::from_ref(verb))
        {
            self.words = [std::slice::from_ref(verb), &self.words[1..article]].concat();
        }
    }

    /// A bare thing is examined and a bare place is gone to. Otherwise the first word may be a typo.
    fn without_verb(&mut self) -> Result<Meaning, Trouble> {
        let implied = match () {
            () if self.names_something(&self.words) => Some("examine"),
            () => self.place_named(0..self.words.len()).map(|_| "go"),
        };
        if let Some(verb) = implied {
            return self.parse([&[verb.into()], &self.words[..]].concat());
        }
        let verbs = self.scene.story.verbs.iter().flat_map(|verb| &verb.forms).map(|form| form[0].as_str());
        // A slip must never end or restart the game.
        let known =
            verbs.filter(|word| !matches!(*word, "quit" | "restart")).chain(Direction::all().map(|way| way.name()));
        let typed = self.words[0].text().to_owned();
        match self
            .correction(&typed, known)
            .filter(|&word| word != typed && !self.scene.story.vocabulary.contains(&typed))
        {
            Some(word) => {
                self.correct(0, word);
                self.parse(self.words.clone())
            }
            None => Err(Trouble::Unknown(self.say(Reply::stock(ReplyKey::UnknownVerb).saying(&typed)), 0)),
        }
    }

    fn look_at(&mut self, sentence: Sentence) -> Result<Meaning, Trouble> {
        match grammar::direction(&texts(&self.words[sentence.nouns.clone()])) {
            Some(direction) => Ok(Meaning::Answer(self.glance(direction))),
            None => self.actions(&Sentence { verb: Deed::Examine as usize, ..sentence }).map(Meaning::Actions),
        }
    }

    /// The one known word that is a slip of the finger away.
    fn correction<'k>(&self, typed: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
        /// Measuring how far one word is from another fills a table, a cell for each pair of their letters.
        const STEPS_PER_LETTER: usize = 10;
        let affordable = known.take_while(|_| self.scene.budget.spend(STEPS_PER_LETTER * typed.len().min(30)).is_ok());
        words::correction(typed, affordable)
    }

    fn correct(&mut self, index: usize, word: &str) {
        self.assumptions.push(format!("(taking “{}” to mean “{word}”)", self.words[index].text()));
        self.words[index] = word.into();
    }

    fn say(&self, reply: Reply) -> String {
        self.scene.phrase(&reply, &self.verb)
    }

    fn refusal(&self, reply: Reply) -> Trouble {
        Trouble::Refusal(self.say(reply))
    }
}
