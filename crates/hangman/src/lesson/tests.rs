//! Lessons, played move by move with a clock of the test's own.

use parlour_core::dice::Seed;
use parlour_core::stored::Stored;
use parlour_room::{Newcomer, Nickname, Removal, RoomAction, SeatId, StoredActivity};
use proptest::prelude::*;

use super::*;
use crate::{Alphabet, Figure, Language, Outcome, Phrase};

const HOST: i64 = 0;
const CLOSES_AT: Time = 1_000_000;

/// A lesson whose pupils are the players from 1 up, each at the seat of the same number.
struct Class {
    lesson: Lesson,
    now: Time,
}

fn plan(style: Style, phrases: &str) -> Plan {
    let hinted = |text| Phrase { hint: Some("A clue".into()), ..Phrase::plain(text) };
    Plan {
        style,
        title: String::new(),
        phrases: phrases.split(' ').map(hinted).collect(),
        alphabet: Alphabet::for_list(Language::ENGLISH, &[]),
        figure: Figure::Gallows,
        seconds: None,
        teams: 0,
        seed: Seed::from_bits(1),
        test: None,
    }
}

fn actor(player: PlayerId) -> Actor {
    Actor { player, is_host: player == HOST }
}

impl Class {
    fn of(pupils: i64, plan: Plan) -> Self {
        let mut class = Self { lesson: Lesson::new(plan, CLOSES_AT), now: 0 };
        for player in 1..=pupils {
            class.join(player).unwrap();
        }
        class
    }

    fn begun(pupils: i64, plan: Plan) -> Self {
        let mut class = Self::of(pupils, plan);
        class.play(HOST, Action::NextRound).unwrap();
        class
    }

    fn join(&mut self, player: PlayerId) -> Result<(), RoomError> {
        let nickname = Nickname { text: player.to_string(), key: player.to_string() };
        let newcomer = Newcomer { nickname, resembles: Arc::new(|_| false), proven_seat: None, browser: None };
        let join = RoomAction::Join(newcomer);
        self.lesson = self.lesson.after_action(actor(player), &join, self.now)?;
        Ok(())
    }

    fn remove(&mut self, seat: SeatId) -> Result<(), RoomError> {
        self.lesson = self.lesson.after_action(actor(HOST), &RoomAction::Remove(Removal::One(seat)), self.now)?;
        Ok(())
    }

    fn play(&mut self, player: PlayerId, action: Action) -> Result<(), LessonError> {
        self.lesson = self.lesson.after_move(actor(player), &LessonMove { action, turn: None }, self.now)?;
        Ok(())
    }

    fn guess(&mut self, player: PlayerId, letters: &str) {
        for letter in letters.chars() {
            self.play(player, Action::Guess(Attempt::Letter(letter.into()))).unwrap();
        }
    }

    fn solve(&mut self, player: i64, phrase: &str) {
        self.play(player, Action::Guess(Attempt::Phrase(phrase.into()))).unwrap();
    }

    fn wait_until(&mut self, now: Time) {
        self.now = now;
        self.lesson.catch_up(now);
    }

    fn board(&self, player: i64) -> crate::RoundView {
        self.lesson.board_for(self.lesson.roster.pupil_of(player)).unwrap().round
    }

    fn phase(&self) -> Phase {
        self.lesson.phase_for(None)
    }

    fn scores(&self) -> Vec<i64> {
        self.lesson.roster.pupils().map(|pupil| pupil.score()).collect()
    }
}

#[test]
fn a_race_waits_for_a_latecomer_but_not_for_one_who_is_removed() {
    let mut class = Class::begun(2, plan(Style::Race, "ox"));
    class.solve(1, "ox");
    class.join(3).unwrap();
    class.solve(2, "ox");
    assert_eq!((class.phase(), class.board(3).pattern.as_str()), (Phase::Round, "**"));
    class.remove(3).unwrap();
    assert_eq!(class.phase(), Phase::Between);
    assert_eq!(Class::begun(0, plan(Style::Race, "ox")).phase(), Phase::Round);
}

