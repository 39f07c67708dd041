//! Finding the verb of a command, before any thing is looked for.

use std::ops::Range;

use super::{Verb, VerbId};
use crate::direction::Direction;

/// Second words of a verb that may come after its thing: "pick it up".
const PARTICLES: [&str; 8] = ["up", "down", "on", "off", "out", "back", "round", "around"];
const WAYS_TO_GO: [&str; 9] = ["go", "walk", "run", "head", "travel", "move", "climb", "step", "get"];

/// A command's verb, and which of its words are left for the things.
pub struct Sentence {
    pub verb: VerbId,
    /// The verb as it was said.
    pub form: String,
    pub nouns: Range<usize>,
}

/// The verb whose form takes up the most words.
pub fn sentence(verbs: &[Verb], words: &[&str]) -> Option<Sentence> {
    let nouns_after = |form: &[String]| match (form, words) {
        _ if words.get(..form.len()).is_some_and(|start| start == form) => Some(form.len()..words.len()),
        ([head, particle], [first, .., last]) if head == first && particle == last && PARTICLES.contains(last) => {
            Some(1..words.len() - 1)
        }
        _ => None,
    };
    let forms =
        verbs.iter().enumerate().flat_map(|(verb, definition)| definition.forms.iter().map(move |form| (verb, form)));
    let fitting = forms.filter_map(|(verb, form)| Some((verb, form, nouns_after(form)?)));
    let (verb, form, nouns) = fitting.min_by_key(|(_, _, nouns)| nouns.len())?;
    Some(Sentence { verb, form: form.join(" "), nouns })
}

/// The direction, if that is all the command says: `n`, `walk north`, `go to the north east`.
pub fn direction(words: &[&str]) -> Option<Direction> {
    let goes = words.first().is_some_and(|word| WAYS_TO_GO.contains(word));
    let rest = words[usize::from(goes)..].iter().copied();
    match rest.filter(|word| !goes || !matches!(*word, "to" | "the" | "back")).collect::<Vec<_>>()[..] {
        [way] => Direction::named(way),
        [first @ ("north" | "south"), second] => Direction::named(&format!("{first}{second}")),
        _ => None,
    }
}

/// Whether the command asks for the place that the player came from.
pub fn is_going_back(words: &[&str]) -> bool {
    matches!(words, ["back" | "return"] | ["go" | "walk" | "head", "back"])
}

/// Whether a command can begin with this word.
pub fn starts_command(verbs: &[Verb], first: &str) -> bool {
    Direction::named(first).is_some()
        || first == "back"
        || verbs.iter().flat_map(|verb| &verb.forms).any(|form| form[0] == first)
}

/// What it costs to try every form of every verb on a command.
pub fn steps(verbs: &[Verb]) -> usize {
    verbs.iter().map(|verb| 1 + 2 * verb.forms.len()).sum()
}
