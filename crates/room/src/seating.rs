//! Who may sit in a room, under which nickname and in which team.

use std::sync::Arc;

use crate::PlayerId;
use crate::action::{Newcomer, Removal};
use crate::error::RoomError;
use crate::roster::Roster;
use crate::seat::{Attendance, Nickname, Occupant, Seat, SeatId};

pub const MAX_SEATS: usize = 300;
/// How many nicknames stay barred: a full room can be cleared without freeing those from before.
const MAX_BARRED: usize = 2 * MAX_SEATS;

/// The seat that somebody gets by joining.
enum Admission {
    /// The one that they have already.
    Own,
    /// One that the host has released, or whose own code they have given.
    Released {
        index: usize,
    },
    New(SeatId),
}

impl<Pupil: Occupant> Roster<Pupil> {
    /// Refuses somebody with no seat who could not join just now.
    pub fn check_newcomer(&self, newcomer: &Newcomer) -> Result<(), RoomError> {
        self.admit(None, newcomer)?;
        Ok(())
    }

    /// Where the pupil with this nickname is among the pupils.
    fn index_of_nickname(&self, nickname: &Nickname) -> Option<usize> {
        self.pupils().position(|pupil| pupil.seat().nickname.key == nickname.key)
    }

    pub(crate) fn join(&mut self, player: PlayerId, newcomer: &Newcomer) -> Result<(), RoomError> {
        let own_index = self.index_of(player).ok();
        match self.admit(own_index, newcomer)? {
            Admission::Own => {}
            Admission::Released { index } => {
                let seat = self.pupil_mut(index).seat_mut();
                seat.player = player;
                seat.is_released = false;
            }
            Admission::New(id) => {
                let seat = Seat {
                    id,
                    player,
                    nickname: newcomer.nickname.clone(),
                    team: self.smallest_team(),
                    is_released: false,
                    attendance: Attendance::Joined,
                    browser: newcomer.browser.clone(),
                };
                self.status_mut().last_seat = id;
                self.pupils.push(Arc::new(Pupil::new(seat)));
            }
        }
        Ok(())
    }

    /// `own_index` is where the player is among the pupils, if they have a seat.
    fn admit(&self, own_index: Option<usize>, newcomer: &Newcomer) -> Result<Admission, RoomError> {
        if let Some(index) = self.index_of_nickname(&newcomer.nickname) {
            if own_index == Some(index) {
                return Ok(Admission::Own);
            }
            let seat = self.pupil(index).seat();
            if !seat.is_released && newcomer.proven_seat != Some(seat.id) {
                return Err(RoomError::NicknameTaken);
            }
            if own_index.is_some() {
                return Err(RoomError::AlreadySeated);
            }
            // A seat is given back even in a room that is locked, full or over.
            return Ok(Admission::Released { index });
        }

        self.check_unused_nickname(newcomer)?;
        if own_index.is_some() {
            return Err(RoomError::AlreadySeated);
        }
        self.require_running()?;
        if self.status().is_locked {
            return Err(RoomError::Locked);
        }
        if self.len() >= MAX_SEATS {
            return Err(RoomError::Full);
        }
        let id = self.status().last_seat.checked_add(1).ok_or(RoomError::Full)?;
        Ok(Admission::New(id))
    }

    /// Refuses a nickname that is barred, or that looks like a barred one or like a pupil's.
    fn check_unused_nickname(&self, newcomer: &Newcomer) -> Result<(), RoomError> {
        let clashes = |other: &Nickname| other.key == newcomer.nickname.key || (newcomer.resembles)(&other.text);
        if self.status().barred.iter().any(clashes) {
            return Err(RoomError::NicknameBarred);
        }
        let mut in_use = self.pupils().map(|pupil| &pupil.seat().nickname);
        match in_use.find(|nickname| clashes(nickname)) {
            Some(nickname) => Err(RoomError::NicknameAlike(nickname.text.clone())),
            None => Ok(()),
        }
    }

    pub(crate) fn change_seat(
        &mut self,
        seat: SeatId,
        nickname: Option<&Nickname>,
        is_released: Option<bool>,
    ) -> Result<(), RoomError> {
        let index = self.index_of_seat(seat)?;
        if let Some(nickname) = nickname {
            self.rename(index, nickname)?;
        }
        if let Some(is_released) = is_released {
            self.pupil_mut(index).seat_mut().is_released = is_released;
        }
        Ok(())
    }

    fn rename(&mut self, index: usize, new: &Nickname) -> Result<(), RoomError> {
        if self.index_of_nickname(new).is_some_and(|other| other != index) {
            return Err(RoomError::NicknameTaken);
        }
        let seat = self.pupil_mut(index).seat_mut();
        let old = std::mem::replace(&mut seat.nickname, new.clone());
        self.bar(old);
        // The host may give any nickname, and so can undo a removal's or a renaming's bar.
        self.barred_mut().retain(|barred| barred.key != new.key);
        Ok(())
    }

    pub(crate) fn remove(&mut self, removal: &Removal) -> Result<(), RoomError> {
        if let Removal::One(seat) = removal {
            self.index_of_seat(*seat)?;
        }
        let removed: Vec<_> = self.pupils.extract_if(.., |pupil| removal.includes(pupil.seat().id)).collect();
        for pupil in removed {
            self.bar(pupil.seat().nickname.clone());
        }
        Ok(())
    }

    fn bar(&mut self, nickname: Nickname) {
        let barred = self.barred_mut();
        if barred.len() >= MAX_BARRED {
            barred.remove(0);
        }
        barred.push(nickname);
    }

    fn barred_mut(&mut self) -> &mut Vec<Nickname> {
        Arc::make_mut(&mut self.status_mut().barred)
    }

    /// Moves the latest pupils to the smallest team, until no team has two more than another.
    pub(crate) fn even_out_teams(&mut self) {
        while let Some(smallest) = self.smallest_team() {
            let largest_allowed = self.team_size(smallest) + 1;
            let too_large: Vec<u8> = self.teams().filter(|&team| self.team_size(team) > largest_allowed).collect();
            let can_move = |pupil: &Arc<Pupil>| pupil.seat().team.is_some_and(|team| too_large.contains(&team));
            let Some(latest) = self.pupils.iter().rposition(can_move) else { return };
            self.pupil_mut(latest).seat_mut().team = Some(smallest);
        }
    }

    /// The teams' numbers.
    pub fn teams(&self) -> impl Iterator<Item = u8> {
        1..=self.team_count
    }

    pub fn members_of(&self, team: u8) -> impl Iterator<Item = &Pupil> {
        self.pupils().filter(move |pupil| pupil.seat().team == Some(team))
    }

    pub fn team_size(&self, team: u8) -> usize {
        self.members_of(team).count()
    }

    pub(crate) fn smallest_team(&self) -> Option<u8> {
        self.teams().min_by_key(|&team| self.team_size(team))
    }
}
