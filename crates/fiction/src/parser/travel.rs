//! The many ways to say "go": by a place's name, through a door, up a ladder, back.

use std::ops::Range;

use indexmap::IndexSet;

use super::nouns::Role;
use super::{Meaning, ParseError, Parser};
use crate::direction::Direction;
use crate::reply::Reply;
use crate::story::grammar::Sentence;
use crate::story::{Action, Attribute, Exit, PlaceId, Spot, ThingId, VerbKind};
use crate::token::{Token, texts};
use crate::{english, words};

impl<'a> Parser<'a> {
    /// Where no exit is called "out" or "in", the one that plainly leads so will do.
    pub(super) fn go_in_direction(&self, direction: Direction) -> Meaning {
        let story = self.scene.story;
        let here = self.scene.world.place();
        let is_named = story.exit(here, direction).is_some() || self.scene.has_rule(Action::go(direction));
        let only = |is_meant: &dyn Fn(&Exit) -> bool| {
            let mut ways = self.exits().iter().filter(|exit| is_meant(exit));
            ways.next().filter(|first| ways.all(|other| other.to == first.to))
        };
        let comes_back = |exit: &Exit, way| story.exit(exit.to, way).is_some_and(|back| back.to == here);
        self.scene.budget.charge(4 * story.places.len());
        let plain = match direction {
            Direction::OUT => only(&|_| true)
                .or_else(|| only(&|exit| comes_back(exit, Direction::IN)))
                .or_else(|| only(&|exit| exit.direction.is_level()))
                .or_else(|| story.first_exit(here, story.start)),
            Direction::IN => {
                only(&|exit| exit.door.is_some()).or_else(|| only(&|exit| comes_back(exit, Direction::OUT)))
            }
            _ => None,
        };
        match plain {
            Some(exit) if !is_named => go(exit.direction),
            _ => go(direction),
        }
    }

    pub(super) fn go_back(&self) -> Result<Meaning, ParseError> {
        let from = self.journey.came_from.ok_or(ParseError::Refusal("You have not been anywhere else yet.".into()))?;
        let exit = self.exits().iter().find(|exit| exit.to == from);
        exit.map(|exit| go(exit.direction))
            .ok_or(ParseError::Refusal("There is no way straight back from here.".into()))
    }

    pub(super) fn go_to(&mut self, nouns: Range<usize>) -> Result<Meaning, ParseError> {
        if nouns.is_empty() {
            return Err(ParseError::Question {
                asked: "Where do you want to go?".into(),
                gap: nouns,
                choices: Vec::new(),
            });
        }
        let (way, nouns) = self.split_direction(nouns);
        let is_an_exit = way.is_some_and(|way| self.has_exit(way));
        // In "go down to the river", "down" need not be the first step.
        let says_to = way.is_some() && self.words[nouns.clone()].first().is_some_and(|word| word == "to");
        let goal = if says_to { self.place_of(nouns.start + 1..nouns.end) } else { None };
        let named = self.place_named(nouns.clone());
        // "Down" need not be the last step either, in "go down to the square".
        let is_known = named.is_some_and(|place| place != self.scene.place() && self.journey.visited.contains(&place));
        if let Some(place) = named.or(goal)
            && (is_known || !is_an_exit)
        {
            return Ok(self.toward(place));
        }
        if let Some(way) = way {
            return Ok(self.go_in_direction(way));
        }
        let last = nouns.end - 1;
        let start = (nouns.start..last).find(|&index| !self.words[index].is_link()).unwrap_or(last);
        let nouns = start..nouns.end;
        let phrase = &self.words[nouns.clone()];
        let in_sight = self.best_match(phrase, &self.in_sight);
        if let Some(way) = in_sight.and_then(|thing| self.way_through(thing)) {
            return Ok(go(way));
        }
        if texts(phrase) == ["home"] {
            return Ok(self.toward(self.scene.story.start));
        }
        // "the river bank" is wherever the river is.
        // But "the bottom of the tower" is not wherever something has a bottom.
        let is_loose = in_sight.is_none() && !texts(phrase).contains(&"of");
        let by_one_word = || nouns.clone().filter(|_| is_loose).find_map(|word| self.place_of(word..word + 1));
        let is_with_them = in_sight.is_some_and(|thing| self.scene.thing(thing).is_person());
        let is_out_of_sight = !self.word_names_something(&self.words[last]);
        match (in_sight, self.place_of(nouns.clone()).or_else(by_one_word)) {
            (_, Some(place)) if !is_with_them => Ok(self.toward(place)),
            (Some(thing), _) => Ok(Meaning::Answer(self.say(Reply::template("{Thing} {is} right here.").about(thing)))),
            _ if is_out_of_sight && let Some(way) = self.direction_told_of(self.words[last].text()) => {
                Ok(self.go_in_direction(way))
            }
            _ if self.correct_place_name(nouns.clone()) => self.go_to(nouns),
            _ => Err(ParseError::Unknown(format!("You know no way there yet. {}", self.scene.exits()), nouns.end - 1)),
        }
    }

