//! Places that nobody can reach, and rules that can never fire.

use super::freedom::loose_subject;
use super::graph::Graph;
use super::moves::{Moves, each_action};
use crate::games::budget::Exhausted;
use crate::games::fiction::scene::Scene;
use crate::games::fiction::story::{Condition, Effect, Fact, Note, PlaceId, Story, ThingId};

/// A mistake for each place and each rule that a whole search never came to.
pub fn places_and_rules(moves: &Moves, graph: &Graph) -> Result<Vec<Note>, Exhausted> {
    let story = moves.story;
    let mut reached = vec![false; story.places.len()];
    let mut silent: Vec<usize> = (0..story.rules.len()).filter(|&rule| !graph.fired[rule]).collect();
    for world in &graph.worlds {
        reached[world.place()] = true;
        if world.ending().is_none() && !silent.is_empty() {
            let scene = moves.scene(world);
            let in_sight = scene.in_sight();
            silent.retain(|&rule| might_fire(moves, scene, &in_sight, rule) != Ok(true));
            moves.budget.check()?;
        }
    }
    // A place that the player only passes through, on the way that a rule sends them, is in no world.
    for rule in (0..story.rules.len()).filter(|&rule| graph.fired[rule]) {
        for condition in story.rules[rule].conditions.iter().filter(|condition| condition.wanted) {
            if let Fact::At(place) = condition.fact {
                reached[place] = true;
            }
        }
    }
    let advice =
        "This rule can never fire. See whether its things meet, its `if` can hold, or an earlier rule answers first.";
    let rules = silent.into_iter().map(|rule| Note { line: story.rules[rule].line, message: advice.into() });
    Ok(unreached(story, &reached).chain(rules).take(50).collect())
}

/// The places that no exit or rule leads to, which can be found without a search.
pub fn unconnected_places(story: &Story) -> Vec<Note> {
    let effects = story.rules.iter().flat_map(|rule| &rule.effects);
    let mut waiting: Vec<PlaceId> =
        effects.filter_map(|it| if let Effect::Go(place) = it { Some(*place) } else { None }).collect();
    waiting.push(story.start);
    let mut reached = vec![false; story.places.len()];
    while let Some(place) = waiting.pop() {
        if !std::mem::replace(&mut reached[place], true) {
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

/// The search does not put free things down, so a condition on one is taken to be able to go either way.
fn might_fire(moves: &Moves, scene: Scene, in_sight: &[ThingId], index: usize) -> Result<bool, Exhausted> {
    let (story, mut fires) = (moves.story, false);
    let is_open = |condition: &Condition| loose_subject(story, condition).is_some_and(|thing| moves.is_free(thing));
    let rule = &story.rules[index];
    moves.budget.check()?;
    if !rule.conditions.iter().all(|condition| scene.holds(condition) || is_open(condition)) {
        return Ok(false);
    }
    let surely_holds = |rule: usize| story.rules[rule].conditions.iter().all(|it| scene.holds(it) && !is_open(it));
    for trigger in &rule.triggers {
        each_action(scene, trigger, in_sight, |action| {
            fires = fires || !scene.rules_for(action).take_while(|&earlier| earlier < index).any(surely_holds);
            moves.budget.check()
        })?;
    }
    Ok(fires)
}
