//! Opening a room on a list.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use parlour_core::dice::Seed;
use parlour_hangman::lesson::{Lesson, Plan, Style};
use parlour_hangman::{Alphabet, Figure, Shuffle};
use serde::Deserialize;
use utoipa::ToSchema;

use super::LessonRoom;
use super::spelling_options::{TestOptions, Unclued};
use super::styles::ActivityKind;
use crate::base::clock::{DAY, Millis, timestamp};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::base::{deadline, text};
use crate::classes::MAX_TITLE_CHARS;
use crate::classes::require_within;
use crate::classes::store::assignments::AssignmentDraft;
use crate::db::pool::Transaction;
use crate::db::space::Addition;
use crate::hangman::lists::{DEFAULT_LIST, Lists};
use crate::hangman::schemas;
use crate::hangman::store::lists::ListRow;
use crate::web::site::Site;

/// How many rounds a room has, unless its host says or its list is shorter.
pub const DEFAULT_ROUNDS: u32 = 10;
pub const MAX_ROUNDS: u32 = 200;
const MAX_TEAMS: u32 = 20;
/// How long homework stays open, unless its host says.
const HOMEWORK_DAYS: i64 = 30;
/// How long a live room stays open, unless its host says. It may be made ready some days ahead.
const LIVE_DAYS: i64 = 7;
/// Unless its host says, homework is the whole of a list that is no longer than this.
pub const WHOLE_LIST: u32 = 40;
const SECONDS: RangeInclusive<u32> = 5..=3600;

/// How to open a room.
#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewRoom, example = json!({"style": "race"}))]
pub struct RoomOptions {
    /// A spelling test is a `race` or `homework`.
    #[serde(default)]
    pub activity: ActivityKind,

    /// How the class plays.
    #[schema(value_type = schemas::Style)]
    pub style: Style,
    /// The id of a list. The default is all the built-in phrases.
    pub list: Option<String>,
    /// What it is called. The default is its list's name.
    #[schema(max_length = 100)]
    pub title: Option<String>,
    /// How many phrases are drawn from it, up to 200. The default is 10. A shorter list gives all that it has.
    #[schema(minimum = 1)]
    pub rounds: Option<u32>,
    /// The clock for each round of a race, or each vote. Without it there is none.
    #[schema(minimum = 5, maximum = 3600)]
    pub seconds: Option<u32>,
    /// How many teams a live room's players are dealt into.
    #[schema(minimum = 2, maximum = 20)]
    pub teams: Option<u32>,
    /// When it ends by itself, within a year. The default is in 30 days for homework, and in 7 for a live room.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub closes_at: Option<Timestamp>,
    /// What the misses draw, unless the list's owner has chosen. For a class it is this, or else the snowman.
    #[schema(value_type = Option<schemas::Figure>)]
    pub figure: Option<Figure>,
    /// Whether capitals count in a spelling test. By default they do not.
    pub capitals: Option<bool>,
    /// What a spelling test at home does with words that have no clue. Without this, it is refused and they are named.
    pub unclued: Option<Unclued>,
    /// Whether a class's pupils get a spelling test's words to practise beforehand. By default they do.
    pub practice_first: Option<bool>,
}

impl RoomOptions {
    pub fn check(&self) -> Result<()> {
        if self.style == Style::Homework && (self.seconds.is_some() || self.teams.is_some()) {
            return Err(Failure::invalid("Homework has no clock and no teams: leave out `seconds` and `teams`."));
        }
        let is_test = self.activity == ActivityKind::Spelling;
        if is_test && (self.style == Style::Together || self.teams.is_some()) {
            return Err(Failure::invalid(
                "Each pupil takes a spelling test alone: give no `teams`, and not `together`.",
            ));
        }
        if !is_test && (self.capitals.is_some() || self.unclued.is_some() || self.practice_first.is_some()) {
            return Err(Failure::invalid("`capitals`, `unclued` and `practice_first` are only for a spelling test."));
        }
        require_within("seconds", self.seconds, SECONDS)?;
        require_within("teams", self.teams, 2..=MAX_TEAMS)
    }

    /// When it ends by itself, if it opens at a time.
    fn closing_time(&self, opens_at: Millis, now: Millis) -> Result<Millis> {
        let days = if self.style == Style::Homework { HOMEWORK_DAYS } else { LIVE_DAYS };
        deadline::check(self.closes_at.unwrap_or(timestamp(opens_at + days * DAY)), now)
    }

    fn test_options(&self) -> TestOptions {
        TestOptions {
            capitals_count: self.capitals.unwrap_or(false),
            has_practice_first: self.practice_first.unwrap_or(true),
            unclued: self.unclued,
        }
    }

    fn checked_title(&self) -> Result<Option<String>> {
        let message = Message::new("error-title").with("most", MAX_TITLE_CHARS);
        let title = self.title.as_deref().map(|typed| text::label(typed, "A title", MAX_TITLE_CHARS));
        title.transpose().map_err(|failure| failure.with_message(message).about("title"))
    }
}

/// Opens a room on a list, with the player as its host. With a draft, it is set for a class.
pub async fn open(
    site: &Site,
    host: &Player,
    options: &RoomOptions,
    draft: Option<&AssignmentDraft>,
) -> Result<LessonRoom> {
    let lists = site.lists();
    host.require_uploader()?;
    options.check()?;
    let title = options.checked_title()?;
    let now = site.store.clock.now();
    let closes_at = options.closing_time(draft.map_or(now, |draft| draft.opens_at), now)?;
    let list = lists.find_for(Some(host), options.list.as_deref().unwrap_or(DEFAULT_LIST)).await?;
    if list.challenge && list.owner_id != Some(host.id) {
        return Err(Failure::translatable(Kind::Conflict, "one_try", Message::new("error-challenge-room")));
    }
    let rounds = options.rounds.unwrap_or(DEFAULT_ROUNDS).min(list.edition.count as u32);
    require_within("rounds", Some(rounds), 1..=MAX_ROUNDS)?;
    let lesson = async {
        let mut plan = plan(lists, list, rounds, options).await?;
        plan.title = title.unwrap_or(plan.title);
        if draft.is_some() {
            plan.figure = options.figure.unwrap_or(Figure::Snowman);
        }
        if options.activity == ActivityKind::Spelling {
            plan = options.test_options().turn_into_test(site, host, plan).await?;
        }
        Ok(Lesson::new(plan, closes_at))
    };
    let check_quota = async |transaction: &mut Transaction, addition: Addition<'_>| {
        let usage = site.store.list_usage(transaction, host.id, addition).await?;
        Ok(lists.quota()(usage)?)
    };
    site.rooms().open(host, draft, lesson, check_quota).await
}

async fn plan(lists: &Lists, list: ListRow, rounds: u32, options: &RoomOptions) -> Result<Plan> {
    let edition = &list.edition;
    let seed = Seed::from_bits(rand::random());
    let shuffle = Shuffle::new(seed, edition.count as u32);
    let mut phrases = Vec::new();
    for draw in 0..rounds {
        phrases.push(lists.phrase(&edition.edition_id, shuffle.position(draw)).await?);
    }
    Ok(Plan {
        style: options.style,
        alphabet: Alphabet::clone(&*lists.alphabet(&edition.edition_id).await?),
        figure: list.figure.as_deref().and_then(Figure::from_id).or(options.figure).unwrap_or_default(),
        title: list.name,
        phrases,
        seconds: options.seconds,
        teams: options.teams.unwrap_or(0) as u8,
        seed,
        test: None,
    })
}
