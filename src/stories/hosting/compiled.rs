//! Running Z-code and Glulx in the scheduler's lanes, and keeping their scores.

use std::sync::Arc;

use parlour_core::budget::{Allowance, Budget};
use parlour_core::dice::Seed;
use parlour_core::stored::{Damaged, Stored, to_postcard};
use parlour_core::{Played, Score};
use parlour_fiction::MAX_COMMAND_CHARS;
use parlour_reading::{Awaits, Belongings, Engine, Input, Reading, Save, SavedGame, Turn, TurnLimits};

use super::transcript::TranscriptEntry;
use super::{Offered, StoryGame, StoryMove, StoryTurn};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::work::{Lane, SHORT_JOB};
use crate::stories::saves::{Moment, Saved};
use crate::stories::{Format, Stories};

/// What a turn may use in the quick lane: some tens of milliseconds, and room for a story with 1 MB of memory.
const QUICK_TURN: Allowance = Allowance { steps: 6_000_000, bytes: 4 << 20 };
/// A turn holds its story's writable memory this many times over, with room to spare.
const COPIES_OF_MEMORY: usize = 4;
/// How many characters a turn may print.
const MOST_PRINTED: usize = 100_000;

/// An engine, with its places in the site's own types.
pub trait HostedEngine: Engine {
    const FORMAT: Format;
    const GAME: fn(Box<CompiledGame<Self>>) -> StoryGame;
    const SAVED: fn(SavedGame<Self>) -> Saved;

    /// A saved game, if it is this engine's.
    fn own_save(saved: Saved) -> Option<SavedGame<Self>>;
}

impl HostedEngine for parlour_zmachine::Story {
    const FORMAT: Format = Format::Zcode;
    const GAME: fn(Box<CompiledGame<Self>>) -> StoryGame = StoryGame::Zcode;
    const SAVED: fn(SavedGame<Self>) -> Saved = Saved::Zcode;

    fn own_save(saved: Saved) -> Option<SavedGame<Self>> {
        if let Saved::Zcode(game) = saved { Some(game) } else { None }
    }
}

impl HostedEngine for parlour_glulx::Story {
    const FORMAT: Format = Format::Glulx;
    const GAME: fn(Box<CompiledGame<Self>>) -> StoryGame = StoryGame::Glulx;
    const SAVED: fn(SavedGame<Self>) -> Saved = Saved::Glulx;

    fn own_save(saved: Saved) -> Option<SavedGame<Self>> {
        if let Saved::Glulx(game) = saved { Some(game) } else { None }
    }
}

/// A reading, with what the site knows of its story.
pub struct CompiledGame<E: Engine> {
    pub story_id: String,
    /// As it was when the reading began. A story that is not in a Blorb file has none of its own.
    pub title: String,
    pub reading: Reading<E>,
}

impl<E: Engine> Clone for CompiledGame<E> {
    fn clone(&self) -> Self {
        Self { story_id: self.story_id.clone(), title: self.title.clone(), reading: self.reading.clone() }
    }
}

fn limits(budget: &Budget) -> TurnLimits<'_> {
    TurnLimits { budget, max_printed_chars: MOST_PRINTED }
}

impl<E: HostedEngine> CompiledGame<E> {
    /// The id and the title as postcard, and then the reading in its own format.
    pub(super) fn to_state(&self) -> (i64, Vec<u8>) {
        (E::LATEST_FORMAT, [to_postcard(&(&self.story_id, &self.title)), self.reading.encode()].concat())
    }

    pub(super) fn from_state(story: &E, format: i64, state: &[u8]) -> Result<StoryGame, Damaged> {
        let ((story_id, title), reading) = postcard::take_from_bytes(state).map_err(Damaged::because)?;
        let reading = Reading::decode(format, reading)?;
        reading.check_against(story)?;
        Ok(E::GAME(Box::new(Self { story_id, title, reading })))
    }

    /// Runs a story up to its first question. The id and the title are the story's.
    pub(super) async fn begin(
        library: &Stories,
        reader: &Player,
        (id, title): (&str, &str),
        story: &Arc<E>,
        seed: Seed,
    ) -> Result<(StoryGame, TranscriptEntry)> {
        let belongings = library.belongings(reader, id, None).await?;
        let memory_bytes = story.initial_memory().len();
        let story = story.clone();
        let begin = move |budget: &Budget| Reading::begin(&*story, seed, &belongings, limits(budget));
        let (turn, _) = library.run_story(reader, memory_bytes, false, begin).await?;
        let Turn { reading, files, .. } = turn.map_err(Failure::invalid)?;
        if let Some(files) = files {
            library.store.write_alone(&library.changed_files(reader, id, &files).await?).await?;
        }
        let opening = TranscriptEntry::of(None, reading.reply());
        Ok((E::GAME(Box::new(Self { story_id: id.into(), title: title.into(), reading })), opening))
    }

