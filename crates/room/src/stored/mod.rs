//! The room's parts as frozen types, for an activity to put in its own stored formats.

pub mod v1;

use std::sync::Arc;

use parlour_core::stored::{Damaged, Freeze, freeze_fields};

use crate::seat::{Nickname, Seat};
use crate::status::Status;

freeze_fields!(Nickname as v1::Nickname { text, key });

impl Freeze for Status {
    type Frozen = v1::Status;

    fn freeze(&self) -> v1::Status {
        let Self { deadline, closes_at, has_ended, is_locked, ref barred, last_seat } = *self;
        v1::Status { deadline, closes_at, has_ended, is_locked, barred: barred.freeze(), last_seat }
    }

    fn thaw(frozen: v1::Status) -> Result<Self, Damaged> {
        let v1::Status { deadline, closes_at, has_ended, is_locked, barred, last_seat } = frozen;
        Ok(Self { deadline, closes_at, has_ended, is_locked, barred: Arc::new(Freeze::thaw(barred)?), last_seat })
    }
}

/// The player is left out, and is 0 after thawing. It is stored in a column, as it changes when a guest signs in.
impl Freeze for Seat {
    type Frozen = v1::Seat;

    fn freeze(&self) -> v1::Seat {
        let Self { id, player: _, ref nickname, team, is_released } = *self;
        v1::Seat { id, nickname: nickname.freeze(), team, is_released }
    }

    fn thaw(frozen: v1::Seat) -> Result<Self, Damaged> {
        let v1::Seat { id, nickname, team, is_released } = frozen;
        Ok(Self { id, player: 0, nickname: Freeze::thaw(nickname)?, team, is_released })
    }
}
