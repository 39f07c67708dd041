//! What the schedule gains over practising every word equally, for simulated pupils who forget.
//!
//! `docs/spelling.md` states the model, and has the figures that this prints. The model is deliberately not FSRS's own.

use parlour_core::dice::{Dice, Seed};
use parlour_practice::{Day, Progress, Queue, QueuedWord, Recall};

const PUPILS: u64 = 200;
const WEEKS: Day = 30;
const WORDS_A_WEEK: usize = 10;
const SCHOOL_DAYS: Day = 5;
/// The recall of the words is measured this long after the last week too.
const HOLIDAY: Day = 28;
/// A miss leaves this share of a word's half-life.
const KEPT_AFTER_MISS: f64 = 0.5;

/// How a kind of pupil forgets.
#[derive(Clone, Copy)]
struct Model {
    name: &'static str,
    /// The half-life in days of a middling word that has just been met.
    first_half_life: f64,
    /// A recall multiplies the half-life by 1, plus this times the chance that the word had been forgotten.
    gain: f64,
}

const MODELS: [Model; 3] = [
    Model { name: "Quick to forget", first_half_life: 2.0, gain: 6.0 },
    Model { name: "Middling", first_half_life: 4.0, gain: 10.0 },
    Model { name: "Slow to forget", first_half_life: 8.0, gain: 14.0 },
];

/// What a pupil really remembers of a word.
#[derive(Clone, Copy)]
struct Trace {
    first_half_life: f64,
    half_life: f64,
    seen_on: Option<Day>,
}

struct Pupil {
    model: Model,
    traces: Vec<Trace>,
    dice: Dice,
}

fn fraction(dice: &mut Dice) -> f64 {
    dice.below(1 << 30) as f64 / f64::from(1 << 30)
}

impl Trace {
    fn chance_on(self, day: Day) -> f64 {
        self.seen_on.map_or(0.0, |seen_on| 0.5_f64.powf((day - seen_on) as f64 / self.half_life))
    }
}

impl Pupil {
    /// Each word is from a third as easy as a middling one to three times as easy.
    fn new(model: Model, number: u64) -> Self {
        let mut dice = Dice::stream(Seed::from_bits(1), number);
        let mut traces = Vec::new();
        for _ in 0..WEEKS as usize * WORDS_A_WEEK {
            let half_life = model.first_half_life * 3.0_f64.powf(2.0 * fraction(&mut dice) - 1.0);
            traces.push(Trace { first_half_life: half_life, half_life, seen_on: None });
        }
        Self { model, traces, dice }
    }

    /// The pupil sees the right spelling after every answer.
    fn answer(&mut self, word: usize, day: Day) -> Recall {
        let trace = &mut self.traces[word];
        let chance = trace.chance_on(day);
        let has_just_seen_it = trace.seen_on.is_none_or(|seen_on| seen_on == day);
        trace.seen_on = Some(day);
        if has_just_seen_it {
            Recall::Copied
        } else if fraction(&mut self.dice) < chance {
            trace.half_life *= 1.0 + self.model.gain * (1.0 - chance);
            Recall::Remembered
        } else {
            trace.half_life = (trace.half_life * KEPT_AFTER_MISS).max(trace.first_half_life);
            Recall::Missed
        }
    }

    /// The share of all the words that they would spell right on a day, out of 100.
    fn recall_on(&self, day: Day) -> f64 {
        100.0 * self.traces.iter().map(|trace| trace.chance_on(day)).sum::<f64>() / self.traces.len() as f64
    }
}

fn school_days() -> impl Iterator<Item = Day> {
    (0..7 * WEEKS).filter(|day| day % 7 < SCHOOL_DAYS)
}

fn words_set_by(day: Day) -> usize {
    (day / 7 + 1) as usize * WORDS_A_WEEK
}

/// Answers all that is due on each school day. Gives how many answers each day took.
fn follow_schedule(pupil: &mut Pupil) -> Vec<usize> {
    let mut cards = Vec::new();
    let mut answers = Vec::new();
    for day in school_days() {
        cards.resize(words_set_by(day), QueuedWord { progress: None, is_set: true });
        let mut count = 0;
        while let Some(&word) = Queue::of(&cards, day).due.first() {
            count += 1;
            let recall = pupil.answer(word, day);
            cards[word].progress = Some(Progress::after(cards[word].progress, recall, day, count as i64));
        }
        answers.push(count);
    }
    answers
}

/// Gives as many answers on each day, each to the word that has waited longest. A new word has waited longest of all.
fn take_turns(pupil: &mut Pupil, answers: &[usize]) {
    for (day, &count) in school_days().zip(answers) {
        for _ in 0..count {
            let word = (0..words_set_by(day)).min_by_key(|&word| pupil.traces[word].seen_on).unwrap_or_default();
            pupil.answer(word, day);
        }
    }
}

fn main() {
    println!(
        "| Pupil | Answers a day | Schedule | Equal turns | Schedule, after four weeks off | Equal turns, likewise |"
    );
    for model in MODELS {
        let mut totals = [0.0; 5];
        for number in 0..PUPILS {
            let mut scheduled = Pupil::new(model, number);
            let mut in_turns = Pupil::new(model, number);
            let answers = follow_schedule(&mut scheduled);
            take_turns(&mut in_turns, &answers);
            let end = 7 * WEEKS;
            let figures = [
                answers.iter().sum::<usize>() as f64 / answers.len() as f64,
                scheduled.recall_on(end),
                in_turns.recall_on(end),
                scheduled.recall_on(end + HOLIDAY),
                in_turns.recall_on(end + HOLIDAY),
            ];
            for (total, figure) in totals.iter_mut().zip(figures) {
                *total += figure / PUPILS as f64;
            }
        }
        let [answers, scheduled, in_turns, scheduled_later, in_turns_later] = totals;
        let name = model.name;
        println!(
            "| {name} | {answers:.0} | {scheduled:.0}% | {in_turns:.0}% | {scheduled_later:.0}% | {in_turns_later:.0}% |"
        );
    }
}
