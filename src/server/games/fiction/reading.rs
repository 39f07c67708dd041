//! Reading a story: the transcript, the command form, and what stands beside them.

use actix_web::{HttpResponse, get, mime, post, web};
use askama::Template;
use futures_util::TryStreamExt;
use serde::Deserialize;

use super::story_map::Drawing;
use crate::accounts::Player;
use crate::base::failure::{Kind, Result};
use crate::games::fiction::{Exchange, Fiction, MAX_COMMAND_CHARS, View};
use crate::play::fiction::{Start, exchange};
use crate::play::{Hosted, SessionView, Target};
use crate::server::extract::{Id, Query};
use crate::server::forms::Fields;
use crate::server::identity::Entrant;
use crate::server::links::{escaped, game_path};
use crate::server::pages::frame::{Frame, render};
use crate::server::site::Shared;
use crate::server::stream::{Sink, Streamed, download};
use crate::store::LogRange;

/// How many of the latest exchanges the page shows.
const SHOWN: i64 = 40;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(start_story).service(show_story).service(play_command).service(download_transcript);
}

#[derive(Template)]
#[template(path = "fiction/game.html")]
struct GamePage<'a> {
    frame: &'a Frame,
    session: &'a SessionView<View>,
    view: &'a View,
    exchanges: Vec<(i64, Exchange)>,
    map: Drawing,
    draft: &'a str,
}

#[derive(Deserialize)]
struct Typed {
    version: i64,
    command: String,
}

#[derive(Deserialize)]
struct Draft {
    /// A command that was not played, to offer again.
    #[serde(default)]
    draft: String,
}

/// Each paragraph of a reply, with its class: the engine marks headings, endings and asides in plain text.
fn paragraphs(text: &str) -> Vec<(&'static str, &str)> {
    let classify = |paragraph| {
        let within = |open, close| str::strip_prefix(paragraph, open)?.strip_suffix(close);
        let aside = within("[", "]").map(|aside| ("aside", aside)).or(within("(", ")").map(|_| ("aside", paragraph)));
        within("== ", " ==")
            .map(|it| ("place", it))
            .or(within("*** ", " ***").map(|it| ("ending", it)))
            .or(aside)
            .unwrap_or(("", paragraph))
    };
    text.split("\n\n").map(classify).collect()
}

async fn show(site: &Shared, player: &Player, id: &str, frame: Frame, draft: &str) -> Result<HttpResponse> {
    let loaded = site.sessions.load::<Fiction>(player, id).await?;
    let exchanges = site.sessions.transcript(&loaded, LogRange::Latest { limit: SHOWN }).await?;
    let (session, frame) = (&loaded.view()?, &frame.live());
    render(
        frame,
        &GamePage { frame, session, view: &session.view, exchanges, map: Drawing::of(&session.view.map), draft },
    )
}

#[post("/fiction")]
async fn start_story(site: Shared, form: Fields<Start>, entrant: Entrant) -> Result<HttpResponse> {
    let session = site.sessions.start_fiction(&entrant.0, form.0).await?;
    Ok(site.settings.links.redirect(&game_path(Fiction::ID, &session.id)))
}

#[get("/fiction/games/{id}")]
async fn show_story(site: Shared, frame: Frame, player: Player, id: Id, query: Query<Draft>) -> Result<HttpResponse> {
    show(&site, &player, &id, frame, &query.0.draft).await
}

#[post("/fiction/games/{id}")]
async fn play_command(
    site: Shared,
    frame: Frame,
    player: Player,
    id: Id,
    Fields(form): Fields<Typed>,
) -> Result<HttpResponse> {
    let (path, target) =
        (game_path(Fiction::ID, &id), Target { player: &player, id: &id, version: Some(form.version) });
    match site.sessions.play_command(target, &form.command).await {
        Ok(_) => Ok(site.settings.links.redirect(&path)),
        Err(failure) if failure.kind == Kind::Conflict => {
            let session = site.sessions.load::<Fiction>(&player, &id).await?;
            let played =
                site.sessions.transcript(&session, LogRange::After { version: form.version, limit: 1 }).await?;
            if played.first().is_some_and(|(_, turn)| turn.command.as_deref() == Some(form.command.trim())) {
                return Ok(site.settings.links.redirect(&path));
            }
            // This is no second click: the story moved on elsewhere. Show where it stands, and keep what was typed.
            let draft: String = form.command.chars().take(MAX_COMMAND_CHARS).collect();
            Ok(site.settings.links.redirect(&format!("{path}?draft={}", escaped(&draft))))
        }
        Err(failure) => show(&site, &player, &id, frame.refusing(failure), &form.command).await,
    }
}

#[get("/fiction/games/{id}/transcript.txt")]
async fn download_transcript(site: Shared, player: Player, id: Id) -> Result<HttpResponse> {
    let session = site.sessions.load::<Fiction>(&player, &id).await?;
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    let write = async move |sink: &mut Sink| {
        sink.text(format_args!("{}\n\n", session.content.title)).await?;
        let mut log = std::pin::pin!(site.sessions.whole_log(&session.id));
        while let Some(row) = log.try_next().await? {
            sink.text(exchange(&row)).await?;
        }
        Ok(())
    };
    streamed.answer(download("transcript.txt", mime::TEXT_PLAIN_UTF_8), write).await
}
