//! Playing a win again with something left out, to see what then stops the player.

use parlour_core::budget::Exhausted;

use super::barriers::Barrier;
use super::step::Step;
use crate::moves::Moves;
use crate::story::{Action, Attribute, Spot, ThingId, VerbKind};
use crate::world::{Variable, World};

/// What stops a player who does not do all that a win does, in the order that the win meets it.
pub fn barriers_on(moves: &Moves, opening: &World, win: &[Action]) -> Result<Vec<Barrier>, Exhausted> {
    let steps = Step::all(moves, opening, win)?;
    let mut barriers: Vec<Barrier> = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        // One deed is left out, or else a whole errand that ends where it began.
        let Some(length) = steps[index..].iter().position(|later| later.after.place() == step.place()) else {
            continue;
        };
        for mut found in play_on(moves, step.before.clone(), &steps, index + length + 1, None)? {
            found.items.extend(things_used(moves, step));
            match barriers.iter_mut().find(|known| known.is_same_as(&found)) {
                Some(known) => known.absorb(found),
                None => barriers.push(found),
            }
        }
    }
    let is_portable = |&thing: &ThingId| moves.story.things[thing].is(Attribute::Portable);
    for thing in (0..moves.story.changeable).filter(is_portable) {
        for found in play_on(moves, opening.clone(), &steps, 0, Some(thing))? {
            // A door whose key the player has from the start never stops them, and so is not among these.
            if let Some(known) = barriers.iter_mut().find(|known| known.is_same_as(&found)) {
                known.items.insert(thing);
            }
        }
    }
    barriers.sort_by_key(|barrier| barrier.step);
    Ok(barriers)
}

/// Plays a win's steps from `first` on, in a world that is not quite theirs, and perhaps without a thing.
fn play_on(
    moves: &Moves,
    mut world: World,
    steps: &[Step],
    first: usize,
    missing: Option<ThingId>,
) -> Result<Vec<Barrier>, Exhausted> {
    let mut barriers = Vec::new();
    for (index, model) in steps.iter().enumerate().skip(first) {
        if let Some(thing) = missing {
            take_out_of_play(moves, &mut world, thing);
        }
        if world.ending().is_some() || world.place() != model.place() {
            break;
        }
        let attempt = Step::play(moves, &world, model.action)?;
        let barrier =
            if attempt.falls_short_of(model) { Barrier::behind(moves, &attempt, model, index)? } else { None };
        if barrier.is_none() && attempt.after.place() == model.after.place() {
            world = attempt.after;
            continue;
        }
        barriers.extend(barrier);
        // The player is helped past, since the same lack may stop them again further on.
        moves.budget.spend(world.0.len() + moves.story.flag_count)?;
        world.copy_changes(moves.story, &model.before, &model.after);
        if has_thing_inside_itself(moves, &world) {
            break;
        }
    }
    Ok(barriers)
}

/// Whatever it holds is left behind in its place.
fn take_out_of_play(moves: &Moves, world: &mut World, thing: ThingId) {
    let spot = world.spot(thing);
    if spot == Spot::Nowhere {
        return;
    }
    let contents: Vec<ThingId> = moves.scene(world).contents(Spot::Thing(thing)).collect();
    for inner in contents {
        world.set(Variable::spot(inner), spot.code());
    }
    world.set(Variable::spot(thing), Spot::Nowhere.code());
}

/// No play can lead to such a world, but mixing two of them can, and the engine would never get to the outside of it.
fn has_thing_inside_itself(moves: &Moves, world: &World) -> bool {
    let count = moves.story.changeable;
    let outward = |thing| world.outward(thing).inspect(|_| moves.budget.charge(1));
    (0..count).any(|thing| outward(thing).nth(count).is_some())
}

/// The portable things that a step sets a rule off with. Taking a thing away altogether cannot show that it is needed,
/// if what the story asks for is that it has gone.
fn things_used(moves: &Moves, step: &Step) -> Vec<ThingId> {
    let is_fetching = matches!(moves.story.verb_kind(step.action), VerbKind::Take | VerbKind::Open | VerbKind::Examine);
    if is_fetching || step.fired.is_empty() {
        return Vec::new();
    }
    let scene = moves.scene(&step.before);
    let is_with_another = step.action.nouns[1].is_some();
    let is_used =
        |&thing: &ThingId| scene.thing(thing).is(Attribute::Portable) && (is_with_another || scene.is_carried(thing));
    step.action.nouns.into_iter().flatten().filter(is_used).collect()
}
