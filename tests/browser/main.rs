//! The site in real Chromium. `chromedriver` must be on the `PATH`, and `npm ci` must have been run.
//!
//! The tests in `real_time` must run one at a time. All the others must pass on a busy machine.

mod accessibility;
mod browser;
mod computing;
mod double_clicks;
mod editor;
mod glulx;
mod journeys;
mod lessons;
mod proxy;
mod pupils;
mod reading;
mod real_time;
mod resilience;
mod spelling;
#[path = "../support/mod.rs"]
mod support;
mod zcode;
