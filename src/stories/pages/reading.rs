//! Reading a story: the transcript, the command form, and what stands beside them.

use actix_web::{HttpResponse, get, mime, post, web};
use askama::Template;
use futures_util::TryStreamExt;
use parlour_fiction::MAX_COMMAND_CHARS;
use parlour_zmachine::{Awaits, MAX_SAVE_BYTES};
use serde::Deserialize;

use super::story_map::MapDrawing;
use super::styles::{kind_class, style_classes, upper_rows};
use crate::accounts::visitors::PlayerOrGuest;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::sessions::store::log::LogRange;
use crate::sessions::{Hosted, SessionRef, SessionView};
use crate::stories::Format;
use crate::stories::hosting::{FictionView, Start, StoryGame, StoryMove, TranscriptEntry};
use crate::web::extract::{Id, Query};
use crate::web::forms::{Fields, back_to_form};
use crate::web::frame::{Frame, render};
use crate::web::links::{escaped, game_path};
use crate::web::site::SiteData;
use crate::web::stream::{Sink, Streamed, download};

/// How many of the latest exchanges the page shows.
const SHOWN: i64 = 40;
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
    config.service(upload_save);
    config.service(back_to_form("/fiction/games/{id}/save"));
}

#[derive(Template)]
#[template(path = "stories/game.html")]
struct GamePage<'a> {
    frame: &'a Frame,
    session: &'a SessionView<FictionView>,
    view: &'a FictionView,
    exchanges: Vec<(i64, TranscriptEntry)>,
    map: MapDrawing,
    draft: &'a str,
}

/// What the prompt asks.
fn question(awaits: &Awaits) -> &'static str {
    if *awaits == Awaits::Key { "Press a key" } else { "What do you do?" }
}

#[derive(Deserialize)]
struct CommandForm {
    version: i64,
    command: String,
}

#[derive(Deserialize)]
struct GameQuery {
    /// A command that was not played, to offer again.
    #[serde(default)]
    draft: String,
}

async fn show(site: &SiteData, player: &Player, id: &str, frame: Frame, draft: &str) -> Result<HttpResponse> {
    let loaded = site.story_games().load(player, id).await?;
    let exchanges = site.story_games().transcript(id, LogRange::Latest { limit: SHOWN }).await?;
    let session = &loaded.view()?;
    let frame = &frame.live();
    let map = MapDrawing::of(&session.view.map);
    render(frame, &GamePage { frame, session, view: &session.view, exchanges, map, draft })
}

#[post("/fiction")]
async fn start_story(site: SiteData, form: Fields<Start>, player: PlayerOrGuest) -> Result<HttpResponse> {
    let session = site.story_games().start_fiction(&player.0, form.0).await?;
    Ok(site.settings.links.redirect(&game_path(StoryGame::ID, &session.id)))
}

#[get("/fiction/games/{id}")]
async fn show_story(
    site: SiteData,
    frame: Frame,
    player: Player,
    id: Id,
    query: Query<GameQuery>,
) -> Result<HttpResponse> {
    show(&site, &player, &id, frame, &query.0.draft).await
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
    match site.story_games().play_story(target, StoryMove::Type(form.command.clone())).await {
        Ok(_) => Ok(site.settings.links.redirect(&path)),
        Err(failure) if failure.kind == Kind::Conflict => {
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
        Err(failure) => show(&site, &player, &id, frame.refusing(failure), &form.command).await,
    }
}

#[post("/fiction/games/{id}/save")]
async fn upload_save(site: SiteData, frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let target = SessionRef { player: &player, id: &id, version: None };
    let file = frame.form.bytes("file");
    let uploaded = if file.len() > MAX_SAVE_BYTES {
        Err(Failure::too_large(format!("A saved game can be {} MB at most.", MAX_SAVE_BYTES >> 20)))
    } else {
        site.story_games().play_story(target, StoryMove::UploadSave(file[..].into())).await
    };
    match uploaded {
        Ok(_) => Ok(site.settings.links.redirect(&game_path(StoryGame::ID, &id))),
        Err(failure) => show(&site, &player, &id, frame.refusing(failure), "").await,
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
