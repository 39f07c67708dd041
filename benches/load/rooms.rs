//! Classes that guess at once, and how long each change takes to reach the screens that it alters.

use std::cell::RefCell;
use std::time::Duration;

use futures_util::future::{join, join_all, select};
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};

use crate::connection::{Connection, page, post};
use crate::support::{Room, Server, block_on};
use crate::{guests, percentile, usage};

/// Each is a hit, so that every guess changes the projector. Every phrase has them all.
const LETTERS: &str = "abcdefgh";
const ROUNDS: usize = 3;
const PAUSE: Duration = Duration::from_millis(700);

/// How a class is connected.
#[derive(Clone, Copy, PartialEq)]
pub enum Transport {
    /// Everyone's view has the room's version, so every guess alters every screen.
    Api,
    /// As browsers are. A guess alters its own page and the projector, and a new round alters all.
    Pages,
}

pub struct Lesson {
    room: Room,
    /// The host's first.
    tokens: Vec<String>,
}

/// A move: when it was due, and the version that it made.
struct Change {
    due: Instant,
    version: u64,
    is_for_all: bool,
}

impl Lesson {
    pub fn seat(server: &Server, pupils: usize) -> Self {
        let phrases: Vec<_> = (0..ROUNDS).map(|turn| format!("{}{}", &LETTERS[turn..], &LETTERS[..turn])).collect();
        let room = Room::open(&server.guest(), &phrases.join("\n"), json!({"style": "race"}));
        let mut tokens = vec![room.host.token.clone()];
        for (number, pupil) in guests(server, pupils).into_iter().enumerate() {
            room.join(&pupil, &format!("Pupil number {number}"));
            tokens.push(pupil.token);
        }
        Self { room, tokens }
    }

    fn path(&self, transport: Transport, seat: usize) -> String {
        match (transport, seat) {
            (Transport::Api, _) => format!("/api/v1/{}", self.room.path("")),
            (Transport::Pages, 0) => format!("/{}", self.room.path("")),
            (Transport::Pages, _) => format!("/join/{}/{seat}", self.room.code),
        }
    }

    async fn stream(&self, transport: Transport, seat: usize) -> Connection {
        let mut connection = Connection::to(&self.room.host.url).await;
        connection
            .open_stream(&page(&format!("{}/events", self.path(transport, seat)), &self.tokens[seat], None))
            .await;
        connection
    }

    /// Makes a move as the page's script or a program would, and returns the version that it is answered with.
    async fn play(
        &self,
        transport: Transport,
        seat: usize,
        connection: &mut Connection,
        turn: usize,
        letter: Option<char>,
    ) -> u64 {
        let path = self.path(transport, seat);
        let token = &self.tokens[seat];
        if transport == Transport::Api {
            let (action, body) = letter.map_or(("rounds", json!({})), |letter| ("guesses", json!({"letter": letter})));
            assert_eq!(connection.send(&post(&self.room.path(action), token, &body.to_string())).await, Some(200));
            return connection.last_number_after("\"version\":").expect("a version");
        }
        let pressed = letter.map_or("action=next".into(), |letter| format!("letter={letter}"));
        assert_eq!(connection.send(&page(&path, token, Some(&format!("version={turn}&{pressed}")))).await, Some(303));
        assert_eq!(connection.send(&page(&path, token, None)).await, Some(200));
        connection.last_number_after("data-version=\"").expect("a version")
    }

