//! Commands that cannot be taken as they stand: typos, and verbs that the story does not know.

use super::{Meaning, ParseError, Parser};
use crate::direction::Direction;
use crate::memory::Question;
use crate::reply::Reply;
use crate::story::{Action, ReplyKey, ThingId, VerbKind, grammar};
use crate::token::{Token, texts};
use crate::{english, words};

const WAYS_TO_MOVE: &str = "step slide crawl creep sneak tiptoe hurry dash race skip stroll wander march clamber \
    scramble slip squeeze continue proceed descend ascend come";

/// How many pairs of things are tried for a command to offer in place of an unknown verb.
const MAX_PAIRS_TRIED: usize = 50;

impl Parser<'_> {
    /// A bare thing is examined and a bare place is gone to. Otherwise the first word is a typo, or is not known.
    pub(super) fn without_verb(&mut self) -> Result<Meaning, ParseError> {
        let typed = self.words[0].text().to_owned();
        let Some(command) = self.with_implied_verb(&typed) else {
            return match self.with_comma_after_name(&self.words) {
                Some(speech) => self.parse(speech),
                None => self.unknown_verb(typed),
            };
        };
        // A story may have taken even that verb away.
        if self.sentence(&command).is_some() { self.parse(command) } else { self.unknown_verb(typed) }
    }

    /// The command with a known verb put before its first word, or in place of it.
    fn with_implied_verb(&self, first: &str) -> Option<Vec<Token>> {
        let prepend = |verb: &str| Some([&[verb.into()], &self.words[..]].concat());
        let replace = |verb: &str| Some([&[verb.into()], &self.words[1..]].concat());
        let says_where = |word: &Token| word.is_link() || Direction::named(word.text()).is_some() || word == "aboard";
        let is_moving = words::is_among(WAYS_TO_MOVE, first) && self.words.get(1).is_some_and(says_where);
        if self.names_something(&self.words) {
            prepend("examine")
        } else if self.place_named(0..self.words.len()).is_some() {
            prepend("go")
        } else if matches!(first, "descend" | "ascend") {
            prepend("climb")
        } else if is_moving {
            replace(if self.words[1] == *"to" { "go" } else { "climb" })
        } else if matches!(first, "slide" | "slip") && self.words.len() > 1 {
            replace(if self.words.iter().any(Token::is_link) { "put" } else { "push" })
        } else if Direction::named(first).is_some() {
            prepend("go")
        } else {
            None
        }
    }

    /// Tries a command again without its words that name nothing in the story, as in "put the tacks in the bottom of
    /// my boots". That is accepted only if a rule then does something with two things, and the player is told.
    pub(super) fn without_strange_words(&mut self, typed: &[Token], error: ParseError) -> Result<Meaning, ParseError> {
        if !matches!(error, ParseError::Unknown(..)) {
            return Err(error);
        }
        let scene = self.scene;
        let everything = Vec::from_iter(scene.changeable());
        let is_known = |word: &Token| {
            let names_any = !self.matching(std::slice::from_ref(word), &everything).is_empty();
            words::is_reserved(word.text()) || self.word_names_something(word) || names_any
        };
        let verb_words = self.sentence(typed).map_or(1, |sentence| sentence.nouns.start);
        let (verb, rest) = typed.split_at(verb_words.min(typed.len()));
        let shorter = Vec::from_iter(verb.iter().chain(rest.iter().filter(|word| is_known(word))).cloned());
        let mut second_try = Parser::new(scene, self.journey, self.memory, self.recent);
        let meaning = second_try.parse(shorter).and_then(|meaning| second_try.unless_a_name_is_dropped(typed, meaning));
        match meaning {
            Ok(Meaning::Actions(actions))
                if let [action @ Action { nouns: [Some(_), Some(_)], .. }] = actions[..]
                    && self.works(action)
                    && second_try.assumptions.is_empty() =>
            {
                *self = second_try;
                self.assumptions.push(format!("({})", scene.command(action)));
                Ok(Meaning::Actions(actions))
            }
            _ => Err(error),
        }
    }

    /// The refusal of a verb on two things. If they do go together, or the first alone would do, that is offered.
    pub(super) fn refuse_or_suggest(&mut self, action: Action, link: &str) -> ParseError {
        let [thing, other] = action.nouns.map(Option::unwrap_or_default);
        let refusal = self.say(Reply::stock(ReplyKey::CannotWith).about(thing).and(other).saying(link));
        let alone = Action { nouns: [Some(thing), None], ..action };
        let better = self.joint_action(thing, other).or(self.works(alone).then_some(alone));
        match better {
            Some(better) => self.offer(better, "That is not quite the way."),
            None => ParseError::Refusal(refusal),
        }
    }

    /// The one known word that is a slip of the finger away. A real word is no slip, and a number may be a secret.
    pub(super) fn correction<'k>(&self, typed: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
        /// Measuring how far one word is from another fills a table, a cell for each pair of their letters.
        const STEPS_PER_LETTER: usize = 10;
        let has_digits = |word: &str| word.contains(|letter: char| letter.is_numeric());
        if english::is_word(typed) || has_digits(typed) {
            return None;
        }
        let affordable = known.take_while(|_| self.scene.budget.spend(STEPS_PER_LETTER * typed.len().min(30)).is_ok());
        words::correction(typed, affordable.filter(|known| !has_digits(known)))
    }

    pub(super) fn correct(&mut self, index: usize, word: &str) {
        self.assumptions.push(format!("(taking “{}” to mean “{word}”)", self.words[index].text()));
        self.words[index] = word.into();
    }

    fn unknown_verb(&mut self, typed: String) -> Result<Meaning, ParseError> {
        let story = self.scene.story;
        // A slip must never end or restart the game, nor find a story's magic word.
        let is_safe = |word: &&str| !matches!(*word, "quit" | "restart") && english::is_word(word);
        let verbs = story.verbs.iter().flat_map(|verb| &verb.forms).map(|form| form[0].as_str());
        let known = verbs.filter(is_safe).chain(Direction::all().map(|way| way.name()));
        if let Some(word) = self.correction(&typed, known)
            && word != typed
            && !story.vocabulary.contains(&typed)
        {
            self.correct(0, word);
            return self.parse(self.words.clone());
        }
        if let Some(direction) = grammar::direction(&texts(&self.words[1..]))
            && story.exit(self.scene.place(), direction).is_some()
        {
            self.words = vec![direction.name().into()];
            let asked = format!("I don't know the verb “{typed}”. Do you want to go {}? (YES or NO)", direction.name());
            return Err(ParseError::Question { asked, gap: Question::NO_GAP, choices: Vec::new() });
        }
        let unknown = self.say(Reply::stock(ReplyKey::UnknownVerb).saying(&typed));
        let mut phrases = self.words[1..].split(Token::is_link).filter(|phrase| !phrase.is_empty());
        let ones = phrases.next().map(|phrase| self.things_meant(phrase)).unwrap_or_default();
        let others = phrases.next().map(|phrase| self.things_meant(phrase)).unwrap_or_default();
        let mut pairs =
            ones.iter().flat_map(|&one| others.iter().map(move |&other| (one, other))).take(MAX_PAIRS_TRIED);
        let opening = format!("I don't know the verb “{typed}”.");
        let joint = pairs.find_map(|(one, other)| self.joint_action(one, other));
        match joint {
            Some(action) => Err(self.offer(action, &opening)),
            None => Err(ParseError::Unknown(unknown, 0)),
        }
    }

    pub(super) fn things_meant(&self, phrase: &[Token]) -> Vec<ThingId> {
        match texts(phrase)[..] {
            ["it"] => Vec::from_iter(self.it_in_sight()),
            _ => self.matching(phrase, &self.in_sight),
        }
    }

    /// What a rule would do with two things just now, by `use` if it can be.
    fn joint_action(&self, thing: ThingId, other: ThingId) -> Option<Action> {
        let verbs = [VerbKind::Use as usize].into_iter().chain(0..self.scene.story.verbs.len());
        let pairs = [[thing, other], [other, thing]].map(|pair| pair.map(Some));
        verbs
            .flat_map(|verb| pairs.map(|nouns| Action { nouns, ..Action::bare(verb) }))
            .find(|&action| self.works(action))
    }

    fn works(&self, action: Action) -> bool {
        let story = self.scene.story;
        self.scene.answering_rule(action).is_some_and(|rule| story.rules[rule].has_effects())
            && !story.is_secret(action)
    }

    /// Asks whether to do something else instead. Nothing is done on a guess.
    pub(super) fn offer(&mut self, action: Action, opening: &str) -> ParseError {
        let verb = &self.scene.story.verbs[action.verb];
        self.words = Token::each(verb.forms[0].clone());
        for (index, thing) in action.nouns.into_iter().flatten().enumerate() {
            if index > 0 {
                self.words.push(verb.link.as_str().into());
            }
            self.words.push(Token::Thing(thing));
        }
        let asked = format!("{opening} Do you want to {}? (YES or NO)", self.scene.command(action).to_uppercase());
        ParseError::Question { asked, gap: Question::NO_GAP, choices: Vec::new() }
    }
}