#[test]
fn the_clock_ends_a_race_and_what_was_found_still_scores() {
    let mut class = Class::begun(1, Plan { seconds: Some(5), ..plan(Style::Race, "otter yak") });
    class.guess(1, "tz");
    class.wait_until(4999);
    assert_eq!(class.phase(), Phase::Round);
    class.wait_until(5000);
    assert_eq!(
        (class.phase(), class.scores(), class.board(1).outcome),
        (Phase::Between, vec![15], Some(Outcome::Lost))
    );
    assert_eq!(class.play(1, Action::Guess(Attempt::Letter("o".into()))), Err(LessonError::NoRound));
    class.play(HOST, Action::NextRound).unwrap();
    assert_eq!((class.board(1).pattern.as_str(), class.lesson.roster.status().deadline), ("***", Some(10_000)));
    class.play(HOST, Action::NextRound).unwrap();
    assert_eq!(class.phase(), Phase::Ended);
}

#[test]
fn a_voter_scores_their_own_vote_and_a_tie_goes_to_the_earliest() {
    let mut class = Class::begun(4, plan(Style::Together, "otter"));
    for (player, vote) in [(4, "z"), (1, "o"), (2, "t"), (1, "T"), (4, "Z"), (3, "z")] {
        class.guess(player, vote);
    }
    assert_eq!((class.board(1).pattern.as_str(), class.board(1).misses), ("*****", 1));
    assert_eq!(class.scores(), [20, 20, -5, -5]);

    class.guess(1, "e");
    class.solve(2, "Otter!");
    class.solve(3, "otter");
    assert_eq!(class.lesson.votes(), [VoteCount { letter: None, count: 2 }, VoteCount { letter: Some('e'), count: 1 }]);
    class.play(HOST, Action::Tally).unwrap();
    assert_eq!((class.phase(), class.scores()), (Phase::Between, vec![30, 50, 45, -5]));
    assert!(class.lesson.roster.pupils().all(|pupil| pupil.mark(0).unwrap().is_won()));
}

#[test]
fn a_right_vote_that_is_outvoted_is_paid_once_for_each_place() {
    let mut class = Class::begun(4, plan(Style::Together, "glacier ox"));
    for letter in ["l", "a", "c", "i", "e", "g", "r"] {
        class.guess(1, letter);
        class.guess(2, letter);
        class.guess(3, if letter == "r" { "r" } else { "g" });
        class.solve(4, "glacier");
    }
    assert_eq!((class.phase(), class.scores()), (Phase::Between, vec![70, 70, 20, 70]));
    class.play(HOST, Action::NextRound).unwrap();
    for player in 1..=4 {
        class.guess(player, "o");
    }
    assert_eq!(class.scores(), [80, 80, 30, 80]);
}

#[test]
fn the_class_finds_or_misses_a_shared_phrase_as_one_whoever_has_voted() {
    let mut class = Class::begun(2, plan(Style::Together, "ox yak"));
    class.solve(1, "ox");
    class.play(HOST, Action::Tally).unwrap();
    class.play(HOST, Action::NextRound).unwrap();
    class.play(HOST, Action::Reveal).unwrap();
    let silent = class.lesson.roster.pupil_of(2).unwrap();
    let marks = [0, 1].map(|phrase| silent.mark(phrase).map(|mark| (mark.outcome, mark.score)));
    assert_eq!(marks, [Some((Some(Outcome::Won), 0)), Some((None, 0))]);
}

#[test]
fn teams_that_tie_share_a_place_and_a_lone_pupil_who_is_last_is_not_shown() {
    for (letters, shown) in [
        (&["a", "a"][..], &[(1, 1), (1, 2)][..]),
        (&["a", "ab"], &[(1, 2)]),
        (&["ab", "a", "a"], &[(1, 1)]),
        (&["abc", "ab", "ab", ""], &[(1, 1), (2, 2), (2, 3)]),
    ] {
        let teams = letters.len();
        let mut class = Class::begun(teams as i64, Plan { teams: teams as u8, ..plan(Style::Race, "abcde") });
        for (player, letters) in (1..).zip(letters) {
            class.guess(player, letters);
        }
        let named = class.lesson.leading_teams().named;
        let places: Vec<_> = named.iter().map(|(place, team)| (*place, team.number)).collect();
        assert_eq!(places, shown, "{letters:?}");
    }
}

