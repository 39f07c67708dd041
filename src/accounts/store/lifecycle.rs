//! The tables of accounts, and their chores.

use super::erase::ERASE;
use super::merge::MERGE;
use crate::accounts::AccountsFeature;
use crate::db::chores::ChoreKind;
use crate::db::registration::{Contents, StoredData, Table};

const TABLES: [Table; 3] = [
    Table::new("players", Contents::Exported("name")).numbered_by("id"),
    Table::new("tokens", Contents::Exported("api_tokens")),
    Table::new("invitations", Contents::Site),
];
static CHORES: [&ChoreKind; 2] = [&ERASE, &MERGE];

impl StoredData for AccountsFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }

    fn chores(&self) -> &'static [&'static ChoreKind] {
        &CHORES
    }

    /// A guest's row and token, with their indexes, take about 500 bytes.
    fn guests_bytes(&self) -> Option<&'static str> {
        Some("(SELECT COUNT(*) * 500 FROM players WHERE name_key IS NULL AND class_id IS NULL)")
    }
}
