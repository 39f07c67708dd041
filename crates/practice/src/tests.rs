use super::*;

const NEW: QueuedWord = QueuedWord { progress: None, is_set: false };

fn answer(word: &mut QueuedWord, recall: Recall, today: Day, now: i64) {
    word.progress = Some(Progress::after(word.progress, recall, today, now));
}

#[test]
fn a_word_that_is_remembered_comes_back_at_widening_gaps_and_a_miss_brings_it_back_soon() {
    let mut progress = Progress::after(None, Recall::Copied, 0, 0);
    let mut days = Vec::new();
    let mut stages = Vec::new();
    for _ in 0..4 {
        days.push(progress.due_on());
        progress = Progress::after(Some(progress), Recall::Remembered, progress.due_on(), 0);
        stages.push(Stage::of(Some(progress)));
    }
    let gaps: Vec<Day> = days.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(days[0] == 1 && gaps.is_sorted() && gaps[2] > 4 * gaps[0], "{days:?}");
    assert_eq!(stages, [Stage::Learning, Stage::Known, Stage::Known, Stage::Known]);

    let missed = progress.after_miss_elsewhere(60, 0);
    assert_eq!((missed.due_on(), Stage::of(Some(missed))), (60, Stage::Learning));
    let put_right = Progress::after(Some(missed), Recall::Copied, 60, 1);
    assert!((61..=67).contains(&put_right.due_on()), "{put_right:?}");
}

#[test]
fn a_sitting_is_ten_words_and_a_missed_one_comes_again_before_it_ends() {
    let mut words = [NEW; 25];
    let mut asked = Vec::new();
    for now in 0.. {
        let queue = Queue::of(&words, 0);
        if queue.is_at_break {
            assert_eq!((queue.answered, queue.due.len()), (10, 10));
            break;
        }
        let next = queue.due[0];
        let times_asked = asked.iter().filter(|&&earlier| earlier == next).count();
        let is_missed = (next == 2 && times_asked < 2) || (next == 7 && times_asked < 1);
        answer(&mut words[next], if is_missed { Recall::Missed } else { Recall::Copied }, 0, now);
        asked.push(next);
    }
    assert_eq!(asked, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 2, 7, 2]);
}

#[test]
fn reviews_come_before_a_teachers_words_and_those_before_twenty_of_the_learners_own() {
    let mut words = vec![NEW; 30];
    answer(&mut words[29], Recall::Copied, 0, 0);
    words.push(QueuedWord { is_set: true, ..NEW });
    let due = Queue::of(&words, 1).due;
    assert_eq!((&due[..3], due.len()), (&[29, 30, 0][..], 22));
    for index in due {
        answer(&mut words[index], Recall::Remembered, 1, 0);
    }
    let queue = Queue::of(&words, 1);
    assert!(queue.due.is_empty() && queue.is_at_break && queue.next_day == Some(2));
}

#[test]
fn a_streak_lasts_through_days_with_nothing_due_and_ends_at_one_that_was_skipped() {
    let days = [(9, 14), (5, 9), (4, 4), (1, 2)].map(|(day, next_due_on)| PractisedDay { day, next_due_on });
    assert_eq!([9, 14, 15].map(|today| streak(&days, today)), [3, 3, 0]);
}
