//! Loading places and their exits.

use toml::Spanned;

use super::mistakes::NameKind;
use super::source::{ExitSource, GuardedExit, PlaceSource};
use super::{Loader, Span};
use crate::direction::Direction;
use crate::story::{Attribute, Exit, Place, PlaceId};
use crate::words;

impl Loader<'_> {
    pub(super) fn place(&mut self, id: &Spanned<String>, source: &PlaceSource) -> Place {
        let here = self.place_ids.get_index_of(id.get_ref()).unwrap_or_default();
        let name = source.name.clone().unwrap_or_else(|| words::capitalised(&id.get_ref().replace('_', " ")));
        self.joined_names.extend(words::joined_pairs(&words::significant(&name)));
        Place {
            name,
            description: self.prose(&source.description),
            dark: source.dark,
            exits: source.exits.iter().filter_map(|(way, exit)| self.exit(here, way, exit)).collect(),
            scenery: self.add_scenery(&source.scenery, Attribute::Scenery),
            line: self.line(source.description.as_ref().map_or(id.span(), Spanned::span).start),
        }
    }

    fn exit(&mut self, from: PlaceId, way: &Spanned<String>, source: &ExitSource) -> Option<Exit> {
        let span = &way.span();
        let exit = match source {
            ExitSource::Plain(to) => GuardedExit { to: Some(to.clone()), ..GuardedExit::default() },
            ExitSource::Guarded(exit) => (**exit).clone(),
        };
        let door = exit.door.and_then(|door| self.changeable_id(span, &door));
        if let Some(door) = door {
            self.add_door_to(door, from, span);
        }
        let otherwise = exit.otherwise.map(|text| self.text(span, &text)).unwrap_or_default();
        let say = exit.say.map(|text| self.text(span, &text)).unwrap_or_default();
        let conditions = exit.conditions.map(|conditions| self.conditions(span, &conditions)).unwrap_or_default();
        let direction = self.direction(span, way.get_ref());
        let to = self.place_id(span, &exit.to?);
        Some(Exit { direction: direction?, to: to?, door, conditions, otherwise, say, line: self.line(span.start) })
    }

    /// The direction that a word names, or a mistake.
    pub(super) fn direction(&mut self, span: &Span, word: &str) -> Option<Direction> {
        let known = |_: &Self| Direction::all().map(|direction| direction.name().to_owned()).collect();
        Direction::named(word).or_else(|| self.unknown(span, NameKind::Direction, word, known))
    }

    /// The place that a name stands for, or a mistake.
    pub(super) fn place_id(&mut self, span: &Span, id: &str) -> Option<PlaceId> {
        let known = |loader: &Self| loader.place_ids.iter().cloned().collect();
        self.place_ids.get_index_of(id).or_else(|| self.unknown(span, NameKind::Place, id, known))
    }
}