#[test]
fn a_long_outage_closes_one_vote_and_a_clock_with_no_votes_waits_for_the_first() {
    let mut class = Class::begun(2, Plan { seconds: Some(5), ..plan(Style::Together, "otter") });
    class.guess(1, "t");
    class.wait_until(60_000);
    assert_eq!((class.board(1).pattern.as_str(), class.lesson.roster.status().deadline), ("*tt**", Some(65_000)));
    class.wait_until(70_000);
    assert_eq!((class.phase(), class.board(1).misses, class.lesson.roster.status().deadline), (Phase::Round, 0, None));
    assert_eq!(class.play(HOST, Action::Tally), Err(LessonError::NoVotes));
    class.guess(2, "o");
    assert_eq!(class.lesson.roster.status().deadline, Some(75_000));
}

#[test]
fn a_move_chosen_before_the_board_moved_on_is_refused_but_others_moves_leave_it_good() {
    let mut class = Class::begun(2, plan(Style::Race, "otter yak"));
    let turn = Some(class.lesson.turn_of(1));
    let guess = LessonMove { action: Action::Guess(Attempt::Letter("z".into())), turn };
    let refusal = |class: &Class| class.lesson.after_move(actor(1), &guess, 0).err();
    class.guess(2, "o");
    assert_eq!(refusal(&class), None);
    class.play(HOST, Action::NextRound).unwrap();
    assert_eq!(refusal(&class), Some(LessonError::Stale));
}

#[test]
fn homework_deals_each_phrase_once_in_an_order_of_the_pupils_own_and_practice_marks_nothing() {
    let mut class = Class::of(4, plan(Style::Homework, "a bb ccc dddd eeeee"));
    let mut orders = std::collections::BTreeSet::new();
    for player in 1..=4 {
        let mut lengths = Vec::new();
        for _ in 0..5 {
            assert_eq!(class.play(player, Action::Practise), Err(LessonError::NotFinished));
            class.play(player, Action::NextRound).unwrap();
            class.join(player).unwrap();
            assert_eq!(class.play(player, Action::NextRound), Err(LessonError::RoundOpen));
            lengths.push(class.board(player).pattern.len());
            class.guess(player, ["a", "b", "c", "tuvwxyz", "e"][lengths[lengths.len() - 1] - 1]);
        }
        assert_eq!(class.play(player, Action::NextRound), Err(LessonError::NoneLeft));
        orders.insert(lengths);
    }
    assert_eq!((orders.len(), class.scores()), (4, vec![75; 4]));
    for _ in 0..2 {
        class.play(1, Action::Practise).unwrap();
        class.solve(1, "dddd");
        assert_eq!((class.board(1).outcome, class.scores()[0]), (Some(Outcome::Won), 75));
    }
}

#[test]
fn closed_homework_takes_no_guess_or_newcomer_but_can_be_practised() {
    let mut class = Class::of(1, plan(Style::Homework, "otter"));
    class.play(1, Action::NextRound).unwrap();
    class.guess(1, "t");
    class.wait_until(CLOSES_AT + 7);
    assert_eq!(class.play(1, Action::Guess(Attempt::Letter("o".into()))), Err(RoomError::Ended.into()));
    assert_eq!(class.join(2), Err(RoomError::Ended));
    class.play(1, Action::Practise).unwrap();
    class.solve(1, "otter");
    assert_eq!((class.scores(), class.lesson.roster.status().closes_at), (vec![20], CLOSES_AT));
}

#[test]
fn teams_are_even_before_the_start_and_score_their_mean() {
    let mut class = Class::of(5, Plan { teams: 2, ..plan(Style::Race, "ox") });
    class.remove(2).unwrap();
    class.join(6).unwrap();
    class.play(HOST, Action::NextRound).unwrap();
    class.solve(1, "ox");
    class.guess(4, "z");
    let teams: Vec<_> = class.lesson.teams().iter().map(|team| (team.size, team.score)).collect();
    assert_eq!(teams, [(3, 20.0 / 3.0), (2, -2.5)]);
}