    /// The host begins each round, and then all the pupils send each letter at the same moment.
    async fn race(&self, transport: Transport, start: Instant) -> Vec<Change> {
        let due = |round: usize, step: usize| start + PAUSE * (round * (LETTERS.len() + 1) + step) as u32;
        let part = async |seat: usize| {
            let mut changes = Vec::new();
            for round in 0..ROUNDS {
                // The server closes a connection that has been idle for a few seconds.
                sleep_until(due(round, 0) - PAUSE / 2).await;
                let connection = &mut Connection::to(&self.room.host.url).await;
                // The host's step is the first, and each later one is a letter.
                let steps = if seat == 0 { 0..=0 } else { 1..=LETTERS.len() };
                for step in steps {
                    // A page's version is a thousand for each round begun, and one for each guess made.
                    let (turn, letter) = match step {
                        0 => (1000 * round, None),
                        _ => (1000 * (round + 1) + step - 1, LETTERS.chars().nth(step - 1)),
                    };
                    sleep_until(due(round, step)).await;
                    let version = self.play(transport, seat, connection, turn, letter).await;
                    changes.push(Change {
                        due: due(round, step),
                        version,
                        is_for_all: transport == Transport::Api || seat == 0,
                    });
                }
            }
            changes
        };
        join_all((0..self.tokens.len()).map(part)).await.into_iter().flatten().collect()
    }

    /// The time from each change to each stream that it alters.
    pub async fn measure(&self, transport: Transport, start: Instant) -> Vec<Duration> {
        let screens: Vec<RefCell<Vec<(u64, Instant)>>> = self.tokens.iter().map(|_| RefCell::default()).collect();
        let watch = async |seat: usize| {
            let mut connection = self.stream(transport, seat).await;
            while connection.read_more().await {
                if let Some(version) = connection.last_number_after("\"version\":") {
                    screens[seat].borrow_mut().push((version, Instant::now()));
                }
            }
        };
        let played = RefCell::new(Vec::new());
        let lesson = async {
            *played.borrow_mut() = self.race(transport, start).await;
            sleep(2 * PAUSE).await;
        };
        select(Box::pin(join_all((0..screens.len()).map(watch))), Box::pin(lesson)).await;

        let mut delays = Vec::new();
        for change in played.take() {
            let altered = if change.is_for_all { &screens[..] } else { &screens[..1] };
            for screen in altered {
                let shown = screen.borrow().iter().find(|(version, _)| *version >= change.version).copied();
                let (_, shown_at) = shown.expect("every change reaches its screens");
                delays.push(shown_at - change.due);
            }
        }
        delays
    }
}

fn lessons(rooms: usize, pupils: usize, transport: Transport) {
    let server = Server::without_limits();
    let lessons: Vec<Lesson> = (0..rooms).map(|_| Lesson::seat(&server, pupils)).collect();
    let start = Instant::now() + Duration::from_secs(2);
    let mut delays = block_on(join_all(lessons.iter().map(|lesson| lesson.measure(transport, start)))).concat();
    let median = percentile(&mut delays, 50);
    let tail = percentile(&mut delays, 99);
    println!(
        "{rooms} × {pupils} pupils, by {}: median {median:.0} ms, p99 {tail:.0} ms, peak resident {}",
        if transport == Transport::Api { "the API" } else { "pages" },
        usage::peak_resident(server.process.id()),
    );
}

/// Streams that are opened and never read, while their room changes as fast as its host can make it.
fn unread() {
    const STREAMS: usize = 200;
    let server = Server::without_limits();
    let lesson = Lesson::seat(&server, STREAMS);
    let lock = |it: bool| {
        post(&lesson.room.path(""), &lesson.tokens[0], &json!({"locked": it}).to_string()).replacen("POST", "PATCH", 1)
    };
    block_on(async {
        let report = async {
            for seconds in (0..=50).step_by(10) {
                println!(
                    "{STREAMS} unread streams, after {seconds} s: peak resident {}",
                    usage::peak_resident(server.process.id())
                );
                sleep(Duration::from_secs(if seconds < 50 { 10 } else { 0 })).await;
            }
        };
        let change = async {
            let (_streams, mut connection) = join(
                join_all((1..=STREAMS).map(|seat| lesson.stream(Transport::Api, seat))),
                Connection::to(&server.url),
            )
            .await;
            for locked in [true, false].into_iter().cycle() {
                assert_eq!(connection.send(&lock(locked)).await, Some(200));
            }
        };
        select(Box::pin(report), Box::pin(change)).await;
    });
}

pub fn run() {
    for (rooms, pupils) in [(1, 200), (50, 30)] {
        lessons(rooms, pupils, Transport::Pages);
        lessons(rooms, pupils, Transport::Api);
    }
    unread();
}
