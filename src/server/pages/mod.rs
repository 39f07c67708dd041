//! The pages that all games share: one file for each. Every form works without JavaScript, and a successful post
//! redirects.

mod account;
mod boards;
mod chart;
pub mod failure;
pub mod frame;
mod history;
mod home;
mod manual;
mod signing;

use actix_web::web;

use super::registration::Registry;

/// Adds every page.
pub fn routes(config: &mut web::ServiceConfig, registry: &Registry) {
    let shared = [home::routes, history::routes, boards::routes, signing::routes, account::routes, manual::routes];
    for routes in registry.0.iter().map(|game| game.pages).chain(shared) {
        routes(config);
    }
}
