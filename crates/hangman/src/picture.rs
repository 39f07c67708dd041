//! The picture that misses draw, in text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::MAX_MISSES;

/// What the misses draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    /// The traditional figure.
    #[default]
    Gallows,
    /// A gentler one.
    Snowman,
}

/// A finished picture beside a mask, whose digits say which miss draws each character.
type Stencil = [(&'static str, &'static str); 7];

#[rustfmt::skip]
const GALLOWS: Stencil = [
    (r"  +-----+",   "         "),
    (r"  |     |",   "         "),
    (r"  |     O",   "        1"),
    (r"  |    /|\",  "       324"),
    (r"  |     |",   "        5"),
    (r"  |    / \",  "       6 7"),
    (r"=====",       "     "),
];

#[rustfmt::skip]
const SNOWMAN: Stencil = [
    (r"    _===_",    "    77777"),
    (r"    (o.o)",    "    36663"),
    (r" \__( : )__/", " 44422222555"),
    (r"   (  :  )",   "   1111111"),
    (r"   (_____)",   "   1111111"),
    (r"~~~~~~~~~~~~~", "             "),
    (r"",             ""),
];

impl Figure {
    /// The name in the API and the database.
    pub fn id(self) -> &'static str {
        match self {
            Self::Gallows => "gallows",
            Self::Snowman => "snowman",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        [Self::Gallows, Self::Snowman].into_iter().find(|figure| figure.id() == id)
    }

    /// The parts, in the order that misses add them.
    pub fn parts(self) -> [&'static str; MAX_MISSES] {
        match self {
            Self::Gallows => ["head", "torso", "left arm", "right arm", "waist", "left leg", "right leg"],
            Self::Snowman => ["base", "body", "head", "left arm", "right arm", "face", "hat"],
        }
    }

    /// The picture after this many misses, in ASCII.
    pub fn draw(self, misses: usize) -> String {
        let stencil = match self {
            Self::Gallows => GALLOWS,
            Self::Snowman => SNOWMAN,
        };
        let mut rows = Vec::new();
        for (finished_row, mask) in stencil {
            let mut row = String::new();
            for (character, part) in finished_row.chars().zip(mask.chars()) {
                let drawn_at_miss = part.to_digit(10).unwrap_or(0) as usize;
                row.push(if drawn_at_miss <= misses { character } else { ' ' });
            }
            rows.push(row.trim_end().to_owned());
        }
        rows.join("\n").trim_end().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_miss_adds_one_part() {
        let mut stages = Vec::new();
        for figure in [Figure::Gallows, Figure::Snowman] {
            for misses in 0..=MAX_MISSES {
                stages.push(format!("{misses}:\n{}", figure.draw(misses)));
            }
        }
        insta::assert_snapshot!(stages.join("\n"));
    }
}
