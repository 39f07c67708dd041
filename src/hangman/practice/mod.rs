//! Spaced practice of a player's words: those that they have missed in class, a test's words, and their own lists.
//!
//! How well each practised word is known is stored. Which words a player has is worked out at each request, so it
//! follows at once when a test begins, a spelling is accepted or a list is edited.

mod answering;
pub mod api;
mod calendar;
mod choosing;
mod class_report;
mod deck;
pub mod pages;
mod sources;

pub use sources::lists_of;
