//! Moving the formation: sideways, down a level at each edge, and what happens at the bottom.

use crate::aliens::Alien;
use crate::bombing::Muzzle;
use crate::bunkers::Bunkers;
use crate::geometry::{WIDTH, at};
use crate::march::GROUND;
use crate::world::{EventKind, Outcome, World};
use crate::{BombKind, SECOND, Tick, WARNING_TICKS};

/// The formation turns when an alien's centre is this near to a side of the field.
const MARGIN: i32 = 20;
/// How far the formation comes down at each turn.
const LEVEL_HEIGHT: i32 = 20;
const DESCENT_TICKS: Tick = 12;
/// The pace is set afresh for each stride, which lasts this long.
const STRIDE: Tick = 30;
/// How far the shockwave throws the formation back up.
const SHOCKWAVE_LIFT: i32 = 240;
const SHOCKWAVE_TICKS: Tick = 25;
/// How many meteors fall after the shockwave.
const RUBBLE_COUNT: i32 = 12;
const RUBBLE_EVERY: Tick = 14;

impl World {
    /// Keeps the march planned for longer than the notice.
    pub(super) fn plan_march(&mut self) {
        self.march.path.drop_legs_before(self.tick - 1);
        while self.march.path.end().tick <= self.tick + WARNING_TICKS {
            self.plan_stride();
        }
    }

    fn plan_stride(&mut self) {
        let columns = || self.aliens.iter().filter_map(Alien::slot).map(|slot| slot.x);
        let (Some(left), Some(right)) = (columns().min(), columns().max()) else {
            self.march.path.wait(WARNING_TICKS);
            return;
        };
        let from = self.march.path.end().position;
        let heading = self.march.heading;
        let room = if heading > 0 { WIDTH - MARGIN - right - from.x } else { left + from.x - MARGIN };
        if room <= 0 {
            self.march.path.go(DESCENT_TICKS, from + at(0, LEVEL_HEIGHT));
            self.march.heading = -heading;
            return;
        }
        let wave = self.current_wave();
        let at_start = wave.formation().count() as i32;
        let alive = columns().count() as i32;
        // The last alien goes about five times as fast as the first did.
        let pace = wave.pace * (at_start + 6) / (alive + 6);
        let distance = room.min(pace * STRIDE / SECOND);
        self.march.path.go(distance * SECOND / pace, from + at(heading * distance, 0));
    }

    pub(super) fn check_landing(&mut self) {
        let drop = self.march.path.at(self.tick).y;
        let has_reached = self.aliens.iter().filter_map(Alien::slot).any(|slot| slot.y + drop >= GROUND);
        if !has_reached || self.tick < self.march.reeling_until {
            return;
        }
        self.add_event(EventKind::Landing, at(WIDTH / 2, GROUND), 0);
        if self.has_landed {
            self.outcome = Some(Outcome::Lost);
        } else {
            self.has_landed = true;
            self.set_off_shockwave();
        }
    }

    /// The ground's one defence: it hurls the swarm back, flattens the bunkers, and brings the rubble down again.
    fn set_off_shockwave(&mut self) {
        let from = self.march.path.end().position;
        self.march.path.go(SHOCKWAVE_TICKS, from - at(0, SHOCKWAVE_LIFT));
        self.march.path.wait(SECOND);
        self.march.reeling_until = self.march.path.end().tick;
        self.bunkers = Bunkers::default();
        for rock in 0..RUBBLE_COUNT {
            let x = self.dice.between(MARGIN, WIDTH - MARGIN);
            let muzzle = Muzzle { tick: self.tick + WARNING_TICKS + RUBBLE_EVERY * rock, ..self.muzzle_above_field(x) };
            self.plan_bomb(BombKind::Meteor, muzzle, at(x, GROUND));
        }
    }
}
