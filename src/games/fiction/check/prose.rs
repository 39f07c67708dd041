//! Nouns in a place's description that name nothing.
//!
//! With no dictionary, a noun phrase is taken to be what follows an article, up to the next small word or comma.

use std::collections::HashSet;

use crate::games::fiction::parser::words;
use crate::games::fiction::story::{Note, Place, Story};

const DETERMINERS: &str = "a an the some your his its their every each two three several";
const SMALL_WORDS: &str = "is are was were has have had be been can cannot could will would may might must do does \
    not no so as or nor if which who whom whose where when while what there here you i he she we they by up down out \
    than too very just only still like between behind above below across along around beyond past round without";
/// Nouns that there is no looking at.
const ABSTRACT: &str = "size way side end edge middle top bottom back front left right rest lot bit little few other one \
    time moment minute hour day night year while kind sort thing place reason idea matter good best worst same whole";
const MAX_WARNINGS: usize = 100;

pub fn unexaminable_nouns(story: &Story) -> Vec<Note> {
    let things = story.things[..story.changeable].iter().flat_map(|thing| thing.words.clone());
    let places = story.places.iter().flat_map(|place| words::of(&place.name));
    let anywhere: HashSet<String> = things.chain(places).chain(ABSTRACT.split(' ').map(str::to_owned)).collect();
    let warnings = story.places.iter().flat_map(|place| {
        let here: HashSet<&String> = place.scenery.iter().flat_map(|&thing| &story.things[thing].words).collect();
        let is_known = |word: &String| {
            let forms = [
                word.clone(),
                format!("{word}s"),
                word.trim_end_matches('s').into(),
                word.trim_end_matches("es").into(),
            ];
            forms.iter().any(|form| anywhere.contains(form) || here.contains(form))
        };
        let unknown = noun_phrases(place).into_iter().filter(|phrase| !phrase.iter().any(is_known));
        let warning = |phrase: Vec<String>| {
            let (phrase, name) = (phrase.join(" "), &place.name);
            Note {
                line: place.line,
                message: format!("“{phrase}” in {name} cannot be examined. Add it to the scenery."),
            }
        };
        unknown.map(warning).take(MAX_WARNINGS).collect::<Vec<_>>()
    });
    warnings.take(MAX_WARNINGS).collect()
}

fn noun_phrases(place: &Place) -> indexmap::IndexSet<Vec<String>> {
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let ends_phrase = |word: &str| words::is_reserved(word) || is_in(SMALL_WORDS, word) || is_in(DETERMINERS, word);
    let mut phrases = indexmap::IndexSet::new();
    for passage in &place.description.0 {
        let text = words::of(&format!("{}. {}", passage.say, passage.otherwise));
        for (index, _) in text.iter().enumerate().filter(|(_, word)| is_in(DETERMINERS, word)) {
            // In "a low, dark arch" the comma does not end the phrase.
            let rest = text[index + 1..].iter().enumerate().filter(|&(place, word)| place != 1 || word != ",");
            let phrase: Vec<String> =
                rest.map(|(_, word)| word).take_while(|word| !ends_phrase(word)).take(4).cloned().collect();
            phrases.extend(Some(phrase).filter(|phrase| !phrase.is_empty()));
        }
    }
    phrases
}
