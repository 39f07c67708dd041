//! Hints, found from the player's own world with the story's real rules.

mod guide;

pub use guide::{HINT_INDEX_ALLOWANCE, HintIndex};

use parlour_core::budget::{Allowance, Budget, Exhausted};

use crate::moves::{Breadth, Moves};
use crate::scene::Scene;
use crate::story::{Action, Outcome, Story};
use crate::world::World;

/// What one search for a way forward may use.
const SEARCH: Allowance = Allowance { steps: 50_000_000, bytes: 20 << 20 };

/// The answer is typed as one line, so it stops before it gets too long.
const MAX_ANSWER_CHARS: usize = 400;
const CANNOT_BE_WON: &str = "The story cannot be won from here. UNDO a few moves, or RESTART.";
const NO_WAY_FOUND: &str = "I can find no way to win from here. UNDO a few moves, or RESTART.";
const TOO_MANY_WAYS: &str = "There are too many possibilities here to see a way forward.";

/// Whether there is time for a line that asks for a hint, or is slow.
#[derive(Clone, Copy)]
pub enum TimeLimit<'a> {
    /// There is no time, so such a line is put off.
    Quick,
    /// There is time. A hint comes from the story's guide, if there is one.
    Slow(Option<&'a HintIndex>),
}

/// Three hints towards the next step forward.
#[derive(Default)]
pub struct Advice {
    /// The rule that they lead to, if it has hints or points.
    pub rule: Option<usize>,
    pub nudge: String,
    pub clue: String,
    pub commands: Vec<String>,
    /// A last command, less the secret that it needs. No hint gives that away.
    pub masked_command: Option<String>,
}

/// The actions that lead to a goal, or `None` if it has been shown that nothing does.
type Plan = Option<Vec<Action>>;

/// Advises on a shortest win or, when that is too far to see, on the nearest points.
pub fn advise(story: &Story, world: &World, guide: Option<&HintIndex>) -> Result<Advice, &'static str> {
    let score = world.score(story);
    let world = &world.logical_state(story);
    let is_won = |world: &World| world.ending() == Some(Outcome::Won);
    let gains = |world: &World| is_won(world) || world.ending().is_none() && world.score(story) > score;
    let advise_by = |find: &dyn Fn(&Moves) -> Result<Plan, Exhausted>| {
        let budget = Budget::new(SEARCH);
        let moves = Moves::of(story, &budget)?;
        let advice = find(&moves)?.map(|plan| first_stage(&moves, world.clone(), &plan));
        budget.check()?;
        Ok(advice)
    };
    if let Some(guide) = guide
        && let Ok(Some(advice)) = advise_by(&|moves| guide.way_forward(moves, world))
    {
        return Ok(advice);
    }
    let sensible = advise_by(&|moves| moves.search(world, Breadth::Sensible, is_won))
        .or_else(|Exhausted| advise_by(&|moves| moves.search(world, Breadth::Sensible, gains)));
    match sensible {
        Ok(Some(advice)) => Ok(advice),
        Ok(None) => match advise_by(&|moves| moves.search(world, Breadth::Whole, is_won)) {
            Ok(Some(advice)) => Ok(advice),
            Ok(None) => Err(CANNOT_BE_WON),
            Err(Exhausted) => Err(NO_WAY_FOUND),
        },
        Err(Exhausted) => Err(TOO_MANY_WAYS),
    }
}

/// The plan as far as its first rule that has hints or points.
fn first_stage(moves: &Moves, mut world: World, plan: &[Action]) -> Advice {
    let story = moves.story;
    let mut advice = Advice::default();
    let mut place = world.place();
    let mut answer_chars = 0;
    let mut has_fired = false;
    for &action in plan {
        let scene = moves.scene(&world);
        let command = scene.command(action);
        answer_chars += command.len() + ", then ".len();
        let has_room =
            advice.masked_command.is_none() && (advice.commands.is_empty() || answer_chars <= MAX_ANSWER_CHARS);
        if has_room && story.is_secret(action) {
            advice.masked_command = Some(scene.masked_command(action));
        } else if has_room {
            advice.commands.push(command);
        }
        // The engine's own hints are about the first step that sets a rule off.
        if !has_fired {
            place = world.place();
            advice.clue = stock_clue(scene, action);
        }
        let Ok(turn) = moves.play(&world, action) else { break };
        let is_milestone = |&rule: &usize| story.rules[rule].nudge.is_some() || story.rules[rule].score.is_some();
        advice.rule = turn.fired.iter().copied().find(is_milestone);
        has_fired |= !turn.fired.is_empty();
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

/// The clue for an action whose rule has none of its own.
fn stock_clue(scene: Scene, action: Action) -> String {
    if scene.story.is_secret(action) {
        "It needs the right word or number, which the story has somewhere.".into()
    } else if let Some(thing) = action.nouns[0] {
        format!("Think about {}.", scene.the(thing))
    } else if action.direction.is_some() {
        "Try the ways out of there.".into()
    } else if scene.story.verbs[action.verb].name == "wait" {
        "It is a matter of time.".into()
    } else {
        "It needs no thing, only the right verb.".into()
    }
}
