//! Declared pauses, and two seats at one game.

use parlour_core::dice::{Dice, Seed};
use parlour_core::stored::{Freeze, Stored, to_postcard};

use super::*;
use crate::{Key, Keys, SeedSource};

fn setup(mode: Mode, ships: usize) -> Setup {
    Setup { mode, ships: vec![ShipKind::Anvil; ships], ..Setup::new(Seed::from_bits(5), SeedSource::Random) }
}

/// A game, with the time that its posts come at.
struct Fixture {
    seated: SeatedGame,
    now: i64,
    server_busy_at: i64,
}

impl Fixture {
    fn solo() -> Self {
        Self { seated: SeatedGame::new(setup(Mode::Live, 1), None).unwrap(), now: 0, server_busy_at: 0 }
    }

    fn online(mode: Mode) -> Self {
        let mut seated = SeatedGame::new(setup(mode, 2), Some(Crew::inviting(0, 7, 0))).unwrap();
        assert_eq!(seated.join(None, 0), Ok(1));
        Self { seated, ..Self::solo() }
    }

    /// Two browsers that have been through their countdown, and have flown for a second.
    fn in_flight() -> Self {
        let mut fixture = Self::online(Mode::Live);
        fixture.idle(&[0, 1], 3000);
        fixture.fly(&[0, 1], 1000);
        fixture
    }

    /// Goes through the store, as every move does.
    fn send(&mut self, seat: usize, inputs: &[Held], from_tick: Option<u64>, paused: Option<bool>) -> PlayResult {
        let batch = Move { inputs: inputs.to_vec(), from_tick, now: self.now };
        let mut loaded = self.seated.clone();
        let played = loaded.post(seat, &TickRequest { batch, paused, server_busy_at: self.server_busy_at })?;
        if played != Played::Already {
            self.seated = SeatedGame::decode(SeatedGame::LATEST_FORMAT, &loaded.encode()).unwrap();
        }
        Ok(played)
    }

    fn post(&mut self, seat: usize, ticks: u32, paused: bool) {
        self.send(seat, &[Held { ticks, ..Held::IDLE }], None, Some(paused)).unwrap();
    }

    fn every_tenth_of_a_second(&mut self, seats: &[usize], millis: i64, ticks: u32) {
        for _ in 0..millis / 100 {
            self.now += 100;
            for &seat in seats {
                self.post(seat, ticks, false);
            }
        }
    }

    fn fly(&mut self, seats: &[usize], millis: i64) {
        self.every_tenth_of_a_second(seats, millis, 6);
    }

    fn idle(&mut self, seats: &[usize], millis: i64) {
        self.every_tenth_of_a_second(seats, millis, 0);
    }

    fn crew(&self) -> &Crew {
        self.seated.crew.as_ref().unwrap()
    }

    fn presences(&self) -> [Presence; 2] {
        self.crew().pilots.each_ref().map(|pilot| pilot.presence(self.now))
    }
}

fn random_keys(dice: &mut Dice) -> Keys {
    [Key::Left, Key::Right, Key::Fire].into_iter().filter(|_| dice.below(2) == 0).collect()
}

/// Random keys for two ships, one entry for each tick, and enough to finish a game.
fn random_inputs(dice: &mut Dice) -> Vec<Held> {
    let mut inputs = Vec::new();
    for _ in 0..2000 {
        inputs.push(Held { ticks: 9, keys: random_keys(dice), partner_keys: random_keys(dice) });
    }
    Held::each_tick(&inputs).collect()
}

