//! What everyone who does not teach a class can reach of it.

use serde_json::{Value, json};

use crate::support::{Assignment, Class, Client, Page, Reply, Room, Server};
use crate::{column, id};

/// A class with some marks, and one of each kind of person who might ask about it.
struct School {
    server: Server,
    class: Class,
    homework: Assignment,
    guest: Client,
    other_class: Class,
}

impl School {
    fn new() -> Self {
        let server = Server::start();
        let class = Class::make(&server.member("ada"), "Wrens", &["Quentin", "Ben"]);
        let homework = class.set(json!({"title": "Week 1", "pupils": [class.pupils[0].id]}));
        homework.complete(&class.pupils[0].client, &["ox"]);
        let other_class = Class::make(&server.member("bob"), "Owls", &["Cy"]);
        Self { guest: server.guest(), server, class, homework, other_class }
    }

    fn quentin(&self) -> &Client {
        &self.class.pupils[0].client
    }

    fn classmate(&self) -> &Client {
        &self.class.pupils[1].client
    }

    fn outsiders(&self) -> [(&str, &Client); 3] {
        [
            ("a guest", &self.guest),
            ("another class's pupil", &self.other_class.pupils[0].client),
            ("another class's teacher", &self.other_class.teacher),
        ]
    }

    /// Every route under `/classes/{id}` and `/assignments/{id}` that the OpenAPI document has, with its example.
    fn routes(&self) -> Vec<(String, String, Value)> {
        let document = self.server.anonymous().get("/api/openapi.json");
        let mut routes = Vec::new();
        for (pattern, operations) in document["paths"].as_object().unwrap() {
            let path = pattern
                .trim_start_matches("/api/v1")
                .replace("classes/{id}", &self.class.path(""))
                .replace("assignments/{id}", &self.homework.path())
                .replace("{pupil}", &self.class.pupils[0].id.to_string())
                .replace("{name}", "ada");
            if !path.contains(&self.class.id) && !path.contains(&self.homework.id) {
                continue;
            }
            for (method, operation) in operations.as_object().unwrap() {
                let schema = &operation["requestBody"]["content"]["application/json"]["schema"]["$ref"];
                let schema = schema.as_str().and_then(|link| document.pointer(&link[1..])).unwrap_or(&Value::Null);
                let example = [&schema["example"], &schema["examples"][0]].into_iter().find(|it| it.is_object());
                routes.push((method.to_uppercase(), path[1..].to_owned(), example.cloned().unwrap_or(json!({}))));
            }
        }
        routes
    }

    /// Every page that is a teacher's, each with its method.
    fn pages(&self) -> Vec<(&str, String)> {
        let pupil = format!("pupils/{}", self.class.pupils[0].id);
        let shown = ["", "pupils", &pupil, "cards", "gradebook", "words", "practice", "settings"];
        let posted = ["pupils", "pupils/new", &pupil, "words/list", "settings"];
        let mut pages = Vec::from_iter(shown.map(|part| ("GET", self.class.page(part))));
        pages.extend(posted.map(|part| ("POST", self.class.page(part))));
        let setting = format!("/hangman/assignments/new?class={}", self.class.id);
        for method in ["GET", "POST"] {
            pages.extend([(method, self.homework.page()), (method, setting.clone())]);
        }
        pages
    }

    /// All that its teacher can read of the class.
    fn snapshot(&self) -> Value {
        self.class.teacher.get("me/export")["classes"].clone()
    }
}

#[track_caller]
fn assert_refused(reply: &Reply, status: u16, attempt: &str) {
    assert_eq!(reply.status, status, "{attempt}: {}", reply.text);
    assert!(!reply.text.contains("Quentin") && !reply.text.contains("Week 1"), "{attempt}");
}

