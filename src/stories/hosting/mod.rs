//! Hosting stories of either kind: starting on the present version of one, and playing its engine.

mod toml;
mod transcript;
mod view;
mod zcode;

use std::sync::Arc;

use parlour_core::dice::Seed;
use parlour_core::stored::{Damaged, Stored};
use parlour_fiction::{Fiction, Outcome};
use parlour_zmachine::SavedGame;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{BUILT_IN_STORIES, LoadedStory, Stories};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::scores::store::scoring::{ScoreDetails, Subject};
use crate::sessions::{Audience, GameSessions, Hosted, MoveContext, MoveEffects, NewGame, Session, SessionRef};
use crate::stories::schemas;
use crate::web::game::GameId;
use zcode::ZcodeGame;

pub use transcript::TranscriptEntry;
pub use view::FictionView;

/// Z-code games are told from the others by having this added to their stored format's number.
const ZCODE_FORMATS: i64 = 1000;

/// How to start a story.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewFiction, example = json!({}))]
pub struct Start {
    /// The id of a story. The default is the long built-in one.
    pub story: Option<String>,
    /// Fixes the random numbers of a Z-code story, or the random texts of one in TOML.
    #[schema(value_type = Option<schemas::Seed>)]
    pub seed: Option<Seed>,
}

/// A reading of a story, on one engine or the other.
pub enum StoryGame {
    Toml(Box<Fiction>),
    Zcode(Box<ZcodeGame>),
}

/// What a reader does.
#[derive(Clone)]
pub enum StoryMove {
    /// Types a line, or presses a key.
    Type(String),
    /// Uploads a Quetzal file, to be the saved game.
    UploadSave(Arc<[u8]>),
}

impl Stored for StoryGame {
    const LATEST_FORMAT: i64 = Fiction::LATEST_FORMAT;

    fn format(&self) -> i64 {
        match self {
            Self::Toml(game) => game.format(),
            Self::Zcode(game) => ZCODE_FORMATS + game.format(),
        }
    }

    fn encode(&self) -> Vec<u8> {
        match self {
            Self::Toml(game) => game.encode(),
            Self::Zcode(game) => game.encode(),
        }
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        match format {
            ..ZCODE_FORMATS => Ok(Self::Toml(Fiction::decode(format, state)?.into())),
            _ => Ok(Self::Zcode(ZcodeGame::decode(format - ZCODE_FORMATS, state)?.into())),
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

    fn check_content(&self, loaded: &LoadedStory) -> Result<(), Damaged> {
        match (self, loaded) {
            (Self::Toml(game), LoadedStory::Toml(story)) => game.check_against(story),
            (Self::Zcode(game), LoadedStory::Zcode(story)) => game.reading.check_against(story),
            _ => Err(Damaged::because("it is not its story's")),
        }
    }

    async fn play_move(
        self,
        context: MoveContext<'_, Self>,
        action: StoryMove,
    ) -> Result<(Self, Option<MoveEffects<TranscriptEntry>>)> {
        let library = context.library;
        let owner = context.player.owner();
        let (game, played) = match (self, &**context.content, action) {
            (Self::Toml(game), LoadedStory::Toml(story), StoryMove::Type(line)) => {
                let (game, played) = toml::play(library, owner, context.content_id, story, game, line).await?;
                (Self::Toml(game), played)
            }
            (Self::Zcode(game), LoadedStory::Zcode(story), action) => {
                let (game, played) = match action {
                    StoryMove::Type(typed) => game.play(&library.work, owner, story, typed).await?,
                    StoryMove::UploadSave(file) => game.upload_save(&library.work, owner, story, file).await?,
                };
                (Self::Zcode(game.into()), played)
            }
            _ => return Err(no_saves()),
        };
        Ok((game, MoveEffects::by(context.seat, played)))
    }

    fn view_for(&self, _: Audience, loaded: &LoadedStory) -> FictionView {
        match (self, loaded) {
            (Self::Toml(game), LoadedStory::Toml(story)) => FictionView::of_toml(game, story),
            (Self::Zcode(game), _) => FictionView::of_zcode(&game.story_id, &game.title, &game.reading),
            (Self::Toml(_), LoadedStory::Zcode(_)) => {
                unreachable!("`check_content` refuses a game on another engine's story")
            }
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

    fn saved_file(&self) -> Option<&[u8]> {
        self.save_file().ok()
    }

    fn has_ended(&self) -> bool {
        match self {
            Self::Toml(game) => game.is_finished(),
            Self::Zcode(game) => game.reading.has_ended(),
        }
    }

    fn part_on_show(&self) -> Option<u32> {
        match self {
            Self::Toml(game) => game.scored_part(),
            Self::Zcode(game) => game.reading.has_ended().then(|| game.reading.playthrough()),
        }
    }
}

impl StoryGame {
    /// The saved game, as a Quetzal file.
    pub fn save_file(&self) -> Result<&[u8]> {
        const NOT_PORTABLE: &str = "This game was saved where the story itself would not save, which Quetzal cannot \
            hold. RESTORE works here. For a file, SAVE at the story's usual prompt, if it has one.";
        let Self::Zcode(game) = self else { return Err(no_saves()) };
        match game.reading.slot() {
            Some(SavedGame::Portable(file)) => Ok(file),
            Some(SavedGame::Private(_)) => Err(Failure::new(Kind::Conflict, "not_portable", NOT_PORTABLE)),
            None => {
                Err(Failure::new(Kind::NotFound, "not_found", "This game has not been saved yet. Type SAVE first."))
            }
        }
    }
}

fn no_saves() -> Failure {
    Failure::new(
        Kind::Conflict,
        "not_zcode",
        "Only a Z-code story has a saved game. This one is kept after every turn.",
    )
}

impl GameSessions<StoryGame> {
    pub async fn start_fiction(&self, player: &Player, start: Start) -> Result<Session<StoryGame>> {
        let library = &*self.library;
        let owner = player.owner();
        let id = start.story.as_deref().unwrap_or(BUILT_IN_STORIES[0].id);
        let row = library.find_for(Some(player), id).await?;
        let seed = start.seed.unwrap_or_else(|| Seed::from_bits(rand::random()));
        let (game, opening) = match &*library.version(owner, &row.version_id).await? {
            LoadedStory::Toml(story) if start.seed.is_some() && !story.has_random_text => {
                return Err(Failure::invalid("This story has no random numbers: leave out `seed`."));
            }
            LoadedStory::Toml(story) => {
                let game = toml::begin(library, owner, &row.id, story, seed).await?;
                let opening = game.opening().into();
                (StoryGame::Toml(game.into()), opening)
            }
            LoadedStory::Zcode(story) => {
                let game = ZcodeGame::begin(&library.work, owner, &row, story, seed).await?;
                let opening = TranscriptEntry::of(None, game.reading.reply());
                (StoryGame::Zcode(game.into()), opening)
            }
        };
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
