//! Carrying out one action: reach, obvious first steps, the story's rules, and what follows by itself.
//!
//! The game and the checker both play through this, the checker with the words turned off. Each command ends with
//! [`StoryTurn::pass_time`].

use parlour_core::budget::Budget;

use crate::length::MAX_REPLY_BYTES;
use crate::observer::Observer;
use crate::reply::{Reply, Wording};
use crate::scene::Scene;
use crate::story::{
    Action, Amount, Attribute, Blank, BlankKind, Effect, Fact, Occasion, ReplyKey, Story, Text, ThingId, VerbKind,
};
use crate::world::World;
use crate::world_editor::WorldEditor;

/// Automatic rules may set one another off this many times in a turn.
const MAX_CASCADE: usize = 100;
/// One turn may look at this many automatic rules in all, however many things it handles.
const MAX_EFFORT: usize = 200_000;

/// An action that was not carried out. The reason has been said.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refused;

/// Whether an action was carried out.
pub type ActionResult = Result<(), Refused>;

/// One turn of a story: the world that it changes, and what has been said and fired so far.
pub struct StoryTurn<'a> {
    pub story: &'a Story,
    pub world: World,
    pub observer: Observer<'a>,
    /// The paragraphs said so far, if a reader is listening.
    pub said: Vec<String>,
    /// Whether the story had only a stock refusal for something that it was asked to do.
    pub is_unanswered: bool,
    /// Whether what was asked for was so already, which need not stop the commands after it.
    pub is_so_already: bool,
    /// Whether the player is only passing through, and is not told who comes and goes.
    pub is_passing: bool,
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

