//! Space Invasion, through the API.

use serde_json::json;

use crate::support::{Client, Page, Server};

#[test]
fn a_resend_is_harmless_a_gap_is_refused_and_a_live_game_cannot_be_hurried() {
    let server = Server::start();
    let player = server.guest();
    let view = player.start("invaders", json!({"mode": "live"}));
    let send = |from: u32, ticks: u32| {
        player.send(&view, "ticks", json!({"from_tick": from, "inputs": [{"ticks": ticks, "keys": ["left"]}]}))
    };
    assert_eq!([(0, 6), (0, 6), (3, 9)].map(|(from, ticks)| send(from, ticks).expect(200)["tick"].clone()), [6, 6, 12]);
    send(13, 1).problem(409, "tick_gap");
    send(12, 91).problem(409, "too_fast");
    let never_fits = send(12, 91).expect(409);
    assert_eq!(
        never_fits["detail"],
        "A live game takes at most 90 new ticks at once. Split these into smaller batches."
    );
    send(12, 601).problem(422, "invalid");
    assert_eq!(player.reload(&view)["ships"][0]["x"], 240 - 12 * 3);
}

#[test]
fn a_ranked_games_seed_and_replay_come_out_at_its_end_and_give_the_same_game() {
    let server = Server::start();
    let player = server.member("ada");
    let stranger = server.anonymous();
    let view = player.start("invaders", json!({"ships": ["wasp", "anvil"]}));
    let replay = format!("{}/replay", Client::path_of(&view));
    assert!(view["seed"].is_null());
    player.call("GET", &replay, "").problem(409, "not_finished");
    stranger.call("GET", &replay, "").expect(404);

    let weave = |n: usize| json!({"ticks": 5, "keys": ["fire", (["left", "right"][n % 2])], "partner_keys": ["up"]});
    let end = player.finish_invaders(&player.play(
        &view,
        "ticks",
        json!({"inputs": (0..100).map(weave).collect::<Vec<_>>()}),
    ));
    assert_eq!(end["record"], true);
    assert_eq!(stranger.get("leaderboards/invaders-bots")["items"][0]["session"], view["id"]);
    player.send(&view, "ticks", json!({"inputs": [{"ticks": 1}]})).problem(409, "finished");
    player.play(&view, "ticks", json!({"from_tick": 0, "inputs": [{"ticks": 1}]}));

    let recorded = stranger.get(&replay);
    let mut again = player
        .start("invaders", json!({"seed": recorded["seed"], "ships": recorded["ships"], "rules": recorded["rules"]}));
    for held in recorded["inputs"].as_array().unwrap() {
        let mut part = held.clone();
        for done in (0..held["ticks"].as_u64().unwrap()).step_by(600) {
            part["ticks"] = json!((held["ticks"].as_u64().unwrap() - done).min(600));
            again = player.play(&again, "ticks", json!({"inputs": [part]}));
        }
    }
    assert!(["tick", "score", "ships", "aliens", "bombs"].iter().all(|field| again[field] == end[field]));
    assert!(again["ranked"] == false);
    stranger.call("GET", &format!("{}/replay", Client::path_of(&again)), "").expect(404);
    assert_eq!(stranger.items(&format!("{}/scenes", Client::path_of(&view))).last().unwrap()["score"], end["score"]);
}

#[test]
fn scripts_stay_under_24_kb_gzipped_for_space_invasion_and_48_kb_for_all_that_players_load() {
    let scripts =
        ["", "invaders", "reader"].into_iter().flat_map(|it| std::fs::read_dir(format!("static/js/{it}")).unwrap());
    let paths = scripts.map(|entry| entry.unwrap().path().display().to_string());
    let is_for_players = |path: &String| !["editor", "admin", "manual"].iter().any(|word| path.contains(word));
    let gzipped = |path: &String| {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        archive.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::copy(&mut std::fs::File::open(path).unwrap(), &mut archive).unwrap();
        // gzip is deflate with 18 bytes around it.
        archive.finish_into_readable().unwrap().by_index(0).unwrap().compressed_size() + 18
    };
    let all: Vec<String> = paths.filter(|path| path.ends_with(".js")).filter(is_for_players).collect();
    let games_own: u64 = all.iter().filter(|path| path.contains("invaders")).map(gzipped).sum();
    let in_all: u64 = all.iter().map(gzipped).sum();
    assert!((10_000..24_000).contains(&games_own) && in_all < 48_000, "{games_own} and {in_all} bytes");
}

#[test]
fn a_bot_starts_at_a_wave_and_its_label_seed_and_notes_come_back() {
    let server = Server::start();
    let player = server.member("ada");
    let rules = server.anonymous().get("invaders/rules");
    assert_eq!([&rules["ships"][0]["width"], &rules["aliens"][0]["points"]], [18, 30]);
    player.call("POST", "invaders/sessions", json!({"wave": 11})).problem(422, "invalid");
    let view = player.start("invaders", json!({"wave": 10, "label": "dodger v2"}));
    assert_eq!((&view["aliens"][0]["kind"], &view["ranked"]), (&json!("mothership"), &json!(false)));
    player.hold(&view, 3, &[]);
    let noted = json!({"from_tick": 3, "inputs": [{"ticks": 4, "keys": ["left"]}], "note": "<b>run</b>"});
    player.play(&view, "ticks", noted.clone());
    player.play(&view, "ticks", noted);
    player.send(&view, "ticks", json!({"inputs": [], "note": "lost"})).problem(422, "invalid");
    let end = player.finish_invaders(&view);

    let entry = &player.items("me/scores")[0];
    assert_eq!([&entry["label"], &entry["seed"], &entry["wave"]], [&json!("dodger v2"), &end["seed"], &json!(10)]);
    assert!(Page::at(&player, "/scores").says(&format!("Seed {}", end["seed"])));
    let replay = player.get(&format!("{}/replay", Client::path_of(&view)));
    assert_eq!((&replay["wave"], &replay["notes"]), (&json!(10), &json!([{"tick": 3, "text": "<b>run</b>"}])));
    let scenes = player.get(&format!("{}/scenes?from_tick=2&every=1", Client::path_of(&view)));
    assert_eq!([1, 2, 3].map(|index| scenes["items"][index]["ships"][0]["x"].clone()), [240, 237, 234]);
}
