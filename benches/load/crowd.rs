//! A crowd of live players who follow the server's pace, and how much of the time their screens would stand still.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};

use crate::connection::{Connection, post};
use crate::support::{Client, Server, block_on};
use crate::{guests, percentile, players_or, usage};

/// The crowd arrives over two seconds, is given one more, and is then measured for this long.
const MEASURED: Duration = Duration::from_secs(15);
const WARM_UP: Duration = Duration::from_secs(3);
/// A forecast lasts a second, of which a line with a round trip of 150 ms leaves this.
const SLACK: Duration = Duration::from_millis(850);
const TICK: Duration = Duration::from_nanos(16_666_667);
const MAX_TICKS_PER_REQUEST: u32 = 90;

/// What one player met with after the warm-up.
#[derive(Default)]
struct Record {
    frozen: Duration,
    refused: usize,
    waits: Vec<Duration>,
    /// Each pace that they were given, after the second that it came in.
    paces: Vec<(u64, u64)>,
}

struct Seat {
    ticks_path: String,
    token: String,
}

/// Starts a game for each player or, online, for each pair.
fn seat(server: &Server, players: usize, online: bool) -> Vec<Seat> {
    let ships = vec!["anvil"; if online { 2 } else { 1 }];
    let mut seats = Vec::new();
    for crew in guests(server, players).chunks(ships.len()) {
        let game = crew[0].start("invaders", json!({"mode": "live", "ships": ships, "online": online}));
        if let Some(partner) = crew.get(1) {
            partner.accept_invitation(&game);
        }
        for player in crew {
            seats.push(Seat { ticks_path: Client::path_of(&game) + "/ticks", token: player.token.clone() });
        }
    }
    seats
}

/// Plays as the page's script does: at the server's pace, and never beyond the last forecast.
async fn fly(url: String, seat: Seat, start: Instant, delay: Duration) -> Record {
    sleep_until(start + delay - Duration::from_secs(1)).await;
    let mut connection = Connection::to(&url).await;
    let mut record = Record::default();
    // The game's clock stops while the screen is frozen, which makes its first tick seem later.
    let mut first_tick_at = start + delay;
    let mut forecast_ends = first_tick_at + SLACK;
    let mut sent = start + delay;
    let mut tick = 0;
    let mut pace = 100;
    while sent < start + WARM_UP + MEASURED {
        sleep_until(sent + Duration::from_millis(pace)).await;
        sent = Instant::now();
        let tick_on_screen = (sent.min(forecast_ends) - first_tick_at).div_duration_f64(TICK) as u32;
        let ticks = tick_on_screen.saturating_sub(tick).min(MAX_TICKS_PER_REQUEST);
        let way = ["left", "right"][tick as usize / 42 % 2];
        let body =
            format!(r#"{{"from_tick":{tick},"inputs":[{{"ticks":{ticks},"keys":["fire","{way}"]}}],"brief":true}}"#);
        let is_played = connection.send(&post(&seat.ticks_path, &seat.token, &body)).await == Some(200);

        let now = Instant::now();
        let mut frozen = Duration::ZERO;
        if is_played {
            frozen = now.saturating_duration_since(forecast_ends);
            first_tick_at += frozen;
            tick += ticks;
            pace = connection.first_number_after("\"pace\":").unwrap_or(pace);
            let server_tick = connection.first_number_after("\"tick\":").unwrap_or(0) as u32;
            forecast_ends = first_tick_at + TICK * server_tick + SLACK;
        }
        if now > start + WARM_UP {
            record.frozen += frozen;
            record.refused += usize::from(!is_played);
            record.waits.push(now - sent);
            record.paces.push(((now - start).as_secs(), pace));
        }
    }
    record
}

/// Asks for a game in mid-run, and flies it unless it is refused.
async fn come_late(url: String, token: String, start: Instant, delay: Duration) -> Option<Record> {
    sleep_until(start + delay).await;
    let mut connection = Connection::to(&url).await;
    connection.send(&post("invaders/sessions", &token, r#"{"mode":"live","ships":["anvil"]}"#)).await;
    let ticks_path = format!("invaders/sessions/{}/ticks", connection.id()?);
    Some(fly(url, Seat { ticks_path, token }, start, start.elapsed()).await)
}

/// How long a hangman player's moves take meanwhile.
async fn stand_by(url: &str, moves: [String; 2], start: Instant) -> Vec<Duration> {
    sleep_until(start + WARM_UP).await;
    let mut connection = Connection::to(url).await;
    let mut waits = Vec::new();
    for request in moves.iter().cycle().take_while(|_| start.elapsed() < WARM_UP + MEASURED) {
        let sent = Instant::now();
        connection.send(request).await;
        waits.push(sent.elapsed());
        sleep(Duration::from_millis(30)).await;
    }
    waits
}

fn measure(players: usize, online: bool, latecomers: u32) {
    println!("{players} live players who follow the pace, {}", if online { "in online pairs" } else { "each alone" });
    let server = Server::without_limits();
    let seats = seat(&server, players, online);
    let bystander = server.guest();
    let game = Client::path_of(&bystander.hangman("a"));
    let moves = [("guesses", r#"{"letter":"a"}"#), ("rounds", "")];
    let moves = moves.map(|(route, body)| post(&format!("{game}/{route}"), &bystander.token, body));
    let late_guests = guests(&server, latecomers as usize);
    let start = Instant::now() + Duration::from_secs(1);
    let (records, late, mut beside) = block_on(async {
        let mut flights = Vec::new();
        for (number, seat) in (0..).zip(seats) {
            // Neighbours in the table are not neighbours in time, but partners begin together.
            let game_number = if online { number / 2 } else { number };
            let delay = Duration::from_millis(game_number * 617 % 2000 + number % 2 * 40);
            flights.push(tokio::spawn(fly(server.url.clone(), seat, start, delay)));
        }
        let mut late_flights = Vec::new();
        for (number, guest) in (0..).zip(&late_guests) {
            let delay = WARM_UP + MEASURED * number / latecomers;
            late_flights.push(tokio::spawn(come_late(server.url.clone(), guest.token.clone(), start, delay)));
        }
        tokio::join!(join_all(flights), join_all(late_flights), stand_by(&server.url, moves, start))
    });
    if latecomers > 0 {
        let admitted = late.iter().filter(|flight| matches!(flight, Ok(Some(_)))).count();
        println!("  of {latecomers} more who asked for a game meanwhile, {admitted} got one");
    }
    let records: Vec<Record> = records.into_iter().flatten().collect();
    let mut waits: Vec<Duration> = records.iter().flat_map(|record| record.waits.clone()).collect();
    let frozen =
        records.iter().map(|record| record.frozen).sum::<Duration>().div_duration_f64(MEASURED) / players as f64;
    let refused: usize = records.iter().map(|record| record.refused).sum();
    println!("  frozen {:.2}% of the time, {refused} of {} refused", frozen * 100.0, waits.len());
    println!("  p99 {:.0} ms, and {:.0} ms for hangman", percentile(&mut waits, 99), percentile(&mut beside, 99));
    let by_second: std::collections::BTreeMap<u64, u64> = records.iter().flat_map(|it| it.paces.clone()).collect();
    println!("  the pace in each second: {:?}", by_second.values());
    println!("  peak resident: {}", usage::peak_resident(server.process.id()));
}

pub fn run() {
    let players = players_or(3000);
    measure(players, false, 0);
    measure(players / 2, true, 0);
    measure(players, false, 3000);
}
