//! Pupils who add themselves with a class's code. Each is a guest until a teacher lets them in.

use super::cards::{Card, CardBatch, choose};
use super::roster::{MAX_PUPILS, NamesInUse, Pupil, pupil_name, sort_by_name};
use super::store::classes::ClassRow;
use super::{Classes, check_limit};
use crate::accounts::Accounts;
use crate::base::code::ENROLMENT_CODE;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::{Player, PlayerId};
use crate::base::text::MAX_NICKNAME_CHARS;

/// The name that somebody asks to join under.
pub fn applicant_name(typed: &str) -> Result<String> {
    let message = Message::new("error-name-length").with("most", MAX_NICKNAME_CHARS);
    pupil_name(typed).map_err(|failure| failure.with_message(message))
}

impl Classes {
    /// The class that has a code, as it was typed.
    pub(super) async fn with_code(&self, typed: &str) -> Result<ClassRow> {
        let class = match ENROLMENT_CODE.read(typed) {
            Some(code) => self.store.class_with_code(&code).await?,
            None => None,
        };
        class.ok_or_else(|| {
            Failure::translatable(Kind::NotFound, "not_found", Message::new("error-no-class")).about("class_code")
        })
    }

    /// Asking again replaces a guest's earlier request.
    pub(super) async fn apply(&self, guest: &Player, class: &ClassRow, name: &str) -> Result<()> {
        if !guest.guest {
            return Err(Failure::invalid("Only a guest can ask to join a class. Send a new guest's token."));
        }
        let name = applicant_name(name)?;
        let quota = |waiting: i64| {
            if waiting as usize > MAX_PUPILS {
                return Err(Failure::translatable(Kind::Conflict, "full", Message::new("error-class-full")));
            }
            Ok(())
        };
        Ok(self.store.add_applicant(guest.id, &class.id, &name, quota).await?)
    }

    /// Those who are waiting to be let in, by name.
    pub(super) async fn applicants(&self, class: &ClassRow) -> Result<Vec<Pupil>> {
        let mut applicants = self.store.applicants(&self.store.readers, &class.id).await?;
        sort_by_name(&mut applicants);
        Ok(applicants.into_iter().map(Pupil::of).collect())
    }

    /// Makes applicants pupils, and gives their cards. One who is still at their browser is then signed in.
    pub(super) async fn admit(
        &self,
        accounts: &Accounts,
        teacher: &Player,
        class: &ClassRow,
        applicants: &[PlayerId],
        batch: &CardBatch,
    ) -> Result<Vec<Card>> {
        let mut change = self.begin_change(teacher, class).await?;
        let waiting = self.store.applicants(&mut change.transaction, &class.id).await?;
        let roster = self.store.pupils(&mut change.transaction, &class.id).await?;
        let chosen = choose(&waiting, applicants)?;
        check_limit(roster.len() + chosen.len(), MAX_PUPILS, "pupils")?;
        self.charge_for_cards(teacher, chosen.len())?;

        let mut in_use = NamesInUse::among(&roster);
        let mut cards = Vec::new();
        for applicant in chosen {
            let card = batch.card(applicant.id, &in_use.take(&applicant.name));
            change.admit(&self.store, applicant.id, &card.name).await?;
            change.set_card(applicant.id, &card.hash()).await?;
            cards.push(card);
        }
        change.commit().await?;
        accounts.forget(cards.iter().map(|card| card.pupil));
        Ok(cards)
    }

    /// Any who are no longer waiting are passed over.
    pub(super) async fn turn_away(&self, teacher: &Player, class: &ClassRow, applicants: &[PlayerId]) -> Result<()> {
        let mut change = self.begin_change(teacher, class).await?;
        for &applicant in applicants {
            change.turn_away(applicant).await?;
        }
        Ok(change.commit().await?)
    }
}
