//! Adding, renaming, moving and removing a class's pupils.

use std::collections::HashSet;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::cards::{Card, CardBatch, choose};
use super::store::assignments::AssignmentRow;
use super::store::classes::ClassRow;
use super::store::pupils::PupilRow;
use super::{Classes, check_limit};
use crate::accounts::{Accounts, name_key};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::{Player, PlayerId};
use crate::base::text::{self, MAX_NICKNAME_CHARS};

pub const MAX_PUPILS: usize = 200;

/// A pupil, as their teachers know them.
#[derive(Clone, Serialize, ToSchema)]
pub struct Pupil {
    #[schema(value_type = i64)]
    pub id: PlayerId,
    /// No other pupil of the class has it.
    pub name: String,
}

impl Pupil {
    pub(super) fn of(row: PupilRow) -> Self {
        Self { id: row.id, name: row.name }
    }
}

/// The names that a class has in use.
pub struct NamesInUse(HashSet<String>);

impl NamesInUse {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        Self(names.into_iter().map(|name| name_key(name)).collect())
    }

    pub fn among(pupils: &[PupilRow]) -> Self {
        Self::of(pupils.iter().map(|pupil| &pupil.name))
    }

    /// Takes a name, with a number after it if somebody has it already. Two pupils are never taken for one.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.0.insert(name_key(&name)) {
            number += 1;
            let ending = format!(" {number}");
            let start: String = wanted.chars().take(MAX_NICKNAME_CHARS - ending.len()).collect();
            name = start.trim_end().to_owned() + &ending;
        }
        name
    }
}

pub fn pupil_name(typed: &str) -> Result<String> {
    text::label(typed, "A pupil's name", MAX_NICKNAME_CHARS).map_err(|failure| failure.about("name"))
}

/// Checks every name of a register, and says which one is at fault.
pub fn pupil_names(typed: &[String]) -> Result<Vec<String>> {
    check_limit(typed.len(), MAX_PUPILS, "pupils")?;
    let mut names = Vec::new();
    for (number, name) in (1..).zip(typed) {
        let at_fault = |failure| {
            let start: String = name.chars().take(MAX_NICKNAME_CHARS).collect();
            Failure::invalid(format!("Name {number} (“{start}”) cannot be used. {failure}")).about("names")
        };
        names.push(pupil_name(name).map_err(at_fault)?);
    }
    Ok(names)
}

/// Sorts as a register does, with É beside E.
pub fn sort_by_name(pupils: &mut [PupilRow]) {
    pupils.sort_by_cached_key(|pupil| name_key(&pupil.name).nfd().collect::<String>());
}

impl Classes {
    pub(super) async fn roster(&self, class: &ClassRow) -> Result<Vec<PupilRow>> {
        let mut pupils = self.store.pupils(&self.store.readers, &class.id).await?;
        sort_by_name(&mut pupils);
        Ok(pupils)
    }

    /// A class's pupils, by name.
    pub async fn pupils(&self, class: &ClassRow) -> Result<Vec<Pupil>> {
        Ok(self.roster(class).await?.into_iter().map(Pupil::of).collect())
    }

    /// One of a class's pupils, by the id in a path.
    pub async fn pupil(&self, class: &ClassRow, id: &str) -> Result<Pupil> {
        let pupils = self.pupils(class).await?;
        let pupil = pupils.into_iter().find(|pupil| pupil.id.to_string() == id);
        pupil.ok_or_else(|| Failure::not_found("pupil in this class"))
    }

    /// The id and the name of a pupil who has worked at an assignment, by the id in a path. They may have moved since.
    pub async fn pupil_marked_at(&self, assignment: &AssignmentRow, id: &str) -> Result<(PlayerId, String)> {
        let pupils = self.store.pupils_marked_at(assignment.number).await?;
        let pupil = pupils.into_iter().find(|(pupil, _)| pupil.to_string() == id);
        pupil.ok_or_else(|| Failure::not_found("pupil at this assignment"))
    }

