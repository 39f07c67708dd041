//! Handing a class to another teacher, as when its own has left the school.

use super::Admin;
use super::log::LogEntry;
use crate::base::failure::Result;
use crate::classes::store::classes::ClassRow;

impl Admin<'_> {
    /// Makes the account with this name a teacher of the class, in place of the others or beside them.
    pub(super) async fn hand_over(&self, class: &ClassRow, name: &str, keeps_teachers: bool) -> Result<()> {
        let classes = self.site.classes();
        let successor = classes.colleague(self.site.accounts(), name).await?;
        let action = if keeps_teachers { "Added a teacher to a class" } else { "Handed over a class" };
        let entry = LogEntry::new(action, format!("{} ({}), to {}", class.name, class.id, successor.name));
        self.log().record(&[entry], classes.hand_over(class, successor.id, keeps_teachers)).await
    }
}
