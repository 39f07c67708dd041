//! Telling the author what is wrong, where, and what was probably meant.

use super::{Loader, Span};
use crate::english;
use crate::story::Note;
use crate::story::notes::suggestion;

const MAX_MISTAKES: usize = 200;
/// How far past the start of its key or table a mistake's culprit is looked for.
const REACH_BYTES: usize = 1000;

/// Words that authors try in conditions and effects, each with the format's own.
#[rustfmt::skip]
const OTHER_WORDS: [(&str, &str); 12] = [
    ("have", "has"), ("holding", "has"), ("carrying", "has"), ("wears", "wearing"), ("lit", "on"), ("shut", "closed"),
    ("unset", "clear"), ("reset", "clear"), ("delete", "remove"), ("destroy", "remove"), ("goto", "go"),
    ("turn", "switch"),
];

/// What a name in the file is meant to stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum NameKind {
    Place,
    Thing,
    /// A place or a thing.
    Spot,
    Flag,
    Number,
    Ending,
    Verb,
    Topic,
    Direction,
    Reply,
}

impl NameKind {
    fn name(self) -> &'static str {
        match self {
            Self::Place => "place",
            Self::Thing => "thing",
            Self::Spot => "place or thing",
            Self::Flag => "flag",
            Self::Number => "number",
            Self::Ending => "ending",
            Self::Verb => "verb",
            Self::Topic => "topic",
            Self::Direction => "direction",
            Self::Reply => "reply",
        }
    }

    fn how_to_add(self, name: &str) -> String {
        match self {
            Self::Place | Self::Spot => format!("Add `[places.{name}]`."),
            Self::Thing => format!("Add `[things.{name}]`, or add it to a place's `scenery`."),
            Self::Flag => format!("Add `set {name}` to a rule's `do`."),
            Self::Number => format!("Add `{name} = {{ from = 0, to = 10 }}` under `[numbers]`."),
            Self::Ending => format!("Add `{name} = \"…\"` under `[endings]`."),
            Self::Verb => format!("Add `{name} = []` under `[verbs]`."),
            Self::Topic => "Add it to that person's `topics`.".into(),
            Self::Direction => "Use a compass point, `up`, `down`, `in` or `out`.".into(),
            Self::Reply => "The reference lists the replies that a story can reword.".into(),
        }
    }
}

impl Loader<'_> {
    /// Reports a name that is not among the `known` ones. It returns nothing, for the caller to pass on.
    pub(super) fn unknown<T>(
        &mut self,
        span: &Span,
        kind: NameKind,
        name: &str,
        known: impl Fn(&Self) -> Vec<String>,
    ) -> Option<T> {
        if self.has_room_for_mistakes() {
            // A real word is a verb to add, and no slip for another.
            let may_be_typo = kind != NameKind::Verb || !english::is_word(name);
            let typo = || suggestion(name, known(self).iter().map(String::as_str)).filter(|_| may_be_typo);
            let advice = self.wrong_kind_advice(kind, name).or_else(typo).unwrap_or_else(|| kind.how_to_add(name));
            self.mistake(span, name, format!("There is no {} called `{name}`. {advice}", kind.name()));
        }
        None
    }

    /// Advice on a name that exists, but is of another kind.
    fn wrong_kind_advice(&self, wanted: NameKind, name: &str) -> Option<String> {
        let is_thing = self.thing_ids.contains_key(name);
        let is_place = self.place_ids.contains(name);
        let is_number = self.number_ids.contains(name);
        let called = |word: &str| {
            let answers = |thing: &usize| {
                self.things.get(*thing).is_some_and(|found| found.nouns.iter().any(|noun| noun == word))
            };
            self.thing_ids.iter().find(|(_, thing)| thing.as_ref().is_some_and(answers)).map(|(id, _)| id)
        };
        match wanted {
            NameKind::Flag if is_thing => Some(format!("It is a thing: write `has {name}` or `{name} in PLACE`.")),
            NameKind::Flag if is_place => Some(format!("It is a place: write `at {name}`.")),
            NameKind::Flag if is_number => Some(format!("It is a number: write `{name} > 0`, or `set {name} to 0`.")),
            NameKind::Place if is_thing => Some("It is a thing. Name the place where it is.".into()),
            NameKind::Thing if is_place => Some("It is a place. Name a thing, or some scenery.".into()),
            NameKind::Thing => called(name).map(|id| format!("The player may say so, but in the file it is `{id}`.")),
            _ => None,
        }
    }

    /// Reports a condition or an effect that cannot be read, with the likeliest one that can.
    pub(super) fn unreadable(&mut self, span: &Span, source: &str, kind: &str, examples: &str) {
        let correct = |word| OTHER_WORDS.iter().find(|(theirs, _)| *theirs == word).map_or(word, |(_, ours)| *ours);
        let corrected = source.split_whitespace().map(correct).collect::<Vec<_>>().join(" ");
        let is_corrected = !corrected.split(' ').eq(source.split_whitespace());
        let advice = if is_corrected && !corrected.is_empty() {
            format!("Did you mean `{corrected}`?")
        } else {
            format!("Write one such as {examples}.")
        };
        self.mistake(span, source, format!("`{source}` is not {kind}. {advice}"));
    }

    /// Reports a feature of format 2 in a story of format 1.
    pub(super) fn require_format_2(&mut self, span: &Span, feature: &str) {
        if self.format < 2 {
            self.mistake(span, feature, format!("`{feature}` needs `format = 2`. Add that as the file's first line."));
        }
    }

    pub(super) fn has_room_for_mistakes(&self) -> bool {
        self.mistakes.len() < MAX_MISTAKES
    }

    /// Reports a mistake in `span`, on the line where `culprit` stands if it is there.
    pub(super) fn mistake(&mut self, span: &Span, culprit: &str, message: String) {
        if self.has_room_for_mistakes() {
            let end = self.file.ceil_char_boundary(span.end.max(span.start + REACH_BYTES));
            let text = self.file.get(span.start..end).filter(|_| !culprit.is_empty()).unwrap_or_default();
            let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
            let stands_alone =
                |&at: &usize| !text[..at].ends_with(is_in_name) && !text[at + culprit.len()..].starts_with(is_in_name);
            let within = text.match_indices(culprit).map(|(at, _)| at).find(stands_alone).unwrap_or(0);
            self.mistakes.push(Note::new(self.line(span.start + within), &message));
        }
    }

    /// The line that a byte of the file is on, counted from 1.
    pub(super) fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }
}
