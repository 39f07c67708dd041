//! A learner's streak. A day on which nothing was due does not break it.

use crate::Day;

/// A day on which a learner practised.
#[derive(Clone, Copy)]
pub struct PractisedDay {
    pub day: Day,
    /// The first day on which anything was then due.
    pub next_due_on: Day,
}

/// How many days they have practised since they last let a due day go by. `days` has the latest first.
pub fn streak(days: &[PractisedDay], today: Day) -> usize {
    let mut came_back_on = today;
    let mut count = 0;
    for practised in days {
        let expected_on = practised.next_due_on.max(practised.day + 1);
        if came_back_on > expected_on {
            break;
        }
        came_back_on = practised.day;
        count += 1;
    }
    count
}
