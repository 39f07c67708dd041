//! Reading a compiled story, whichever machine it is for.
//!
//! A story is an [`Engine`]: it is immutable and shared, and can run a machine from one input to the next. A
//! [`Reading`] is all that changes. It adds what works alike in every story: undo, saves, the score and the map.

mod atlas;
mod blorb;
mod data_files;
pub mod delta;
mod engine;
mod fault;
mod file;
mod history;
pub mod iff;
mod input;
mod layout;
mod prose;
pub mod quetzal;
mod reading;
pub mod runs;
mod saves;
mod screen;
mod snapshot;
mod status;
pub mod stored;
mod turn;
mod vocabulary;

pub use atlas::Atlas;
pub use data_files::DataFiles;
pub use engine::{Action, Context, Engine, Outcome, Resources, Resumed, TurnLimits};
pub use fault::Fault;
pub use file::{Contents, DataChunk, MAX_FILE_BYTES, PictureFile, System, is_compiled_story};
pub use input::{Awaits, Input, Key, Waiting, no_link, no_timer};
pub use prose::{Hue, Paragraph, ParagraphKind, Picture, Placement, Run, Style, plain_text};
pub use reading::Reading;
pub use saves::{Save, SavedGame};
pub use screen::{COLUMNS, Canvas, Paint, Pane, PaneContent, Screen, Shape};
pub use status::Status;
pub use turn::{Belongings, Turn};
pub use vocabulary::Vocabulary;
