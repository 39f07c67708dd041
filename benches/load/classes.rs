//! What a teacher reads after a year's marks, in one school and with ten stored.

use std::time::Instant;

use serde_json::json;

use crate::percentile;
use crate::support::{Class, Server, numbers};

const CLASSES: usize = 40;
const PUPILS: usize = 35;
const ASSIGNMENTS: usize = 120;
const WORDS: usize = 10;
const SAMPLES: usize = 50;

/// Gives the path of a request about a class.
type PathIn<'a> = &'a dyn Fn(&Class) -> String;

/// Makes a school's classes through the API, each with a teacher of its own.
fn enrol_school(server: &Server, school: usize) -> Vec<Class> {
    let names: Vec<_> = (0..PUPILS).map(|number| format!("Pupil {number}")).collect();
    let mut classes = Vec::new();
    for number in 0..CLASSES {
        let class = Class::make(&server.member(&format!("teacher {school} {number}")), "4B", &[]);
        class.teacher.call("POST", &class.path("pupils"), json!({"names": names})).expect(201);
        classes.push(class);
    }
    classes
}

/// Gives every class that has no work yet a year of it. The rows go in week by week, as they would in life, so that no
/// class's rows lie together.
fn store_a_year(server: &Server) {
    let last = server.database.number("SELECT COALESCE(MAX(number), 0) FROM assignments");
    let weeks = format!("({} SELECT n FROM numbers) weeks", numbers(ASSIGNMENTS));
    let places = format!("({} SELECT n FROM numbers) places", numbers(WORDS));
    server.database.execute(&format!(
        "INSERT INTO assignments (id, class_id, kind, title, language, is_live, is_for_all, out_of, created_at,
             opens_at, closes_at)
         SELECT id || n, id, 'hangman', 'Spellings ' || n, 'en', 0, 1, {WORDS}, 0,
             1700000000000 + CAST(n AS BIGINT) * 200000000, 1700100000000 + CAST(n AS BIGINT) * 200000000
         FROM classes, {weeks} WHERE id NOT IN (SELECT class_id FROM assignments) ORDER BY n, id;
         INSERT INTO assignment_words (assignment, place, word)
         SELECT number, n, 'word ' || n || title FROM assignments, {places} WHERE number > {last};
         INSERT INTO marks (assignment, player_id, status, mark)
         SELECT number, players.id, 2, (number + players.id) % {WORDS} FROM assignments JOIN players USING (class_id)
         WHERE number > {last} ORDER BY number;
         INSERT INTO answers (assignment, place, player_id, typed, correct, answered_at)
         SELECT assignment, n, player_id, 'e a r t s n', CASE WHEN n <= mark THEN 1 ELSE 0 END, 1700000000000
         FROM marks, {places} WHERE assignment > {last} ORDER BY assignment, n"
    ));
}

/// Each request is for another class, so that little of it is in the database's cache.
fn measure(school: &[Class]) {
    let first_pupil = |class: &Class| class.teacher.get(&class.path(""))["pupils"][0]["id"].clone();
    let pupils_page = |class: &Class| class.page(&format!("pupils/{}", first_pupil(class)));
    let requests: [(&str, PathIn); 4] = [
        ("the gradebook", &|class| class.page("gradebook")),
        ("its CSV", &|class| class.path("gradebook.csv")),
        ("a pupil's page", &pupils_page),
        ("the hardest words", &|class| class.page("words")),
    ];
    for (name, path_in) in requests {
        let mut times = Vec::new();
        for class in school.iter().cycle().take(SAMPLES) {
            let path = path_in(class);
            let start = Instant::now();
            assert_eq!(class.teacher.call("GET", &path, "").status, 200);
            times.push(start.elapsed());
        }
        println!(
            "  {name}: median {:.1} ms, longest {:.1} ms",
            percentile(&mut times, 50),
            percentile(&mut times, 100)
        );
    }
}

pub fn run() {
    let server = Server::without_limits();
    let school = enrol_school(&server, 0);
    store_a_year(&server);
    println!("A school with {} answers", server.database.count("answers"));
    measure(&school);
    for number in 1..10 {
        enrol_school(&server, number);
    }
    store_a_year(&server);
    println!("Ten schools with {} answers", server.database.count("answers"));
    measure(&school);
}
