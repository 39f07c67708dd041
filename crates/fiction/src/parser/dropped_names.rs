//! The last look at a command: whatever it names must have a part in what is done.
//!
//! The parser has many ways to pass over words that only get in the way. This makes sure that none of them has passed
//! over a thing, and so would do something other than what was typed.

use super::{Meaning, ParseError, Parser};
use crate::direction::Direction;
use crate::reply::Reply;
use crate::story::{Action, Attribute, PlaceId, ThingId, VerbKind};
use crate::token::{Token, texts};
use crate::words::{self, is_among};

/// What follows one of these says only where from, whose or what for.
const ASIDES: &str = "from off out of for about";
/// So does what follows one of these, for a verb that takes or looks.
const WHEREABOUTS: &str = "in on under inside at near behind through";
/// What follows one of these says only why or when, to the command's end.
const CLAUSES: &str = "where so because until while when before if";
const ONESELF: &str = "me myself self yourself you";
/// What follows one of these comes along on a walk, or is its goal.
const COMPANY: &str = "with after to find see visit approach";
/// These verbs take someone along, if the command goes on to say where.
const ESCORTING: &str = "take bring lead carry escort walk follow";
const BOARDING: &str = "on onto in into inside aboard board enter";
const ALIGHTING: &str = "off out outside leave exit disembark";

