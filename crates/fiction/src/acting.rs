//! Commands that are in the story: each is carried out and described, and then a turn goes by.

use crate::interpreter::Interpreter;
use crate::map;
use crate::observer::Observer;
use crate::scene::Scene;
use crate::story::{Action, Attribute, PlaceId, ThingId, VerbKind};
use crate::token::Token;
use crate::turn::{ActionResult, Refused, StoryTurn};
use crate::world::World;

impl Interpreter<'_> {
    /// Carries out the actions of one command.
    pub(super) fn carry_out(&mut self, actions: &[Action], verb: &str, command: Vec<Token>) -> ActionResult {
        let scene = Scene::of(self.story, &self.game.world, self.budget);
        let mut second_things = actions.iter().filter_map(|action| action.nouns[1]);
        if let Some(second) = second_things.find(|&thing| !scene.thing(thing).is(Attribute::Topic)) {
            self.game.memory.pronouns.note(scene, &[second]);
        }
        let first_things: Vec<ThingId> = actions.iter().filter_map(|action| action.nouns[0]).collect();
        self.game.memory.pronouns.note(scene, &first_things);
        let name = match *actions {
            [action] if action.typed.is_none() => scene.command(action),
            _ => Token::spell(&command, self.story),
        };
        self.game.memory.last_command = command;
        self.with_undo(name, |interpreter| interpreter.act_on_each(actions, verb))
    }

    /// An action that is refused does not stop the later ones, but it makes the whole command count as refused.
    fn act_on_each(&mut self, actions: &[Action], verb: &str) -> ActionResult {
        let mut done = Ok(());
        for (index, &action) in actions.iter().enumerate() {
            if self.game.world.ending().is_some() || self.is_reply_full() {
                break;
            }
            if !self.scene().can_see_things_of(action) {
                continue;
            }
            // Where time counts, `take all` takes as long as taking each.
            if index == 0 || !self.story.ticks.is_empty() {
                self.game.journey.turns += 1;
            }
            if self.act(action, verb, true).is_err() {
                done = Err(Refused);
            }
        }
        done
    }

    /// Goes by the shortest way that the player knows, and stops at anything unexpected.
    pub(super) fn walk_to(&mut self, goal: PlaceId) -> ActionResult {
        let start = self.game.world.place();
        let route = match map::route(self.story, self.scene(), &self.game.journey.visited, goal) {
            Some(route) if route.is_empty() => return self.refuse("You are there already."),
            Some(route) => route,
            None => return self.refuse("You know no way there from here."),
        };
        let ways: Vec<&str> = route.iter().map(|exit| exit.direction.name()).collect();
        self.said.push(format!("(going {})", ways.join(", ")));
        let mut described = start;
        let mut done = Ok(());
        for exit in route {
            self.game.journey.turns += 1;
            let from = self.game.world.place();
            let is_last = exit.to == goal;
            done = self.act(Action::go(exit.direction), "go", is_last);
            if done.is_err() {
                break;
            }
            let place = self.game.world.place();
            if is_last && place != from {
                described = place;
            }
            let is_on_course = place == exit.to && self.game.world.ending().is_none();
            if !is_on_course || self.is_reply_full() {
                done = Err(Refused);
                break;
            }
        }
        if self.game.world.place() != described && self.game.world.ending().is_none() {
            self.look(false);
        }
        done
    }

    fn act(&mut self, action: Action, verb: &str, describes_arrival: bool) -> ActionResult {
        if let Some(actions) = &mut self.actions {
            self.budget.charge(self.game.world.0.len());
            if self.budget.allocate(size_of_val(&*self.game.world.0) + size_of::<(World, Action)>()).is_ok() {
                actions.push((self.game.world.logical_state(self.story), action));
            }
        }
        if self.story.verb_kind(action) == VerbKind::Look {
            self.look(true);
        }
        let done = self.play_and_describe(describes_arrival, |turn| {
            turn.verb = verb.to_owned();
            turn.act(action)
        });
        if self.story.ticks.is_empty() {
            return done;
        }
        self.play_and_describe(describes_arrival, |turn| {
            turn.pass_time();
            done
        })
    }

    /// Plays part of a turn, and describes the place if the player has come to it or its light has changed.
    fn play_and_describe(
        &mut self,
        describes_arrival: bool,
        play: impl FnOnce(&mut StoryTurn) -> ActionResult,
    ) -> ActionResult {
        let place = self.game.world.place();
        let was_lit = self.scene().is_lit();
        let mut turn =
            StoryTurn::new(self.story, self.game.world.clone(), self.budget, Observer::Reader(self.narration));
        turn.is_passing = !describes_arrival;
        let done = play(&mut turn);
        let done = if turn.is_so_already { Ok(()) } else { done };
        if turn.is_unanswered {
            let command = self.game.memory.last_command.clone();
            self.miss(&command);
        }
        self.finish_turn(turn);
        let has_moved = self.game.world.place() != place;
        if has_moved {
            self.game.journey.came_from = Some(place);
        }
        let is_worth_a_look = if has_moved { describes_arrival } else { self.scene().is_lit() != was_lit };
        if is_worth_a_look && self.game.world.ending().is_none() {
            self.look(false);
        }
        done
    }
}
