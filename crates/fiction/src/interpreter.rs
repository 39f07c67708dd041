//! One line of input: its chain of commands, the questions between them, and the reply as a whole.

use parlour_core::budget::Budget;

use crate::hints::TimeLimit;
use crate::length::{ENOUGH_BYTES, abridged};
use crate::memory::{Journey, Memory, Question, UndoStep};
use crate::observer::{Narration, Observer};
use crate::parser::{Meaning, ParseError, Parser};
use crate::recent::RecentText;
use crate::reply::Reply;
use crate::scene::Scene;
use crate::story::{Action, Outcome, ReplyKey, Story, VerbKind};
use crate::token::Token;
use crate::turn::{ActionResult, Refused, StoryTurn};
use crate::world::World;
use crate::{Fiction, MAX_COMMAND_CHARS, Miss, words};

/// How many changes `undo` can take back.
const MAX_UNDO: usize = 100;

/// Carries out one line of input on a game, and gathers the reply.
pub struct Interpreter<'a> {
    pub game: &'a mut Fiction,
    pub story: &'a Story,
    pub time_limit: TimeLimit<'a>,
    /// The paragraphs of the reply so far.
    pub said: Vec<String>,
    /// Whether a hint was asked for, and put off.
    pub needs_hint: bool,
    /// The playthrough that this line has ended, with its score. An ending stops the line, so there is only one.
    pub ending: Option<(u32, i64)>,
    /// Whether any command of the line was not carried out.
    pub was_refused: bool,
    /// If this is given, each action is added to it, with the world that it was taken in.
    pub actions: Option<Vec<(World, Action)>>,
    pub budget: &'a Budget,
    pub narration: &'a Narration,
}

impl<'a> Interpreter<'a> {
    pub fn new(
        game: &'a mut Fiction,
        story: &'a Story,
        budget: &'a Budget,
        narration: &'a Narration,
        time_limit: TimeLimit<'a>,
    ) -> Self {
        Self {
            game,
            story,
            time_limit,
            said: Vec::new(),
            needs_hint: false,
            ending: None,
            was_refused: false,
            actions: None,
            budget,
            narration,
        }
    }

    /// Begins the story, and returns its opening.
    pub fn open(mut self) -> String {
        self.begin();
        self.count_tellings();
        abridged(&self.said)
    }

