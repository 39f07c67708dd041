//! What admins can do, and that nobody else can.

use serde_json::{Value, json};

use crate::support::contract::DOCUMENT;
use crate::support::{Client, PASSWORD, Page, Room, Server};
use crate::{column, id};

const KITE: &str = include_str!("../../content/stories/lost-kite/story.toml");

fn sign_in(server: &Server, name: &str, password: &str) -> u16 {
    server.anonymous().call("POST", "tokens", json!({"name": name, "password": password})).status
}

/// A member who has a list, a story and a room. Their name, list and story have been reported.
struct Offender {
    rude: Client,
    list: String,
    story: String,
    code: String,
}

fn offender(server: &Server) -> Offender {
    let rude = server.member("Rude");
    rude.finish_round(&rude.start("hangman", json!({})));
    let upload = |path, file| id(&rude.call("POST", path, file).expect(201)).to_owned();
    let list = upload("hangman/lists?name=Filth", "ox\nyak");
    let story = upload("fiction/stories", KITE);
    let room = rude.call("POST", "hangman/rooms", json!({"style": "race"})).expect(201);
    let code = room["code"].as_str().unwrap().to_owned();
    for (kind, subject) in [("name", "rude"), ("list", &list), ("story", &story)] {
        server
            .anonymous()
            .call("POST", "reports", json!({"kind": kind, "subject": subject, "reason": "<b>Ugh"}))
            .expect(204);
    }
    Offender { rude, list, story, code }
}

#[test]
fn every_admin_route_and_page_is_refused_to_a_guest_and_to_a_member() {
    let server = Server::start();
    let admin = server.admin();
    let Offender { rude: member, .. } = offender(&server);
    let guest = server.guest();
    admin.call("POST", "admin/invitations", "").expect(201);
    let mut routes = Vec::new();
    for (path, methods) in DOCUMENT["paths"].as_object().unwrap().iter().filter(|(path, _)| path.contains("/admin/")) {
        let path = path.replace("{name}", "rude").replace("{id}", "1").replace("{code}", "1");
        routes.extend(methods.as_object().unwrap().keys().map(|method| (method.to_uppercase(), path.clone())));
    }
    let api_routes = routes.len();
    let mut waiting = vec!["/admin".to_owned()];
    while let Some(path) = waiting.pop() {
        let route = ("GET".to_owned(), path);
        if route.1.starts_with("/admin") && !routes.contains(&route) {
            let page = Page::at(&admin, &route.1);
            assert_eq!(page.reply.status, 200, "{route:?}");
            waiting.extend(page.attributes("a", "href"));
            routes.extend(page.attributes("form[method=post]", "action").into_iter().map(|it| ("POST".into(), it)));
            routes.push(route);
        }
    }
    assert!(api_routes >= 24 && routes.len() > api_routes + 25, "{routes:?}");
    for (method, path) in &routes {
        assert_eq!([&guest, &member].map(|it| it.call(method, path, "").status), [403; 2], "{method} {path}");
        let expected = if path.starts_with("/api") { 401 } else { 303 };
        assert_eq!(server.anonymous().call(method, path, "").status, expected, "{method} {path}");
    }
    assert_eq!(admin.items("admin/log").len(), 2);
}