impl Parser<'_> {
    /// Returns the meaning unchanged, unless it leaves out something that was named, or goes the opposite way.
    pub(super) fn unless_a_name_is_dropped(
        &mut self,
        typed: &[Token],
        meaning: Meaning,
    ) -> Result<Meaning, ParseError> {
        let (actions, goal) = match &meaning {
            Meaning::Actions(actions) if actions.iter().all(|action| action.typed.is_none()) => (&actions[..], None),
            Meaning::GoTo(place) => (&[][..], Some(*place)),
            _ => return Ok(meaning),
        };
        let direction = actions.first().and_then(|action| action.direction);
        let exit = direction.and_then(|direction| self.scene.story.exit(self.scene.place(), direction));
        if let Some(exit) = exit
            && let Some(answer) = self.wrong_way(typed, exit.direction, exit.to)
        {
            return Ok(Meaning::Answer(answer));
        }
        let is_travel = goal.is_some() || direction.is_some();
        let has_part = |index: usize| match is_travel {
            true => self.has_part_in_walk(typed, index, goal.or(exit.map(|exit| exit.to))),
            false => self.has_part_in_actions(typed, index, actions),
        };
        let mut dropped = self.essential_words(typed, actions).into_iter().filter(|&index| !has_part(index));
        let Some(thing) = dropped.find_map(|index| self.things_called(&typed[index]).first().copied()) else {
            return Ok(meaning);
        };
        let doubt = self.say(Reply::template("I can't see what {thing} would have to do with that.").about(thing));
        Err(match *actions {
            [action] if action.direction.is_none() => self.offer(action, &doubt),
            _ => ParseError::Refusal(format!("{doubt} Try one thing at a time.")),
        })
    }

    /// "get on the boat" when aboard, or "get off the boat" when ashore. The boat leads both ways.
    fn wrong_way(&self, typed: &[Token], direction: Direction, to: PlaceId) -> Option<String> {
        let scene = self.scene;
        let is_the_way = |&thing: &ThingId| scene.thing(thing).leads.contains(&direction);
        let vessel = typed.iter().flat_map(|word| self.things_called(word)).find(is_the_way)?;
        let is_its_place = |place: PlaceId| {
            let name = words::significant(&scene.story.places[place].name);
            name.last().is_some_and(|last| scene.thing(vessel).nouns.contains(last))
        };
        let leads_both_ways = [Direction::IN, Direction::OUT].iter().all(|way| scene.thing(vessel).leads.contains(way));
        let is_aboard = is_its_place(scene.place()) || (leads_both_ways && direction == Direction::OUT);
        let is_ashore = is_its_place(to) || (leads_both_ways && direction == Direction::IN);
        let says = |list: &str| typed.iter().any(|word| is_among(list, word.text()));
        let answer = match (says(BOARDING), says(ALIGHTING)) {
            _ if scene.thing(vessel).is(Attribute::Door) || is_aboard == is_ashore => return None,
            (true, false) if is_aboard => "You are there already.",
            (false, true) if is_ashore => "You are outside {thing} already.",
            _ => return None,
        };
        Some(self.say(Reply::template(answer).about(vessel)))
    }

    /// The indexes of the words after the verb that do more than say where from, what for, or why.
    fn essential_words(&self, typed: &[Token], actions: &[Action]) -> Vec<usize> {
        let kind = actions.first().map(|&action| self.scene.story.verb_kind(action));
        let is_passive = actions.iter().any(|action| self.scene.story.verbs[action.verb].passive);
        let may_say_where = is_passive || kind == Some(VerbKind::Take);
        let asks_whether = is_passive && matches!(texts(typed)[..], ["is" | "are", ..]);
        if asks_whether || matches!(kind, Some(VerbKind::Ask | VerbKind::Talk)) {
            // A topic may be put in any words, and what is being looked for need not be there.
            return Vec::new();
        }
        let mut essential = Vec::new();
        let mut is_aside = false;
        let mut says_where = false;
        for (index, word) in texts(typed).into_iter().enumerate().skip(1) {
            let is_purpose = word == "to" && index > 1 && self.starts_command(&typed[index + 1..]);
            if is_among(CLAUSES, word) || (is_purpose && !self.word_names_something(&typed[index + 1])) {
                break;
            }
            // In "run out of the door" and "get off the boat", what follows is the way.
            let is_a_way = matches!(kind, None | Some(VerbKind::Go)) && matches!(word, "out" | "off" | "of");
            if is_a_way {
                continue;
            }
            // What can be moved is no mere whereabouts.
            let is_fixture = || !self.things_called(&typed[index]).iter().any(|&thing| self.is_mobile(thing));
            if is_among(ASIDES, word) {
                is_aside = true;
            } else if may_say_where && is_among(WHEREABOUTS, word) {
                says_where = true;
            } else if matches!(word, "with" | "using") {
                (is_aside, says_where) = (false, false);
            } else if is_aside || (says_where && is_fixture()) {
                continue;
            } else if !words::is_reserved(word) && !is_among(&self.verb, word) {
                essential.push(index);
            }
        }
        essential
    }

    fn has_part_in_actions(&self, typed: &[Token], index: usize, actions: &[Action]) -> bool {
        let word = &typed[index];
        let acted_on: Vec<ThingId> = actions.iter().flat_map(|action| action.nouns).flatten().collect();
        let is_acted_on = |word: &Token| acted_on.iter().any(|&thing| self.answers_to(thing, word));
        let mut holders = acted_on.iter().filter(|&&thing| thing < self.scene.story.changeable);
        let is_holder = holders.any(|&thing| self.scene.world.outward(thing).any(|it| self.answers_to(it, word)));
        // As in "the keeper's hat" and "the kitchen table".
        let describes_next = typed.get(index + 1).is_some_and(is_acted_on);
        let is_spared = typed[..index].iter().any(Token::is_except);
        let is_a_part = word.text().ends_with('s') || typed.get(index + 1).is_some_and(|next| next == "of");
        // What is locked is unlocked on the way to being opened.
        let is_key =
            acted_on.iter().filter_map(|&thing| self.scene.thing(thing).key).any(|key| self.answers_to(key, word));
        is_acted_on(word) || is_holder || is_key || describes_next || is_spared || (is_a_part && self.is_scenery(word))
    }

    /// A thing may be the way, or where it leads, or come along.
    fn has_part_in_walk(&self, typed: &[Token], index: usize, to: Option<PlaceId>) -> bool {
        let scene = self.scene;
        let word = &typed[index];
        let follows_direction =
            typed[..index].iter().any(|word| word.is_link() || Direction::named(word.text()).is_some());
        let is_homeward = typed[index..].iter().any(|word| matches!(word.text(), "home" | "to" | "back"));
        let follows = |list: &str| typed[..index].iter().any(|word| is_among(list, word.text()));
        let is_company = follows(COMPANY) || (is_homeward && follows(ESCORTING));
        let is_involved = |&thing: &ThingId| {
            let can_come = scene.is_carried(thing) || scene.thing(thing).movement.is_some();
            let comes_along = can_come && is_company;
            let is_at_goal = to.is_some_and(|to| scene.thing(thing).homes.contains(&to));
            let is_everywhere = scene.story.backdrop.contains(&thing) || scene.thing(thing).homes.len() > 1;
            let is_landmark = (!self.is_mobile(thing) || is_everywhere) && follows_direction;
            comes_along || is_at_goal || is_landmark || self.way_through(thing).is_some()
        };
        let things = self.things_called(word);
        // A person's name means them, whatever else shares it.
        if let Some(person) = things.iter().find(|&&thing| scene.thing(thing).is_person()) {
            return is_involved(person);
        }
        things.iter().any(is_involved)
            || self.place_called(std::slice::from_ref(word)).is_some()
            || self.is_scenery(word)
    }

    fn is_mobile(&self, thing: ThingId) -> bool {
        self.scene.thing(thing).is(Attribute::Portable) || self.scene.thing(thing).is_person()
    }

    /// Whether a word names nothing but what is only part of the scene.
    fn is_scenery(&self, word: &Token) -> bool {
        self.things_called(word).iter().all(|&thing| thing >= self.scene.story.changeable)
    }

    /// The things in sight that have this word as a noun.
    fn things_called(&self, word: &Token) -> Vec<ThingId> {
        if is_among(ONESELF, word.text()) {
            return Vec::new();
        }
        let has_noun = |&thing: &ThingId| self.scene.thing(thing).nouns.iter().any(|noun| word == noun.as_str());
        self.matching(std::slice::from_ref(word), &self.in_sight).into_iter().filter(has_noun).collect()
    }
}
