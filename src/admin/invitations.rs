//! Invitations to sign up.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Admin;
use super::log::LogEntry;
use crate::accounts::store::invitations::InvitationRow;
use crate::base::clock::{DAY, timestamp};
use crate::base::failure::{Failure, Result};
use crate::base::paging::PageRange;
use crate::base::text;

const MAX_USES: u32 = 10_000;
const DEFAULT_DAYS: u32 = 14;
const MAX_DAYS: u32 = 366;
const CODE_BYTES: usize = 10;
/// The log gives only this much of a code, so that reading the log lets nobody sign up.
const CODE_CHARS_LOGGED: usize = 4;

/// How to make an invitation.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"uses": 30}))]
pub struct NewInvitation {
    /// How many accounts it can make. The default is 1.
    #[schema(minimum = 1, maximum = 10_000)]
    pub uses: Option<u32>,
    /// How many days it lasts. The default is 14.
    #[schema(minimum = 1, maximum = 366)]
    pub days: Option<u32>,
}

/// An invitation that still works.
#[derive(Serialize, ToSchema)]
pub struct Invitation {
    /// What `POST /users` takes as `invitation`.
    pub code: String,
    /// How many more accounts it can make.
    pub uses: i64,
    /// When it stops working.
    #[schema(value_type = String, format = DateTime)]
    pub expires_at: Timestamp,
}

impl Invitation {
    fn of(row: InvitationRow) -> Self {
        Self { code: row.code, uses: row.uses_left, expires_at: timestamp(row.expires_at) }
    }

    /// The page to send people to.
    pub fn path(&self) -> String {
        format!("/sign-up?invitation={}", self.code)
    }
}

impl Admin<'_> {
    pub(super) async fn create_invitation(&self, new: &NewInvitation) -> Result<Invitation> {
        let store = &self.site.store;
        let uses = check_range("uses", new.uses.unwrap_or(1), MAX_USES)?;
        let days = check_range("days", new.days.unwrap_or(DEFAULT_DAYS), MAX_DAYS)?;
        let row = InvitationRow {
            code: hex::encode(rand::random::<[u8; CODE_BYTES]>()),
            uses_left: uses,
            expires_at: store.clock.now() + days * DAY,
        };
        let entry = LogEntry::new("Made an invitation", label(&row.code, uses));
        self.log().record(&[entry], async { Ok(store.add_invitation(&row).await?) }).await?;
        Ok(Invitation::of(row))
    }

    pub(super) async fn invitation(&self, code: &str) -> Result<Invitation> {
        let row = if text::is_id(code) { self.site.store.invitation(code).await? } else { None };
        row.map(Invitation::of).ok_or_else(|| Failure::not_found("invitation"))
    }

    /// The invitations that still work, newest first.
    pub(super) async fn invitations(&self, range: PageRange) -> Result<Vec<Invitation>> {
        let rows = self.site.store.invitations(range).await?;
        Ok(rows.into_iter().map(Invitation::of).collect())
    }

    pub(super) async fn withdraw_invitation(&self, code: &str) -> Result<()> {
        let invitation = self.invitation(code).await?;
        let entry = LogEntry::new("Withdrew an invitation", label(&invitation.code, invitation.uses));
        self.log().record(&[entry], async { Ok(self.site.store.delete_invitation(code).await?) }).await
    }
}

fn check_range(field: &'static str, value: u32, most: u32) -> Result<i64> {
    if !(1..=most).contains(&value) {
        return Err(Failure::invalid(format!("`{field}` goes from 1 to {most}.")).about(field));
    }
    Ok(value.into())
}

fn label(code: &str, uses: i64) -> String {
    format!("the one that begins {}, with uses left: {uses}", &code[..CODE_CHARS_LOGGED])
}
