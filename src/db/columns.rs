//! Reading a row's columns into a struct.
//!
//! sqlx can derive this, but its macros have the database drivers compiled a second time, which takes minutes.

use sqlx::Row;
use sqlx::any::AnyRow;

/// A type that a column can be read as.
pub trait Column: Sized {
    fn read(row: &AnyRow, name: &str) -> sqlx::Result<Self>;
}

/// SQLite has no booleans, so both databases store a flag as 0 or 1.
impl Column for bool {
    fn read(row: &AnyRow, name: &str) -> sqlx::Result<Self> {
        let flag: i64 = row.try_get(name)?;
        Ok(flag != 0)
    }
}

macro_rules! read_as_they_are {
    ($($type:ty),+) => {$(
        impl Column for $type {
            fn read(row: &AnyRow, name: &str) -> sqlx::Result<Self> {
                row.try_get(name)
            }
        }
    )+};
}
read_as_they_are!(i64, String, Vec<u8>, Option<i64>, Option<String>, Option<Vec<u8>>);

/// Lets a struct be read from a row that has a column for each field, by name.
///
/// A field under `flatten` is a struct that is read from the same row. One under `default` has no column.
macro_rules! from_row {
    ($name:ident { $($column:ident),* } $(flatten { $($inner:ident),+ })? $(default { $($absent:ident),+ })?) => {
        impl sqlx::FromRow<'_, sqlx::any::AnyRow> for $name {
            fn from_row(row: &sqlx::any::AnyRow) -> sqlx::Result<Self> {
                Ok(Self {
                    $($column: $crate::db::columns::Column::read(row, stringify!($column))?,)*
                    $($($inner: sqlx::FromRow::from_row(row)?,)+)?
                    $($($absent: Default::default(),)+)?
                })
            }
        }
    };
}
pub(crate) use from_row;
