//! The rules, tried on whole games and on scenes set by hand.

use std::collections::VecDeque;

use parlour_core::dice::Dice;
use parlour_core::stored::{Freeze, to_postcard};

use crate::aliens::{Alien, Motion};
use crate::geometry::at;
use crate::world::EventKind;
use crate::*;

const STILL: [Keys; 2] = [Keys::NONE; 2];

fn game(seed: u64, ships: &[ShipKind]) -> Invaders {
    let seed = Seed::from_bits(seed);
    Invaders::new(Setup { ships: ships.to_vec(), ..Setup::new(seed, SeedSource::Random) }).unwrap()
}

fn random_keys(dice: &mut Dice) -> Keys {
    let steering = [Key::Left, Key::Right, Key::Up, Key::Down].into_iter().filter(|_| dice.below(3) == 0);
    steering.chain([Key::Fire]).collect()
}

/// Plays at random with two ships that cannot die, so that every wave is seen.
fn tour(seed: u64, mut look: impl FnMut(&Invaders)) -> Invaders {
    let mut game = game(seed, &[ShipKind::Wasp, ShipKind::Anvil]);
    let mut dice = Dice::new(Seed::from_bits(seed));
    while !game.is_finished() {
        let keys = [random_keys(&mut dice), random_keys(&mut dice)];
        for _ in 0..20 {
            for ship in &mut game.world.ships {
                ship.health = 3;
            }
            game.world.has_landed = false;
            game.world.step(keys);
            look(&game);
            if game.is_finished() {
                break;
            }
        }
    }
    game
}

/// One alien that stands still above the ship, and another far away that keeps the wave going.
fn facing(kind: AlienKind) -> World {
    let mut world = game(1, &[ShipKind::Falcon]).world;
    let standing = |id, kind: AlienKind, place| {
        let mut path = Path::new(0, place);
        path.wait(10_000);
        Alien::new(id, kind, kind.max_hit_points(), Motion::Flying(path))
    };
    world.aliens = vec![standing(900, kind, at(240, 400)), standing(901, AlienKind::Marcher, at(20, 20))];
    world
}

fn wait(world: &mut World, ticks: Tick) {
    for _ in 0..ticks {
        world.step(STILL);
    }
}

fn fire_once(world: &mut World) {
    world.step([Keys::from_iter([Key::Fire]), Keys::NONE]);
    wait(world, 20);
}

/// Checks that every bomb and alien is where an earlier forecast said that it would be.
fn assert_foreseen(world: &World, forecast: &Forecast) {
    let tick = world.tick;
    let foreseen = |path: usize| forecast.paths[path].path.at(tick);
    for bomb in world.bombs.iter().filter(|bomb| bomb.is_fired(tick)) {
        let announced = forecast.bombs.iter().find(|&&(id, ..)| id == bomb.id);
        let &(_, _, path, ..) = announced.expect("an unannounced bomb");
        assert_eq!(foreseen(path), bomb.path.at(tick));
    }
    for alien in &world.aliens {
        let position = world.position_of(alien, tick);
        let is_harmless = tick < alien.armed_at || position.y < -20 || !alien.kind.is_hostile();
        match forecast.aliens.iter().find(|&&(id, ..)| id == alien.id) {
            Some(&(_, _, path, x, y)) => assert_eq!(foreseen(path) + at(x, y), position, "{alien:?}"),
            None => assert!(is_harmless, "{alien:?}"),
        }
    }
}

#[test]
fn no_threat_is_added_or_moved_within_a_forecast() {
    let mut earlier: VecDeque<Forecast> = VecDeque::new();
    let end = tour(1, |game| {
        if earlier.len() == WARNING_TICKS as usize - 1 {
            let oldest = earlier.pop_front().unwrap();
            assert_foreseen(&game.world, &oldest);
        }
        earlier.push_back(Forecast::of(&game.world));
    });
    assert_eq!(end.world.outcome, Some(Outcome::Won));
}

#[test]
fn a_brief_view_with_its_forecast_stays_under_4_kb_and_the_state_small() {
    let mut largest_view = 0;
    let mut largest_state = 0;
    for seed in 2..5 {
        tour(seed, |game| {
            if game.world.tick % 30 == 0 {
                let view = game.view_in(Detail { forecast: Some(true), brief: true });
                largest_view = largest_view.max(serde_json::to_vec(&view).unwrap().len());
                largest_state = largest_state.max(to_postcard(&game.freeze()).len());
            }
        });
    }
    // The fields that every session has take another 120 bytes.
    assert!(largest_view < 3880 && largest_state < 2500, "{largest_view} and {largest_state} bytes");
}

#[test]
fn version_1_of_the_rules_never_changes() {
    for (seed, last_tick, score) in [(6, 15_286, 33_695), (7, 17_746, 30_760)] {
        let world = tour(seed, |_| ()).world;
        assert_eq!((world.tick, world.score), (last_tick, score));
    }
}

