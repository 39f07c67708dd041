//! What Parlour's games and its importer share: random numbers, work budgets, stored formats and text.

pub mod budget;
pub mod dice;
pub mod digest;
pub mod encoding;
mod played;
pub mod spreadsheet;
pub mod stored;
pub mod text;

pub use played::{Played, Refusal, Score};
