//! The forms beside a story: saving, notes, the link to follow it, and its lettering.

use actix_web::{HttpResponse, post, web};

use super::lettering::Lettering;
use super::reading::show;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::sessions::Hosted;
use crate::stories::hosting::StoryGame;
use crate::web::extract::Id;
use crate::web::forms::back_to_form;
use crate::web::frame::Frame;
use crate::web::links::game_path;
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(send_panel_form).service(back_to_form("/fiction/games/{id}/panel"));
}

#[post("/fiction/games/{id}/panel")]
async fn send_panel_form(frame: Frame, reader: Player, id: Id) -> Result<HttpResponse> {
    let path = format!("{}#panel", game_path(StoryGame::ID, &id));
    match act(&frame, &reader, &id).await {
        Ok(Some(notice)) => Ok(notice.on(&frame.request, &path)),
        Ok(None) => Ok(frame.site.settings.links.redirect(&path)),
        Err(failure) => show(frame.refusing(failure), &reader, &id, "").await,
    }
}

async fn act(frame: &Frame, reader: &Player, id: &str) -> Result<Option<Notice>> {
    let Frame { site, form, request, .. } = frame;
    let games = site.story_games();
    match form.text("action") {
        "save" => {
            games.save_game(reader, id, form.text("name")).await?;
            return Ok(Some(Notice::Saved));
        }
        "keep_notes" => {
            let session = games.load(reader, id).await?;
            let based_on = Some(form.text("revision"));
            site.stories().put_notes(reader, session.game.story_id(), form.text("notes"), based_on).await?;
            return Ok(Some(Notice::Saved));
        }
        "share" => drop(games.begin_broadcast(reader, id).await?),
        "withdraw" => games.end_broadcast(reader, id).await?,
        lettering => Lettering::of(request).with(lettering).remember(request),
    }
    Ok(None)
}