#[test]
fn a_warden_is_safe_behind_its_shield_but_not_from_a_lance() {
    let mut world = facing(AlienKind::Warden);
    while world.aliens[0].guard(world.tick).unwrap().start != world.tick {
        world.step(STILL);
    }
    fire_once(&mut world);
    assert_eq!((world.aliens[0].hit_points, world.shots.len()), (2, 0));
    world.ships[0].collect(PickupKind::Lance, world.tick);
    fire_once(&mut world);
    assert_eq!((world.aliens[0].hit_points, world.shots.len()), (1, 1));
}

#[test]
fn a_splitter_leaves_two_mites_and_a_courier_cannot_be_shot() {
    let kinds_after_two_shots = |kind| {
        let mut world = facing(kind);
        fire_once(&mut world);
        fire_once(&mut world);
        world.aliens.iter().map(|alien| alien.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds_after_two_shots(AlienKind::Splitter), [AlienKind::Marcher, AlienKind::Mite, AlienKind::Mite]);
    assert_eq!(kinds_after_two_shots(AlienKind::Courier), [AlienKind::Courier, AlienKind::Marcher]);
}

#[test]
fn a_hit_gives_a_moment_of_protection_and_pickups_give_more() {
    let health_after_a_volley = |pickup: Option<PickupKind>| {
        let mut world = facing(AlienKind::Courier);
        if let Some(pickup) = pickup {
            world.ships[0].collect(pickup, 0);
        }
        for delay in [0, 20] {
            let muzzle = bombing::Muzzle { tick: WARNING_TICKS + delay, ..world.muzzle_above_field(240) };
            world.plan_bomb(BombKind::Dart, muzzle, at(240, 500));
        }
        wait(&mut world, 240);
        (world.ships[0].health, world.ships[0].shield)
    };
    assert_eq!(health_after_a_volley(None), (4, 0));
    assert_eq!(health_after_a_volley(Some(PickupKind::Shield)), (5, 1));
    assert_eq!(health_after_a_volley(Some(PickupKind::Cloak)), (5, 0));
}

#[test]
fn the_first_landing_hurls_the_swarm_back_and_the_second_loses() {
    let mut world = game(1, &[ShipKind::Falcon]).world;
    let mut landings = Vec::new();
    world.ships[0].cloaked_until = Tick::MAX;
    while world.outcome.is_none() {
        world.step(STILL);
        if world.events.iter().any(|event| (event.kind, event.tick) == (EventKind::Landing, world.tick)) {
            landings.push(world.tick);
            assert_eq!(world.bunkers.0, [0; 4]);
        }
    }
    assert!(landings.len() == 2 && landings[1] - landings[0] > 20 * SECOND, "{landings:?}");
}

#[test]
fn the_march_quickens_as_aliens_fall() {
    let stride_with = |aliens| {
        let mut world = game(1, &[ShipKind::Falcon]).world;
        world.aliens.truncate(aliens);
        wait(&mut world, 100);
        (world.march.path.at(110) - world.march.path.at(100)).x
    };
    assert!(stride_with(1) > 3 * stride_with(23));
}

#[test]
fn quick_kills_multiply_the_score() {
    let score_with_gaps_of = |gap| {
        let mut world = facing(AlienKind::Courier);
        for _ in 0..8 {
            world.tick += gap;
            world.score_kill(10, at(0, 0));
        }
        world.score
    };
    assert_eq!(score_with_gaps_of(74), 30 + 80 + 30);
    assert_eq!(score_with_gaps_of(75), 80);
}

#[test]
fn a_replay_shows_the_game_as_it_was() {
    let mut game = game(9, &[ShipKind::Falcon]);
    let mut dice = Dice::new(Seed::from_bits(9));
    let mut log = Vec::new();
    while !game.is_finished() {
        let inputs = vec![Held { ticks: 7, keys: random_keys(&mut dice), partner_keys: Keys::NONE }];
        let Ok(Played::Moved { entry, .. }) = game.play(Move { inputs, from_tick: None, now: 0 }) else {
            panic!("the batch was not played")
        };
        log.extend(entry.unwrap_or_default());
    }
    let last = game.replay(log).scenes(0, 500).unwrap().last().unwrap();
    assert_eq!((last.tick, last.score, last.outcome), (game.world.tick, game.world.score, game.world.outcome));
}

#[test]
fn a_game_can_start_at_any_wave_and_its_replay_marks_each_hit() {
    for wave in 1..=WAVES.len() {
        let mut game = Invaders::new(Setup { wave, ..Setup::new(Seed::from_bits(3), SeedSource::Random) }).unwrap();
        assert_eq!((game.wave(), game.board().is_some()), (wave, wave == 1));
        let mut hits = Vec::new();
        let mut log = Vec::new();
        while !game.is_finished() {
            let health = game.world.ships[0].health;
            let Played::Moved { entry, .. } = game.advance(&[Held::IDLE]) else { panic!("a tick was not played") };
            log.extend(entry.unwrap_or_default());
            if game.world.ships[0].health < health {
                hits.push(game.world.tick);
            }
        }
        let marked = game.replay(log).hits().unwrap();
        assert!(!hits.is_empty() && hits.iter().all(|tick| marked.contains(tick)), "{hits:?} and {marked:?}");
    }
    assert!(Invaders::new(Setup { wave: 11, ..Setup::new(Seed::from_bits(3), SeedSource::Random) }).is_err());
}
