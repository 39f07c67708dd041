//! Classes that guess at once, and how long each change takes to reach the screens that it alters.

use std::cell::RefCell;
use std::time::Duration;

use futures_util::future::{join, join_all, select};
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};

use crate::support::{Room, Server, block_on};
use crate::wire::{Wire, page, post};
use crate::{percentile, usage};

/// Each is a hit, so that every guess changes the projector. Every phrase has them all.
const LETTERS: &str = "abcdefgh";
const ROUNDS: usize = 3;
const PAUSE: Duration = Duration::from_millis(700);

/// How a class is connected.
#[derive(Clone, Copy, PartialEq)]
enum By {
    /// Everyone's view has the room's version, so every guess alters every screen.
    Api,
    /// As browsers are. A guess alters its own page and the projector, and a new round alters all.
    Pages,
}

struct Class {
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

impl Class {
    fn seat(server: &Server, pupils: usize) -> Self {
        let phrases: Vec<_> = (0..ROUNDS).map(|turn| format!("{}{}", &LETTERS[turn..], &LETTERS[..turn])).collect();
        let room = Room::open(&server.guest(), &phrases.join("\n"), json!({"style": "race"}));
        let desk = &mut server.anonymous();
        let join = |seat| {
            desk.token = desk.call("POST", "guests", "").expect(201)["token"].as_str().unwrap_or_default().to_owned();
            room.join(desk, &format!("Pupil number {seat}")).token
        };
        Self { tokens: [room.host.token.clone()].into_iter().chain((0..pupils).map(join)).collect(), room }
    }

    fn path(&self, by: By, seat: usize) -> String {
        match (by, seat) {
            (By::Api, _) => format!("/api/v1/{}", self.room.path("")),
            (By::Pages, 0) => format!("/{}", self.room.path("")),
            (By::Pages, _) => format!("/join/{}/{seat}", self.room.code),
        }
    }

    async fn stream(&self, by: By, seat: usize) -> Wire {
        let mut wire = Wire::to(&self.room.host.url).await;
        wire.open_stream(&page(&format!("{}/events", self.path(by, seat)), &self.tokens[seat], None)).await;
        wire
    }

    /// Makes a move as the page's script or a program would, and returns the version that it is answered with.
    async fn play(&self, by: By, seat: usize, wire: &mut Wire, turn: usize, letter: Option<char>) -> u64 {
        let path = self.path(by, seat);
        let token = &self.tokens[seat];
        if by == By::Api {
            let (action, body) = letter.map_or(("rounds", json!({})), |letter| ("guesses", json!({"letter": letter})));
            assert_eq!(wire.send(&post(&self.room.path(action), token, &body.to_string())).await, Some(200));
            return wire.number_after("\"version\":").expect("a version");
        }
        let pressed = letter.map_or("action=next".into(), |letter| format!("letter={letter}"));
        assert_eq!(wire.send(&page(&path, token, Some(&format!("version={turn}&{pressed}")))).await, Some(303));
        assert_eq!(wire.send(&page(&path, token, None)).await, Some(200));
        wire.number_after("data-version=\"").expect("a version")
    }

    /// The host begins each round, and then all the pupils send each letter at the same moment.
    async fn race(&self, by: By, start: Instant) -> Vec<Change> {
        let due = |round: usize, step: usize| start + PAUSE * (round * (LETTERS.len() + 1) + step) as u32;
        let part = async |seat: usize| {
            let mut changes = Vec::new();
            for round in 0..ROUNDS {
                let guesses =
                    LETTERS.chars().enumerate().map(|(step, it)| (step + 1, 1000 * (round + 1) + step, Some(it)));
                let moves: Vec<_> = if seat == 0 { vec![(0, 1000 * round, None)] } else { guesses.collect() };
                // The server closes a connection that has been idle for a few seconds.
                sleep_until(due(round, 0) - PAUSE / 2).await;
                let wire = &mut Wire::to(&self.room.host.url).await;
                for (step, turn, letter) in moves {
                    sleep_until(due(round, step)).await;
                    let version = self.play(by, seat, wire, turn, letter).await;
                    changes.push(Change { due: due(round, step), version, is_for_all: by == By::Api || seat == 0 });
                }
            }
            changes
        };
        join_all((0..self.tokens.len()).map(part)).await.into_iter().flatten().collect()
    }

    /// The time from each change to each stream that it alters.
    async fn measure(&self, by: By, start: Instant) -> Vec<Duration> {
        let screens: Vec<RefCell<Vec<(u64, Instant)>>> = self.tokens.iter().map(|_| RefCell::default()).collect();
        let watch = async |seat: usize| {
            let mut wire = self.stream(by, seat).await;
            while wire.read_on().await.is_some() {
                screens[seat].borrow_mut().extend(wire.number_after("\"version\":").map(|it| (it, Instant::now())));
            }
        };
        let played = RefCell::new(Vec::new());
        let lesson = async {
            *played.borrow_mut() = self.race(by, start).await;
            sleep(2 * PAUSE).await;
        };
        select(Box::pin(join_all((0..screens.len()).map(watch))), Box::pin(lesson)).await;
        let delay = |change: &Change, screen: &RefCell<Vec<(u64, Instant)>>| {
            let shown = screen.borrow().iter().find(|(version, _)| *version >= change.version).copied();
            shown.expect("every change reaches its screens").1 - change.due
        };
        let altered = |change: &Change| &screens[..if change.is_for_all { screens.len() } else { 1 }];
        played.take().iter().flat_map(|change| altered(change).iter().map(|screen| delay(change, screen))).collect()
    }
}

fn lessons(rooms: usize, pupils: usize, by: By) {
    let server = Server::without_limits();
    let classes: Vec<Class> = (0..rooms).map(|_| Class::seat(&server, pupils)).collect();
    let start = Instant::now() + Duration::from_secs(2);
    let mut delays = block_on(join_all(classes.iter().map(|class| class.measure(by, start)))).concat();
    let [median, tail] = [50, 99].map(|share| percentile(&mut delays, share));
    println!(
        "{rooms} × {pupils} pupils, by {}: median {median:.0} ms, p99 {tail:.0} ms, peak resident {}",
        if by == By::Api { "the API" } else { "pages" },
        usage::peak_resident(server.process.id()),
    );
}

/// Streams that are opened and never read, while their room changes as fast as its host can make it.
fn unread() {
    const STREAMS: usize = 200;
    let server = Server::without_limits();
    let class = Class::seat(&server, STREAMS);
    let lock = |it: bool| {
        post(&class.room.path(""), &class.tokens[0], &json!({"locked": it}).to_string()).replacen("POST", "PATCH", 1)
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
            let (_streams, mut wire) =
                join(join_all((1..=STREAMS).map(|seat| class.stream(By::Api, seat))), Wire::to(&server.url)).await;
            for locked in [true, false].into_iter().cycle() {
                assert_eq!(wire.send(&lock(locked)).await, Some(200));
            }
        };
        select(Box::pin(report), Box::pin(change)).await;
    });
}

pub fn run() {
    for (rooms, pupils) in [(1, 200), (50, 30)] {
        lessons(rooms, pupils, By::Pages);
        lessons(rooms, pupils, By::Api);
    }
    unread();
}
