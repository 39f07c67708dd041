//! A school behind one address, with the default limits, and one pupil who is bored.

use std::io::Read;

use serde_json::json;

use crate::support::abuse::{spreadsheet_of_spaces, stall_upload, word};
use crate::support::{Client, PASSWORD, Page, Reply, Room, Server, together};

fn sign_in(browser: &Client, name: &str, password: &str) -> u16 {
    browser.send_form("/sign-in", &[("name", name), ("password", password)]).status
}

/// Returns how many requests went through before one was told to wait.
#[track_caller]
fn repeat_until_limited(request: impl Fn() -> u16) -> usize {
    (0..5000).position(|_| request() == 429).expect("a limit")
}

/// A client that keeps no cookie, and so is somebody new at each request.
fn newcomers(server: &Server) -> impl Fn(&str, &[(&str, &str)]) -> u16 + Sync {
    let builder = reqwest::blocking::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    let http = builder.timeout(None).build().unwrap();
    move |path, fields| {
        let once = uuid::Uuid::new_v4().to_string();
        let form = [fields, &[("once", &once)]].concat();
        http.post(format!("{}{path}", server.url)).form(&form).send().unwrap().status().as_u16()
    }
}

#[test]
fn a_thousand_pupils_join_and_a_teacher_signs_in_after_one_pupil_has_made_all_the_guests_he_can() {
    let server = Server::start();
    let teacher = server.member("ada");
    let rooms: Vec<Room> = (0..25).map(|_| Room::open(&teacher, "ox", json!({"style": "race"}))).collect();
    let bored = server.anonymous();
    let made: usize = together(20, |_| repeat_until_limited(|| bored.call("POST", "guests", "").status)).iter().sum();
    assert!(made >= 2000, "{made}");

    let send = newcomers(&server);
    let statuses = together(rooms.len(), |room| {
        let join = |pupil| send("/join", &[("code", &rooms[room].code), ("nickname", &format!("Pupil {pupil}"))]);
        (0..40).map(join).collect::<Vec<_>>()
    });
    assert_eq!(statuses.concat(), [303; 1000]);
    assert_eq!(sign_in(&server.anonymous(), "ada", PASSWORD), 303);
    server.member("bo");
}

#[test]
fn joins_that_race_for_one_nickname_leave_one_guest() {
    let server = Server::start();
    let room = Room::open(&server.member("ada"), "ox", json!({"style": "race"}));
    let send = newcomers(&server);
    let statuses = together(12, |_| send("/join", &[("code", &room.code), ("nickname", "Mo")]));
    assert_eq!(statuses.iter().filter(|&&status| status == 303).count(), 1, "{statuses:?}");
    assert_eq!(server.database.count("tokens"), 2);
}

#[test]
fn wrong_passwords_slow_strangers_and_never_a_browser_that_has_signed_in_before() {
    let server = Server::start();
    server.member("ada");
    server.member("bo");
    let hers = server.anonymous();
    let his = server.anonymous();
    let shared = server.anonymous();
    for (browser, name) in [(&hers, "ada"), (&his, "bo"), (&shared, "ada"), (&shared, "bo")] {
        assert_eq!(sign_in(browser, name, PASSWORD), 303);
        assert_eq!(browser.call("POST", "/sign-out", "").status, 303);
    }

    // Being known to his own account earns him nothing at hers, and what he tries at a shared computer stays there.
    for browser in [&his, &shared] {
        assert!((5..=9).contains(&repeat_until_limited(|| sign_in(browser, "ADA", "not the one"))));
    }
    assert_eq!(sign_in(&hers, "Ada", PASSWORD), 303);
    assert_eq!(sign_in(&shared, "bo", PASSWORD), 303);
    let change = json!({"current_password": PASSWORD, "new_password": "a new long phrase"});
    hers.call("PUT", "me/password", change).expect(204);
}

