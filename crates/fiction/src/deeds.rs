//! What each verb does when no rule has anything to say.

use crate::direction::Direction;
use crate::reply::Reply;
use crate::story::{Action, Attribute, Deed, Effect, Fact, ReplyKey, Spot, State, ThingId};
use crate::turn::{Done, Refused, Turn};

impl Turn<'_> {
    /// Carries out an action that no rule has answered.
    pub(super) fn do_deed(&mut self, action: Action) -> Done {
        let (deed, [thing, other]) = (self.story.deed(action), action.nouns);
        if let Some(direction) = action.direction {
            return self.go(direction);
        }
        if action.typed.is_some() {
            return self.refuse(Reply::stock(ReplyKey::NoEffect));
        }
        if deed == Deed::Look {
            return Ok(());
        }
        let Some(thing) = thing else { return self.shrug(action) };
        match (deed, other) {
            (Deed::Take, None) => self.take(thing),
            (Deed::Drop, None) => self.drop(thing),
            (Deed::Put, Some(holder)) => self.put(thing, holder),
            (Deed::Open, None) => self.open(thing),
            (Deed::Close, None) => self.switch(thing, Attribute::Openable, State::Open, false, "closed"),
            (Deed::Lock | Deed::Unlock, key) => self.turn_key(thing, key, deed == Deed::Lock),
            (Deed::SwitchOn, None) => self.switch(thing, Attribute::Switchable, State::On, true, "on"),
            (Deed::SwitchOff, None) => self.switch(thing, Attribute::Switchable, State::On, false, "off"),
            (Deed::Wear, None) => self.dress(thing, Spot::Held, Spot::Worn),
            (Deed::Remove, None) => self.dress(thing, Spot::Worn, Spot::Held),
            (Deed::Examine | Deed::Read, _) => self.examine(thing, deed == Deed::Read),
            (Deed::Talk, _) => self.talk(thing, None).map(|()| self.remember(action)),
            (Deed::Ask, topic) => self.talk(thing, topic).map(|()| self.remember(action)),
            (Deed::Give | Deed::Show, Some(person)) => self.offer(thing, person),
            (Deed::Use, Some(other)) => self.give_up(Reply::stock(ReplyKey::NoUse).about(thing).and(other)),
            _ => self.shrug(action),
        }
    }

    fn shrug(&mut self, action: Action) -> Done {
        let verb = &self.story.verbs[action.verb];
        let link = self.scene().link_as_typed().unwrap_or(&verb.link);
        let reply = match (&verb.reply, action.nouns) {
            (_, [Some(thing), Some(other)]) => Reply::stock(ReplyKey::CannotWith).about(thing).and(other).saying(link),
            (Some(reply), [thing, _]) => Reply { thing, ..Reply::template(reply) },
            (None, [Some(thing), _]) => Reply::stock(ReplyKey::Cannot).about(thing),
            (None, _) => Reply::stock(ReplyKey::NothingTo),
        };
        if verb.passive { self.reply(reply) } else { self.give_up(reply) }
    }

    /// Refuses something that the author might have wanted to answer.
    fn give_up(&mut self, reply: Reply) -> Done {
        self.is_at_a_loss = true;
        self.refuse(reply)
    }

    fn go(&mut self, direction: Direction) -> Done {
        let Some(exit) = self.story.exit(self.scene().place(), direction) else { return self.no_exit() };
        if !self.scene().meets(&exit.conditions) {
            self.tell(&exit.otherwise);
            return if exit.otherwise.0.is_empty() { self.no_exit() } else { Err(Refused) };
        }
        if let Some(door) = exit.door.filter(|&door| self.scene().is_about(door)) {
            self.get_open(door)?;
        }
        self.tell(&exit.say);
        self.apply(Effect::Go(exit.to));
        Ok(())
    }

    fn no_exit(&mut self) -> Done {
        self.say(|scene| scene.phrase(&Reply::stock(ReplyKey::NoExit).saying(&scene.exits()), ""));
        Err(Refused)
    }

    fn take(&mut self, thing: ThingId) -> Done {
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

    fn drop(&mut self, thing: ThingId) -> Done {
        if self.scene().is_carried(thing) && self.scene().is_loose(thing) {
            self.first(Deed::Take.on(thing), "taking")?;
        }
        self.let_go(thing, Spot::Place(self.scene().place()))?;
        self.reply(Reply::stock(ReplyKey::Dropped).about(thing))
    }

    fn put(&mut self, thing: ThingId, holder: ThingId) -> Done {
        let target = &self.story.things[holder];
        if !target.is_holder() {
            return self.give_up(Reply::stock(ReplyKey::NoUse).about(thing).and(holder));
        }
        if self.scene().is_so(Fact::Within(holder, thing)) {
            return self.refuse(Reply::stock(ReplyKey::InsideItself).about(thing));
        }
        self.check_in_hand(thing)?;
        self.get_open(holder)?;
        if !self.scene().can_see(holder) {
            return self.refuse(Reply::stock(ReplyKey::TooDark));
        }
        self.let_go(thing, Spot::Thing(holder))?;
        let link = if target.is(Attribute::Container) { "in" } else { "on" };
        self.reply(Reply::stock(ReplyKey::Put).about(thing).and(holder).saying(link))
    }

    fn check_in_hand(&mut self, thing: ThingId) -> Done {
        match self.scene().keeper(thing) {
            Some(keeper) => self.refuse(Reply::stock(ReplyKey::Kept).about(thing).and(keeper)),
            None if self.scene().is_in_hand(thing) => Ok(()),
            None => self.refuse(Reply::stock(ReplyKey::NotHeld).about(thing)),
        }
    }

    fn let_go(&mut self, thing: ThingId, to: Spot) -> Done {
        self.check_in_hand(thing)?;
        if !self.story.things[thing].is(Attribute::Portable) {
            return self.refuse(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        if self.scene().is_so(Fact::In(thing, Spot::Worn)) {
            self.first(Deed::Remove.on(thing), "taking off")?;
        }
        self.check_in_hand(thing)?;
        self.apply(Effect::Move(thing, to));
        Ok(())
    }

    /// Opens a thing on the way to something else, if it is shut.
    fn get_open(&mut self, thing: ThingId) -> Done {
        if self.scene().is_shut(thing) {
            self.get_unlocked(thing)?;
        }
        if self.scene().is_shut(thing) {
            self.first(Deed::Open.on(thing), "opening")?;
        }
        if self.scene().is_shut(thing) { Err(Refused) } else { Ok(()) }
    }

    fn get_unlocked(&mut self, thing: ThingId) -> Done {
        if let Some(key) = self.held_key(thing).filter(|_| self.scene().is(thing, State::Locked)) {
            self.first(Deed::Unlock.with(thing, key), "unlocking")?;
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

    fn open(&mut self, thing: ThingId) -> Done {
        if self.scene().is(thing, State::Locked) {
            self.get_unlocked(thing)?;
            if !self.scene().is_shut(thing) {
                return Ok(());
            }
        }
        self.switch(thing, Attribute::Openable, State::Open, true, "open")?;
        self.say(|scene| scene.holdings(thing));
        Ok(())
    }

    fn switch(&mut self, thing: ThingId, needs: Attribute, state: State, value: bool, word: &str) -> Done {
        if !self.story.things[thing].is(needs) {
            return self.give_up(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        if self.scene().is(thing, state) == value {
            return self.refuse(Reply::stock(ReplyKey::Already).about(thing).saying(word));
        }
        self.apply(Effect::Set(state.of(thing), value));
        self.reply(Reply::stock(ReplyKey::Done).about(thing))
    }

    fn turn_key(&mut self, thing: ThingId, offered: Option<ThingId>, locking: bool) -> Done {
        let (fits, is_locked) = (self.story.things[thing].key, self.scene().is(thing, State::Locked));
        if fits.is_none() && !is_locked {
            return self.refuse(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        if is_locked == locking {
            return self.refuse(Reply::stock(ReplyKey::Already).about(thing).saying(if locking {
                "locked"
            } else {
                "unlocked"
            }));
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
            self.first(Deed::Close.on(thing), "closing")?;
        }
        if self.scene().is(thing, State::Open) {
            return Err(Refused);
        }
        self.apply(Effect::Set(State::Locked.of(thing), locking));
        let done = if locking { "You lock {thing} with {other}." } else { "You unlock {thing} with {other}." };
        self.reply(Reply::template(done).about(thing).and(key))
    }

    fn dress(&mut self, thing: ThingId, from: Spot, to: Spot) -> Done {
        if !self.story.things[thing].is(Attribute::Wearable) {
            return self.refuse(Reply::stock(ReplyKey::Cannot).about(thing));
        }
        self.check_in_hand(thing)?;
        if !self.scene().is_so(Fact::In(thing, from)) {
            return self.refuse(Reply::stock(ReplyKey::Already).about(thing).saying(if to == Spot::Worn {
                "on"
            } else {
                "off"
            }));
        }
        self.apply(Effect::Move(thing, to));
        self.reply(
            Reply::template(if to == Spot::Worn { "You put on {thing}." } else { "You take off {thing}." })
                .about(thing),
        )
    }

    fn examine(&mut self, thing: ThingId, reading: bool) -> Done {
        if !self.scene().is_lit() {
            return self.refuse(Reply::stock(ReplyKey::TooDark));
        }
        let writing = &self.story.things[thing].writing;
        if reading && !writing.0.is_empty() {
            self.tell(writing);
        } else {
            self.say(|scene| scene.close_look(thing));
        }
        Ok(())
    }

    fn talk(&mut self, person: ThingId, topic: Option<ThingId>) -> Done {
        if !self.story.things[person].is_person() {
            return self.refuse(Reply::stock(ReplyKey::NoAnswer).about(person));
        }
        let answer = topic.map_or(&self.story.things[person].talk, |topic| &self.story.things[topic].description);
        if !self.scene().has_words(answer) {
            self.is_at_a_loss = true;
            self.say(|scene| scene.phrase(&scene.no_answer_from(person), ""));
            return Err(Refused);
        }
        self.tell(answer);
        Ok(())
    }

    /// Someone who has no use for a thing may still have something to say about it.
    fn offer(&mut self, thing: ThingId, person: ThingId) -> Done {
        let things = &self.story.things;
        if !things[person].is_person() {
            return self.refuse(Reply::stock(ReplyKey::NoAnswer).about(person));
        }
        self.check_in_hand(thing)?;
        let is_about_it =
            |&&topic: &&ThingId| things[thing].nouns.first().is_some_and(|noun| things[topic].nouns.contains(noun));
        match things[person].topics.iter().find(is_about_it) {
            Some(&topic) if self.scene().has_words(&things[topic].description) => self.talk(person, Some(topic)),
            _ => self.give_up(Reply::stock(ReplyKey::NotWanted).about(thing).and(person)),
        }
    }
}
