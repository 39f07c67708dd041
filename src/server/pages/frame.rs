//! What every page has around it, and the helpers that templates call.

use actix_web::http::header::ContentType;
use actix_web::{HttpResponse, HttpResponseBuilder};
use askama::Template;
use askama::filters::{Html, escape};

use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::scores::GameId;
use crate::server::problem;
use crate::server::site::{GameInfo, Shared};
use crate::server::stream::{Sink, Streamed};

/// Stands in a template where a long text is to be streamed in. No user's text can hold it, as that is escaped.
const FILLING: &str = "<!--filling-->";

/// What the layout needs of every page.
pub struct Frame {
    pub site: Shared,
    pub viewer: Option<Player>,
    /// The part of the site that the page is in, which sets its colours and marks the menu.
    pub section: &'static str,
    /// Why the form on this page was just refused.
    pub refusal: Option<Failure>,
}

impl Frame {
    /// The frame of a page that refuses nothing.
    pub fn new(site: &Shared, section: &'static str, viewer: impl Into<Option<Player>>) -> Self {
        Self { site: site.clone(), viewer: viewer.into(), section, refusal: None }
    }

    /// The same page, saying why its form was refused, and with that failure's status.
    pub fn refusing(self, failure: Failure) -> Self {
        Self { refusal: Some(failure), ..self }
    }

    /// Whether the viewer has an account.
    pub fn is_member(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| !viewer.guest)
    }

    /// The link to one of the site's paths.
    pub fn link(&self, path: impl AsRef<str>) -> String {
        self.site.settings.links.to(path.as_ref())
    }

    /// The link to a static file.
    pub fn asset(&self, name: &str) -> String {
        self.site.settings.links.asset(name)
    }

    /// What is said of a game.
    pub fn game(&self, id: &GameId) -> Option<&GameInfo> {
        self.site.game(id.0)
    }

    /// The sections of the menu, each with its name.
    pub fn menu(&self) -> Vec<(&'static str, &'static str)> {
        let games = self.site.games.iter().map(|game| (game.id.0, game.menu_title));
        games.chain([("scores", "Scores"), ("leaderboards", "Boards")]).collect()
    }

    fn head(&self) -> HttpResponseBuilder {
        let mut head = self.refusal.as_ref().map_or_else(HttpResponse::Ok, problem::head);
        head.content_type(ContentType::html());
        head
    }
}

/// Answers with a page.
pub fn render(frame: &Frame, page: &impl Template) -> Result<HttpResponse> {
    Ok(frame.head().body(page.render().map_err(Failure::fault)?))
}

/// Answers with a page that may be long, and has `fill` write what belongs at its [`FILLING`], if it has one.
pub async fn render_filled(
    streamed: Streamed,
    frame: &Frame,
    page: &impl Template,
    fill: impl AsyncFnOnce(&mut Sink) -> Result<()> + 'static,
) -> Result<HttpResponse> {
    let page = page.render().map_err(Failure::fault)?;
    let write = async move |sink: &mut Sink| {
        let Some((before, after)) = page.split_once(FILLING) else { return sink.text(page).await };
        sink.text(before).await?;
        fill(sink).await?;
        sink.text(after).await
    };
    streamed.answer(frame.head(), write).await
}

/// Writes a user's text into a page, however long it is.
pub async fn write_escaped(sink: &mut Sink, mut text: &str) -> Result<()> {
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(1 << 15));
        sink.text(escape(piece, Html).map_err(Failure::fault)?).await?;
        text = rest;
    }
    Ok(())
}

/// Whether an option is the one that a form sent.
pub fn is_same(option: impl ToString, sent: impl AsRef<str>) -> bool {
    option.to_string() == sent.as_ref()
}

/// A date and time for people, in UTC.
pub fn when(time: &jiff::Timestamp) -> String {
    time.strftime("%-d %b %Y, %H:%M").to_string()
}
