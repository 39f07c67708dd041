//! A browser at a live game of Space Invasion, behind a proxy that delays it.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::proxy::Proxy;
use crate::support::{Client, Server};

pub struct Pilot {
    pub browser: Browser,
    pub proxy: Proxy,
    pub api: Client,
    pub game: Value,
    _server: Server,
}

impl Pilot {
    pub fn new(round_trip: u64, seed: Option<u64>, prepare: impl Fn(&Browser)) -> Self {
        let server = Server::start();
        let browser = Browser::open();
        let proxy = Proxy::to(&server.url, round_trip);
        browser.go(&server.url);
        browser.click(".offer.hangman button");
        browser.wait_for(".keyboard");
        let api = server.client(&browser.token());
        let game = api.start("invaders", json!({"mode": "live", "ships": ["anvil"], "seed": seed}));
        prepare(&browser);
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("recorder.js")}));
        browser.go(&format!("{}/invaders/games/{}", proxy.url, game["id"].as_str().unwrap()));
        browser.wait_for("#field[data-time]");
        Self { browser, proxy, api, game, _server: server }
    }

    pub fn time(&self) -> f64 {
        self.browser.eval("Number(field.dataset.time)").as_f64().unwrap()
    }

    pub fn play_for(&self, ticks: u32) {
        self.browser.wait_until(&format!("field.dataset.time > {}", self.time() + f64::from(ticks)));
    }

    pub fn wait_for_curtain(&self, words: &str) {
        let words = words.to_lowercase();
        self.browser.wait_until(&format!("!curtain.hidden && curtain.innerText.toLowerCase().includes('{words}')"));
    }

    pub fn ship_x(&self) -> f64 {
        self.browser.eval("shipX()").as_f64().unwrap()
    }
}