#[test]
fn the_leaders_never_include_the_last_nor_leave_only_the_last_out() {
    for (letters, named, level) in [
        (&["a", "ab", "abc", "abcd"][..], &[(1, 4), (2, 3)][..], 0),
        (&["ab", "", "", "", "", ""], &[(1, 1)], 0),
        (&["ab", "ab", "ab", "ab", "z"], &[(1, 1), (1, 2), (1, 3)], 1),
        (&["a"], &[(1, 1)], 0),
        (&["z", "", "", ""], &[], 0),
    ] {
        let mut class = Class::begun(letters.len() as i64, plan(Style::Race, "abcde"));
        for (player, letters) in (1..).zip(letters) {
            class.guess(player, letters);
        }
        let leaders = class.lesson.leaders();
        let places: Vec<_> = leaders.named.iter().map(|(place, pupil)| (*place, pupil.seat.id)).collect();
        assert_eq!((&places[..], leaders.level_with_them), (named, level), "{letters:?}");
    }
}

#[test]
fn a_seat_is_stored_as_it_always_was() {
    let mut class = Class::begun(2, Plan { seconds: Some(9), teams: 2, ..plan(Style::Together, "ox") });
    class.guess(1, "o");
    class.guess(2, "z");
    class.solve(2, "ax");
    let lesson = &class.lesson;
    let parts = [lesson.plan.encode(), lesson.encode_stage(), lesson.roster.pupil(1).encode()];
    let stored = parts.map(|json| String::from_utf8(json).unwrap());
    insta::assert_snapshot!(stored.join("\n"));
}

#[derive(Clone, Debug)]
enum Step {
    Play(Action),
    Join,
    Remove(SeatId),
}

fn any_step() -> impl Strategy<Value = Step> {
    let letter = "[a-h]".prop_map(|letter| Step::Play(Action::Guess(Attempt::Letter(letter))));
    let mut rare = [Action::Hint, Action::Tally, Action::Reveal, Action::Practise].map(Step::Play).to_vec();
    rare.extend([Step::Remove(2), Step::Join]);
    prop_oneof![30 => letter, 3 => Just(Step::Play(Action::NextRound)), 3 => prop::sample::select(rare)]
}

fn stored_and_read(lesson: &Lesson) -> Lesson {
    let plan = Plan::decode(Plan::LATEST_FORMAT, &lesson.plan.encode()).unwrap();
    let mut pupils = Vec::new();
    for pupil in lesson.roster.pupils() {
        let mut read = Pupil::decode(Pupil::LATEST_FORMAT, &pupil.encode()).unwrap();
        read.seat.player = pupil.seat.player;
        pupils.push(read);
    }
    Lesson::restore(plan.into(), Lesson::LATEST_STAGE_FORMAT, &lesson.encode_stage(), pupils).unwrap()
}

proptest! {
    #![proptest_config(parlour_testing::seeded(60))]

    #[test]
    fn whatever_is_played_an_open_races_phrase_is_only_on_a_winners_board_and_the_lesson_reads_back(
        style in prop::sample::select(Style::ALL.to_vec()),
        moves in prop::collection::vec((0..5_i64, any_step(), 0..400_i64), 150),
    ) {
        let mut class = Class::of(3, Plan { seconds: Some(20), ..plan(style, "abba zany cede jinx quiz") });
        for (player, step, pause) in moves {
            class.wait_until(class.now + pause);
            // Many steps are refused, which leaves the lesson as it was.
            let _was_played = match step {
                Step::Play(action) if action.is_for_host(style) => class.play(HOST, action).is_ok(),
                Step::Play(action) => class.play(player, action).is_ok(),
                Step::Join => class.join(player).is_ok(),
                Step::Remove(seat) => class.remove(seat).is_ok(),
            };
            let read = stored_and_read(&class.lesson);
            prop_assert_eq!(format!("{read:?}"), format!("{:?}", class.lesson));
            for pupil in read.roster.pupils() {
                // Every phrase here has four places.
                prop_assert!((0..5).filter_map(|phrase| pupil.mark(phrase)).all(|mark| mark.score <= 40));
            }
            if style == Style::Race && class.phase() == Phase::Round {
                let puzzle = read.puzzle().unwrap();
                prop_assert!(puzzle.phrase.is_none() && puzzle.places.iter().all(|place| place.text().is_none()));
                prop_assert!(read.phrases_revealed() < puzzle.number);
                for round in read.roster.pupils().map(|pupil| class.board(pupil.seat.player)) {
                    let is_whole = round.phrase.is_some() || round.places.iter().all(|place| place.text().is_some());
                    prop_assert_eq!(is_whole, round.outcome == Some(Outcome::Won));
                }
            }
        }
    }
}
