//! Fitting things to a verb, and working out what the player is after when they put it loosely.

use std::ops::Range;

use super::nouns::Role;
use super::{Parser, Trouble};
use crate::reply::Reply;
use crate::story::grammar::Sentence;
use crate::story::{Action, Attribute, Deed, ReplyKey, Slot, Spot, State, ThingId, Verb, VerbId};
use crate::token::Token;
use crate::words;

impl Parser<'_> {
    pub(super) fn actions(&mut self, sentence: &Sentence) -> Result<Vec<Action>, Trouble> {
        let (verb, nouns) = (&self.scene.story.verbs[sentence.verb], sentence.nouns.clone());
        let bare = Action::bare(sentence.verb);
        if nouns.is_empty() || verb.name == "answer" && !self.names_something(&self.words[nouns.clone()]) {
            return self.without_things(bare, nouns).map(|action| vec![action]);
        }
        let (first, link, rest) = self.divide(nouns, verb.deed);
        let (link, second) = self.second_thing(verb, link, rest, !first.is_empty());
        if first.is_empty() {
            let thing = self.thing(second, Role { deed: verb.deed, verb: Some(sentence.verb), other: None })?;
            return self.complete(Action { nouns: [Some(thing), None], ..bare }).map(|action| vec![action]);
        }
        let other = if second.is_empty() { None } else { Some(self.thing(second, Role::ANY)?) };
        let from = other.filter(|_| verb.deed != Deed::Take || words::is_source(&link));
        let deed = if verb.deed == Deed::Remove && other.is_some() { Deed::Take } else { verb.deed };
        let things = self.things(first, Role { deed, verb: Some(sentence.verb), other: from })?;
        if let (Deed::Use, &[thing, other], None) = (deed, &things[..], other) {
            return self.resolve(deed.with(thing, other), "with").map(|action| vec![action]);
        }
        let action = |thing| match other {
            Some(other) if deed == Deed::Drop && !self.scene.has_rule(deed.with(thing, other)) => {
                self.resolve(Deed::Put.with(thing, other), &link)
            }
            Some(_) => self.resolve(Action { nouns: [Some(thing), other], ..bare }, &link),
            None => self.complete(Action { nouns: [Some(thing), None], ..bare }),
        };
        things.into_iter().map(action).collect()
    }

    /// The link and the words that matter, of all that comes after a command's first link. There may be none.
    fn second_thing(&self, verb: &Verb, link: String, rest: Range<usize>, has_first: bool) -> (String, Range<usize>) {
        let is_looking = matches!(verb.deed, Deed::Examine | Deed::Read);
        // What comes of "search the sacks for the crank" is up to the story.
        let only_says_why = matches!(link.as_str(), "for" | "about") && (is_looking || verb.name == "thank");
        // "take the coin from the very bottom"
        let may_only_say_where = is_looking || verb.deed == Deed::Take && words::is_source(&link) && rest.len() > 1;
        if has_first && (only_says_why || may_only_say_where && !self.could_name(rest.clone())) {
            return (link, rest.end..rest.end);
        }
        // Of three things, where the first comes from matters least: "fish the coin out of the pond with the net".
        let is_from = words::is_from(&link) && verb.deed != Deed::Take;
        let matters = |word: &Token| word == "with" && link != "with" || is_from && word.is_link();
        let (link, rest) = match rest.clone().find(|&it| matters(&self.words[it])) {
            Some(later) => (self.words[later].text().into(), later + 1..rest.end),
            None => (link, rest),
        };
        // Otherwise a third thing only adds to what is plain: "fill the can with water from the river".
        let third =
            rest.clone().find(|&it| self.words[it].is_link() && !self.names_something(&self.words[rest.clone()]));
        (link, rest.start..third.unwrap_or(rest.end))
    }

    /// Whether some words are a pronoun, or end in a name of something in sight.
    fn could_name(&self, words: Range<usize>) -> bool {
        self.words[words]
            .last()
            .is_some_and(|last| words::is_reserved(last.text()) || self.names_something(std::slice::from_ref(last)))
    }

    /// The words for the first thing, the link, and the words for the second.
    fn divide(&self, nouns: Range<usize>, deed: Deed) -> (Range<usize>, String, Range<usize>) {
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
            phrase if matches!(self.words[split].text(), "a" | "an" | "some") && self.names_something(phrase) => true,
            [pronoun] if pronoun == "him" || pronoun == "her" => true,
            phrase => self.matching(phrase, &self.in_sight).iter().any(|&it| self.scene.thing(it).is_person()),
        };
        let may_turn = matches!(deed, Deed::Give | Deed::Show) && !is_one_name;
        match (nouns.start + 1..nouns.end).rev().find(is_recipient).filter(|_| may_turn) {
            Some(split) => (split..nouns.end, "to".into(), nouns.start..split),
            None => (nouns.clone(), String::new(), nouns.end..nouns.end),
        }
    }

    fn without_things(&mut self, bare: Action, gap: Range<usize>) -> Result<Action, Trouble> {
        let verb = &self.scene.story.verbs[bare.verb];
        if verb.nouns == 0 || self.scene.has_rule(bare) {
            return Ok(bare);
        }
        if verb.deed == Deed::Talk {
            return Ok(Deed::Talk.on(self.listener(gap)?));
        }
        // "open the bin and look inside"
        let wants_the_last =
            self.verb.rsplit_once(' ').is_some_and(|(_, last)| matches!(last, "in" | "inside" | "under" | "behind"));
        if let Some(it) = self.memory.pronouns.it.filter(|&it| wants_the_last && self.scene.can_see(it)) {
            self.assumptions.push(format!("({})", self.scene.the(it)));
            return Ok(Action { nouns: [Some(it), None], ..bare });
        }
        let verb = if self.verb == "x" { "examine" } else { &self.verb };
        Err(Trouble::Question { asked: format!("What do you want to {verb}?"), gap, choices: Vec::new() })
    }

    /// Settles an action on one thing: as it is, as something plainer, or with a second thing supplied.
    fn complete(&mut self, action: Action) -> Result<Action, Trouble> {
        let (scene, verb) = (self.scene, &self.scene.story.verbs[action.verb]);
        let Some(id) = action.nouns[0].filter(|_| !self.scene.has_rule(action)) else { return Ok(action) };
        let thing = scene.thing(id);
        let tools = self.tools_for(action.verb, id);
        if let Some(question) = self.ask_to_fill_blank(action) {
            return Err(question);
        }
        let plainer = match verb.deed {
            Deed::Remove if scene.spot(id) != Spot::Worn && !scene.is_in_hand(id) => Some(Deed::Take),
            Deed::Use if thing.is(Attribute::Wearable) && scene.spot(id) != Spot::Worn => Some(Deed::Wear),
            Deed::Use if thing.is(Attribute::Switchable) => {
                Some(if scene.is(id, State::On) { Deed::SwitchOff } else { Deed::SwitchOn })
            }
            Deed::Use if !thing.writing.0.is_empty() => Some(Deed::Read),
            Deed::Use if scene.is_shut(id) => Some(Deed::Open),
            _ => None,
        };
        if let Some(deed) = plainer {
            self.verb = scene.story.verbs[deed as usize].forms[0].join(" ");
            return Ok(deed.on(id));
        }
        if matches!(verb.deed, Deed::Give | Deed::Show) && thing.is_person() && !thing.is(Attribute::Portable) {
            self.words = Token::each(words::of(&self.verb));
            let gap = self.words.len()..self.words.len();
            self.words.extend(["to".into(), Token::Thing(id)]);
            let asked = format!("What do you want to {} {}?", self.verb, scene.the(id));
            return Err(Trouble::Question { asked, gap, choices: Vec::new() });
        }
        if matches!(verb.deed, Deed::Give | Deed::Show) {
            self.end_with("to");
            let person = self.listener(self.words.len()..self.words.len())?;
            return self.resolve(verb.deed.with(id, person), "to");
        }
        if verb.nouns < 2 && verb.deed != Deed::Use && (verb.deed != Deed::Reply || tools.is_empty()) {
            return Ok(action);
        }
        // A tool that the player holds is supplied; which tool suits which job is theirs to find out.
        let at_hand = |slot: &Slot| match *slot {
            Slot::Just(tool) if scene.thing(tool).is(Attribute::Secret) => None,
            Slot::Just(tool) if scene.is_in_hand(tool) || verb.link != "with" && scene.can_see(tool) => Some(tool),
            _ => None,
        };
        match tools.iter().find_map(at_hand).filter(|_| verb.deed != Deed::Use) {
            Some(tool) => {
                self.assumptions.push(format!("({} {})", verb.link, scene.the(tool)));
                Ok(Action { nouns: [Some(id), Some(tool)], ..action })
            }
            None => Err(self.ask_for_more(
                format!("What do you want to {} {} {}?", self.verb, scene.the(id), verb.link),
                &verb.link,
            )),
        }
    }

    /// The second things of the rules that can do something with this verb and this first thing.
    fn tools_for(&self, verb: VerbId, thing: ThingId) -> Vec<Slot> {
        let story = self.scene.story;
        let rules = story.rules_by_verb[verb].iter().map(|&rule| &story.rules[rule]).filter(|rule| rule.has_effects());
        let affordable = rules.take_while(|rule| self.scene.budget.spend(rule.triggers.len()).is_ok());
        let triggers = affordable.flat_map(|rule| &rule.triggers);
        triggers.filter(|it| it.verb == verb && it.slots[0] == Slot::Just(thing)).map(|it| it.slots[1]).collect()
    }

    /// Settles an action on two things. One that no rule names may be another way to say `use`, or a stock deed.
    fn resolve(&mut self, action: Action, link: &str) -> Result<Action, Trouble> {
        let (scene, verb) = (self.scene, &self.scene.story.verbs[action.verb]);
        // "fish the coin out of the mud" needs no tool if the coin is only lying there.
        if let (Deed::Reply, [Some(thing), Some(_)], true) = (verb.deed, action.nouns, words::is_from(link))
            && !scene.can_work(action)
        {
            let alone = Action { nouns: [Some(thing), None], ..action };
            return if scene.is_loose(thing) && !scene.can_work(alone) {
                Ok(Deed::Take.on(thing))
            } else {
                self.complete(alone)
            };
        }
        let ([Some(thing), Some(other)], false) = (action.nouns, self.scene.has_rule(action)) else {
            return Ok(action);
        };
        // "play a tune on the whistle", where the tune is another name for it.
        if thing == other && verb.deed == Deed::Reply {
            return self.complete(Action { nouns: [Some(thing), None], ..action });
        }

        let applies = verb.deed != Deed::Reply
            || verb.reply.is_none()
            || matches!(verb.name.as_str(), "pour" | "rub" | "fix" | "fill" | "touch" | "throw" | "pull");
        let has_lock = |lock: ThingId| scene.thing(lock).key.is_some();
        let is_person = |thing: ThingId| scene.thing(thing).is_person();
        let meant = match verb.deed {
            Deed::Take | Deed::Remove if words::is_source(link) => {
                // In "catch the star in the jar", the jar is the tool.
                if link == "in" && scene.can_work(Deed::Use.with(thing, other)) && scene.is_carried(other) {
                    return Ok(Deed::Use.with(thing, other));
                }
                let is_there = scene.spot(thing) == Spot::Thing(other) || !scene.thing(other).is_holder();
                let elsewhere =
                    Reply::template("{Thing} {is} not {words} {other}.").about(thing).and(other).saying("in or on");
                return if is_there { self.complete(Deed::Take.on(thing)) } else { Err(self.refusal(elsewhere)) };
            }
            Deed::Talk => Deed::Talk.on(thing),
            Deed::Examine | Deed::Read => Action { nouns: [Some(thing), None], ..action },
            Deed::Put if scene.thing(other).is_holder() => return self.put(thing, other, link),
            Deed::Show | Deed::Use if self.scene.has_rule(Deed::Give.with(thing, other)) => {
                Deed::Give.with(thing, other)
            }
            _ if applies && self.scene.has_rule(Deed::Use.with(thing, other)) => Deed::Use.with(thing, other),
            Deed::Open if has_lock(thing) && scene.thing(thing).key == Some(other) && scene.is_in_hand(other) => {
                Deed::Open.on(thing)
            }
            Deed::Open | Deed::Use if has_lock(thing) && !scene.thing(other).is_holder() => {
                Deed::Unlock.with(thing, other)
            }
            Deed::Use | Deed::Put
                if has_lock(other) && (scene.is(other, State::Locked) || !scene.thing(other).is_holder()) =>
            {
                Deed::Unlock.with(other, thing)
            }
            Deed::Use if is_person(other) => Deed::Give.with(thing, other),
            Deed::Use if scene.thing(other).is_holder() => Deed::Put.with(thing, other),
            Deed::Reply => return Err(self.lead_on(action, link)),
            _ => action,
        };
        if meant != action {
            self.verb = scene.story.verbs[meant.verb].forms[0].join(" ");
        }
        Ok(meant)
    }

    fn put(&self, thing: ThingId, holder: ThingId, link: &str) -> Result<Action, Trouble> {
        let fits = match link {
            "in" | "into" | "inside" => self.scene.thing(holder).is(Attribute::Container),
            "on" | "onto" | "upon" => self.scene.thing(holder).is(Attribute::Supporter),
            _ => false,
        };
        let action = Deed::Put.with(thing, holder);
        let refusal = || self.refusal(Reply::stock(ReplyKey::CannotWith).about(thing).and(holder).saying(link));
        if fits || self.scene.has_rule(action) { Ok(action) } else { Err(refusal()) }
    }

    fn end_with(&mut self, link: &str) {
        if !self.words.last().is_some_and(Token::is_link) {
            self.words.push(link.into());
        }
    }

    pub(super) fn ask_for_more(&mut self, asked: String, link: &str) -> Trouble {
        self.end_with(link);
        Trouble::Question { asked, gap: self.words.len()..self.words.len(), choices: Vec::new() }
    }
}
