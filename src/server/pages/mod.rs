//! The pages that all games share: one file for each. Every form works without JavaScript, and a post that
//! changes anything must redirect, since that is the answer that a second click is given.

mod account;
mod admin;
mod boards;
mod chart;
pub mod failure;
pub mod frame;
pub mod guests;
mod history;
mod home;
mod language;
mod manual;
pub mod notice;
mod privacy;
mod report;
mod signing;
mod times;
mod unfinished;
pub mod words;

use actix_web::web;

use super::registration::Registry;

/// Adds every page.
pub fn routes(config: &mut web::ServiceConfig, registry: &Registry) {
    let shared = [
        home::routes,
        unfinished::routes,
        history::routes,
        boards::routes,
        signing::routes,
        guests::routes,
        account::routes,
        language::routes,
        manual::routes,
        privacy::routes,
        report::routes,
        admin::routes,
    ];
    for routes in registry.on.iter().map(|game| game.pages).chain(shared) {
        routes(config);
    }
}
