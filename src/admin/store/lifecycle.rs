//! The admins' tables, and clearing their old rows.

use crate::admin::AdminFeature;
use crate::base::clock::DAY;
use crate::db::registration::{Contents, StoredData, Table};
use crate::db::sweep::step;
use crate::db::{Result, Store};
use crate::web::moderation::RECORDS_KEPT_DAYS;

const TABLES: [Table; 2] = [
    Table::new("reports", Contents::Site).numbered_by("id"),
    Table::new("admin_log", Contents::Site).numbered_by("id"),
];

impl StoredData for AdminFeature {
    fn tables(&self) -> &'static [Table] {
        &TABLES
    }
}

impl Store {
    pub async fn clear_old_admin_records(&self) -> Result<()> {
        let made_before = self.clock.now() - RECORDS_KEPT_DAYS * DAY;
        self.clear::<i64>(&step!("DELETE FROM reports", "reports", "id", "created_at < $1"), made_before).await?;
        self.clear::<i64>(&step!("DELETE FROM admin_log", "admin_log", "id", "created_at < $1"), made_before).await
    }
}
