//! The many ways to say "go": by a place's name, through a door, up a ladder, back.

use std::ops::Range;

use super::nouns::Role;
use super::{Meaning, Parser, Trouble};
use crate::games::fiction::direction::Direction;
use crate::games::fiction::reply::Reply;
use crate::games::fiction::story::grammar::Sentence;
use crate::games::fiction::story::{Action, Deed, Exit, PlaceId, ThingId};
use crate::games::fiction::token::{Token, texts};
use crate::games::fiction::words;

impl<'a> Parser<'a> {
    /// Where there is no exit called "out" or "in", the only exit or the only door will do.
    pub(super) fn head(&self, direction: Direction) -> Meaning {
        let is_named =
            self.exits().iter().any(|exit| exit.direction == direction) || self.scene.has_rule(Action::go(direction));
        let is_meant = |exit: &&Exit| direction == Direction::OUT || direction == Direction::IN && exit.door.is_some();
        match self.exits().iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [only] if !is_named => go(only.direction),
            _ => go(direction),
        }
    }

    pub(super) fn go_back(&self) -> Result<Meaning, Trouble> {
        let from = self.journey.came_from.ok_or(Trouble::Refusal("You have not been anywhere else yet.".into()))?;
        let exit = self.exits().iter().find(|exit| exit.to == from);
        exit.map(|exit| go(exit.direction)).ok_or(Trouble::Refusal("There is no way straight back from here.".into()))
    }

    pub(super) fn go_to(&mut self, nouns: Range<usize>) -> Result<Meaning, Trouble> {
        if nouns.is_empty() {
            return Err(Trouble::Question {
                asked: "Where do you want to go?".into(),
                gap: nouns,
                choices: Vec::new(),
            });
        }
        let (way, nouns) = self.split_direction(nouns);
        if let Some(way) = way {
            return Ok(self.head(way));
        }
        if let Some(place) = self.place_named(nouns.clone()) {
            return Ok(self.toward(place));
        }
        match self.matching(&self.words[nouns.clone()], &self.in_sight)[..] {
            [] => Err(Trouble::Unknown(
                "You have been to no such place. MAP lists those that you have.".into(),
                nouns.end - 1,
            )),
            [thing, ..] => {
                let here = || Meaning::Answer(self.say(Reply::template("{Thing} {is} right here.").about(thing)));
                Ok(self.way_through(thing).map_or_else(here, go))
            }
        }
    }

    /// `enter`, `climb` and `leave`.
    pub(super) fn travel_by(&mut self, sentence: &Sentence) -> Result<Meaning, Trouble> {
        let deed = self.scene.story.verbs[sentence.verb].deed;
        let (way, nouns) = self.split_direction(sentence.nouns.clone());
        let vertical: Vec<&Exit> =
            self.exits().iter().filter(|it| [Direction::UP, Direction::DOWN].contains(&it.direction)).collect();
        let usual = way.unwrap_or(match deed {
            Deed::Enter => Direction::IN,
            Deed::Leave => Direction::OUT,
            _ => {
                if let [only] = vertical[..] {
                    only.direction
                } else {
                    Direction::UP
                }
            }
        });
        if nouns.is_empty() {
            let bare = Action { verb: sentence.verb, nouns: [None; 2], direction: None };
            return Ok(if self.scene.has_rule(bare) { Meaning::Actions(vec![bare]) } else { self.head(usual) });
        }
        let place = self
            .place_named(nouns.clone())
            .filter(|&place| (place == self.scene.world.place()) == (deed == Deed::Leave));
        let thing = match (self.names_something(&self.words[nouns.clone()]), place) {
            (false, Some(_)) => None,
            _ => Some(self.thing(nouns, Role::ANY)?),
        };
        let action = thing.map(|thing| deed.on(thing));
        Ok(match (thing, place) {
            _ if action.is_some_and(|action| self.scene.has_rule(action)) => {
                Meaning::Actions(action.into_iter().collect())
            }
            (Some(thing), _) if deed == Deed::Leave && self.scene.is_in_hand(thing) => {
                Meaning::Actions(vec![Deed::Drop.on(thing)])
            }
            (Some(thing), _) if let Some(through) = self.way_through(thing) => go(way.unwrap_or(through)),
            (_, Some(_)) if deed == Deed::Leave => self.head(usual),
            (_, Some(place)) => self.toward(place),
            _ if way.is_some() => self.head(usual),
            _ => Meaning::Actions(action.into_iter().collect()),
        })
    }

    /// What lies in a direction, as far as the player knows.
    pub(super) fn glance(&self, direction: Direction) -> String {
        match self.exits().iter().find(|exit| exit.direction == direction) {
            Some(exit) if self.journey.visited.contains(&exit.to) => {
                format!("That way lies: {}.", self.scene.story.places[exit.to].name)
            }
            Some(_) => "There is a way there that you have not yet been.".into(),
            None => "You see nothing that way that LOOK would not tell you.".into(),
        }
    }

    /// A place that the player has been to, or is next to.
    pub(super) fn place_named(&self, phrase: Range<usize>) -> Option<PlaceId> {
        /// Splitting a place's name into words.
        const STEPS_PER_BYTE: usize = 20;
        let phrase = &self.words[phrase];
        let in_full = words::significant(&texts(phrase).join(" "));
        let said: Vec<&str> =
            phrase.iter().filter(|word| !word.is_article() && !word.is_link()).map(Token::text).collect();
        let known = self.exits().iter().map(|exit| exit.to).chain(self.journey.visited.iter().copied());
        let named = known.map_while(|place| {
            let name = &self.scene.story.places[place].name;
            self.scene.budget.spend(name.len() * (STEPS_PER_BYTE + said.len())).ok()?;
            Some((place, words::significant(name)))
        });
        let fits =
            |name: &[String]| !said.is_empty() && said.iter().all(|word| name.iter().any(|it| words::alike(it, word)));
        let closest = named.filter(|(_, name)| fits(name)).min_by_key(|(_, name)| {
            let ends_otherwise = name.last().map(String::as_str) != said.last().copied();
            (!in_full.ends_with(name), ends_otherwise, name.len())
        });
        closest.map(|(place, _)| place)
    }

    fn toward(&self, place: PlaceId) -> Meaning {
        let next_door = self.exits().iter().find(|exit| exit.to == place && !self.journey.visited.contains(&place));
        next_door.map_or(Meaning::GoTo(place), |exit| go(exit.direction))
    }

    fn way_through(&self, thing: ThingId) -> Option<Direction> {
        let leads = |exit: &&Exit| exit.door == Some(thing) || self.scene.thing(thing).leads.contains(&exit.direction);
        self.exits().iter().find(leads).map(|exit| exit.direction)
    }

    /// Takes the "down" from "climb down the ladder".
    fn split_direction(&self, nouns: Range<usize>) -> (Option<Direction>, Range<usize>) {
        let way = self.words[nouns.clone()].first().and_then(|word| Direction::named(word.text()));
        (way, nouns.start + usize::from(way.is_some())..nouns.end)
    }

    fn exits(&self) -> &'a [Exit] {
        &self.scene.story.places[self.scene.world.place()].exits
    }
}

fn go(direction: Direction) -> Meaning {
    Meaning::Actions(vec![Action::go(direction)])
}
