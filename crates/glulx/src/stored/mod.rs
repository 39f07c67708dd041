//! A reading of Glulx as it is stored. It is deflated, since each step of its history has nearly the same windows.

mod v1;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use parlour_core::stored::{Damaged, Freeze, freeze_fields, freeze_variants, to_postcard};
use parlour_reading::stored::FrozenReading;

use crate::engine::{Lasting, Resting};
use crate::glk::{
    Area, Array, Content, Drawing, File, FilePlace, FileReference, GlkState, Grid, Hint, LineRequest, Request, Split,
    Stream, StreamKind, Window,
};
use crate::heap::Heap;
use crate::machine::{Generator, Settings, UndoState};
use crate::story::Story;

/// It is the fastest, since a state is encoded on the thread that answers requests.
const DEFLATE_LEVEL: u8 = 1;
/// More than the longest reply, the present and the history can come to.
const MAX_INFLATED_BYTES: usize = 32 << 20;

pub fn write(reading: &FrozenReading<Story>) -> Vec<u8> {
    compress_to_vec(&to_postcard(reading), DEFLATE_LEVEL)
}

pub fn read(format: i64, state: &[u8]) -> Result<FrozenReading<Story>, Damaged> {
    if format != 1 {
        return Err(Damaged::unknown_format(format));
    }
    let inflated = decompress_to_vec_with_limit(state, MAX_INFLATED_BYTES).map_err(Damaged::because)?;
    postcard::from_bytes(&inflated).map_err(Damaged::because)
}

/// What Parlour adds to a Quetzal file of its own making.
pub fn write_surroundings(settings: &Settings, glk: &GlkState) -> Vec<u8> {
    to_postcard(&(settings.freeze(), glk.freeze()))
}

pub fn read_surroundings(bytes: &[u8]) -> Option<(Settings, GlkState)> {
    let (settings, glk): (Settings, GlkState) = Freeze::thaw(postcard::from_bytes(bytes).ok()?).ok()?;
    glk.is_valid().then_some((settings, glk))
}

freeze_fields!(Resting as v1::Machine { stack, event_address, heap, settings, glk });
freeze_fields!(Lasting as v1::Lasting { generator, story_undo });
freeze_fields!(Generator as v1::Generator { dice, seeded });
freeze_fields!(UndoState as v1::UndoState { changes, stack, heap });
freeze_fields!(Heap as v1::Heap { start, blocks });
freeze_fields!(Settings as v1::Settings { io_system, io_rock, string_table, protected, accelerated, parameters });
freeze_fields!(GlkState as v1::Glk {
    windows, streams, references, last_id, root, main, current_stream, timer, hints, temporary_files
});
freeze_fields!(Window as v1::Window {
    rock, parent, stream, echo, area, content, looks, style, link, request, takes_links, echoes_input
});
freeze_fields!(Area as v1::Area { left, top, width, height });
freeze_fields!(Split as v1::Split { children, method, size, key });
freeze_fields!(Drawing as v1::Drawing { background, shapes });
freeze_fields!(LineRequest as v1::LineRequest { address, capacity, prefilled, is_unicode, is_echoed });
freeze_fields!(Hint as v1::Hint { window_type, style, kind, value });
freeze_fields!(Stream as v1::Stream { rock, kind, is_unicode, can_read, can_write, position, read_count, write_count });
freeze_fields!(Array as v1::Array { address, length, filled });
freeze_fields!(FileReference as v1::FileReference { rock, file });
freeze_fields!(File as v1::File { place, is_text });
freeze_variants!(Content as v1::Content { Blank, Pair(split), Buffer(runs), Grid(grid), Graphics(drawing) });
freeze_variants!(Request as v1::Request { Nothing, Key(is_unicode), Line(line) });
freeze_variants!(StreamKind as v1::StreamKind { Window(id), Memory(array), File(file), Resource(index) });
freeze_variants!(FilePlace as v1::FilePlace { Named(name), Temporary(name), Save, Nowhere });

impl Freeze for Grid {
    type Frozen = v1::Grid;

    fn freeze(&self) -> v1::Grid {
        v1::Grid { rows: self.runs().freeze(), column: self.column, row: self.row }
    }

    fn thaw(v1::Grid { rows, column, row }: v1::Grid) -> Result<Self, Damaged> {
        Ok(Self::of_runs(&Vec::thaw(rows)?, column, row))
    }
}
