//! A room, as its host and its pupils call it.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use super::client::{Client, Reply};

pub struct Room {
    pub host: Client,
    pub code: String,
}

impl Room {
    /// Uploads a list, and opens a room on it.
    pub fn open(host: &Client, phrases: &str, mut options: Value) -> Self {
        options["list"] = host.call("POST", "hangman/lists", phrases).expect(201)["id"].clone();
        let room = host.call("POST", "hangman/rooms", options).expect(201);
        Self { host: host.clone(), code: room["code"].as_str().unwrap().to_owned() }
    }

    /// The path of the room under the API, or of something in it.
    pub fn path(&self, part: &str) -> String {
        format!("hangman/rooms/{}/{part}", self.code).trim_end_matches('/').into()
    }

    #[track_caller]
    pub fn send(&self, client: &Client, action: &str, body: Value) -> Reply {
        client.call("POST", &self.path(action), body)
    }

    #[track_caller]
    pub fn play(&self, client: &Client, action: &str, body: Value) -> Value {
        self.send(client, action, body).expect(200)
    }

    #[track_caller]
    pub fn join(&self, client: &Client, nickname: &str) -> Client {
        self.send(client, "players", json!({"nickname": nickname})).expect(201);
        client.clone()
    }

    #[track_caller]
    pub fn guess(&self, client: &Client, letters: &str) -> Value {
        let mut view = Value::Null;
        for letter in letters.chars() {
            view = self.play(client, "guesses", json!({"letter": letter}));
        }
        view
    }

    #[track_caller]
    pub fn view(&self, client: &Client) -> Value {
        client.get(&self.path(""))
    }

    #[track_caller]
    pub fn results(&self) -> Value {
        self.host.get(&self.path("results"))
    }

    /// The data of each event, until the stream ends.
    pub fn events(&self, client: &Client) -> impl Iterator<Item = Value> + use<> {
        Self::events_at(client, &self.path("events"))
    }

    /// The data of each event in the stream at a path. It gives up after a few heartbeats with no news.
    pub fn events_at(client: &Client, path: &str) -> impl Iterator<Item = Value> + use<> {
        let response = client.request("GET", path).send().unwrap().error_for_status().unwrap();
        let mut quiet_lines = 0;
        BufReader::new(response).lines().map(Result::unwrap).filter_map(move |line| {
            let data = line.strip_prefix("data: ").map(|data| serde_json::from_str(data).unwrap());
            quiet_lines = if data.is_some() { 0 } else { quiet_lines + 1 };
            assert!(quiet_lines < 20, "the stream has had no news for too long");
            data
        })
    }
}
