//! Commands that are in the story: each is carried out and described, and then a turn goes by.

use crate::conversation::Conversation;
use crate::map;
use crate::observer::Observer;
use crate::scene::Scene;
use crate::story::{Action, Attribute, Deed, PlaceId};
use crate::token::Token;
use crate::turn::{Done, Refused, Turn};

impl Conversation<'_> {
    /// Carries out the actions of one command.
    pub(super) fn carry_out(&mut self, actions: &[Action], verb: &str, command: Vec<Token>) -> Done {
        let scene = Scene::of(self.story, &self.game.world, self.budget);
        let others =
            actions.iter().filter_map(|action| action.nouns[1]).filter(|&it| !scene.thing(it).is(Attribute::Topic));
        others.take(1).for_each(|other| self.game.memory.pronouns.note(scene, &[other]));
        self.game.memory.pronouns.note(scene, &actions.iter().filter_map(|action| action.nouns[0]).collect::<Vec<_>>());
        let name = match *actions {
            [action] if action.typed.is_none() => scene.command(action),
            _ => Token::spell(&command, self.story),
        };
        self.game.memory.last_command = command;
        self.undoably(name, |it| {
            let mut done = Ok(());
            for (index, &action) in actions.iter().enumerate() {
                if it.game.world.ending().is_some() || it.is_reply_full() {
                    break;
                }
                let mut things =
                    action.nouns.into_iter().flatten().filter(|&id| !it.story.things[id].is(Attribute::Topic));
                if things.all(|thing| it.scene().can_see(thing)) {
                    // Where time counts, `take all` takes as long as taking each.
                    it.game.journey.turns += u32::from(index == 0 || !it.story.clockwork.is_empty());
                    done = it.act(action, verb, true).and(done);
                }
            }
            done
        })
    }

    /// Goes by the shortest way that the player knows, and stops at anything unexpected.
    pub(super) fn walk_to(&mut self, goal: PlaceId) -> Done {
        let start = self.game.world.place();
        let route = match map::route(self.story, self.scene(), &self.game.journey.visited, goal) {
            Some(route) if route.is_empty() => return self.refuse("You are there already."),
            Some(route) => route,
            None => return self.refuse("You know no way there from here."),
        };
        let ways: Vec<&str> = route.iter().map(|exit| exit.direction.name()).collect();
        self.said.push(format!("(going {})", ways.join(", ")));
        let mut described = start;
        let done = route.iter().try_for_each(|exit| {
            self.game.journey.turns += 1;
            let (from, is_last) = (self.game.world.place(), exit.to == goal);
            self.act(Action::go(exit.direction), "go", is_last)?;
            let place = self.game.world.place();
            described = if is_last && place != from { place } else { described };
            let is_on_course = place == exit.to && self.game.world.ending().is_none();
            if is_on_course && !self.is_reply_full() { Ok(()) } else { Err(Refused) }
        });
        if self.game.world.place() != described && self.game.world.ending().is_none() {
            self.look(false);
        }
        done
    }

    fn act(&mut self, action: Action, verb: &str, describes_arrival: bool) -> Done {
        if self.story.deed(action) == Deed::Look {
            self.look(true);
        }
        let done = self.witness(describes_arrival, |turn| {
            turn.verb = verb.to_owned();
            turn.act(action)
        });
        if self.story.clockwork.is_empty() {
            return done;
        }
        self.witness(describes_arrival, |turn| {
            turn.pass_time();
            done
        })
    }

    /// Plays part of a turn, and describes the place if the player has come to it or its light has changed.
    fn witness(&mut self, describes_arrival: bool, play: impl FnOnce(&mut Turn) -> Done) -> Done {
        let (place, was_lit) = (self.game.world.place(), self.scene().is_lit());
        let mut turn = Turn::new(self.story, self.game.world.clone(), self.budget, Observer::Reader(self.narration));
        turn.is_passing = !describes_arrival;
        let done = play(&mut turn);
        let done = if turn.is_so_already { Ok(()) } else { done };
        turn.is_at_a_loss.then(|| self.miss(&self.game.memory.last_command.clone()));
        self.conclude(turn);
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
