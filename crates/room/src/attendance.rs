//! The seats of a room that is set for a class: one for each pupil on its roster, whether or not they come.

use std::sync::Arc;

use crate::PlayerId;
use crate::roster::Roster;
use crate::seat::{Attendance, Nickname, Occupant, Seat};

impl<Pupil: Occupant> Roster<Pupil> {
    /// The pupils whom a lesson counts and waits for: all but those whom it has gone on without.
    pub fn attending(&self) -> impl Iterator<Item = &Pupil> + Clone {
        self.pupils().filter(|pupil| pupil.seat().attendance != Attendance::Away)
    }

    /// Goes on without those who have not come, unless nobody has. They can still come later.
    pub fn stop_expecting(&mut self) {
        if !self.pupils().any(|pupil| pupil.seat().is_present()) {
            return;
        }
        for index in 0..self.len() {
            if self.pupil(index).seat().attendance == Attendance::Expected {
                self.pupil_mut(index).seat_mut().attendance = Attendance::Away;
            }
        }
    }

    /// A pupil is dealt into a team only when they come, so that no team is short of those who are off school.
    pub(crate) fn arrive(&mut self, player: PlayerId) {
        let Ok(index) = self.index_of(player) else { return };
        if self.pupil(index).seat().is_present() || self.status().has_ended {
            return;
        }
        let team = self.smallest_team();
        let seat = self.pupil_mut(index).seat_mut();
        seat.attendance = Attendance::Arrived;
        seat.team = team;
    }

    /// Leaves a seat for each of these players, under this name, and no other seat.
    pub(crate) fn seat_exactly(&mut self, names: &[(PlayerId, Nickname)]) {
        self.pupils.retain(|pupil| names.iter().any(|(player, _)| *player == pupil.seat().player));
        for (player, nickname) in names {
            match self.index_of(*player) {
                Ok(index) if self.pupil(index).seat().nickname == *nickname => {}
                Ok(index) => self.pupil_mut(index).seat_mut().nickname = nickname.clone(),
                Err(_) => self.lay_out_seat(*player, nickname.clone()),
            }
        }
    }

    fn lay_out_seat(&mut self, player: PlayerId, nickname: Nickname) {
        let id = self.status().last_seat.saturating_add(1);
        self.status_mut().last_seat = id;
        let attendance = Attendance::Expected;
        let seat = Seat { id, player, nickname, team: None, is_released: false, attendance, browser: None };
        self.pupils.push(Arc::new(Pupil::new(seat)));
    }
}
