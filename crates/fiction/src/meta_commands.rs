//! Commands about the game rather than in it. None takes a turn.

use crate::hints::{self, Advice, TimeLimit};
use crate::interpreter::Interpreter;
use crate::length::MAX_REPLY_BYTES;
use crate::recent::RecentText;
use crate::reply::Reply;
use crate::story::{Exit, Outcome, ReplyKey, VerbKind};
use crate::token::Token;
use crate::turn::{ActionResult, Refused};
use crate::words::listed;
use crate::world::{Variable, ending_code};

const HELP_WITH_THINGS: &str = "Say what you want to do: LOOK, EXAMINE (X) something, TAKE it, DROP it, OPEN it, \
    READ it, PUSH, PULL or TURN it, PUT it IN or ON something, or USE it WITH something. TALK TO people, \
    and GIVE or SHOW them what you carry.";
const HELP_WITH_TOPICS: &str = " You can ASK them ABOUT things too, and TOPICS lists some.";
const HELP_WITH_THE_REST: &str = "Move with NORTH, SOUTH, EAST, WEST, UP, DOWN (or N, S, E, W, U, D), IN, OUT, \
    BACK, or GO TO a place that you know. \
    Join commands with THEN.\n\n\
    Also: INVENTORY (I), EXITS, MAP, SCORE, AGAIN (G), OOPS, UNDO, SAVE, RESTORE, RESTART and QUIT. If you are stuck, \
    HINT gives a nudge, then a clue, then the answer.";

/// A nudge comes first, and then a clue.
const HINTS_BEFORE_THE_ANSWER: u8 = 2;

impl Interpreter<'_> {
    /// Carries out a command that no rule can answer.
    pub(super) fn run_meta_command(&mut self, kind: VerbKind, command: Vec<Token>) -> ActionResult {
        let answer = match kind {
            VerbKind::Again if self.game.memory.last_command.is_empty() => {
                return self.refuse("There is nothing to repeat.");
            }
            VerbKind::Again => return self.again(),
            VerbKind::Undo => {
                self.game.memory.last_command = command;
                return self.undo();
            }
            VerbKind::Restart => return self.restart(),
            VerbKind::Quit => return self.quit(),
            VerbKind::Hint => self.hint(),
            VerbKind::Inventory => self.scene().inventory(),
            VerbKind::Exits => self.ways_from(self.game.world.place()),
            VerbKind::Map => self.map(),
            VerbKind::Score => self.score_sentence(),
            VerbKind::Topics => self.topics(),
            _ => {
                let has_topics = self.story.things.iter().any(|thing| !thing.topics.is_empty());
                format!("{HELP_WITH_THINGS}{}\n\n{HELP_WITH_THE_REST}", if has_topics { HELP_WITH_TOPICS } else { "" })
            }
        };
        self.said.push(answer);
        self.game.memory.last_command = command;
        // A hint takes a search, so a line gets only one.
        if kind == VerbKind::Hint { Err(Refused) } else { Ok(()) }
    }

    pub(super) fn score_sentence(&self) -> String {
        let score = self.game.world.score(self.story);
        let turns = self.game.journey.turns;
        let max_score = self.story.max_score();
        let plural = if turns == 1 { "" } else { "s" };
        format!("You have scored {score} out of {max_score}, in {turns} turn{plural}.")
    }

    /// There is no last command while it is being repeated, since its words may by now mean `again` themselves.
    fn again(&mut self) -> ActionResult {
        let command = std::mem::take(&mut self.game.memory.last_command);
        let done = self.run_command(command.clone());
        if self.game.memory.last_command.is_empty() {
            self.game.memory.last_command = command;
        }
        done
    }

    fn undo(&mut self) -> ActionResult {
        let Some(step) = self.game.past.pop_back() else { return self.refuse("There is nothing to undo.") };
        let place = self.game.world.place();
        self.game.world.revert(&step.world);
        self.game.journey = step.journey;
        self.game.recent = RecentText::default();
        self.said.push(format!("Undone: {}.", step.command));
        if self.game.world.place() != place {
            self.look(false);
        }
        Ok(())
    }

    fn restart(&mut self) -> ActionResult {
        self.with_undo("restart".into(), |interpreter| {
            interpreter.begin();
            Ok(())
        })
    }

    fn quit(&mut self) -> ActionResult {
        self.with_undo("quit".into(), |interpreter| {
            interpreter.game.world.set(Variable::ENDING, ending_code(Outcome::Quit));
            Ok(())
        })
    }

    fn hint(&mut self) -> String {
        let TimeLimit::Slow(guide) = self.time_limit else {
            self.needs_hint = true;
            return String::new();
        };
        let Advice { rule, nudge, clue, commands, masked_command } =
            match hints::advise(self.story, &self.game.world, guide) {
                Ok(advice) => advice,
                Err(reason) => return reason.into(),
            };
        let given = match self.game.memory.hints {
            Some((earlier_rule, given)) if earlier_rule == rule => given,
            _ => 0,
        };
        self.game.memory.hints = Some((rule, (given + 1).min(HINTS_BEFORE_THE_ANSWER)));
        let prose = if given == 0 { &nudge } else { &clue };
        self.game.recent.note(std::slice::from_ref(prose));
        match given {
            0 => format!("{nudge} (HINT again for a clue.)"),
            1 => format!("{clue} (HINT again for the answer.)"),
            _ => match masked_command {
                None => format!("Type: {}", commands.join(", then ")),
                Some(masked_command) => {
                    let commands = [commands, vec![masked_command]].concat().join(", then ");
                    format!("Type: {commands} (The dots stand for a secret. It is in the story, and no hint tells it.)")
                }
            },
        }
    }

    fn ways_from(&self, place: usize) -> String {
        let way = |exit: &Exit| match self.game.journey.visited.contains(&exit.to) {
            true => format!("{} to {}", exit.direction.name(), self.story.places[exit.to].name),
            false => exit.direction.name().to_owned(),
        };
        let ways: Vec<String> = self.story.places[place].exits.iter().map(way).collect();
        let ways = if ways.is_empty() { "no plain way out".into() } else { listed(&ways, "and") };
        format!("{}: {ways}.", self.story.places[place].name)
    }

    fn map(&self) -> String {
        // Each line repeats the names of a dozen places, so together they can be far longer than the story.
        let mut bytes = 0;
        let mut lines = Vec::new();
        for &place in &self.game.journey.visited {
            if bytes > MAX_REPLY_BYTES {
                break;
            }
            let line = self.ways_from(place);
            bytes += line.len();
            lines.push(line);
        }
        lines.join("\n")
    }

    fn topics(&self) -> String {
        let scene = self.scene();
        let mut lists = Vec::new();
        for person in scene.in_sight() {
            let names: Vec<String> = scene.open_topics(person).map(|topic| scene.thing(topic).name.clone()).collect();
            if !names.is_empty() {
                lists.push(format!("You could ask {} about {}.", scene.the(person), listed(&names, "or")));
            }
        }
        if !lists.is_empty() {
            lists.join("\n\n")
        } else if scene.in_sight().iter().any(|&thing| scene.thing(thing).is_person()) {
            "There is nothing to ask about just now.".into()
        } else {
            scene.phrase(&Reply::stock(ReplyKey::Nobody), "")
        }
    }
}
