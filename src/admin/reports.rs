//! Reports of a name or an upload. Nothing says who sent one.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Admin;
use super::log::LogEntry;
use super::store::reports::{ReportRow, Subject};
use super::uploads::find_upload;
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::limits::Limiter;
use crate::base::paging::PageRange;
use crate::base::player::Player;
use crate::base::rates;
use crate::base::text::{self, MAX_NICKNAME_CHARS};
use crate::web::identity::{Client, Visitor};
use crate::web::moderation::{UploadKind, player_handle};
use crate::web::site::Site;

pub const MAX_REASON_CHARS: usize = 500;
/// The kind of a report about a name. Every other kind is the noun of a kind of upload.
const NAME: &str = "name";

/// What can be reported.
#[derive(ToSchema)]
#[schema(rename_all = "snake_case")]
#[expect(dead_code, reason = "it lists for the OpenAPI document the kinds that features register")]
enum ReportKind {
    /// A player's name or nickname.
    Name,
    /// A list or a challenge.
    List,
    /// A story.
    Story,
}

/// Something for the admins to look at.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema( example = json!({"kind": "name", "subject": "ada", "reason": "It is rude."}))]
pub struct NewReport {
    /// What kind of thing it is.
    #[schema(value_type = ReportKind)]
    pub kind: String,
    /// The name itself, or the list's or story's id.
    pub subject: String,
    /// What is wrong with it.
    #[serde(default)]
    #[schema(max_length = 500)]
    pub reason: String,
}

/// A report that is waiting for an admin.
#[derive(Serialize, ToSchema)]
pub struct WaitingReport {
    /// Its number.
    pub id: i64,
    /// What kind of thing it is about.
    #[schema(value_type = ReportKind)]
    pub kind: String,
    /// The id of that account, list or story. For any other name, it is the name.
    pub subject: String,
    /// What it was called when it was reported.
    pub title: String,
    /// What is said to be wrong with it.
    pub reason: String,
    /// When it was sent.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

impl WaitingReport {
    fn of(row: ReportRow) -> Self {
        let ReportRow { id, kind, subject, title, reason, created_at } = row;
        Self { id, kind, subject, title, reason, created_at: timestamp(created_at) }
    }
}

/// A kind of thing that can be reported.
#[derive(Clone, Copy)]
pub enum Reportable {
    Name,
    Upload(&'static dyn UploadKind),
}

impl Reportable {
    fn all(site: &Site) -> Vec<Self> {
        let mut all = vec![Self::Name];
        for kind in site.upload_kinds() {
            if kind.can_be_reported() {
                all.push(Self::Upload(kind));
            }
        }
        all
    }

    /// Reads the `kind` of a report.
    pub fn parse(site: &Site, noun: &str) -> Result<Self> {
        const MAX_CHARS_QUOTED: usize = 100;
        let all = Self::all(site);
        if let Some(kind) = all.iter().find(|kind| kind.noun() == noun) {
            return Ok(*kind);
        }
        let given: String = noun.chars().take(MAX_CHARS_QUOTED).collect();
        let expected: Vec<String> = all.iter().map(|kind| format!("`{}`", kind.noun())).collect();
        let expected = expected.join(", ");
        Err(Failure::invalid(format!("`kind` is wrong: unknown variant `{given}`, expected one of {expected}.")))
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Name => NAME,
            Self::Upload(kind) => kind.noun(),
        }
    }

    /// Finds the thing of this kind that a report names. What is built in cannot be reported.
    pub async fn find(self, site: &Site, viewer: Option<&Player>, name_or_id: &str) -> Result<Subject> {
        match self {
            Self::Name => find_name(site, name_or_id).await,
            Self::Upload(kind) => {
                let upload = find_upload(site, kind, name_or_id).await?;
                if !site.store.may_see(viewer, upload.owner_id).await? {
                    return Err(Failure::not_found(kind.noun()));
                }
                Ok(Subject { id: upload.id, title: upload.title })
            }
        }
    }
}

async fn find_name(site: &Site, name: &str) -> Result<Subject> {
    if let Some(account) = site.accounts().find(name).await? {
        return Ok(Subject { id: player_handle(account.id), title: account.name });
    }
    // A guest's name, or a nickname, is for an admin to look for.
    let name = text::label(name, "A name", MAX_NICKNAME_CHARS).map_err(|_| Failure::not_found(NAME))?;
    Ok(Subject { id: name.clone(), title: name })
}

/// Takes reports from anyone, at a limited rate.
pub struct Reports {
    limiter: Limiter,
}

impl Reports {
    pub fn new(site: &Site) -> Self {
        Self { limiter: Limiter::new(site.settings.limits, &site.store.clock) }
    }

    pub async fn send(&self, site: &Site, report: &NewReport, sender: &Visitor, client: Client) -> Result<()> {
        let kind = Reportable::parse(site, &report.kind)?;
        let mut reason = parlour_core::text::tidy(&report.reason);
        if !reason.is_empty() {
            reason = text::label(&reason, "A reason", MAX_REASON_CHARS).map_err(|failure| failure.about("reason"))?;
        }
        self.limiter.spend(&[rates::REPORTS.to(sender.owner(client).share())])?;
        let subject = kind.find(site, sender.0.as_ref(), &report.subject).await?;
        Ok(site.store.add_report(kind.noun(), &subject, &reason).await?)
    }
}

impl Admin<'_> {
    /// The reports that are waiting, newest first.
    pub(super) async fn reports(&self, range: PageRange) -> Result<Vec<WaitingReport>> {
        let rows = self.site.store.reports(range).await?;
        Ok(rows.into_iter().map(WaitingReport::of).collect())
    }

    /// Deletes a report, and does nothing about it.
    pub(super) async fn dismiss_report(&self, id: i64) -> Result<()> {
        let store = &self.site.store;
        let report = store.report(id).await?.ok_or_else(|| Failure::not_found("report"))?;
        let entry = LogEntry::new(format!("Dismissed a report of a {}", report.kind), report.title);
        self.log().record(&[entry], async { Ok(store.delete_report(id).await?) }).await
    }
}