#[test]
fn every_route_of_a_class_refuses_whoever_does_not_teach_it_and_changes_nothing() {
    let school = School::new();
    let before = school.snapshot();
    let routes = school.routes();
    assert!(routes.len() >= 24, "{routes:#?}");
    for (method, path, body) in routes {
        let attempt = |who: &str, client: &Client, status| {
            assert_refused(&client.call(&method, &path, &body), status, &format!("{who}: {method} {path}"));
        };
        let is_for_admins = path.starts_with("admin/");
        attempt("a stranger", &school.server.anonymous(), 401);
        for (who, outsider) in school.outsiders() {
            attempt(who, outsider, if is_for_admins { 403 } else { 404 });
        }
        let status = match path.rsplit('/').next() {
            Some("boards") => 200,
            // These are a pupil's own routes, for other kinds of assignment.
            Some("brief" | "submission" | "entries") => 404,
            _ => 403,
        };
        attempt("a classmate", school.classmate(), status);
    }
    assert_eq!(school.snapshot(), before);
}

#[test]
fn every_page_of_a_class_refuses_whoever_does_not_teach_it_and_changes_nothing() {
    let school = School::new();
    let before = school.snapshot();
    let quentin = school.class.pupils[0].id.to_string();
    let fields = [("action", "delete"), ("class", &school.class.id), ("pupil", &quentin), ("text", "ox")];
    for (method, path) in school.pages() {
        let ask = |client: &Client| {
            let browser = client.with_cookie(&client.token);
            if method == "GET" { browser.call(method, &path, "") } else { browser.send_form(&path, &fields) }
        };
        let stranger = school.server.anonymous();
        let way_in = Page::after(&stranger, &path, ask(&stranger));
        assert!(!way_in.all("[name=password]").is_empty(), "a stranger: {method} {path}");
        for (who, outsider) in school.outsiders() {
            assert_refused(&ask(outsider), 404, &format!("{who}: {method} {path}"));
        }
        assert_refused(&ask(school.classmate()), 403, &format!("a classmate: {method} {path}"));
        if method == "GET" {
            assert_eq!(ask(&school.class.teacher).status, 200, "{path}");
        }
    }
    let admins_page = format!("/admin{}", school.class.page(""));
    for (who, outsider) in school.outsiders() {
        assert_refused(&outsider.call("GET", &school.class.page("boards"), ""), 404, who);
        assert_refused(&outsider.call("GET", &admins_page, ""), 403, who);
        assert_refused(&outsider.send_form(&admins_page, &[("teacher", "bob")]), 403, who);
    }
    assert_eq!(school.snapshot(), before);
}

#[test]
fn a_classs_room_does_not_exist_for_anyone_whom_it_is_not_set_for() {
    let school = School::new();
    let room = &school.homework.room;
    let link = room.view(&room.host)["url"].as_str().unwrap().to_owned();
    for (who, client) in school.outsiders().into_iter().chain([("a classmate", school.classmate())]) {
        for part in ["", "results", "results.csv", "events"] {
            assert_refused(&client.call("GET", &room.path(part), ""), 404, who);
        }
        assert_refused(&room.send(client, "players", json!({"nickname": "Quentin"})), 404, who);
        assert_refused(&client.send_form(&format!("/{}", room.path("deadline")), &[]), 404, who);
        for path in [link.clone(), format!("/join/{}/1", room.code), format!("/{}", room.path(""))] {
            let page = Page::at(client, &path);
            assert!(!page.reply.text.contains("Quentin") && !page.says("Week 1"), "{who}: {path}");
        }
    }
    assert!(Page::at(&school.server.anonymous(), &link).says("Use your card"));
    school.quentin().call("GET", &room.path("results"), "").expect(403);
}

#[test]
fn only_an_account_makes_a_class_and_each_sees_only_their_own() {
    let school = School::new();
    let make = |client: &Client| client.call("POST", "classes", json!({"name": "Mine"}));
    make(&school.server.anonymous()).expect(401);
    make(&school.guest).problem(403, "account_needed");
    make(school.quentin()).problem(403, "not_for_pupils");
    assert_eq!(school.quentin().send_form("/classes/new", &[("name", "Mine")]).status, 403);
    assert_eq!(school.quentin().call("GET", "/classes", "").status, 403);
    assert_eq!(column(&school.other_class.teacher.items("classes"), "name"), json!(["Owls"]));
    for client in [&school.guest, school.classmate(), &school.other_class.pupils[0].client] {
        assert_eq!([client.items("classes").len(), client.items("me/assignments").len()], [0, 0]);
    }
    assert_eq!(column(school.quentin().get(&school.homework.path())["pupils"].as_array().unwrap(), "mark"), json!([2]));
}

