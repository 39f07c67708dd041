//! Tests that play against the clock or watch each frame. Run them on an idle machine, with `--test-threads 1`.

mod controls;
mod coop;
mod invaders;
mod journey;
mod pilot;
