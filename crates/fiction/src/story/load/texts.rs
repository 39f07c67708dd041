//! Loading prose.

use super::source::{PassageSource, PassageTable, Prose, TextSource};
use super::{Loader, Span};
use crate::story::notes::suggestion;
use crate::story::{Gap, Order, Passage, Piece, Text, Words};

const MAX_VARYING_TEXTS: usize = 1000;

/// The gaps that are not numbers.
pub const GAPS: [(&str, Gap); 7] = [
    ("thing", Gap::Noun { index: 0, is_capitalised: false }),
    ("Thing", Gap::Noun { index: 0, is_capitalised: true }),
    ("other", Gap::Noun { index: 1, is_capitalised: false }),
    ("Other", Gap::Noun { index: 1, is_capitalised: true }),
    ("words", Gap::Words),
    ("way", Gap::Words),
    ("s", Gap::Plural),
];

impl Loader<'_> {
    /// A text that may be left out.
    pub(super) fn prose(&mut self, source: &Prose) -> Text {
        source.as_ref().map(|text| self.text(&text.span(), text.get_ref())).unwrap_or_default()
    }

    /// A text, with its conditions and gaps resolved.
    pub(super) fn text(&mut self, span: &Span, source: &TextSource) -> Text {
        let passage = |source: &PassageSource| match source {
            PassageSource::Plain(say) => Passage { say: vec![self.words(span, say)], ..Passage::default() },
            PassageSource::Table(table) => self.passage(span, table),
        };
        Text(source.all().iter().map(passage).collect())
    }

    fn passage(&mut self, span: &Span, source: &PassageTable) -> Passage {
        let lists =
            [(&source.first, Order::Stopping), (&source.cycle, Order::Cycling), (&source.random, Order::Random)];
        let lists: Vec<_> = lists.iter().filter_map(|(list, order)| Some((list.as_ref()?.all(), *order))).collect();
        let (say, order) = match (&lists[..], &source.say, &source.then) {
            ([], say, None) => (vec![say.clone().unwrap_or_default()], None),
            ([(first, Order::Stopping)], None, then) => {
                ([first, &[then.clone().unwrap_or_default()][..]].concat(), Some(Order::Stopping))
            }
            ([(list @ [_, ..], order)], None, None) => (list.to_vec(), Some(*order)),
            _ => {
                let message = "A part of a text has just one of `say`, `first` with `then`, `cycle` and `random`.";
                self.mistake(span, "", message.into());
                (vec![String::new()], None)
            }
        };
        let index = self.varying_texts;
        let varies = order.map(|order| (order, index));
        if let Some(order) = order {
            self.varying_texts += 1;
            self.has_random_text |= order == Order::Random;
            if index == MAX_VARYING_TEXTS {
                self.mistake(span, "", format!("A story can have {MAX_VARYING_TEXTS} texts that vary."));
            }
        }
        Passage {
            conditions: source
                .conditions
                .as_ref()
                .map(|conditions| self.conditions(span, conditions))
                .unwrap_or_default(),
            say: say.iter().map(|words| self.words(span, words)).collect(),
            varies,
            otherwise: self.words(span, &source.otherwise),
        }
    }

    /// Braces are plain text in format 1. In format 2, `{{` is.
    fn words(&mut self, span: &Span, source: &str) -> Words {
        let text = reflow(source);
        let mut words = Vec::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('{').filter(|_| self.format > 1) {
            words.push(Piece::Plain(before.into()));
            if let Some(after) = after.strip_prefix('{') {
                words.push(Piece::Plain("{".into()));
                rest = after;
            } else {
                let (name, after) = after.split_once('}').unwrap_or((after, ""));
                words.extend(self.gap(span, name).map(Piece::Gap));
                rest = after;
            }
        }
        if !rest.is_empty() {
            words.push(Piece::Plain(rest.into()));
        }
        words
    }

    fn gap_named(&self, name: &str) -> Option<Gap> {
        if let Some(&(_, gap)) = GAPS.iter().find(|(known, _)| *known == name) {
            return Some(gap);
        }
        if let Some(number) = self.number_ids.get_index_of(name) {
            return Some(Gap::Number(number));
        }
        let name = name.strip_suffix(" in words")?;
        self.number_ids.get_index_of(name).map(Gap::Spelt)
    }

    fn gap(&mut self, span: &Span, name: &str) -> Option<Gap> {
        let gap = self.gap_named(name);
        if gap.is_none() && self.has_room_for_mistakes() {
            let known = self.number_ids.iter().map(String::as_str).chain(GAPS.map(|(name, _)| name));
            let advice =
                suggestion(name, known).unwrap_or("Add it under `[numbers]`, or write `{{` for a brace.".into());
            let shown: String = name.chars().take(40).collect();
            self.mistake(span, name, format!("There is nothing to put in `{{{shown}}}`. {advice}"));
        }
        gap
    }
}

/// Joins the lines of each paragraph, so that authors can wrap their files as they please.
pub fn reflow(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ").replace(char::is_control, " ")).collect::<Vec<_>>().join("\n\n")
}