#[test]
fn two_seats_give_the_game_of_one_keyboard_whatever_is_resent_or_comes_out_of_turn() {
    for seed in 0..4 {
        let mut fixture = Fixture::online(Mode::Step);
        let mut dice = Dice::new(Seed::from_bits(seed));
        let all = random_inputs(&mut dice);
        let mut log = Vec::new();
        while !fixture.seated.game.is_finished() {
            let seat = dice.below(2);
            let from = (fixture.seated.tick_of(seat) + 10 - dice.below(60) as Tick).max(0) as usize;
            let own = |held: &Held| Held { keys: [held.keys, held.partner_keys][seat], ..Held::IDLE };
            let inputs: Vec<Held> = all[from..].iter().take(dice.below(200)).map(own).collect();
            match fixture.send(seat, &inputs, Some(from as u64), None) {
                Ok(Played::Moved { entry, .. }) => log.extend(entry.unwrap_or_default()),
                Ok(Played::Already) | Err(Refusal::NotNow { code: "tick_gap" | "too_far_ahead", .. }) => {}
                Err(refusal) => panic!("{refusal}"),
            }
            assert_eq!(fixture.seated.game.world.tick, fixture.seated.tick_of(0).min(fixture.seated.tick_of(1)));
        }
        let mut local = Invaders::new(setup(Mode::Step, 2)).unwrap();
        local.advance(&all);
        assert_eq!(format!("{:?}", fixture.seated.game.world), format!("{:?}", local.world));
        assert_eq!(Held::each_tick(&log).collect::<Vec<_>>(), all[..local.world.tick as usize]);
    }
}

#[test]
fn a_pause_counts_once_however_often_it_is_declared_and_a_late_declaration_not_at_all() {
    let mut fixture = Fixture::solo();
    fixture.post(0, 0, true);
    fixture.fly(&[0], 1000);
    assert_eq!(fixture.seated.pauses_left(), Some(40));
    fixture.now += 100;
    fixture.post(0, 6, true);
    fixture.post(0, 0, true);
    fixture.post(0, 0, true);
    assert_eq!(fixture.seated.pauses_left(), Some(39));
    fixture.now += 900;
    fixture.fly(&[0], 1000);
    assert_eq!(fixture.send(0, &[], Some(66), Some(true)), Ok(Played::Already));
    assert_eq!((fixture.seated.pauses_left(), fixture.seated.game.clock.unpaused_millis), (Some(39), 2100));
}

#[test]
fn a_busy_server_costs_no_pause_with_the_countdown_after_it() {
    let mut fixture = Fixture::solo();
    fixture.fly(&[0], 1000);
    for _ in 0..3 {
        fixture.server_busy_at = fixture.now + 8000;
        fixture.now += 9000;
        fixture.post(0, 60, false);
        fixture.post(0, 0, true);
    }
    fixture.now += 3000;
    fixture.fly(&[0], 1000);
    assert_eq!(fixture.seated.pauses_left(), Some(40));
}

#[test]
fn a_countdown_begins_when_the_second_is_ready_and_their_pause_is_one_pause() {
    let mut fixture = Fixture::online(Mode::Live);
    fixture.idle(&[0], 5000);
    assert_eq!((fixture.presences(), fixture.crew().countdown_ends_at), ([Presence::Playing, Presence::Paused], 0));
    fixture.post(1, 0, false);
    assert_eq!(fixture.crew().countdown_ends_at, fixture.now + 3000);

    let mut fixture = Fixture::in_flight();
    fixture.post(1, 12, true);
    fixture.fly(&[0], 300);
    fixture.post(0, 0, true);
    fixture.now += 20_000;
    fixture.idle(&[1], 1000);
    assert!(fixture.crew().countdown_ends_at < fixture.now);
    fixture.idle(&[0, 1], 3100);
    assert_eq!(fixture.crew().countdown_ends_at, fixture.now);
    fixture.fly(&[0, 1], 1000);
    assert_eq!(fixture.seated.pauses_left(), Some(39));
}

