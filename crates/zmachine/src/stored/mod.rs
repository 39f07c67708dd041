//! A reading of Z-code as it is stored.

mod v1;
mod v2;

use parlour_core::stored::{Damaged, Freeze, freeze_fields, freeze_variants};
use parlour_reading::{COLUMNS, Run, Save, SavedGame, Style};

use crate::cells::{self, Cell};
use crate::engine::{Lasting, Resting};
use crate::input::{InputBuffers, Timer, Waiting};
use crate::machine::{MemoryStream, OutputStreams};
use crate::random::{Counter, RandomGenerator};
use crate::screen::{Cursor, ROWS, Windows};
use crate::state::{CompressedState, Frame};
use crate::story::Story;

/// Reads a reading in any format, and upgrades it.
pub fn read(format: i64, state: &[u8]) -> Result<v2::Reading, Damaged> {
    match format {
        1 => postcard::from_bytes(state).map(v2::upgrade_reading).map_err(Damaged::because),
        2 => postcard::from_bytes(state).map_err(Damaged::because),
        _ => Err(Damaged::unknown_format(format)),
    }
}

/// The one save that a reading in format 1 may hold. Later formats have no place for it, so it must be taken out first.
pub fn save_in_format_1(state: &[u8]) -> Result<Option<Save<Story>>, Damaged> {
    let reading: v1::Reading = postcard::from_bytes(state).map_err(Damaged::because)?;
    let Some(slot) = reading.slot else { return Ok(None) };
    Ok(Some(Save { game: SavedGame::thaw(v2::upgrade_save(slot))?, playthrough: reading.saved_in }))
}

freeze_fields!(Resting as v2::Machine { stack, frames, pc, waiting, timer, windows, streams });
freeze_fields!(Lasting as v2::Lasting { generator, story_undo });
freeze_fields!(CompressedState as v2::PackedImage { changes, stack, frames, pc });
freeze_fields!(Frame as v2::Frame { return_to, result, arguments, locals, base });
freeze_fields!(OutputStreams as v2::Streams { is_screen_off, tables });
freeze_fields!(RandomGenerator as v2::Generator { dice, seeded, counting });
freeze_variants!(Waiting as v2::Waiting { Line(buffers), Key, Ended });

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

impl Freeze for Windows {
    type Frozen = v2::Windows;

    fn freeze(&self) -> v2::Windows {
        v2::Windows {
            upper: self.upper.iter().map(|row| freeze_row(row)).collect(),
            cursor: self.cursor.freeze(),
            is_upper_selected: self.is_upper_selected,
            style: self.style.0 as u8,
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
            style: Style(frozen.style.into()),
            has_fixed_font: frozen.has_fixed_font,
        })
    }
}

fn freeze_row(row: &[Cell]) -> Vec<v2::Run> {
    let freeze = |run: Run| v2::Run { text: run.text, style: run.style.0 as u8 };
    cells::runs(cells::trim_end(row)).into_iter().map(freeze).collect()
}

fn thaw_row(runs: &[v2::Run]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for run in runs {
        let style = Style(run.style.into());
        cells.extend(run.text.chars().map(|character| Cell { character, style }));
    }
    cells
}
