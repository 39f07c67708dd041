//! A school behind one address, with the default limits, and what its people meet while one pupil misbehaves.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::json;
use tokio::task::unconstrained;
use tokio::time::sleep;

use crate::connection::{Connection, page, post};
use crate::nuisances::{self, Context, Nuisance};
use crate::support::abuse::word;
use crate::support::{Client, PASSWORD, Reply, Room, Server, block_on};
use crate::{percentile, usage};

const ROOMS: usize = 30;
const PUPILS: usize = 30;
/// The rooms fill side by side, a pupil at a time, so all 900 come within six seconds.
const BETWEEN_PUPILS: Duration = Duration::from_millis(200);
const BETWEEN_GUESSES: Duration = Duration::from_millis(1500);
/// How long a nuisance has to use up whatever it can, before the bell.
const HEAD_START: Duration = Duration::from_secs(3);
/// Each is a hit, for ten points.
const GUESSES: usize = 4;
const PHRASE: &str = "abcdefgh";

/// For each thing that honest people do: how long each one took, and how many were refused.
#[derive(Default)]
struct Log(Mutex<BTreeMap<&'static str, Tally>>);

#[derive(Default)]
struct Tally {
    times: Vec<Duration>,
    refused: usize,
}

impl Log {
    fn note(&self, action: &'static str, began: Instant, has_worked: bool) {
        let mut actions = self.0.lock().unwrap();
        let tally = actions.entry(action).or_default();
        tally.times.push(began.elapsed());
        tally.refused += usize::from(!has_worked);
    }

    fn time(&self, action: &'static str, status: u16, request: impl FnOnce() -> Reply) {
        let began = Instant::now();
        self.note(action, began, request().status == status);
    }

    fn print(self) {
        for (action, Tally { mut times, refused }) in self.0.into_inner().unwrap() {
            let median = percentile(&mut times, 50);
            let slowest = percentile(&mut times, 100);
            println!(
                "  {action}: {refused} of {} refused, median {median:.0} ms, slowest {slowest:.0} ms",
                times.len()
            );
        }
    }
}

struct Class {
    room: Room,
    /// The path in its QR code.
    link: String,
}

/// Rooms are opened on another server, as from home, so that the school's address is not known to have their codes.
fn open_rooms(home: &Server, school: &Server) -> Vec<Class> {
    let open = |number| {
        let room = Room::open(&home.member(&format!("teacher{number}")), PHRASE, json!({"style": "race"}));
        let url = room.view(&room.host)["url"].as_str().unwrap().to_owned();
        let link = url[url.find("/join/").unwrap()..].to_owned();
        Class { room: Room { host: school.client(&room.host.token), code: room.code }, link }
    };
    (0..ROOMS).map(open).collect()
}

/// Follows the link and gives a nickname. Gives the path of the seat, and the token.
async fn join(class: &Class, number: usize) -> Option<(String, String)> {
    let mut connection = Connection::to(&class.room.host.url).await;
    connection.send(&page(&class.link, "", None)).await.filter(|&status| status == 200)?;
    let form = format!("nickname=Pupil+{number}&once={}", uuid::Uuid::new_v4());
    connection.send(&page(&class.link, "", Some(&form))).await.filter(|&status| status == 303)?;
    let seat = connection.header_after("location: ")?;
    let token = connection.header_after("set-cookie: parlour=")?;
    connection.send(&page(&seat, &token, None)).await.filter(|&status| status == 200)?;
    Some((seat, token))
}

async fn follow(url: &str, path: &str, token: &str, log: &Log) -> Connection {
    let began = Instant::now();
    let mut stream = Connection::to(url).await;
    stream.open_stream(&page(&format!("{path}/events"), token, None)).await;
    stream.read_more().await;
    log.note("opening a stream", began, stream.first_number_after("HTTP/1.1 ") == Some(200));
    stream
}

async fn lesson(class: &Class, log: &Log) {
    let Room { host, .. } = &class.room;
    let arrive = async |number: usize| {
        sleep(BETWEEN_PUPILS * number as u32).await;
        let began = Instant::now();
        let joined = join(class, number).await;
        log.note("joining by the link", began, joined.is_some());
        let (seat, token) = joined?;
        let stream = follow(&host.url, &seat, &token, log).await;
        Some((seat, token, stream))
    };
    let pupils: Vec<_> = join_all((0..PUPILS).map(arrive)).await.into_iter().flatten().collect();
    let _projector = follow(&host.url, &format!("/{}", class.room.path("")), &host.token, log).await;

    let began = Instant::now();
    let started = Connection::to(&host.url).await.send(&post(&class.room.path("rounds"), &host.token, "{}")).await;
    log.note("a move", began, started == Some(200));
    let guess = async |(place, (seat, token, _)): (usize, &(String, String, Connection))| {
        sleep(BETWEEN_GUESSES * place as u32 / PUPILS as u32).await;
        for (guesses, letter) in PHRASE.chars().take(GUESSES).enumerate() {
            let began = Instant::now();
            let form = format!("version={}&letter={letter}", 1000 + guesses);
            let status = Connection::to(&host.url).await.send(&page(seat, token, Some(&form))).await;
            log.note("a move", began, status == Some(303));
            sleep(BETWEEN_GUESSES).await;
        }
    };
    join_all(pupils.iter().enumerate().map(guess)).await;
}

fn sign_in(browser: &Client, number: usize) -> Reply {
    browser.send_form("/sign-in", &[("name", &format!("teacher{number}")), ("password", PASSWORD)])
}

/// Each teacher in turn signs in, reads her results, uploads a list of 5,000 words and starts a game.
fn staff(classes: &[Class], browsers: &[Client], log: &Log) {
    let list: String = (0..5000).map(|number| word(number) + "\n").collect();
    for (number, Class { room, .. }) in classes.iter().enumerate() {
        std::thread::sleep(Duration::from_millis(300));
        log.time("signing in", 303, || sign_in(&browsers[number], number));
        log.time("results", 200, || room.host.call("GET", &room.path("results.csv"), ""));
        log.time("an upload", 201, || room.host.call("POST", "hangman/lists", &list));
        log.time("starting a game", 201, || room.host.call("POST", "hangman/sessions", ""));
    }
}

fn measure(nuisance: &Nuisance) {
    let home = Server::start();
    let server = Server::on(&home.database, nuisance.flags);
    let classes = open_rooms(&home, &server);
    drop(home);
    let used_browser = |number| {
        let browser = server.anonymous();
        assert_eq!(sign_in(&browser, number).status, 303);
        assert_eq!(browser.call("POST", "/sign-out", "").status, 303);
        browser
    };
    let browsers: Vec<Client> = (0..ROOMS).map(used_browser).collect();

    let log = Log::default();
    let context = Context { server: &server, has_begun: AtomicBool::new(false), is_over: AtomicBool::new(false) };
    std::thread::scope(|threads| {
        let culprit = threads.spawn(|| (nuisance.run)(&context));
        while !context.has_begun.load(Ordering::Relaxed) && !culprit.is_finished() {
            std::thread::sleep(Duration::from_millis(50));
        }
        std::thread::sleep(HEAD_START);
        let teachers = threads.spawn(|| staff(&classes, &browsers, &log));
        let lessons = || join_all(classes.iter().map(|class| lesson(class, &log)));
        // All the pupils are one task. Left to itself, Tokio would stop it partway through them at every turn, and the
        // last room could go unheard for so long that the server gave up on its connections.
        let pupils = threads.spawn(move || drop(block_on(unconstrained(lessons()))));
        // The nuisance must be stopped even if one of these has panicked.
        let endings = [teachers.join(), pupils.join()];
        context.is_over.store(true, Ordering::Relaxed);
        assert!(endings.iter().all(Result::is_ok));
    });
    // A page answers a move that came too late as it does any other, so the points show which were played.
    let players =
        classes.iter().flat_map(|class| class.room.view(&class.room.host)["players"].as_array().unwrap().clone());
    let with_all_points = players.filter(|player| player["score"] == 10 * GUESSES).count();
    println!("A school, {}: peak resident {}", nuisance.name, usage::peak_resident(server.process.id()));
    println!("  {with_all_points} pupils have all their points");
    log.print();
}

pub fn run() {
    let wanted = std::env::var("NUISANCE").unwrap_or_default();
    for nuisance in &nuisances::ALL {
        if nuisance.name.contains(&wanted) {
            measure(nuisance);
        }
    }
}
