//! Many readers at once in a published story, from the folder that `PARLOUR_STORIES` names.

use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::json;

use crate::connection::{Connection, post};
use crate::support::{Client, Server, block_on};
use crate::{percentile, usage};

/// Enough to fill the commands that can be undone.
const TURNS: u32 = 40;
/// Each reader types a command this often, which is far faster than people do.
const PERIOD: Duration = Duration::from_secs(1);

/// A story's file, how many read it, and their commands.
type Reading = (&'static str, u32, &'static str);

const ZCODE: [Reading; 2] = [
    (
        "zork1.z3",
        100,
        "open mailbox,take leaflet,read leaflet,north,east,open window,west,inventory,east,south,west,look",
    ),
    (
        "violet.zblorb",
        100,
        " ,look,inventory,examine desk,write,examine computer,open drawer,examine window,wait,think",
    ),
];
const GLULX: [Reading; 2] = [
    ("late-start.gblorb", 100, "examine rug,take all,inventory,examine me,north,look,take all,south,drop all,look"),
    ("alabaster.gblorb", 5, " ,examine snow white,inventory,look,examine hart,examine box,topics,examine trees,wait"),
];

pub fn zcode() {
    run(ZCODE);
}

pub fn glulx() {
    run(GLULX);
}

fn run(readings: [Reading; 2]) {
    let Some(folder) = std::env::var_os("PARLOUR_STORIES") else {
        return println!("Published stories: skipped, since PARLOUR_STORIES names no folder");
    };
    for (name, readers, commands) in readings {
        println!("{name}, {readers} readers:");
        read_together(&std::fs::read(Path::new(&folder).join(name)).expect(name), readers, commands);
    }
}

fn read_together(file: &[u8], readers: u32, commands: &str) {
    let server = Server::without_limits();
    let story = server.member("author").begin(file)["story"].clone();
    let requests_of_a_reader = |_| {
        let reader = server.guest();
        let path = Client::path_of(&reader.start("fiction", json!({"story": story}))) + "/commands";
        commands.split(',').map(|it| post(&path, &reader.token, &json!({"command": it}).to_string())).collect()
    };
    let scripts: Vec<Vec<String>> = (0..readers).map(requests_of_a_reader).collect();
    let start = Instant::now() + PERIOD;
    let busy_before = usage::processor_time(server.process.id());
    let read = async |(requests, reader): (&Vec<String>, u32)| {
        let mut connection = Connection::to(&server.url).await;
        let mut waits = Vec::new();
        for (request, turn) in requests.iter().cycle().zip(0..TURNS) {
            let due = start + PERIOD * turn + PERIOD * reader / readers;
            tokio::time::sleep_until(due.into()).await;
            assert_eq!(connection.send(request).await, Some(200));
            waits.push(due.elapsed());
        }
        waits
    };
    let mut waits = block_on(join_all(scripts.iter().zip(0..).map(read))).concat();
    let busy = (usage::processor_time(server.process.id()) - busy_before) / (readers * TURNS);
    let median = percentile(&mut waits, 50);
    let tail = percentile(&mut waits, 99);
    println!("  a turn: median {median:.1} ms, p99 {tail:.1} ms, {busy:.1?} of the server's processor time");
    let total = |bytes: &str, table: &str| server.database.number(&format!("SELECT SUM(LENGTH({bytes})) FROM {table}"));
    let state = total("state", "sessions") / i64::from(readers);
    let log = total("entry", "session_log") / i64::from(readers * TURNS);
    println!("  stored: {state} bytes of state after the last turn, and {log} of transcript for each");
    println!("  server's peak memory: {}", usage::peak_resident(server.process.id()));
}
