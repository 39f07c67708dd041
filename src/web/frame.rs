//! What every page has around it, and the helpers that templates call.

use actix_web::dev::Payload;
use actix_web::http::header::{self, ContentType};
use actix_web::{FromRequest, HttpRequest, HttpResponse, HttpResponseBuilder};
use askama::Template;
use askama::filters::{Html, Safe, escape};
use futures_util::future::{Ready, ok};

use super::cookies::{self, CookieName};
use super::forms::{Form, ONCE};
use super::game::{GameId, GameInfo};
use super::identity::Visitor;
use super::language::{self, Localized};
use super::links::{leading_to, own_path};
use super::notice::Notice;
use super::problem;
use super::site::{Site, SiteData};
use super::stream::{Sink, Streamed};
use crate::base::failure::{Failure, Result};
use crate::base::locale::{Locale, Message};
use crate::base::player::Player;
use crate::base::policy::{SignUps, Uploaders};
use crate::base::text;

/// With a name and `-->`, marks where a long text is to be streamed in. Escaping keeps it out of users' text.
const FILLING: &str = "<!--filling ";
/// Marks a form that changes something. No user's text can hold it, as its quotes would be escaped.
const POSTS: &str = r#"method="post""#;

/// What the layout needs of every page.
pub struct Frame {
    pub site: SiteData,
    pub viewer: Option<Player>,
    /// The part of the site that the page is in, which sets its colours and marks the menu.
    pub section: &'static str,
    /// What was posted to it, if anything.
    pub form: Form,
    /// Why the posted form was refused.
    pub refusal: Option<Failure>,
    /// What the form before it has done.
    pub notice: Option<Notice>,
    pub locale: Locale,
    /// Whether it comes in every language. The rest are in English.
    pub is_translated: bool,
    /// Where signing in or up from it leads.
    pub way_back: String,
    /// Where choosing another language leads.
    pub way_here: String,
    /// Whether the browser may keep the page, to show it again on Back.
    pub is_kept_for_back: bool,
    pub request: HttpRequest,
}

/// The path that a query's `next` names, or the front page.
pub struct NextPath(pub String);

impl Frame {
    pub fn of(request: &HttpRequest) -> Self {
        let notice = Notice::of(request).filter(|_| request.method().is_safe());
        let shows_secret = matches!(notice, Some(Notice::TokenMade(_) | Notice::PasswordMade { .. }));
        let way_here = own_path(&page_wanted(request).unwrap_or_default()).to_owned();
        let viewer = Visitor::known(request).and_then(|visitor| visitor.0);
        // Pupils share computers, and Back must show the next one nothing, even without JavaScript.
        let is_pupils_page = viewer.as_ref().is_some_and(Player::is_pupil);
        let mut frame = Self {
            site: Site::of(request).clone(),
            viewer,
            section: "",
            form: Form::of(request),
            refusal: None,
            locale: Locale::ENGLISH,
            is_translated: false,
            way_back: way_here.clone(),
            way_here,
            is_kept_for_back: !shows_secret && !is_pupils_page,
            notice,
            request: request.clone(),
        };
        let first_segment = request.path().split('/').nth(1);
        if let Some((section, _)) = frame.menu().into_iter().find(|&(section, _)| first_segment == Some(section)) {
            frame.section = section;
        }
        frame
    }

    /// Has the page say why its form was refused, and answer with that failure's status.
    pub fn refusing(self, failure: Failure) -> Self {
        Self { refusal: Some(failure), ..self }
    }

    /// Has signing in from this page lead to another.
    pub fn returning_to(self, way_back: String) -> Self {
        Self { way_back, ..self }
    }

    /// Has Back load the page afresh, as it is soon out of date. The answer to a form cannot be loaded afresh, so that
    /// is still kept.
    pub fn live(self) -> Self {
        Self { is_kept_for_back: self.is_kept_for_back && self.is_answer_to_form(), ..self }
    }

    /// Whether the page answers a POST.
    pub fn is_answer_to_form(&self) -> bool {
        !self.request.method().is_safe()
    }

