//! What whoever runs a site can decide about it.

use serde_json::json;

use crate::support::{Client, Database, PASSWORD, Page, Room, Server, together};
use crate::{column, id};

fn serve(flags: &[&str]) -> Server {
    Server::on(&Database::new(), flags)
}

#[test]
fn an_invitation_makes_as_many_accounts_as_it_has_uses_and_no_more() {
    let server = serve(&["--sign-ups", "invited"]);
    let admin = server.admin();
    let nobody = server.anonymous();
    let sign_up = |name: &str, code: &serde_json::Value| {
        nobody.call("POST", "users", json!({"name": name, "password": PASSWORD, "invitation": code}))
    };
    sign_up("ada", &json!(null)).problem(403, "invitation_needed");
    let invitation = admin.call("POST", "admin/invitations", json!({"uses": 3})).expect(201);
    sign_up("head", &invitation["code"]).problem(409, "name_taken");
    let form = Page::at(&nobody, invitation["url"].as_str().unwrap());
    let code = form.all("[name=invitation]").remove(0);
    form.send(&nobody, "[name=name]", &[("name", "ada"), ("password", PASSWORD), ("invitation", &code)]);
    assert_eq!(nobody.get("me")["name"], "ada");
    let statuses = together(5, |pupil| sign_up(&format!("pupil {pupil}"), &invitation["code"]).status);
    assert_eq!(statuses.iter().filter(|&&status| status == 201).count(), 2, "{statuses:?}");

    let old = admin.call("POST", "admin/invitations", json!({"days": 1})).expect(201);
    server.database.execute("UPDATE invitations SET expires_at = expires_at - 86400000");
    sign_up("late", &old["code"]).problem(403, "invitation_needed");
    assert!(Page::at(&nobody, old["url"].as_str().unwrap()).says("used up or too old"));
    assert_eq!(Page::at(&server.anonymous(), "/sign-up").reply.status, 200);
    assert_eq!(admin.items("admin/invitations").len(), 0);
}

#[test]
fn a_closed_site_takes_no_invitation_but_guests_play_and_admins_make_accounts() {
    let server = serve(&["--sign-ups", "closed"]);
    let admin = server.admin();
    let guest = server.guest();
    let code = admin.call("POST", "admin/invitations", "").expect(201)["code"].clone();
    guest.call("POST", "users", json!({"name": "ada", "password": PASSWORD, "invitation": code})).expect(403);
    guest.start("hangman", json!({}));
    assert!(!Page::at(&guest, "/").reply.text.contains("/sign-up"));
    assert!(!Page::at(&server.anonymous(), "/").says("Sign up"));
    server.anonymous().enter("tokens", admin.call("POST", "admin/players", json!({"name": "ada"})).expect(201));
}

