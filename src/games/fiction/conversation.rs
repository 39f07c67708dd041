//! One line of input: its chain of commands, the questions between them, and the reply as a whole.

use super::hints::Haste;
use super::length::{ENOUGH_BYTES, abridged};
use super::memory::{Journey, Memory, Question, Step};
use super::parser::{Meaning, Parser, Trouble};
use super::recent::Recent;
use super::reply::Reply;
use super::scene::Scene;
use super::story::{Action, Attribute, Deed, Outcome, PlaceId, ReplyKey, Story};
use super::token::Token;
use super::turn::{Done, Refused, Turn};
use super::world::World;
use super::{Fiction, MAX_COMMAND_CHARS, map, words};
use crate::games::budget::Budget;

/// How many changes `undo` can take back.
const MAX_UNDO: usize = 100;

/// A game that is listening.
pub struct Conversation<'a> {
    pub game: &'a mut Fiction,
    pub story: &'a Story,
    pub haste: Haste<'a>,
    /// The paragraphs of the reply so far.
    pub said: Vec<String>,
    /// Whether a hint was asked for, and put off.
    pub needs_hint: bool,
    /// The playthrough that this line has ended, with its score. An ending stops the line, so there is only one.
    pub ending: Option<(u32, i64)>,
    budget: &'a Budget,
}

impl<'a> Conversation<'a> {
    /// A conversation in which nothing has been said.
    pub fn new(game: &'a mut Fiction, story: &'a Story, budget: &'a Budget, haste: Haste<'a>) -> Self {
        Self { game, story, haste, said: Vec::new(), needs_hint: false, ending: None, budget }
    }

    /// Begins the story, and returns its opening.
    pub fn open(mut self) -> String {
        self.begin();
        abridged(&self.said)
    }

    /// Carries out a line, and returns the reply.
    pub fn hear(&mut self, line: &str) -> String {
        if line.chars().count() > MAX_COMMAND_CHARS {
            self.said.push(format!("That is over {MAX_COMMAND_CHARS} characters long, so none of it was done."));
        } else {
            self.follow(Token::each(words::typed(line)));
        }
        if self.said.is_empty() {
            self.said.push(self.scene().phrase(&Reply::stock(ReplyKey::Empty), ""));
        }
        if !self.said.iter().any(|paragraph| paragraph.starts_with("== ")) {
            self.said.push(format!("[{}]", self.story.places[self.game.world.place()].name));
        }
        abridged(&self.said)
    }

