//! From a player's words to what they mean, or to the question that would settle it.

mod already_done;
mod asking;
mod blanks;
mod dropped_names;
mod errands;
mod guesses;
mod idioms;
mod intent;
mod mentions;
mod nouns;
mod openings;
mod plain_english;
mod pronouns;
mod small_words;
mod speech;
mod travel;

use std::cell::OnceCell;
use std::ops::Range;

use crate::memory::{Journey, Memory};
use crate::recent::RecentText;
use crate::reply::Reply;
use crate::scene::Scene;
use crate::story::grammar::{self, Sentence};
use crate::story::{Action, PlaceId, ReplyKey, ThingId, VerbKind};
use crate::token::{Token, texts};
use crate::words;
use mentions::Mention;

/// What a command asks for.
pub enum Meaning {
    /// One action, or the same on several things.
    Actions(Vec<Action>),
    /// A walk to a place that the player has been.
    GoTo(PlaceId),
    /// A command about the game itself.
    MetaCommand(VerbKind),
    Save,
    Restore,
    /// Only an answer, which needs no action.
    Answer(String),
}

/// Why a command could not be followed.
pub enum ParseError {
    /// The reply that says why.
    Refusal(String),
    /// The reply, and the index of the word at fault, which `oops` can replace.
    Unknown(String, usize),
    /// The player is asked for words to stand in `gap`: one of `choices`, or anything if there are none.
    Question { asked: String, gap: Range<usize>, choices: Vec<ThingId> },
}

/// Reads one command in one scene.
pub struct Parser<'a> {
    scene: Scene<'a>,
    memory: &'a Memory,
    journey: &'a Journey,
    in_sight: Vec<ThingId>,
    recent: &'a RecentText,
    /// The prose in sight, which is read only when a word names nothing.
    prose: OnceCell<Vec<Mention>>,
    /// The command, with its typos corrected.
    pub words: Vec<Token>,
    /// The verb as the player said it.
    pub verb: String,
    /// What was assumed, to tell the player.
    pub assumptions: Vec<String>,
    /// What was typed into a rule's blank.
    pub blank: String,
}

impl<'a> Parser<'a> {
    /// A parser for a player who has come this far, and has lately been told this.
    pub fn new(scene: Scene<'a>, journey: &'a Journey, memory: &'a Memory, recent: &'a RecentText) -> Self {
        Self {
            scene,
            memory,
            journey,
            in_sight: scene.in_sight(),
            recent,
            prose: OnceCell::new(),
            words: Vec::new(),
            verb: String::new(),
            assumptions: Vec::new(),
            blank: String::new(),
        }
    }

    /// How many of a line's words belong to its first command, once any `and` that is part of a name is taken out.
    pub fn first_command(&self, line: &mut Vec<Token>) -> usize {
        self.join_names(line);
        self.skip_opening(line);
        let line = line.split(|token| *token == Token::Then).next().unwrap_or_default();
        if self.addressee(line).is_some() {
            return line.len();
        }
        let ends_at = |index: usize| {
            let next = line[index + 1..].split(Token::is_and).next().unwrap_or_default();
            // In "take lamp and light", a light that is in sight is a thing to take.
            let is_thing = index > 1 && self.names_something(next);
            let is_last_word = index + 1 == line.len();
            line[index].is_and() && (is_last_word || (self.starts_command(next) && !is_thing))
        };
        (0..line.len()).find(|&index| ends_at(index)).unwrap_or(line.len())
    }

    /// Whether these words begin as a command does.
    pub fn starts_command(&self, words: &[Token]) -> bool {
        self.scene.budget.charge(grammar::steps(&self.scene.story.verbs));
        words.first().is_some_and(|first| grammar::starts_command(&self.scene.story.verbs, first.text()))
    }

    /// Works out what one command means.
    pub fn understand(&mut self, command: Vec<Token>) -> Result<Meaning, ParseError> {
        let meaning = self.parse(command.clone());
        let meaning = meaning.and_then(|meaning| self.unless_a_name_is_dropped(&command, meaning));
        let meaning = meaning.or_else(|error| self.without_strange_words(&command, error));
        let meaning = meaning.or_else(|error| self.as_speech(&command).ok_or(error));
        self.unless_already_done(meaning)
    }

