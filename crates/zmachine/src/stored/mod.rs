//! A reading of Z-code as it is stored.

mod v1;
mod v2;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants, to_postcard};

use crate::atlas::{Atlas, Place, Way};
use crate::history::{History, UndoStep};
use crate::input::{InputBuffers, Timer, Waiting};
use crate::machine::{MemoryStream, OutputStreams};
use crate::prose::{self, Cell, Paragraph, ParagraphKind, Run, Style};
use crate::random::{Counter, RandomGenerator};
use crate::reading::Reading;
use crate::saves::{Save, SavedGame};
use crate::screen::{COLUMNS, Cursor, ROWS, Windows};
use crate::snapshot::Snapshot;
use crate::state::{CompressedState, Frame};
use crate::status::Status;

impl Stored for Reading {
    const LATEST_FORMAT: i64 = 2;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&self.freeze())
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest: v2::Reading = match format {
            1 => postcard::from_bytes::<v1::Reading>(state).map_err(Damaged::because)?.into(),
            2 => postcard::from_bytes(state).map_err(Damaged::because)?,
            _ => return Err(Damaged::unknown_format(format)),
        };
        let reading = Self::thaw(latest)?;
        if reading.atlas.is_valid() { Ok(reading) } else { Err(Damaged::because("its map is not whole")) }
    }
}

impl Stored for SavedGame {
    const LATEST_FORMAT: i64 = 1;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&self.freeze())
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        match format {
            1 => Self::thaw(postcard::from_bytes(state).map_err(Damaged::because)?),
            _ => Err(Damaged::unknown_format(format)),
        }
    }
}

/// The one save that a reading in format 1 may hold. Later formats have no place for it, so it must be taken out first.
pub fn save_in_format_1(state: &[u8]) -> Result<Option<Save>, Damaged> {
    let reading: v1::Reading = postcard::from_bytes(state).map_err(Damaged::because)?;
    let Some(slot) = reading.slot else { return Ok(None) };
    Ok(Some(Save { game: SavedGame::thaw(slot.into())?, playthrough: reading.saved_in }))
}

freeze_fields!(Reading as v2::Reading {
    present, generator, history, story_undo, reply, playthrough, restarts, is_restart_pending, atlas
});
freeze_fields!(Snapshot as v2::Moment { state, waiting, timer, windows, streams, status, question });
freeze_fields!(UndoStep as v2::Step { command, snapshot, playthrough });
freeze_fields!(Atlas as v2::Atlas { places, ways, here });
freeze_fields!(Place as v2::Place { name, room, has_lookalikes });
freeze_fields!(Way as v2::Way { from, to, direction });
freeze_fields!(CompressedState as v2::PackedImage { changes, stack, frames, pc });
freeze_fields!(Frame as v2::Frame { return_to, result, arguments, locals, base });
freeze_fields!(OutputStreams as v2::Streams { is_screen_off, tables });
freeze_fields!(Status as v2::Status { place, room, score, turns, turn_label, line });
freeze_fields!(RandomGenerator as v2::Generator { dice, seeded, counting });
freeze_fields!(History as v2::History { steps });
freeze_fields!(Paragraph as v2::Paragraph { kind, runs });
freeze_fields!(Run as v2::Run { text, style });
freeze_variants!(Waiting as v2::Waiting { Line(buffers), Key, Ended });
freeze_variants!(SavedGame as v2::SavedGame { Portable(file), Private(snapshot) });
freeze_variants!(ParagraphKind as v2::ParagraphKind { Prose, Quotation, Aside, Place, Ending });

/// Stores a struct of two numbers as a tuple.
macro_rules! freeze_as_pair {
    ($live:ident { $first:ident, $second:ident }: $number:ty) => {
        impl Freeze for $live {
            type Frozen = ($number, $number);

            fn freeze(&self) -> Self::Frozen {
                (self.$first, self.$second)
            }

            fn thaw(($first, $second): Self::Frozen) -> Result<Self, Damaged> {
                Ok(Self { $first, $second })
            }
        }
    };
}

freeze_as_pair!(InputBuffers { text, parse }: u16);
freeze_as_pair!(Timer { tenths, routine }: u16);
freeze_as_pair!(MemoryStream { table, length }: u16);
freeze_as_pair!(Counter { last, highest }: u16);
freeze_as_pair!(Cursor { row, column }: usize);

impl Freeze for Box<Snapshot> {
    type Frozen = Box<v2::Moment>;

    fn freeze(&self) -> Self::Frozen {
        Box::new(Snapshot::freeze(self))
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        Snapshot::thaw(*frozen).map(Box::new)
    }
}

impl Freeze for Style {
    type Frozen = u8;

    fn freeze(&self) -> u8 {
        self.0
    }

    fn thaw(bits: u8) -> Result<Self, Damaged> {
        Ok(Self(bits))
    }
}

impl Freeze for Windows {
    type Frozen = v2::Windows;

    fn freeze(&self) -> v2::Windows {
        v2::Windows {
            upper: self.upper.iter().map(|row| freeze_row(row)).collect(),
            cursor: self.cursor.freeze(),
            is_upper_selected: self.is_upper_selected,
            style: self.style.freeze(),
            has_fixed_font: self.has_fixed_font,
        }
    }

    fn thaw(frozen: v2::Windows) -> Result<Self, Damaged> {
        let cursor = Cursor::thaw(frozen.cursor)?;
        if frozen.upper.len() > ROWS || cursor.row > ROWS || cursor.column > COLUMNS {
            return Err(Damaged::because("its screen is too large"));
        }
        Ok(Self {
            upper: frozen.upper.iter().map(|row| thaw_row(row)).collect(),
            cursor,
            is_upper_selected: frozen.is_upper_selected,
            style: Style(frozen.style),
            has_fixed_font: frozen.has_fixed_font,
        })
    }
}

fn freeze_row(row: &[Cell]) -> Vec<v2::Run> {
    prose::runs(prose::trim_end(row)).freeze()
}

fn thaw_row(runs: &[v2::Run]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for run in runs {
        let style = Style(run.style);
        cells.extend(run.text.chars().map(|character| Cell { character, style }));
    }
    cells
}
