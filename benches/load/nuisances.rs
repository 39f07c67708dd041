//! What one pupil can do to a school, each over and over until the lesson ends.

use std::io::Read;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::future::join_all;
use parlour_testing::assembler;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use crate::connection::{Connection, page};
use crate::support::abuse::{list_with_long_hints, spreadsheet_of_spaces, stall_upload};
use crate::support::{Client, Room, Server, block_on, together};

/// How many requests a simple loop keeps under way.
const AT_ONCE: usize = 16;

pub struct Nuisance {
    pub name: &'static str,
    /// The flags that its server needs.
    pub flags: &'static [&'static str],
    pub run: fn(&Context),
}

pub const ALL: [Nuisance; 15] = [
    Nuisance { name: "nobody misbehaves", flags: &[], run: nothing },
    Nuisance { name: "making guests", flags: &[], run: make_guests },
    Nuisance { name: "a join form that is refused", flags: &[], run: send_refused_joins },
    Nuisance { name: "wrong passwords for the teacher", flags: &[], run: guess_passwords },
    Nuisance { name: "wrong codes", flags: &[], run: guess_codes },
    Nuisance { name: "two uploads that stall", flags: &[], run: stall_uploads },
    Nuisance { name: "60 endless Z-code turns", flags: &[], run: spin_stories },
    Nuisance { name: "128 guests with 32 streams each", flags: &[], run: hog_streams },
    Nuisance { name: "280 guests in a room, removed in one step", flags: &[], run: fill_a_room },
    Nuisance { name: "lists with long hints", flags: &[], run: upload_long_hints },
    Nuisance {
        name: "lists with long hints on a site of 100 MB",
        flags: &["--max-storage", "100MB"],
        run: upload_long_hints,
    },
    Nuisance { name: "a spreadsheet of 16 million spaces", flags: &[], run: upload_spaces },
    Nuisance { name: "200 guests starting games", flags: &[], run: start_games },
    Nuisance { name: "14,000 connections", flags: &[], run: hold_connections },
    Nuisance { name: "six of those at once", flags: &[], run: do_the_heaviest },
];

/// What a nuisance and the school share.
pub struct Context<'a> {
    pub server: &'a Server,
    /// Set by the nuisance, once it is ready to be felt.
    pub has_begun: AtomicBool,
    /// Set by the school.
    pub is_over: AtomicBool,
}

impl Context<'_> {
    /// Does something again and again, on so many threads that each know their number.
    fn repeat(&self, threads: usize, action: impl Fn(usize) + Sync) {
        self.has_begun.store(true, Ordering::Relaxed);
        together(threads, |number| {
            while !self.is_over.load(Ordering::Relaxed) {
                action(number);
            }
        });
    }

    fn guests(&self, count: usize) -> Vec<Client> {
        crate::guests(self.server, count)
    }
}

fn nothing(context: &Context) {
    context.repeat(1, |_| std::thread::sleep(Duration::from_millis(100)));
}

fn make_guests(context: &Context) {
    let pupil = context.server.anonymous();
    context.repeat(AT_ONCE, |_| {
        pupil.call("POST", "guests", "");
    });
}

fn send_refused_joins(context: &Context) {
    let room = Room::open(&context.server.member("other"), "ox", json!({"style": "race"}));
    room.join(&context.server.guest(), "Mo");
    let pupil = context.server.anonymous();
    context.repeat(AT_ONCE, |_| {
        pupil.send_form("/join", &[("code", &room.code), ("nickname", "Mo")]);
    });
}

fn guess_passwords(context: &Context) {
    let pupil = context.server.anonymous();
    let tries = AtomicUsize::new(0);
    context.repeat(AT_ONCE, |_| {
        let name = format!("teacher{}", tries.fetch_add(1, Ordering::Relaxed) % 200);
        pupil.send_form("/sign-in", &[("name", &name), ("password", "not the one")]);
    });
}

