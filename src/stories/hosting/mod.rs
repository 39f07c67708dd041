//! Hosting stories of any kind: starting on the present version of one, and playing its engine.

mod broadcasts;
mod compiled;
mod saving;
mod toml;
mod transcript;
mod view;

use std::sync::Arc;

use parlour_core::Played;
use parlour_core::dice::Seed;
use parlour_core::stored::{Damaged, Stored};
use parlour_fiction::{Fiction, Outcome};
use parlour_reading::DataFiles;
use serde::Deserialize;
use utoipa::ToSchema;

use super::saves::{Moment, Saved};
use super::store::saves::SaveRow;
use super::{BUILT_IN_STORIES, LoadedStory, Stories};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::db::small_writes::Write;
use crate::scores::store::scoring::{ScoreDetails, Subject};
use crate::sessions::{
    Audience, GameSessions, Hosted, MoveContext, MoveEffects, NewGame, Session, SessionRef, SessionState,
};
use crate::stories::schemas;
use crate::web::game::GameId;
use compiled::CompiledGame;

pub use transcript::TranscriptEntry;
pub use view::FictionView;

/// How to start a story.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewFiction, example = json!({}))]
pub struct Start {
    /// The id of a story. The default is the long built-in one.
    pub story: Option<String>,
    /// Fixes the random numbers of a Z-code or Glulx story, or the random texts of one in TOML.
    #[schema(value_type = Option<schemas::Seed>)]
    pub seed: Option<Seed>,
    /// The id of a save of yours to start from. It implies its story.
    pub save: Option<String>,
}

/// A reading of a story, on its engine.
#[derive(Clone)]
pub enum StoryGame {
    Toml(Box<Fiction>),
    Zcode(Box<CompiledGame<parlour_zmachine::Story>>),
    Glulx(Box<CompiledGame<parlour_glulx::Story>>),
}

/// What a reader does.
#[derive(Clone)]
pub enum StoryMove {
    /// Types a line, or presses a key.
    Type(String),
    /// Lets the story's interval go by.
    Timer,
    /// Follows the link that has this value.
    Link(u32),
    /// Goes back to a save, which must be of the game's own version of the story.
    Restore(SaveRow),
    /// Is told something by Parlour.
    Remark(&'static str),
}

/// A save that a turn may restore.
#[derive(Clone)]
struct Offered {
    saved: Saved,
    /// The playthrough that it goes on with, if it was made in this game.
    playthrough: Option<u32>,
}

/// What has come of a move, on any engine.
struct StoryTurn {
    game: StoryGame,
    played: Played<TranscriptEntry>,
    /// A save that it has made.
    moment: Option<Moment>,
    /// The story's data files, if it has changed them.
    files: Option<DataFiles>,
    /// Whether it would have restored a save, had it been offered one.
    has_missed_save: bool,
}

impl SessionState<LoadedStory> for StoryGame {
    fn to_state(&self) -> (i64, Vec<u8>) {
        match self {
            Self::Toml(game) => (Fiction::LATEST_FORMAT, game.encode()),
            Self::Zcode(game) => game.to_state(),
            Self::Glulx(game) => game.to_state(),
        }
    }

    fn from_state(story: &LoadedStory, format: i64, state: &[u8]) -> Result<Self, Damaged> {
        match story {
            LoadedStory::Toml(story) => {
                let game = Fiction::decode(format, state)?;
                game.check_against(story)?;
                Ok(Self::Toml(game.into()))
            }
            LoadedStory::Zcode(story) => CompiledGame::from_state(&**story, format, state),
            LoadedStory::Glulx(story) => CompiledGame::from_state(&**story, format, state),
        }
    }
}

impl Hosted for StoryGame {
    const ID: GameId = GameId("fiction");

    type Library = Stories;
    type Content = LoadedStory;
    type Move = StoryMove;
    type View = FictionView;
    type LogEntry = TranscriptEntry;

    async fn content(library: &Stories, asker: Owner, version: &str) -> Result<Arc<LoadedStory>> {
        library.version(asker, version).await
    }

    async fn play_move(
        self,
        context: MoveContext<'_, Self>,
        action: StoryMove,
    ) -> Result<(Self, Option<MoveEffects<TranscriptEntry>>)> {
        let turn = self.play_with_saves(&context, action).await?;
        let mut writes: Vec<Box<dyn Write>> = Vec::new();
        if let Some(moment) = turn.moment {
            let home = turn.game.home(context.content, context.content_id, context.session_id);
            writes.push(Box::new(context.library.new_save(context.player, home, moment, "").await?));
        }
        if let Some(files) = turn.files {
            writes.push(Box::new(context.library.changed_files(context.player, turn.game.story_id(), &files).await?));
        }
        let mut effects = MoveEffects::by(context.seat, turn.played);
        if let Some(effects) = effects.as_mut().filter(|_| !writes.is_empty()) {
            effects.extra_rows = Some(Box::new(writes));
        }
        Ok((turn.game, effects))
    }

