//! The twelve ways out of a place.

/// A compass point, up, down, in or out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(usize);

/// Each one's name, its other names, and its step on a map.
const DIRECTIONS: [(&str, &[&str], (i32, i32)); 12] = [
    ("north", &["n"], (0, -1)),
    ("south", &["s"], (0, 1)),
    ("east", &["e"], (1, 0)),
    ("west", &["w"], (-1, 0)),
    ("northeast", &["ne"], (1, -1)),
    ("southwest", &["sw"], (-1, 1)),
    ("northwest", &["nw"], (-1, -1)),
    ("southeast", &["se"], (1, 1)),
    ("up", &["u", "upstairs", "upward", "ascend"], (0, -1)),
    ("down", &["d", "downstairs", "downward", "descend"], (0, 1)),
    ("in", &["inside"], (1, 0)),
    ("out", &["outside"], (-1, 0)),
];

impl Direction {
    pub const UP: Self = Self(8);
    pub const DOWN: Self = Self(9);
    pub const IN: Self = Self(10);
    pub const OUT: Self = Self(11);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..DIRECTIONS.len()).map(Self)
    }

    pub fn named(word: &str) -> Option<Self> {
        DIRECTIONS.iter().position(|(name, others, _)| *name == word || others.contains(&word)).map(Self)
    }

    pub fn name(self) -> &'static str {
        DIRECTIONS[self.0].0
    }

    /// Where someone comes from who comes by the exit in this direction.
    pub fn whence(self) -> String {
        match self {
            Self::UP => "from above".into(),
            Self::DOWN => "from below".into(),
            Self::IN => "from inside".into(),
            Self::OUT => "from outside".into(),
            _ => format!("from the {}", self.name()),
        }
    }

    pub fn step(self) -> (i32, i32) {
        DIRECTIONS[self.0].2
    }

    pub fn is_level(self) -> bool {
        self.0 < Self::UP.0
    }
}
