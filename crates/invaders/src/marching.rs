//! Moving the formation: sideways, down a level at each edge, and what happens at the bottom.

use crate::aliens::Alien;
use crate::bunkers::Bunkers;
use crate::geometry::{WIDTH, at};
use crate::gunnery::Muzzle;
use crate::march::GROUND;
use crate::world::{EventKind, Outcome, World};
use crate::{BombKind, NOTICE, SECOND, Tick};

const MARGIN: i32 = 20;
const LEVEL: i32 = 20;
/// The pace is set afresh for each stride.
const STRIDE: Tick = 30;
const HURLED_BACK: i32 = 240;

impl World {
    /// Keeps the march planned for longer than the notice.
    pub(super) fn plan_march(&mut self) {
        self.march.path.forget(self.tick - 1);
        while self.march.path.end().0 <= self.tick + NOTICE {
            self.plan_stride();
        }
    }

    fn plan_stride(&mut self) {
        let columns = || self.aliens.iter().filter_map(Alien::slot).map(|slot| slot.x);
        let (from, heading) = (self.march.path.end().1, self.march.heading);
        let Some((left, right)) = columns().min().zip(columns().max()) else {
            self.march.path.wait(NOTICE);
            return;
        };
        let room = if heading > 0 { WIDTH - MARGIN - right - from.x } else { left + from.x - MARGIN };
        if room <= 0 {
            self.march.path.go(12, from + at(0, LEVEL));
            self.march.heading = -heading;
            return;
        }
        // The last alien goes about five times as fast as the first did.
        let (whole, alive) = (self.design().formation().count() as i32, columns().count() as i32);
        let pace = self.design().pace * (whole + 6) / (alive + 6);
        let distance = room.min(pace * STRIDE / SECOND);
        self.march.path.go(distance * SECOND / pace, from + at(heading * distance, 0));
    }

    pub(super) fn check_landing(&mut self) {
        let drop = self.march.path.at(self.tick).y;
        let has_reached = self.aliens.iter().filter_map(Alien::slot).any(|slot| slot.y + drop >= GROUND);
        if !has_reached || self.tick < self.march.reeling_until {
            return;
        }
        self.note(EventKind::Landing, at(WIDTH / 2, GROUND), 0);
        if std::mem::replace(&mut self.has_landed, true) {
            self.outcome = Some(Outcome::Lost);
        } else {
            self.set_off_shockwave();
        }
    }

    /// The ground's one defence: it hurls the swarm back, flattens the bunkers, and brings the rubble down again.
    fn set_off_shockwave(&mut self) {
        let from = self.march.path.end().1;
        self.march.reeling_until = self.march.path.go(25, from - at(0, HURLED_BACK)).wait(SECOND).end().0;
        self.bunkers = Bunkers::default();
        for rock in 0..12 {
            let x = self.dice.between(MARGIN, WIDTH - MARGIN);
            let muzzle = Muzzle { tick: self.tick + NOTICE + 14 * rock, ..self.sky(x) };
            self.throw(BombKind::Meteor, muzzle, at(x, GROUND));
        }
    }
}
