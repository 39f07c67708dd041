//! Saving a game and restoring it, whether by a typed command or from the list of saves.

use parlour_core::Played;
use parlour_core::dice::Seed;

use super::{Offered, StoryGame, StoryMove, StoryTurn, toml};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::sessions::{GameSessions, MoveContext, NewGame, Seat, Session, SessionRef};
use crate::stories::LoadedStory;
use crate::stories::saves::SaveHome;
use crate::stories::store::saves::SaveRow;

const OTHER_VERSION: &str = "Your latest save is from another version of this story. Restore it from your list of saves, which begins a game \
     on that version.";

impl StoryGame {
    /// Where this game's saves belong.
    pub(super) fn home<'a>(&'a self, story: &'a LoadedStory, version_id: &'a str, session: &'a str) -> SaveHome<'a> {
        let title = match (self, story) {
            (Self::Zcode(game), _) => &game.title,
            (Self::Glulx(game), _) => &game.title,
            (_, LoadedStory::Toml(story)) => &story.title,
            _ => "",
        };
        SaveHome { story_id: self.story_id(), title, version_id, session_id: Some(session) }
    }

    /// Any command may restore, but few do. So it is played without a save, and again with one if it has missed that.
    pub(super) async fn play_with_saves(self, context: &MoveContext<'_, Self>, action: StoryMove) -> Result<StoryTurn> {
        let save = match &action {
            StoryMove::Restore(save) => save.clone(),
            _ => {
                let turn = self.clone().turn(context, action.clone(), None).await?;
                if !turn.has_missed_save {
                    return Ok(turn);
                }
                let latest = context.library.store.latest_save(context.player.id, self.story_id(), context.session_id);
                let Some(save) = latest.await? else { return Ok(turn) };
                save
            }
        };
        if save.version_id != context.content_id {
            return self.turn(context, StoryMove::Remark(OTHER_VERSION), None).await;
        }
        let is_from_here = save.session_id.as_deref() == Some(context.session_id);
        let playthrough = save.playthrough.filter(|_| is_from_here).and_then(|number| number.try_into().ok());
        let saved = context.library.open_save(&save).await?;
        self.turn(context, action, Some(Offered { saved, playthrough })).await
    }
}

impl Session<StoryGame> {
    pub fn save_home(&self) -> SaveHome<'_> {
        self.game.home(&self.content, &self.content_id, &self.id)
    }
}

impl GameSessions<StoryGame> {
    /// Saves a game as it stands, and leaves it unchanged.
    pub async fn save_game(&self, reader: &Player, id: &str, name: &str) -> Result<SaveRow> {
        let library = &*self.library;
        let session = self.load(reader, id).await?;
        let moment = match (&session.game, &*session.content) {
            (StoryGame::Toml(game), LoadedStory::Toml(story)) => game.position().map(|it| toml::moment_of(it, story)),
            (StoryGame::Zcode(game), LoadedStory::Zcode(story)) => game.save(library, reader, story).await?,
            (StoryGame::Glulx(game), LoadedStory::Glulx(story)) => game.save(library, reader, story).await?,
            _ => None,
        };
        let has_ended =
            || Failure::new(Kind::Conflict, "finished", "The story has ended, so there is nothing to save.");
        let save = library.new_save(reader, session.save_home(), moment.ok_or_else(has_ended)?, name).await?;
        library.keep_save(save).await
    }

    /// The save that `restore` would go back to.
    pub async fn latest_save(&self, reader: &Player, id: &str) -> Result<SaveRow> {
        let session = self.load(reader, id).await?;
        let latest = self.store.latest_save(reader.id, session.game.story_id(), id).await?;
        latest.ok_or_else(|| Failure::new(Kind::NotFound, "not_found", "There is no saved game yet. Type SAVE first."))
    }

    /// Restores a save in a game, where that can be undone. If the game will not take it, or has gone, it starts one.
    pub async fn resume(&self, reader: &Player, save: SaveRow, game: &str) -> Result<Session<StoryGame>> {
        let takes_it = match self.load(reader, game).await {
            Ok(session) => session.content_id == save.version_id && session.game.story_id() == save.story_id,
            Err(failure) if failure.is_passing() => return Err(failure),
            Err(_) => false,
        };
        if !takes_it {
            return self.start_from_save(reader, save, None).await;
        }
        self.play_story(SessionRef { player: reader, id: game, version: None }, StoryMove::Restore(save)).await
    }

    /// The game is on the version of the story that the save was made on, even if that has been replaced or deleted.
    pub(super) async fn start_from_save(
        &self,
        reader: &Player,
        save: SaveRow,
        seed: Option<Seed>,
    ) -> Result<Session<StoryGame>> {
        let library = &*self.library;
        let content_id = save.version_id.clone();
        let content = library.version(reader.owner(), &content_id).await?;
        let (game, _) = StoryGame::begin(library, reader, (&save.story_id, &save.title), &content, seed).await?;
        let earlier_game = self.load(reader, save.session_id.as_deref().unwrap_or_default()).await;

        let context = MoveContext {
            player: reader,
            session_id: "",
            seat: Seat::FIRST,
            content: &content,
            content_id: &content_id,
            library,
        };
        let StoryTurn { mut game, played, .. } = game.play_with_saves(&context, StoryMove::Restore(save)).await?;
        match (&mut game, earlier_game.map(|session| session.game)) {
            (StoryGame::Zcode(game), Ok(StoryGame::Zcode(earlier))) => game.reading.copy_atlas(&earlier.reading),
            (StoryGame::Glulx(game), Ok(StoryGame::Glulx(earlier))) => game.reading.copy_atlas(&earlier.reading),
            _ => {}
        }
        let entry = if let Played::Moved { entry, .. } = played { entry } else { None };
        self.start(reader, NewGame { entry, ..NewGame::of(game, content_id) }).await
    }
}
