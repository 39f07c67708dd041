//! Reading a story: the transcript, the command form, and what stands beside them.

use actix_web::{HttpResponse, get, mime, post, web};
use askama::Template;
use serde::Deserialize;

use super::story_map::Drawing;
use super::{Frame, Id, Site, escaped, game_path, redirect, render};
use crate::accounts::Player;
use crate::failure::{Kind, Result};
use crate::games::GameKind;
use crate::games::fiction::{Exchange, Fiction, MAX_COMMAND_CHARS, View};
use crate::play::fiction::Start;
use crate::play::{SessionView, Target};
use crate::server::api::download;
use crate::server::extract::{Fields, Query};
use crate::server::identity::Entrant;

/// How many of the latest exchanges the page shows.
const SHOWN: usize = 40;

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

async fn show(site: &Site, player: &Player, id: &str, frame: &Frame, draft: &str) -> Result<HttpResponse> {
    let loaded = site.sessions.load::<Fiction>(player, id).await?;
    let exchanges = site.sessions.transcript(&loaded, loaded.version - SHOWN as i64, SHOWN).await?;
    let session = &loaded.view();
    render(
        frame,
        &GamePage { frame, session, view: &session.view, exchanges, map: Drawing::of(&session.view.map), draft },
    )
}

#[post("/fiction")]
async fn start_story(site: Site, form: Fields<Start>, entrant: Entrant) -> Result<HttpResponse> {
    Ok(redirect(&game_path(GameKind::Fiction, &site.sessions.start_fiction(&entrant.0, form.0).await?.id)))
}

#[get("/fiction/games/{id}")]
async fn show_story(site: Site, player: Player, id: Id, query: Query<Draft>) -> Result<HttpResponse> {
    show(&site, &player, &id, &Frame::new("fiction", player.clone()), &query.0.draft).await
}

#[post("/fiction/games/{id}")]
async fn play_command(site: Site, player: Player, id: Id, Fields(form): Fields<Typed>) -> Result<HttpResponse> {
    let (path, target) =
        (game_path(GameKind::Fiction, &id), Target { player: &player, id: &id, version: Some(form.version) });
    match site.sessions.play_command(target, &form.command).await {
        Ok(_) => Ok(redirect(&path)),
        // The story moved on elsewhere, or this is a double click. Show where it stands, and keep what was typed.
        Err(failure) if failure.kind == Kind::Conflict => {
            let draft: String = form.command.chars().take(MAX_COMMAND_CHARS).collect();
            Ok(redirect(&format!("{path}?draft={}", escaped(&draft))))
        }
        Err(failure) => {
            show(&site, &player, &id, &Frame::new("fiction", player.clone()).refusing(failure), &form.command).await
        }
    }
}

#[get("/fiction/games/{id}/transcript.txt")]
async fn download_transcript(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    let session = site.sessions.load::<Fiction>(&player, &id).await?;
    let exchanges = site.sessions.transcript(&session, 0, usize::MAX).await?;
    let text: String = exchanges.iter().map(|(_, exchange)| exchange.to_string()).collect();
    Ok(download("transcript.txt", mime::TEXT_PLAIN_UTF_8, format!("{}\n\n{text}", session.content.title)))
}
