//! Places that nobody can reach, rules that can never fire, and rules that never stop.

use std::collections::BTreeSet;

use parlour_core::budget::Exhausted;

use super::learning::TurnModel;
use super::sets::{Heading, Relation, Set};
use super::worlds::Worlds;
use crate::moves::Moves;
use crate::scene::Scene;
use crate::story::{Effect, Fact, Note, Occasion, PlaceId, Story};

const MAX_NOTES: usize = 200;
const NEVER_FIRES: &str =
    "This rule can never fire. See whether its things meet, its `if` can hold, or an earlier rule answers first.";

/// What the rules do, in all the worlds that can be reached.
pub struct Usage {
    /// For each rule, whether any move sets it off.
    pub fired: Vec<bool>,
    /// An automatic rule that would not stop firing.
    pub runaway: Option<usize>,
}

impl Usage {
    /// `stages` are the model's stages as relations. `opening` is the rules that fired before the first move.
    pub fn of(
        worlds: &mut Worlds,
        model: &TurnModel,
        stages: &[Relation],
        reachable: Set,
        opening: &[usize],
    ) -> Result<Self, Exhausted> {
        let mut usage = Self { fired: vec![false; worlds.story.rules.len()], runaway: None };
        for &rule in opening {
            usage.fired[rule] = true;
        }
        let mut entering = reachable;
        for (index, stage) in model.stages().enumerate() {
            for (&rule, &from) in &stage.firings {
                worlds.sets.sweep(&[entering]);
                usage.fired[rule] = usage.fired[rule] || worlds.sets.and(entering, from)? != Set::NONE;
            }
            for (&rule, &from) in &stage.runaways {
                let can_run_away = worlds.sets.and(entering, from)? != Set::NONE;
                if can_run_away && usage.runaway.is_none() {
                    usage.runaway = Some(rule);
                }
            }
            if index < model.ticking.len() {
                entering = worlds.sets.follow(entering, stages[index], Heading::Forward)?;
            }
        }
        Ok(usage)
    }

    /// A place that the player only passes through, on the way that a rule sends them, is in no world.
    pub fn places_passed_through(&self, story: &Story) -> Vec<PlaceId> {
        let mut places = Vec::new();
        for (rule, _) in story.rules.iter().zip(&self.fired).filter(|(_, has_fired)| **has_fired) {
            for condition in rule.conditions.iter().filter(|condition| condition.wanted) {
                if let Fact::At(place) = condition.fact {
                    places.push(place);
                }
            }
        }
        places
    }

    /// A note on each place and each rule that nobody can come to.
    pub fn notes(
        &self,
        worlds: &mut Worlds,
        moves: &Moves,
        reachable: Set,
        places: &BTreeSet<PlaceId>,
    ) -> Result<Vec<Note>, Exhausted> {
        let story = moves.story;
        let reached: Vec<bool> = (0..story.places.len()).map(|place| places.contains(&place)).collect();
        let mut silent = Vec::new();
        for (index, rule) in story.rules.iter().enumerate() {
            if !self.fired[index] && !can_speak(worlds, moves, reachable, index)? {
                silent.push(Note::new(rule.line, NEVER_FIRES));
            }
        }
        Ok(unreached(story, &reached).chain(silent).take(MAX_NOTES).collect())
    }
}

/// The places that no exit or rule leads to, which can be found without a search.
pub fn unconnected_places(story: &Story) -> Vec<Note> {
    let mut waiting: Vec<PlaceId> = vec![story.start];
    for effect in story.rules.iter().flat_map(|rule| &rule.effects) {
        if let Effect::Go(place) = *effect {
            waiting.push(place);
        }
    }
    let mut reached = vec![false; story.places.len()];
    while let Some(place) = waiting.pop() {
        if !reached[place] {
            reached[place] = true;
            waiting.extend(story.places[place].exits.iter().map(|exit| exit.to));
        }
    }
    unreached(story, &reached).collect()
}

fn unreached(story: &Story, reached: &[bool]) -> impl Iterator<Item = Note> {
    story.places.iter().zip(reached).filter(|(_, reached)| !**reached).map(|(place, _)| {
        Note::new(place.line, &format!("“{}” cannot be reached. Add an exit to it that can be used.", place.name))
    })
}

/// The search leaves out the rules that only speak. This says whether one of them ever gets to.
fn can_speak(worlds: &mut Worlds, moves: &Moves, reachable: Set, index: usize) -> Result<bool, Exhausted> {
    let story = moves.story;
    let rule = &moves.story.rules[index];
    if rule.has_effects() {
        return Ok(false);
    }
    // What follows a stock action is judged in the middle of a turn, so it gets the benefit of the doubt.
    let ready = if rule.occasion == Occasion::After { Set::ALL } else { worlds.meeting(&rule.conditions)? };
    if rule.timer().is_some() {
        return Ok(worlds.sets.and(reachable, ready)? != Set::NONE);
    }
    let scene = Scene::of(story, &moves.first, moves.budget);
    let mut actions = Vec::new();
    for trigger in &rule.triggers {
        actions.extend(moves.fitting(trigger)?);
    }
    for action in actions {
        worlds.sets.sweep(&[ready]);
        let allowing = worlds.allowing(action)?;
        let mut speaking = worlds.sets.and(ready, allowing)?;
        for earlier in scene.rules_for(action).take_while(|&other| other < index).map(|other| &story.rules[other]) {
            if earlier.occasion == Occasion::Instead && rule.occasion == Occasion::Instead {
                let answered = worlds.meeting(&earlier.conditions)?;
                speaking = worlds.sets.minus(speaking, answered)?;
            }
        }
        if worlds.sets.and(reachable, speaking)? != Set::NONE {
            return Ok(true);
        }
    }
    Ok(false)
}
