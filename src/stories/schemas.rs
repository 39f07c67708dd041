//! The crates' types that this feature's API uses, as the OpenAPI document knows them.

use crate::web::described::Described;

pub type Awaits = Described<parlour_reading::Awaits>;
pub type Counts = Described<parlour_fiction::Counts>;
pub type Exchange = Described<parlour_fiction::Exchange>;
pub type Location = Described<parlour_fiction::Location>;
pub type Map = Described<parlour_fiction::Map>;
pub type Obstacle = Described<parlour_fiction::Obstacle>;
pub type Outcome = Described<parlour_fiction::Outcome>;
pub type Report = Described<parlour_fiction::Report>;
pub type Seed = Described<parlour_core::dice::Seed>;
pub type Verdict = Described<parlour_fiction::Verdict>;
pub type WalkthroughResult = Described<parlour_fiction::WalkthroughResult>;
