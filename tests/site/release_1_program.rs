//! A program on release 1's library. It passed there as it stands, and is never edited.

use parlour::games::dice::{Dice, Seed};
use parlour::games::{Game, GameKind, Played, Refusal, Score, fiction, hangman, invaders};
use serde::{Deserialize, Serialize};

/// A game after being put away and taken out, and a checksum of the bytes that it was kept as.
fn kept<G: Game>(game: &G) -> (G, u32) {
    let bytes = postcard::to_stdvec(game).unwrap();
    let checksum = bytes.iter().fold(0_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let from_json: G = serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap();
    (from_json, checksum)
}

fn points<Entry>(played: Result<Played<Entry>, Refusal>) -> Result<Vec<i64>, String> {
    match played {
        Ok(Played::Already) => Ok(Vec::new()),
        Ok(Played::Moved { entry: _, scores }) => Ok(scores.iter().map(|score| score.points).collect()),
        Err(Refusal::Invalid(reason)) => Err(reason),
        Err(Refusal::NotNow { code, reason: _ }) => Err(code.into()),
    }
}

#[derive(Serialize, Deserialize)]
struct Rolls(Vec<i32>);

impl Game for Rolls {
    const KIND: GameKind = GameKind::Invaders;
    const FORMAT: i64 = 1;

    type Content = Seed;
    type Move = ();
    type View = i32;
    type Entry = i32;

    fn play(&mut self, seed: &Seed, (): ()) -> Result<Played<i32>, Refusal> {
        let roll = Dice::stream(*seed, self.0.len() as _).between(1, 1000);
        self.0.push(roll);
        let score = Score { part: 1, points: roll.into(), board: None, needs_first_try: false };
        Ok(Played::Moved { entry: Some(roll), scores: vec![score] })
    }

    fn view(&self, _: &Seed) -> i32 {
        self.0.iter().sum()
    }

    fn is_finished(&self) -> bool {
        false
    }

    fn scored_part(&self) -> Option<u32> {
        None
    }
}

#[test]
fn a_game_of_its_own_needs_nothing_new_and_the_dice_fall_as_they_did() {
    let (mut game, seed) = (Rolls(Vec::new()), Seed::from_bits(1));
    assert_eq!([(); 2].map(|()| points(game.play(&seed, ())).unwrap()[0]), [812, 290]);
    let place = |kind| match kind {
        GameKind::Hangman => 0,
        GameKind::Invaders => 1,
        GameKind::Fiction => 2,
    };
    assert_eq!(GameKind::ALL.map(|kind| place(GameKind::from_id(kind.id()).unwrap())), [0, 1, 2]);
    let _run: fn() -> std::process::ExitCode = parlour::cli::run;
}

#[test]
fn hangman_plays_as_it_did() {
    use hangman::{Alphabet, Figure, Hangman, Language, Mode, Move, Outcome, Phrase, Setup, Shuffle};

    let phrase = Phrase { text: "El niño".into(), hint: Some("Weather".into()), category: None };
    let alphabet = Alphabet::for_list(Language::find("es").unwrap(), std::slice::from_ref(&phrase));
    let (shuffle, mode) = (Shuffle::new(Seed::from_bits(3), 50), Mode::Ranked);
    let setup =
        Setup { list: "a".into(), list_name: "A".into(), shuffle, mode, figure: Figure::Snowman, nickname: None };
    let mut game = Hangman::new(setup, phrase, &alphabet);
    for action in [Move::Letter("n".into()), Move::typed("z"), Move::Hint] {
        assert_eq!(points(game.play(&alphabet, action)), Ok(Vec::new()));
    }
    let (mut game, checksum) = kept(&game);
    assert_eq!((checksum, game.next_position(), &*game.view(&alphabet).round.pattern), (3_097_819_458, 44, "** n***"));
    assert_eq!(points(game.play(&alphabet, Move::Phrase("el niño".into()))), Ok(vec![55]));
    assert_eq!(game.view(&alphabet).round.outcome, Some(Outcome::Won));
    assert_eq!(points(game.play(&alphabet, Move::typed("a"))), Err("round_over".into()));
}

#[test]
fn space_invasion_plays_and_replays_as_it_did() {
    use invaders::{Held, Invaders, Key, Keys, Mode, Move, Setup, ShipKind};

    let ships = vec![ShipKind::Falcon, ShipKind::Anvil];
    let setup = Setup { mode: Mode::Step, seed: Seed::from_bits(9), is_seed_chosen: true, ships, rules: 1 };
    let held = Held { ticks: 600, keys: [Key::Fire].into_iter().collect(), partner_keys: Keys::NONE };
    let batch = || Move { inputs: vec![held], from_tick: None, now: 0 };
    let mut game = Invaders::new(setup).unwrap();
    game.play(&(), batch()).unwrap();
    let (mut game, checksum) = kept(&game);
    while !game.is_finished() {
        game.play(&(), batch()).unwrap();
    }
    let end = game.view(&());
    assert_eq!((checksum, end.tick, end.score), (2_838_469_650, 3521, 3290));
    let replay = game.replay([Held { ticks: end.tick as _, ..held }]).unwrap();
    assert_eq!(replay.scenes(0, 600).unwrap().last().unwrap().score, end.score);
}

#[test]
fn a_story_is_checked_and_played_as_it_was() {
    use fiction::{Fiction, Outcome, Story, Verdict, board, check};

    let source = "title = 'Tea'\nstart = 'hut'\nplaces.hut.description = 'Snug.'\n\
        [things.cup]\nin = 'hut'\nis = ['portable']\n\
        [[rules]]\non = 'jump'\nif = 'has cup'\ndo = 'win'\nsay = 'Spilt.'\nscore = 4";
    let story = Story::load(source).unwrap();
    let report = check(&story);
    assert_eq!((report.verdict, report.shortest_win), (Verdict::Proved, vec!["take cup".into(), "jump".into()]));
    assert_eq!(Story::load("title = 'Tea'\nstart = 3").unwrap_err()[0].line, 2);

    let mut game = Fiction::new(&story, "tea".into(), Some(board("tea")));
    game.play(&story, "take the cup".into()).unwrap();
    let (mut game, checksum) = kept(&game);
    assert_eq!((checksum, game.view(&story).inventory), (2_753_033_587, vec!["cup".into()]));
    assert_eq!(points(game.play(&story, "jump".into())), Ok(vec![4]));
    assert_eq!(game.view(&story).outcome, Some(Outcome::Won));
}
