//! Making pupils' cards. Only a card's hash is stored, so it can be shown only by whoever has just made it.

use super::Classes;
use super::store::classes::ClassRow;
use super::store::pupils::PupilRow;
use crate::accounts::{Accounts, card_hash};
use crate::base::code::{CARD, grouped};
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId};
use crate::base::rates;

/// What some cards are made from.
///
/// A page must redirect once it has changed something, and a class's cards do not fit in a cookie. So they are all
/// derived from one seed, which does. The teacher's sign-in goes into them too, so that a seed which is left in a
/// shared browser is of no use once she has signed out.
pub struct CardBatch {
    pub seed: String,
    token_hash: String,
}

pub struct Card {
    pub pupil: PlayerId,
    pub name: String,
    secret: String,
}

impl CardBatch {
    pub fn new(teacher: &Player) -> Self {
        Self::with_seed(teacher, &hex::encode(rand::random::<[u8; 16]>()))
    }

    pub fn with_seed(teacher: &Player, seed: &str) -> Self {
        Self { seed: seed.to_owned(), token_hash: teacher.token_hash.clone() }
    }

    pub fn card(&self, pupil: PlayerId, name: &str) -> Card {
        let secret = CARD.derived_from(&format!("{}.{}.{pupil}", self.seed, self.token_hash));
        Card { pupil, name: name.to_owned(), secret }
    }

    /// The cards of this batch that still work.
    pub fn live_cards(&self, pupils: &[PupilRow]) -> Vec<Card> {
        let live_card = |pupil: &PupilRow| {
            let card = self.card(pupil.id, &pupil.name);
            (card.hash() == pupil.card_hash).then_some(card)
        };
        pupils.iter().filter_map(live_card).collect()
    }
}

impl Card {
    /// The secret, as it is printed.
    pub fn to_type(&self) -> String {
        grouped(&self.secret)
    }

    /// The path that signs its pupil in.
    pub fn path(&self) -> String {
        format!("/card/{}", self.secret)
    }

    pub fn hash(&self) -> String {
        card_hash(&self.secret)
    }
}

impl Classes {
    pub(super) fn charge_for_cards(&self, teacher: &Player, count: usize) -> Result<()> {
        let mut charge = rates::CARDS.to(teacher.id);
        charge.count = count as i64;
        self.limiter.spend(&[charge])
    }

    /// Gives pupils new cards. The old ones end, with those pupils' sign-ins and API tokens.
    pub(super) async fn replace_cards(
        &self,
        accounts: &Accounts,
        teacher: &Player,
        class: &ClassRow,
        pupils: &[PlayerId],
        batch: &CardBatch,
    ) -> Result<Vec<Card>> {
        let mut change = self.begin_change(teacher, class).await?;
        change.class.refuse_if_archived()?;
        let roster = self.store.pupils(&mut change.transaction, &class.id).await?;
        let chosen = choose(&roster, pupils)?;
        self.charge_for_cards(teacher, chosen.len())?;
        let mut cards = Vec::new();
        for pupil in chosen {
            let card = batch.card(pupil.id, &pupil.name);
            change.set_card(pupil.id, &card.hash()).await?;
            change.end_tokens(pupil.id).await?;
            cards.push(card);
        }
        change.commit().await?;
        accounts.forget(cards.iter().map(|card| card.pupil));
        Ok(cards)
    }
}

/// The pupils with these ids, in the order given and each once. All must be on the roster.
pub fn choose<'a>(roster: &'a [PupilRow], ids: &[PlayerId]) -> Result<Vec<&'a PupilRow>> {
    let mut chosen: Vec<&PupilRow> = Vec::new();
    for &id in ids {
        let pupil = roster.iter().find(|pupil| pupil.id == id);
        let pupil = pupil.ok_or_else(|| Failure::not_found("pupil in this class"))?;
        if chosen.iter().all(|other| other.id != id) {
            chosen.push(pupil);
        }
    }
    if chosen.is_empty() {
        return Err(Failure::invalid("Choose at least one pupil."));
    }
    Ok(chosen)
}