    /// Carries out a line, and returns the reply.
    pub fn run_line(&mut self, line: &str) -> String {
        if line.chars().count() > MAX_COMMAND_CHARS {
            self.said.push(format!("That is over {MAX_COMMAND_CHARS} characters long, so none of it was done."));
        } else {
            // The magic word may be "please".
            let is_needed = |word: &String| {
                !words::is_courtesy(word) || self.story.secrets.iter().any(|secret| secret.contains(word))
            };
            let words = words::of(line).into_iter().filter(is_needed).collect();
            self.run_commands(Token::each(words));
            self.count_tellings();
        }
        if self.said.is_empty() {
            self.said.push(self.scene().phrase(&Reply::stock(ReplyKey::Empty), ""));
        }
        if !self.said.iter().any(|paragraph| paragraph.starts_with("== ")) {
            self.said.push(format!("[{}]", self.story.places[self.game.world.place()].name));
        }
        abridged(&self.said)
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            story: self.story,
            world: &self.game.world,
            budget: self.budget,
            observer: Observer::Reader(self.narration),
        }
    }

    pub fn begin(&mut self) {
        self.game.playthroughs += 1;
        self.game.journey = Journey { playthrough: self.game.playthroughs, ..Journey::default() };
        self.game.memory = Memory::default();
        let mut world = World::of(self.story);
        world.set_seed(self.story, self.game.world.seed(self.story));
        let mut turn = StoryTurn::new(self.story, world, self.budget, Observer::Reader(self.narration));
        turn.say(|_| self.story.intro.clone());
        turn.begin();
        self.game.recent = RecentText::default();
        self.finish_turn(turn);
        self.look(true);
    }

    /// Describes the place, in full if asked or if this may be the first sight of it.
    /// A dark place is always described in full, since an earlier visit may have been without light.
    pub fn look(&mut self, in_full: bool) {
        let place = self.game.world.place();
        let visited = &mut self.game.journey.visited;
        let is_new = !visited.contains(&place);
        if is_new {
            visited.push(place);
        }
        let in_full = in_full || is_new || self.story.places[place].dark;
        self.said.extend(self.scene().surroundings(in_full));
    }

    /// Does something, keeps what is needed to undo it, and closes the playthrough if it has ended.
    pub fn with_undo(&mut self, command: String, change: impl FnOnce(&mut Self) -> ActionResult) -> ActionResult {
        self.count_tellings();
        let world = self.game.world.clone();
        let journey = self.game.journey.clone();
        let done = change(self);
        self.count_tellings();
        let has_changed = self.game.world.differs_from(&world, self.story);
        let has_restarted = self.game.journey.playthrough != journey.playthrough;
        if has_changed || has_restarted {
            while self.game.past.len() >= MAX_UNDO {
                self.game.past.pop_front();
            }
            let command = command.chars().take(MAX_COMMAND_CHARS).collect();
            self.game.past.push_back(UndoStep { command, world: self.game.world.difference_from(&world), journey });
        }
        match self.game.world.ending() {
            Some(outcome) => self.close_playthrough(outcome),
            None => done,
        }
    }

    fn close_playthrough(&mut self, outcome: Outcome) -> ActionResult {
        let verdict = match outcome {
            Outcome::Won => Reply::stock(ReplyKey::Won),
            Outcome::Lost => Reply::stock(ReplyKey::Lost),
            Outcome::Quit => Reply::template("You have stopped."),
        };
        self.said.push(format!("*** {} ***", self.scene().phrase(&verdict, "")));
        if let Some(name) = self.game.world.ending_name(self.story)
            && let Some((endings, _)) = &self.story.endings
        {
            self.said.push(match endings.len() {
                1 => format!("[Ending: {name}]"),
                count => format!("[Ending: {name}, one of {count}]"),
            });
        }
        self.said.push(self.score_sentence());
        self.ending = Some((self.game.journey.playthrough, self.game.world.score(self.story)));
        self.refuse("You can UNDO the last move, or RESTART.")
    }

    /// Says why the rest of the line is not carried out.
    pub fn refuse(&mut self, reason: impl Into<String>) -> ActionResult {
        self.said.push(reason.into());
        Err(Refused)
    }

    /// Takes in what a turn has said and done.
    pub fn finish_turn(&mut self, turn: StoryTurn) {
        self.budget.charge(RecentText::steps_to_note(&turn.said));
        self.game.recent.note(&turn.said);
        self.said.extend(turn.said);
        self.game.world = turn.world;
    }

    /// Notes a command that the story had no answer of its own to.
    pub fn miss(&mut self, command: &[Token]) {
        let place = self.story.places[self.game.world.place()].name.clone();
        self.game.miss = Some(Miss { command: Token::spell(command, self.story), place });
    }

    /// Whether the line has said all that it may.
    pub fn is_reply_full(&self) -> bool {
        self.budget.is_spent() || self.said.iter().map(String::len).sum::<usize>() > ENOUGH_BYTES
    }

    fn count_tellings(&mut self) {
        for text in self.narration.told.take() {
            self.game.world.count_telling(self.story, text);
        }
    }

    fn parser(&self) -> Parser<'_> {
        Parser::new(self.scene(), &self.game.journey, &self.game.memory, &self.game.recent)
    }

    fn run_commands(&mut self, mut line: Vec<Token>) {
        if let Some(question) = self.game.memory.question.take() {
            line = self.answer(question, line);
        }
        loop {
            let separators = line.iter().take_while(|token| **token == Token::Then || token.is_and()).count();
            line.drain(..separators);
            if line.is_empty() {
                return;
            }
            let length = self.parser().first_command(&mut line);
            let command: Vec<Token> = line.drain(..length).collect();
            let done = if self.is_reply_full() {
                self.refuse("That is enough for one line.")
            } else {
                self.run_command(command)
            };
            if done.is_err() {
                self.was_refused = true;
                if let Some(question) = &mut self.game.memory.question {
                    question.rest = line;
                }
                return;
            }
        }
    }

    /// The waiting command with its gap filled, or the line itself if that is a new command.
    fn answer(&mut self, mut question: Question, line: Vec<Token>) -> Vec<Token> {
        let parser = self.parser();
        let answer_end = line.iter().position(|token| *token == Token::Then).unwrap_or(line.len());
        let (answer, later) = line.split_at(answer_end);
        if question.is_an_offer() {
            let is_accepted = matches!(answer, [word] if matches!(word.text(), "yes" | "y" | "ok" | "okay" | "yeah"));
            return if is_accepted { [&question.command, &question.rest, later].concat() } else { line };
        }
        let filling = if question.choices.is_empty() {
            // "On the table" replaces the "in" of "put the lamp in".
            let has_own_link = answer.len() > 1 && answer[0].is_link() && question.gap.start > 1;
            if has_own_link && question.command[question.gap.start - 1].is_link() {
                question.gap.start -= 1;
            }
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
            let mut list = Vec::new();
            for thing in chosen {
                if !list.is_empty() {
                    list.push(Token::Comma);
                }
                list.push(Token::Thing(thing));
            }
            list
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

    pub fn run_command(&mut self, command: Vec<Token>) -> ActionResult {
        self.narration.command.replace(command.iter().map(|token| token.text().to_owned()).collect());
        let mut parser = self.parser();
        let meaning = parser.understand(command.clone());
        let typed = command;
        let Parser { words: command, verb, assumptions, blank, .. } = parser;
        self.narration.words.replace(blank);
        let works_after_the_end = matches!(
            meaning,
            Ok(Meaning::Restore | Meaning::MetaCommand(VerbKind::Undo | VerbKind::Restart | VerbKind::Score))
        );
        if self.game.world.ending().is_some() && !works_after_the_end {
            return self.refuse("The story is over. You can UNDO the last move, or RESTART.");
        }
        self.said.extend(assumptions);
        let slip = self.game.memory.slip.take();
        match meaning {
            Ok(Meaning::MetaCommand(VerbKind::Oops)) => self.oops(slip, &command[1..]),
            Ok(Meaning::MetaCommand(kind)) => self.run_meta_command(kind, command),
            Ok(Meaning::Save) => self.save(),
            Ok(Meaning::Restore) => self.restore(),
            Ok(Meaning::Actions(actions)) => self.carry_out(&actions, &verb, command),
            Ok(Meaning::GoTo(place)) => {
                self.with_undo(Token::spell(&command, self.story), |interpreter| interpreter.walk_to(place))
            }
            Ok(Meaning::Answer(answer)) => {
                self.said.push(answer);
                Ok(())
            }
            Err(ParseError::Refusal(reason)) => {
                self.miss(&typed);
                self.refuse(reason)
            }
            Err(ParseError::Unknown(reason, index)) => {
                self.miss(&typed);
                self.game.memory.slip = Some((command, index));
                self.refuse(reason)
            }
            Err(ParseError::Question { asked, gap, choices }) => {
                let question = Question { command, gap, choices, rest: Vec::new() };
                if question.is_an_offer() {
                    self.miss(&typed);
                }
                self.game.memory.question = Some(question);
                self.refuse(asked)
            }
        }
    }

    fn oops(&mut self, slip: Option<(Vec<Token>, usize)>, correction: &[Token]) -> ActionResult {
        match slip {
            Some((command, index)) if !correction.is_empty() && command.len() < MAX_COMMAND_CHARS => {
                self.run_command([&command[..index], correction, &command[index + 1..]].concat())
            }
            Some(_) => {
                self.game.memory.slip = slip;
                self.refuse("Type OOPS and then the word that you meant.")
            }
            None => self.refuse("There is no word to correct. UNDO takes back a move."),
        }
    }
}
