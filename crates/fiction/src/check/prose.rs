//! Nouns that have no description of their own, in what is said of each place.
//!
//! With no dictionary, a noun phrase is taken to be what follows an article, up to the next small word or comma.

use std::collections::HashSet;

use indexmap::IndexSet;
use parlour_core::budget::{Budget, Exhausted};

use crate::story::{Attribute, Note, Piece, PlaceId, Spot, Story, Text, Thing, Words};
use crate::words;

const DETERMINERS: &str = "a an the some your his its their every each two three several";
const SMALL_WORDS: &str = "is are was were has have had be been can cannot could will would may might must do does \
    not no so as or nor if which who whom whose where when while what there here you i he she we they by up down out \
    than too very just only still like between behind above below across along around beyond past round without";
/// Nouns that there is no looking at.
const ABSTRACT: &str = "size way side end edge middle top bottom back front left right rest lot bit little few \
    other one time moment minute hour day night year while kind sort thing place reason idea matter good \
    best worst same whole";
const MAX_WARNINGS: usize = 100;

/// Putting a word into a set.
const STEPS_PER_WORD: usize = 10;

/// A warning for each noun phrase in a place's prose that nothing there answers to.
pub fn undescribed_nouns(story: &Story, budget: &Budget) -> Result<Vec<Note>, Exhausted> {
    let places = story.places.iter().flat_map(|place| words::of(&place.name));
    let anywhere: HashSet<String> = places.chain(ABSTRACT.split(' ').map(str::to_owned)).collect();
    let mut warnings = Vec::new();
    for (id, place) in story.places.iter().enumerate() {
        let known = words_known_in(story, id, budget);
        budget.check()?;
        let is_known = |word: &String| {
            let forms = [word, &format!("{word}s"), word.trim_end_matches('s'), word.trim_end_matches("es")];
            forms.iter().any(|form| anywhere.contains(*form) || known.contains(form))
        };
        let residents = story.things.iter().filter(|thing| thing.home_spot() == Spot::Place(id));
        let texts = [&place.description].into_iter().chain(residents.map(|thing| &thing.here));
        let unknown = noun_phrases(texts).into_iter().filter(|phrase| !phrase.iter().any(is_known));
        warnings.extend(unknown.take(MAX_WARNINGS - warnings.len()).map(|phrase| {
            let advice = "`examine` only repeats its sentence. For more, add it to the place's `scenery`.";
            let message = format!("“{}” in {} has no description: {advice}", phrase.join(" "), place.name);
            Note::new(place.line, &message)
        }));
    }
    Ok(warnings)
}

fn is_at_home_in(thing: &Thing, place: PlaceId) -> bool {
    thing.home_spot() == Spot::Place(place) || thing.homes.contains(&place)
}

/// The words for what is in a place, and for whatever might come to it.
fn words_known_in<'a>(story: &'a Story, place: PlaceId, budget: &Budget) -> HashSet<&'a str> {
    let may_come = |thing: &&Thing| {
        let is_fixed = !thing.is(Attribute::Portable) && matches!(thing.start, Spot::Place(_) | Spot::Home);
        !is_fixed
            || thing.is_person()
            || thing.movement.is_some()
            || thing.entrance.is_some()
            || is_at_home_in(thing, place)
    };
    let scenery = story.places[place].scenery.iter().map(|&thing| &story.things[thing]);
    let things = story.things[..story.changeable].iter().filter(may_come).chain(scenery);
    things.flat_map(|thing| &thing.words).inspect(|_| budget.charge(STEPS_PER_WORD)).map(String::as_str).collect()
}

fn noun_phrases<'a>(texts: impl Iterator<Item = &'a Text>) -> IndexSet<Vec<String>> {
    let ends_phrase = |word: &str| {
        words::is_reserved(word) || words::is_among(SMALL_WORDS, word) || words::is_among(DETERMINERS, word)
    };
    let mut phrases = IndexSet::new();
    for said in texts.flat_map(|text| &text.0).flat_map(|passage| passage.say.iter().chain([&passage.otherwise])) {
        let text = words::of(&without_gaps(said));
        for (index, _) in text.iter().enumerate().filter(|(_, word)| words::is_among(DETERMINERS, word)) {
            // In "a low, dark arch" the comma does not end the phrase.
            let rest = text[index + 1..].iter().enumerate().filter(|&(place, word)| place != 1 || word != ",");
            let phrase: Vec<String> =
                rest.map(|(_, word)| word).take_while(|word| !ends_phrase(word)).take(4).cloned().collect();
            if !phrase.is_empty() {
                phrases.insert(phrase);
            }
        }
    }
    phrases
}

fn without_gaps(words: &Words) -> String {
    words.iter().map(|piece| if let Piece::Plain(plain) = piece { plain } else { ". " }).collect()
}