#[test]
fn a_browsers_cookie_that_is_altered_proves_nothing() {
    let server = Server::start();
    let signed_up = server.anonymous().send_form("/sign-up", &[("name", "ada"), ("password", PASSWORD)]);
    let cookies = signed_up.headers.get_all("set-cookie").into_iter().map(|value| value.to_str().unwrap());
    let cookie = cookies.filter_map(|it| it.split(';').next()).find(|it| it.starts_with("parlour_browser")).unwrap();
    let (name, value) = cookie.split_once('=').unwrap();
    let (_, seal) = value.split_once('.').unwrap();

    let attempt = |value: &str, password| {
        let request = server.anonymous().request("POST", "/sign-in").header("cookie", format!("{name}={value}"));
        Reply::of(request.form(&[("name", "ada"), ("password", password)])).status
    };
    // A new number each time would otherwise be a new allowance each time.
    let tries = repeat_until_limited(|| attempt(&format!("{:016x}.{seal}", rand::random::<u64>()), "not the one"));
    assert!(tries <= 9, "{tries}");
    assert_eq!(attempt(value, PASSWORD), 303);
}

#[test]
fn a_rooms_link_works_while_codes_are_slowed_and_those_who_are_slowed_are_told_so() {
    let home = Server::start();
    let room = Room::open(&home.member("ada"), "ox", json!({"style": "race"}));
    let url = room.view(&room.host)["url"].as_str().unwrap().to_owned();
    let link = &url[url.find("/join/").unwrap()..];
    let school = Server::on(&home.database, &[]);
    let bored = school.anonymous();
    let is_slowed = |path: &str| {
        // One more code is allowed every two seconds, and a busy machine may let it go by between the two requests.
        let after_wrong_codes = |_| {
            repeat_until_limited(|| bored.call("GET", "/join/CCCCCC", "").status);
            bored.call("GET", path, "")
        };
        (0..3).map(after_wrong_codes).any(|reply| reply.status == 429 && reply.text.contains("link or QR code"))
    };
    assert!(is_slowed("/join/CCCCCC?key=00000000000000000000"));

    let pupil = school.anonymous();
    let seated = Page::at(&pupil, link).send(&pupil, "[name=nickname]", &[("nickname", "Mo")]);
    assert!(seated.says("Mo") && seated.reply.status == 200);
    assert!(!is_slowed(&format!("/join/{}", room.code)), "the class can now type it too");
}

#[test]
fn uploads_that_stall_hold_nobody_up_and_are_dropped() {
    let server = Server::start();
    let teacher = server.member("ada");
    let rooms = [&teacher, &server.guest()].map(|host| Room::open(host, "ox", json!({"style": "race"})));
    let lengths = [(32 << 20, (1 << 20) + 1), (15 << 20, 1), (1 << 20, 20_000)];
    let mut stalled = lengths.map(|(declared, sent)| stall_upload(&server.guest(), declared, sent));

    for room in &rooms {
        assert_eq!(room.host.call("GET", &room.path("results.csv"), "").status, 200);
    }
    teacher.call("POST", "hangman/lists", String::from_iter((0..5000).map(|it| word(it) + "\n"))).expect(201);
    teacher.get("me/export");
    for connection in &mut stalled {
        let mut status = [0; 12];
        connection.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 400");
    }
}

#[test]
fn a_spreadsheet_of_spaces_is_refused_for_what_it_is() {
    let server = Server::start();
    let refusal = server.guest().send_file("POST", "hangman/previews", &spreadsheet_of_spaces(1_000_000));
    refusal.problem(422, "unreadable_list");
}

#[test]
fn guests_rooms_are_counted_together_and_hold_up_no_member() {
    let server = Server::start();
    let open_room = |host: &Client| host.call("POST", "hangman/rooms", json!({"style": "race", "rounds": 1})).status;
    let guests = [(); 6].map(|()| server.guest());
    let opened = guests.each_ref().map(|guest| repeat_until_limited(|| open_room(guest)));
    assert!(opened[0] >= 100 && opened[5] < 50, "{opened:?}");
    assert_eq!(open_room(&server.member("ada")), 201);
}
