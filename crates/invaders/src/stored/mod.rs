//! A game of Space Invasion as it is stored.

mod v1;
pub(super) mod v2;
pub(super) mod v3;

use parlour_core::digest::Digest;
use parlour_core::stored::{Damaged, Freeze, freeze_fields, freeze_variants};

use crate::aliens::{Alien, Motion};
use crate::bombs::Bomb;
use crate::bunkers::Bunkers;
use crate::clock::{Clock, Lapse, Meter};
use crate::geometry::Waypoint;
use crate::march::March;
use crate::rules::Rules;
use crate::ships::{Pickup, Ship, Shot};
use crate::waves::WAVES;
use crate::world::{Event, EventKind, MAX_GAME_TICKS, World};
use crate::{
    AlienKind, BombKind, Held, Invaders, Key, Keys, Mode, Outcome, Path, PickupKind, Point, SeedSource, Setup, ShipKind,
};

// What format 3 adds is left to `seated/stored.rs`.
impl Freeze for Invaders {
    type Frozen = v1::Invaders;

    fn freeze(&self) -> v1::Invaders {
        let Self { setup, world, clock, unlogged, rules: _, inputs_digest: _ } = self;
        v1::Invaders {
            setup: setup.freeze(),
            world: world.freeze(),
            clock: clock.freeze(),
            unlogged: unlogged.freeze(),
        }
    }

    fn thaw(frozen: v1::Invaders) -> Result<Self, Damaged> {
        let setup = Setup::thaw(frozen.setup)?;
        let world = World::thaw(frozen.world)?;
        let rules =
            Rules::from_number(setup.rules).ok_or_else(|| Damaged::Unknown(format!("rules {}", setup.rules)))?;
        // A march that has fallen behind would be planned stride by stride until it caught up.
        let is_in_time = (0..=MAX_GAME_TICKS).contains(&world.tick) && world.march.path.end().tick >= world.tick;
        if !is_in_time || world.wave >= WAVES.len() || world.ships.len() != setup.ships.len() {
            return Err(Damaged::because("no game could have come to it"));
        }
        let clock = Clock::thaw(frozen.clock)?;
        let unlogged = Freeze::thaw(frozen.unlogged)?;
        Ok(Self { setup, rules, world, clock, unlogged, inputs_digest: Digest::EMPTY })
    }
}

impl Freeze for Setup {
    type Frozen = v1::Setup;

    fn freeze(&self) -> v1::Setup {
        let Self { mode, seed, seed_source, ships, rules, wave: _ } = self;
        let is_seed_chosen = *seed_source == SeedSource::Chosen;
        v1::Setup { mode: mode.freeze(), seed: seed.freeze(), is_seed_chosen, ships: ships.freeze(), rules: *rules }
    }

    fn thaw(frozen: v1::Setup) -> Result<Self, Damaged> {
        Ok(Self {
            mode: Mode::thaw(frozen.mode)?,
            seed: Freeze::thaw(frozen.seed)?,
            seed_source: if frozen.is_seed_chosen { SeedSource::Chosen } else { SeedSource::Random },
            ships: Freeze::thaw(frozen.ships)?,
            rules: frozen.rules,
            wave: 1,
        })
    }
}

freeze_fields!(World as v1::World {
    tick, score, outcome, wave, wave_starts_at, ships, shots, march, aliens, bombs, pickups, bunkers, has_landed,
    events, dice, chain, chain_ends_at, last_id,
});
freeze_fields!(Point as v1::Point { x, y });
freeze_fields!(Ship as v1::Ship {
    kind, position, previous, health, shield, ready_at, protected_until, cloaked_until, weapon,
});
freeze_fields!(Shot as v1::Shot { position, velocity, damage, pierces, pierced });
freeze_fields!(March as v1::March { path, heading, reeling_until });
freeze_fields!(Alien as v1::Alien { id, kind, hit_points, points, motion, armed_at });
freeze_fields!(Bomb as v1::Bomb { id, kind, source, path, ends_at });
freeze_fields!(Pickup as v1::Pickup { id, kind, path });
freeze_fields!(Event as v1::Event { tick, kind, position, number });
freeze_fields!(Held as v1::Held { ticks, keys, partner_keys });
freeze_variants!(Motion as v1::Motion { Marching(slot), Flying(path) });
freeze_variants!(Lapse as v1::Lapse { Paused, Slow });
freeze_variants!(Mode as v1::Mode { Step, Live });
freeze_variants!(Outcome as v1::Outcome { Won, Lost });
freeze_variants!(Key as v1::Key { Left, Right, Up, Down, Fire });
freeze_variants!(ShipKind as v1::ShipKind { Falcon, Wasp, Anvil });
freeze_variants!(PickupKind as v1::PickupKind { Spread, Rapid, Lance, Heal, Shield, Cloak });
freeze_variants!(BombKind as v1::BombKind { Bolt, Dart, Shell, Spark, Meteor });
freeze_variants!(EventKind as v1::EventKind { Kill, Hurt, Pickup, Clear, Landing, Phase });
freeze_variants!(AlienKind as v1::AlienKind {
    Marcher, Diver, Sniper, Splitter, Mite, Warden, Bomber, Phantom, Hive, Saucer, Courier, Mothership,
});

impl Freeze for Clock {
    type Frozen = v1::Clock;

    fn freeze(&self) -> v1::Clock {
        let Self { meter: Meter { last_move_at, credit }, ticks, unpaused_millis, pauses, lapse } = *self;
        v1::Clock { last_move_at, credit, ticks, unpaused_millis, pauses, lapse: lapse.freeze() }
    }

    fn thaw(frozen: v1::Clock) -> Result<Self, Damaged> {
        let v1::Clock { last_move_at, credit, ticks, unpaused_millis, pauses, lapse } = frozen;
        Ok(Self { meter: Meter { last_move_at, credit }, ticks, unpaused_millis, pauses, lapse: Freeze::thaw(lapse)? })
    }
}

impl Freeze for Waypoint {
    type Frozen = (i32, v1::Point);

    fn freeze(&self) -> Self::Frozen {
        (self.tick, self.position.freeze())
    }

    fn thaw((tick, position): Self::Frozen) -> Result<Self, Damaged> {
        Ok(Self { tick, position: Point::thaw(position)? })
    }
}

impl Freeze for Path {
    type Frozen = v1::Path;

    fn freeze(&self) -> v1::Path {
        self.waypoints.freeze()
    }

    fn thaw(waypoints: v1::Path) -> Result<Self, Damaged> {
        if waypoints.is_empty() {
            return Err(Damaged::because("a path has no waypoint"));
        }
        Ok(Self { waypoints: Freeze::thaw(waypoints)? })
    }
}

impl Freeze for Bunkers {
    type Frozen = [u32; 4];

    fn freeze(&self) -> [u32; 4] {
        self.0
    }

    fn thaw(cells: [u32; 4]) -> Result<Self, Damaged> {
        Ok(Self(cells))
    }
}

impl Freeze for Keys {
    type Frozen = Vec<v1::Key>;

    fn freeze(&self) -> Self::Frozen {
        self.each().map(|key| key.freeze()).collect()
    }

    fn thaw(keys: Self::Frozen) -> Result<Self, Damaged> {
        keys.into_iter().map(Key::thaw).collect()
    }
}
