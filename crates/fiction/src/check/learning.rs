//! Learning what every move does in every world, by playing it with the game's own code in a few.
//!
//! A move is played in one world, with a record of all that it asks. It does the same in every world that would give
//! the same answers. Those are struck off, and it is played in one of the rest, until none is left.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use parlour_core::budget::{Budget, Exhausted};

use super::encoding::Values;
use super::sets::{Set, SetResult};
use super::worlds::Worlds;
use crate::moves::{Moves, Waste};
use crate::observer::{Event, Observer, Trace};
use crate::story::{Action, Attribute, Fact, Spot, Story, ThingId};
use crate::turn::StoryTurn;
use crate::world::Variable;

/// Playing a move on the record, apart from what is charged as it is played.
const STEPS_PER_PLAY: usize = 1000;
/// What is kept of a change, and of each variable that it sets.
const BYTES_PER_CHANGE: usize = 200;
const BYTES_PER_WRITE: usize = 48;

/// Some variables, each with a new value.
pub type Writes = BTreeMap<Variable, u16>;

/// Something that can happen to a world.
pub struct Change {
    /// The worlds that it can happen to.
    pub from: Set,
    pub writes: Writes,
    pub waste: Waste,
}

impl Change {
    /// Adds the values that it sets to those that each variable can have.
    pub fn add_to(&self, values: &mut Values) {
        for (variable, &value) in &self.writes {
            if let Some(values) = values.get_mut(variable) {
                values.insert(value);
            }
        }
    }

    /// The portable holder that it puts something in.
    pub fn bag(&self, story: &Story) -> Option<ThingId> {
        for (&variable, &code) in &self.writes {
            let is_a_spot = variable.owner(story).is_some_and(|thing| variable == Variable::spot(thing));
            if is_a_spot
                && let Spot::Thing(holder) = Spot::of(code)
                && story.things[holder].is_bag()
            {
                return Some(holder);
            }
        }
        None
    }
}

/// All that can happen in one part of a turn.
#[derive(Default)]
pub struct Stage {
    pub changes: Vec<Change>,
    /// Each rule that can fire in it, and the worlds from which it does.
    pub firings: BTreeMap<usize, Set>,
    /// Each automatic rule that would not stop, and the worlds from which it would not.
    pub runaways: BTreeMap<usize, Set>,
}

/// All that can happen in a turn.
pub struct TurnModel {
    /// The player's choice of a move.
    pub acting: Stage,
    /// Each thing that time then does, which leaves no choice.
    pub ticking: Vec<Stage>,
}

/// One way for a move to go.
struct Case {
    /// The worlds from which it does, which are kept.
    from: Set,
    writes: Writes,
    fired: Vec<usize>,
    runaway: Option<usize>,
}

struct Learner<'w, 'a> {
    worlds: &'w mut Worlds<'a>,
    budget: &'w Budget,
    /// The worlds that a move can meet. What is learnt may be false of any others.
    possible: Set,
    /// The worlds in which each automatic rule is due.
    due: BTreeMap<usize, Set>,
}

impl TurnModel {
    pub fn learn(worlds: &mut Worlds, moves: &Moves) -> Result<Self, Exhausted> {
        let story = moves.story;
        let possible = worlds.well_formed()?;
        worlds.sets.keep(possible);
        let mut learner = Learner { worlds, budget: moves.budget, possible, due: BTreeMap::new() };
        learner.learn_when_rules_are_due()?;
        let mut acting = StageBuilder::default();
        for &(action, waste) in &moves.all {
            let choosable = learner.worlds.allowing(action)?;
            for case in learner.cases(choosable, |turn| _ = turn.act(action))? {
                acting.add(learner.worlds, moves.budget, case, waste)?;
            }
        }
        let mut ticking = Vec::new();
        for &tick in &story.ticks {
            let mut stage = StageBuilder::default();
            for case in learner.cases(Set::ALL, |turn| turn.tick(tick))? {
                stage.add(learner.worlds, moves.budget, case, Waste::None)?;
            }
            ticking.push(stage.into_stage());
        }
        ticking
            .retain(|stage| !stage.firings.is_empty() || stage.changes.iter().any(|change| !change.writes.is_empty()));
        let mut acting = acting.into_stage();
        acting.changes.retain(|change| !change.writes.is_empty() || !ticking.is_empty());
        Ok(Self { acting, ticking })
    }

    pub fn stages(&self) -> impl Iterator<Item = &Stage> {
        std::iter::once(&self.acting).chain(&self.ticking)
    }
}

impl Worlds<'_> {
    /// The worlds in which the story goes on, and the player can name an action's things.
    pub fn allowing(&mut self, action: Action) -> SetResult {
        let story = self.story;
        let mut allowing = self.going_on()?;
        for thing in action.nouns.into_iter().flatten() {
            if !story.things[thing].is(Attribute::Topic) {
                let seen = self.where_true(Fact::Seen(thing))?;
                allowing = self.sets.and(allowing, seen)?;
            }
        }
        Ok(allowing)
    }
}

