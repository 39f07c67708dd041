//! Loading numbers: the author's, and those that count turns, stops and endings.

use super::Loader;
use super::source::StorySource;
use super::texts::GAPS;
use crate::story::{Number, NumberId};

impl Loader<'_> {
    pub(super) fn add_numbers(&mut self, source: &StorySource) {
        for (id, number) in &source.numbers {
            let name = id.get_ref();
            let low = number.from;
            let high = number.to.unwrap_or(low);
            let start = number.start.unwrap_or(low);
            self.check_name(&id.span(), name);
            if !(low..=high).contains(&start) && number.to.is_some() {
                let message = format!("`{name}` needs `from` no more than `to`, and `start` between them.");
                self.mistake(&id.span(), "", message);
            }
            if GAPS.iter().any(|(gap, _)| gap == name) || name.starts_with(|letter: char| letter.is_ascii_digit()) {
                self.mistake(&id.span(), "", format!("`{name}` has another meaning. Call the number something else."));
            } else if self.thing_ids.contains_key(name) {
                self.mistake(&id.span(), "", format!("`{name}` is already a thing. Call the number `{name}_count`."));
            }
            self.number_ids.insert(name.clone());
            self.numbers.push(Number { name: format!("`{name}`"), low, high, start, line: self.line(id.span().start) });
        }
        self.ending_ids = source.endings.keys().map(|id| id.get_ref().clone()).collect();
        if let Some(first) = source.endings.keys().next() {
            let count = source.endings.len() as i32;
            let line = self.line(first.span().start);
            self.ending_number = Some(self.hidden_number("the ending".into(), count, line));
        }
    }

    /// A number of the engine's own, which starts at 0.
    pub(super) fn hidden_number(&mut self, name: String, high: i32, line: usize) -> NumberId {
        self.numbers.push(Number { name, low: 0, high, start: 0, line });
        self.numbers.len() - 1
    }
}
