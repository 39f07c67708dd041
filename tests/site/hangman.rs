//! Hangman and its lists, through the API.

use serde_json::json;

use crate::support::{Reply, Server};
use crate::{column, id};

#[test]
fn the_reference_rounds_score_85_and_5_and_never_show_their_phrases_early() {
    let server = Server::start();
    let player = server.guest();
    let mut view = player.hangman("THE WIGGLES\nMOJAVE DESERT");
    for action in ["rounds", "finish"] {
        let is_wiggles = view["round"]["pattern"] == "*** *******";
        let (letters, score, outcome) =
            if is_wiggles { ("IMOCTHEGWLS", 85, "won") } else { ("IMOJXYNJQSZ", 5, "lost") };
        view = player.guess(&view, &letters[..10]);
        assert!(!view.to_string().contains("WIGGLES"));
        assert!(!view.to_string().contains("MOJAVE"));
        player.send(&view, "rounds", json!({})).problem(409, "round_open");
        view = player.guess(&view, &letters[10..]);
        assert_eq!(view["round"]["score"], json!(score));
        assert_eq!(view["round"]["outcome"], json!(outcome));
        view = player.play(&view, action, json!({}));
    }
    assert_eq!(view["message"], "Your best round scored 85. Thank you for playing!");
    player.send(&view, "guesses", json!({"letter": "a"})).problem(409, "finished");
}

#[test]
fn a_stale_move_changes_nothing_and_simultaneous_ones_are_all_played() {
    let server = Server::start();
    let player = server.guest();
    let view = player.hangman("abcdefgh");
    player.play(&view, "guesses", json!({"letter": "z", "version": 1}));
    player.send(&view, "guesses", json!({"letter": "z", "version": 1})).problem(409, "stale_version");
    std::thread::scope(|all| {
        ["a", "b", "c", "d", "e", "f", "g", "h"].map(|letter| all.spawn(|| player.guess(&view, letter))).len()
    });
    assert_eq!(player.reload(&view)["round"]["score"], 75);
}

#[test]
fn the_category_shows_and_the_hint_is_free_on_request() {
    let server = Server::start();
    let player = server.guest();
    let view = player.hangman("word,hint,category\nowl,It hoots,Birds");
    assert_eq!(view["round"]["category"], "Birds");
    assert_eq!(view["round"]["hint"], json!(null));
    let request =
        player.request("POST", &format!("hangman/sessions/{}/hint", id(&view))).header("accept", "text/plain");
    assert!(Reply::of(request).text.contains("***\n\nCategory: Birds\nHint: It hoots\nScore: 0"));
}

#[test]
fn only_its_owner_edits_a_list_and_an_export_of_it_reads_the_same() {
    let server = Server::start();
    let owner = server.guest();
    let pupil = server.guest();
    let list = owner.call("POST", "hangman/lists?name=Week+1&figure=snowman", "ox\n\n42\nOX").expect(201);
    assert_eq!(list["count"], 1);
    assert_eq!(column(list["skipped"].as_array().unwrap(), "line"), json!([3, 4]));
    let path = format!("hangman/lists/{}", id(&list));
    let start = json!({"list": list["id"], "figure": "gallows"});
    let game = pupil.start("hangman", start.clone());
    assert_eq!(game["figure"], "snowman");
    assert_eq!(pupil.get(&path)["phrases"], json!(null));

    let change = json!({"name": "Week 2", "language": "es", "phrases": [{"text": "=ñu", "hint": "A \"gnu\", say"}]});
    pupil.call("PATCH", &path, &change).problem(404, "not_found");
    assert!(
        owner
            .call("PATCH", &path, json!({"phrases": [{"text": "ox"}, {"text": "1"}]}))
            .problem(422, "invalid")
            .contains("Phrase 2")
    );
    owner.call("PATCH", &path, &change).expect(200);
    assert_eq!(pupil.guess(&pupil.start("hangman", start), "nu")["round"]["pattern"], "=*u");

    let exported = owner.call("GET", &format!("{path}/phrases.csv"), "").text;
    assert!(exported.contains("\n'=ñu,"));
    assert_eq!(owner.call("POST", "hangman/previews", exported).expect(200)["sample"], owner.get(&path)["phrases"]);
}