#[test]
fn a_player_is_found_renamed_suspended_and_removed_and_the_log_says_by_whom() {
    let server = Server::start();
    let admin = server.admin();
    let Offender { rude, list, .. } = offender(&server);
    let game = admin.start("hangman", json!({"list": list}));
    let change = |name: &str, body: Value| admin.call("PATCH", &format!("admin/players/{name}"), body);
    let board = || column(&admin.items("leaderboards/hangman"), "name");
    assert_eq!(column(&admin.items("admin/players?q=UD"), "name"), json!(["Rude"]));
    change("rude", json!({"name": "h\u{435}ad"})).problem(409, "name_taken");
    change("rude", json!({"name": "Polite"})).expect(200);
    assert_eq!(board(), json!(["Polite"]));
    assert_eq!(rude.get("me")["name"], "Polite");
    assert_eq!(column(&admin.items("admin/reports"), "kind"), json!(["story", "list"]));

    change("polite", json!({"suspended": true})).expect(200);
    rude.call("GET", "me", "").problem(403, "suspended");
    assert_eq!(board(), json!([]));
    assert_eq!(sign_in(&server, "polite", PASSWORD), 403);
    assert!(Page::at(&rude.with_cookie(&rude.token), "/").says("account"));
    change("polite", json!({"suspended": false})).expect(200);
    assert_eq!(board(), json!(["Polite"]));
    assert_eq!(sign_in(&server, "polite", PASSWORD), 201);

    let score = admin.items("admin/players/polite/scores")[0]["id"].clone();
    admin.call("DELETE", &format!("admin/scores/{score}"), "").expect(204);
    assert_eq!(board(), json!([]));
    admin.call("DELETE", "admin/players/head", "").problem(409, "own_account");
    admin.call("DELETE", "admin/players/polite", "").expect(204);
    rude.call("GET", "me", "").expect(401);
    admin.call("GET", &Client::path_of(&game), "").expect(404);
    assert_eq!(admin.items("admin/reports").len(), 0);
    let log = admin.items("admin/log");
    assert_eq!(
        column(&log, "action"),
        json!(["Removed", "Took down a score", "Let back in", "Suspended", "Renamed", "Added an admin"])
    );
    assert_eq!(
        [&log[4]["admin"], &log[4]["subject"], &log[5]["admin"]],
        ["head", "Rude (~2) to Polite", "(command line)"]
    );
}

#[test]
fn a_guest_is_found_by_a_nickname_and_loses_it_in_a_teachers_results() {
    let server = Server::start();
    let admin = server.admin();
    let guest = server.guest();
    let list = admin.call("POST", "hangman/lists", "ox").expect(201)["id"].clone();
    guest.guess(&guest.start("hangman", json!({"list": list, "nickname": "Bum"})), "ox");
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    room.join(&guest, "Bum too");
    server.anonymous().call("POST", "reports", json!({"kind": "name", "subject": "bum"})).expect(204);
    assert!(Page::at(&admin, "/admin").follow(&admin, "bum").says("Bum"));
    assert!(Page::at(&admin, &format!("/admin/rooms/{}", room.code)).follow(&admin, "Bum too").says("A guest"));
    let path = format!("admin/players/{}", id(&admin.items("admin/players?q=bum")[0]));
    admin.call("PATCH", &path, json!({"admin": true})).problem(422, "invalid");
    assert_eq!(admin.call("PATCH", &path, json!({"name": "Mo"})).expect(200)["guest"], true);
    assert_eq!(admin.get(&format!("hangman/lists/{}/results", list.as_str().unwrap()))["players"][0]["name"], "Mo");
    assert_eq!(room.view(&room.host)["players"][0]["nickname"], "Mo");
    room.join(&server.guest(), "Jo");
    admin.call("PATCH", &path, json!({"name": "jo"})).expect(200);
    assert_eq!(room.view(&room.host)["players"][0]["nickname"], "Pupil 1");
    admin.call("PATCH", &path, json!({"name": "Mo"})).expect(200);
    admin.call("DELETE", "admin/players/Mo", "").expect(204);
    assert_eq!(room.view(&room.host)["players"][0]["nickname"], "Pupil 1");
    guest.call("GET", "me", "").expect(401);
}

