//! What a game's log holds: its inputs, and its player's notes.

use parlour_core::text::tidy;
use parlour_invaders::{Held, Tick};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::failure::{Failure, Result};
use crate::base::text;

const MAX_NOTE_CHARS: usize = 200;

/// It is stored as JSON.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum LogEntry {
    Inputs(Vec<Held>),
    Noted { inputs: Vec<Held>, note: Note },
}

/// What a bot said of a move.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = ReplayNote)]
pub struct Note {
    /// The tick of the view that the move was made on.
    pub tick: Tick,
    pub text: String,
}

impl LogEntry {
    pub fn of(inputs: Option<Vec<Held>>, note: Option<Note>) -> Option<Self> {
        match note {
            Some(note) => Some(Self::Noted { inputs: inputs.unwrap_or_default(), note }),
            None => inputs.map(Self::Inputs),
        }
    }
}

impl Note {
    /// A note's text as it will be stored. A blank one is none.
    pub fn check(sent: Option<&str>, inputs: &[Held]) -> Result<Option<String>> {
        let Some(sent) = sent.filter(|sent| !tidy(sent).is_empty()) else { return Ok(None) };
        if inputs.iter().all(|held| held.ticks == 0) {
            return Err(Failure::invalid("A `note` needs at least one tick to go with it."));
        }
        text::label(sent, "A note", MAX_NOTE_CHARS).map(Some)
    }
}
