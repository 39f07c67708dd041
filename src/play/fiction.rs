//! Hosting stories: starting on the present version of one, and reading the transcript.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Audience, Hosted, Library, Moved, Opening, Session, Sessions, Target, Turn};
use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::base::work::{Lane, Owner, SHORT_JOB};
use crate::games::Game;
use crate::games::budget::{Allowance, Budget};
use crate::games::fiction::{self, Exchange, Fiction, Haste, Outcome, PutOff, Story, View};
use crate::games::stored::Damaged;
use crate::scores::GameId;
use crate::store::{LogRange, LogRow, Subject};
use crate::stories::BUILT_IN_STORIES;

/// What a line may use in the quick lane: some milliseconds. One that needs more is played afresh in the short lane.
const QUICK_LINE: Allowance = Allowance { steps: 4_000_000, bytes: 1 << 20 };

/// How to start a story.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewFiction, example = json!({}))]
pub struct Start {
    /// The id of a story. The default is the long built-in one.
    pub story: Option<String>,
}

impl Hosted for Fiction {
    const ID: GameId = GameId("fiction");

    type Content = Story;
    type Move = String;
    type View = View;
    type Entry = Exchange;

    async fn content(library: &Library, asker: Owner, version: &str) -> Result<Arc<Story>> {
        library.stories.version(asker, version).await
    }

    fn check_content(&self, story: &Story) -> Result<(), Damaged> {
        self.check_against(story)
    }

    async fn take_turn(mut self, turn: Turn<'_, Self>, line: String) -> Result<(Self, Option<Moved<Exchange>>)> {
        let (Library { stories, work, .. }, owner, story) = (turn.library, turn.player.owner(), turn.content.clone());
        let hurry = move |budget: &Budget| (self.play_within(&story, &line, budget, Haste::Hurried), self, line);
        let (played, mut game, line) = work.run(owner, Lane::Quick, QUICK_LINE, hurry).await?.release();
        let guide = match played {
            Ok(played) => return Ok((game, Moved::by(turn.seat, played))),
            Err(PutOff::Hint) => Some(stories.guide(owner, turn.content_id, turn.content).await?),
            Err(PutOff::Long) => None,
        };
        let story = turn.content.clone();
        let linger =
            move |budget: &Budget| (game.play_within(&story, &line, budget, Haste::AtLeisure(guide.as_deref())), game);
        let (played, game) = work.run(owner, Lane::Short, SHORT_JOB, linger).await?.release();
        Ok((game, played.ok().and_then(|played| Moved::by(turn.seat, played))))
    }

    fn view_for(&self, _: Audience, story: &Story) -> View {
        self.view(story)
    }

    fn summary(view: &View) -> String {
        format!("{}: {}", view.title, view.location.name)
    }

    fn subject(&self, story: &Story, _: &Library) -> Option<Subject> {
        let View { story: id, title, ranked, .. } = self.view(story);
        (!ranked).then_some(Subject { id, title })
    }

    fn is_defeat(&self, story: &Story) -> bool {
        self.view(story).outcome == Some(Outcome::Lost)
    }

    fn has_ended(&self) -> bool {
        self.is_finished()
    }

    fn part_on_show(&self) -> Option<u32> {
        self.scored_part()
    }
}

/// A line and its reply, with the version of the session that they made.
pub type Turned = (i64, Exchange);

impl Sessions {
    /// Starts a story.
    pub async fn start_fiction(&self, player: &Player, start: Start) -> Result<Session<Fiction>> {
        let Library { stories, work, .. } = &*self.library;
        let row = stories.find(start.story.as_deref().unwrap_or(BUILT_IN_STORIES[0].id)).await?;
        let (story, board) = (
            stories.version(player.owner(), &row.version_id).await?,
            row.owner_id.is_none().then(|| fiction::board(&row.id)),
        );
        let begin = move |budget: &Budget| Fiction::begin_within(&story, row.id.clone(), board.clone(), budget);
        let mut game = work.run(player.owner(), Lane::Quick, QUICK_LINE, begin.clone()).await?.release();
        if game.is_err() {
            game = work.run(player.owner(), Lane::Short, SHORT_JOB, begin).await?.release();
        }
        let game =
            game.map_err(|_| Failure::too_much_work("This story's opening sets off too many rules to be played."))?;
        self.start(player, Opening { entry: Some(game.opening()), ..Opening::of(game, row.version_id) }).await
    }

    /// Plays one line.
    pub async fn play_command(&self, target: Target<'_>, line: &str) -> Result<Session<Fiction>> {
        self.play(target, async |_: &Session<Fiction>| Ok(line.to_owned())).await
    }

    /// Part of the transcript, oldest first.
    pub async fn transcript(&self, session: &Session<Fiction>, range: LogRange) -> Result<Vec<Turned>> {
        Ok(self.store.log(&session.id, range).await?.into_iter().map(|row| (row.version, exchange(&row))).collect())
    }
}

/// An entry of the transcript. A damaged one spoils only itself.
pub fn exchange(row: &LogRow) -> Exchange {
    serde_json::from_str(&row.entry)
        .unwrap_or_else(|_| Exchange { command: None, text: "[This turn cannot be read.]".into() })
}
