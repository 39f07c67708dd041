//! The room's rules, with an activity whose only move starts a clock.

use std::sync::Arc;

use crate::*;

const HOST: Actor = Actor { player: 0, is_host: true };
const CLOSES_AT: Time = 1000;

#[derive(Clone)]
struct Timer {
    rings: Arc<u32>,
    roster: Roster<Seat>,
}

impl Occupant for Seat {
    fn new(seat: Seat) -> Self {
        seat
    }

    fn seat(&self) -> &Seat {
        self
    }

    fn seat_mut(&mut self) -> &mut Seat {
        self
    }
}

impl Activity for Timer {
    type Stage = u32;
    type Pupil = Seat;
    type Move = Time;
    type Error = RoomError;

    fn stage(&self) -> &Arc<u32> {
        &self.rings
    }

    fn roster(&self) -> &Roster<Seat> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Seat> {
        &mut self.roster
    }

    fn has_begun(&self) -> bool {
        self.roster.status().deadline.is_some()
    }

    fn play(&mut self, _: Actor, deadline: &Time, _: Time) -> Result<(), RoomError> {
        self.roster.set_deadline(Some(*deadline));
        Ok(())
    }

    fn on_deadline(&mut self, _: Time) {
        *Arc::make_mut(&mut self.rings) += 1;
    }
}

fn nickname(text: &str) -> Nickname {
    Nickname { text: text.into(), key: text.to_lowercase() }
}

impl Timer {
    /// A room whose pupils are the players from 1 up, called "Pupil 1" and so on.
    fn with(pupils: usize, team_count: u8) -> Self {
        let mut room = Self { rings: Arc::new(0), roster: Roster::new(team_count, CLOSES_AT) };
        for player in 1..=pupils {
            room.join(player as PlayerId, &format!("Pupil {player}")).unwrap();
        }
        room
    }

    /// In these tests, a capital I looks like a small L.
    fn join(&mut self, player: PlayerId, text: &str) -> Result<(), RoomError> {
        let look = text.replace('I', "l");
        let resembles = Arc::new(move |other: &str| other == look);
        let newcomer = Newcomer { nickname: nickname(text), resembles, proven_seat: None, browser: None };
        *self = self.after_action(Actor { player, is_host: false }, &RoomAction::Join(newcomer), 0)?;
        Ok(())
    }

    fn host_does(&mut self, action: RoomAction) {
        *self = self.after_action(HOST, &action, 0).unwrap();
    }

    fn teams(&self) -> Vec<u8> {
        self.roster.pupils().filter_map(|seat| seat.team).collect()
    }
}

#[test]
fn a_nickname_that_is_in_use_or_looks_like_one_is_refused() {
    let mut room = Timer::with(1, 0);
    assert_eq!(room.join(2, "PUPIL 1"), Err(RoomError::NicknameTaken));
    assert_eq!(room.join(2, "PupiI 1"), Err(RoomError::NicknameAlike("Pupil 1".into())));
    assert_eq!(room.join(1, "Mo"), Err(RoomError::AlreadySeated));
    assert_eq!(room.join(1, "Pupil 1"), Ok(()));
    assert_eq!(room.roster.len(), 1);
}

#[test]
fn a_removed_nickname_is_barred_until_the_host_gives_it_out() {
    let mut room = Timer::with(2, 0);
    room.host_does(RoomAction::Remove(Removal::One(1)));
    assert_eq!(room.join(3, "pupil 1"), Err(RoomError::NicknameBarred));
    assert_eq!(room.join(3, "PupiI 1"), Err(RoomError::NicknameBarred));

    room.host_does(RoomAction::ChangeSeat { seat: 2, nickname: Some(nickname("Pupil 1")), is_released: None });
    assert_eq!(*room.roster.status().barred, [nickname("Pupil 2")]);
}

#[test]
fn a_released_seat_is_taken_over_once_even_in_a_locked_room() {
    let mut room = Timer::with(1, 0);
    room.host_does(RoomAction::SetLocked(true));
    room.host_does(RoomAction::ChangeSeat { seat: 1, nickname: None, is_released: Some(true) });
    assert_eq!(room.join(7, "Mo"), Err(RoomError::Locked));
    assert_eq!(room.join(7, "Pupil 1"), Ok(()));
    assert_eq!(room.roster.pupil_of(7).unwrap().id, 1);
    assert_eq!(room.join(8, "Pupil 1"), Err(RoomError::NicknameTaken));
}

