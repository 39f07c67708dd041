//! What a table's rows and columns are: a header, headings and items; phrases, hints and categories.

mod column;
mod columns;
mod header;
mod headings;
mod outline;

pub use columns::Columns;
pub use header::{Confidence, Header};
pub use outline::Outline;
