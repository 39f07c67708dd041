//! What each verb does when no rule has anything to say.

use crate::direction::Direction;
use crate::reply::Reply;
use crate::story::{Action, Attribute, Effect, Fact, ReplyKey, Spot, State, ThingId, VerbKind};
use crate::turn::{ActionResult, Refused, StoryTurn};

impl StoryTurn<'_> {
    /// Carries out an action that no rule has answered.
    pub(super) fn do_stock_action(&mut self, action: Action) -> ActionResult {
        let kind = self.story.verb_kind(action);
        let [thing, other] = action.nouns;
        if let Some(direction) = action.direction {
            return self.go(direction);
        }
        if action.typed.is_some() {
            return self.refuse(Reply::stock(ReplyKey::NoEffect));
        }
        if kind == VerbKind::Look {
            return Ok(());
        }
        let Some(thing) = thing else { return self.reply_by_default(action) };
        match (kind, other) {
            (VerbKind::Take, None) => self.take(thing),
            (VerbKind::Drop, None) => self.drop(thing),
            (VerbKind::Put, Some(holder)) => self.put(thing, holder),
            (VerbKind::Open, None) => self.open(thing),
            (VerbKind::Close, None) => self.switch(thing, Attribute::Openable, State::Open, false, "closed"),
            (VerbKind::Lock | VerbKind::Unlock, key) => self.turn_key(thing, key, kind == VerbKind::Lock),
            (VerbKind::SwitchOn, None) => self.switch(thing, Attribute::Switchable, State::On, true, "on"),
            (VerbKind::SwitchOff, None) => self.switch(thing, Attribute::Switchable, State::On, false, "off"),
            (VerbKind::Wear, None) => self.dress(thing, Spot::Held, Spot::Worn),
            (VerbKind::Remove, None) => self.dress(thing, Spot::Worn, Spot::Held),
            (VerbKind::Examine | VerbKind::Read, _) => self.examine(thing, kind == VerbKind::Read),
            (VerbKind::Talk | VerbKind::Ask, topic) => {
                let topic = if kind == VerbKind::Ask { topic } else { None };
                self.talk(thing, topic)?;
                self.remember(action);
                Ok(())
            }
            (VerbKind::Give | VerbKind::Show, Some(person)) => self.offer(thing, person),
            (VerbKind::Use, Some(other)) => {
                self.refuse_as_unanswered(Reply::stock(ReplyKey::NoUse).about(thing).and(other))
            }
            _ => self.reply_by_default(action),
        }
    }

    fn reply_by_default(&mut self, action: Action) -> ActionResult {
        let verb = &self.story.verbs[action.verb];
        let link = self.scene().link_as_typed().unwrap_or(&verb.link);
        let reply = match (&verb.reply, action.nouns) {
            (_, [Some(thing), Some(other)]) => Reply::stock(ReplyKey::CannotWith).about(thing).and(other).saying(link),
            (Some(reply), [thing, _]) => Reply { thing, ..Reply::template(reply) },
            (None, [Some(thing), _]) => Reply::stock(ReplyKey::Cannot).about(thing),
            (None, _) => Reply::stock(ReplyKey::NothingTo),
        };
        if verb.passive { self.reply(reply) } else { self.refuse_as_unanswered(reply) }
    }

    /// Refuses something that the author might have wanted to answer.
    fn refuse_as_unanswered(&mut self, reply: Reply) -> ActionResult {
        self.is_unanswered = true;
        self.refuse(reply)
    }

    fn go(&mut self, direction: Direction) -> ActionResult {
        let Some(exit) = self.story.exit(self.scene().place(), direction) else { return self.no_exit() };
        if !self.scene().meets(&exit.conditions) {
            self.tell(&exit.otherwise);
            return if exit.otherwise.is_empty() { self.no_exit() } else { Err(Refused) };
        }
        if let Some(door) = exit.door.filter(|&door| self.scene().is_present(door)) {
            self.ensure_open(door)?;
        }
        self.tell(&exit.say);
        self.apply(Effect::Go(exit.to));
        Ok(())
    }

    fn no_exit(&mut self) -> ActionResult {
        self.say(|scene| scene.phrase(&Reply::stock(ReplyKey::NoExit).saying(&scene.exits()), ""));
        Err(Refused)
    }

    fn take(&mut self, thing: ThingId) -> ActionResult {
        if self.scene().is_in_hand(thing) {
            return self.refuse(Reply::stock(ReplyKey::Already).about(thing).saying("yours"));
        }
        if !self.story.things[thing].is(Attribute::Portable) {
            return self.refuse(Reply::stock(ReplyKey::Fixed).about(thing));
        }
        if let Some(keeper) = self.scene().keeper(thing) {
            return self.refuse(Reply::stock(ReplyKey::Kept).about(thing).and(keeper));
        }
        self.apply(Effect::Move(thing, Spot::Held));
        self.reply(Reply::stock(ReplyKey::Taken).about(thing))
    }

    fn drop(&mut self, thing: ThingId) -> ActionResult {
        if self.scene().is_carried(thing) && self.scene().is_loose(thing) {
            self.do_first(VerbKind::Take.on(thing), "taking")?;
        }
        self.move_from_hand(thing, Spot::Place(self.scene().place()))?;
        self.reply(Reply::stock(ReplyKey::Dropped).about(thing))
    }

    fn put(&mut self, thing: ThingId, holder: ThingId) -> ActionResult {
        let target = &self.story.things[holder];
        if !target.is_holder() {
            return self.refuse_as_unanswered(Reply::stock(ReplyKey::NoUse).about(thing).and(holder));
        }
        if self.scene().is_true(Fact::Within(holder, thing)) {
            return self.refuse(Reply::stock(ReplyKey::InsideItself).about(thing));
        }
        self.check_in_hand(thing)?;
        self.ensure_open(holder)?;
        if !self.scene().can_see(holder) {
            return self.refuse(Reply::stock(ReplyKey::TooDark));
        }
        self.move_from_hand(thing, Spot::Thing(holder))?;
        let link = if target.is(Attribute::Container) { "in" } else { "on" };
        self.reply(Reply::stock(ReplyKey::Put).about(thing).and(holder).saying(link))
    }

    fn check_in_hand(&mut self, thing: ThingId) -> ActionResult {
        match self.scene().keeper(thing) {
            Some(keeper) => self.refuse(Reply::stock(ReplyKey::Kept).about(thing).and(keeper)),
            None if self.scene().is_in_hand(thing) => Ok(()),
            None => self.refuse(Reply::stock(ReplyKey::NotHeld).about(thing)),
        }
    }

    fn move_from_hand(&mut self, thing: ThingId, to: Spot) -> ActionResult {
        self.check_in_hand(thing)?;
        if !self.story.things[thing].is(Attribute::Portable) {
            return self.refuse(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        if self.scene().is_true(Fact::In(thing, Spot::Worn)) {
            self.do_first(VerbKind::Remove.on(thing), "taking off")?;
        }
        self.check_in_hand(thing)?;
        self.apply(Effect::Move(thing, to));
        Ok(())
    }

    /// Opens a thing on the way to something else, if it is shut.
    fn ensure_open(&mut self, thing: ThingId) -> ActionResult {
        if self.scene().is_closed(thing) {
            self.ensure_unlocked(thing)?;
        }
        if self.scene().is_closed(thing) {
            self.do_first(VerbKind::Open.on(thing), "opening")?;
        }
        if self.scene().is_closed(thing) { Err(Refused) } else { Ok(()) }
    }

    fn ensure_unlocked(&mut self, thing: ThingId) -> ActionResult {
        if let Some(key) = self.held_key(thing).filter(|_| self.scene().is(thing, State::Locked)) {
            self.do_first(VerbKind::Unlock.with(thing, key), "unlocking")?;
        }
        if self.scene().is(thing, State::Locked) {
            self.refuse(Reply::stock(ReplyKey::Locked).about(thing))
        } else {
            Ok(())
        }
    }

    fn held_key(&self, lock: ThingId) -> Option<ThingId> {
        self.story.things[lock].key.filter(|&key| self.scene().is_in_hand(key))
    }

    fn open(&mut self, thing: ThingId) -> ActionResult {
        if self.scene().is(thing, State::Locked) {
            self.ensure_unlocked(thing)?;
            if !self.scene().is_closed(thing) {
                return Ok(());
            }
        }
        self.switch(thing, Attribute::Openable, State::Open, true, "open")?;
        self.say(|scene| scene.contents_sentence(thing));
        Ok(())
    }

    fn switch(&mut self, thing: ThingId, needs: Attribute, state: State, value: bool, word: &str) -> ActionResult {
        if !self.story.things[thing].is(needs) {
            return self.refuse_as_unanswered(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        if self.scene().is(thing, state) == value {
            return self.refuse(Reply::stock(ReplyKey::Already).about(thing).saying(word));
        }
        self.apply(Effect::Set(state.of(thing), value));
        self.reply(Reply::stock(ReplyKey::Done).about(thing))
    }

    fn turn_key(&mut self, thing: ThingId, offered: Option<ThingId>, locking: bool) -> ActionResult {
        let fits = self.story.things[thing].key;
        let is_locked = self.scene().is(thing, State::Locked);
        if fits.is_none() && !is_locked {
            return self.refuse(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        if is_locked == locking {
            let state = if locking { "locked" } else { "unlocked" };
            return self.refuse(Reply::stock(ReplyKey::Already).about(thing).saying(state));
        }
        let key = match offered.or(self.held_key(thing)) {
            None => return self.refuse(Reply::stock(ReplyKey::NoKey).about(thing)),
            Some(key) if Some(key) != fits => {
                return self.refuse(Reply::stock(ReplyKey::WrongKey).about(thing).and(key));
            }
            Some(key) => key,
        };
        self.check_in_hand(key)?;
        if self.scene().is(thing, State::Open) {
            self.do_first(VerbKind::Close.on(thing), "closing")?;
        }
        if self.scene().is(thing, State::Open) {
            return Err(Refused);
        }
        self.apply(Effect::Set(State::Locked.of(thing), locking));
        let done = if locking { "You lock {thing} with {other}." } else { "You unlock {thing} with {other}." };
        self.reply(Reply::template(done).about(thing).and(key))
    }

    fn dress(&mut self, thing: ThingId, from: Spot, to: Spot) -> ActionResult {
        if !self.story.things[thing].is(Attribute::Wearable) {
            return self.refuse(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        self.check_in_hand(thing)?;
        if !self.scene().is_true(Fact::In(thing, from)) {
            let state = if to == Spot::Worn { "on" } else { "off" };
            return self.refuse(Reply::stock(ReplyKey::Already).about(thing).saying(state));
        }
        self.apply(Effect::Move(thing, to));
        let template = if to == Spot::Worn { "You put on {thing}." } else { "You take off {thing}." };
        self.reply(Reply::template(template).about(thing))
    }

    fn examine(&mut self, thing: ThingId, reading: bool) -> ActionResult {
        if !self.scene().is_lit() {
            return self.refuse(Reply::stock(ReplyKey::TooDark));
        }
        let writing = &self.story.things[thing].writing;
        if reading && !writing.is_empty() {
            self.tell(writing);
        } else {
            self.say(|scene| scene.examination(thing));
        }
        Ok(())
    }

    fn talk(&mut self, person: ThingId, topic: Option<ThingId>) -> ActionResult {
        if !self.story.things[person].is_person() {
            return self.refuse(Reply::stock(ReplyKey::NoAnswer).about(person));
        }
        let answer = match topic {
            Some(topic) => &self.story.things[topic].description,
            None => &self.story.things[person].talk,
        };
        if !self.scene().has_words(answer) {
            self.is_unanswered = true;
            self.say(|scene| scene.phrase(&scene.no_answer_from(person), ""));
            return Err(Refused);
        }
        self.tell(answer);
        Ok(())
    }

    /// Someone who has no use for a thing may still have something to say about it.
    fn offer(&mut self, thing: ThingId, person: ThingId) -> ActionResult {
        let things = &self.story.things;
        if !things[person].is_person() {
            return self.refuse(Reply::stock(ReplyKey::NoAnswer).about(person));
        }
        self.check_in_hand(thing)?;
        let is_about_it =
            |&&topic: &&ThingId| things[thing].nouns.first().is_some_and(|noun| things[topic].nouns.contains(noun));
        match things[person].topics.iter().find(is_about_it) {
            Some(&topic) if self.scene().has_words(&things[topic].description) => self.talk(person, Some(topic)),
            _ => self.refuse_as_unanswered(Reply::stock(ReplyKey::NotWanted).about(thing).and(person)),
        }
    }
}
