//! A pupil's marks over time, measured out for SVG.

use jiff::Timestamp;

use crate::classes::marks::{Task, percentage};

/// The plot's edges, within a picture of 640 by 200.
pub const LEFT: i64 = 52;
pub const RIGHT: i64 = 628;
const TOP: i64 = 12;
const BOTTOM: i64 = 170;

pub struct MarksChart<'a> {
    pub points: Vec<Point<'a>>,
    pub first_day: Timestamp,
    pub last_day: Timestamp,
}

pub struct Point<'a> {
    pub x: i64,
    pub y: i64,
    pub percent: i64,
    pub title: &'a str,
}

/// The height at which a percentage is drawn.
pub fn height_of(percent: i64) -> i64 {
    BOTTOM - percent * (BOTTOM - TOP) / 100
}

impl<'a> MarksChart<'a> {
    /// Charts the marks that are settled, in the order of their opening, unless there are none.
    pub fn of(tasks: &'a [Task]) -> Option<Self> {
        let with_percent = |task: &'a Task| Some((&task.assignment, percentage(task.mark.settled(&task.assignment))?));
        let mut marked: Vec<_> = tasks.iter().filter_map(with_percent).collect();
        marked.sort_by_key(|(assignment, _)| assignment.opens_at);
        let first_day = marked.first()?.0.opens_at;
        let last_day = marked.last()?.0.opens_at;
        let count = marked.len() as i64;
        let mut points = Vec::new();
        for (index, (assignment, percent)) in (0..).zip(marked) {
            // Each point is in the middle of an equal share of the width.
            let x = LEFT + (2 * index + 1) * (RIGHT - LEFT) / (2 * count);
            points.push(Point { x, y: height_of(percent), percent, title: &assignment.title });
        }
        Some(Self { points, first_day, last_day })
    }
}
