//! Hints, found from the player's own world with the story's real rules.

use indexmap::IndexMap;

use super::check::{Guide, Moves};
use super::story::{Action, Deed, Outcome, Slot, Story, ThingId};
use super::world::World;
use crate::games::budget::{Allowance, Budget, Exhausted};

/// What one search for a way forward may use.
const SEARCH: Allowance = Allowance { steps: 50_000_000, bytes: 20 << 20 };

/// The answer is typed as one line, so it stops before it gets too long.
const MAX_ANSWER_CHARS: usize = 400;
const CANNOT_BE_WON: &str = "The story cannot be won from here. UNDO a few moves, or RESTART.";

/// Whether there is time for a line that asks for a hint, or is slow.
#[derive(Clone, Copy)]
pub enum Haste<'a> {
    /// There is not: such a line is put off.
    Hurried,
    /// There is. A hint comes from the story's guide, if there is one.
    AtLeisure(Option<&'a Guide>),
}

/// Three hints towards the next step forward.
pub struct Advice {
    /// The rule that they lead to, if it has hints or points.
    pub rule: Option<usize>,
    pub nudge: String,
    pub clue: String,
    pub commands: Vec<String>,
}

/// The actions that lead to a goal, or `None` if it has been shown that nothing does.
type Plan = Option<Vec<Action>>;

/// Advises on a shortest win or, when that is too far to see, on the nearest points.
pub fn advise(story: &Story, world: &World, guide: Option<&Guide>) -> Result<Advice, &'static str> {
    let score = world.score(story);
    let is_won = |world: &World| world.ending() == Some(Outcome::Won);
    let gains = |world: &World| is_won(world) || world.ending().is_none() && world.score(story) > score;
    let advise_by = |find: &dyn Fn(&Moves) -> Result<Plan, Exhausted>| {
        let budget = Budget::new(SEARCH);
        let moves = Moves::of(story, &budget).ok()?;
        let advice = find(&moves).ok()?.map(|plan| first_stage(&moves, world.clone(), &plan));
        budget.check().ok().map(|()| advice.ok_or(CANNOT_BE_WON))
    };
    (guide.filter(|guide| guide.knows(world)).and_then(|guide| advise_by(&|moves| guide.way_forward(moves, world))))
        .or_else(|| advise_by(&|moves| search(moves, world, is_won)))
        .or_else(|| advise_by(&|moves| search(moves, world, gains)))
        .unwrap_or(Err("There are too many possibilities here to see a way forward."))
}

fn search(moves: &Moves, start: &World, is_goal: impl Fn(&World) -> bool) -> Result<Plan, Exhausted> {
    let is_useful: Vec<bool> =
        (0..moves.story.changeable).map(|it| moves.is_free(it) && is_wanted(moves, it)).collect();
    let mut reached: IndexMap<World, Option<(usize, Action)>> = IndexMap::from([(start.clone(), None)]);
    let mut next = 0;
    while let Some((world, _)) = reached.get_index(next) {
        moves.budget.spend(moves.story.rules.len())?;
        if is_goal(world) {
            let steps = std::iter::successors(reached[next], |&(earlier, _)| reached[earlier]);
            return Ok(Some(steps.map(|(_, action)| action).collect::<Vec<_>>().into_iter().rev().collect()));
        }
        let world = world.clone();
        for action in worth_trying(moves, &world, &is_useful)? {
            if let indexmap::map::Entry::Vacant(unseen) = reached.entry(moves.play(&world, action)?.world) {
                moves.budget.allocate(moves.bytes_per_world())?;
                unseen.insert(Some((next, action)));
            }
        }
        next += 1;
    }
    Ok(None)
}

/// Holding a free thing never does harm, so a useful one is taken at once, and no other ever is.
fn worth_trying(moves: &Moves, world: &World, is_useful: &[bool]) -> Result<Vec<Action>, Exhausted> {
    let free_thing_taken = |action: &Action| {
        let is_taken = |&thing: &ThingId| *action == Deed::Take.on(thing) && moves.is_free(thing);
        action.nouns[0].filter(is_taken).filter(|&thing| moves.scene(world).is_loose(thing))
    };
    let mut actions = moves.candidates(world)?;
    if let Some(&take) = actions.iter().find(|action| free_thing_taken(action).is_some_and(|thing| is_useful[thing])) {
        return Ok(vec![take]);
    }
    actions.retain(|action| free_thing_taken(action).is_none());
    Ok(actions)
}

/// Whether anything that matters could depend on holding a thing.
fn is_wanted(moves: &Moves, thing: ThingId) -> bool {
    let story = moves.story;
    let exits = story.places.iter().flat_map(|place| &place.exits).flat_map(|exit| &exit.conditions);
    let conditions = story.rules.iter().flat_map(|rule| &rule.conditions).chain(exits);
    let triggers = story.rules.iter().filter(|rule| rule.has_effects()).flat_map(|rule| &rule.triggers);
    let mut slots = triggers.inspect(|_| moves.budget.charge(1)).flat_map(|trigger| trigger.slots);
    conditions.inspect(|_| moves.budget.charge(1)).any(|condition| condition.fact.subject() == Some(thing))
        || slots.any(|slot| slot != Slot::Empty && slot.fits(Some(thing)))
        || story.things[..story.changeable].iter().any(|lock| lock.key == Some(thing))
}

/// The plan as far as its first rule that has hints or points.
fn first_stage(moves: &Moves, mut world: World, plan: &[Action]) -> Advice {
    let story = moves.story;
    let mut advice = Advice { rule: None, nudge: String::new(), clue: String::new(), commands: Vec::new() };
    let (mut place, mut answer_chars) = (world.place(), 0);
    for &action in plan {
        let scene = moves.scene(&world);
        let command = scene.command(action);
        answer_chars += command.len() + ", then ".len();
        if advice.commands.is_empty() || answer_chars <= MAX_ANSWER_CHARS {
            advice.commands.push(command);
        }
        place = world.place();
        advice.clue = match (action.nouns[0], action.direction) {
            (Some(thing), _) => format!("Think about {}.", scene.the(thing)),
            (_, Some(_)) => "Try the ways out of there.".into(),
            _ => "It needs no thing, only the right verb.".into(),
        };
        let Ok(turn) = moves.play(&world, action) else { break };
        let is_milestone = |&rule: &usize| story.rules[rule].nudge.is_some() || story.rules[rule].score.is_some();
        advice.rule = turn.fired.iter().copied().find(is_milestone);
        world = turn.world;
        if advice.rule.is_some() {
            break;
        }
    }
    let rule = advice.rule.map(|rule| &story.rules[rule]);
    let somewhere = || format!("There is something to be done in {}.", story.places[place].name);
    advice.nudge = rule.and_then(|rule| rule.nudge.clone()).unwrap_or_else(somewhere);
    advice.clue = rule.and_then(|rule| rule.clue.clone()).unwrap_or(advice.clue);
    advice
}
