//! Hints, found by searching from the player's own world with the story's real rules.

use indexmap::IndexMap;

use super::check::Moves;
use super::scene::Scene;
use super::story::{Action, Deed, Outcome, Slot, Story, ThingId};
use super::world::World;

/// The work that one search may do, in the checker's units.
const BUDGET: usize = 40_000_000;
/// The answer is typed as one line, so it stops before it gets too long.
const MAX_ANSWER_CHARS: usize = 400;

/// Three hints towards the next step forward.
pub struct Advice {
    /// The rule that they lead to, if it has hints or points.
    pub rule: Option<usize>,
    pub nudge: String,
    pub clue: String,
    pub commands: Vec<String>,
}

enum Search {
    Found(Vec<Action>),
    Impossible,
    TooFar,
}

/// Advises on a shortest win or, when that is too far to see, on the nearest points.
pub fn advise(scene: Scene) -> Result<Advice, &'static str> {
    let (moves, score) = (Moves::of(scene.story), scene.world.score(scene.story));
    let is_won = |world: &World| world.ending() == Some(Outcome::Won);
    let gains = |world: &World| is_won(world) || world.ending().is_none() && world.score(scene.story) > score;
    let plan = match search(&moves, scene.world, is_won) {
        Search::TooFar => search(&moves, scene.world, gains),
        found => found,
    };
    match plan {
        Search::Found(plan) => Ok(first_stage(&moves, scene.world.clone(), &plan)),
        Search::Impossible => Err("The story cannot be won from here. UNDO a few moves, or RESTART."),
        Search::TooFar => Err("There are too many possibilities here to see a way forward."),
    }
}

fn search(moves: &Moves, start: &World, is_goal: impl Fn(&World) -> bool) -> Search {
    let is_useful: Vec<bool> =
        (0..moves.story.changeable).map(|it| moves.is_free(it) && is_wanted(moves.story, it)).collect();
    let mut reached: IndexMap<World, Option<(usize, Action)>> = IndexMap::from([(start.clone(), None)]);
    let (cost, mut work, mut next) = (moves.cost(), 0, 0);
    while let Some((world, _)) = reached.get_index(next) {
        if is_goal(world) {
            let steps = std::iter::successors(reached[next], |&(earlier, _)| reached[earlier]);
            return Search::Found(steps.map(|(_, action)| action).collect::<Vec<_>>().into_iter().rev().collect());
        }
        let (world, mut actions) = (world.clone(), Vec::new());
        if world.ending().is_none() {
            actions = moves.candidates(&world);
        }
        // Holding a free thing never does harm, so there is no need to try leaving it.
        let takes = |action: &Action| action.nouns[0].filter(|&it| *action == Deed::Take.on(it) && moves.is_free(it));
        let is_loose = |thing: ThingId| Scene { story: moves.story, world: &world }.is_loose(thing);
        if let Some(&take) = actions.iter().find(|it| takes(it).is_some_and(|it| is_useful[it] && is_loose(it))) {
            actions = vec![take];
        } else {
            actions.retain(|action| !takes(action).is_some_and(is_loose));
        }
        work += 4 * cost;
        for action in actions {
            let turn = moves.play(&world, action);
            work += cost + turn.effort;
            if work > BUDGET {
                return Search::TooFar;
            }
            reached.entry(turn.world).or_insert(Some((next, action)));
        }
        next += 1;
    }
    Search::Impossible
}

/// Whether anything that matters could depend on holding a thing.
fn is_wanted(story: &Story, thing: ThingId) -> bool {
    let exits = story.places.iter().flat_map(|place| &place.exits).flat_map(|exit| &exit.conditions);
    let mut conditions = story.rules.iter().flat_map(|rule| &rule.conditions).chain(exits);
    let mut slots =
        story.rules.iter().filter(|rule| rule.has_effects()).flat_map(|rule| &rule.triggers).flat_map(|it| it.slots);
    conditions.any(|condition| condition.fact.subject() == Some(thing))
        || slots.any(|slot| slot != Slot::Empty && slot.fits(Some(thing)))
        || story.things.iter().any(|lock| lock.key == Some(thing))
}

/// The plan as far as its first rule that has hints or points.
fn first_stage(moves: &Moves, mut world: World, plan: &[Action]) -> Advice {
    let story = moves.story;
    let mut advice = Advice { rule: None, nudge: String::new(), clue: String::new(), commands: Vec::new() };
    for &action in plan {
        let scene = Scene { story, world: &world };
        advice.commands.push(scene.command(action));
        advice.nudge = format!("There is something to be done in {}.", story.places[world.place()].name);
        advice.clue = match (action.nouns[0], action.direction) {
            (Some(thing), _) => format!("Think about {}.", scene.the(thing)),
            (_, Some(_)) => "Try the ways out of there.".into(),
            _ => "It needs no thing, only the right verb.".into(),
        };
        let turn = moves.play(&world, action);
        let is_milestone = |&rule: &usize| story.rules[rule].nudge.is_some() || story.rules[rule].score.is_some();
        advice.rule = turn.fired.iter().copied().find(is_milestone);
        world = turn.world;
        if let Some(rule) = advice.rule.map(|rule| &story.rules[rule]) {
            advice.nudge = rule.nudge.clone().unwrap_or(advice.nudge);
            advice.clue = rule.clue.clone().unwrap_or(advice.clue);
            break;
        }
    }
    while advice.commands.len() > 1 && advice.commands.join(", then ").len() > MAX_ANSWER_CHARS {
        advice.commands.pop();
    }
    advice
}
