//! Hangman, and all else that is done with a list of words: lessons, spelling tests and practice.

mod api;
mod contest;
mod daily;
mod hardest_words;
mod hosting;
pub mod lists;
mod moderation;
mod pages;
mod practice;
mod registration;
mod renaming;
mod rooms;
mod schemas;
pub mod store;

/// The feature, as the site knows it. Its registration is in `registration.rs` and `store/lifecycle.rs`.
pub struct HangmanFeature;
