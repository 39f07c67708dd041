//! Space Invasion, on the site.

mod api;
mod contest;
mod hosting;
mod pace;
mod pages;
mod registration;
mod schemas;
mod store;

/// The feature, as the site knows it. Its registration is in `registration.rs`.
pub struct InvadersFeature;
