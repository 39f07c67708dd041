//! Fitting things to a verb, and working out what the player is after when they put it loosely.

use std::ops::Range;

use super::nouns::Role;
use super::{ParseError, Parser};
use crate::reply::Reply;
use crate::story::grammar::Sentence;
use crate::story::{Action, Attribute, ReplyKey, Slot, Spot, State, ThingId, Verb, VerbId, VerbKind};
use crate::token::Token;
use crate::words;

impl Parser<'_> {
    pub(super) fn actions(&mut self, sentence: &Sentence) -> Result<Vec<Action>, ParseError> {
        let verb = &self.scene.story.verbs[sentence.verb];
        let nouns = sentence.nouns.clone();
        let bare = Action::bare(sentence.verb);
        if nouns.is_empty() || (verb.name == "answer" && !self.names_something(&self.words[nouns.clone()])) {
            return Ok(vec![self.without_things(bare, nouns)?]);
        }
        let (first, link, rest) = self.divide(nouns, verb.kind);
        let (link, second) = self.second_thing(verb, link, rest, !first.is_empty());
        if first.is_empty() {
            let thing = self.thing(second, Role { kind: verb.kind, verb: Some(sentence.verb), other: None })?;
            return Ok(vec![self.complete(Action { nouns: [Some(thing), None], ..bare })?]);
        }
        let other = if second.is_empty() { None } else { Some(self.thing(second.clone(), Role::ANY)?) };
        let from = other.filter(|_| verb.kind != VerbKind::Take || words::is_source(&link));
        let kind = if verb.kind == VerbKind::Remove && other.is_some() { VerbKind::Take } else { verb.kind };
        let things = self.things(first, Role { kind, verb: Some(sentence.verb), other: from })?;
        if kind == VerbKind::Use
            && other.is_none()
            && let [thing, tool] = things[..]
        {
            return Ok(vec![self.resolve(kind.with(thing, tool), "with")?]);
        }
        let other = match (&things[..], other) {
            (&[thing], Some(other)) if verb.kind != VerbKind::Reply => Some(self.partner(bare, thing, other, second)?),
            _ => other,
        };
        let action = |thing| match other {
            Some(other) if kind == VerbKind::Drop && !self.scene.has_rule(kind.with(thing, other)) => {
                self.resolve(VerbKind::Put.with(thing, other), &link)
            }
            Some(_) => self.resolve(Action { nouns: [Some(thing), other], ..bare }, &link),
            None => self.complete(Action { nouns: [Some(thing), None], ..bare }),
        };
        things.into_iter().map(action).collect()
    }

    /// The second thing, once the first is known. In "use the shed key on the shed", it is the door and not the key.
    fn partner(
        &self,
        bare: Action,
        thing: ThingId,
        guess: ThingId,
        phrase: Range<usize>,
    ) -> Result<ThingId, ParseError> {
        let scene = self.scene;
        let goes_with = |&other: &ThingId| {
            let has_rule = |verb| scene.has_rule(Action { verb, nouns: [Some(thing), Some(other)], ..bare });
            has_rule(bare.verb) || has_rule(VerbKind::Use as VerbId) || scene.thing(other).key == Some(thing)
        };
        let phrase = &self.words[phrase];
        let mut others = self.matching(phrase, &self.in_sight);
        others.retain(|&other| other != thing);
        if guess != thing {
            others.insert(0, guess);
        }
        if let Some(other) = others.iter().copied().find(goes_with).or(others.first().copied()) {
            return Ok(other);
        }
        // Only an adjective of the first thing has answered.
        match phrase.last().filter(|last| !scene.thing(thing).nouns.iter().any(|noun| *last == noun.as_str())) {
            Some(last) if !words::is_reserved(last.text()) && !last.text().is_empty() => {
                Err(self.refusal(Reply::stock(ReplyKey::NotHere).saying(last.text())))
            }
            _ => Ok(guess),
        }
    }

    /// The link and the words that matter, of all that comes after a command's first link. There may be none.
    fn second_thing(&self, verb: &Verb, link: String, rest: Range<usize>, has_first: bool) -> (String, Range<usize>) {
        let is_looking = matches!(verb.kind, VerbKind::Examine | VerbKind::Read);
        // What comes of "search the sacks for the crank" is up to the story.
        let only_says_why = matches!(link.as_str(), "for" | "about") && (is_looking || verb.name == "thank");
        // "take the coin from the very bottom"
        let may_only_say_where =
            is_looking || (verb.kind == VerbKind::Take && words::is_source(&link) && rest.len() > 1);
        if has_first && (only_says_why || (may_only_say_where && !self.could_name(rest.clone()))) {
            return (link, rest.end..rest.end);
        }
        // Of three things, where the first comes from matters least: "fish the coin out of the pond with the net".
        let is_from = words::is_from(&link) && verb.kind != VerbKind::Take;
        let matters = |word: &Token| (word == "with" && link != "with") || (is_from && word.is_link());
        let (link, rest) = match rest.clone().find(|&index| matters(&self.words[index])) {
            Some(later) => (self.words[later].text().into(), later + 1..rest.end),
            None => (link, rest),
        };
        // Otherwise a third thing only adds to what is plain: "fill the can with water from the river".
        let third =
            rest.clone().find(|&index| self.words[index].is_link() && !self.names_something(&self.words[rest.clone()]));
        (link, rest.start..third.unwrap_or(rest.end))
    }

    /// Whether some words are a pronoun, or end in a name of something in sight.
    fn could_name(&self, words: Range<usize>) -> bool {
        let Some(last) = self.words[words].last() else { return false };
        words::is_reserved(last.text()) || self.word_names_something(last)
    }

    /// The words for the first thing, the link, and the words for the second.
    fn divide(&self, nouns: Range<usize>, kind: VerbKind) -> (Range<usize>, String, Range<usize>) {
        let is_link = |index: usize| self.words[index].is_link() || self.words[index] == *"out";
        let links = nouns.clone().filter(|&index| is_link(index) && (index == 0 || !self.words[index - 1].is_except()));
        let is_one_name = self.names_something(&self.words[nouns.clone()]);
        let links: Vec<usize> = links.filter(|_| !is_one_name).collect();
        let after_a_name = links.iter().rev().find(|&&link| self.names_something(&self.words[nouns.start..link]));
        if let Some(&link) = after_a_name.or(links.first()) {
            let second = (link..nouns.end).find(|&index| !is_link(index)).unwrap_or(nouns.end);
            return (nouns.start..link, self.words[link].text().to_owned(), second..nouns.end);
        }
        // "give the cook the key"
        let is_recipient = |&split: &usize| match &self.words[nouns.start..split] {
            [article, .., last] if article == "the" && !last.is_article() && self.words[split] == *"the" => true,
            phrase if matches!(self.words[split].text(), "a" | "an" | "some") && self.names_something(phrase) => true,
            [pronoun] if pronoun == "him" || pronoun == "her" => true,
            phrase => self.matching(phrase, &self.in_sight).iter().any(|&thing| self.scene.thing(thing).is_person()),
        };
        let has_recipient = matches!(kind, VerbKind::Give | VerbKind::Show) && !is_one_name;
        match (nouns.start + 1..nouns.end).rev().find(is_recipient).filter(|_| has_recipient) {
            Some(split) => (split..nouns.end, "to".into(), nouns.start..split),
            None => (nouns.clone(), String::new(), nouns.end..nouns.end),
        }
    }

    fn without_things(&mut self, bare: Action, gap: Range<usize>) -> Result<Action, ParseError> {
        let verb = &self.scene.story.verbs[bare.verb];
        if verb.nouns == 0 || self.scene.has_rule(bare) {
            return Ok(bare);
        }
        if verb.kind == VerbKind::Talk {
            return Ok(VerbKind::Talk.on(self.listener(gap)?));
        }
        // "open the bin and look inside"
        let wants_the_last =
            self.verb.rsplit_once(' ').is_some_and(|(_, last)| matches!(last, "in" | "inside" | "under" | "behind"));
        // "turn the wheel", and then "keep turning"
        let is_repeated = self.sentence(&self.memory.last_command).is_some_and(|last| last.verb == bare.verb);
        if (wants_the_last || (is_repeated && verb.kind == VerbKind::Reply))
            && let Some(last) = self.memory.pronouns.it
            && self.scene.can_see(last)
        {
            self.assumptions.push(format!("({})", self.scene.the(last)));
            return Ok(Action { nouns: [Some(last), None], ..bare });
        }
        let verb = if self.verb == "x" { "examine" } else { &self.verb };
        Err(ParseError::Question { asked: format!("What do you want to {verb}?"), gap, choices: Vec::new() })
    }

    /// Settles an action on one thing: as it is, as something plainer, or with a second thing supplied.
    fn complete(&mut self, action: Action) -> Result<Action, ParseError> {
        let scene = self.scene;
        let verb = &self.scene.story.verbs[action.verb];
        let Some(id) = action.nouns[0].filter(|_| !self.scene.has_rule(action)) else { return Ok(action) };
        let thing = scene.thing(id);
        let tools = self.tools_for(action.verb, id);
        if let Some(question) = self.ask_to_fill_blank(action) {
            return Err(question);
        }
        if let Some(kind) = self.plainer_verb(verb.kind, id) {
            self.verb = scene.story.verbs[kind as usize].forms[0].join(" ");
            return Ok(kind.on(id));
        }
        if matches!(verb.kind, VerbKind::Give | VerbKind::Show) && thing.is_person() && !thing.is(Attribute::Portable) {
            self.words = Token::each(words::of(&self.verb));
            let gap = self.words.len()..self.words.len();
            self.words.extend(["to".into(), Token::Thing(id)]);
            let asked = format!("What do you want to {} {}?", self.verb, scene.the(id));
            return Err(ParseError::Question { asked, gap, choices: Vec::new() });
        }
        if matches!(verb.kind, VerbKind::Give | VerbKind::Show) {
            self.end_with("to");
            let person = self.listener(self.words.len()..self.words.len())?;
            return self.resolve(verb.kind.with(id, person), "to");
        }
        let needs_a_second_thing =
            verb.nouns >= 2 || verb.kind == VerbKind::Use || (verb.kind == VerbKind::Reply && !tools.is_empty());
        if !needs_a_second_thing {
            return Ok(action);
        }
        // A tool that the player holds is supplied; which tool suits which job is theirs to find out.
        let at_hand = |slot: &Slot| match *slot {
            Slot::Just(tool) if scene.thing(tool).is(Attribute::Secret) => None,
            Slot::Just(tool) if scene.is_in_hand(tool) || (verb.link != "with" && scene.can_see(tool)) => Some(tool),
            _ => None,
        };
        match tools.iter().find_map(at_hand).filter(|_| verb.kind != VerbKind::Use) {
            Some(tool) => {
                self.assumptions.push(format!("({} {})", verb.link, scene.the(tool)));
                Ok(Action { nouns: [Some(id), Some(tool)], ..action })
            }
            None => {
                let asked = format!("What do you want to {} {} {}?", self.verb, scene.the(id), verb.link);
                Err(self.ask_for_more(asked, &verb.link))
            }
        }
    }

    /// What "use" or "remove" comes to for a thing of this kind, as it is just now.
    fn plainer_verb(&self, kind: VerbKind, id: ThingId) -> Option<VerbKind> {
        let scene = self.scene;
        let thing = scene.thing(id);
        match kind {
            VerbKind::Remove if scene.spot(id) != Spot::Worn && !scene.is_in_hand(id) => Some(VerbKind::Take),
            VerbKind::Use if thing.is(Attribute::Wearable) && scene.spot(id) != Spot::Worn => Some(VerbKind::Wear),
            VerbKind::Use if thing.is(Attribute::Switchable) => {
                Some(if scene.is(id, State::On) { VerbKind::SwitchOff } else { VerbKind::SwitchOn })
            }
            VerbKind::Use if !thing.writing.is_empty() => Some(VerbKind::Read),
            VerbKind::Use if scene.is_closed(id) => Some(VerbKind::Open),
            _ => None,
        }
    }

    /// The second things of the rules that can do something with this verb and this first thing.
    fn tools_for(&self, verb: VerbId, thing: ThingId) -> Vec<Slot> {
        let story = self.scene.story;
        let rules = story.rules_by_verb[verb].iter().map(|&rule| &story.rules[rule]).filter(|rule| rule.has_effects());
        let affordable = rules.take_while(|rule| self.scene.budget.spend(rule.triggers.len()).is_ok());
        let triggers = affordable.flat_map(|rule| &rule.triggers);
        triggers
            .filter(|trigger| trigger.verb == verb && trigger.slots[0] == Slot::Just(thing))
            .map(|trigger| trigger.slots[1])
            .collect()
    }

    /// Settles an action on two things. One that no rule names may be another way to say `use`, or a stock action.
    fn resolve(&mut self, action: Action, link: &str) -> Result<Action, ParseError> {
        let scene = self.scene;
        let verb = &self.scene.story.verbs[action.verb];
        // "fish the coin out of the mud" needs no tool if the coin is only lying there.
        if verb.kind == VerbKind::Reply
            && words::is_from(link)
            && let [Some(thing), Some(_)] = action.nouns
            && !scene.can_work(action)
        {
            let alone = Action { nouns: [Some(thing), None], ..action };
            return if scene.is_loose(thing) && !scene.can_work(alone) {
                Ok(VerbKind::Take.on(thing))
            } else {
                self.complete(alone)
            };
        }
        if scene.has_rule(action) {
            return Ok(action);
        }
        let [Some(thing), Some(other)] = action.nouns else { return Ok(action) };
        // "play a tune on the whistle", where the tune is another name for it.
        if thing == other && verb.kind == VerbKind::Reply {
            return self.complete(Action { nouns: [Some(thing), None], ..action });
        }

        let may_mean_use = verb.kind != VerbKind::Reply
            || verb.reply.is_none()
            || matches!(verb.name.as_str(), "pour" | "rub" | "fix" | "fill" | "touch" | "throw" | "pull");
        let has_lock = |lock: ThingId| scene.thing(lock).key.is_some();
        let is_person = |thing: ThingId| scene.thing(thing).is_person();
        let meant = match verb.kind {
            VerbKind::Take | VerbKind::Remove if words::is_source(link) => {
                // In "catch the star in the jar", the jar is the tool.
                if link == "in" && scene.can_work(VerbKind::Use.with(thing, other)) && scene.is_carried(other) {
                    return Ok(VerbKind::Use.with(thing, other));
                }
                let is_there = scene.spot(thing) == Spot::Thing(other) || !scene.thing(other).is_holder();
                let elsewhere =
                    Reply::template("{Thing} {is} not {words} {other}.").about(thing).and(other).saying("in or on");
                return if is_there { self.complete(VerbKind::Take.on(thing)) } else { Err(self.refusal(elsewhere)) };
            }
            VerbKind::Talk => VerbKind::Talk.on(thing),
            VerbKind::Examine | VerbKind::Read => Action { nouns: [Some(thing), None], ..action },
            VerbKind::Put if scene.thing(other).is_holder() => return self.put(thing, other, link),
            VerbKind::Show | VerbKind::Use if self.scene.has_rule(VerbKind::Give.with(thing, other)) => {
                VerbKind::Give.with(thing, other)
            }
            _ if may_mean_use && self.scene.has_rule(VerbKind::Use.with(thing, other)) => {
                VerbKind::Use.with(thing, other)
            }
            VerbKind::Open if has_lock(thing) && scene.thing(thing).key == Some(other) && scene.is_in_hand(other) => {
                VerbKind::Open.on(thing)
            }
            VerbKind::Open | VerbKind::Use if has_lock(thing) && !scene.thing(other).is_holder() => {
                VerbKind::Unlock.with(thing, other)
            }
            VerbKind::Use | VerbKind::Put
                if has_lock(other) && (scene.is(other, State::Locked) || !scene.thing(other).is_holder()) =>
            {
                VerbKind::Unlock.with(other, thing)
            }
            VerbKind::Use if is_person(other) => VerbKind::Give.with(thing, other),
            VerbKind::Use if scene.thing(other).is_holder() => VerbKind::Put.with(thing, other),
            VerbKind::Reply => return Err(self.refuse_or_suggest(action, link)),
            _ => action,
        };
        if meant != action {
            self.verb = scene.story.verbs[meant.verb].forms[0].join(" ");
        }
        Ok(meant)
    }

    fn put(&self, thing: ThingId, holder: ThingId, link: &str) -> Result<Action, ParseError> {
        let fits = match link {
            "in" | "into" | "inside" => self.scene.thing(holder).is(Attribute::Container),
            "on" | "onto" | "upon" => self.scene.thing(holder).is(Attribute::Supporter),
            _ => false,
        };
        let action = VerbKind::Put.with(thing, holder);
        let refusal = || self.refusal(Reply::stock(ReplyKey::CannotWith).about(thing).and(holder).saying(link));
        if fits || self.scene.has_rule(action) { Ok(action) } else { Err(refusal()) }
    }

    fn end_with(&mut self, link: &str) {
        if !self.words.last().is_some_and(Token::is_link) {
            self.words.push(link.into());
        }
    }

    pub(super) fn ask_for_more(&mut self, asked: String, link: &str) -> ParseError {
        self.end_with(link);
        ParseError::Question { asked, gap: self.words.len()..self.words.len(), choices: Vec::new() }
    }
}