    /// Mends the first slip in the name of a place that is known, and returns whether there was one.
    fn correct_place_name(&mut self, mut phrase: Range<usize>) -> bool {
        let places = &self.scene.story.places;
        let known: Vec<String> =
            self.known_places().into_iter().flat_map(|place| words::significant(&places[place].name)).collect();
        let slip = phrase.find_map(|index| {
            let typed = self.words[index].text();
            let meant = self.correction(typed, known.iter().map(String::as_str))?;
            (meant != typed).then_some((index, meant))
        });
        let Some((index, meant)) = slip else { return false };
        self.correct(index, meant);
        true
    }

    /// The places that have been seen, and those next to them.
    fn known_places(&self) -> IndexSet<PlaceId> {
        let visited = self.journey.visited.iter().copied();
        let beyond = visited.clone().flat_map(|place| &self.scene.story.places[place].exits).map(|exit| exit.to);
        self.exits().iter().map(|exit| exit.to).chain(visited).chain(beyond).collect()
    }

    /// The other place, seen or next door, that has what a phrase names. Scenery that is in sight may only point to it.
    pub(super) fn place_of(&self, phrase: Range<usize>) -> Option<PlaceId> {
        let scene = self.scene;
        let here = self.scene.world.place();
        let phrase = &self.words[phrase];
        let in_sight = self.best_match(phrase, &self.in_sight);
        if in_sight.is_some_and(|thing| thing < scene.story.changeable) {
            return None;
        }
        let next_door = self.exits().iter().map(|exit| exit.to);
        let known: Vec<PlaceId> =
            next_door.chain(self.journey.visited.iter().copied()).filter(|&place| place != here).collect();
        let is_named = |thing: &ThingId| {
            phrase
                .last()
                .is_some_and(|last| scene.thing(*thing).nouns.iter().any(|noun| words::alike(noun, last.text())))
        };
        let by_its_name = || {
            let name = Token::each(words::significant(&scene.thing(in_sight?).name));
            self.place_called(&name).filter(|&place| place != here)
        };
        let with_the_thing = || {
            self.matching(phrase, &Vec::from_iter(scene.changeable())).into_iter().filter(is_named).find_map(|id| {
                let thing = scene.thing(id);
                let outermost = scene.world.outward(id).last().unwrap_or(id);
                // What lies loose in a place that has not been seen is for the player to find.
                let is_known =
                    |&&place: &&PlaceId| self.journey.visited.contains(&place) || !thing.is(Attribute::Portable);
                let is_there = |&&place: &&PlaceId| match scene.spot(outermost) {
                    Spot::Home => scene.thing(outermost).homes.contains(&place),
                    spot => spot == Spot::Place(place),
                };
                let is_hidden = scene.barrier(id).is_some() || thing.is(Attribute::Secret);
                known.iter().filter(|_| !is_hidden).filter(is_known).find(is_there).copied()
            })
        };
        let with_the_scenery = || {
            let has_it =
                |&&place: &&PlaceId| self.matching(phrase, &scene.story.places[place].scenery).iter().any(is_named);
            known.iter().filter(|_| in_sight.is_none()).find(has_it).copied()
        };
        by_its_name().or_else(|| self.place_also_called(phrase)).or_else(with_the_thing).or_else(with_the_scenery)
    }

    /// The place that something fixed is named after: "greenhouse" may be a word for the glasshouse, seen from outside.
    fn place_also_called(&self, phrase: &[Token]) -> Option<PlaceId> {
        let scene = self.scene;
        let scenery = self.journey.visited.iter().flat_map(|&place| &scene.story.places[place].scenery).copied();
        let landmarks = scene.changeable().filter(|&thing| !scene.thing(thing).leads.is_empty());
        let named = self.matching(phrase, &Vec::from_iter(scenery.chain(landmarks)));
        let mut places = named.into_iter().filter_map(|thing| {
            let noun = scene.thing(thing).nouns.first()?;
            self.place_called(&[noun.as_str().into()])
        });
        places.find(|&place| place != scene.place())
    }

