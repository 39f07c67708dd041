//! What one pupil can do to a school, each over and over until the lesson ends.

use std::io::Read;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use parlour_testing::assembler;
use serde_json::json;

use crate::support::abuse::{list_with_long_hints, spreadsheet_of_spaces, stall_upload};
use crate::support::{Client, Room, Server, together};

/// How many requests a simple loop keeps under way.
const AT_ONCE: usize = 16;

/// One of them, the flags that its server needs, and how it is done.
pub type Nuisance = (&'static str, &'static [&'static str], fn(&Scene));

pub const ALL: [Nuisance; 14] = [
    ("nobody misbehaves", &[], nothing),
    ("making guests", &[], make_guests),
    ("a join form that is refused", &[], send_refused_joins),
    ("wrong passwords for the teacher", &[], guess_passwords),
    ("wrong codes", &[], guess_codes),
    ("two uploads that stall", &[], stall_uploads),
    ("60 endless Z-code turns", &[], spin_stories),
    ("128 guests with 32 streams each", &[], hog_streams),
    ("280 guests in a room, removed in one step", &[], fill_a_room),
    ("lists with long hints", &[], upload_long_hints),
    ("the same on a site of 100 MB", &["--max-storage", "100MB"], upload_long_hints),
    ("a spreadsheet of 16 million spaces", &[], upload_spaces),
    ("200 guests starting games", &[], start_games),
    ("six of those at once", &[], do_the_heaviest),
];

/// Where a nuisance is done.
pub struct Scene<'a> {
    pub server: &'a Server,
    /// Set by the nuisance, once it is ready to be felt.
    pub has_begun: AtomicBool,
    /// Set by the school.
    pub is_over: AtomicBool,
}

impl Scene<'_> {
    /// Does something again and again, on so many threads that each know their number.
    fn repeat(&self, threads: usize, deed: impl Fn(usize) + Sync) {
        self.has_begun.store(true, Ordering::Relaxed);
        together(threads, |number| {
            while !self.is_over.load(Ordering::Relaxed) {
                deed(number);
            }
        });
    }

    fn guests(&self, count: usize) -> Vec<Client> {
        let desk = self.server.anonymous();
        let guest = |_| {
            let mut guest = desk.clone();
            guest.token = desk.call("POST", "guests", "").expect(201)["token"].as_str().unwrap().to_owned();
            guest
        };
        (0..count).map(guest).collect()
    }
}

fn nothing(scene: &Scene) {
    scene.repeat(1, |_| std::thread::sleep(Duration::from_millis(100)));
}

fn make_guests(scene: &Scene) {
    let pupil = scene.server.anonymous();
    scene.repeat(AT_ONCE, |_| drop(pupil.call("POST", "guests", "")));
}

fn send_refused_joins(scene: &Scene) {
    let room = Room::open(&scene.server.member("other"), "ox", json!({"style": "race"}));
    room.join(&scene.server.guest(), "Mo");
    let pupil = scene.server.anonymous();
    scene.repeat(AT_ONCE, |_| drop(pupil.send_form("/join", &[("code", &room.code), ("nickname", "Mo")])));
}

fn guess_passwords(scene: &Scene) {
    let pupil = scene.server.anonymous();
    let tries = AtomicUsize::new(0);
    scene.repeat(AT_ONCE, |_| {
        let name = format!("teacher{}", tries.fetch_add(1, Ordering::Relaxed) % 200);
        pupil.send_form("/sign-in", &[("name", &name), ("password", "not the one")]);
    });
}

fn guess_codes(scene: &Scene) {
    let pupil = scene.server.anonymous();
    scene.repeat(AT_ONCE, |_| drop(pupil.call("GET", "/join/CCCCCC", "")));
}

fn stall_uploads(scene: &Scene) {
    let guests = scene.guests(2);
    // The first sends enough to be given all the room that it has declared.
    let lengths = [(32 << 20, 2 << 20), (15 << 20, 1)];
    scene.repeat(2, |number| {
        let (declared, sent) = lengths[number];
        drop(stall_upload(&guests[number], declared, sent).read(&mut [0]));
    });
}

fn spin_stories(scene: &Scene) {
    let story = scene.server.member("author").send_file("POST", "fiction/stories", &assembler::lamp_story(5));
    let options = json!({"story": story.expect(201)["id"]});
    let guests = scene.guests(60);
    let games: Vec<_> = guests.iter().map(|guest| guest.start("fiction", options.clone())).collect();
    scene.repeat(guests.len(), |it| drop(guests[it].send(&games[it], "commands", json!({"command": "spin"}))));
}

fn hog_streams(scene: &Scene) {
    let room = Room::open(&scene.server.guest(), "ox", json!({"style": "race"}));
    let mut streams = Vec::new();
    for (number, guest) in scene.guests(128).iter().enumerate() {
        room.join(guest, &format!("Hog {number}"));
        streams.extend((0..32).map(|_| guest.request("GET", &room.path("events")).send()));
    }
    nothing(scene);
}

fn fill_a_room(scene: &Scene) {
    let room = Room::open(&scene.server.member("other"), "ox", json!({"style": "race"}));
    let guests = scene.guests(280);
    let seats = AtomicUsize::new(0);
    scene.repeat(1, |_| {
        for guest in &guests {
            room.join(guest, &format!("Fake {}", seats.fetch_add(1, Ordering::Relaxed)));
        }
        assert_eq!(room.play(&room.host, "removals", json!({"after": 0}))["player_count"], 0);
    });
}

fn upload_long_hints(scene: &Scene) {
    let guests = scene.guests(4);
    let list = list_with_long_hints(12);
    scene.repeat(guests.len(), |it| drop(guests[it].call("POST", "hangman/lists", &list)));
}

fn upload_spaces(scene: &Scene) {
    let guests = scene.guests(4);
    let file = spreadsheet_of_spaces(16_000_000);
    scene.repeat(guests.len(), |it| drop(guests[it].send_file("POST", "hangman/previews", &file)));
}

fn start_games(scene: &Scene) {
    let guests = scene.guests(200);
    scene.repeat(guests.len(), |it| drop(guests[it].call("POST", "hangman/sessions", "")));
}

fn do_the_heaviest(scene: &Scene) {
    let heaviest = [hog_streams, upload_long_hints, upload_spaces, stall_uploads, spin_stories, guess_passwords];
    together(heaviest.len(), |number| heaviest[number](scene));
}
