//! A spelling test, as a class's teacher sets it and its pupils take it.

use serde_json::{Value, json};

use super::class::{Assignment, Class};
use super::client::Client;

/// Each word with its clue. No page has any of these words by itself, so finding one shows that it was given away.
pub const SPELLINGS: [(&str, &str); 3] =
    [("rhythm", "The beat of a song"), ("yacht", "A sailing boat"), ("giraffe", "It has a long neck")];

pub fn spelling_list() -> String {
    let rows = SPELLINGS.map(|(word, clue)| format!("{word},{clue}\n"));
    format!("word,hint\n{}", rows.concat())
}

/// The word that a pupil's view asks for.
#[track_caller]
pub fn word_asked_in(view: &Value) -> &'static str {
    SPELLINGS.into_iter().find(|(_, clue)| view["round"]["hint"] == *clue).unwrap().0
}

impl Class {
    /// Sets [`SPELLINGS`] as a test, which is homework unless the options say otherwise.
    #[track_caller]
    pub fn set_test(&self, mut options: Value) -> Assignment {
        options["kind"] = json!("spelling");
        options["list"] = self.teacher.call("POST", "hangman/lists", spelling_list()).expect(201)["id"].clone();
        Assignment::of(&self.teacher, &self.teacher.call("POST", &self.path("assignments"), options).expect(201))
    }
}

impl Assignment {
    /// Has a pupil take all of a test at home. They spell each word right, unless one of these pairs has it.
    #[track_caller]
    pub fn take_test(&self, pupil: &Client, misspellings: &[(&str, &str)]) {
        for _ in SPELLINGS {
            let word = word_asked_in(&self.room.play(pupil, "rounds", json!({})));
            let typed = misspellings.iter().find(|(right, _)| *right == word).map_or(word, |(_, typed)| typed);
            self.room.play(pupil, "guesses", json!({"phrase": typed}));
        }
    }
}