    /// `enter`, `climb` and `leave`.
    pub(super) fn travel_by(&mut self, sentence: &Sentence) -> Result<Meaning, ParseError> {
        let kind = self.scene.story.verbs[sentence.verb].kind;
        let (way, nouns) = self.way_and_name(sentence.nouns.clone());
        let usual = way.unwrap_or_else(|| self.usual_way(kind));
        if nouns.is_empty() {
            let bare = Action::bare(sentence.verb);
            return Ok(if self.scene.has_rule(bare) {
                Meaning::Actions(vec![bare])
            } else {
                self.go_in_direction(usual)
            });
        }
        let place = match kind {
            VerbKind::Leave => self.may_mean_here(nouns.clone()).then(|| self.scene.world.place()),
            _ => self
                .place_named(nouns.clone())
                .filter(|&place| place != self.scene.world.place())
                .or_else(|| self.place_of(nouns.clone())),
        };
        let thing = match (self.names_something(&self.words[nouns.clone()]), place) {
            (false, Some(_)) => None,
            (false, None) if way.is_some() => None,
            _ => Some(self.thing(nouns, Role::ANY)?),
        };
        // "climb down into the lock" may be what a rule calls entering it.
        let is_climbing_in =
            |&entering: &Action| kind == VerbKind::Climb && way.is_some() && self.scene.has_rule(entering);
        let entering = thing.map(|thing| VerbKind::Enter.on(thing)).filter(is_climbing_in);
        let action = entering.or(thing.map(|thing| kind.on(thing)));
        Ok(match (thing, place) {
            _ if action.is_some_and(|action| self.scene.has_rule(action)) => {
                Meaning::Actions(action.into_iter().collect())
            }
            (Some(thing), _) if kind == VerbKind::Leave && self.scene.is_in_hand(thing) => {
                Meaning::Actions(vec![VerbKind::Drop.on(thing)])
            }
            (Some(thing), _) if let Some(through) = self.way_through(thing) => go(way.unwrap_or(through)),
            (_, Some(_)) if kind == VerbKind::Leave => self.go_in_direction(usual),
            (_, Some(place)) => self.toward(place),
            _ if way.is_some() => self.go_in_direction(usual),
            _ => Meaning::Actions(action.into_iter().collect()),
        })
    }

    /// The direction before or after a name, as in "climb down the ladder" or "climb the ladder down", and the name.
    fn way_and_name(&self, nouns: Range<usize>) -> (Option<Direction>, Range<usize>) {
        let (way_before, nouns) = self.split_direction(nouns);
        // In "climb up the arch to the roof", the first name is enough.
        let start = nouns.clone().find(|&index| !self.words[index].is_link()).unwrap_or(nouns.end);
        let ends_the_name =
            |&index: &usize| self.words[index].is_link() && !self.names_something(&self.words[start..nouns.end]);
        let end = (start..nouns.end).find(ends_the_name).unwrap_or(nouns.end);
        if end - start > 1
            && let Some(way_after) = Direction::named(self.words[end - 1].text())
        {
            return (Some(way_before.unwrap_or(way_after)), start..end - 1);
        }
        (way_before, start..end)
    }

    /// The way that `enter`, `leave` or `climb` goes when the player names none.
    fn usual_way(&self, kind: VerbKind) -> Direction {
        let ways = self.exits().iter().map(|exit| exit.direction);
        let vertical: Vec<Direction> = ways.filter(|&way| way == Direction::UP || way == Direction::DOWN).collect();
        match (kind, &vertical[..]) {
            (VerbKind::Enter, _) => Direction::IN,
            (VerbKind::Leave, _) => Direction::OUT,
            (_, &[only]) => only,
            _ => Direction::UP,
        }
    }

    /// "take the stairs down", where they are a way and no rule is about taking them.
    pub(super) fn way_taken(&self, sentence: &Sentence) -> Option<Meaning> {
        let said = &self.words[sentence.nouns.clone()];
        let phrase = said
            .split(|word| word.is_link() || Direction::named(word.text()).is_some())
            .find(|phrase| !phrase.is_empty())?;
        let [thing] = self.best(self.matching(phrase, &self.in_sight), phrase, Role::ANY)[..] else { return None };
        let is_a_way = !self.scene.thing(thing).is(Attribute::Portable)
            && !self.scene.thing(thing).is(Attribute::Door)
            && !self.scene.has_rule(VerbKind::Take.on(thing));
        let says_where = said.len() > phrase.len() || self.scene.thing(thing).is(Attribute::Plural);
        let through = self.way_marked(thing).filter(|_| is_a_way && says_where)?;
        Some(go(said.iter().find_map(|word| Direction::named(word.text())).unwrap_or(through)))
    }

