//! Saved games. They are kept outside a reading, and outlive it.

use parlour_core::budget::Budget;
use serde::{Deserialize, Serialize};

use crate::interpreter::Interpreter;
use crate::length::abridged;
use crate::memory::{Journey, Memory};
use crate::observer::Narration;
use crate::recent::RecentText;
use crate::turn::ActionResult;
use crate::world::World;
use crate::{Exchange, Fiction, Story, TimeLimit};

/// A moment of a reading.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) world: World,
    pub(crate) journey: Journey,
    /// One that has come from a file is not ranked, since anyone could have written that.
    pub(crate) is_ranked: bool,
}

/// What a reading knows of saves. None of it is stored.
#[derive(Clone, Debug, Default)]
pub struct Saves {
    /// What `restore` goes back to.
    pub latest: Option<Position>,
    /// Whether the last line has made `latest`, which is then for the caller to keep.
    pub has_saved: bool,
    /// Whether the last line found nothing to restore. Few lines look, so the caller need only then supply a save.
    pub has_missed_save: bool,
}

/// A position as a file holds it, in JSON. A field may be added, but never changed.
#[derive(Serialize, Deserialize)]
pub struct PositionFile {
    world: Vec<u16>,
    turns: u32,
    visited: Vec<usize>,
    came_from: Option<usize>,
}

impl Position {
    pub fn to_file(&self) -> PositionFile {
        let Journey { turns, visited, came_from, .. } = self.journey.clone();
        PositionFile { world: self.world.0.to_vec(), turns, visited, came_from }
    }

    /// It is `None` if the file names places or things that the story does not have.
    pub fn of_file(story: &Story, file: PositionFile) -> Option<Self> {
        /// Counting the turns that come after this many cannot overflow.
        const MAX_TURNS: u32 = u32::MAX / 2;

        let PositionFile { world, turns, visited, came_from } = file;
        let journey = Journey { playthrough: 0, turns, visited, came_from };
        let position = Self { world: World(world.into()), journey, is_ranked: false };
        (position.fits(story) && turns <= MAX_TURNS).then_some(position)
    }

    fn fits(&self, story: &Story) -> bool {
        let Journey { visited, came_from, .. } = &self.journey;
        let are_places = visited.iter().chain(came_from).all(|&place| place < story.places.len());
        let is_whole = self.world.0.len() == World::cell_count(story) && self.world.fits(story);
        is_whole && are_places && visited.len() <= story.places.len() && self.world.ending().is_none()
    }

    pub fn place_name<'a>(&self, story: &'a Story) -> &'a str {
        &story.places[self.world.place()].name
    }
}

impl Fiction {
    /// This very moment. There is none once the story has ended.
    pub fn position(&self) -> Option<Position> {
        let position =
            Position { world: self.world.clone(), journey: self.journey.clone(), is_ranked: self.is_ranked() };
        Some(position).filter(|_| !self.is_finished())
    }

    /// Goes back to the latest save, whatever the story would make of the word.
    pub fn restore(&mut self, story: &Story, budget: &Budget) -> Exchange {
        let narration = Narration::default();
        let mut interpreter = Interpreter::new(self, story, budget, &narration, TimeLimit::Slow(None));
        // A refusal is in the reply.
        let _ = interpreter.restore();
        self.text = abridged(&interpreter.said);
        Exchange { command: Some("restore".into()), text: self.text.clone() }
    }
}

impl Interpreter<'_> {
    pub(super) fn save(&mut self) -> ActionResult {
        self.game.saves.latest = self.game.position();
        self.game.saves.has_saved = true;
        self.said.push("Saved. RESTORE comes back here.".into());
        Ok(())
    }

    /// The playthrough goes on from the save, as it would after undoing that far.
    pub(super) fn restore(&mut self) -> ActionResult {
        let Some(position) = self.game.saves.latest.clone().filter(|position| position.fits(self.story)) else {
            self.game.saves.has_missed_save = true;
            return self.refuse("There is no saved game yet. SAVE makes one.");
        };
        // This is for good, since undoing could otherwise lead back to an unranked position.
        self.game.board = self.game.board.take().filter(|_| position.is_ranked);
        self.with_undo("restore".into(), |interpreter| {
            let game = &mut interpreter.game;
            game.world = position.world;
            game.journey = Journey { playthrough: game.journey.playthrough, ..position.journey };
            game.memory = Memory::default();
            game.recent = RecentText::default();
            interpreter.said.push("Restored.".into());
            interpreter.look(true);
            Ok(())
        })
    }
}
