//! A lesson as it is stored: its plan, its stage and each seat apart, so that a guess rewrites little.

mod v1;
mod v2;

use std::sync::Arc;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants};
use serde::Serialize;

use super::attempt::Attempt;
use super::plan::{Plan, Style};
use super::pupil::{Board, Mark, Nickname, Pupil};
use super::{Lesson, Stage};
use crate::{Alphabet, Language, Outcome};

fn to_json(part: &impl Freeze<Frozen: Serialize>) -> Vec<u8> {
    serde_json::to_vec(&part.freeze()).expect("frozen types are plain data")
}

impl Stored for Plan {
    const LATEST_FORMAT: i64 = 1;

    fn encode(&self) -> Vec<u8> {
        to_json(self)
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        match format {
            1 => Self::thaw(serde_json::from_slice(state).map_err(Damaged::because)?),
            _ => Err(Damaged::unknown_format(format)),
        }
    }
}

impl Stored for Stage {
    const LATEST_FORMAT: i64 = 2;

    fn encode(&self) -> Vec<u8> {
        to_json(self)
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest = match format {
            1 => serde_json::from_slice(state).map(|stage| v2::Stage { stage, barred: Vec::new() }),
            2 => serde_json::from_slice(state),
            _ => return Err(Damaged::unknown_format(format)),
        };
        Self::thaw(latest.map_err(Damaged::because)?)
    }
}

impl Stored for Pupil {
    const LATEST_FORMAT: i64 = 2;

    fn encode(&self) -> Vec<u8> {
        to_json(self)
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest = match format {
            1 => serde_json::from_slice(state).map(|pupil| v2::Pupil { pupil, paid_places: Vec::new() }),
            2 => serde_json::from_slice(state),
            _ => return Err(Damaged::unknown_format(format)),
        };
        Self::thaw(latest.map_err(Damaged::because)?)
    }
}

freeze_fields!(Plan as v1::Plan { style, title, phrases, alphabet, figure, seconds, teams, seed });
freeze_fields!(Nickname as v1::Nickname { text, key });
freeze_fields!(Board as v1::Board { phrase, round, is_practice });
freeze_variants!(Style as v1::Style { Race, Together, Homework });
freeze_variants!(Outcome as v1::Outcome { Won, Lost });
freeze_variants!(Attempt as v1::Attempt { Letter(letter), Phrase(phrase) });

impl Freeze for Stage {
    type Frozen = v2::Stage;

    fn freeze(&self) -> v2::Stage {
        let Self {
            round,
            deadline,
            closes_at,
            has_ended,
            is_locked,
            ref barred,
            is_round_open,
            ref shared,
            last_seat,
            last_ticket,
        } = *self;
        let shared = shared.freeze();
        let stage = v1::Stage {
            round,
            deadline,
            closes_at,
            has_ended,
            is_locked,
            is_round_open,
            shared,
            last_seat,
            last_ticket,
        };
        v2::Stage { stage, barred: barred.freeze() }
    }

    fn thaw(v2::Stage { stage, barred }: v2::Stage) -> Result<Self, Damaged> {
        Ok(Self {
            round: stage.round,
            deadline: stage.deadline,
            closes_at: stage.closes_at,
            has_ended: stage.has_ended,
            is_locked: stage.is_locked,
            barred: Arc::new(Freeze::thaw(barred)?),
            is_round_open: stage.is_round_open,
            shared: Freeze::thaw(stage.shared)?,
            last_seat: stage.last_seat,
            last_ticket: stage.last_ticket,
        })
    }
}

/// The player is stored in a column, as it changes when a guest signs in.
impl Freeze for Pupil {
    type Frozen = v2::Pupil;

    fn freeze(&self) -> v2::Pupil {
        let Self {
            seat,
            player: _,
            nickname,
            team,
            is_released,
            marks,
            board,
            vote,
            ticket,
            dealt,
            practised,
            paid_places,
        } = self;
        let pupil = v1::Pupil {
            seat: *seat,
            nickname: nickname.freeze(),
            team: *team,
            is_released: *is_released,
            marks: marks.freeze(),
            board: board.freeze(),
            vote: vote.freeze(),
            ticket: *ticket,
            dealt: *dealt,
            practised: *practised,
        };
        v2::Pupil { pupil, paid_places: paid_places.clone() }
    }

    fn thaw(v2::Pupil { pupil, paid_places }: v2::Pupil) -> Result<Self, Damaged> {
        Ok(Self {
            seat: pupil.seat,
            player: 0,
            nickname: Freeze::thaw(pupil.nickname)?,
            team: pupil.team,
            is_released: pupil.is_released,
            marks: Freeze::thaw(pupil.marks)?,
            board: Freeze::thaw(pupil.board)?,
            vote: Freeze::thaw(pupil.vote)?,
            ticket: pupil.ticket,
            dealt: pupil.dealt,
            practised: pupil.practised,
            paid_places,
        })
    }
}

impl Freeze for Mark {
    type Frozen = v1::Mark;

    fn freeze(&self) -> v1::Mark {
        let Self { score, misses, percent_found, outcome } = *self;
        v1::Mark(score as i32, misses as u16, percent_found, outcome.freeze())
    }

    fn thaw(v1::Mark(score, misses, percent_found, outcome): v1::Mark) -> Result<Self, Damaged> {
        Ok(Self { score: score.into(), misses: misses.into(), percent_found, outcome: Freeze::thaw(outcome)? })
    }
}

impl Freeze for Alphabet {
    type Frozen = (String, String);

    fn freeze(&self) -> Self::Frozen {
        (self.language().freeze(), self.keys().to_owned())
    }

    fn thaw((language, keys): Self::Frozen) -> Result<Self, Damaged> {
        Ok(Self::restore(Language::thaw(language)?, keys))
    }
}

impl Lesson {
    /// Refuses parts that each read, but could not have come from one lesson.
    pub fn checked(self) -> Result<Self, Damaged> {
        let (stage, phrases) = (&self.stage, self.plan.phrases.len());
        let is_within_plan = |pupil: &Pupil| {
            pupil.marks.len().max(pupil.dealt) <= phrases && pupil.board.iter().all(|board| board.phrase < phrases)
        };
        let is_staged = stage.round <= phrases && (stage.round > 0 || !stage.is_round_open);
        if is_staged && self.pupils.iter().all(|pupil| is_within_plan(pupil)) {
            Ok(self)
        } else {
            Err(Damaged::because("no lesson could have come to it"))
        }
    }
}
