//! The room's parts as frozen types, for an activity to put in its own stored formats.

pub mod v1;

use std::sync::Arc;

use parlour_core::stored::{Damaged, Freeze, freeze_fields, freeze_variants};

use crate::seat::{Attendance, Nickname, Seat};
use crate::status::Status;

freeze_fields!(Nickname as v1::Nickname { text, key });
freeze_variants!(Attendance as v1::Attendance { Joined, Expected, Away, Arrived });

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
        let Self { id, player: _, ref nickname, team, is_released, attendance, ref browser } = *self;
        let nickname = nickname.freeze();
        v1::Seat { id, nickname, team, is_released, attendance: attendance.freeze(), browser: browser.clone() }
    }

    fn thaw(frozen: v1::Seat) -> Result<Self, Damaged> {
        let v1::Seat { id, nickname, team, is_released, attendance, browser } = frozen;
        let nickname = Freeze::thaw(nickname)?;
        Ok(Self { id, player: 0, nickname, team, is_released, attendance: Freeze::thaw(attendance)?, browser })
    }
}
