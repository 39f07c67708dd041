//! Declared pauses, and two seats at one game.

use parlour_core::dice::{Dice, Seed};
use parlour_core::stored::Stored;

use super::*;
use crate::{Key, Keys, RULES};

fn setup(mode: Mode, ships: usize) -> Setup {
    Setup { mode, seed: Seed::from_bits(5), is_seed_chosen: false, ships: vec![ShipKind::Anvil; ships], rules: RULES }
}

/// A game, with the time that its posts come at.
struct Table {
    sortie: Sortie,
    now: i64,
    server_busy_at: i64,
}

impl Table {
    fn solo() -> Self {
        Self { sortie: Sortie::new(setup(Mode::Live, 1), None).unwrap(), now: 0, server_busy_at: 0 }
    }

    fn online(mode: Mode) -> Self {
        let mut sortie = Sortie::new(setup(mode, 2), Some(Crew::inviting(0, 7, 0))).unwrap();
        assert_eq!(sortie.join(None, 0), Ok(1));
        Self { sortie, ..Self::solo() }
    }

    /// Two browsers that have been through their countdown, and have flown for a second.
    fn in_flight() -> Self {
        let mut table = Self::online(Mode::Live);
        table.idle(&[0, 1], 3000);
        table.fly(&[0, 1], 1000);
        table
    }

    /// Goes through the store, as every move does.
    fn send(&mut self, seat: usize, inputs: &[Held], from_tick: Option<u64>, paused: Option<bool>) -> Outcome {
        let (batch, mut loaded) = (Move { inputs: inputs.to_vec(), from_tick, now: self.now }, self.sortie.clone());
        let played = loaded.post(seat, &Post { batch, paused, server_busy_at: self.server_busy_at })?;
        if played != Played::Already {
            self.sortie = Sortie::decode(Sortie::LATEST_FORMAT, &loaded.encode()).unwrap();
        }
        Ok(played)
    }

    fn post(&mut self, seat: usize, ticks: u32, paused: bool) {
        self.send(seat, &[Held { ticks, ..Held::IDLE }], None, Some(paused)).unwrap();
    }

    fn every_tenth_of_a_second(&mut self, seats: &[usize], millis: i64, ticks: u32) {
        for _ in 0..millis / 100 {
            self.now += 100;
            seats.iter().for_each(|&seat| self.post(seat, ticks, false));
        }
    }

    fn fly(&mut self, seats: &[usize], millis: i64) {
        self.every_tenth_of_a_second(seats, millis, 6);
    }

    fn idle(&mut self, seats: &[usize], millis: i64) {
        self.every_tenth_of_a_second(seats, millis, 0);
    }

    fn crew(&self) -> &Crew {
        self.sortie.crew.as_ref().unwrap()
    }

    fn presences(&self) -> [Presence; 2] {
        self.crew().pilots.each_ref().map(|pilot| pilot.presence(self.now))
    }
}

#[test]
fn two_seats_give_the_game_of_one_keyboard_whatever_is_resent_or_comes_out_of_turn() {
    for seed in 0..4 {
        let (mut table, mut dice) = (Table::online(Mode::Step), Dice::new(Seed::from_bits(seed)));
        let mut random_keys =
            || Keys::from_iter([Key::Left, Key::Right, Key::Fire].into_iter().filter(|_| dice.below(2) == 0));
        let all: Vec<Held> =
            (0..2000).map(|_| Held { ticks: 9, keys: random_keys(), partner_keys: random_keys() }).collect();
        let (all, mut log): (Vec<Held>, _) = (Held::each_tick(&all).collect(), Vec::new());
        while !table.sortie.game.is_finished() {
            let seat = dice.below(2);
            let from = (table.sortie.tick_of(seat) + 10 - dice.below(60) as Tick).max(0) as usize;
            let own = |held: &Held| Held { keys: [held.keys, held.partner_keys][seat], ..Held::IDLE };
            let inputs: Vec<Held> = all[from..].iter().take(dice.below(200)).map(own).collect();
            match table.send(seat, &inputs, Some(from as u64), None) {
                Ok(Played::Moved { entry, .. }) => log.extend(entry.unwrap_or_default()),
                Ok(Played::Already) | Err(Refusal::NotNow { code: "tick_gap" | "too_far_ahead", .. }) => {}
                Err(refusal) => panic!("{refusal}"),
            }
            assert_eq!(table.sortie.game.world.tick, table.sortie.tick_of(0).min(table.sortie.tick_of(1)));
        }
        let mut local = Invaders::new(setup(Mode::Step, 2)).unwrap();
        local.advance(&all);
        assert_eq!(format!("{:?}", table.sortie.game.world), format!("{:?}", local.world));
        assert_eq!(Held::each_tick(&log).collect::<Vec<_>>(), all[..local.world.tick as usize]);
    }
}

