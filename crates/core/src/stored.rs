//! How a game's state is stored: in frozen types of its own, so that the live ones are free to change.
//!
//! Each game has a `stored` folder. A file there for each format holds that format's types, and is never edited.

use std::collections::{BTreeMap, VecDeque};

/// A state that cannot be played on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Damaged {
    /// Its format or its rules are a later release's.
    #[error("it has {0}, which this version of Parlour does not know")]
    Unknown(String),
    /// Its bytes are not what any release wrote.
    #[error("its state does not read: {0}")]
    Unreadable(String),
}

impl Damaged {
    /// A state whose bytes or values are wrong, for this reason.
    pub fn because(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }

    /// A state in a format that this release has never heard of.
    pub fn unknown_format(format: i64) -> Self {
        Self::Unknown(format!("format {format}"))
    }
}

/// A game that can be put into a session, and taken out again by any later release.
pub trait Stored: Sized {
    /// The format that [`encode`](Self::encode) writes.
    const LATEST_FORMAT: i64;

    /// The state, in the latest format.
    fn encode(&self) -> Vec<u8>;

    /// Reads a state in any format that was ever released, and upgrades it.
    fn decode(format: i64, state: &[u8]) -> Result<Self, Damaged>;
}

/// Converts a live type to and from its counterpart in the latest stored format.
pub trait Freeze: Sized {
    type Frozen;

    fn freeze(&self) -> Self::Frozen;

    /// The live value, unless what was stored could not have been one.
    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged>;
}

/// A frozen state as postcard: small and fast, but with no names, so that any change to a field is a new format.
pub fn to_postcard(frozen: &impl serde::Serialize) -> Vec<u8> {
    /// Room for most states, so that the buffer is seldom grown and copied.
    const USUAL_BYTES: usize = 1024;
    postcard::to_extend(frozen, Vec::with_capacity(USUAL_BYTES)).expect("frozen types are plain data of known length")
}

/// Types that are stored as they are.
macro_rules! freeze_plainly {
    ($($plain:ty),+) => {$(
        impl Freeze for $plain {
            type Frozen = Self;

            fn freeze(&self) -> Self {
                Clone::clone(self)
            }

            fn thaw(frozen: Self) -> Result<Self, Damaged> {
                Ok(frozen)
            }
        }
    )+};
}
freeze_plainly!(bool, char, u8, u16, u32, u64, usize, i32, i64, String, std::ops::Range<usize>, [u32; 9]);

impl<Live: Freeze> Freeze for Option<Live> {
    type Frozen = Option<Live::Frozen>;

    fn freeze(&self) -> Self::Frozen {
        self.as_ref().map(Live::freeze)
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        frozen.map(Live::thaw).transpose()
    }
}

impl<Live: Freeze> Freeze for Vec<Live> {
    type Frozen = Vec<Live::Frozen>;

    fn freeze(&self) -> Self::Frozen {
        self.iter().map(Live::freeze).collect()
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        frozen.into_iter().map(Live::thaw).collect()
    }
}

impl<Live: Freeze> Freeze for VecDeque<Live> {
    type Frozen = Vec<Live::Frozen>;

    fn freeze(&self) -> Self::Frozen {
        self.iter().map(Live::freeze).collect()
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        frozen.into_iter().map(Live::thaw).collect()
    }
}

impl<Key: Freeze + Ord, Live: Freeze> Freeze for BTreeMap<Key, Live> {
    type Frozen = Vec<(Key::Frozen, Live::Frozen)>;

    fn freeze(&self) -> Self::Frozen {
        self.iter().map(|(key, value)| (key.freeze(), value.freeze())).collect()
    }

    fn thaw(frozen: Self::Frozen) -> Result<Self, Damaged> {
        frozen.into_iter().map(Freeze::thaw).collect()
    }
}

impl<Live: Freeze> Freeze for [Live; 2] {
    type Frozen = [Live::Frozen; 2];

    fn freeze(&self) -> Self::Frozen {
        self.each_ref().map(Live::freeze)
    }

    fn thaw([first, second]: Self::Frozen) -> Result<Self, Damaged> {
        Ok([Live::thaw(first)?, Live::thaw(second)?])
    }
}

impl<First: Freeze, Second: Freeze> Freeze for (First, Second) {
    type Frozen = (First::Frozen, Second::Frozen);

    fn freeze(&self) -> Self::Frozen {
        (self.0.freeze(), self.1.freeze())
    }

    fn thaw((first, second): Self::Frozen) -> Result<Self, Damaged> {
        Ok((First::thaw(first)?, Second::thaw(second)?))
    }
}

/// Pairs a struct with a frozen one that has the same fields. It stops compiling when either has one more.
#[macro_export]
macro_rules! freeze_fields {
    ($live:ident as $format:ident::$frozen:ident { $($field:ident),+ $(,)? }) => {
        impl $crate::stored::Freeze for $live {
            type Frozen = $format::$frozen;

            fn freeze(&self) -> Self::Frozen {
                $format::$frozen { $($field: $crate::stored::Freeze::freeze(&self.$field)),+ }
            }

            fn thaw(frozen: Self::Frozen) -> Result<Self, $crate::stored::Damaged> {
                Ok(Self { $($field: $crate::stored::Freeze::thaw(frozen.$field)?),+ })
            }
        }
    };
}

/// Pairs an enum with a frozen one that has the same variants, each with one value or none.
#[macro_export]
macro_rules! freeze_variants {
    ($live:ident as $format:ident::$frozen:ident { $($variant:ident $(($value:ident))?),+ $(,)? }) => {
        impl $crate::stored::Freeze for $live {
            type Frozen = $format::$frozen;

            fn freeze(&self) -> Self::Frozen {
                match self {
                    $(Self::$variant $(($value))? => {
                        $format::$frozen::$variant $(($crate::stored::Freeze::freeze($value)))?
                    })+
                }
            }

            fn thaw(frozen: Self::Frozen) -> Result<Self, $crate::stored::Damaged> {
                Ok(match frozen {
                    $($format::$frozen::$variant $(($value))? => {
                        Self::$variant $(($crate::stored::Freeze::thaw($value)?))?
                    })+
                })
            }
        }
    };
}

pub use freeze_fields;
pub use freeze_variants;