    /// Whether a phrase is the place where the player stands, and no thing in it.
    pub(super) fn is_this_place(&self, phrase: Range<usize>) -> bool {
        let said: Vec<Token> =
            self.words[phrase.clone()].iter().filter(|word| !word.is_link() && !word.is_article()).cloned().collect();
        let is_generic = matches!(texts(&said)[..], ["room" | "place" | "area" | "surroundings" | "here"]);
        if self.names_something(&said) {
            return false;
        }
        is_generic || (self.place_named(phrase) == Some(self.scene.world.place()) && !self.is_mentioned(&said))
    }

    /// What lies in a direction, as far as the player knows.
    pub(super) fn describe_direction(&self, direction: Direction) -> String {
        match self.exits().iter().find(|exit| exit.direction == direction) {
            Some(exit) if self.journey.visited.contains(&exit.to) => {
                format!("That way lies: {}.", self.scene.story.places[exit.to].name)
            }
            Some(_) => "There is a way there that you have not yet been.".into(),
            None => "You see nothing that way that LOOK would not tell you.".into(),
        }
    }

    /// A place that the player has been to, or has been next to.
    pub(super) fn place_named(&self, phrase: Range<usize>) -> Option<PlaceId> {
        self.place_called(&self.words[phrase])
    }

    /// What is left is the place, whatever the player calls it, unless it is something to put down or a typo.
    fn may_mean_here(&self, phrase: Range<usize>) -> bool {
        let scene = self.scene;
        let words = &self.words[phrase.clone()];
        let is_portable = |thing: ThingId| scene.thing(thing).is(Attribute::Portable);
        let is_a_thing = self.matching(words, &Vec::from_iter(scene.changeable())).into_iter().any(is_portable);
        let is_english =
            words.last().is_some_and(|word| english::is_word(word.text()) && !words::is_reserved(word.text()));
        self.place_named(phrase).map_or(!is_a_thing && is_english, |place| place == scene.world.place())
    }

    pub(super) fn place_called(&self, phrase: &[Token]) -> Option<PlaceId> {
        /// Splitting a place's name into words.
        const STEPS_PER_BYTE: usize = 20;
        let in_full = words::significant(&texts(phrase).join(" "));
        let said: Vec<&str> =
            phrase.iter().filter(|word| !word.is_article() && !word.is_link()).map(Token::text).collect();
        let named = self.known_places().into_iter().map_while(|place| {
            let name = &self.scene.story.places[place].name;
            self.scene.budget.spend(name.len() * (STEPS_PER_BYTE + said.len())).ok()?;
            Some((place, words::significant(name)))
        });
        let means = |word: &str, part: &str| {
            // "the path" may be the towpath.
            let is_its_ending = word.len() > 3 && part.len() > word.len() + 2 && part.ends_with(word);
            words::alike(part, word) || is_its_ending || (word == "bottom" && part == "foot")
        };
        let fits =
            |name: &[String]| !said.is_empty() && said.iter().all(|word| name.iter().any(|part| means(word, part)));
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

    /// The way that a thing leads, as its file says or else as the prose does: "a footbridge leads north".
    pub(super) fn way_through(&self, thing: ThingId) -> Option<Direction> {
        if let Some(way) = self.way_marked(thing) {
            return Some(way);
        }
        let is_scenery = thing >= self.scene.story.changeable;
        if !is_scenery {
            return None;
        }
        let noun = self.scene.thing(thing).nouns.first()?;
        self.direction_told_of(noun).filter(|&way| self.has_exit(way))
    }

    fn way_marked(&self, thing: ThingId) -> Option<Direction> {
        let leads = |exit: &&Exit| exit.door == Some(thing) || self.scene.thing(thing).leads.contains(&exit.direction);
        self.exits().iter().find(leads).map(|exit| exit.direction)
    }

    /// Takes the "down" from "climb down the ladder".
    fn split_direction(&self, nouns: Range<usize>) -> (Option<Direction>, Range<usize>) {
        let way = self.words[nouns.clone()].first().and_then(|word| Direction::named(word.text()));
        let start = if way.is_some() { nouns.start + 1 } else { nouns.start };
        (way, start..nouns.end)
    }

    fn has_exit(&self, way: Direction) -> bool {
        self.exits().iter().any(|exit| exit.direction == way)
    }

    fn exits(&self) -> &'a [Exit] {
        &self.scene.story.places[self.scene.world.place()].exits
    }
}

fn go(direction: Direction) -> Meaning {
    Meaning::Actions(vec![Action::go(direction)])
}
