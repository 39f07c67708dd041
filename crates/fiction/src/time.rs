//! What time does at the end of a turn: people take a step, and timed rules count.

use crate::observer::Observer;
use crate::reply::Reply;
use crate::story::{Amount, Effect, Movement, Occasion, PlaceId, ReplyKey, Spot, Text, ThingId, Tick};
use crate::turn::StoryTurn;

impl StoryTurn<'_> {
    /// Settles a new world. A delay whose conditions hold from the start is counted from there.
    pub fn begin(&mut self) {
        self.settle();
        for rule in &self.story.rules {
            if !self.has_reader() && !rule.has_effects() {
                continue;
            }
            let is_ready = self.scene().meets(&rule.conditions);
            if is_ready && let Occasion::Delay(timer) = rule.occasion {
                self.apply(Effect::Assign(timer, Amount::Just(1)));
            }
        }
    }

    pub fn pass_time(&mut self) {
        for &tick in &self.story.ticks {
            self.tick(tick);
        }
    }

    /// Does one of the things that time does. A search leaves out a rule that only speaks.
    pub fn tick(&mut self, tick: Tick) {
        if self.has_ended() {
            return;
        }
        match tick {
            Tick::Walk(walker) => self.walk(walker),
            Tick::Rule(rule) if self.has_reader() || self.story.rules[rule].has_effects() => self.count(rule),
            Tick::Rule(_) => {}
        }
    }

    fn count(&mut self, index: usize) {
        let rule = &self.story.rules[index];
        let Some(timer) = rule.timer() else { return };
        if !self.scene().meets(&rule.conditions) {
            return self.apply(Effect::Assign(timer, Amount::Just(0)));
        }
        let counted = self.scene().number(timer);
        let most = self.story.numbers[timer].high;
        let (is_due, next) = match rule.occasion {
            Occasion::Delay(_) => (counted + 1 == most, counted + 1),
            _ => (counted == most, (counted + 1) % (most + 1)),
        };
        self.apply(Effect::Assign(timer, Amount::Just(next)));
        if is_due {
            self.set_nouns([None; 2]);
            self.fire(index);
            self.settle();
            // A rule that ends its own spell can be set going again in the very next turn.
            if !self.scene().meets(&rule.conditions) {
                self.apply(Effect::Assign(timer, Amount::Just(0)));
            }
        }
    }

    fn walk(&mut self, walker: ThingId) {
        let Some(movement) = &self.story.things[walker].movement else { return };
        let Spot::Place(from) = self.scene().spot(walker) else { return };
        let is_following = movement.follows_if.as_ref().is_some_and(|conditions| self.scene().meets(conditions));
        let goal = if is_following { Some(self.scene().place()) } else { self.next_stop(movement, from) };
        let Some(goal) = goal.filter(|&goal| goal != from) else { return };
        self.charge(self.story.places.len() * 4);
        let exit = self.story.first_exit(from, goal);
        let to = exit.map_or(goal, |exit| exit.to);
        let is_told = self.has_reader() && !self.is_passing;
        if is_told && self.scene().can_see(walker) {
            let way = exit.map_or("away", |exit| exit.direction.name());
            self.announce(walker, &movement.leaves, ReplyKey::Leaves, way);
        }
        self.apply(Effect::Move(walker, Spot::Place(to)));
        if is_told && self.scene().can_see(walker) {
            let back = self.story.places[to].exits.iter().find(|exit| exit.to == from);
            let way = back.map_or("by".into(), |exit| exit.direction.arrival_phrase());
            if !is_following {
                self.announce(walker, &movement.arrives, ReplyKey::Arrives, &way);
            } else if movement.route.is_some() {
                // The story's own `arrives` text is about the route, so it does not suit following.
                self.announce(walker, &Text::default(), ReplyKey::Follows, &way);
            } else {
                self.announce(walker, &movement.arrives, ReplyKey::Follows, &way);
            }
        }
        self.settle();
    }

    /// The stop that a walker makes for: once they stand at one, the next.
    fn next_stop(&mut self, movement: &Movement, from: PlaceId) -> Option<PlaceId> {
        let (stops, counter) = movement.route.as_ref().filter(|_| self.scene().meets(&movement.walks_if))?;
        let stop = self.scene().number(*counter) as usize;
        let stop = if stops[stop] == from { (stop + 1) % stops.len() } else { stop };
        self.apply(Effect::Assign(*counter, Amount::Just(stop as i32)));
        Some(stops[stop])
    }

    fn announce(&mut self, walker: ThingId, own: &Text, stock: ReplyKey, way: &str) {
        self.set_nouns([Some(walker), None]);
        if let Observer::Reader(narration) = self.observer {
            narration.words.replace(way.into());
        }
        if own.is_empty() { _ = self.reply(Reply::stock(stock).about(walker).saying(way)) } else { self.tell(own) }
    }
}
