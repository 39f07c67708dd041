//! Hangman: the game, the lists that it is played on, and playing it in a room.

mod api;
mod daily;
mod hardest_words;
mod hosting;
pub mod lists;
mod moderation;
mod pages;
mod registration;
mod renaming;
mod rooms;
mod schemas;
pub mod store;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct HangmanFeature;