#[test]
fn a_room_has_three_hundred_seats() {
    let mut room = Timer::with(300, 0);
    assert_eq!(room.join(999, "Mo"), Err(RoomError::Full));
}

#[test]
fn only_the_host_manages_the_room() {
    let pupil = Actor { player: 1, is_host: false };
    for action in [RoomAction::SetLocked(true), RoomAction::Remove(Removal::One(1)), RoomAction::Finish] {
        assert_eq!(Timer::with(1, 0).after_action(pupil, &action, 0).err(), Some(RoomError::NotHost));
    }
}

#[test]
fn a_removal_evens_out_the_teams_only_until_play_begins() {
    let removal = RoomAction::Remove(Removal::One(2));
    let mut waiting = Timer::with(5, 2);
    let mut playing = waiting.after_move(HOST, &500, 0).unwrap();
    waiting.host_does(removal.clone());
    playing.host_does(removal);
    assert_eq!(waiting.teams(), [1, 1, 2, 2]);
    assert_eq!(playing.teams(), [1, 1, 2, 1]);
}

#[test]
fn a_deadline_is_applied_once_and_the_room_ends_at_its_closing_time() {
    let mut room = Timer::with(0, 0).after_move(HOST, &500, 0).unwrap();
    for (now, rings) in [(499, 0), (500, 1), (600, 1)] {
        room.catch_up(now);
        assert_eq!(*room.rings, rings);
    }
    room.catch_up(CLOSES_AT + 7);
    assert_eq!(room.roster.status().closes_at, CLOSES_AT);
    assert_eq!(room.roster.status().due_at(), None);
    assert_eq!(room.join(1, "Mo"), Err(RoomError::Ended));
}

#[test]
fn only_the_seats_that_were_touched_count_as_changed() {
    let before = Timer::with(4, 0);
    let mut after = before.clone();
    assert!(after.is_same_as(&before));
    after.host_does(RoomAction::Remove(Removal::One(1)));
    after.host_does(RoomAction::ChangeSeat { seat: 3, nickname: None, is_released: Some(true) });
    after.join(9, "Mo").unwrap();

    let changed: Vec<_> = after.roster.changed_since(&before.roster).map(|seat| seat.id).collect();
    let removed: Vec<_> = after.roster.removed_since(&before.roster).collect();
    assert_eq!(changed, [3, 5]);
    assert_eq!(removed, [1]);
}

fn roll(names: &[(PlayerId, &str)]) -> Vec<(PlayerId, Nickname)> {
    names.iter().map(|&(player, name)| (player, nickname(name))).collect()
}

#[test]
fn a_roll_call_seats_renames_and_removes_and_the_same_one_again_changes_nothing() {
    let first = Timer::with(0, 0).after_roll_call(&roll(&[(1, "Ana"), (2, "Ben")]), CLOSES_AT, 0);
    let names = roll(&[(2, "Benjamin"), (3, "Ella")]);
    let second = first.after_roll_call(&names, CLOSES_AT, 0);
    let seats: Vec<_> = second.roster.pupils().map(|seat| (seat.id, seat.nickname.text.as_str())).collect();
    assert_eq!(seats, [(2, "Benjamin"), (3, "Ella")]);
    assert!(second.after_roll_call(&names, CLOSES_AT, 0).is_same_as(&second));
}

#[test]
fn only_those_who_come_are_dealt_into_teams_and_waited_for() {
    let mut room = Timer::with(0, 2).after_roll_call(&roll(&[(1, "Ana"), (2, "Ben"), (3, "Ella")]), CLOSES_AT, 0);
    room.roster.stop_expecting();
    assert_eq!(room.roster.attending().count(), 3, "nobody has come yet");
    for player in [1, 3] {
        room = room.after_action(Actor { player, is_host: false }, &RoomAction::Arrive, 0).unwrap();
    }
    room.roster.stop_expecting();
    assert_eq!(room.teams(), [1, 2]);
    assert_eq!(room.roster.attending().count(), 2);
}

#[test]
fn a_later_closing_time_opens_a_room_that_has_ended() {
    let mut room = Timer::with(1, 0);
    room.catch_up(CLOSES_AT);
    let moved_to = |time| room.after_action(HOST, &RoomAction::Reschedule(time), CLOSES_AT + 10).unwrap();
    assert!(moved_to(CLOSES_AT + 10).roster.status().has_ended);
    assert!(!moved_to(CLOSES_AT + 11).roster.status().has_ended);
}