fn guess_codes(context: &Context) {
    let pupil = context.server.anonymous();
    context.repeat(AT_ONCE, |_| {
        pupil.call("GET", "/join/CCCCCC", "");
    });
}

fn stall_uploads(context: &Context) {
    let guests = context.guests(2);
    // The first sends enough to be given all the room that it has declared.
    let lengths = [(32 << 20, 2 << 20), (15 << 20, 1)];
    context.repeat(2, |number| {
        let (declared, sent) = lengths[number];
        drop(stall_upload(&guests[number], declared, sent).read(&mut [0]));
    });
}

fn spin_stories(context: &Context) {
    let story = context.server.member("author").send_file("POST", "fiction/stories", &assembler::lamp_story(5));
    let options = json!({"story": story.expect(201)["id"]});
    let guests = context.guests(60);
    let games: Vec<_> = guests.iter().map(|guest| guest.start("fiction", options.clone())).collect();
    context.repeat(guests.len(), |number| {
        guests[number].send(&games[number], "commands", json!({"command": "spin"}));
    });
}

fn hog_streams(context: &Context) {
    let room = Room::open(&context.server.guest(), "ox", json!({"style": "race"}));
    let mut streams = Vec::new();
    for (number, guest) in context.guests(128).iter().enumerate() {
        room.join(guest, &format!("Hog {number}"));
        streams.extend((0..32).map(|_| guest.request("GET", &room.path("events")).send()));
    }
    nothing(context);
}

fn fill_a_room(context: &Context) {
    let room = Room::open(&context.server.member("other"), "ox", json!({"style": "race"}));
    let guests = context.guests(280);
    let seats = AtomicUsize::new(0);
    context.repeat(1, |_| {
        for guest in &guests {
            room.join(guest, &format!("Fake {}", seats.fetch_add(1, Ordering::Relaxed)));
        }
        assert_eq!(room.play(&room.host, "removals", json!({"after": 0}))["player_count"], 0);
    });
}

fn upload_long_hints(context: &Context) {
    let guests = context.guests(4);
    let list = list_with_long_hints(12);
    context.repeat(guests.len(), |number| {
        guests[number].call("POST", "hangman/lists", &list);
    });
}

fn upload_spaces(context: &Context) {
    let guests = context.guests(4);
    let file = spreadsheet_of_spaces(16_000_000);
    context.repeat(guests.len(), |number| {
        guests[number].send_file("POST", "hangman/previews", &file);
    });
}

fn start_games(context: &Context) {
    let guests = context.guests(200);
    context.repeat(guests.len(), |number| {
        guests[number].call("POST", "hangman/sessions", "");
    });
}

/// Asks on each connection often enough to keep it open, and replaces any that is closed.
fn hold_connections(context: &Context) {
    const CONNECTIONS: u32 = 14_000;
    const PAUSE: Duration = Duration::from_secs(3);
    let request = page("/api/v1/me", "", None);
    let hold = async |number: u32| {
        sleep(PAUSE * number / CONNECTIONS).await;
        while !context.is_over.load(Ordering::Relaxed) {
            let mut connection = Connection::to(&context.server.url).await;
            let mut next_turn = Instant::now() + PAUSE;
            while connection.send(&request).await.is_some() {
                next_turn = Instant::now() + PAUSE;
                let was_closed = timeout_at(next_turn, connection.read_more()).await.is_ok();
                if was_closed || context.is_over.load(Ordering::Relaxed) {
                    break;
                }
            }
            // With 14,000 ports in use, the search for a free one would take most of the generator's time.
            drop(connection);
            sleep_until(next_turn).await;
        }
    };
    context.has_begun.store(true, Ordering::Relaxed);
    block_on(join_all((0..CONNECTIONS).map(hold)));
}

fn do_the_heaviest(context: &Context) {
    let heaviest = [hog_streams, upload_long_hints, upload_spaces, stall_uploads, spin_stories, guess_passwords];
    together(heaviest.len(), |number| heaviest[number](context));
}
