//! Commands about the game rather than in it. None takes a turn.

use crate::conversation::Conversation;
use crate::hints::{self, Advice, Haste};
use crate::length::MAX_REPLY_BYTES;
use crate::recent::Recent;
use crate::reply::Reply;
use crate::story::{Deed, Exit, Outcome, ReplyKey};
use crate::token::Token;
use crate::turn::{Done, Refused};
use crate::words::listed;
use crate::world::{Variable, ending_code};

const HELP_WITH_THINGS: &str = "Say what you want to do: LOOK, EXAMINE (X) something, TAKE it, DROP it, OPEN it, READ it, \
    PUSH, PULL or TURN it, PUT it IN or ON something, or USE it WITH something. TALK TO people, and GIVE or SHOW them \
    what you carry.";
const HELP_WITH_TOPICS: &str = " You can ASK them ABOUT things too, and TOPICS lists some.";
const HELP_WITH_THE_REST: &str = "Move with NORTH, SOUTH, EAST, WEST, UP, DOWN (or N, S, E, W, U, D), IN, OUT, BACK, or GO TO a place that you know. \
    Join commands with THEN.\n\n\
    Also: INVENTORY (I), EXITS, MAP, SCORE, AGAIN (G), OOPS, UNDO, RESTART and QUIT. If you are stuck, HINT gives a \
    nudge, then a clue, then the answer.";

impl Conversation<'_> {
    /// Carries out a command that no rule can answer.
    pub(super) fn aside(&mut self, deed: Deed, command: Vec<Token>) -> Done {
        let answer = match deed {
            Deed::Again if self.game.memory.last_command.is_empty() => {
                return self.refuse("There is nothing to repeat.");
            }
            Deed::Again => return self.again(),
            Deed::Undo => {
                self.game.memory.last_command = command;
                return self.undo();
            }
            Deed::Restart => return self.restart(),
            Deed::Quit => return self.quit(),
            Deed::Hint => self.hint(),
            Deed::Inventory => self.scene().inventory(),
            Deed::Exits => self.ways_from(self.game.world.place()),
            Deed::Map => self.map(),
            Deed::Score => self.standing(),
            Deed::Topics => self.topics(),
            _ => {
                let has_topics = self.story.things.iter().any(|thing| !thing.topics.is_empty());
                format!("{HELP_WITH_THINGS}{}\n\n{HELP_WITH_THE_REST}", if has_topics { HELP_WITH_TOPICS } else { "" })
            }
        };
        self.said.push(answer);
        self.game.memory.last_command = command;
        // A hint takes a search, so a line gets only one.
        if deed == Deed::Hint { Err(Refused) } else { Ok(()) }
    }

    /// The score and the turns, in a sentence.
    pub(super) fn standing(&self) -> String {
        let (score, turns) = (self.game.world.score(self.story), self.game.journey.turns);
        format!(
            "You have scored {score} out of {}, in {turns} turn{}.",
            self.story.max_score(),
            if turns == 1 { "" } else { "s" }
        )
    }

    /// There is no last command while it is being repeated, since its words may by now mean `again` themselves.
    fn again(&mut self) -> Done {
        let command = std::mem::take(&mut self.game.memory.last_command);
        let done = self.obey(command.clone());
        if self.game.memory.last_command.is_empty() {
            self.game.memory.last_command = command;
        }
        done
    }

    fn undo(&mut self) -> Done {
        let Some(step) = self.game.past.pop_back() else { return self.refuse("There is nothing to undo.") };
        let place = self.game.world.place();
        self.game.world.revert(&step.world);
        self.game.journey = step.journey;
        self.game.recent = Recent::default();
        self.said.push(format!("Undone: {}.", step.command));
        if self.game.world.place() != place {
            self.look(false);
        }
        Ok(())
    }

    fn restart(&mut self) -> Done {
        self.undoably("restart".into(), |it| {
            it.begin();
            Ok(())
        })
    }

    fn quit(&mut self) -> Done {
        self.undoably("quit".into(), |it| {
            it.game.world.set(Variable::ENDING, ending_code(Outcome::Quit));
            Ok(())
        })
    }

    fn hint(&mut self) -> String {
        let Haste::AtLeisure(guide) = self.haste else {
            self.needs_hint = true;
            return String::new();
        };
        let Advice { rule, nudge, clue, commands, riddle } = match hints::advise(self.story, &self.game.world, guide) {
            Ok(advice) => advice,
            Err(reason) => return reason.into(),
        };
        let given = self.game.memory.hints.filter(|&(about, _)| about == rule).map_or(0, |(_, given)| given);
        self.game.memory.hints = Some((rule, (given + 1).min(2)));
        self.game.recent.note(std::slice::from_ref(if given == 0 { &nudge } else { &clue }));
        match given {
            0 => format!("{nudge} (HINT again for a clue.)"),
            1 => format!("{clue} (HINT again for the answer.)"),
            _ => match riddle {
                None => format!("Type: {}", commands.join(", then ")),
                Some(riddle) => {
                    let commands = [commands, vec![riddle]].concat().join(", then ");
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
        let lines = self.game.journey.visited.iter().map_while(|&place| {
            (bytes <= MAX_REPLY_BYTES).then(|| self.ways_from(place)).inspect(|line| bytes += line.len())
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn topics(&self) -> String {
        let scene = self.scene();
        let of = |person: usize| {
            let names: Vec<String> = scene.open_topics(person).map(|topic| scene.thing(topic).name.clone()).collect();
            (!names.is_empty()).then(|| format!("You could ask {} about {}.", scene.the(person), listed(&names, "or")))
        };
        let lists: Vec<String> = scene.in_sight().into_iter().filter_map(of).collect();
        match lists.is_empty() {
            false => lists.join("\n\n"),
            true if scene.in_sight().iter().any(|&it| scene.thing(it).is_person()) => {
                "There is nothing to ask about just now.".into()
            }
            true => scene.phrase(&Reply::stock(ReplyKey::Nobody), ""),
        }
    }
}
