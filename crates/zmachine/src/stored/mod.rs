//! A reading of Z-code as it is stored.

mod v1;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants, to_postcard};

use crate::history::{History, UndoStep};
use crate::input::{InputBuffers, Waiting};
use crate::interpreter::SavedGame;
use crate::machine::{MemoryStream, OutputStreams};
use crate::prose::{self, Cell, Paragraph, ParagraphKind, Run, Style};
use crate::random::{Counter, RandomGenerator};
use crate::reading::Reading;
use crate::screen::{COLUMNS, Cursor, ROWS, Windows};
use crate::snapshot::Snapshot;
use crate::state::{CompressedState, Frame};
use crate::status::Status;

impl Stored for Reading {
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

freeze_fields!(Reading as v1::Reading {
    present, generator, history, story_undo, slot, saved_in, reply, playthrough, restarts, is_restart_pending
});
freeze_fields!(CompressedState as v1::PackedImage { changes, stack, frames, pc });
freeze_fields!(Frame as v1::Frame { return_to, result, arguments, locals, base });
freeze_fields!(OutputStreams as v1::Streams { is_screen_off, tables });
freeze_fields!(Status as v1::Status { place, score, turns, line });
freeze_fields!(RandomGenerator as v1::Generator { dice, seeded, counting });
freeze_fields!(History as v1::History { steps });
freeze_fields!(Paragraph as v1::Paragraph { kind, runs });
freeze_fields!(Run as v1::Run { text, style });
freeze_variants!(Waiting as v1::Waiting { Line(buffers), Key, Ended });
freeze_variants!(SavedGame as v1::SavedGame { Portable(file), Private(snapshot) });
freeze_variants!(ParagraphKind as v1::ParagraphKind { Prose, Quotation, Aside, Place, Ending });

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
freeze_as_pair!(MemoryStream { table, length }: u16);
freeze_as_pair!(Counter { last, highest }: u16);
freeze_as_pair!(Cursor { row, column }: usize);

impl Freeze for Snapshot {
    type Frozen = v1::Moment;

    fn freeze(&self) -> v1::Moment {
        v1::Moment {
            image: self.state.freeze(),
            waiting: self.waiting.freeze(),
            windows: self.windows.freeze(),
            streams: self.streams.freeze(),
            status: self.status.freeze(),
            question: self.question.clone(),
        }
    }

    fn thaw(frozen: v1::Moment) -> Result<Self, Damaged> {
        Ok(Self {
            state: CompressedState::thaw(frozen.image)?,
            waiting: Waiting::thaw(frozen.waiting)?,
            windows: Windows::thaw(frozen.windows)?,
            streams: OutputStreams::thaw(frozen.streams)?,
            status: Status::thaw(frozen.status)?,
            question: frozen.question,
        })
    }
}

impl Freeze for Box<Snapshot> {
    type Frozen = Box<v1::Moment>;

    fn freeze(&self) -> Self::Frozen {
        Box::new(Snapshot::freeze(self))
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        Snapshot::thaw(*frozen).map(Box::new)
    }
}

impl Freeze for UndoStep {
    type Frozen = v1::Step;

    fn freeze(&self) -> v1::Step {
        v1::Step { command: self.command.clone(), moment: self.snapshot.freeze(), playthrough: self.playthrough }
    }

    fn thaw(frozen: v1::Step) -> Result<Self, Damaged> {
        Ok(Self { command: frozen.command, snapshot: Snapshot::thaw(frozen.moment)?, playthrough: frozen.playthrough })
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
    type Frozen = v1::Windows;

    fn freeze(&self) -> v1::Windows {
        v1::Windows {
            upper: self.upper.iter().map(|row| freeze_row(row)).collect(),
            cursor: self.cursor.freeze(),
            is_upper_selected: self.is_upper_selected,
            style: self.style.freeze(),
            has_fixed_font: self.has_fixed_font,
            is_lower_blank: self.is_lower_blank,
        }
    }

    fn thaw(frozen: v1::Windows) -> Result<Self, Damaged> {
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
            is_lower_blank: frozen.is_lower_blank,
        })
    }
}

fn freeze_row(row: &[Cell]) -> Vec<v1::Run> {
    prose::runs(prose::trim_end(row)).freeze()
}

fn thaw_row(runs: &[v1::Run]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for run in runs {
        let style = Style(run.style);
        cells.extend(run.text.chars().map(|character| Cell { character, style }));
    }
    cells
}
