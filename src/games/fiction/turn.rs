//! Carrying out one action: reach, obvious first steps, the story's rules, and what follows by itself.
//!
//! The game and the checker both play through this, the checker with the words turned off.

use super::length::MAX_REPLY_BYTES;
use super::reply::Reply;
use super::scene::Scene;
use super::story::ReplyKey;
use super::story::{Action, Attribute, Deed, Effect, Spot, Story, Text, ThingId};
use super::world::World;
use crate::games::budget::Budget;

/// Automatic rules may set one another off this many times in a turn.
const MAX_CASCADE: usize = 100;
/// And one turn may look at this many of them in all, however many things it handles.
const MAX_EFFORT: usize = 200_000;

/// What it costs to allocate a world and free it again.
const COPYING_STEPS: usize = 10;

/// An action that was not carried out. The reason has been said.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refused;

/// Whether an action was carried out.
pub type Done = Result<(), Refused>;

/// A world being acted on.
pub struct Turn<'a> {
    pub story: &'a Story,
    pub world: World,
    /// The paragraphs said so far, unless nobody is listening.
    pub said: Option<Vec<String>>,
    /// The rules that have fired.
    pub fired: Vec<usize>,
    /// An automatic rule that would not stop firing.
    pub runaway: Option<usize>,
    /// The player's own word for the verb.
    pub verb: String,
    budget: &'a Budget,
    /// How many automatic rules have been looked at.
    effort: usize,
    /// How much of the story's own text has been said.
    told_bytes: usize,
    /// Points that have been earned, and not yet announced.
    points: u32,
}

impl<'a> Turn<'a> {
    /// A turn that says nothing, for a search.
    pub fn silent(story: &'a Story, world: World, budget: &'a Budget) -> Self {
        let (said, fired, runaway, verb) = (None, Vec::new(), None, String::new());
        Self { story, world, said, fired, runaway, verb, budget, effort: 0, told_bytes: 0, points: 0 }
    }

    /// A turn that a player is listening to.
    pub fn aloud(story: &'a Story, world: World, budget: &'a Budget) -> Self {
        Self { said: Some(Vec::new()), ..Self::silent(story, world, budget) }
    }