    fn view_for(&self, _: Audience, loaded: &LoadedStory) -> FictionView {
        match (self, loaded) {
            (Self::Toml(game), LoadedStory::Toml(story)) => FictionView::of_toml(game, story),
            (Self::Zcode(game), LoadedStory::Zcode(story)) => FictionView::of_compiled(game, story),
            (Self::Glulx(game), LoadedStory::Glulx(story)) => FictionView::of_compiled(game, story),
            _ => unreachable!("a game is decoded by its story's engine"),
        }
    }

    fn summary(view: &FictionView) -> String {
        if view.location.name.is_empty() {
            view.title.clone()
        } else {
            format!("{}: {}", view.title, view.location.name)
        }
    }

    fn score_details(&self, loaded: &LoadedStory, _: &Stories) -> ScoreDetails {
        let FictionView { story: id, title, ranked, .. } = self.view_for(Audience::Spectator, loaded);
        ScoreDetails { subject: (!ranked).then_some(Subject { id, title }), ..ScoreDetails::default() }
    }

    fn is_defeat(&self, loaded: &LoadedStory) -> bool {
        self.view_for(Audience::Spectator, loaded).outcome == Some(Outcome::Lost)
    }

    fn has_ended(&self) -> bool {
        match self {
            Self::Toml(game) => game.is_finished(),
            Self::Zcode(game) => game.reading.has_ended(),
            Self::Glulx(game) => game.reading.has_ended(),
        }
    }

    fn part_on_show(&self) -> Option<u32> {
        match self {
            Self::Toml(game) => game.scored_part(),
            Self::Zcode(game) => game.reading.has_ended().then(|| game.reading.playthrough()),
            Self::Glulx(game) => game.reading.has_ended().then(|| game.reading.playthrough()),
        }
    }
}

impl StoryGame {
    pub fn story_id(&self) -> &str {
        match self {
            Self::Toml(game) => game.story_id(),
            Self::Zcode(game) => &game.story_id,
            Self::Glulx(game) => &game.story_id,
        }
    }

    /// The id and the title are the story's. Its first entry is the opening.
    async fn begin(
        library: &Stories,
        reader: &Player,
        (id, title): (&str, &str),
        story: &LoadedStory,
        seed: Option<Seed>,
    ) -> Result<(Self, TranscriptEntry)> {
        let is_seeded = seed.is_some();
        let seed = seed.unwrap_or_else(|| Seed::from_bits(rand::random()));
        match story {
            LoadedStory::Toml(story) if is_seeded && !story.has_random_text => {
                Err(Failure::invalid("This story has no random numbers: leave out `seed`."))
            }
            LoadedStory::Toml(story) => {
                let game = toml::begin(library, reader.owner(), id, story, seed).await?;
                let opening = game.opening().into();
                Ok((Self::Toml(game.into()), opening))
            }
            LoadedStory::Zcode(story) => CompiledGame::begin(library, reader, (id, title), story, seed).await,
            LoadedStory::Glulx(story) => CompiledGame::begin(library, reader, (id, title), story, seed).await,
        }
    }

    async fn turn(
        self,
        context: &MoveContext<'_, Self>,
        action: StoryMove,
        save: Option<Offered>,
    ) -> Result<StoryTurn> {
        let MoveContext { library, player, content_id, .. } = *context;
        match (self, &**context.content) {
            (Self::Toml(game), LoadedStory::Toml(story)) => {
                toml::turn(library, player.owner(), content_id, story, game, action, save).await
            }
            (Self::Zcode(game), LoadedStory::Zcode(story)) => game.turn(library, player, story, action, save).await,
            (Self::Glulx(game), LoadedStory::Glulx(story)) => game.turn(library, player, story, action, save).await,
            _ => Err(Damaged::because("it is not its story's").into()),
        }
    }
}

impl GameSessions<StoryGame> {
    pub async fn start_fiction(&self, player: &Player, start: Start) -> Result<Session<StoryGame>> {
        let library = &*self.library;
        if let Some(save) = &start.save {
            let save = library.own_save(player, save).await?;
            if start.story.is_some_and(|story| story != save.story_id) {
                return Err(Failure::not_found("save of that story"));
            }
            return self.start_from_save(player, save, start.seed).await;
        }
        let id = start.story.as_deref().unwrap_or(BUILT_IN_STORIES[0].id);
        let row = library.find_for(Some(player), id).await?;
        let story = library.version(player.owner(), &row.version_id).await?;
        let (game, opening) = StoryGame::begin(library, player, (&row.id, &row.title), &story, start.seed).await?;
        let new_game = NewGame::of(game, row.version_id);
        self.start(player, NewGame { entry: Some(opening), ..new_game }).await
    }

    pub async fn play_story(&self, target: SessionRef<'_>, action: StoryMove) -> Result<Session<StoryGame>> {
        let reader = target.player;
        let session = self.play(target, async |_: &Session<StoryGame>| Ok(action.clone())).await?;
        if let StoryGame::Toml(game) = &session.game
            && let Some((story, miss)) = game.miss()
        {
            self.library.note_miss(story, reader, miss).await;
        }
        Ok(session)
    }
}
