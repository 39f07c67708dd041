//! A crowd of live players who follow the server's pace, and how much of the time their screens would stand still.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};

use crate::support::{Client, Server, block_on};
use crate::wire::{Wire, post};
use crate::{percentile, usage};

/// The crowd arrives over two seconds, is given one more, and is then measured for this long.
const MEASURED: Duration = Duration::from_secs(15);
const WARM_UP: Duration = Duration::from_secs(3);
/// A forecast lasts a second, of which a line with a round trip of 150 ms leaves this.
const SLACK: Duration = Duration::from_millis(850);
const TICK: Duration = Duration::from_nanos(16_666_667);

/// What one player met with after the warm-up.
#[derive(Default)]
struct Record {
    frozen: Duration,
    refused: usize,
    waits: Vec<Duration>,
    /// Each pace that they were given, after the second that it came in.
    paces: Vec<(u64, u64)>,
}

/// The tick route and the token of each player.
fn seat(server: &Server, players: usize, online: bool) -> Vec<(String, String)> {
    let desk = &mut server.anonymous();
    let mut game = json!({});
    let seat = |number: usize| {
        desk.token = desk.call("POST", "guests", "").expect(201)["token"].as_str().unwrap_or_default().to_owned();
        game = match game["invitation"].as_str().filter(|_| number % 2 == 1) {
            Some(invitation) => desk.call("POST", &format!("invaders/invitations/{invitation}"), "").expect(200),
            None => {
                let ships = vec!["anvil"; 1 + usize::from(online)];
                desk.start("invaders", json!({"mode": "live", "ships": ships, "online": online}))
            }
        };
        (Client::path_of(&game) + "/ticks", desk.token.clone())
    };
    (0..players).map(seat).collect()
}

async fn fly(url: String, (path, token): (String, String), start: Instant, delay: Duration) -> Record {
    sleep_until(start + delay - Duration::from_secs(1)).await;
    let mut wire = Wire::to(&url).await;
    let mut record = Record::default();
    let mut began = start + delay;
    let mut sent = start + delay;
    let mut tick = 0;
    let mut pace = 100;
    let mut horizon = began + SLACK;
    while sent < start + WARM_UP + MEASURED {
        sleep_until(sent + Duration::from_millis(pace)).await;
        sent = Instant::now();
        let ticks = (((sent.min(horizon) - began).div_duration_f64(TICK)) as u32).saturating_sub(tick).min(90);
        let way = ["left", "right"][tick as usize / 42 % 2];
        let body =
            format!(r#"{{"from_tick":{tick},"inputs":[{{"ticks":{ticks},"keys":["fire","{way}"]}}],"brief":true}}"#);
        let is_played = wire.send(&post(&path, &token, &body)).await == Some(200);
        let now = Instant::now();
        let mut stood = Duration::ZERO;
        if is_played {
            stood = now - horizon;
            (began, tick, pace) = (began + stood, tick + ticks, wire.first_number_after("\"pace\":").unwrap_or(pace));
            horizon = began + TICK * wire.first_number_after("\"tick\":").unwrap_or(0) as u32 + SLACK;
        }
        if now > start + WARM_UP {
            record.frozen += stood;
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
    let mut wire = Wire::to(&url).await;
    wire.send(&post("invaders/sessions", &token, r#"{"mode":"live","ships":["anvil"]}"#)).await;
    let path = format!("invaders/sessions/{}/ticks", wire.id()?);
    Some(fly(url, (path, token), start, start.elapsed()).await)
}

/// How long a hangman player's moves take meanwhile.
async fn stand_by(url: &str, moves: [String; 2], start: Instant) -> Vec<Duration> {
    sleep_until(start + WARM_UP).await;
    let mut wire = Wire::to(url).await;
    let mut waits = Vec::new();
    for request in moves.iter().cycle().take_while(|_| start.elapsed() < WARM_UP + MEASURED) {
        let sent = Instant::now();
        wire.send(request).await;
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
    let desk = server.anonymous();
    let token = |_| desk.call("POST", "guests", "").expect(201)["token"].as_str().unwrap_or_default().to_owned();
    let tokens: Vec<String> = (0..latecomers).map(token).collect();
    let start = Instant::now() + Duration::from_secs(1);
    let (records, late, mut beside) = block_on(async {
        // Neighbours in the table are not neighbours in time, but partners begin together.
        let delay = |number: u64| Duration::from_millis((number >> u8::from(online)) * 617 % 2000 + number % 2 * 40);
        let flights =
            seats.into_iter().zip(0..).map(|(seat, n)| tokio::spawn(fly(server.url.clone(), seat, start, delay(n))));
        let arrive =
            |(token, n)| tokio::spawn(come_late(server.url.clone(), token, start, WARM_UP + MEASURED * n / latecomers));
        tokio::join!(
            join_all(flights),
            join_all(tokens.into_iter().zip(0..).map(arrive)),
            stand_by(&server.url, moves, start)
        )
    });
    if latecomers > 0 {
        println!(
            "  of {latecomers} more who asked for a game meanwhile, {} got one",
            late.into_iter().flatten().flatten().count()
        );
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
    let players = std::env::var("PLAYERS").map_or(3000, |count| count.parse().expect("PLAYERS is a number"));
    measure(players, false, 0);
    measure(players / 2, true, 0);
    measure(players, false, 3000);
}