#[test]
fn the_owner_sees_who_played_and_what_was_lost() {
    let server = Server::start();
    let owner = server.guest();
    let list = owner.call("POST", "hangman/lists", "ox").expect(201);
    for (nickname, letters) in [("Mo", "abcdefg"), ("=Al", "ox")] {
        let pupil = server.guest();
        pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": nickname})), letters);
    }
    let path = format!("hangman/lists/{}/results", id(&list));
    let results = owner.get(&path);
    assert_eq!(column(results["players"].as_array().unwrap(), "max_score"), json!([20, -35]));
    assert_eq!(results["phrases"], json!([{"text": "ox", "rounds": 2, "lost": 1}]));
    let csv = owner.call("GET", &format!("{path}.csv"), "").text;
    assert!(csv.contains("\n'=Al,ox,won,20,0,") && csv.contains("\nMo,ox,lost,-35,7,"), "{csv}");
    server.guest().call("GET", &path, "").expect(404);
}

#[test]
fn the_daily_phrase_and_a_challenge_each_allow_one_try() {
    let server = Server::start();
    let first = server.guest();
    let second = server.guest();
    let daily = json!({"daily": true});
    let phrase = first.finish_round(&first.start("hangman", daily.clone()))["round"]["phrase"].clone();
    let won = second.play(&second.start("hangman", daily.clone()), "guesses", json!({"phrase": phrase}));
    assert_eq!(second.start("hangman", daily), won);
    assert!(won["share"].as_str().unwrap().ends_with("0/7 misses\n🟩"));
    assert_eq!(second.get("hangman/daily")["streak"], 1);

    let challenge = first.call("POST", "hangman/challenges", json!({"phrase": "Ready, steady"})).expect(201);
    let start = json!({"list": challenge["id"]});
    let tried = second.finish_round(&second.start("hangman", start.clone()));
    assert_eq!(tried["round"]["phrase"], "Ready, steady");
    assert_eq!(second.start("hangman", start), tried.clone());
}

#[test]
fn a_list_of_200_000_phrases_plays_and_a_larger_file_is_refused() {
    let server = Server::start();
    let player = server.guest();
    let view = player.hangman(&(0..200_000).map(|n| format!("the phrase that is number {n}\n")).collect::<String>());
    assert_eq!(player.get(&format!("hangman/lists/{}", view["list"].as_str().unwrap()))["count"], 200_000);
    assert_eq!(player.guess(&view, "t")["round"]["score"], 30);
    player.call("POST", "hangman/lists", "a".repeat(17 << 20)).problem(413, "too_large");
}

#[test]
fn a_file_in_a_form_is_read_as_that_file_and_an_alternative_saves_what_it_shows() {
    use reqwest::blocking::multipart::{Form, Part};
    let server = Server::start();
    let player = server.guest();
    let file = || Form::new().part("list", Part::text("water 9120\nbrood 7404\nfiets 3311").file_name("nl.txt"));
    let send = |path: &str, form| Reply::of(player.request("POST", path).multipart(form));
    let preview = send("hangman/previews?language=nl", file()).expect(200);
    assert_eq!(column(preview["sample"].as_array().unwrap(), "text"), json!(["water", "brood", "fiets"]));

    let other = &preview["reading"]["alternatives"][0];
    let saved = send(&format!("hangman/lists?{}", other["query"].as_str().unwrap()), file()).expect(201);
    assert_eq!(other["sample"][0]["text"], "water 9120");
    let list = player.get(&format!("hangman/lists/{}", id(&saved)));
    assert_eq!(list["phrases"], other["sample"]);
    assert_eq!(list["language"], "nl");
    assert!(send("hangman/lists", file().text("name", "Dutch")).text.contains("Put `name` in the query string"));
}

#[test]
fn no_cell_of_the_results_starts_a_formula_even_where_lines_are_split_at_semicolons() {
    let server = Server::start();
    let teacher = server.guest();
    let pupil = server.guest();
    let list = teacher.call("POST", "hangman/lists", "ox").expect(201);
    pupil.guess(&pupil.start("hangman", json!({"list": id(&list), "nickname": "Pupil;=1+1"})), "zzzzzzz");
    let csv = teacher.call("GET", &format!("hangman/lists/{}/results.csv", id(&list)), "").text;
    assert!(csv.contains("\r\nPupil;'=1+1,ox,lost,-35,7,"), "{csv}");
}
