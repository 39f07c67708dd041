//! The files that a story keeps for itself, such as a list of the endings that its reader has seen.

use std::collections::BTreeMap;

use parlour_core::stored::{Damaged, Freeze, Stored, to_postcard};

/// Each file's bytes, by its name. They outlast a game, so neither undoing nor restoring changes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataFiles(pub BTreeMap<String, Vec<u8>>);

impl DataFiles {
    /// How many files one story may keep for one reader.
    pub const MAX_FILES: usize = 100;
    /// How long they may be, all together.
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn bytes(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }
}

impl Stored for DataFiles {
    const LATEST_FORMAT: i64 = 1;

    fn encode(&self) -> Vec<u8> {
        to_postcard(&self.0)
    }

    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged> {
        match format {
            1 => postcard::from_bytes(state).map(Self).map_err(Damaged::because),
            _ => Err(Damaged::unknown_format(format)),
        }
    }
}

impl Freeze for DataFiles {
    type Frozen = Vec<(String, Vec<u8>)>;

    fn freeze(&self) -> Self::Frozen {
        self.0.freeze()
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        Freeze::thaw(frozen).map(Self)
    }
}