#[test]
fn a_search_takes_either_case_of_any_alphabet_and_every_sign_as_itself() {
    let server = Server::start();
    let admin = server.admin();
    let owner = server.member("Élodie");
    let pupil = server.guest();
    let find = |kind: &str, text: &str, field: &str| {
        let query = String::from_iter(form_urlencoded::byte_serialize(text.as_bytes()));
        column(&admin.items(&format!("admin/{kind}?q={query}")), field)
    };
    let title = r"Übung [1]^*?.\ (50%_)";
    for name in [title, "Straße 12"] {
        let list = owner.call("POST", "hangman/lists", "ox").expect(201);
        owner.call("PATCH", &format!("hangman/lists/{}", id(&list)), json!({"name": name})).expect(200);
    }
    for text in ["üBUNG", "[1]", "^", "*", "?", ".", r"\", "(", "%", "_", title] {
        assert_eq!(find("lists", text, "title"), json!([title]), "{text}");
    }
    assert_eq!(
        [find("lists", "AßE 1", "owner"), find("players", "éLO", "name")],
        [json!(["Élodie"]), json!(["Élodie"])]
    );
    assert_eq!(find("lists", &"x".repeat(20_000), "title"), json!([]));

    for nickname in ["Дурак", "Mo"] {
        Room::open(&owner, "ox", json!({"style": "race"})).join(&pupil, nickname);
    }
    assert_eq!(["дУРАК", "mo"].map(|text| find("players", text, "nickname")), [json!(["Дурак"]), json!(["Mo"])]);
    let path = format!("admin/players/{}", id(&admin.items("admin/players?q=mo")[0]));
    admin.call("PATCH", &path, json!({"name": "Ivan"})).expect(200);
    assert_eq!(find("players", "дурак", "name"), json!([]));
}

#[test]
fn a_reset_ends_api_tokens_and_an_admin_can_end_them_without_one() {
    let server = Server::start();
    let admin = server.admin();
    let member = server.member("ada");
    let bot = member.enter("me/tokens", json!({"name": "bot"}));
    let password = admin.call("POST", "admin/players/ada/password", "").expect(200)["password"].clone();
    assert_eq!([&member, &bot].map(|it| it.call("GET", "me", "").status), [401, 401]);
    assert_eq!([PASSWORD, password.as_str().unwrap()].map(|it| sign_in(&server, "ada", it)), [401, 201]);

    let bot = server.anonymous().enter("tokens", json!({"name": "ada", "password": password}));
    bot.get("me");
    admin.call("DELETE", "admin/players/ada/tokens", "").expect(204);
    bot.call("GET", "me", "").expect(401);
}

#[test]
fn what_is_taken_down_goes_with_its_reports_and_the_games_on_it() {
    let server = Server::start();
    let admin = server.admin();
    let pupil = server.guest();
    let Offender { rude, list, story, code: room } = offender(&server);
    let games = [pupil.start("hangman", json!({"list": list})), pupil.start("fiction", json!({"story": story}))];
    pupil.finish_round(&games[0]);
    // The upload is a copy of a built-in story, whose readers are not to be disturbed.
    let kite = pupil.start("fiction", json!({"story": "lost-kite"}));
    assert_eq!(column(&admin.items("admin/lists?q=rud"), "title"), json!(["Filth"]));
    assert_eq!(admin.call("GET", &format!("fiction/stories/{story}/story.toml"), "").text, KITE);
    admin.call("POST", &format!("admin/lists/{list}/shelf"), "").expect(200);
    for path in [format!("lists/{list}"), format!("stories/{story}"), format!("rooms/{}", room.to_lowercase())] {
        admin.call("DELETE", &format!("admin/{path}"), "").expect(204);
        admin.call("DELETE", &format!("admin/{path}"), "").expect(404);
    }
    admin.call("DELETE", "admin/lists/everything", "").expect(404);
    assert_eq!(admin.items("admin/lists").len(), 0);
    pupil.call("GET", &Client::path_of(&games[0]), "").expect(404);
    pupil.say(&kite, "look");
    assert_eq!(pupil.items("me/scores")[0]["title"], "Hangman, a deleted upload");
    rude.call("GET", &Room { host: rude.clone(), code: room }.path(""), "").expect(404);
    assert_eq!(column(&admin.items("admin/reports"), "kind"), json!(["name"]));
}

#[test]
fn what_its_owner_has_deleted_can_be_reported_and_taken_down_while_it_is_played() {
    for is_owner_removed in [false, true] {
        let server = Server::start();
        let admin = server.admin();
        let pupil = server.guest();
        let Offender { rude, list, .. } = offender(&server);
        let story = rude.call("POST", "fiction/stories", format!("{KITE}# Not the built-in one.")).expect(201);
        let uploads = [("hangman", "list", "lists", &*list), ("fiction", "story", "stories", id(&story))];
        let games = uploads.map(|(game, kind, kinds, upload)| {
            let started = pupil.start(game, json!({kind: upload}));
            rude.call("DELETE", &format!("{game}/{kinds}/{upload}"), "").expect(204);
            pupil.call("POST", "reports", json!({"kind": kind, "subject": upload})).expect(204);
            let found = &admin.items(&format!("admin/{kinds}?q={upload}"))[0];
            assert_eq!(found["deleted"], true);
            assert_eq!(found["owner"], "Rude");
            assert!(Page::at(&admin, &format!("/admin/{kinds}")).says("still being played"));
            admin.call("POST", &format!("admin/{kinds}/{upload}/shelf"), "").expect(404);
            if !is_owner_removed {
                admin.call("DELETE", &format!("admin/{kinds}/{upload}"), "").expect(204);
            }
            Client::path_of(&started)
        });
        if is_owner_removed {
            admin.call("DELETE", "admin/players/rude", "").expect(204);
        }
        assert_eq!(games.map(|game| pupil.call("GET", &game, "").status), [404; 2]);
        assert_eq!(admin.items("admin/lists").len(), 0);
        assert!(!column(&admin.items("admin/log"), "action").to_string().contains("Shelved"));
    }
}

#[test]
fn a_players_page_leads_to_their_own_uploads_and_nobody_elses() {
    let server = Server::start();
    let admin = server.admin();
    server.member("Ru");
    offender(&server);
    let has_filth = |name| Page::at(&admin, &format!("/admin/players/{name}")).follow(&admin, "lists").says("Filth");
    assert_eq!(["ru", "rude"].map(has_filth), [false, true]);
}

#[test]
fn the_shelf_keeps_a_copy_that_its_owner_cannot_change_and_that_is_unranked() {
    let server = Server::start();
    let admin = server.admin();
    let pupil = server.guest();
    let Offender { rude: owner, list, story, .. } = offender(&server);
    let shelve = |path: String| admin.call("POST", &format!("admin/{path}/shelf"), "").expect(200)["id"].clone();
    let copies = [shelve(format!("lists/{list}")), shelve(format!("stories/{story}"))];
    assert_eq!(shelve(format!("lists/{list}")), copies[0]);
    owner.call("DELETE", "me", json!({"password": PASSWORD})).expect(204);
    assert_eq!(["hangman/lists", "fiction/stories"].map(|it| pupil.items(it).pop().unwrap()["id"].clone()), copies);
    assert!(Page::at(&pupil, "/hangman").says("Filth"));
    pupil.finish_round(&pupil.start("hangman", json!({"list": copies[0]})));
    assert_eq!(pupil.items("me/scores")[0]["ranked"], false);
    pupil.say(&pupil.start("fiction", json!({"story": copies[1]})), "look");
}

#[test]
fn a_pupil_reports_a_list_and_an_admin_deals_with_it_without_a_script() {
    let server = Server::start();
    let admin = server.admin();
    let pupil = server.anonymous();
    let Offender { list, .. } = offender(&server);
    let form = Page::at(&pupil, &format!("/hangman/play/{list}")).follow(&pupil, "Report this");
    assert!(form.send(&pupil, "textarea", &[("reason", "Second\r\nphrase")]).says("Your report has been sent"));
    let reports = Page::at(&admin, "/").follow(&admin, "Admin");
    assert!(reports.says("Second phrase") && reports.says("<b>Ugh"));
    let found = reports.follow(&admin, "Filth");
    assert!(found.follow(&admin, "Filth").says("yak"));
    assert!(found.send(&admin, ".danger", &[]).says("Deleted"));
    assert!(!Page::at(&admin, "/admin").says("Filth"));

    let player = Page::at(&admin, "/admin").follow(&admin, "Rude");
    assert!(player.send(&admin, "[name=name]", &[("name", "head")]).says("is taken"));
    let password = player.send(&admin, "[action$=password]", &[]).all("#to-copy").remove(0);
    assert_eq!(sign_in(&server, "rude", &password), 201);
    assert!(player.send(&admin, "[name=suspended]", &[("suspended", "true")]).says("Suspended"));
}

#[test]
fn a_suspended_pupil_is_told_so_and_the_command_that_removes_them_takes_their_nickname() {
    let server = Server::start();
    let admin = server.admin();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    let pupil = room.join(&server.member("Rude"), "Bum");
    let seat = || Page::at(&pupil.with_cookie(&pupil.token), &format!("/join/{}?seated", room.code));
    admin.call("PATCH", "admin/players/rude", json!({"suspended": true})).expect(200);
    assert_eq!(["has been suspended", "Your teacher has removed"].map(|words| seat().says(words)), [true, false]);
    server.command(&["players", "remove", "rude"]);
    assert_eq!(room.view(&room.host)["players"][0]["nickname"], "Pupil 1");
    assert!(seat().says("You no longer have a seat"));
}