    /// How things stand just now.
    pub fn scene(&self) -> Scene<'_> {
        Scene { story: self.story, world: &self.game.world, budget: self.budget }
    }

    /// Starts a new playthrough.
    pub fn begin(&mut self) {
        self.game.playthroughs += 1;
        self.game.journey = Journey { playthrough: self.game.playthroughs, ..Journey::default() };
        self.game.memory = Memory::default();
        let mut turn = Turn::aloud(self.story, World::of(self.story), self.budget);
        turn.say(|_| self.story.intro.clone());
        turn.settle();
        self.game.recent = Recent::default();
        self.conclude(turn);
        self.look(true);
    }

    /// Describes the place, in full if asked or if this is the first sight of it.
    pub fn look(&mut self, in_full: bool) {
        let (place, visited) = (self.game.world.place(), &mut self.game.journey.visited);
        let is_new = !visited.contains(&place);
        visited.extend(is_new.then_some(place));
        self.said.extend(self.scene().surroundings(in_full || is_new));
    }

    /// Does something, keeps what is needed to undo it, and closes the playthrough if it has ended.
    pub fn undoably(&mut self, command: String, change: impl FnOnce(&mut Self) -> Done) -> Done {
        let (world, journey) = (self.game.world.clone(), self.game.journey.clone());
        let done = change(self);
        if self.game.world != world || self.game.journey.playthrough != journey.playthrough {
            self.game.past.drain(..self.game.past.len().saturating_sub(MAX_UNDO - 1));
            let command = command.chars().take(MAX_COMMAND_CHARS).collect();
            self.game.past.push_back(Step { command, world: self.game.world.difference_from(&world), journey });
        }
        let Some(outcome) = self.game.world.ending() else { return done };
        let verdict = match outcome {
            Outcome::Won => Reply::stock(ReplyKey::Won),
            Outcome::Lost => Reply::stock(ReplyKey::Lost),
            Outcome::Quit => Reply::template("You have stopped."),
        };
        self.said.extend([format!("*** {} ***", self.scene().phrase(&verdict, "")), self.standing()]);
        self.ending = Some((self.game.journey.playthrough, self.game.world.score(self.story)));
        self.refuse("You can UNDO the last move, or RESTART.")
    }

    /// Says why the rest of the line is not carried out.
    pub fn refuse(&mut self, reason: impl Into<String>) -> Done {
        self.said.push(reason.into());
        Err(Refused)
    }

    fn parser(&self) -> Parser<'_> {
        Parser::new(self.scene(), &self.game.journey, &self.game.memory.pronouns, &self.game.recent)
    }

    fn follow(&mut self, mut line: Vec<Token>) {
        if let Some(question) = self.game.memory.question.take() {
            line = self.answer(question, line);
        }
        loop {
            line.drain(..line.iter().take_while(|token| **token == Token::Then || token.is_and()).count());
            if line.is_empty() {
                return;
            }
            let command: Vec<Token> = line.drain(..self.parser().first_command(&line)).collect();
            let done =
                if self.is_reply_full() { self.refuse("That is enough for one line.") } else { self.obey(command) };
            if done.is_err() {
                self.game.memory.question.iter_mut().for_each(|question| question.rest = line.clone());
                return;
            }
        }
    }

    fn is_reply_full(&self) -> bool {
        self.budget.is_spent() || self.said.iter().map(String::len).sum::<usize>() > ENOUGH_BYTES
    }

    /// The waiting command with its gap filled, or the line itself if that is a new command.
    fn answer(&mut self, mut question: Question, line: Vec<Token>) -> Vec<Token> {
        let parser = self.parser();
        let (answer, later) = line.split_at(line.iter().position(|token| *token == Token::Then).unwrap_or(line.len()));
        let filling = if question.choices.is_empty() {
            // "On the table" replaces the "in" of "put the lamp in".
            let has_own_link = answer.len() > 1 && answer[0].is_link() && question.gap.start > 1;
            question.gap.start -= usize::from(has_own_link && question.command[question.gap.start - 1].is_link());
            let is_answer = has_own_link || parser.names_something(answer) || !parser.starts_command(answer);
            if is_answer { answer.to_vec() } else { Vec::new() }
        } else {
            let chosen = parser.chosen(answer, &question.choices);
            if chosen.is_empty()
                && !answer.is_empty()
                && !parser.starts_command(answer)
                && !parser.names_something(answer)
            {
                let names: Vec<String> = question.choices.iter().map(|&thing| self.scene().the(thing)).collect();
                self.said
                    .push(format!("The choice is {}. Name one, or give another command.", words::listed(&names, "or")));
                self.game.memory.question = Some(question);
                return Vec::new();
            }
            chosen.into_iter().flat_map(|thing| [Token::Comma, Token::Thing(thing)]).skip(1).collect()
        };
        if filling.is_empty() {
            return line;
        }
        let Question { command, gap, rest, .. } = question;
        let mut whole = [&command[..gap.start], &filling, &command[gap.end..], &rest, later].concat();
        // Answering question after question must not build a line of any length.
        whole.truncate(MAX_COMMAND_CHARS);
        whole
    }

    /// Carries out one command.
    pub fn obey(&mut self, command: Vec<Token>) -> Done {
        let mut parser = self.parser();
        let meaning = parser.parse(command);
        let Parser { words: command, verb, assumptions, .. } = parser;
        if self.game.world.ending().is_some()
            && !matches!(meaning, Ok(Meaning::Aside(Deed::Undo | Deed::Restart | Deed::Score)))
        {
            return self.refuse("The story is over. You can UNDO the last move, or RESTART.");
        }
        self.said.extend(assumptions);
        let slip = self.game.memory.slip.take();
        match meaning {
            Ok(Meaning::Aside(Deed::Oops)) => self.oops(slip, &command[1..]),
            Ok(Meaning::Aside(deed)) => self.aside(deed, command),
            Ok(Meaning::Actions(actions)) => self.carry_out(&actions, &verb, command),
            Ok(Meaning::GoTo(place)) => self.undoably(Token::spell(&command, self.story), |it| it.walk_to(place)),
            Ok(Meaning::Answer(answer)) => {
                self.said.push(answer);
                Ok(())
            }
            Err(Trouble::Refusal(reason)) => self.refuse(reason),
            Err(Trouble::Unknown(reason, index)) => {
                self.game.memory.slip = Some((command, index));
                self.refuse(reason)
            }
            Err(Trouble::Question { asked, gap, choices }) => {
                self.game.memory.question = Some(Question { command, gap, choices, rest: Vec::new() });
                self.refuse(asked)
            }
        }
    }

    fn oops(&mut self, slip: Option<(Vec<Token>, usize)>, correction: &[Token]) -> Done {
        match slip {
            Some((command, index)) if !correction.is_empty() && command.len() < MAX_COMMAND_CHARS => {
                self.obey([&command[..index], correction, &command[index + 1..]].concat())
            }
            Some(_) => {
                self.game.memory.slip = slip;
                self.refuse("Type OOPS and then the word that you meant.")
            }
            None => self.refuse("There is no word to correct. UNDO takes back a move."),
        }
    }

    fn carry_out(&mut self, actions: &[Action], verb: &str, command: Vec<Token>) -> Done {
        let scene = Scene { story: self.story, world: &self.game.world, budget: self.budget };
        let others =
            actions.iter().filter_map(|action| action.nouns[1]).filter(|&it| !scene.thing(it).is(Attribute::Topic));
        others.take(1).for_each(|other| self.game.memory.pronouns.note(scene, &[other]));
        self.game.memory.pronouns.note(scene, &actions.iter().filter_map(|action| action.nouns[0]).collect::<Vec<_>>());
        let name = if let [action] = *actions { scene.command(action) } else { Token::spell(&command, self.story) };
        self.game.memory.last_command = command;
        self.undoably(name, |it| {
            it.game.journey.turns += 1;
            let mut done = Ok(());
            for &action in actions {
                if it.game.world.ending().is_some() || it.is_reply_full() {
                    break;
                }
                if action.nouns[0].is_none_or(|thing| it.scene().can_see(thing)) {
                    done = it.act(action, verb, true).and(done);
                }
            }
            done
        })
    }

    fn act(&mut self, action: Action, verb: &str, describes_arrival: bool) -> Done {
        let (place, was_lit) = (self.game.world.place(), self.scene().is_lit());
        let is_looking = self.story.deed(action) == Deed::Look;
        if is_looking {
            self.look(true);
            if self.scene().answering_rule(action).is_none() {
                return Ok(());
            }
        }
        let mut turn = Turn::aloud(self.story, self.game.world.clone(), self.budget);
        turn.verb = verb.to_owned();
        let done = turn.act(action);
        self.conclude(turn);
        let has_moved = self.game.world.place() != place;
        if has_moved {
            self.game.journey.came_from = Some(place);
        }
        let is_worth_a_look = if has_moved { describes_arrival } else { self.scene().is_lit() != was_lit };
        if is_worth_a_look && self.game.world.ending().is_none() {
            // A dark place may never have been seen by light.
            self.look(self.story.places[self.game.world.place()].dark);
        }
        done
    }

    fn conclude(&mut self, turn: Turn) {
        let told = turn.said.unwrap_or_default();
        self.budget.charge(Recent::steps_to_note(&told));
        self.game.recent.note(&told);
        self.said.extend(told);
        self.game.world = turn.world;
    }

    /// Goes by the shortest way that the player knows, and stops at anything unexpected.
    fn walk_to(&mut self, goal: PlaceId) -> Done {
        let start = self.game.world.place();
        let route = match map::route(self.story, self.scene(), &self.game.journey.visited, goal) {
            Some(route) if route.is_empty() => return self.refuse("You are there already."),
            Some(route) => route,
            None => return self.refuse("You know no way there from here."),
        };
        let ways: Vec<&str> = route.iter().map(|exit| exit.direction.name()).collect();
        self.said.push(format!("(going {})", ways.join(", ")));
        let done = route.iter().try_for_each(|exit| {
            self.game.journey.turns += 1;
            self.act(Action::go(exit.direction), "go", false)?;
            let is_on_course = self.game.world.place() == exit.to && self.game.world.ending().is_none();
            if is_on_course && !self.is_reply_full() { Ok(()) } else { Err(Refused) }
        });
        if self.game.world.place() != start && self.game.world.ending().is_none() {
            self.look(false);
        }
        done
    }
}
