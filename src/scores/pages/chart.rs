//! A chart of scores, measured out for SVG: a dot for each, and the best so far as a stepped line.

use crate::scores::ScoreEntry;

/// The plot's left, right, top and bottom, within a 340 by 150 picture.
pub const PLOT: (i64, i64, i64, i64) = (52, 328, 12, 126);

pub struct Chart {
    pub dots: Vec<Dot>,
    /// An SVG path.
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
        let (left, right, top, bottom) = PLOT;
        let low = entries.iter().map(|entry| entry.score).min()?.min(0);
        let high = entries.first()?.best.max(0);
        let step = round_step((high - low).max(10) / 2);
        let low = low.div_euclid(step) * step;
        let high = (high + step - 1).div_euclid(step).max(1) * step;
        let y = |score: i64| bottom - (score - low) * (bottom - top) / (high - low);
        let x = |index: i64| left + (2 * index + 1) * (right - left) / (2 * entries.len() as i64);
        let oldest_first = || entries.iter().rev().zip(0..);
        let steps: String =
            oldest_first().filter(|(it, _)| it.is_best).map(|(it, n)| format!("H{}V{}", x(n), y(it.score))).collect();
        Some(Self {
            dots: oldest_first()
                .map(|(it, n)| Dot { x: x(n), y: y(it.score), score: it.score, is_cheered: it.is_cheered() })
                .collect(),
            maximum: format!("M{} {}{steps}H{right}", x(0), y(entries.last()?.best)),
            levels: (low..=high).step_by(step as usize).map(|level| (y(level), level)).collect(),
        })
    }
}

/// The first of 1, 2, 5, 10, 20… that is at least `least`.
fn round_step(least: i64) -> i64 {
    (0..18)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)))
        .find(|&step| step >= least)
        .unwrap_or(least)
}