#[test]
fn a_pause_counts_once_however_often_it_is_declared_and_a_late_declaration_not_at_all() {
    let mut table = Table::solo();
    table.post(0, 0, true);
    table.fly(&[0], 1000);
    assert_eq!(table.sortie.pauses_left(), Some(40));
    table.now += 100;
    [6, 0, 0].into_iter().for_each(|ticks| table.post(0, ticks, true));
    assert_eq!(table.sortie.pauses_left(), Some(39));
    table.now += 900;
    table.fly(&[0], 1000);
    assert_eq!(table.send(0, &[], Some(66), Some(true)), Ok(Played::Already));
    assert_eq!((table.sortie.pauses_left(), table.sortie.game.clock.unpaused_millis), (Some(39), 2100));
}

#[test]
fn a_busy_server_costs_no_pause_with_the_countdown_after_it() {
    let mut table = Table::solo();
    table.fly(&[0], 1000);
    for _ in 0..3 {
        (table.server_busy_at, table.now) = (table.now + 8000, table.now + 9000);
        table.post(0, 60, false);
        table.post(0, 0, true);
    }
    table.now += 3000;
    table.fly(&[0], 1000);
    assert_eq!(table.sortie.pauses_left(), Some(40));
}

#[test]
fn a_countdown_begins_when_the_second_is_ready_and_their_pause_is_one_pause() {
    let mut table = Table::online(Mode::Live);
    table.idle(&[0], 5000);
    assert_eq!((table.presences(), table.crew().countdown_ends_at), ([Presence::Playing, Presence::Paused], 0));
    table.post(1, 0, false);
    assert_eq!(table.crew().countdown_ends_at, table.now + 3000);

    let mut table = Table::in_flight();
    table.post(1, 12, true);
    table.fly(&[0], 300);
    table.post(0, 0, true);
    table.now += 20_000;
    table.idle(&[1], 1000);
    assert!(table.crew().countdown_ends_at < table.now);
    table.idle(&[0, 1], 3100);
    assert_eq!(table.crew().countdown_ends_at, table.now);
    table.fly(&[0, 1], 1000);
    assert_eq!(table.sortie.pauses_left(), Some(39));
}

#[test]
fn waiting_for_a_partner_whose_line_drops_never_unranks() {
    let mut table = Table::in_flight();
    for _ in 0..45 {
        table.fly(&[0], 600);
        table.idle(&[0], 3000);
        assert_eq!(table.presences(), [Presence::Playing, Presence::Away]);
        [18, 18].into_iter().for_each(|ticks| table.post(1, ticks, false));
        table.idle(&[0, 1], 3000);
        table.fly(&[0, 1], 100);
    }
    assert_eq!(table.sortie.pauses_left(), Some(40));
}

#[test]
fn two_who_stop_or_crawl_together_are_judged_as_one_would_be() {
    for (gap, reason) in [(2100, "paused"), (900, "0.8")] {
        let mut table = Table::online(Mode::Live);
        for _ in 0..42 {
            table.now += gap;
            (0..2).for_each(|seat| drop(table.send(seat, &[Held { ticks: 6, ..Held::IDLE }], None, None).unwrap()));
        }
        assert!(table.sortie.game.unranked_reason().unwrap().contains(reason), "{gap}");
    }
}

#[test]
fn two_on_slow_lines_are_allowed_less_speed_than_one() {
    for (mut table, seats, is_ranked) in [(Table::solo(), &[0][..], false), (Table::in_flight(), &[0, 1], true)] {
        for _ in 0..250 {
            table.now += 40;
            table.fly(seats, 100);
        }
        assert_eq!(table.sortie.game.unranked_reason().is_none(), is_ranked);
    }
}

#[test]
fn a_partner_who_stays_away_can_be_left_behind_and_can_come_back() {
    let mut table = Table::in_flight();
    table.fly(&[0], 1000);
    table.idle(&[0], 8000);
    assert!(matches!(table.sortie.fly_alone(0, table.now), Err(Refusal::NotNow { code: "partner_present", .. })));
    table.idle(&[0], 1000);
    table.sortie.fly_alone(0, table.now).unwrap();
    table.idle(&[0], 3000);
    table.fly(&[0], 1000);
    assert_eq!((table.sortie.game.world.tick, table.sortie.tick_of(1)), (180, 180));
    assert_eq!(table.sortie.fly_alone(0, table.now + 5000), Ok(Played::Already));

    table.send(1, &[], Some(60), Some(true)).unwrap();
    assert_eq!(table.presences(), [Presence::Playing, Presence::LeftBehind]);
    table.send(1, &[], Some(60), Some(false)).unwrap();
    assert_eq!((table.presences(), table.crew().countdown_ends_at), ([Presence::Playing; 2], table.now + 3000));
    table.fly(&[0], 1000);
    assert_eq!(table.sortie.game.world.tick, 180);
}

#[test]
fn an_online_game_is_stored_as_it_always_was() {
    let mut table = Table::in_flight();
    table.post(1, 7, true);
    let stored = serde_json::to_value(parlour_core::stored::Freeze::freeze(&table.sortie)).unwrap();
    let beside_the_game = stored.as_object().unwrap().iter().filter(|(name, _)| *name != "game");
    insta::assert_snapshot!(beside_the_game.map(|(name, value)| format!("{name}: {value}\n")).collect::<String>());
}
