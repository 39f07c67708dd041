//! Reports of a name, a list or a story. Nothing says who sent one.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::log::Entry;
use super::players::handle;
use super::store::reports::ReportRow;
use super::store::uploads::UploadKind;
use super::{Desk, Slice};
use crate::accounts::name_key;
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Result};
use crate::base::limits::{Limiter, Limits};
use crate::base::rates;
use crate::base::shares::Owner;
use crate::base::text::{self, MAX_NICKNAME_CHARS};
use crate::db::Store;

/// The longest that a report's reason may be.
pub const MAX_REASON_CHARS: usize = 500;

/// What can be reported.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ReportKind)]
pub enum Target {
    /// A player's name or nickname.
    Name,
    /// A list or a challenge.
    List,
    /// A story.
    Story,
}

impl Target {
    /// Its name in requests, and in the database.
    pub fn id(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::List => "list",
            Self::Story => "story",
        }
    }
}

/// Something for the admins to look at.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewReport, example = json!({"kind": "name", "subject": "ada", "reason": "It is rude."}))]
pub struct Complaint {
    /// What kind of thing it is.
    pub kind: Target,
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
    pub kind: Target,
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

/// Where anyone can leave a report.
pub struct Postbox {
    store: Store,
    limiter: Limiter,
}

impl Postbox {
    /// The postbox of a store.
    pub fn new(store: Store, limits: Limits) -> Self {
        Self { limiter: Limiter::new(limits, &store.clock), store }
    }

    /// The id and the title of what a report is about. What is built in cannot be reported.
    pub async fn subject(&self, Complaint { kind, subject, .. }: &Complaint) -> Result<(String, String)> {
        let upload = async |kind| self.store.upload(kind, subject).await.map(|row| row.map(|it| (it.id, it.title)));
        let found = match kind {
            Target::Name => match self.store.account(&name_key(subject)).await? {
                Some(account) => Some((handle(account.id), account.name)),
                // A guest's name, or a nickname, is for an admin to look for.
                None => text::label(subject, "A name", MAX_NICKNAME_CHARS).ok().map(|name| (name.clone(), name)),
            },
            _ if !text::is_id(subject) => None,
            Target::List => upload(UploadKind::List).await?,
            Target::Story => upload(UploadKind::Story).await?,
        };
        found.ok_or_else(|| Failure::not_found(kind.id()))
    }

    /// Takes a report.
    pub async fn send(&self, complaint: &Complaint, sender: Owner) -> Result<()> {
        let reason = match parlour_core::text::tidy(&complaint.reason) {
            reason if reason.is_empty() => reason,
            reason => text::label(&reason, "A reason", MAX_REASON_CHARS).map_err(|failure| failure.about("reason"))?,
        };
        self.limiter.spend(&[rates::REPORTS.to(sender.share())])?;
        let ((subject, title), created_at) = (self.subject(complaint).await?, self.store.clock.now());
        let row = ReportRow { id: 0, kind: complaint.kind.id().into(), subject, title, reason, created_at };
        Ok(self.store.add_report(&row).await?)
    }
}

impl Desk<'_> {
    /// The reports that are waiting, newest first.
    pub async fn reports(&self, Slice { offset, limit }: Slice) -> Result<Vec<WaitingReport>> {
        let report = |ReportRow { id, kind, subject, title, reason, created_at }| {
            let kind = [Target::Name, Target::List, Target::Story].into_iter().find(|it| it.id() == kind)?;
            Some(WaitingReport { id, kind, subject, title, reason, created_at: timestamp(created_at) })
        };
        Ok(self.store.reports(offset, limit).await?.into_iter().filter_map(report).collect())
    }

    /// Deletes a report, and does nothing about it.
    pub async fn dismiss(&self, report: i64) -> Result<()> {
        let report = self.store.report(report).await?.ok_or_else(|| Failure::not_found("report"))?;
        let entry = Entry::new(format!("Dismissed a report of a {}", report.kind), report.title);
        self.log().record(&[entry], async { Ok(self.store.delete_report(report.id).await?) }).await
    }
}