    /// Puts the page in its reader's language. Its template must take every word from the catalogues.
    pub fn translated(self) -> Self {
        Self { locale: language::language_of(&self.request), is_translated: true, ..self }
    }

    /// The message with this key.
    pub fn say(&self, key: &'static str) -> Localized {
        self.tell(Message::new(key))
    }

    /// A message that has its values already.
    pub fn tell(&self, message: Message) -> Localized {
        Localized { locale: self.locale, message }
    }

    /// Why something failed.
    pub fn explain(&self, failure: &Failure) -> Localized {
        language::explain(self.locale, failure)
    }

    pub fn is_member(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| !viewer.guest)
    }

    pub fn is_pupil(&self) -> bool {
        self.viewer.as_ref().is_some_and(Player::is_pupil)
    }

    /// Whether the viewer has a name and a password of their own, and so a public profile.
    pub fn has_account(&self) -> bool {
        self.is_member() && !self.is_pupil()
    }

    /// Refuses somebody whom the site does not let upload or host a room.
    pub fn require_uploader(&self) -> Result<()> {
        match (&self.viewer, self.site.settings.policy.uploaders) {
            (Some(viewer), _) => viewer.require_uploader(),
            (None, Uploaders::Anyone) => Ok(()),
            (None, uploaders) => Err(uploaders.refusal()),
        }
    }

    /// Whether the site has any public leaderboard.
    pub fn has_boards(&self) -> bool {
        !self.site.boards.is_empty()
    }

    /// Whether anyone can come by and sign up.
    pub fn takes_sign_ups(&self) -> bool {
        self.site.settings.policy.sign_ups == SignUps::Open
    }

    /// The page that gives a guest an account to keep their things in.
    pub fn way_to_an_account(&self) -> &'static str {
        if self.takes_sign_ups() { "/sign-up" } else { "/sign-in" }
    }

    /// Whose page it is, if they were known before they asked for it. It must not be shown to the next player.
    pub fn private_to(&self) -> Option<String> {
        let viewer = self.viewer.as_ref()?;
        let came_with_cookie = !cookies::token(&self.request).is_empty();
        // Pupils of two classes can have the same name.
        let name = if viewer.is_pupil() { format!("~{}", viewer.id) } else { viewer.name.clone() };
        came_with_cookie.then_some(name)
    }

    /// The link to one of the site's paths.
    pub fn link(&self, path: impl AsRef<str>) -> String {
        self.site.settings.links.to(path.as_ref())
    }

    /// The path of a page that leads back here when it is done.
    pub fn by_way_of(&self, path: &str) -> String {
        leading_to(path, &self.way_back)
    }

    /// The link to a page that leads on to `next` when it is done.
    pub fn link_before(&self, path: &str, next: impl AsRef<str>) -> String {
        self.link(leading_to(path, next.as_ref()))
    }

    /// Whether this is the page at a path.
    pub fn is_at(&self, path: &str) -> bool {
        self.request.path() == path
    }

    /// The link to a static file.
    pub fn asset(&self, name: &str) -> String {
        self.site.settings.links.asset(name)
    }

    /// What is said of a game.
    pub fn game(&self, id: &GameId) -> Option<&GameInfo> {
        self.site.game(id.0)
    }

    /// The sections of the menu, each with the key of its name.
    pub fn menu(&self) -> Vec<(&'static str, &'static str)> {
        let mut menu: Vec<_> = self.site.games().map(|game| (game.id.0, game.words.menu_title)).collect();
        menu.push(("scores", "menu-scores"));
        if self.has_boards() && !self.is_pupil() {
            menu.push(("leaderboards", "menu-boards"));
        }
        menu
    }

    /// Whether the refusal is about this field.
    pub fn blames(&self, field: &str) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.field == Some(field))
    }

    /// The attributes of a field, which has the focus if it is at fault.
    pub fn field(&self, field: &str) -> Safe<&'static str> {
        Safe(if self.blames(field) { r#" autofocus aria-invalid="true" aria-describedby="refusal""# } else { "" })
    }

    /// The attributes of the field that has the focus while none is at fault.
    pub fn first_field(&self, field: &str) -> Safe<&'static str> {
        let is_any_at_fault = self.refusal.as_ref().is_some_and(|refusal| refusal.field.is_some());
        if is_any_at_fault { self.field(field) } else { Safe(" autofocus") }
    }

    fn head(&self) -> HttpResponseBuilder {
        let mut head = self.refusal.as_ref().map_or_else(HttpResponse::Ok, problem::head);
        head.content_type(ContentType::html());
        // Back then shows the very page that was left, with what was typed, and its forms know that they were sent.
        if self.is_kept_for_back {
            head.insert_header((header::CACHE_CONTROL, "private, no-cache"));
        }
        if self.is_translated {
            head.insert_header((header::VARY, "Cookie, Accept-Language"));
        } else if self.private_to().is_some() {
            head.insert_header((header::VARY, "Cookie"));
        }
        if self.notice.is_some() {
            CookieName::Notice.clear(&self.request);
        }
        head
    }

    /// Renders a page, and gives each form that posts the field by which a second submission is known.
    fn fill_in(&self, page: &impl Template) -> Result<String> {
        let page = page.render().map_err(Failure::fault)?;
        // A form that is shown again, as a preview's is, is still the same form.
        let posted = self.form.text(ONCE);
        let once = if !posted.is_empty() && text::is_id(posted) { posted.to_owned() } else { text::new_id() };
        let tag_end_with_field = format!(r#"><input type="hidden" name="{ONCE}" value="{once}">"#);

        let mut pieces = page.split(POSTS);
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            filled += POSTS;
            filled += &piece.replacen('>', &tag_end_with_field, 1);
        }
        Ok(filled)
    }
}

