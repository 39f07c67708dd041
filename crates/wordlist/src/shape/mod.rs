//! What a table's rows and columns are: a header, headings and items; phrases, hints and categories.

mod columns;
mod doubt;
mod header;
mod outline;
mod row_kind;
mod unmarked_headings;

pub use columns::Columns;
pub use doubt::Doubt;
pub use header::{Confidence, Header};
pub use outline::Outline;
pub use row_kind::RowKind;
