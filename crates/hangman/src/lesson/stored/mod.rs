//! A lesson as it is stored: its plan, its stage and each seat apart, so that a guess rewrites little.
//!
//! These formats have the room's fields side by side with hangman's, so they are copied one by one.

mod v1;
mod v2;

use std::sync::Arc;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, freeze_variants};
use parlour_room::{Roster, Seat, Status, StoredActivity};
use serde::Serialize;

use super::attempt::Attempt;
use super::plan::{Plan, SpellingTest, Style};
use super::pupil::{Board, Mark, Pupil};
use super::{Lesson, Stage};
use crate::{Alphabet, Language, Outcome};

fn to_json(frozen: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(frozen).expect("frozen types are plain data")
}

impl StoredActivity for Lesson {
    type Plan = Plan;

    const LATEST_STAGE_FORMAT: i64 = 2;

    fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    fn encode_stage(&self) -> Vec<u8> {
        to_json(&freeze_stage(&self.stage, self.roster.status()))
    }

    fn restore(plan: Arc<Plan>, stage_format: i64, stage: &[u8], pupils: Vec<Pupil>) -> Result<Self, Damaged> {
        let latest = match stage_format {
            1 => {
                serde_json::from_slice(stage).map(|stage| v2::Stage { stage, barred: Vec::new(), accepted: Vec::new() })
            }
            2 => serde_json::from_slice(stage),
            _ => return Err(Damaged::unknown_format(stage_format)),
        };
        let (stage, status) = thaw_stage(latest.map_err(Damaged::because)?)?;
        let roster = Roster::restore(plan.teams, status, pupils);
        let lesson = Self { plan, stage: Arc::new(stage), roster };
        if !is_consistent(&lesson) {
            return Err(Damaged::because("no lesson could have come to it"));
        }
        Ok(lesson)
    }
}

/// Whether the stage and every pupil are within the plan.
fn is_consistent(lesson: &Lesson) -> bool {
    let phrases = lesson.plan.phrases.len();
    let is_within_plan = |pupil: &Pupil| {
        let has_real_board = pupil.board.as_ref().is_none_or(|board| board.phrase < phrases);
        has_real_board && pupil.marks.len() <= phrases && pupil.typed.len() <= phrases && pupil.dealt <= phrases
    };
    let stage = &lesson.stage;
    let is_open_before_first_round = stage.is_round_open && stage.round == 0;
    stage.round <= phrases && !is_open_before_first_round && lesson.roster.pupils().all(is_within_plan)
}

impl Stored for Plan {
    const LATEST_FORMAT: i64 = 2;

    fn encode(&self) -> Vec<u8> {
        to_json(&self.freeze())
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest = match format {
            1 => serde_json::from_slice(state).map(upgrade_plan),
            2 => serde_json::from_slice(state),
            _ => return Err(Damaged::unknown_format(format)),
        };
        Self::thaw(latest.map_err(Damaged::because)?)
    }
}

fn upgrade_plan(plan: v1::Plan) -> v2::Plan {
    let v1::Plan { style, title, phrases, alphabet, figure, seconds, teams, seed } = plan;
    v2::Plan { style, title, phrases, alphabet, figure, seconds, teams, seed, test: None }
}

impl Stored for Pupil {
    const LATEST_FORMAT: i64 = 2;

    fn encode(&self) -> Vec<u8> {
        to_json(&self.freeze())
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest = match format {
            1 => serde_json::from_slice(state).map(upgrade_pupil),
            2 => serde_json::from_slice(state),
            _ => return Err(Damaged::unknown_format(format)),
        };
        Self::thaw(latest.map_err(Damaged::because)?)
    }
}

fn upgrade_pupil(pupil: v1::Pupil) -> v2::Pupil {
    v2::Pupil { pupil, paid_places: Vec::new(), attendance: Default::default(), browser: None, typed: Vec::new() }
}

freeze_fields!(Plan as v2::Plan { style, title, phrases, alphabet, figure, seconds, teams, seed, test });
freeze_fields!(SpellingTest as v2::SpellingTest { clues, capitals_count, has_practice_first });

freeze_fields!(Board as v1::Board { phrase, round, is_practice });
freeze_variants!(Style as v1::Style { Race, Together, Homework });
freeze_variants!(Outcome as v1::Outcome { Won, Lost });
freeze_variants!(Attempt as v1::Attempt { Letter(letter), Phrase(phrase) });

fn freeze_stage(stage: &Stage, status: &Status) -> v2::Stage {
    let Stage { round, is_round_open, ref shared, last_ticket, ref accepted } = *stage;
    let Status { deadline, closes_at, has_ended, is_locked, ref barred, last_seat } = *status;
    let shared = shared.freeze();
    let stage =
        v1::Stage { round, deadline, closes_at, has_ended, is_locked, is_round_open, shared, last_seat, last_ticket };
    v2::Stage { stage, barred: barred.freeze(), accepted: accepted.clone() }
}

fn thaw_stage(v2::Stage { stage, barred, accepted }: v2::Stage) -> Result<(Stage, Status), Damaged> {
    let v1::Stage { round, deadline, closes_at, has_ended, is_locked, is_round_open, shared, last_seat, last_ticket } =
        stage;
    let stage = Stage { round, is_round_open, shared: Freeze::thaw(shared)?, last_ticket, accepted };
    let barred = Arc::new(Freeze::thaw(barred)?);
    let status = Status { deadline, closes_at, has_ended, is_locked, barred, last_seat };
    Ok((stage, status))
}

/// The player is stored in a column, as it changes when a guest signs in.
impl Freeze for Pupil {
    type Frozen = v2::Pupil;

    fn freeze(&self) -> v2::Pupil {
        let Self { seat, marks, board, vote, ticket, dealt, practised, paid_places, typed } = self;
        let Seat { id, player: _, nickname, team, is_released, attendance, browser } = seat;
        let pupil = v1::Pupil {
            seat: *id,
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
        v2::Pupil {
            pupil,
            paid_places: paid_places.clone(),
            attendance: attendance.freeze(),
            browser: browser.clone(),
            typed: typed.clone(),
        }
    }

    fn thaw(v2::Pupil { pupil, paid_places, attendance, browser, typed }: v2::Pupil) -> Result<Self, Damaged> {
        let seat = Seat {
            id: pupil.seat,
            player: 0,
            nickname: Freeze::thaw(pupil.nickname)?,
            team: pupil.team,
            is_released: pupil.is_released,
            attendance: Freeze::thaw(attendance)?,
            browser,
        };
        Ok(Self {
            seat,
            marks: Freeze::thaw(pupil.marks)?,
            board: Freeze::thaw(pupil.board)?,
            vote: Freeze::thaw(pupil.vote)?,
            ticket: pupil.ticket,
            dealt: pupil.dealt,
            practised: pupil.practised,
            paid_places,
            typed,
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