#[test]
fn what_a_pupil_makes_is_seen_only_within_the_class() {
    let school = School::new();
    let quentin = school.quentin();
    let list = quentin.call("POST", "hangman/lists", "ox").expect(201);
    let story = include_str!("../../content/stories/lost-kite/story.toml");
    let story = quentin.call("POST", "fiction/stories", story).expect(201);
    let flight = quentin.finish_invaders(&quentin.start("invaders", json!({})));
    let broadcast = quentin.send(&quentin.start("invaders", json!({})), "broadcast", json!({})).expect(201);
    let invitation = quentin.start("invaders", json!({"online": true}))["invitation"].clone();
    let room = Room::open(quentin, "ox", json!({"style": "race"}));
    let readings = [
        format!("hangman/lists/{}", id(&list)),
        format!("/hangman/play/{}", id(&list)),
        format!("fiction/stories/{}", id(&story)),
        format!("/fiction/stories/{}", id(&story)),
        format!("/invaders/replays/{}", id(&flight)),
        format!("invaders/broadcasts/{}", id(&broadcast)),
        format!("/invaders/join/{}", invitation.as_str().unwrap()),
    ];
    let uses = [
        ("hangman/sessions".to_owned(), json!({"list": list["id"]})),
        ("fiction/sessions".to_owned(), json!({"story": story["id"]})),
        (room.path("players"), json!({"nickname": "Mo"})),
    ];
    let stranger = school.server.anonymous();
    for path in &readings {
        for (who, outsider) in school.outsiders().into_iter().chain([("a stranger", &stranger)]) {
            assert_refused(&outsider.call("GET", path, ""), 404, &format!("{who}: {path}"));
        }
        for insider in [school.classmate(), &school.class.teacher] {
            assert_eq!(insider.call("GET", path, "").status, 200, "{path}");
        }
    }
    for (path, body) in &uses {
        for (who, outsider) in school.outsiders() {
            assert_refused(&outsider.call("POST", path, body), 404, &format!("{who}: {path}"));
        }
        school.classmate().call("POST", path, body).expect(201);
    }
}

#[test]
fn only_their_own_class_learns_the_name_of_a_pupil_who_plays_a_list() {
    let school = School::new();
    let quentin = school.quentin();
    let seen_by = |owner: &Client| {
        let list = owner.call("POST", "hangman/lists", "ox").expect(201);
        quentin.guess(&quentin.start("hangman", json!({"list": list["id"]})), "ox");
        let offered = Page::at(quentin, &format!("/hangman/play/{}", id(&list))).attributes("[name=nickname]", "value");
        let results = owner.get(&format!("hangman/lists/{}/results", id(&list)));
        [json!(offered[0]), results["players"][0]["name"].clone()]
    };
    for insider in [school.classmate(), &school.class.teacher] {
        assert_eq!(seen_by(insider), ["Quentin", "Quentin"]);
    }
    for outsider in [school.server.guest(), school.server.member("eve")] {
        assert_eq!(seen_by(&outsider), ["", "A pupil"]);
    }
}

#[test]
fn a_pupil_is_on_the_classs_boards_until_they_are_turned_off_and_on_no_public_one() {
    let school = School::new();
    let quentin = school.quentin();
    let score = quentin.finish_invaders(&quentin.start("invaders", json!({})))["score"].clone();
    assert_eq!(quentin.items("me/scores")[0]["max_score"], score);
    let stranger = school.server.anonymous();
    assert_eq!(stranger.items("leaderboards/invaders-bots").len(), 0);
    assert_refused(&stranger.call("GET", "players/quentin", ""), 404, "a profile");

    let boards = school.classmate().items(&school.class.path("boards"));
    let bots = boards.iter().find(|board| board["id"] == "invaders-bots").unwrap();
    assert_eq!(bots["places"], json!([{"rank": 1, "name": "Quentin", "score": score, "is_own": false}]));
    assert!(Page::at(school.classmate(), "/").follow(school.classmate(), "Class boards").says("Quentin"));
    school.class.teacher.call("PATCH", &school.class.path(""), json!({"boards": false})).expect(200);
    school.classmate().call("GET", &school.class.path("boards"), "").expect(404);
    assert!(!Page::at(school.classmate(), "/").says("Class boards"));
}