    /// Adds all of the pupils or none, and gives their cards in the same order.
    pub(super) async fn add_pupils(
        &self,
        teacher: &Player,
        class: &ClassRow,
        names: &[String],
        batch: &CardBatch,
    ) -> Result<Vec<Card>> {
        let names = pupil_names(names)?;
        if names.is_empty() {
            return Err(Failure::invalid("Give at least one name.").about("names"));
        }
        self.store.require_space_for_member(0).await?;
        let mut change = self.begin_change(teacher, class).await?;
        change.class.refuse_if_archived()?;
        let roster = self.store.pupils(&mut change.transaction, &class.id).await?;
        check_limit(roster.len() + names.len(), MAX_PUPILS, "pupils")?;
        self.charge_for_cards(teacher, names.len())?;

        let mut in_use = NamesInUse::among(&roster);
        let mut cards = Vec::new();
        for name in names {
            let name = in_use.take(&name);
            let pupil = change.add_pupil(&name).await?;
            let card = batch.card(pupil, &name);
            change.set_card(pupil, &card.hash()).await?;
            cards.push(card);
        }
        change.commit().await?;
        Ok(cards)
    }

    pub(super) async fn rename_pupil(
        &self,
        accounts: &Accounts,
        teacher: &Player,
        class: &ClassRow,
        pupil: PlayerId,
        name: &str,
    ) -> Result<()> {
        let name = pupil_name(name)?;
        let mut change = self.begin_change(teacher, class).await?;
        let mut others = self.store.pupils(&mut change.transaction, &class.id).await?;
        others.retain(|other| other.id != pupil);
        if NamesInUse::among(&others).take(&name) != name {
            let detail = "Another pupil in the class has that name. Add an initial or a surname.";
            return Err(Failure::new(Kind::Conflict, "name_taken", detail).about("name"));
        }
        change.rename_pupil(pupil, &name).await?;
        change.commit().await?;
        accounts.forget([pupil]);
        Ok(())
    }

    /// Keeps a name that an admin has given a pupil apart from their classmates', and has their rooms show it.
    pub(super) async fn accept_new_name(&self, accounts: &Accounts, pupil: PlayerId, name: &str) -> Result<()> {
        let Some(class) = self.store.class_of(pupil).await? else { return Ok(()) };
        let mut change = self.lock(&class).await?;
        let mut others = self.store.pupils(&mut change.transaction, &class).await?;
        others.retain(|other| other.id != pupil);
        change.rename_pupil(pupil, &NamesInUse::among(&others).take(name)).await?;
        change.commit().await?;
        accounts.forget([pupil]);
        Ok(())
    }

    /// Moves pupils to another of the teacher's classes. They keep their cards, their games and their marks.
    pub(super) async fn move_pupils(
        &self,
        accounts: &Accounts,
        teacher: &Player,
        from: &ClassRow,
        pupils: &[PlayerId],
        to: &str,
    ) -> Result<ClassRow> {
        let to = self.taught_by(teacher, to).await?;
        if to.id == from.id {
            return Ok(to);
        }
        let mut change = self.begin_change(teacher, &to).await?;
        change.class.refuse_if_archived()?;
        for keeper in &self.keepers {
            keeper.before_change(&mut change.transaction, &from.id).await?;
        }
        let old_roster = self.store.pupils(&mut change.transaction, &from.id).await?;
        let new_roster = self.store.pupils(&mut change.transaction, &to.id).await?;
        let movers = choose(&old_roster, pupils)?;
        check_limit(new_roster.len() + movers.len(), MAX_PUPILS, "pupils")?;
        let mut in_use = NamesInUse::among(&new_roster);
        for pupil in &movers {
            change.move_in(pupil.id, &in_use.take(&pupil.name)).await?;
        }
        change.commit().await?;
        accounts.forget(movers.iter().map(|pupil| pupil.id));
        Ok(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_in_use_gets_a_number_and_stays_short_enough() {
        let mut in_use = NamesInUse::of(&["Oliver".to_owned()]);
        assert_eq!(["oliver", "Oliver", "Olivia"].map(|name| in_use.take(name)), ["oliver 2", "Oliver 3", "Olivia"]);
        let longest = "x".repeat(MAX_NICKNAME_CHARS);
        assert_eq!(in_use.take(&longest), longest);
        assert_eq!(in_use.take(&longest), format!("{} 2", &longest[2..]));
    }
}
