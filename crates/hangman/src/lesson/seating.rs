//! Who is in the room, under which nickname and in which team.

use std::sync::Arc;

use super::Lesson;
use super::act::{Objection, Removal};
use super::pupil::{Nickname, Pupil, SeatId};

/// How many seats a room has.
pub const MAX_PUPILS: usize = 300;
/// How many nicknames stay barred: a full room can be cleared without freeing those from before.
const MAX_BARRED: usize = 2 * MAX_PUPILS;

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
        if let Some(new) = nickname {
            let old = std::mem::replace(&mut self.pupil_mut(place).nickname, new.clone());
            self.bar(old);
            // The host may give any nickname, and so can undo a removal's or a renaming's bar.
            self.barred_mut().retain(|barred| barred.key != new.key);
        }
        if let Some(is_released) = is_released {
            self.pupil_mut(place).is_released = is_released;
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, removal: &Removal) -> Result<(), Objection> {
        if let Removal::One(seat) = removal {
            self.place_at(*seat)?;
        }
        let removed: Vec<_> = self.pupils.extract_if(.., |pupil| removal.includes(pupil.seat)).collect();
        for pupil in removed {
            self.bar(pupil.nickname.clone());
        }
        // Once play has begun, moving a pupil would move their points too.
        if self.stage.round == 0 {
            self.even_out_teams();
        }
        Ok(())
    }

    /// Moves the latest pupils to the smallest team, until no team has two more than another.
    fn even_out_teams(&mut self) {
        while let Some(smallest) = self.smallest_team() {
            let fewest = self.team_size(Some(smallest));
            let is_too_large = |team: &u8| self.team_size(Some(*team)) > fewest + 1;
            let too_large: Vec<Option<u8>> = (1..=self.plan.teams).filter(is_too_large).map(Some).collect();
            let Some(latest) = self.pupils.iter().rposition(|pupil| too_large.contains(&pupil.team)) else { return };
            self.pupil_mut(latest).team = Some(smallest);
        }
    }

    fn bar(&mut self, nickname: Nickname) {
        let barred = self.barred_mut();
        if barred.len() >= MAX_BARRED {
            barred.remove(0);
        }
        barred.push(nickname);
    }

    fn barred_mut(&mut self) -> &mut Vec<Nickname> {
        Arc::make_mut(&mut self.stage_mut().barred)
    }

    fn smallest_team(&self) -> Option<u8> {
        (1..=self.plan.teams).min_by_key(|&team| self.team_size(Some(team)))
    }

    fn add_seat(&mut self, player: i64, nickname: &Nickname) -> Result<(), Objection> {
        self.require_running()?;
        if self.stage.is_locked {
            return Err(Objection::Locked);
        }
        if self.stage.barred.iter().any(|barred| barred.key == nickname.key) {
            return Err(Objection::NicknameBarred);
        }
        let seat = self.stage.last_seat.checked_add(1).filter(|_| self.pupils.len() < MAX_PUPILS);
        let seat = seat.ok_or(Objection::Full)?;
        let smallest_team = self.smallest_team();
        self.stage_mut().last_seat = seat;
        self.pupils.push(Arc::new(Pupil::new(seat, player, nickname.clone(), smallest_team)));
        Ok(())
    }

    fn team_size(&self, team: Option<u8>) -> usize {
        self.pupils.iter().filter(|pupil| pupil.team == team).count()
    }

    /// The place among the pupils of whoever has this nickname.
    pub fn bearer_of(&self, nickname: &Nickname) -> Option<usize> {
        self.pupils.iter().position(|pupil| pupil.nickname.key == nickname.key)
    }

    fn place_at(&self, seat: SeatId) -> Result<usize, Objection> {
        self.pupils.iter().position(|pupil| pupil.seat == seat).ok_or(Objection::NoSuchSeat)
    }
}
