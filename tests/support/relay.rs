//! A TCP relay to PostgreSQL, whose connections can fall silent without closing, as they do when a switch fails.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use super::Database;

#[derive(Default)]
struct State {
    accepted: AtomicUsize,
    /// The connections with a lower number than this carry nothing.
    silent_below: AtomicUsize,
    has_swallowed: AtomicBool,
}

pub struct Relay {
    /// The same database, by way of the relay.
    pub database: Arc<Database>,
    state: Arc<State>,
}

impl Relay {
    pub fn to(database: &Database) -> Self {
        let (_, host_and_name) = database.address.rsplit_once('@').unwrap();
        let (host, _) = host_and_name.split_once('/').unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = database.address.replace(host, &listener.local_addr().unwrap().to_string());
        let relay = Self { database: Database::at(address), state: Arc::default() };

        let host = host.to_owned();
        let state = relay.state.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().map(Result::unwrap) {
                let server = TcpStream::connect(&host).unwrap();
                let number = state.accepted.fetch_add(1, SeqCst);
                for (from, to) in [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)] {
                    let state = state.clone();
                    std::thread::spawn(move || carry(from, to, number, &state));
                }
            }
        });
        relay
    }

    pub fn silence_those_open(&self) {
        self.state.silent_below.store(self.state.accepted.load(SeqCst), SeqCst);
    }

    pub fn silence_all(&self) {
        self.state.silent_below.store(usize::MAX, SeqCst);
    }

    pub fn answer_new_ones(&self) {
        self.silence_those_open();
    }

    pub fn wait_until_something_is_swallowed(&self) {
        while !self.state.has_swallowed.load(SeqCst) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, number: usize, state: &State) {
    let mut buffer = [0; 8192];
    let is_silent = || number < state.silent_below.load(SeqCst);
    to.set_nodelay(true).unwrap();
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if is_silent() {
            state.has_swallowed.store(true, SeqCst);
        } else if to.write_all(&buffer[..length]).is_err() {
            break;
        }
    }
    if !is_silent() {
        drop(to.shutdown(Shutdown::Both));
    }
}
