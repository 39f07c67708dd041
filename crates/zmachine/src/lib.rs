//! The Z-machine, after its Standard 1.1, with Quetzal 1.4 for saves and Blorb for story files.
//!
//! A [`Story`] is immutable and shared. A [`Reading`] is all that changes, and each move runs a machine on the two.

mod alphabet;
mod atlas;
mod blorb;
mod delta;
mod fault;
mod file;
mod history;
mod iff;
mod input;
mod interpreter;
mod layout;
mod machine;
mod prose;
mod quetzal;
mod random;
mod reading;
mod saves;
mod screen;
mod snapshot;
mod state;
mod status;
mod stored;
mod story;
#[cfg(test)]
mod tests;
mod turn;
mod vocabulary;

pub use atlas::Atlas;
pub use file::{Contents, MAX_FILE_BYTES, is_compiled_story};
pub use input::Awaits;
pub use interpreter::TurnLimits;
pub use prose::{Paragraph, ParagraphKind, Run, Style, plain_text};
pub use quetzal::MAX_SAVE_BYTES;
pub use reading::Reading;
pub use saves::{Save, SavedGame};
pub use screen::COLUMNS;
pub use stored::save_in_format_1;
pub use story::Story;
pub use turn::{Input, Turn};
pub use vocabulary::Vocabulary;
