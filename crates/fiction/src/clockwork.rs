//! What time does at the end of a turn: people take a step, and timed rules count.

use crate::observer::Observer;
use crate::reply::Reply;
use crate::story::{Amount, Effect, Gait, Occasion, PlaceId, ReplyKey, Spot, Text, ThingId, Tick};
use crate::turn::Turn;

impl Turn<'_> {
    /// Settles a new world. A delay whose conditions hold from the start is counted from there.
    pub fn begin(&mut self) {
        self.settle();
        for rule in self.story.rules.iter().filter(|rule| self.is_heard() || rule.has_effects()).collect::<Vec<_>>() {
            if let (Occasion::Delay(timer), true) = (rule.occasion, self.scene().meets(&rule.conditions)) {
                self.apply(Effect::Assign(timer, Amount::Just(1)));
            }
        }
    }

    /// Lets one turn go by.
    pub fn pass_time(&mut self) {
        self.story.clockwork.iter().for_each(|&tick| self.tick(tick));
    }

    /// Does one of the things that time does. A search leaves out a rule that only speaks.
    pub fn tick(&mut self, tick: Tick) {
        if self.has_ended() {
            return;
        }
        match tick {
            Tick::Walk(walker) => self.walk(walker),
            Tick::Rule(rule) if self.is_heard() || self.story.rules[rule].has_effects() => self.count(rule),
            Tick::Rule(_) => {}
        }
    }

    fn count(&mut self, index: usize) {
        let rule = &self.story.rules[index];
        let Some(timer) = rule.timer() else { return };
        if !self.scene().meets(&rule.conditions) {
            return self.apply(Effect::Assign(timer, Amount::Just(0)));
        }
        let (counted, most) = (self.scene().number(timer), self.story.numbers[timer].high);
        let (is_due, next) = match rule.occasion {
            Occasion::Delay(_) => (counted + 1 == most, counted + 1),
            _ => (counted == most, (counted + 1) % (most + 1)),
        };
        self.apply(Effect::Assign(timer, Amount::Just(next)));
        if is_due {
            self.narrate([None; 2]);
            self.fire(index);
            self.settle();
            // A rule that ends its own spell can be set going again in the very next turn.
            if !self.scene().meets(&rule.conditions) {
                self.apply(Effect::Assign(timer, Amount::Just(0)));
            }
        }
    }

    fn walk(&mut self, walker: ThingId) {
        let Some(gait) = &self.story.things[walker].gait else { return };
        let Spot::Place(from) = self.scene().spot(walker) else { return };
        let is_following = gait.follows_if.as_ref().is_some_and(|conditions| self.scene().meets(conditions));
        let goal = if is_following { Some(self.scene().place()) } else { self.next_stop(gait, from) };
        let Some(goal) = goal.filter(|&goal| goal != from) else { return };
        self.charge(self.story.places.len() * 4);
        let exit = self.story.first_exit(from, goal);
        let (to, is_told) = (exit.map_or(goal, |exit| exit.to), self.is_heard() && !self.is_passing);
        if is_told && self.scene().can_see(walker) {
            let way = exit.map_or("away", |exit| exit.direction.name());
            self.announce(walker, &gait.leaves, ReplyKey::Leaves, way);
        }
        self.apply(Effect::Move(walker, Spot::Place(to)));
        if is_told && self.scene().can_see(walker) {
            let back = self.story.places[to].exits.iter().find(|exit| exit.to == from);
            let way = back.map_or("by".into(), |exit| exit.direction.whence());
            match is_following {
                true if gait.route.is_some() => self.announce(walker, &Text::default(), ReplyKey::Follows, &way),
                true => self.announce(walker, &gait.arrives, ReplyKey::Follows, &way),
                false => self.announce(walker, &gait.arrives, ReplyKey::Arrives, &way),
            }
        }
        self.settle();
    }

    /// The stop that a walker makes for: once they stand at one, the next.
    fn next_stop(&mut self, gait: &Gait, from: PlaceId) -> Option<PlaceId> {
        let (stops, counter) = gait.route.as_ref().filter(|_| self.scene().meets(&gait.walks_if))?;
        let stop = self.scene().number(*counter) as usize;
        let stop = if stops[stop] == from { (stop + 1) % stops.len() } else { stop };
        self.apply(Effect::Assign(*counter, Amount::Just(stop as i32)));
        Some(stops[stop])
    }

    fn announce(&mut self, walker: ThingId, own: &Text, stock: ReplyKey, way: &str) {
        self.narrate([Some(walker), None]);
        if let Observer::Reader(narration) = self.observer {
            narration.words.replace(way.into());
        }
        if own.0.is_empty() { _ = self.reply(Reply::stock(stock).about(walker).saying(way)) } else { self.tell(own) }
    }
}
