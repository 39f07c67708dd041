//! Reading a story: the transcript, the command form, and what can be tapped in its place.

use actix_web::{HttpResponse, get, mime, post, web};
use askama::Template;
use futures_util::TryStreamExt;
use parlour_fiction::MAX_COMMAND_CHARS;
use parlour_reading::{Awaits, Paint, PaneContent};
use serde::Deserialize;

use super::lettering::{LETTERING_CHOICES, Lettering};
use super::panel::Panel;
use super::pictures::{crop, pictures_link};
use super::story_map::MapDrawing;
use super::styles::{blocks, placement_class, style_classes, upper_rows};
use super::turns::latest_turns;
use crate::accounts::visitors::PlayerOrGuest;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::sessions::store::log::LogRange;
use crate::sessions::{Hosted, SessionRef, SessionView};
use crate::stories::hosting::{FictionView, Start, StoryGame, StoryMove, TranscriptEntry};
use crate::stories::notes::MAX_NOTES_CHARS;
use crate::stories::saves::MAX_SAVE_NAME_CHARS;
use crate::web::extract::{Id, Query};
use crate::web::forms::Fields;
use crate::web::frame::{Frame, render};
use crate::web::links::{escaped, game_path};
use crate::web::site::SiteData;
use crate::web::stream::{Sink, Streamed, download};

/// The compass's directions and labels, row by row.
const COMPASS: [(&str, &str); 12] = [
    ("northwest", "NW"),
    ("north", "N"),
    ("northeast", "NE"),
    ("up", "Up"),
    ("west", "W"),
    ("in", "In"),
    ("east", "E"),
    ("out", "Out"),
    ("southwest", "SW"),
    ("south", "S"),
    ("southeast", "SE"),
    ("down", "Down"),
];
/// The keys that menus use, each with its label.
const KEYS: [(&str, &str); 10] = [
    ("↑", "up"),
    ("↓", "down"),
    ("Enter", "enter"),
    ("Space", "space"),
    ("Q", "q"),
    ("N", "n"),
    ("P", "p"),
    ("←", "left"),
    ("→", "right"),
    ("Escape", "escape"),
];

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(start_story).service(show_story).service(play_command).service(download_transcript);
}

#[derive(Template)]
#[template(path = "stories/game.html")]
struct GamePage<'a> {
    frame: &'a Frame,
    lettering: Lettering,
    session: &'a SessionView<FictionView>,
    view: &'a FictionView,
    turns: Vec<(i64, TranscriptEntry)>,
    map: MapDrawing,
    pictures: String,
    panel: Panel,
    draft: &'a str,
}

impl GamePage<'_> {
    /// What the prompt asks.
    fn question(&self) -> &'static str {
        match self.view.awaits {
            _ if self.view.outcome.is_some() => "Undo, restore or restart?",
            Awaits::Key => "Press a key",
            Awaits::Line => "What do you do?",
        }
    }

    /// The word that the story knows for a direction, if any.
    fn word_for(&self, direction: &str) -> Option<&'static str> {
        self.view.vocabulary.directions.iter().find(|(name, _)| *name == direction).map(|&(_, word)| word)
    }

    fn has_gone(&self, direction: &str) -> bool {
        self.view.known_ways.iter().any(|(name, _)| *name == direction)
    }
}

#[derive(Deserialize)]
struct CommandForm {
    version: i64,
    #[serde(default)]
    command: String,
    /// It is sent in place of a command, to let the story's interval go by.
    timer: Option<bool>,
    /// So is this, which is the value of a link in the story.
    link: Option<u32>,
}

#[derive(Deserialize)]
struct GameQuery {
    /// A command that was not played, to offer again.
    #[serde(default)]
    draft: String,
}

pub async fn show(frame: Frame, player: &Player, id: &str, draft: &str) -> Result<HttpResponse> {
    let frame = &frame.live();
    let loaded = frame.site.story_games().load(player, id).await?;
    let turns = latest_turns(&frame.site, id).await?;
    let panel = Panel::of(frame, player, &loaded).await?;
    let session = &loaded.view()?;
    let map = MapDrawing::of(&session.view.map);
    let pictures = pictures_link(frame, &loaded.content_id);
    let lettering = Lettering::of(&frame.request);
    render(frame, &GamePage { frame, lettering, session, view: &session.view, turns, map, pictures, panel, draft })
}

#[post("/fiction")]
async fn start_story(site: SiteData, form: Fields<Start>, player: PlayerOrGuest) -> Result<HttpResponse> {
    let session = site.story_games().start_fiction(&player.0, form.0).await?;
    Ok(site.settings.links.redirect(&game_path(StoryGame::ID, &session.id)))
}

#[get("/fiction/games/{id}")]
async fn show_story(frame: Frame, player: Player, id: Id, query: Query<GameQuery>) -> Result<HttpResponse> {
    show(frame, &player, &id, &query.0.draft).await
}

#[post("/fiction/games/{id}")]
async fn play_command(
    site: SiteData,
    frame: Frame,
    player: Player,
    id: Id,
    Fields(form): Fields<CommandForm>,
) -> Result<HttpResponse> {
    let path = game_path(StoryGame::ID, &id);
    let target = SessionRef { player: &player, id: &id, version: Some(form.version) };
    let action = match (form.timer, form.link) {
        (Some(_), _) => StoryMove::Timer,
        (_, Some(value)) => StoryMove::Link(value),
        _ => StoryMove::Type(form.command.clone()),
    };
    match site.story_games().play_story(target, action).await {
        Ok(_) => Ok(site.settings.links.redirect(&path)),
        Err(failure) if failure.code == "stale_version" => {
            let session = site.story_games().load(&player, &id).await?;
            let range = LogRange::After { version: form.version, limit: 1 };
            let played = site.story_games().transcript(&session.id, range).await?;
            let is_second_click =
                played.first().is_some_and(|(_, entry)| entry.command.as_deref() == Some(form.command.trim()));
            if is_second_click {
                return Ok(site.settings.links.redirect(&path));
            }
            // The story has moved on elsewhere. Show where it stands, and keep what was typed.
            let draft: String = form.command.chars().take(MAX_COMMAND_CHARS).collect();
            Ok(site.settings.links.redirect(&format!("{path}?draft={}", escaped(&draft))))
        }
        Err(failure) => show(frame.refusing(failure), &player, &id, &form.command).await,
    }
}

#[get("/fiction/games/{id}/transcript.txt")]
async fn download_transcript(site: SiteData, player: Player, id: Id) -> Result<HttpResponse> {
    let session = site.story_games().load(&player, &id).await?;
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    let write = async move |sink: &mut Sink| {
        sink.text(format_args!("{}\n\n", session.view()?.view.title)).await?;
        let mut log = std::pin::pin!(site.store.whole_log(&session.id));
        while let Some(row) = log.try_next().await? {
            sink.text(TranscriptEntry::read(&row).into_exchange()).await?;
        }
        Ok(())
    };
    streamed.answer(download("transcript.txt", mime::TEXT_PLAIN_UTF_8), write).await
}