impl Learner<'_, '_> {
    /// Between moves no automatic rule is due, unless the story has ended. That leaves fewer worlds to learn about.
    fn learn_when_rules_are_due(&mut self) -> Result<(), Exhausted> {
        let story = self.worlds.story;
        for &index in &story.automatic {
            let rule = &story.rules[index];
            let mut due = Set::NONE;
            let ready = self.worlds.meeting(&rule.conditions)?;
            for case in self.cases(ready, |turn| turn.fire(index))? {
                let unchanged = self.worlds.encoding.fixing(&mut self.worlds.sets, case.writes)?;
                let changed = self.worlds.sets.minus(case.from, unchanged)?;
                due = self.worlds.sets.or(due, changed)?;
            }
            self.due.insert(index, self.worlds.sets.keep(due));
        }
        let ended = self.worlds.where_true(Fact::Ended)?;
        let sets = &mut self.worlds.sets;
        let mut settled = self.possible;
        for &due in self.due.values() {
            settled = sets.minus(settled, due)?;
        }
        let over = sets.and(self.possible, ended)?;
        let possible = sets.or(settled, over)?;
        self.possible = sets.keep(possible);
        Ok(())
    }

    /// Every way that `play` can go in these worlds.
    fn cases(&mut self, among: Set, play: impl Fn(&mut StoryTurn)) -> Result<Vec<Case>, Exhausted> {
        let mut cases = Vec::new();
        let mut left = self.worlds.sets.and(self.possible, among)?;
        while left != Set::NONE {
            self.worlds.sets.spend(STEPS_PER_PLAY)?;
            self.budget.check_available(cases.len() * (BYTES_PER_CHANGE + 4 * BYTES_PER_WRITE))?;
            let world = self.worlds.encoding.pick(&self.worlds.sets, left)?;
            let trace = Trace::default();
            let mut turn = StoryTurn::new(self.worlds.story, world.clone(), self.budget, Observer::Checker(&trace));
            play(&mut turn);
            self.budget.check()?;
            let (from, writes) = self.generalise(among, trace.take())?;
            let played = self.worlds.encoding.only(&mut self.worlds.sets, &world)?;
            expect(self.worlds.sets.and(from, played)? == played, "a world gives the answers that it gave")?;
            left = self.worlds.sets.minus(left, from)?;
            cases.push(Case { from: self.worlds.sets.keep(from), writes, fired: turn.fired, runaway: turn.runaway });
            self.worlds.sets.sweep(&[left, among]);
        }
        Ok(cases)
    }

    /// The worlds that would give the answers on a record, and what is then done to them.
    fn generalise(&mut self, mut from: Set, record: Vec<Event>) -> Result<(Set, Writes), Exhausted> {
        let worlds = &mut *self.worlds;
        let mut writes = Writes::new();
        let mut written = Set::ALL;
        for event in record {
            worlds.sets.spend(20)?;
            let (asked, answer) = match event {
                Event::Wrote(variable, value) => {
                    writes.insert(variable, value);
                    written = worlds.encoding.fixing(&mut worlds.sets, writes.clone())?;
                    expect(written != Set::NONE, "a variable is set only to one of its values")?;
                    continue;
                }
                Event::Read(variable, value) => (worlds.having(variable, value)?, true),
                Event::Tested(ref conditions, answer) => (worlds.meeting(conditions)?, answer),
                Event::Due(rule, answer) => (self.due[&rule], answer),
            };
            // The question was put to the world as it had been changed by then.
            let before = worlds.sets.given(asked, written)?;
            let is_known_already = matches!(event, Event::Due(_, false)) && before == asked;
            if !is_known_already {
                from = if answer { worlds.sets.and(from, before)? } else { worlds.sets.minus(from, before)? };
            }
        }
        Ok((from, writes))
    }
}

/// If the engine and the checker should ever disagree, a test fails, and on a server nothing is proved.
fn expect(holds: bool, promise: &str) -> Result<(), Exhausted> {
    debug_assert!(holds, "{promise}");
    if holds { Ok(()) } else { Err(Exhausted) }
}

/// A stage whose cases are being merged by what they do.
#[derive(Default)]
struct StageBuilder {
    changes: IndexMap<(Writes, Waste), Set>,
    stage: Stage,
}

impl StageBuilder {
    fn add(&mut self, worlds: &mut Worlds, budget: &Budget, case: Case, waste: Waste) -> Result<(), Exhausted> {
        worlds.sets.release(case.from);
        let mut widen = |set: &mut Set| {
            worlds.sets.release(*set);
            let wider = worlds.sets.or(*set, case.from)?;
            *set = worlds.sets.keep(wider);
            Ok(())
        };
        for &rule in &case.fired {
            widen(self.stage.firings.entry(rule).or_default())?;
        }
        if let Some(rule) = case.runaway {
            return widen(self.stage.runaways.entry(rule).or_default());
        }
        let key = (case.writes, waste);
        if !self.changes.contains_key(&key) {
            budget.allocate(BYTES_PER_CHANGE + BYTES_PER_WRITE * key.0.len())?;
        }
        widen(self.changes.entry(key).or_default())
    }

    fn into_stage(self) -> Stage {
        let changes = self.changes.into_iter().map(|((writes, waste), from)| Change { from, writes, waste });
        Stage { changes: changes.collect(), ..self.stage }
    }
}
