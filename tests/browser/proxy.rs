//! A proxy on loopback that delays, jitters and stalls.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub struct Proxy {
    pub url: String,
    line: Arc<Mutex<Line>>,
}

#[derive(Clone, Copy)]
struct Line {
    round_trip: u64,
    stalled_until: Instant,
}

impl Proxy {
    /// Gives a round trip of `millis`, give or take 30%.
    pub fn to(server_url: &str, millis: u64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = server_url.trim_start_matches("http://").to_owned();
        let proxy = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            line: Arc::new(Mutex::new(Line { round_trip: millis, stalled_until: Instant::now() })),
        };
        let line = proxy.line.clone();
        spawn(move || {
            for (near, seed) in listener.incoming().flatten().zip(0..) {
                let Ok(far) = TcpStream::connect(&server) else { continue };
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let from = from.try_clone().unwrap();
                    let to = to.try_clone().unwrap();
                    let line = line.clone();
                    spawn(move || carry(from, to, seed, &line));
                }
            }
        });
        proxy
    }

    /// Lets nothing through, either way, for a while.
    pub fn stall(&self, duration: Duration) {
        self.line.lock().unwrap().stalled_until = Instant::now() + duration;
    }

    /// Lets nothing through until the work is done, however long that takes.
    pub fn stall_during(&self, work: impl FnOnce()) {
        self.stall(Duration::from_secs(3600));
        work();
        self.stall(Duration::ZERO);
    }

    pub fn set_round_trip(&self, millis: u64) {
        self.line.lock().unwrap().round_trip = millis;
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, seed: u64, line: &Mutex<Line>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut buffer = vec![0; 1 << 20];
    to.set_nodelay(true).unwrap();
    while from.peek(&mut buffer).is_ok_and(|length| length > 0) {
        // Reading after the delay keeps a request's head and body together.
        let round_trip = line.lock().unwrap().round_trip;
        let one_way_micros = round_trip * rng.random_range(350..=650);
        sleep(Duration::from_micros(one_way_micros));
        while Instant::now() < line.lock().unwrap().stalled_until {
            sleep(Duration::from_millis(2));
        }
        if from.read(&mut buffer).and_then(|length| to.write_all(&buffer[..length])).is_err() {
            break;
        }
    }
    // The other side may have gone first.
    drop(to.shutdown(Shutdown::Both));
}
