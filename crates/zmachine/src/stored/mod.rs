//! A reading of Z-code as it is stored.

mod v1;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants, to_postcard};

use crate::generator::Generator;
use crate::history::{History, Step};
use crate::image::{Frame, PackedImage};
use crate::input::Waiting;
use crate::machine::Streams;
use crate::moment::Moment;
use crate::prose::{self, Paragraph, ParagraphKind, Run, Style};
use crate::reading::Reading;
use crate::screen::{COLUMNS, ROWS, Windows};
use crate::status::Status;
use crate::turn::Slot;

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
freeze_fields!(Moment as v1::Moment { image, waiting, windows, streams, status, question });
freeze_fields!(PackedImage as v1::PackedImage { changes, stack, frames, pc });
freeze_fields!(Frame as v1::Frame { return_to, result, arguments, locals, base });
freeze_fields!(Streams as v1::Streams { is_screen_off, tables });
freeze_fields!(Status as v1::Status { place, score, turns, line });
freeze_fields!(Generator as v1::Generator { dice, seeded, counting });
freeze_fields!(History as v1::History { steps });
freeze_fields!(Step as v1::Step { command, moment, playthrough });
freeze_fields!(Paragraph as v1::Paragraph { kind, runs });
freeze_fields!(Run as v1::Run { text, style });
freeze_variants!(Waiting as v1::Waiting { Line(buffers), Key, Ended });
freeze_variants!(Slot as v1::Slot { Portable(file), Private(moment) });
freeze_variants!(ParagraphKind as v1::ParagraphKind { Prose, Quotation, Aside, Place, Ending });

impl Freeze for Box<Moment> {
    type Frozen = Box<v1::Moment>;

    fn freeze(&self) -> Self::Frozen {
        Moment::freeze(self).into()
    }

    fn thaw(moment: Self::Frozen) -> Result<Self, Damaged> {
        Moment::thaw(*moment).map(Self::new)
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
        let Self { ref upper, cursor, is_upper_selected, style: Style(style), has_fixed_font, is_lower_blank } = *self;
        let upper = upper.iter().map(|row| prose::runs(prose::without_trailing_spaces(row)).freeze()).collect();
        v1::Windows { upper, cursor, is_upper_selected, style, has_fixed_font, is_lower_blank }
    }

    fn thaw(frozen: v1::Windows) -> Result<Self, Damaged> {
        let v1::Windows { upper, cursor, is_upper_selected, style, has_fixed_font, is_lower_blank } = frozen;
        if upper.len().max(cursor.0) > ROWS || cursor.1 > COLUMNS {
            return Err(Damaged::because("its screen is too large"));
        }
        let cells = |row: &Vec<v1::Run>| {
            row.iter().flat_map(|run| run.text.chars().map(|character| (character, Style(run.style)))).collect()
        };
        let (upper, style) = (upper.iter().map(cells).collect(), Style(style));
        Ok(Self { upper, cursor, is_upper_selected, style, has_fixed_font, is_lower_blank })
    }
}
