//! Putting the scene into words.

use crate::english;
use crate::observer::Observer;
use crate::reply::{Reply, Wording};
use crate::scene::Scene;
use crate::story::{Action, Attribute, Blank, ReplyKey, Spot, State, ThingId, VerbKind};
use crate::words::{alike, capitalised, link, listed};

/// What it costs to name a thing with its notes, apart from their length.
const STEPS_PER_NOTE: usize = 100;

impl Scene<'_> {
    /// A reply with its gaps filled. `verb` is the player's own word.
    pub fn phrase(self, reply: &Reply, verb: &str) -> String {
        /// A template can repeat a gap, so its length alone does not bound the reply's.
        const MAX_GAPS: usize = 20;
        let template = match reply.wording {
            Wording::Stock(key) => &self.story.voice[&key],
            Wording::Template(template) => template,
        };
        let thing = self.the_or_that(reply.thing);
        let other = self.the_or_that(reply.other);
        let mut parts = template.splitn(MAX_GAPS, '{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            text += &match part.split_once('}') {
                Some(("thing", rest)) => format!("{thing}{rest}"),
                Some(("Thing", rest)) => capitalised(&thing) + rest,
                Some(("other", rest)) => format!("{other}{rest}"),
                Some(("Other", rest)) => capitalised(&other) + rest,
                Some(("is", rest)) => format!("{}{rest}", reply.thing.map_or("is", |thing| self.to_be(thing))),
                Some(("s", rest)) if reply.thing.is_some_and(|thing| self.thing(thing).is(Attribute::Plural)) => {
                    rest.into()
                }
                Some(("s", rest)) => format!("s{rest}"),
                Some(("verb", rest)) => format!("{verb}{rest}"),
                Some(("words", rest)) => format!("{}{rest}", reply.words),
                _ => format!("{{{part}"),
            };
        }
        text
    }

    pub fn the_or_that(self, thing: Option<ThingId>) -> String {
        match thing {
            Some(thing) => self.the(thing),
            None => "that".into(),
        }
    }

    /// A thing's name, with "the" if it takes one.
    pub fn the(self, id: ThingId) -> String {
        if let Some(noun) = self.other_name(id) {
            return format!("the {noun}");
        }
        let thing = self.thing(id);
        let needs_none = thing.is(Attribute::Proper)
            || thing.name == "yourself"
            || thing.name.starts_with("the ")
            || thing.name.starts_with("your ");
        if needs_none { thing.name.clone() } else { format!("the {}", thing.name) }
    }

    /// The place's heading, its description if `in_full`, what lies about, and the ways out.
    pub fn surroundings(self, in_full: bool) -> Vec<String> {
        let place = &self.story.places[self.world.place()];
        let mut said = vec![format!("== {} ==", place.name)];
        if !self.is_lit() {
            said.push(self.phrase(&Reply::stock(ReplyKey::Dark), ""));
        } else {
            if in_full {
                said.push(self.recite(&place.description));
            }
            said.push(self.things_lying_about());
        }
        said.push(self.exits());
        said.retain(|paragraph| !paragraph.is_empty());
        said
    }

    /// The ways out, in a sentence.
    pub fn exits(self) -> String {
        let exits = &self.story.places[self.world.place()].exits;
        let names: Vec<String> = exits.iter().map(|exit| exit.direction.name().to_owned()).collect();
        if names.is_empty() {
            "There is no plain way out.".into()
        } else {
            format!("Ways out: {}.", listed(&names, "and"))
        }
    }

    /// What the player has in hand, in a sentence.
    pub fn inventory(self) -> String {
        let carried: Vec<String> = self.in_hand().map(|thing| self.with_notes(thing)).collect();
        if carried.is_empty() {
            return self.phrase(&Reply::stock(ReplyKey::BareHands), "");
        }
        format!("You are carrying {}.", listed(&carried, "and"))
    }

    /// A thing's description, anything written on it, its state, and what it holds.
    pub fn examination(self, id: ThingId) -> String {
        let thing = self.thing(id);
        let state = if thing.is(Attribute::Openable) {
            Some(if self.is_closed(id) { "closed" } else { "open" })
        } else if thing.is(Attribute::Switchable) {
            Some(if self.is(id, State::On) { "on" } else { "off" })
        } else {
            None
        };
        let mut parts = vec![self.recite(&thing.description), self.recite(&thing.writing)];
        if let Some(state) = state {
            parts.push(self.phrase(&Reply::template("{Thing} {is} {words}.").about(id).saying(state), ""));
        }
        parts.push(self.contents_sentence(id));
        parts.retain(|part| !part.is_empty());
        let text = parts.join(" ");
        if text.is_empty() { self.phrase(&Reply::stock(ReplyKey::NothingSpecial).about(id), "") } else { text }
    }

    /// What can be seen in or on a container or supporter, if anything.
    pub fn contents_sentence(self, holder: ThingId) -> String {
        let contents = self.seen_in(holder);
        if contents.is_empty() {
            return String::new();
        }
        let link = if self.thing(holder).is(Attribute::Container) { "In" } else { "On" };
        format!("{link} {} you see {}.", self.the(holder), listed(&contents, "and"))
    }

    /// The topics that a person has something to say about just now.
    pub fn open_topics(self, person: ThingId) -> impl Iterator<Item = ThingId> {
        self.thing(person).topics.iter().copied().filter(move |&topic| self.has_words(&self.thing(topic).description))
    }

    /// What is said when someone has nothing to say. It points to their topics only if there are some.
    pub fn no_answer_from(self, person: ThingId) -> Reply<'static> {
        let has_topics = self.open_topics(person).next().is_some();
        Reply::stock(if has_topics { ReplyKey::NoTopic } else { ReplyKey::NoTalk }).about(person)
    }

    /// An action as a player would type it.
    pub fn command(self, action: Action) -> String {
        let verb = &self.story.verbs[action.verb];
        if let Some(typed) = action.typed {
            let words = match (typed.secret, typed.number) {
                (Some(secret), _) => self.story.secrets[secret].join(" "),
                (None, Some(number)) => number.to_string(),
                (None, None) => "xyz".into(),
            };
            return self.command_with(action, &words);
        }
        let name = |thing: ThingId| self.thing(thing).name.to_lowercase();
        let is_onto = |other| verb.kind == VerbKind::Put && !self.thing(other).is(Attribute::Container);
        match (action.direction, action.nouns) {
            (Some(direction), _) => direction.name().to_owned(),
            (_, [Some(thing), Some(other)]) => {
                let link = if is_onto(other) { "on" } else { &verb.link };
                format!("{} {} {link} {}", verb.forms[0].join(" "), name(thing), name(other))
            }
            (_, [Some(thing), _]) => format!("{} {}", verb.forms[0].join(" "), name(thing)),
            _ => verb.forms[0].join(" "),
        }
    }

    /// An action as a player would type it, but with dots in place of its secret.
    pub fn masked_command(self, action: Action) -> String {
        if action.typed.is_some() {
            return self.command_with(action, "…");
        }
        let mut command = self.command(action);
        for id in action.nouns.into_iter().flatten() {
            let thing = self.thing(id);
            if thing.is(Attribute::Secret) {
                command = command.replace(&thing.name.to_lowercase(), "…");
            }
        }
        command
    }

    fn command_with(self, action: Action, words: &str) -> String {
        let mut triggers = self.rules_for(action).flat_map(|rule| &self.story.rules[rule].triggers);
        let blank = triggers.find(|trigger| trigger.fits(action)).and_then(|trigger| trigger.blank);
        let verb = self.story.verbs[action.verb].forms[0].join(" ");
        let thing = action.nouns[0].map(|thing| self.thing(thing));
        match (blank, thing.map(|thing| thing.name.to_lowercase())) {
            (Some(Blank { link, is_first: true, .. }), Some(thing)) => format!("{verb} {words} {link} {thing}"),
            (Some(Blank { link, .. }), Some(thing)) => format!("{verb} {thing} {link} {words}"),
            _ => format!("{verb} {words}"),
        }
    }

    fn things_lying_about(self) -> String {
        let mut sentences = Vec::new();
        let mut plain = Vec::new();
        for id in self.changeable().filter(|&id| self.is_present(id) && !self.is_carried(id)) {
            let thing = self.thing(id);
            let spot = self.spot(id);
            let is_unmoved = self.is_unmoved(id);
            if is_unmoved && !thing.here.is_empty() {
                sentences.extend([self.recite(&thing.here), self.contents_sentence(id)]);
            } else if thing.is(Attribute::Scenery) && is_unmoved {
                sentences.push(self.contents_sentence(id));
            } else if !matches!(spot, Spot::Thing(_)) {
                plain.push(self.with_notes(id));
            }
        }
        if !plain.is_empty() {
            sentences.push(format!("You can see {} here.", listed(&plain, "and")));
        }
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }

    fn seen_in(self, holder: ThingId) -> Vec<String> {
        let is_shown = self.thing(holder).is_holder() && !self.hides_contents(holder) && !self.budget.is_spent();
        self.contents(Spot::Thing(holder)).filter(|_| is_shown).map(|thing| self.with_notes(thing)).collect()
    }

    fn with_notes(self, id: ThingId) -> String {
        let thing = self.thing(id);
        let contents = self.seen_in(id);
        let name = if self.the(id) == thing.name {
            thing.name.clone()
        } else if thing.is(Attribute::Plural) {
            format!("some {}", thing.name)
        } else if thing.name.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) {
            format!("an {}", thing.name)
        } else {
            format!("a {}", thing.name)
        };
        let mut notes = Vec::new();
        if self.spot(id) == Spot::Worn {
            notes.push("worn".to_owned());
        }
        if self.is(id, State::On) {
            notes.push("on".to_owned());
        }
        if !contents.is_empty() {
            notes.push(format!("holding {}", listed(&contents, "and")));
        }
        // What is deep inside other things is copied into the note on each of them.
        self.budget.charge(STEPS_PER_NOTE + notes.iter().map(String::len).sum::<usize>() / 8);
        if notes.is_empty() { name } else { format!("{name} ({})", notes.join(", ")) }
    }

    /// The word that the player put between the command's two things.
    pub fn link_as_typed(self) -> Option<&'static str> {
        let Observer::Reader(narration) = self.observer else { return None };
        narration.command.borrow().iter().skip(2).find_map(|word| link(word))
    }

    /// The noun by which the player has just called some scenery, if that is not its first.
    fn other_name(self, id: ThingId) -> Option<String> {
        let Observer::Reader(narration) = self.observer else { return None };
        let thing = self.thing(id);
        let is_scenery =
            id >= self.story.changeable && !thing.is(Attribute::Topic) && !thing.nouns.iter().any(|noun| noun == "me");
        let command = narration.command.borrow();
        self.budget.charge(thing.nouns.len() * command.len());
        if !is_scenery {
            return None;
        }
        let as_typed = |noun: &String| command.iter().skip(1).find(|word| alike(word, noun));
        let typed = thing.nouns.iter().find_map(as_typed)?;
        let has_typed_first_noun = thing.nouns.first().and_then(as_typed).is_some();
        (english::is_word(typed) && !has_typed_first_noun).then(|| typed.clone())
    }

    fn to_be(self, thing: ThingId) -> &'static str {
        let by_other_name = self.other_name(thing).map(|noun| noun.ends_with('s') && !noun.ends_with("ss"));
        if by_other_name.unwrap_or(self.thing(thing).is(Attribute::Plural)) { "are" } else { "is" }
    }
}
