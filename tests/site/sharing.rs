//! Several people at one browser.

use serde_json::json;

use crate::support::{Client, PASSWORD, Page, Server};
use crate::{column, id};

const BO: [(&str, &str); 2] = [("name", "bo"), ("password", PASSWORD)];

fn enter(browser: &Client, link: &str, nickname: &str) -> Page {
    Page::at(browser, link).send(browser, "[name=nickname]", &[("nickname", nickname)])
}

/// A browser whose guest has saved a list, and that list's page.
fn guest_teacher(server: &Server) -> (Client, Page) {
    let browser = server.anonymous();
    let list = Page::post(&browser, "/hangman/lists/new", &[("text", "ox"), ("name", "Week 1"), ("action", "save")]);
    assert!(list.says("Sign up to keep it"));
    (browser, list)
}

#[test]
fn a_second_pupil_is_asked_about_and_sees_nothing_of_the_first() {
    let server = Server::start();
    let teacher = server.guest();
    let browser = server.anonymous();
    let challenge = teacher.call("POST", "hangman/challenges", json!({"phrase": "vixen"})).expect(201);
    let link = format!("/hangman/play/{}", id(&challenge));
    let solved = enter(&browser, &link, "Mo").send(&browser, "[name=phrase]", &[("phrase", "vixen")]);
    assert!(solved.says("Playing as Mo"));
    assert!(Page::at(&browser, &link).says("Playing as Mo"));
    assert!(enter(&browser, &link, "MO").says("vixen"));

    let asked = enter(&browser, &link, "Al");
    assert!(asked.says("Are you MO?"));
    assert!(asked.says("sign up first"));
    assert!(!asked.says("vixen"));
    let fresh = asked.send(&browser, "[name=who]", &[("who", "new")]);
    assert!(fresh.says("Playing as Al") && !fresh.says("vixen"));
    assert_eq!(Page::at(&browser, &solved.path).reply.status, 404);
    fresh.send(&browser, "[name=phrase]", &[("phrase", "vixen")]);
    let results = teacher.get(&format!("hangman/lists/{}/results", id(&challenge)));
    assert_eq!(column(results["players"].as_array().unwrap(), "name"), json!(["Al", "Mo"]));
}

#[test]
fn a_pupil_at_the_owners_browser_is_asked_about_too() {
    let server = Server::start();
    let (browser, list) = guest_teacher(&server);
    let asked = enter(&browser, &list.all("#to-copy")[0], "Mo");
    assert!(asked.says("Are you Guest") && asked.says("Week 1"));
    assert!(asked.send(&browser, "[name=who]", &[("who", "same")]).says("Playing as Mo"));
    assert_eq!(Page::at(&browser, &list.path).path, list.path);
}

#[test]
fn signing_in_takes_over_a_guests_lists_only_when_asked_to() {
    let server = Server::start();
    let pupil = server.member("bo");
    let (browser, list) = guest_teacher(&server);
    let sign_in = || Page::post(&browser, "/sign-in?next=/hangman", &BO);
    let asked = sign_in();
    assert!(asked.says("Are these yours?") && asked.says("Week 1"));
    let left = asked.send(&browser, "[name=mine]", &[]);
    assert!(left.path == "/hangman" && !left.says("Week 1"));
    assert!(Page::post(&browser, "/sign-out?next=/hangman", &[]).says("Week 1"));

    assert!(sign_in().send(&browser, "[name=mine]", &[("mine", "true")]).says("Week 1"));
    pupil.get(&format!("{}/results", &list.path[1..]));
    assert!(!Page::post(&browser, "/sign-out?next=/hangman", &[]).says("Week 1"));
}

#[test]
fn signing_up_names_the_guests_lists_and_can_leave_them() {
    let server = Server::start();
    let (browser, _) = guest_teacher(&server);
    let form = Page::at(&browser, "/sign-up?next=/hangman");
    assert!(form.says("Week 1"));
    assert!(!form.send(&browser, "[name=apart]", &[BO[0], BO[1], ("apart", "true")]).says("Week 1"));
    assert!(Page::post(&browser, "/sign-out?next=/hangman", &[]).says("Week 1"));
}

#[test]
fn a_guest_who_leaves_is_told_what_is_lost_and_offered_a_sign_up() {
    let server = Server::start();
    let (browser, _) = guest_teacher(&server);
    let asked = Page::post(&browser, "/sign-out", &[]);
    assert!(asked.says("Week 1") && asked.all(".who bdi").len() == 1);
    let signed_up = asked.follow(&browser, "sign up first").send(&browser, "[name=name]", &BO);
    assert!(signed_up.says("they lose nothing"));
    assert!(signed_up.send(&browser, "[name=afresh]", &[("afresh", "true")]).all(".who bdi").is_empty());
    assert!(Page::post(&browser, "/sign-in?next=/hangman", &BO).says("Week 1"));
}

#[test]
fn a_sign_in_can_be_for_the_browser_session_only() {
    let server = Server::start();
    server.member("bo");
    let is_lasting = |shared| {
        let request = server.anonymous().request("POST", "/sign-in").form(&[BO[0], BO[1], ("shared", shared)]);
        crate::support::Reply::of(request).header("set-cookie").contains("Max-Age")
    };
    assert_eq!(["", "true"].map(is_lasting), [true, false]);
}
