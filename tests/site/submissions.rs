//! Stories that are handed in, through the API, the pages and the command line.

use serde_json::{Value, json};

use crate::support::{Class, Client, Database, Page, Server, column, id, parlour_in, text};

const KITE: &str = include_str!("../../content/stories/lost-kite/story.toml");
const DEMO: &str = include_str!("../../content/stories/lost-kite/demo.txt");
const ONE_ROOM: &str = r#"title = "Cell"
start = "cell"
places.cell.description = "Bare."
rules = [{ on = "wait", do = "win", say = "Free." }]"#;

/// Gives the id of the pupil's own story, and the submission.
fn hand_in(pupil: &Client, assignment: &str, source: &str, walkthrough: &str) -> (String, Value) {
    let story = pupil.call("POST", "fiction/stories", source).expect(201);
    let body = json!({"story": story["id"], "walkthrough": Vec::from_iter(walkthrough.lines())});
    (id(&story).to_owned(), pupil.call("PUT", &format!("{assignment}/submission"), body).expect(200))
}

fn copy_path(submission: &Value) -> String {
    format!("fiction/stories/{}", submission["story"].as_str().unwrap())
}

#[test]
fn the_rubric_tells_real_work_from_one_room_and_the_teachers_mark_reaches_the_pupil() {
    let server = Server::start();
    let class = Class::make(&server.member("wood"), "9C", &["Ana", "Ben", "Cy", "Di"]);
    let [ana, ben, cy, _] = &class.pupils[..] else { panic!() };
    let assignment = class.assign(json!({"kind": "story", "brief": "A rescue.", "out_of": 20}));
    let rubric = json!({"places": 6, "obstacles": 2, "items": 2});
    assert_eq!(
        ana.client.get(&format!("{assignment}/brief")),
        json!({"brief": "A rescue.", "rubric": rubric, "out_of": 20})
    );
    hand_in(&ana.client, &assignment, KITE, DEMO);
    hand_in(&ben.client, &assignment, ONE_ROOM, "wait");
    hand_in(&cy.client, &assignment, KITE, "north\nnorth\nup");

    let table = class.teacher.items(&format!("{assignment}/submissions"));
    assert_eq!(column(&table, "walkthrough_wins"), json!([true, true, false]));
    assert_eq!(column(&table, "meets_rubric"), json!([true, false, false]));
    assert_eq!(column(table[0]["obstacles"].as_array().unwrap(), "items"), json!([["axe"], ["bag of corn"]]));
    let stumble = &table[2]["walkthrough"]["stumble"];
    assert_eq!((&stumble["number"], &stumble["place"]), (&json!(2), &json!("Stream bank")));

    let anas = format!("{assignment}/submissions/{}", ana.id);
    class.teacher.call("PATCH", &anas, json!({"mark": 21})).problem(422, "invalid");
    ana.client.call("PATCH", &anas, json!({"mark": 20})).problem(403, "not_for_pupils");
    class.teacher.call("PATCH", &anas, json!({"mark": 18, "comment": "A fine goose."})).expect(200);
    let task = &ana.client.items("me/assignments")[0];
    assert_eq!((&task["mark"], &task["comment"]), (&json!(18), &json!("A fine goose.")));
    assert!(Page::at(&ana.client, &format!("/{assignment}")).says("A fine goose."));

    class.teacher.send_form(&format!("/{assignment}"), &[("action", "close")]);
    let gradebook = class.teacher.call("GET", &class.path("gradebook.csv"), "").text;
    assert!(["Ana,18", "Ben,to mark", "Di,missing"].iter().all(|row| gradebook.contains(row)), "{gradebook}");
    let late = json!({"story": ben.client.items("fiction/stories").pop().unwrap()["id"], "walkthrough": []});
    ben.client.call("PUT", &format!("{assignment}/submission"), late).problem(409, "finished");
}

