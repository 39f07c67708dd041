//! A class, as its teacher and its pupils call it.

use serde_json::{Value, json};

use super::client::{Client, column, id};
use super::room::Room;

/// The list that is set. Each word has a length of its own, which tells a test which one a pupil has been dealt.
pub const WORDS: [&str; 3] = ["ox", "yak", "mole"];
/// Enough to lose a round, and in none of those words.
const WRONG_LETTERS: &str = "bcdfghi";

pub struct Class {
    pub teacher: Client,
    pub id: String,
    pub pupils: Vec<Pupil>,
}

#[derive(Clone)]
pub struct Pupil {
    pub id: i64,
    pub card: String,
    pub url: String,
    /// Signed in with the card.
    pub client: Client,
}

pub struct Assignment {
    pub id: String,
    pub room: Room,
}

impl Pupil {
    pub fn with_card(site: &str, card: &Value) -> Self {
        let text = |field: &str| card[field].as_str().unwrap().to_owned();
        let client = Client::new(site, "").enter("tokens", json!({"card": card["card"]}));
        Self { id: card["id"].as_i64().unwrap(), card: text("card"), url: text("url"), client }
    }
}

impl Class {
    #[track_caller]
    pub fn make(teacher: &Client, name: &str, pupils: &[&str]) -> Self {
        let made = teacher.call("POST", "classes", json!({"name": name})).expect(201);
        let mut class = Self { teacher: teacher.clone(), id: id(&made).to_owned(), pupils: Vec::new() };
        if !pupils.is_empty() {
            class.pupils = class.add(pupils);
        }
        class
    }

    #[track_caller]
    pub fn add(&self, names: &[&str]) -> Vec<Pupil> {
        let cards = self.teacher.call("POST", &self.path("pupils"), json!({"names": names})).expect(201);
        cards["items"].as_array().unwrap().iter().map(|card| Pupil::with_card(&self.teacher.url, card)).collect()
    }

    /// The path of the class under the API, or of something in it.
    pub fn path(&self, part: &str) -> String {
        format!("classes/{}/{part}", self.id).trim_end_matches('/').into()
    }

    /// The path of one of its pages.
    pub fn page(&self, part: &str) -> String {
        format!("/{}", self.path(part))
    }

    pub fn pupil_path(&self, pupil: &Pupil) -> String {
        self.path(&format!("pupils/{}", pupil.id))
    }

    pub fn names(&self) -> Value {
        column(self.teacher.get(&self.path(""))["pupils"].as_array().unwrap(), "name")
    }

    /// Sets [`WORDS`], as homework unless the options say otherwise.
    #[track_caller]
    pub fn set(&self, mut options: Value) -> Assignment {
        options["kind"] = json!("hangman");
        options["list"] = self.teacher.call("POST", "hangman/lists", WORDS.join("\n")).expect(201)["id"].clone();
        Assignment::of(&self.teacher, &self.teacher.call("POST", &self.path("assignments"), options).expect(201))
    }

    /// Sets work of any kind, and gives its path under the API.
    #[track_caller]
    pub fn assign(&self, options: Value) -> String {
        format!("assignments/{}", id(&self.teacher.call("POST", &self.path("assignments"), options).expect(201)))
    }

    /// The gradebook's marks, with a row for each pupil.
    pub fn marks(&self) -> Value {
        let gradebook = self.teacher.get(&self.path("gradebook"));
        let rows = gradebook["pupils"].as_array().unwrap();
        rows.iter().map(|row| column(row["marks"].as_array().unwrap(), "mark")).collect()
    }
}

impl Assignment {
    pub fn of(teacher: &Client, view: &Value) -> Self {
        let room = Room { host: teacher.clone(), code: view["room"].as_str().unwrap().to_owned() };
        Self { id: id(view).to_owned(), room }
    }

    pub fn path(&self) -> String {
        format!("assignments/{}", self.id)
    }

    pub fn page(&self) -> String {
        format!("/{}", self.path())
    }

    /// Has a pupil do all of a homework, and find every word but these.
    #[track_caller]
    pub fn complete(&self, pupil: &Client, missing: &[&str]) {
        for _ in WORDS {
            self.room.play(pupil, "rounds", json!({}));
            self.answer(pupil, missing);
        }
    }

    /// Has a pupil find the word that they have been dealt, unless it is one of these. Gives the word.
    #[track_caller]
    pub fn answer(&self, pupil: &Client, missing: &[&str]) -> &'static str {
        let length = self.room.view(pupil)["round"]["pattern"].as_str().unwrap().len();
        let word = WORDS.into_iter().find(|word| word.len() == length).unwrap();
        self.room.guess(pupil, if missing.contains(&word) { WRONG_LETTERS } else { word });
        word
    }
}