#[test]
fn waiting_for_a_partner_whose_line_drops_never_unranks() {
    let mut fixture = Fixture::in_flight();
    for _ in 0..45 {
        fixture.fly(&[0], 600);
        fixture.idle(&[0], 3000);
        assert_eq!(fixture.presences(), [Presence::Playing, Presence::Away]);
        fixture.post(1, 18, false);
        fixture.post(1, 18, false);
        fixture.idle(&[0, 1], 3000);
        fixture.fly(&[0, 1], 100);
    }
    assert_eq!(fixture.seated.pauses_left(), Some(40));
}

#[test]
fn two_who_stop_or_crawl_together_are_judged_as_one_would_be() {
    for (gap, reason) in [(2100, "paused"), (900, "0.8")] {
        let mut fixture = Fixture::online(Mode::Live);
        for _ in 0..42 {
            fixture.now += gap;
            for seat in 0..2 {
                fixture.send(seat, &[Held { ticks: 6, ..Held::IDLE }], None, None).unwrap();
            }
        }
        assert!(fixture.seated.game.unranked_reason().unwrap().contains(reason), "{gap}");
    }
}

#[test]
fn two_on_slow_lines_are_allowed_less_speed_than_one() {
    for (mut fixture, seats, is_ranked) in [(Fixture::solo(), &[0][..], false), (Fixture::in_flight(), &[0, 1], true)] {
        for _ in 0..250 {
            fixture.now += 40;
            fixture.fly(seats, 100);
        }
        assert_eq!(fixture.seated.game.unranked_reason().is_none(), is_ranked);
    }
}

#[test]
fn a_live_game_stored_in_format_1_is_judged_by_its_whole_average() {
    let is_ranked_after_slowing = |mut fixture: Fixture| {
        // Without a cloak the idle ship would be destroyed before the end.
        fixture.seated.game.world.ships[0].cloaked_until = Tick::MAX;
        fixture.fly(&[0], 30_000);
        for _ in 0..75 {
            fixture.now += 100;
            fixture.fly(&[0], 100);
        }
        fixture.seated.game.unranked_reason().is_none()
    };
    let state = to_postcard(&Fixture::solo().seated.game.freeze());
    let seated = SeatedGame::decode(1, &state).unwrap();
    assert!(is_ranked_after_slowing(Fixture { seated, ..Fixture::solo() }));
    assert!(!is_ranked_after_slowing(Fixture::solo()));
}

#[test]
fn a_partner_who_stays_away_can_be_left_behind_and_can_come_back() {
    let mut fixture = Fixture::in_flight();
    fixture.fly(&[0], 1000);
    fixture.idle(&[0], 8000);
    assert!(matches!(fixture.seated.fly_alone(0, fixture.now), Err(Refusal::NotNow { code: "partner_present", .. })));
    fixture.idle(&[0], 1000);
    fixture.seated.fly_alone(0, fixture.now).unwrap();
    fixture.idle(&[0], 3000);
    fixture.fly(&[0], 1000);
    assert_eq!((fixture.seated.game.world.tick, fixture.seated.tick_of(1)), (180, 180));
    assert_eq!(fixture.seated.fly_alone(0, fixture.now + 5000), Ok(Played::Already));

    fixture.send(1, &[], Some(60), Some(true)).unwrap();
    assert_eq!(fixture.presences(), [Presence::Playing, Presence::LeftBehind]);
    fixture.send(1, &[], Some(60), Some(false)).unwrap();
    assert_eq!((fixture.presences(), fixture.crew().countdown_ends_at), ([Presence::Playing; 2], fixture.now + 3000));
    fixture.fly(&[0], 1000);
    assert_eq!(fixture.seated.game.world.tick, 180);
}

#[test]
fn an_online_game_is_stored_as_it_always_was() {
    let mut fixture = Fixture::in_flight();
    fixture.post(1, 7, true);
    let stored = serde_json::to_value(fixture.seated.freeze()).unwrap();
    let beside_the_game = stored.as_object().unwrap().iter().filter(|(name, _)| *name != "game");
    insta::assert_snapshot!(beside_the_game.map(|(name, value)| format!("{name}: {value}\n")).collect::<String>());
}
