//! The crates' types that this feature's API uses, as the OpenAPI document knows them.

use crate::web::described::Described;

pub type Forecast = Described<parlour_invaders::Forecast>;
pub type Held = Described<parlour_invaders::Held>;
pub type Key = Described<parlour_invaders::Key>;
pub type Mode = Described<parlour_invaders::Mode>;
pub type Presence = Described<parlour_invaders::seated::Presence>;
pub type Rulebook = Described<parlour_invaders::Rulebook>;
pub type Seed = Described<parlour_core::dice::Seed>;
pub type ShipKind = Described<parlour_invaders::ShipKind>;
pub type View = Described<parlour_invaders::View>;
