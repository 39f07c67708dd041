//! The real server, started in the test's own process so that it can have another game, a path, or a set clock.

#[allow(dead_code, reason = "the test programs use the rest")]
#[path = "../../../tests/browser/browser.rs"]
mod browser;
#[allow(dead_code, reason = "the test programs use the rest")]
#[path = "../../../tests/support/class.rs"]
mod class;
mod classes;
#[allow(dead_code, reason = "the test programs use the rest")]
#[path = "../../../tests/support/client.rs"]
mod client;
mod hands;
mod idleness;
mod links;
mod new_activity;
mod new_game;
mod practice;
mod registrations;
mod releases;
#[allow(dead_code, reason = "the test programs use the rest")]
#[path = "../../../tests/support/room.rs"]
mod room;
mod rooms;
mod snails;
#[allow(dead_code, reason = "the test programs use the rest")]
#[path = "../../../tests/support/spelling.rs"]
mod spelling;
mod term;
mod time;

use std::sync::Arc;

use client::{Client, PASSWORD};
use serde_json::json;
use tokio::runtime::Runtime;

use super::{features, listen};
use crate::base::clock::{Clock, Millis};
use crate::db::open::IfNew;
use crate::test_database::Database;
use crate::web::links::Links;
use crate::web::settings::Settings;
use crate::web::site::{Site, SiteData};

/// A site with one more game and one more activity than the released one, and no janitor but the test.
struct TestSite {
    url: String,
    clock: Clock,
    server: SiteData,
    runtime: Runtime,
    database: Arc<Database>,
}

impl TestSite {
    fn start() -> Self {
        Self::with(Links::default())
    }

    fn with(links: Links) -> Self {
        Self::on(Database::new(), links)
    }

    fn on(database: Arc<Database>, links: Links) -> Self {
        let clock = Clock::default();
        let listener = listen("127.0.0.1:0").unwrap();
        let url = format!("http://{}{}", listener.local_addr().unwrap(), links.to(""));
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let server = runtime.block_on(async {
            let address = database.address.parse().unwrap();
            let store = features::open_store(&address, IfNew::Create, clock.clone()).await.unwrap();
            let mut features = features::all();
            features.push(&snails::SnailsFeature);
            features.push(&hands::HandsFeature);
            let settings = Settings { links, ..Settings::at(None) };
            let server = SiteData::new(Site::open(store, settings, features).await.unwrap());
            tokio::spawn(super::start(server.clone(), listener, std::future::pending()).unwrap());
            server
        });
        Self { url, clock, server, runtime, database }
    }

    fn anonymous(&self) -> Client {
        Client::new(&self.url, "")
    }

    fn guest(&self) -> Client {
        self.anonymous().enter("guests", json!({}))
    }

    fn member(&self, name: &str) -> Client {
        self.anonymous().enter("users", json!({"name": name, "password": PASSWORD}))
    }

    /// Moves the clock on, with the janitor's round before and after.
    fn pass(&self, time: Millis) {
        for step in [0, time] {
            self.clock.advance(step);
            self.runtime.block_on(async {
                for feature in self.server.features() {
                    feature.expire(&self.server).await.unwrap();
                    self.server.store.do_chores().await.unwrap();
                }
            });
        }
    }
}
