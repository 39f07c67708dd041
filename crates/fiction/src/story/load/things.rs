//! Loading things, scenery and topics.

use std::collections::HashSet;

use toml::Spanned;

use super::mistakes::NameKind;
use super::source::{Prose, StorySource, Strings, Table, TextSource, ThingSource};
use super::{Loader, Span};
use crate::story::{Attribute, PlaceId, Spot, Thing, ThingId};
use crate::words;

/// Attributes that bring another with them, in an order that lets one lead to the next.
const IMPLIED: [(Attribute, Attribute); 7] = [
    (Attribute::Worn, Attribute::Wearable),
    (Attribute::Wearable, Attribute::Portable),
    (Attribute::Door, Attribute::Scenery),
    (Attribute::Door, Attribute::Openable),
    (Attribute::Locked, Attribute::Openable),
    (Attribute::Open, Attribute::Openable),
    (Attribute::On, Attribute::Switchable),
];
const MAX_NAMES: usize = 40;
const MAX_NAME_BYTES: usize = 100;

impl Loader<'_> {
    pub(super) fn add_things(&mut self, source: &StorySource) {
        self.things = source.things.iter().map(|(id, thing)| self.thing(id, thing)).collect();
        let mut names = HashSet::new();
        for (index, (id, thing)) in source.things.iter().enumerate() {
            self.things[index].topics = self.add_scenery(&thing.topics, Attribute::Topic);
            for &topic in &self.things[index].topics {
                let id = words::significant(&self.things[topic].name).join("_");
                self.topic_ids.entry(index).or_default().entry(id).or_insert(topic);
            }
            if !names.insert(words::significant(&self.things[index].name)) {
                let name = &self.things[index].name;
                self.mistake(&id.span(), "", format!("Two things are called “{name}”. Add an adjective to each."));
            }
            let holder = |&thing: &ThingId| self.things[thing].start.holder();
            if std::iter::successors(holder(&index), holder).take(self.changeable).any(|outer| outer == index) {
                self.mistake(&id.span(), "", format!("`{id}` starts inside itself. Change its `in`."));
            }
        }
    }

    /// Adds things that are only names and a description. The first name is the one shown, and the one for rules.
    pub(super) fn add_scenery(&mut self, source: &Table<Spanned<TextSource>>, kind: Attribute) -> Vec<ThingId> {
        let first = self.things.len();
        for (names, description) in source {
            let labels: Vec<&str> = names.get_ref().split(',').map(str::trim).collect();
            let mut thing = self.named(&names.span(), &labels);
            thing.description = self.text(&description.span(), description.get_ref());
            thing.grant(kind);
            let noun = thing.nouns.first().map_or("", String::as_str);
            if noun.ends_with('s') && !noun.ends_with("ss") {
                thing.grant(Attribute::Plural);
            }
            let id = words::significant(&thing.name).join("_");
            let index = self.things.len();
            let earlier = self.thing_ids.entry(id).or_insert(Some(index));
            if kind == Attribute::Scenery && earlier.is_some_and(|earlier| (self.changeable..index).contains(&earlier))
            {
                *earlier = None;
            }
            self.things.push(thing);
        }
        (first..self.things.len()).collect()
    }

    /// The player is scenery, wherever they go.
    pub(super) fn add_player(&mut self, description: &Prose) -> Option<ThingId> {
        let mut player = self.named(&description.as_ref()?.span(), &["yourself", "me", "myself", "self"]);
        player.description = self.prose(description);
        player.grant(Attribute::Scenery);
        player.grant(Attribute::Proper);
        self.thing_ids.entry("yourself".into()).or_insert(Some(self.things.len()));
        self.things.push(player);
        Some(self.things.len() - 1)
    }

    /// A door is in every place that has an exit through it.
    pub(super) fn add_door_to(&mut self, door: ThingId, place: PlaceId, span: &Span) {
        let thing = &mut self.things[door];
        thing.start = Spot::Home;
        thing.homes.push(place);
        if !thing.is(Attribute::Door) || thing.is(Attribute::Portable) {
            let message =
                format!("“{}” is used as a door. Give it `is = [\"door\"]`, and no way to be carried.", thing.name);
            self.mistake(span, "", message);
        }
    }

    pub(super) fn thing_id(&mut self, span: &Span, id: &str) -> Option<ThingId> {
        match self.thing_ids.get(id) {
            Some(&Some(thing)) => return Some(thing),
            Some(None) => self.mistake(span, id, format!("More than one bit of scenery is called `{id}`. Rename one.")),
            None => {
                return self.unknown(span, NameKind::Thing, id, |loader| loader.thing_ids.keys().cloned().collect());
            }
        }
        None
    }

    pub(super) fn changeable_id(&mut self, span: &Span, id: &str) -> Option<ThingId> {
        let thing = self.thing_id(span, id)?;
        if thing >= self.changeable {
            self.mistake(span, id, format!("`{id}` is scenery, which never changes. Move it under `[things]`."));
            return None;
        }
        Some(thing)
    }

    pub(super) fn spot(&mut self, span: &Span, id: &str) -> Option<Spot> {
        match id {
            "player" => Some(Spot::Held),
            "nowhere" => Some(Spot::Nowhere),
            _ if self.thing_ids.contains_key(id) && !self.place_ids.contains(id) => {
                self.changeable_id(span, id).map(Spot::Thing)
            }
            _ => {
                let known = |loader: &Self| loader.place_ids.iter().chain(loader.thing_ids.keys()).cloned().collect();
                self.place_ids
                    .get_index_of(id)
                    .or_else(|| self.unknown(span, NameKind::Spot, id, known))
                    .map(Spot::Place)
            }
        }
    }

    fn thing(&mut self, id: &Spanned<String>, source: &ThingSource) -> Thing {
        let name = source.name.clone().unwrap_or_else(|| id.get_ref().replace('_', " "));
        let others = source.words.iter().flat_map(Strings::all).flat_map(|names| names.split(','));
        let mut labels = vec![name.as_str()];
        labels.extend(others);
        let mut thing = self.named(&id.span(), &labels);
        thing.description = self.prose(&source.description);
        thing.here = self.prose(&source.here);
        thing.writing = self.prose(&source.text);
        thing.talk = self.prose(&source.talk);
        thing.key = source.key.as_ref().and_then(|key| self.changeable_id(&key.span(), key.get_ref()));
        if let Some(leads) = &source.leads {
            thing.leads = leads.get_ref().all().iter().filter_map(|way| self.direction(&leads.span(), way)).collect();
        }
        for &attribute in source.is.iter().flat_map(|attributes| attributes.all()) {
            thing.grant(attribute);
        }
        if thing.key.is_some() {
            thing.grant(Attribute::Openable);
        }
        for (attribute, implied) in IMPLIED {
            if thing.is(attribute) {
                thing.grant(implied);
            }
        }
        if let Some(start) = &source.start {
            self.set_start(&mut thing, &start.span(), start.get_ref().all());
        }
        if thing.is(Attribute::Worn) {
            thing.start = Spot::Worn;
        }
        self.add_movement(&mut thing, source);
        let trades = !source.takes.is_empty() || !source.gives.is_empty();
        let talks = self.format > 1 && source.talk.is_some();
        if trades || talks {
            thing.grant(Attribute::Person);
        }
        thing
    }

    fn set_start(&mut self, thing: &mut Thing, span: &Span, ids: &[String]) {
        thing.homes = match ids {
            [id] if id == "everywhere" => (0..self.place_ids.len()).collect(),
            [id] => {
                thing.start = self.spot(span, id).unwrap_or_default();
                return;
            }
            _ => ids.iter().filter_map(|id| self.place_id(span, id)).collect(),
        };
        thing.start = Spot::Home;
        if thing.is(Attribute::Portable) {
            self.mistake(span, "", "A portable thing starts in one place. Name just one.".into());
        }
    }

    fn named(&mut self, span: &Span, labels: &[&str]) -> Thing {
        let names: Vec<Vec<String>> = labels.iter().map(|label| words::significant(label)).collect();
        if labels.len() > MAX_NAMES
            || labels.iter().any(|label| label.len() > MAX_NAME_BYTES || label.contains(char::is_control))
        {
            self.mistake(
                span,
                "",
                format!("A thing can have {MAX_NAMES} names, each one line of up to {MAX_NAME_BYTES} bytes."),
            );
        }
        for (label, name) in labels.iter().zip(&names) {
            let is_divided = name.split(|word| words::is_and(word)).any(|part| part.is_empty())
                || name.iter().any(|word| words::divides(word) && !words::is_and(word));
            if is_divided || name.iter().all(|word| words::is_reserved(word)) {
                self.mistake(
                    span,
                    label,
                    format!("The name “{label}” is empty or has a reserved word. Choose another."),
                );
            }
        }
        self.joined_names.extend(names.iter().flat_map(|name| words::joined_pairs(name)));
        // In "jar of jam" the noun is the word before "of".
        let noun = |label: &&str| words::significant(label.split(" of ").next()?).pop();
        let name = labels[0].trim().to_owned();
        let nouns = labels.iter().filter_map(noun).collect();
        let words = names.iter().flatten().filter(|word| !words::is_and(word)).cloned().collect();
        Thing::named(name, words, nouns, self.line(span.start))
    }
}