#[test]
fn only_those_whom_the_site_allows_upload_and_host() {
    for (who, expected) in [("anyone", [201, 201, 201]), ("members", [403, 201, 201]), ("admins", [403, 403, 201])] {
        let server = serve(&["--uploads", who]);
        let players = [server.guest(), server.member("ada"), server.admin()];
        for (path, body) in [
            ("hangman/lists", "ox"),
            ("hangman/challenges", r#"{"phrase": "ox"}"#),
            ("hangman/rooms", r#"{"style": "race"}"#),
        ] {
            assert_eq!(players.each_ref().map(|it| it.call("POST", path, body).status), expected, "{who} {path}");
        }
        let story = include_str!("../../content/stories/lost-kite/story.toml");
        let statuses = players.each_ref().map(|it| it.call("POST", "fiction/stories", story).status);
        assert_eq!(statuses, [403, expected[1], 201], "{who}");
        assert_eq!(players.map(|it| Page::at(&it, "/hangman").says("Play with a class")), expected.map(|it| it == 201));
    }
}

#[test]
fn whoever_may_no_longer_upload_can_delete_their_list_and_is_not_offered_its_editor() {
    let before = Server::start();
    let owner = before.member("ada");
    let list = owner.call("POST", "hangman/lists", "ox").expect(201);
    let server = Server::on(&before.database, &["--uploads", "admins"]);
    let owner = server.client(&owner.token);
    let page = Page::at(&owner, &format!("/hangman/lists/{}/edit", id(&list)));
    assert!(page.says("admins") && page.all("textarea").is_empty());
    assert!(page.send(&owner, ".danger", &[]).says("Deleted"));
}

#[test]
fn a_nickname_that_only_looks_like_one_in_the_room_is_refused() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    let pupil = room.join(&server.guest(), "Rosa");
    let join = |who: &Client, nickname: &str| who.call("POST", &room.path("players"), json!({"nickname": nickname}));
    join(&server.guest(), "R\u{43e}sa").problem(409, "nickname_taken");
    assert!(join(&pupil, "rosa").status < 300);
    join(&server.guest(), "Rose").expect(201);
}

#[test]
fn a_name_that_only_looks_like_a_taken_one_is_refused_even_if_that_was_taken_before_looks_were_kept() {
    let before = Server::start();
    before.member("ada");
    before.member("bob");
    before.database.execute(
        "UPDATE players SET look = NULL, folded_look = NULL;
         UPDATE players SET name = '\u{430}da', name_key = '\u{430}da' WHERE name = 'bob'",
    );
    let server = Server::on(&before.database, &[]);
    server
        .anonymous()
        .call("POST", "users", json!({"name": "Ad\u{430}", "password": PASSWORD}))
        .problem(409, "name_taken");
    server.anonymous().enter("tokens", json!({"name": "\u{430}da", "password": PASSWORD}));
}

#[test]
fn a_site_has_its_own_name_and_does_without_a_game_or_its_boards_and_loses_nothing() {
    let whole = Server::start();
    let player = whole.member("ada");
    player.finish_invaders(&player.start("invaders", json!({})));
    player.finish_round(&player.start("hangman", json!({})));
    player.start("invaders", json!({}));
    let flags = ["--turn-off", "invaders, leaderboards", "--site-name", "St <Anne>'s", "--notice", "Closed & locked"];
    let server = Server::on(&whole.database, &flags);
    let player = server.client(&player.token);
    for path in ["invaders/sessions", "/invaders", "leaderboards/hangman", "/leaderboards", "/leaderboards/hangman"] {
        assert_eq!(player.call("GET", path, "").status, 404, "{path}");
    }
    player.call("POST", "invaders/sessions", "").expect(404);
    for page in ["/", "/scores", "/games", "/players/ada", "/privacy"].map(|path| Page::at(&player, path)) {
        assert_eq!([page.all(".brand"), page.all(".site-notice")], [["St <Anne>'s"], ["Closed & locked"]]);
        let links = page.attributes("a", "href");
        assert!(!links.iter().any(|it| it.starts_with("/invaders") || it.starts_with("/leaderboards")), "{links:?}");
    }
    assert_eq!(player.get("users/ada")["boards"], json!([]));
    assert_eq!(player.items("leaderboards").len(), 0);
    assert_eq!(player.get("me/export")["sessions"]["invaders"].as_array().unwrap().len(), 2);
    assert_eq!(column(&player.items("me/scores"), "game"), json!(["hangman", "invaders"]));
}

#[test]
fn a_full_site_takes_nothing_new_and_games_under_way_go_on() {
    let roomy = serve(&["--max-storage", "5MB"]);
    let player = roomy.guest();
    let game = player.hangman("ox");
    let long = String::from_iter(
        (0..70_000).map(|n| format!("phrase number {n:06}, drawn out to fill the file with words\n")),
    );
    player.call("POST", "hangman/lists", long).problem(409, "site_full");
    let full = Server::on(&roomy.database, &["--max-storage", "100 KB"]);
    let player = full.client(&player.token);
    for (path, body) in [("hangman/lists", "ox"), ("hangman/sessions", ""), ("hangman/rooms", r#"{"style": "race"}"#)] {
        player.call("POST", path, body).problem(409, "site_full");
    }
    assert_eq!(player.guess(&game, "ox")["round"]["outcome"], "won");
    let admin = roomy.admin();
    let pages = [&admin, &full.client(&admin.token)].map(|admin| Page::at(admin, "/admin"));
    assert!(pages[0].says("of at most 5.0 MB"));
    assert_eq!(pages.map(|page| page.says("The site is full")), [false, true]);
}

#[test]
fn a_deadline_is_typed_and_shown_in_the_sites_zone() {
    let server = serve(&["--time-zone", "asia/kolkata"]);
    let teacher = server.guest();
    let setup = Page::at(&teacher, "/hangman/rooms/new");
    assert!(setup.says("(Asia/Kolkata)") && setup.all("[name=offset]").is_empty());
    let day = setup.all("[name=closes_at]")[0][..10].to_owned();
    let room =
        setup.send(&teacher, "[name=closes_at]", &[("style", "homework"), ("closes_at", &format!("{day}T16:00"))]);
    assert!(room.all("time[data-set]")[0].ends_with("16:00 IST"), "{:?}", room.all("time"));
    assert_eq!(teacher.items("hangman/rooms")[0]["closes_at"], format!("{day}T10:30:00Z"));
}