    /// How things stand just now.
    pub fn scene(&self) -> Scene<'_> {
        Scene { story: self.story, world: &self.world, budget: self.budget }
    }

    /// Does something to things that the player can see.
    pub fn act(&mut self, action: Action) -> Done {
        let deed = self.story.deed(action);
        let mut touched = action.nouns.into_iter().flatten().filter(|_| !matches!(deed, Deed::Examine | Deed::Ask));
        if let Some(barrier) = touched.find_map(|thing| self.scene().barrier(thing)) {
            return self.refuse(Reply::stock(ReplyKey::Closed).about(barrier));
        }
        for thing in self.to_hold(action).into_iter().flatten() {
            if self.scene().is_loose(thing) {
                self.first(Deed::Take.on(thing), "taking")?;
            }
        }
        self.perform(action)
    }

    /// Takes an obvious step on the way to what was asked, and mentions it.
    pub fn first(&mut self, step: Action, doing: &str) -> Done {
        let (place, fired, mark) = (self.world.place(), self.fired.len(), self.said.as_ref().map_or(0, Vec::len));
        self.say(|scene| {
            let [thing, tool] = step.nouns.map(|noun| noun.map(|noun| scene.the(noun)));
            format!(
                "(first {doing} {}{})",
                thing.unwrap_or_default(),
                tool.map(|it| format!(" with {it}")).unwrap_or_default()
            )
        });
        self.perform(step)?;
        if let Some(said) = self.said.as_mut().filter(|_| self.fired.len() == fired) {
            said.truncate(mark + 1);
        }
        if self.world.place() == place && self.world.ending().is_none() { Ok(()) } else { Err(Refused) }
    }

    /// Fires automatic rules until none has anything left to change. Points come last, so as to interrupt no tale.
    pub fn settle(&mut self) {
        self.cascade();
        if let points @ 1.. = std::mem::take(&mut self.points) {
            self.say(|_| format!("[Your score goes up by {points}.]"));
        }
    }

    fn cascade(&mut self) {
        for _ in 0..MAX_CASCADE {
            self.effort += self.story.automatic.len();
            self.budget.charge(self.story.automatic.len());
            let is_due =
                |&&rule: &&usize| self.scene().meets(&self.story.rules[rule].conditions) && self.would_change(rule);
            match self.story.automatic.iter().find(is_due).filter(|_| self.world.ending().is_none()) {
                Some(&rule) if self.effort < MAX_EFFORT => self.fire(rule),
                Some(_) => break,
                None => return,
            }
        }
        self.runaway = self.fired.last().copied();
    }

    /// Says a paragraph, which is not even put together if nobody is listening.
    pub fn say(&mut self, words: impl FnOnce(Scene) -> String) {
        if let Some(said) = &mut self.said {
            let words = words(Scene { story: self.story, world: &self.world, budget: self.budget });
            said.extend(Some(words).filter(|words| !words.is_empty()));
        }
    }

    /// Says some of the story's own text, unless there is already more of it than a reply can show.
    pub fn tell(&mut self, text: &Text) {
        if self.said.is_some() && self.told_bytes <= MAX_REPLY_BYTES {
            let words = self.scene().render(text);
            self.told_bytes += words.len();
            self.say(|_| words);
        }
    }

    /// Says that an action was carried out.
    pub fn reply(&mut self, reply: Reply) -> Done {
        let verb = std::mem::take(&mut self.verb);
        self.say(|scene| scene.phrase(&reply, &verb));
        self.verb = verb;
        Ok(())
    }

    /// Says why an action was not carried out.
    pub fn refuse(&mut self, reply: Reply) -> Done {
        self.reply(reply).and(Err(Refused))
    }

    fn perform(&mut self, action: Action) -> Done {
        let story = self.story;
        let done = match self.scene().answering_rule(action) {
            Some(rule) => {
                if story.deed(action) == Deed::Examine {
                    action.nouns[0].inspect(|&thing| self.tell(&story.things[thing].description));
                }
                self.fire(rule);
                if story.rules[rule].has_effects() || story.verbs[action.verb].passive { Ok(()) } else { Err(Refused) }
            }
            None => self.do_deed(action),
        };
        self.settle();
        done
    }

    fn fire(&mut self, index: usize) {
        let rule = &self.story.rules[index];
        self.tell(&rule.say);
        self.points += rule.score.filter(|&(_, earned)| !self.world.flag(earned)).map_or(0, |(points, _)| points);
        apply(&rule.effects, &mut self.world, self.budget);
        self.fired.push(index);
    }

    fn would_change(&self, rule: usize) -> bool {
        let mut after = self.world.clone();
        self.budget.charge(COPYING_STEPS + after.0.len() / 16);
        apply(&self.story.rules[rule].effects, &mut after, self.budget);
        after != self.world
    }

    /// The things that the player would pick up before doing this.
    fn to_hold(&self, action: Action) -> [Option<ThingId>; 2] {
        let [thing, other] = action.nouns;
        let is_tool = |&thing: &ThingId| !self.story.things[thing].is_holder();
        let can_work = || self.scene().rules_for(action).any(|rule| self.story.rules[rule].has_effects());
        match self.story.deed(action) {
            Deed::Use | Deed::Reply if other.is_none() || !can_work() => [None; 2],
            Deed::Read => [thing.filter(|&thing| !self.story.things[thing].writing.0.is_empty()), None],
            Deed::Wear => [thing.filter(|&thing| self.story.things[thing].is(Attribute::Wearable)), None],
            Deed::Put | Deed::Give | Deed::Show => [thing, None],
            Deed::Use => [thing.filter(is_tool), other.filter(is_tool)],
            Deed::Ask | Deed::Examine => [None; 2],
            _ if self.story.verbs[action.verb].link == "on" => [thing.filter(|_| other.is_some()), None],
            _ => [other.filter(is_tool), None],
        }
    }
}

fn apply(effects: &[Effect], world: &mut World, budget: &Budget) {
    for &effect in effects {
        // A thing goes into another only once it is known not to be around it, however many lie between.
        let depth = if let Effect::Move(_, Spot::Thing(holder)) = effect { world.outward(holder).count() } else { 0 };
        budget.charge(1 + 2 * depth);
        world.apply(effect);
    }
}
