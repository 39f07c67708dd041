//! A chart of scores, measured out for SVG: a dot for each, and the best so far as a stepped line.

use crate::scores::ScoreEntry;

/// The plot's edges, within a picture of 340 by 150.
pub const LEFT: i64 = 52;
pub const RIGHT: i64 = 328;
const TOP: i64 = 12;
const BOTTOM: i64 = 126;

pub struct Chart {
    pub dots: Vec<Dot>,
    /// The best so far, as an SVG path.
    pub maximum: String,
    /// The height and value of each level line.
    pub levels: Vec<(i64, i64)>,
}

pub struct Dot {
    pub x: i64,
    pub y: i64,
    pub score: i64,
    pub is_cheered: bool,
}

impl Chart {
    /// Charts entries that come newest first, unless there are none.
    pub fn of(entries: &[ScoreEntry]) -> Option<Self> {
        let lowest = entries.iter().map(|entry| entry.score).min()?.min(0);
        let highest = entries.first()?.best.max(0);
        // The scale runs between round numbers, and always takes in zero.
        let step = round_step((highest - lowest).max(10) / 2);
        let low = lowest.div_euclid(step) * step;
        let high = (highest + step - 1).div_euclid(step).max(1) * step;
        let y_of = |score: i64| BOTTOM - (score - low) * (BOTTOM - TOP) / (high - low);
        // Each dot is in the middle of an equal share of the width.
        let x_of = |index: i64| LEFT + (2 * index + 1) * (RIGHT - LEFT) / (2 * entries.len() as i64);

        let oldest = entries.last()?;
        let mut maximum = format!("M{} {}", x_of(0), y_of(oldest.best));
        let mut dots = Vec::new();
        for (index, entry) in (0..).zip(entries.iter().rev()) {
            let x = x_of(index);
            let y = y_of(entry.score);
            if entry.is_best {
                maximum += &format!("H{x}V{y}");
            }
            dots.push(Dot { x, y, score: entry.score, is_cheered: entry.is_cheered() });
        }
        maximum += &format!("H{RIGHT}");
        let levels = (low..=high).step_by(step as usize).map(|level| (y_of(level), level)).collect();
        Some(Self { dots, maximum, levels })
    }
}

/// The first of 1, 2, 5, 10, 20… that is at least `least`.
fn round_step(least: i64) -> i64 {
    (0..18)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)))
        .find(|&step| step >= least)
        .unwrap_or(least)
}