impl<'a> StoryTurn<'a> {
    pub fn new(story: &'a Story, world: World, budget: &'a Budget, observer: Observer<'a>) -> Self {
        Self {
            story,
            world,
            observer,
            said: Vec::new(),
            is_unanswered: false,
            is_so_already: false,
            is_passing: false,
            fired: Vec::new(),
            runaway: None,
            verb: String::new(),
            budget,
            effort: 0,
            told_bytes: 0,
            points: 0,
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { story: self.story, world: &self.world, budget: self.budget, observer: self.observer }
    }

    pub fn apply(&mut self, effect: Effect) {
        WorldEditor { story: self.story, world: &mut self.world, budget: self.budget, observer: self.observer }
            .apply(effect);
    }

    /// Whether a reader is listening.
    pub fn has_reader(&self) -> bool {
        matches!(self.observer, Observer::Reader(_))
    }

    pub fn has_ended(&self) -> bool {
        self.scene().is_true(Fact::Ended)
    }

    pub fn charge(&self, steps: usize) {
        self.budget.charge(steps);
    }

    /// Does something to things that the player can see.
    pub fn act(&mut self, action: Action) -> ActionResult {
        let kind = self.story.verb_kind(action);
        let needs_touch = !matches!(kind, VerbKind::Examine | VerbKind::Ask);
        let mut things = action.nouns.into_iter().flatten();
        if needs_touch && let Some(barrier) = things.find_map(|thing| self.scene().barrier(thing)) {
            return self.refuse(Reply::stock(ReplyKey::Closed).about(barrier));
        }
        for thing in self.to_hold(action).into_iter().flatten() {
            if self.scene().is_loose(thing) {
                self.do_first(VerbKind::Take.on(thing), "taking")?;
            }
        }
        self.perform(action)
    }

    /// Takes an obvious step on the way to what was asked, and mentions it.
    pub fn do_first(&mut self, step: Action, doing: &str) -> ActionResult {
        let place = self.world.place();
        let fired = self.fired.len();
        let mark = self.said.len();
        self.say(|scene| {
            let thing = step.nouns[0].map(|thing| scene.the(thing)).unwrap_or_default();
            match step.nouns[1] {
                Some(tool) => format!("(first {doing} {thing} with {})", scene.the(tool)),
                None => format!("(first {doing} {thing})"),
            }
        });
        self.perform(step)?;
        if self.fired.len() == fired {
            self.said.truncate(mark + 1);
        }
        if self.world.place() == place && !self.has_ended() { Ok(()) } else { Err(Refused) }
    }

    /// Fires automatic rules until none has anything left to change. Points come last, so as to interrupt no tale.
    pub fn settle(&mut self) {
        self.cascade();
        let points = std::mem::take(&mut self.points);
        if points > 0 {
            self.say(|_| format!("[Your score goes up by {points}.]"));
        }
    }

    fn cascade(&mut self) {
        for _ in 0..MAX_CASCADE {
            self.effort += self.story.automatic.len();
            self.budget.charge(self.story.automatic.len());
            if self.story.automatic.is_empty() || self.has_ended() {
                return;
            }
            match self.story.automatic.iter().find(|&&rule| self.scene().is_due(rule)) {
                Some(&rule) if self.effort < MAX_EFFORT => self.fire(rule),
                Some(_) => break,
                None => return,
            }
        }
        self.runaway = self.fired.last().copied();
    }

    /// Says a paragraph, which is not even put together if nobody is listening.
    pub fn say(&mut self, words: impl FnOnce(Scene) -> String) {
        if self.has_reader() {
            let words = words(self.scene());
            if !words.is_empty() {
                self.said.push(words);
            }
        }
    }

    /// Says some of the story's own text, unless there is already more of it than a reply can show.
    pub fn tell(&mut self, text: &Text) {
        self.tell_of(text, &[]);
    }

    /// Says which things `{thing}` and `{other}` stand for from now on.
    pub fn set_nouns(&self, nouns: [Option<ThingId>; 2]) {
        if let Observer::Reader(narration) = self.observer {
            narration.nouns.set(nouns);
        }
    }

    /// Notes that someone has been talked to or asked about something, if the story cares.
    pub fn remember(&mut self, action: Action) {
        if let Some(&flag) = self.story.remembered.get(&action) {
            self.apply(Effect::Set(flag, true));
        }
    }

    /// Says that an action was carried out.
    pub fn reply(&mut self, reply: Reply) -> ActionResult {
        let verb = std::mem::take(&mut self.verb);
        self.say(|scene| scene.phrase(&reply, &verb));
        self.verb = verb;
        Ok(())
    }

    /// Says why an action was not carried out.
    pub fn refuse(&mut self, reply: Reply) -> ActionResult {
        self.is_so_already = matches!(reply.wording, Wording::Stock(ReplyKey::Already));
        self.reply(reply)?;
        Err(Refused)
    }

    /// Carries out a rule, whatever its occasion and conditions.
    pub fn fire(&mut self, index: usize) {
        let rule = &self.story.rules[index];
        if let Some(award) = rule.score
            && self.has_reader()
            && !self.world.flag(award.earned)
        {
            self.points += award.points;
        }
        self.tell_of(&rule.say, &rule.effects);
        self.fired.push(index);
    }

    /// A text's conditions see the world before the effects, as its rule's do.
    /// Its numbers are printed as they are after the effects.
    fn tell_of(&mut self, text: &Text, effects: &[Effect]) {
        let is_told = self.has_reader() && self.told_bytes <= MAX_REPLY_BYTES;
        let parts = if is_told { self.scene().choose(text) } else { Vec::new() };
        for &effect in effects {
            self.apply(effect);
        }
        if is_told {
            let words = self.scene().fill(&parts);
            self.told_bytes += words.len();
            self.say(|_| words);
        }
    }

    fn perform(&mut self, action: Action) -> ActionResult {
        let story = self.story;
        let place = self.world.place();
        if self.fire_all(action, Occasion::Before) {
            self.settle();
            if self.world.place() != place || self.has_ended() || !self.scene().can_see_things_of(action) {
                return Err(Refused);
            }
        }
        self.set_nouns(action.nouns);
        let done = match self.scene().answering_rule(action) {
            Some(rule) => {
                if story.verb_kind(action) == VerbKind::Examine
                    && let Some(thing) = action.nouns[0]
                {
                    self.tell(&story.things[thing].description);
                }
                self.fire_on(action, rule);
                self.remember(action);
                if story.rules[rule].has_effects() || story.verbs[action.verb].passive { Ok(()) } else { Err(Refused) }
            }
            None => {
                let done = self.do_stock_action(action);
                if done.is_ok() {
                    self.fire_all(action, Occasion::After);
                }
                done
            }
        };
        self.settle();
        done
    }

    /// Fires the rules that were ready for an occasion when it came, and says whether there were any.
    fn fire_all(&mut self, action: Action, occasion: Occasion) -> bool {
        if self.story.format < 2 {
            return false;
        }
        let ready: Vec<usize> = self.scene().ready_rules(action, occasion).collect();
        for &rule in &ready {
            if !self.has_ended() {
                self.set_nouns(action.nouns);
                self.fire_on(action, rule);
            }
        }
        !ready.is_empty()
    }

    /// A number that was typed is set before the rule's own effects.
    fn fire_on(&mut self, action: Action, rule: usize) {
        if let Some(value) = action.typed.and_then(|typed| typed.number)
            && let Some(trigger) = self.story.rules[rule].triggers.iter().find(|trigger| trigger.fits(action))
            && let Some(Blank { wants: BlankKind::Number { id, .. }, .. }) = trigger.blank
        {
            self.apply(Effect::Assign(id, Amount::Just(value)));
        }
        self.fire(rule);
    }

    /// The things that the player would pick up before doing this.
    fn to_hold(&self, action: Action) -> [Option<ThingId>; 2] {
        let [thing, other] = action.nouns;
        let is_tool = |&thing: &ThingId| !self.story.things[thing].is_holder();
        match self.story.verb_kind(action) {
            _ if action.typed.is_some() => [None; 2],
            VerbKind::Use | VerbKind::Reply if other.is_none() || !self.scene().can_work(action) => [None; 2],
            VerbKind::Read => [thing.filter(|&thing| !self.story.things[thing].writing.is_empty()), None],
            VerbKind::Wear => [thing.filter(|&thing| self.story.things[thing].is(Attribute::Wearable)), None],
            VerbKind::Put | VerbKind::Give | VerbKind::Show => [thing, None],
            VerbKind::Use => [thing.filter(is_tool), other.filter(is_tool)],
            VerbKind::Ask | VerbKind::Examine => [None; 2],
            _ if self.story.verbs[action.verb].link == "on" => [thing.filter(|_| other.is_some()), None],
            _ => [other.filter(is_tool), None],
        }
    }
}
