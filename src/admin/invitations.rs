//! Invitations to sign up.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::log::Entry;
use super::{Desk, Slice};
use crate::accounts::store::invitations::InvitationRow;
use crate::base::clock::{DAY, timestamp};
use crate::base::failure::{Failure, Result};
use crate::base::text;

const MAX_USES: u32 = 10_000;
const DEFAULT_DAYS: u32 = 14;
const MAX_DAYS: u32 = 366;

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

impl Desk<'_> {
    /// Makes an invitation.
    pub async fn invite(&self, new: &NewInvitation) -> Result<Invitation> {
        let within = |field: &'static str, value: u32, most: u32| {
            let refusal = || Failure::invalid(format!("`{field}` goes from 1 to {most}.")).about(field);
            Some(i64::from(value)).filter(|_| (1..=most).contains(&value)).ok_or_else(refusal)
        };
        let row = InvitationRow {
            code: hex::encode(rand::random::<[u8; 10]>()),
            uses_left: within("uses", new.uses.unwrap_or(1), MAX_USES)?,
            expires_at: self.store.clock.now() + DAY * within("days", new.days.unwrap_or(DEFAULT_DAYS), MAX_DAYS)?,
        };
        let entry = Entry::new("Made an invitation", label(&row.code, row.uses_left));
        self.log().record(&[entry], async { Ok(self.store.add_invitation(&row).await?) }).await?;
        Ok(Invitation::of(row))
    }

    /// The invitation with this code.
    pub async fn invitation(&self, code: &str) -> Result<Invitation> {
        let row = if text::is_id(code) { self.store.invitation(code).await? } else { None };
        row.map(Invitation::of).ok_or_else(|| Failure::not_found("invitation"))
    }

    /// The invitations that still work, newest first.
    pub async fn invitations(&self, Slice { offset, limit }: Slice) -> Result<Vec<Invitation>> {
        Ok(self.store.invitations(offset, limit).await?.into_iter().map(Invitation::of).collect())
    }

    /// Stops an invitation from working.
    pub async fn withdraw(&self, code: &str) -> Result<()> {
        let invitation = self.invitation(code).await?;
        let entry = Entry::new("Withdrew an invitation", label(&invitation.code, invitation.uses));
        self.log().record(&[entry], async { Ok(self.store.delete_invitation(code).await?) }).await
    }
}

fn label(code: &str, uses: i64) -> String {
    format!("the one that begins {}, with uses left: {uses}", &code[..4])
}