    fn parse(&mut self, command: Vec<Token>) -> Result<Meaning, ParseError> {
        self.words = command;
        // Each way of putting a command anew comes back here, so this is what ends any round of them.
        if self.scene.budget.spend(grammar::steps(&self.scene.story.verbs)).is_err() || self.words.is_empty() {
            return Err(ParseError::Refusal(self.say(Reply::stock(ReplyKey::Empty))));
        }
        if let Some(meaning) = self.with_blank().or_else(|| self.as_written()).or_else(|| self.addressed()) {
            return meaning;
        }
        if let Some(meaning) = self.saving().or_else(|| self.rescuing()).or_else(|| self.following()) {
            return meaning;
        }
        self.rewrite_idioms();
        if let Some(meaning) = self.in_plain_english() {
            return meaning;
        }
        if let Some(direction) = grammar::direction(&texts(&self.words)) {
            return Ok(self.go_in_direction(direction));
        }
        if grammar::is_going_back(&texts(&self.words)) {
            return self.go_back();
        }
        self.tidy_small_words();

        let Some(sentence) = self.sentence(&self.words).filter(|sentence| !self.is_only_a_name(sentence)) else {
            return self.without_verb();
        };
        self.verb.clone_from(&sentence.form);
        match self.scene.story.verbs[sentence.verb].kind {
            kind if kind.is_meta_command() => self.meta_command(kind, &sentence),
            VerbKind::Go => self.go_to(sentence.nouns),
            VerbKind::Ask => self.ask(&sentence),
            VerbKind::Look if !sentence.nouns.is_empty() => self.look_at(sentence),
            VerbKind::Enter | VerbKind::Climb | VerbKind::Leave => self.travel_by(&sentence),
            VerbKind::Examine if self.is_this_place(sentence.nouns.clone()) => {
                Ok(Meaning::Actions(vec![Action::bare(VerbKind::Look as usize)]))
            }
            VerbKind::Take if let Some(way) = self.way_taken(&sentence) => Ok(way),
            _ => self.actions(&sentence).map(Meaning::Actions),
        }
    }

    /// A command that is plainly a rule's own is taken as it stands, whatever else it might be a way to say.
    fn as_written(&mut self) -> Option<Result<Meaning, ParseError>> {
        let sentence = self
            .sentence(&self.words)
            .filter(|sentence| self.scene.story.verbs[sentence.verb].kind != VerbKind::Ask)?;
        let said = &self.words[sentence.nouns];
        let mut nouns = [None; 2];
        for (index, phrase) in said.split(Token::is_link).filter(|phrase| !phrase.is_empty()).enumerate() {
            let [thing] = self.matching(phrase, &self.in_sight)[..] else { return None };
            *nouns.get_mut(index)? = Some(thing);
        }
        let action = Action { nouns, ..Action::bare(sentence.verb) };
        // A refusal that was written for a tool is no answer to "fish the coin out of the mud".
        let is_from = said.iter().any(|word| words::is_from(word.text()));
        let is_its_own =
            nouns[0].is_some() && if is_from { self.scene.can_work(action) } else { self.scene.has_rule(action) };
        if !is_its_own {
            return None;
        }
        self.verb = sentence.form;
        Some(Ok(Meaning::Actions(vec![action])))
    }

    fn sentence(&self, words: &[Token]) -> Option<Sentence> {
        self.scene.budget.charge(grammar::steps(&self.scene.story.verbs));
        grammar::sentence(&self.scene.story.verbs, &texts(words))
    }

    /// "watch" by itself is the watch that is in sight, and not a verb that wants a thing.
    fn is_only_a_name(&self, sentence: &Sentence) -> bool {
        let wants_a_thing = self.scene.story.verbs[sentence.verb].nouns > 0 && sentence.nouns.is_empty();
        let is_its_noun = |&thing: &ThingId| self.scene.thing(thing).nouns.contains(&sentence.form);
        wants_a_thing && self.in_sight.iter().any(is_its_noun) && !self.scene.has_rule(Action::bare(sentence.verb))
    }

    /// "I want a hint" must not be taken for `i`, nor "quit whining" end the game.
    fn meta_command(&self, kind: VerbKind, sentence: &Sentence) -> Result<Meaning, ParseError> {
        let is_filler =
            |word: &Token| matches!(word.text(), "the" | "game" | "story" | "me" | "that" | "it" | "last" | "move");
        if matches!(kind, VerbKind::Oops | VerbKind::Help | VerbKind::Hint | VerbKind::Topics)
            || self.words[sentence.nouns.clone()].iter().all(is_filler)
        {
            return Ok(Meaning::MetaCommand(kind));
        }
        let alone = self.scene.story.verbs[sentence.verb].name.to_uppercase();
        Err(ParseError::Refusal(format!(
            "{alone} goes by itself. Other commands start with a verb, as in OPEN THE DOOR."
        )))
    }

    fn look_at(&mut self, sentence: Sentence) -> Result<Meaning, ParseError> {
        match grammar::direction(&texts(&self.words[sentence.nouns.clone()])) {
            Some(direction) => Ok(Meaning::Answer(self.describe_direction(direction))),
            None if self.is_this_place(sentence.nouns.clone()) => {
                Ok(Meaning::Actions(vec![Action::bare(VerbKind::Look as usize)]))
            }
            None => self.actions(&Sentence { verb: VerbKind::Examine as usize, ..sentence }).map(Meaning::Actions),
        }
    }

    fn say(&self, reply: Reply) -> String {
        self.scene.phrase(&reply, &self.verb)
    }

    fn refusal(&self, reply: Reply) -> ParseError {
        ParseError::Refusal(self.say(reply))
    }
}
