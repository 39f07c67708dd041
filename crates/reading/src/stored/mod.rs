//! A reading and a saved game, as they are stored. Each engine has the formats of its own machine.

pub mod v1;

use std::sync::Arc;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants, to_postcard};

use crate::atlas::{Atlas, Place, Way};
use crate::engine::Engine;
use crate::history::{History, UndoStep};
use crate::input::Waiting;
use crate::prose::{Paragraph, ParagraphKind, Picture, Placement, Run, Style};
use crate::reading::Reading;
use crate::saves::SavedGame;
use crate::screen::{Paint, Shape};
use crate::snapshot::Snapshot;
use crate::status::Status;

type FrozenMachine<E> = <<E as Engine>::Machine as Freeze>::Frozen;
pub type FrozenReading<E> = v1::Reading<FrozenMachine<E>, <<E as Engine>::Lasting as Freeze>::Frozen>;

impl<E: Engine> Stored for Reading<E> {
    const LATEST_FORMAT: i64 = E::LATEST_FORMAT;

    fn encode(&self) -> Vec<u8> {
        E::pack(&v1::Reading {
            present: self.present.freeze(),
            lasting: self.lasting.freeze(),
            history: self.history.steps.iter().map(|step| step.freeze()).collect(),
            reply: self.reply.freeze(),
            playthrough: self.playthrough,
            restarts: self.restarts,
            is_restart_pending: self.is_restart_pending,
            slow_turns: self.slow_turns,
            atlas: self.atlas.freeze(),
        })
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let frozen = E::unpack(format, state)?;
        let steps = Vec::<UndoStep<E>>::thaw(frozen.history)?;
        let reading = Self {
            present: Freeze::thaw(frozen.present)?,
            lasting: Freeze::thaw(frozen.lasting)?,
            history: History { steps: steps.into_iter().map(Arc::new).collect() },
            reply: Freeze::thaw(frozen.reply)?,
            playthrough: frozen.playthrough,
            restarts: frozen.restarts,
            is_restart_pending: frozen.is_restart_pending,
            slow_turns: frozen.slow_turns,
            atlas: Freeze::thaw(frozen.atlas)?,
        };
        if reading.atlas.is_valid() { Ok(reading) } else { Err(Damaged::because("its map is not whole")) }
    }
}

impl<E: Engine> Stored for SavedGame<E> {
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

impl<E: Engine> Freeze for SavedGame<E> {
    type Frozen = v1::SavedGame<FrozenMachine<E>>;

    fn freeze(&self) -> Self::Frozen {
        match self {
            Self::Portable(file) => v1::SavedGame::Portable(file.clone()),
            Self::Private(snapshot) => v1::SavedGame::Private(Box::new(snapshot.freeze())),
        }
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        Ok(match frozen {
            v1::SavedGame::Portable(file) => Self::Portable(file),
            v1::SavedGame::Private(snapshot) => Self::Private(Arc::new(Snapshot::thaw(*snapshot)?)),
        })
    }
}

impl<E: Engine> Freeze for Snapshot<E> {
    type Frozen = v1::Snapshot<FrozenMachine<E>>;

    fn freeze(&self) -> Self::Frozen {
        v1::Snapshot {
            machine: self.machine.freeze(),
            memory: self.memory.clone(),
            waiting: self.waiting.freeze(),
            timer_millis: self.timer_millis,
            status: self.status.freeze(),
            question: self.question.clone(),
        }
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        Ok(Self {
            machine: Freeze::thaw(frozen.machine)?,
            memory: frozen.memory,
            waiting: Freeze::thaw(frozen.waiting)?,
            timer_millis: frozen.timer_millis,
            status: Freeze::thaw(frozen.status)?,
            question: frozen.question,
        })
    }
}

impl<E: Engine> Freeze for UndoStep<E> {
    type Frozen = v1::Step<FrozenMachine<E>>;

    fn freeze(&self) -> Self::Frozen {
        v1::Step { command: self.command.clone(), snapshot: self.snapshot.freeze(), playthrough: self.playthrough }
    }

    fn thaw(v1::Step { command, snapshot, playthrough }: Self::Frozen) -> Result<Self, Damaged> {
        Ok(Self { command, snapshot: Freeze::thaw(snapshot)?, playthrough })
    }
}

impl Freeze for Style {
    type Frozen = u16;

    fn freeze(&self) -> u16 {
        self.0
    }

    fn thaw(bits: u16) -> Result<Self, Damaged> {
        Ok(Self(bits))
    }
}

freeze_fields!(Atlas as v1::Atlas { places, ways, here });
freeze_fields!(Place as v1::Place { name, room, has_lookalikes });
freeze_fields!(Way as v1::Way { from, to, direction });
freeze_fields!(Status as v1::Status { place, room, score, turns, turn_label, line });
freeze_fields!(Paragraph as v1::Paragraph { kind, runs });
freeze_fields!(Run as v1::Run { text, style, link, picture });
freeze_fields!(Picture as v1::Picture { number, width, height, placement });
freeze_fields!(Shape as v1::Shape { left, top, width, height, paint });
freeze_variants!(Paint as v1::Paint { Colour(colour), Picture(number) });
freeze_variants!(Placement as v1::Placement { Inline, Left, Right });
freeze_variants!(Waiting as v1::Waiting { Line, Key, Ended });
freeze_variants!(ParagraphKind as v1::ParagraphKind { Prose, Quotation, Aside, Place, Ending });
