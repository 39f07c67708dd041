//! Who is in the room, under which nickname and in which team.

use std::sync::Arc;

use super::Lesson;
use super::act::Objection;
use super::pupil::{Nickname, Pupil, SeatId};

/// How many seats a room has.
pub const MAX_PUPILS: usize = 300;

impl Lesson {
    /// Refuses a nickname under which somebody new could not sit down just now.
    pub fn check_newcomer(&self, nickname: &Nickname) -> Result<(), Objection> {
        const NOBODY: i64 = -1;
        self.clone().join(NOBODY, nickname)
    }

    pub(super) fn join(&mut self, player: i64, nickname: &Nickname) -> Result<(), Objection> {
        match (self.place_of(player).ok(), self.bearer_of(nickname)) {
            (Some(own), Some(bearer)) if own == bearer => Ok(()),
            // A seat is given back even in a room that is locked, full or over.
            (None, Some(bearer)) if self.pupils[bearer].is_released => {
                let pupil = self.pupil_mut(bearer);
                (pupil.player, pupil.is_released) = (player, false);
                Ok(())
            }
            (_, Some(bearer)) if !self.pupils[bearer].is_released => Err(Objection::NicknameTaken),
            (Some(_), _) => Err(Objection::AlreadySeated),
            (None, _) => self.add_seat(player, nickname),
        }
    }

    pub(super) fn amend(
        &mut self,
        seat: SeatId,
        nickname: Option<&Nickname>,
        is_released: Option<bool>,
    ) -> Result<(), Objection> {
        let place = self.place_at(seat)?;
        if nickname.and_then(|nickname| self.bearer_of(nickname)).is_some_and(|bearer| bearer != place) {
            return Err(Objection::NicknameTaken);
        }
        let pupil = self.pupil_mut(place);
        pupil.nickname = nickname.unwrap_or(&pupil.nickname).clone();
        pupil.is_released = is_released.unwrap_or(pupil.is_released);
        Ok(())
    }

    pub(super) fn remove(&mut self, seat: SeatId) -> Result<(), Objection> {
        let left = self.pupils.remove(self.place_at(seat)?).team;
        // Once play has begun, moving a pupil would move their points too.
        if let Some(left) = left.filter(|_| self.stage.round == 0) {
            let has_two_more = |pupil: &Arc<Pupil>| self.team_size(pupil.team) > self.team_size(Some(left)) + 1;
            if let Some(latest) = self.pupils.iter().rposition(has_two_more) {
                self.pupil_mut(latest).team = Some(left);
            }
        }
        Ok(())
    }

    fn add_seat(&mut self, player: i64, nickname: &Nickname) -> Result<(), Objection> {
        self.require_running()?;
        if self.stage.is_locked {
            return Err(Objection::Locked);
        }
        let seat = self.stage.last_seat.checked_add(1).filter(|_| self.pupils.len() < MAX_PUPILS);
        let seat = seat.ok_or(Objection::Full)?;
        let smallest_team = (1..=self.plan.teams).min_by_key(|&team| self.team_size(Some(team)));
        self.stage_mut().last_seat = seat;
        self.pupils.push(Arc::new(Pupil::new(seat, player, nickname.clone(), smallest_team)));
        Ok(())
    }

    fn team_size(&self, team: Option<u8>) -> usize {
        self.pupils.iter().filter(|pupil| pupil.team == team).count()
    }

    /// The place among the pupils of whoever has this nickname.
    pub(crate) fn bearer_of(&self, nickname: &Nickname) -> Option<usize> {
        self.pupils.iter().position(|pupil| pupil.nickname.key == nickname.key)
    }

    fn place_at(&self, seat: SeatId) -> Result<usize, Objection> {
        self.pupils.iter().position(|pupil| pupil.seat == seat).ok_or(Objection::NoSuchSeat)
    }
}
