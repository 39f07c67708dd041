//! How long a class and its pupils are kept.

use serde_json::json;

use super::TestSite;
use super::class::Class;
use super::client::PASSWORD;
use crate::base::clock::DAY;

#[test]
fn a_class_keeps_its_pupils_and_its_work_for_years_until_400_days_after_it_is_archived() {
    let site = TestSite::start();
    let mut class = Class::make(&site.member("ada"), "4B", &["Ana", "Never came"]);
    let homework = class.set(json!({}));
    homework.complete(&class.pupils[0].client, &["ox"]);
    let sign_in = || site.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));

    site.pass(900 * DAY);
    class.teacher = sign_in();
    assert_eq!(class.marks(), json!([[2], [null]]));
    class.teacher.get(&homework.room.path("results"));
    site.anonymous().enter("tokens", json!({"card": class.pupils[1].card}));

    class.teacher.call("PATCH", &class.path(""), json!({"archived": true})).expect(200);
    site.pass(399 * DAY);
    assert_eq!(sign_in().items("classes").len(), 1);
    site.pass(2 * DAY);
    assert_eq!(["classes", "answers", "rooms", "players"].map(|table| site.database.count(table)), [0, 0, 0, 1]);
}
