//! A reading of a story as it is stored.

mod v1;

use parlour_core::stored::{Damaged, Freeze, Stored, freeze_fields, to_postcard};

use crate::memory::{Journey, Memory, Pronouns, Question, UndoStep};
use crate::recent::RecentText;
use crate::token::Token;
use crate::world::World;
use crate::{Fiction, Position, Saves, Story};

impl Stored for Fiction {
    const LATEST_FORMAT: i64 = 1;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&self.freeze())
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let latest: v1::Fiction = match format {
            1 => postcard::from_bytes(state).map_err(Damaged::because)?,
            _ => return Err(Damaged::unknown_format(format)),
        };
        Self::thaw(latest)
    }
}

/// Format 1 is a tuple of the world, the journey and whether it is ranked.
impl Stored for Position {
    const LATEST_FORMAT: i64 = 1;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&(self.world.freeze(), self.journey.freeze(), self.is_ranked))
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        let (world, journey, is_ranked): (Vec<u16>, v1::Journey, bool) = match format {
            1 => postcard::from_bytes(state).map_err(Damaged::because)?,
            _ => return Err(Damaged::unknown_format(format)),
        };
        Ok(Self { world: Freeze::thaw(world)?, journey: Freeze::thaw(journey)?, is_ranked })
    }
}

impl Fiction {
    /// Refuses a state that names places or things which its story does not have.
    pub fn check_against(&self, story: &Story) -> Result<(), Damaged> {
        let has_been_to_places = self.journey.visited.iter().all(|&place| place < story.places.len());
        if self.world.fits(story) && has_been_to_places {
            Ok(())
        } else {
            Err(Damaged::because("it is not its story's"))
        }
    }
}

freeze_fields!(Journey as v1::Journey { playthrough, turns, visited, came_from });
freeze_fields!(UndoStep as v1::Step { command, world, journey });
freeze_fields!(Memory as v1::Memory { pronouns, question, last_command, slip, hints });
freeze_fields!(Pronouns as v1::Pronouns { it, them, him, her });
freeze_fields!(Question as v1::Question { command, gap, choices, rest });

impl Freeze for Fiction {
    type Frozen = v1::Fiction;

    fn freeze(&self) -> v1::Fiction {
        let Self { story_id, board, world, journey, playthroughs, past, memory, text, recent, miss: _, saves: _ } =
            self;
        v1::Fiction {
            story_id: story_id.freeze(),
            board: board.freeze(),
            world: world.freeze(),
            journey: journey.freeze(),
            playthroughs: *playthroughs,
            past: past.freeze(),
            memory: memory.freeze(),
            text: text.freeze(),
            recent: recent.freeze(),
        }
    }

    fn thaw(frozen: v1::Fiction) -> Result<Self, Damaged> {
        let v1::Fiction { story_id, board, world, journey, playthroughs, past, memory, text, recent } = frozen;
        let world = Freeze::thaw(world)?;
        let journey = Freeze::thaw(journey)?;
        let past = Freeze::thaw(past)?;
        let memory = Freeze::thaw(memory)?;
        let recent = Freeze::thaw(recent)?;
        Ok(Self {
            story_id,
            board,
            world,
            journey,
            playthroughs,
            past,
            memory,
            text,
            recent,
            miss: None,
            saves: Saves::default(),
        })
    }
}

impl Freeze for Token {
    type Frozen = v1::Token;

    fn freeze(&self) -> v1::Token {
        match self {
            Self::Thing(thing) => format!("#{thing}"),
            _ => self.text().to_owned(),
        }
    }

    fn thaw(word: v1::Token) -> Result<Self, Damaged> {
        match word.strip_prefix('#') {
            Some(thing) => thing.parse().map(Self::Thing).map_err(Damaged::because),
            None => Ok(Self::from(word.as_str())),
        }
    }
}

impl Freeze for World {
    type Frozen = Vec<u16>;

    fn freeze(&self) -> Vec<u16> {
        self.0.to_vec()
    }

    fn thaw(cells: Vec<u16>) -> Result<Self, Damaged> {
        Ok(Self(cells.into()))
    }
}

impl Freeze for RecentText {
    type Frozen = Vec<String>;

    fn freeze(&self) -> Vec<String> {
        self.0.clone()
    }

    fn thaw(sentences: Vec<String>) -> Result<Self, Damaged> {
        Ok(Self(sentences))
    }
}