#[test]
fn the_copy_is_beyond_its_authors_reach_and_is_the_classs_only_once_it_is_shelved() {
    let server = Server::start();
    let class = Class::make(&server.member("wood"), "9C", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { panic!() };
    let assignment = class.assign(json!({"kind": "story"}));
    let (own, first) = hand_in(&ana.client, &assignment, ONE_ROOM, "wait");
    let copy = copy_path(&first);
    ana.client.call("PUT", &format!("fiction/stories/{own}"), KITE).expect(200);
    let borrowed = json!({"story": own, "walkthrough": []});
    ben.client.call("PUT", &format!("{assignment}/submission"), borrowed).problem(404, "not_found");
    ana.client.call("DELETE", &format!("fiction/stories/{own}"), "").expect(204);
    ana.client.call("DELETE", &copy, "").expect(404);
    ana.client.call("PUT", &copy, KITE).expect(404);
    assert_eq!(class.teacher.call("GET", &format!("{copy}/story.toml"), "").text, ONE_ROOM);
    assert_eq!(ana.client.get("me/export")["submissions"][0]["source"], ONE_ROOM);

    ben.client.call("GET", &copy, "").expect(404);
    let change = json!({"mark": 3, "shelved": true});
    class.teacher.call("PATCH", &format!("{assignment}/submissions/{}", ana.id), change).expect(200);
    assert_eq!(Page::at(&ben.client, "/fiction").all("#class-shelf a"), ["Cell"]);
    let game = ben.client.start("fiction", json!({"story": first["story"]}));
    ben.client.call("GET", &format!("{copy}/story.toml"), "").expect(404);
    server.member("stranger").call("GET", &copy, "").expect(404);

    let (_, second) = hand_in(&ana.client, &assignment, KITE, DEMO);
    assert_eq!(
        [&second["shelved"], &second["mark"], &second["marked_earlier"]],
        [&json!(false), &json!(3), &json!(true)]
    );
    ben.client.call("GET", &copy_path(&second), "").expect(404);
    let other = Class::make(&class.teacher, "10C", &[]);
    class.teacher.call("PATCH", &class.pupil_path(ana), json!({"class": other.id})).expect(200);
    let is_still_flagged = |change: Value| {
        let path = format!("{assignment}/submissions/{}", ana.id);
        class.teacher.call("PATCH", &path, change).expect(200)["marked_earlier"] == true
    };
    assert!(is_still_flagged(json!({"comment": "I will read it."})) && !is_still_flagged(json!({"mark": 3})));
    assert_eq!(ben.client.say(&game, "wait")["outcome"], "won");
    class.teacher.call("DELETE", &assignment, "").expect(204);
    assert_eq!(server.database.count("stories WHERE assignment IS NOT NULL"), 0);
}

#[test]
fn without_javascript_a_pupil_hands_in_from_the_editor_and_two_teachers_mark_at_once() {
    let server = Server::start();
    let class = Class::make(&server.member("wood"), "9C", &["Ana", "Ben"]);
    let [ana, ben] = &class.pupils[..] else { panic!() };
    let teacher = &class.teacher;
    let form = Page::at(teacher, &class.page("")).follow(teacher, "Set a story");
    let set = form.send(teacher, "#set", &[("text", "A <b>rescue</b>."), ("places", "7"), ("out_of", "10")]);
    let assignment = &set.path[1..];
    let brief = Page::at(&ana.client, &set.path);
    assert_eq!(brief.all("#brief"), ["A <b>rescue</b>."]);
    let editor = brief.follow(&ana.client, "Write a new story");
    let checked = editor.send(&ana.client, "#writing", &[("action", "check"), ("text", KITE), ("walkthrough", "n\nn")]);
    assert!(checked.all(".rubric .unmet") == ["Not yet: A walkthrough that wins"] && checked.says("7 of 7"));
    let button = checked.all("[name=hand_in]");
    let saved =
        checked.send(&ana.client, "#writing", &[("hand_in", &button[0]), ("text", KITE), ("walkthrough", DEMO)]);
    assert!(saved.says("saved and handed in") && saved.all("[name=walkthrough]") == [DEMO.trim()]);
    hand_in(&ben.client, assignment, ONE_ROOM, "wait");

    let table = set.follow(teacher, "Read and mark");
    assert!(table.says("The goose spreads its wings") && table.says("Short of the rubric"));
    let work = table.follow(teacher, "Transcript");
    assert!(work.says("You tuck the kite under your arm") && work.all("#source li").len() == KITE.lines().count());
    let mark_of = |pupil: i64| format!("mark_{pupil}");
    assert_eq!(table.send(teacher, "#save", &[(&mark_of(ana.id), "11")]).reply.status, 422);
    table.send(teacher, "#save", &[(&mark_of(ana.id), "9")]);
    table.send(teacher, "#save", &[(&mark_of(ben.id), "2")]);
    assert_eq!(class.marks(), json!([[9], [2]]));
}

#[test]
fn the_command_checks_a_folder_of_stories_with_their_walkthroughs() {
    let scratch = Database::sqlite();
    let demo_from_windows: Vec<u8> =
        format!("\u{feff}{}", DEMO.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, source, demo) in [("ana", KITE, &demo_from_windows[..]), ("ben", KITE, b"n\nn"), ("cy", "title =", b"")]
    {
        let folder = scratch.file("class").join(name);
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("story.toml"), source).unwrap();
        std::fs::write(folder.join("demo.txt"), demo).unwrap();
    }
    let check = |arguments: &[&str]| parlour_in(scratch.folder.path(), &[&["story", "check"], arguments].concat(), "");
    let all = check(&["class", "--walkthrough", "demo.txt", "--json"]);
    let stories: Vec<Value> = serde_json::from_slice(&all.stdout).unwrap();
    assert_eq!((all.status.code(), column(&stories, "passed")), (Some(1), json!([true, false, false])));
    assert_eq!(stories[1]["counts"], json!({"places": 7, "obstacles": 2, "items": 2}));

    assert!(check(&["class/ana", "class/ben/story.toml"]).status.success());
    assert!(!check(&["class/ana", "--rubric", "8,2,2"]).status.success());
    let failed = check(&["class/ben", "--walkthrough", "demo.txt"]);
    assert!(!failed.status.success() && text(&failed.stdout).contains("command 2, “n”, in Stream bank"), "{failed:?}");
}
