//! The twelve ways out of a place.

/// A compass point, up, down, in or out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(usize);

struct Definition {
    name: &'static str,
    other_names: &'static [&'static str],
    /// The columns and rows that it moves by on a map.
    step: (i32, i32),
}

const DIRECTIONS: [Definition; 12] = [
    Definition { name: "north", other_names: &["n"], step: (0, -1) },
    Definition { name: "south", other_names: &["s"], step: (0, 1) },
    Definition { name: "east", other_names: &["e"], step: (1, 0) },
    Definition { name: "west", other_names: &["w"], step: (-1, 0) },
    Definition { name: "northeast", other_names: &["ne"], step: (1, -1) },
    Definition { name: "southwest", other_names: &["sw"], step: (-1, 1) },
    Definition { name: "northwest", other_names: &["nw"], step: (-1, -1) },
    Definition { name: "southeast", other_names: &["se"], step: (1, 1) },
    Definition { name: "up", other_names: &["u", "upstairs", "upward", "ascend"], step: (0, -1) },
    Definition { name: "down", other_names: &["d", "downstairs", "downward", "descend"], step: (0, 1) },
    Definition { name: "in", other_names: &["inside"], step: (1, 0) },
    Definition { name: "out", other_names: &["outside"], step: (-1, 0) },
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
        DIRECTIONS.iter().position(|way| way.name == word || way.other_names.contains(&word)).map(Self)
    }

    pub fn name(self) -> &'static str {
        DIRECTIONS[self.0].name
    }

    /// Where someone comes from who comes by the exit in this direction.
    pub fn arrival_phrase(self) -> String {
        match self {
            Self::UP => "from above".into(),
            Self::DOWN => "from below".into(),
            Self::IN => "from inside".into(),
            Self::OUT => "from outside".into(),
            _ => format!("from the {}", self.name()),
        }
    }

    pub fn step(self) -> (i32, i32) {
        DIRECTIONS[self.0].step
    }

    pub fn is_level(self) -> bool {
        self.0 < Self::UP.0
    }
}