/// The page that was asked for, or the one that a form was sent from.
fn page_wanted(request: &HttpRequest) -> Option<String> {
    if request.method().is_safe() {
        return Some(request.uri().path_and_query()?.to_string());
    }
    let referrer = request.headers().get(header::REFERER)?.to_str().ok()?;
    referrer.strip_prefix(&Site::of(request).settings.url(request, "")).map(str::to_owned)
}

impl FromRequest for Frame {
    type Error = Failure;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ok(Self::of(request))
    }
}

impl FromRequest for NextPath {
    type Error = Failure;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let mut pairs = form_urlencoded::parse(request.query_string().as_bytes());
        let (_, next) = pairs.find(|(name, _)| name == "next").unwrap_or_default();
        ok(Self(own_path(&next).to_owned()))
    }
}

/// Answers with a page.
pub fn render(frame: &Frame, page: &impl Template) -> Result<HttpResponse> {
    Ok(frame.head().body(frame.fill_in(page)?))
}

/// Answers with a page that may be long, and has `fill` write what belongs at each [`FILLING`], given its name.
pub async fn render_filled(
    streamed: Streamed,
    frame: &Frame,
    page: &impl Template,
    fill: impl AsyncFn(&mut Sink, &str) -> Result<()> + 'static,
) -> Result<HttpResponse> {
    let page = frame.fill_in(page)?;
    let write = async move |sink: &mut Sink| {
        let mut pieces = page.split(FILLING);
        sink.text(pieces.next().unwrap_or_default()).await?;
        for (name, after) in pieces.filter_map(|piece| piece.split_once("-->")) {
            fill(sink, name).await?;
            sink.text(after).await?;
        }
        Ok(())
    };
    streamed.answer(frame.head(), write).await
}

/// Writes a user's text into a page, however long it is.
pub async fn write_escaped(sink: &mut Sink, mut text: &str) -> Result<()> {
    const PIECE_BYTES: usize = 32 << 10;
    while !text.is_empty() {
        let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
        sink.text(escape(piece, Html).map_err(Failure::fault)?).await?;
        text = rest;
    }
    Ok(())
}

/// Whether an option is the one that a form sent.
pub fn is_same(option: impl ToString, sent: impl AsRef<str>) -> bool {
    option.to_string() == sent.as_ref()
}
