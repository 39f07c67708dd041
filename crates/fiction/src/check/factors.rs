//! What multiplies a story's states, for an author whose story was too much for the search.

use crate::story::{Attribute, Note, State, Story, Thing};
use crate::words::listed;

/// Things of one kind, each of which multiplies the states.
struct Factor {
    /// What it comes to, in doublings.
    weight: f64,
    words: String,
    line: usize,
}

/// The greatest factors, on the line of the very greatest.
pub fn note(story: &Story) -> Note {
    let things = || story.things[..story.changeable].iter();
    let spots = story.places.len() + things().filter(|thing| thing.is_holder()).count() + 1;
    let kind = |what: &str, ways: usize, is_meant: &dyn Fn(&Thing) -> bool| {
        let first = things().find(|thing| is_meant(thing))?;
        let count = things().filter(|thing| is_meant(thing)).count();
        let example: String = first.name.chars().take(25).collect();
        let words = format!("{what} ({count}, such as “{example}”, each ×{ways})");
        Some(Factor { weight: count as f64 * (ways as f64).log2(), words, line: first.line })
    };
    let kinds = [
        kind("portable things", spots, &|thing| thing.is(Attribute::Portable) && !thing.is_bag()),
        kind("portable containers", spots, &Thing::is_bag),
        kind("things that lock", 3, &|thing| thing.key.is_some()),
        kind("things that open or switch", 2, &|thing| {
            thing.key.is_none() && thing.is(Attribute::Openable) || thing.is(Attribute::Switchable)
        }),
        kind("people who walk", story.places.len(), &|thing| thing.movement.is_some()),
    ];
    let mut factors: Vec<Factor> = kinds.into_iter().flatten().collect();
    factors.extend(story.numbers.iter().map(|number| {
        let ways = number.high - number.low + 1;
        Factor { weight: f64::from(ways).log2(), words: format!("{} (×{ways})", number.name), line: number.line }
    }));
    let flags = story.flag_count - State::COUNT * story.changeable;
    let line = story.rules.first().map_or(1, |rule| rule.line);
    factors.push(Factor { weight: flags as f64, words: format!("flags and scores ({flags}, each ×2)"), line });
    factors.retain(|factor| factor.weight > 0.0);
    factors.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let greatest: Vec<String> = factors.iter().take(4).map(|factor| factor.words.clone()).collect();
    let advice = "Use things up once they have served, and keep ranges small.";
    let message = format!("The states were multiplied most by {}. {advice}", listed(&greatest, "and"));
    Note::new(factors.first().map_or(1, |factor| factor.line), &message)
}
