//! Loading what people do by themselves: walking, following, taking, giving and remembering.

use indexmap::IndexMap;

use super::Loader;
use super::source::{StorySource, ThingSource};
use crate::story::{
    Action, Condition, Effect, Fact, Flag, Movement, Occasion, Rule, Slot, Spot, Thing, Trigger, VerbKind,
};

impl Loader<'_> {
    /// Gives a thing its way of getting about. One that starts nowhere else starts at its first stop.
    pub(super) fn add_movement(&mut self, thing: &mut Thing, source: &ThingSource) {
        let Some(span) = source.route.as_ref().or(source.follows_if.as_ref()).map(|lines| lines.span()) else {
            let idle = [&source.arrives, &source.leaves].into_iter().flatten().map(|text| text.span());
            for span in idle.chain(source.walks_if.as_ref().map(|lines| lines.span())) {
                self.mistake(&span, "", "This is for someone who walks. Add `route` or `follows_if`.".into());
            }
            return;
        };
        let stops = self.each(&source.route, Self::place_id);
        if source.start.is_none()
            && let Some(&first) = stops.first()
        {
            thing.start = Spot::Place(first);
        }
        if thing.start == Spot::Home {
            self.mistake(&span, "", "Someone who walks is in one place at a time. Name just one in `in`.".into());
        }
        let name = format!("the route of {}", thing.name);
        let route = if stops.is_empty() {
            None
        } else {
            let next_stop = self.hidden_number(name, stops.len() as i32 - 1, thing.line);
            Some((stops, next_stop))
        };
        thing.movement = Some(Movement {
            route,
            walks_if: self.each(&source.walks_if, Self::condition),
            follows_if: source.follows_if.as_ref().map(|_| self.each(&source.follows_if, Self::condition)),
            arrives: self.prose(&source.arrives),
            leaves: self.prose(&source.leaves),
        });
    }

    /// The rules that `takes` and `gives` stand for. They come after the author's, which can so overrule them.
    pub(super) fn exchanges(&mut self, source: &StorySource) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (person, source) in source.things.values().enumerate() {
            let takes = source.takes.iter().map(|entry| (entry, true));
            let gives = source.gives.iter().map(|entry| (entry, false));
            for ((name, say), is_taken) in takes.chain(gives) {
                let Some(thing) = self.changeable_id(&name.span(), name.get_ref()) else { continue };
                let (kind, slot, fact, spot) = match is_taken {
                    true => (VerbKind::Give, Slot::Just(person), Fact::Has(thing), Spot::Thing(person)),
                    false => (VerbKind::Take, Slot::Empty, Fact::In(thing, Spot::Thing(person)), Spot::Held),
                };
                let slots = [Slot::Just(thing), slot];
                rules.push(Rule {
                    occasion: Occasion::Instead,
                    triggers: vec![Trigger { verb: kind as usize, slots, direction: None, blank: None }],
                    conditions: vec![Condition { fact, wanted: true }],
                    effects: vec![Effect::Move(thing, spot)],
                    say: self.text(&say.span(), say.get_ref()),
                    score: None,
                    nudge: None,
                    clue: None,
                    line: self.line(name.span().start),
                });
            }
        }
        rules
    }

    /// The action that sets each flag of `asked` and `talked to`.
    pub(super) fn remembered(&mut self) -> IndexMap<Action, Flag> {
        let mut remembered = IndexMap::new();
        for talk in std::mem::take(&mut self.talks) {
            let action = match &talk.topic {
                Some(id) => {
                    let Some(topic) = self.topic_id(&talk.span, talk.person, id) else { continue };
                    VerbKind::Ask.with(talk.person, topic)
                }
                None => VerbKind::Talk.on(talk.person),
            };
            remembered.insert(action, talk.flag);
        }
        remembered
    }
}