    pub(super) async fn turn(
        self,
        library: &Stories,
        reader: &Player,
        story: &Arc<E>,
        action: StoryMove,
        save: Option<Offered>,
    ) -> Result<StoryTurn> {
        let Self { story_id, title, reading } = self;
        let before = Arc::new(reading);
        let save = save.and_then(|save| Some(Save { game: E::own_save(save.saved)?, playthrough: save.playthrough }));
        let belongings = library.belongings(reader, &story_id, save).await?;
        let command = match &action {
            StoryMove::Type(typed) => Some(as_transcribed(typed, before.awaits())),
            StoryMove::Restore(_) => Some("restore".into()),
            StoryMove::Timer | StoryMove::Link(_) | StoryMove::Remark(_) => None,
        };
        let is_timer = matches!(action, StoryMove::Timer);

        let memory_bytes = before.memory_bytes(story);
        let story = story.clone();
        let reading = before.clone();
        let play = move |budget: &Budget| {
            let input = match &action {
                StoryMove::Type(typed) => Input::Typed(typed),
                StoryMove::Timer => Input::Timer,
                StoryMove::Link(value) => Input::Link(*value),
                StoryMove::Restore(_) => Input::Typed("restore"),
                StoryMove::Remark(text) => return Ok(Turn::plain(reading.with_notice(text))),
            };
            reading.after(&story, input, &belongings, limits(budget))
        };
        let (turn, was_slow) = library.run_story(reader, memory_bytes, before.is_slow(), play).await?;
        let Turn { mut reading, saved, files, has_missed_save, has_cleared } = turn?;
        reading.note_speed(was_slow);

        let mut scores = Vec::new();
        if let Some(points) = reading.score_to_record(&before) {
            scores.push(Score { part: reading.playthrough(), points, board: None, needs_first_try: false });
        }
        // A timer that says nothing new leaves the transcript alone.
        let is_news = !is_timer || reading.reply() != before.reply();
        let entry = is_news.then(|| TranscriptEntry::of(command, reading.reply()).clearing(has_cleared));
        let moment = saved.map(|game| moment_of(&reading, game));
        let game = E::GAME(Box::new(Self { story_id, title, reading }));
        Ok(StoryTurn { game, played: Played::Moved { entry, scores }, moment, files, has_missed_save })
    }

    /// This very moment, unless the story has ended.
    pub async fn save(&self, library: &Stories, reader: &Player, story: &Arc<E>) -> Result<Option<Moment>> {
        let belongings = library.belongings(reader, &self.story_id, None).await?;
        let memory_bytes = self.reading.memory_bytes(story);
        let story = story.clone();
        let reading = self.reading.clone();
        let save = move |budget: &Budget| reading.save(&story, &belongings, limits(budget));
        let (saved, _) = library.run_story(reader, memory_bytes, self.reading.is_slow(), save).await?;
        Ok(saved.map(|game| moment_of(&self.reading, game)))
    }
}

impl Stories {
    async fn belongings<E: Engine>(
        &self,
        reader: &Player,
        story: &str,
        save: Option<Save<E>>,
    ) -> Result<Belongings<E>> {
        let mut belongings = Belongings { save, ..Belongings::none(self.store.clock.now()) };
        if E::HAS_DATA_FILES {
            belongings.files = self.data_files(reader, story).await?;
        }
        Ok(belongings)
    }

    /// Runs a story in the quick lane, unless it is known to be too slow or too large for that.
    ///
    /// Also returns whether it has taken more steps than that lane allows.
    async fn run_story<T: Send + 'static>(
        &self,
        reader: &Player,
        memory_bytes: usize,
        is_slow: bool,
        job: impl Fn(&Budget) -> T + Send + 'static,
    ) -> Result<(T, bool)> {
        let measured = move |budget: &Budget| {
            let steps_before = budget.steps_left();
            let value = job(budget);
            (value, steps_before - budget.steps_left() > QUICK_TURN.steps)
        };
        let bytes = COPIES_OF_MEMORY * memory_bytes;
        if is_slow || bytes > 2 * QUICK_TURN.bytes {
            let allowance = Allowance { bytes: bytes.max(SHORT_JOB.bytes), ..SHORT_JOB };
            return Ok(self.work.run(reader.owner(), Lane::Short, allowance, measured).await?.release());
        }
        let allowance = Allowance { bytes: bytes.max(QUICK_TURN.bytes), ..QUICK_TURN };
        self.work.run_quickly(reader.owner(), allowance, measured).await
    }
}

fn moment_of<E: HostedEngine>(reading: &Reading<E>, game: SavedGame<E>) -> Moment {
    Moment { saved: E::SAVED(game), place: reading.status().place.clone(), playthrough: Some(reading.playthrough()) }
}

/// What was typed, as the transcript shows it. A key that leaves no mark goes by its name.
fn as_transcribed(typed: &str, awaits: Awaits) -> String {
    let trimmed = typed.trim();
    if awaits == Awaits::Key && trimmed.is_empty() {
        let key = if typed == " " { "space" } else { "enter" };
        return key.into();
    }
    let printable = |character: char| if character.is_control() { ' ' } else { character };
    trimmed.chars().take(MAX_COMMAND_CHARS).map(printable).collect()
}
