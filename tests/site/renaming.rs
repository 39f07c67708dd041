//! What is rude stays within the admins' reach, and stays gone once they have dealt with it.

use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, Page, Server, column, id};

fn names_in_results(owner: &Client, list: &Value) -> Value {
    column(owner.get(&format!("hangman/lists/{}/results", id(list)))["players"].as_array().unwrap(), "name")
}

#[test]
fn a_rename_reaches_the_games_under_way_and_is_not_undone_by_the_next_round() {
    let server = Server::start();
    let teacher = server.guest();
    let rude = server.member("Rudeword");
    let friend = server.guest();
    let list = teacher.call("POST", "hangman/lists", "ox").expect(201);
    let game = rude.guess(&rude.start("hangman", json!({"list": list["id"], "nickname": "Ruder"})), "ox");
    let challenge = rude.call("POST", "hangman/challenges", json!({"phrase": "yak"})).expect(201);
    let attempt = friend.start("hangman", json!({"list": challenge["id"]}));

    server.admin().call("PATCH", "admin/players/Rudeword", json!({"name": "Sam"})).expect(200);
    assert_eq!(rude.guess(&rude.play(&game, "rounds", json!({})), "ox")["nickname"], "Sam");
    assert_eq!(names_in_results(&teacher, &list), json!(["Sam"]));
    assert_eq!(friend.guess(&attempt, "yak")["list_name"], "A challenge from Sam");
}

#[test]
fn an_earlier_nickname_in_a_lists_results_can_be_reported_found_and_changed_even_once_its_guest_is_cleared() {
    let server = Server::start();
    let teacher = server.member("teacher");
    let admin = server.admin();
    let list = teacher.call("POST", "hangman/lists", "ox").expect(201);
    for rude_name in ["Rude one", "Rude two"] {
        let pupil = server.guest();
        pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": rude_name})), "ox");
        pupil.start("hangman", json!({"list": list["id"], "nickname": "Polite"}));
    }
    server.database.execute("DELETE FROM players WHERE id = (SELECT MAX(id) FROM players)");

    let report = Page::at(&teacher, &format!("/hangman/lists/{}", id(&list))).follow(&teacher, "Report");
    report.send(&teacher, "[name=reason]", &[]);
    assert_eq!(column(&admin.items("admin/reports"), "title"), json!(["Rude one"]));
    let found = admin.items("admin/players?q=rude");
    assert_eq!(column(&found, "nickname"), json!(["Rude two", "Rude one"]));
    for player in &found {
        admin.call("PATCH", &format!("admin/players/{}", id(player)), json!({"name": "Sam"})).expect(200);
    }
    assert_eq!(names_in_results(&teacher, &list), json!(["Sam", "Sam"]));
    admin.call("DELETE", &format!("admin/players/{}", id(&found[0])), "").expect(204);
    assert_eq!(names_in_results(&teacher, &list), json!(["", "Sam"]));
}

#[test]
fn a_story_can_be_taken_down_after_its_author_has_deleted_their_account() {
    let server = Server::start();
    let author = server.member("ada");
    let reader = server.guest();
    let admin = server.admin();
    let story = author
        .send_file("POST", "fiction/stories", include_bytes!("../../crates/fiction/fixtures/manor.toml"))
        .expect(201);
    let game = reader.start("fiction", json!({"story": story["id"]}));
    author.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);

    reader.call("POST", "reports", json!({"kind": "story", "subject": story["id"]})).expect(204);
    admin.call("DELETE", &format!("admin/stories/{}", id(&story)), "").expect(204);
    reader.call("GET", &Client::path_of(&game), "").problem(404, "not_found");
}

#[test]
fn a_list_that_is_taken_down_leaves_the_shelf_unless_the_copy_there_has_other_phrases() {
    let server = Server::start();
    let owner = server.member("ada");
    let admin = server.admin();
    for (text, hint, copies_left) in [("ox", "It pulls", 0), ("yak", "", 1)] {
        let list = owner.call("POST", "hangman/lists", "word,hint\nox,It pulls").expect(201);
        admin.call("POST", &format!("admin/lists/{}/shelf", id(&list)), "").expect(200);
        let editor = Page::at(&owner, &format!("/hangman/lists/{}/edit", id(&list)));
        assert!(editor.send(&owner, "[name=text]", &[("name", "Mine"), ("word", text), ("hint", hint)]).says("Saved."));
        admin.call("DELETE", &format!("admin/lists/{}", id(&list)), "").expect(204);
        assert_eq!(admin.items("admin/lists").len(), copies_left, "{text}");
    }
}

#[test]
fn a_suspended_player_is_told_so_and_not_that_their_sign_in_has_ended() {
    let server = Server::start();
    let member = server.member("ada");
    let browser = server.anonymous().with_cookie(&member.token);
    let board = Page::post(&browser, "/hangman", &[]);
    server.admin().call("PATCH", "admin/players/ada", json!({"suspended": true})).expect(200);
    for page in [board.send(&browser, ".keyboard", &[("letter", "e")]), Page::at(&browser, "/account")] {
        assert!(page.reply.status == 403 && page.says("suspended"), "{}", page.reply.text);
    }
    browser.call("GET", "me", "").problem(403, "suspended");
}
