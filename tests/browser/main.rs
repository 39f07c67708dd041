//! The site in real Chromium. `chromedriver` must be on the `PATH`, and `npm ci` must have been run.

mod access;
mod browser;
mod cabinet;
mod cockpit;
mod coop;
mod editor;
mod hurried;
mod invaders;
mod journeys;
mod lessons;
mod network;
mod pupils;
#[path = "../support/mod.rs"]
mod support;
mod twice;
mod zcode;
