//! Three weeks of a term, in Chromium. It is here, and not in `tests/browser`, because it sets the clock.

use serde_json::{Value, json};

use super::TestSite;
use super::browser::{Browser, ENTER};
use super::class::WORDS;
use super::client::PASSWORD;
use crate::base::clock::DAY;

struct Term {
    site: TestSite,
    /// Where the teacher works, and later her colleague.
    staff_room: Browser,
    /// One computer, which every pupil uses in turn. It runs no scripts.
    computer: Browser,
}

/// Waits for a link or a button with some words, and clicks it.
#[track_caller]
fn choose(browser: &Browser, words: &str) {
    browser.wait_across_pages(&format!(
        "((found) => !!found && !found.click())([...document.querySelectorAll('a, button, summary')]
            .find((it) => it.textContent.replace(/\\s+/g, ' ').trim().startsWith({words:?})))"
    ));
}

fn texts(browser: &Browser, selector: &str) -> Value {
    browser.eval(&format!("[...document.querySelectorAll({selector:?})].map((it) => it.textContent.trim())"))
}

impl Term {
    fn open_class(&self, name: &str) {
        self.staff_room.go(&format!("{}/classes", self.site.url));
        choose(&self.staff_room, name);
        self.staff_room.sees(".class-name", name);
    }

    fn printed_cards(&self) -> Vec<String> {
        self.staff_room.wait_for("#cards .secret");
        serde_json::from_value(texts(&self.staff_room, "#cards .secret")).unwrap()
    }

    /// Gives the cards, in the order of the pupils' names.
    fn make_class(&self, name: &str, register: &str) -> Vec<String> {
        self.staff_room.go(&self.site.url);
        self.staff_room.click("#for-teachers");
        self.staff_room.fill("#new-class [name=name]", name);
        self.staff_room.fill("[name=names]", register);
        choose(&self.staff_room, "Go on");
        choose(&self.staff_room, "Save, and make the cards");
        self.printed_cards()
    }

    /// Sets work for the Wrens, after clicking on these choices.
    fn set(&self, title: &str, choices: &[&str]) {
        self.open_class("Wrens");
        self.staff_room.click(".set-work");
        self.staff_room.fill("[name=title]", title);
        self.staff_room.fill("[name=text]", &WORDS.join("\n"));
        for choice in choices {
            self.staff_room.click(choice);
        }
        self.staff_room.click("#set");
        self.staff_room.sees("#notice", "It is set");
    }

    fn sit_down(&self, card: &str, name: &str) {
        self.computer.fill("[name=card]", &format!("{}{ENTER}", card.to_lowercase()));
        self.computer.sees("h1", &format!("Hello, {name}"));
    }

    fn get_up(&self) {
        self.computer.click(".change-pupil button");
        self.computer.wait_for("[name=card]");
    }

    /// Finds the word on the pupil's screen, unless it is the one to miss.
    fn answer(&self, to_miss: &str) {
        self.computer.wait_for(".keyboard");
        let length = self.computer.eval("document.querySelectorAll('.pattern .place').length");
        let word = WORDS.into_iter().find(|word| length == word.len()).unwrap();
        for letter in if word == to_miss { "bcdfghi" } else { word }.chars() {
            let key = format!(".keyboard [value={letter}]:enabled");
            self.computer.click(&key);
            self.computer
                .wait_across_pages(&format!("document.readyState === 'complete' && !document.querySelector({key:?})"));
        }
    }

    fn do_homework(&self, card: &str, name: &str, to_miss: &str) {
        self.sit_down(card, name);
        self.computer.click("#to-do .button");
        for _ in WORDS {
            self.computer.click("#go-on button");
            self.answer(to_miss);
        }
        self.get_up();
    }

    /// The cells of a class's gradebook, a row at a time, with the latest work first.
    fn gradebook(&self, class: &str) -> Value {
        self.open_class(class);
        choose(&self.staff_room, "Gradebook");
        self.staff_room.wait_for("#gradebook");
        texts(&self.staff_room, "#gradebook tbody :is(th, td:not(.total))")
    }
}

#[test]
#[ignore = "needs Chromium"]
fn two_classes_go_through_an_absence_a_lost_card_a_shared_computer_and_a_colleagues_lesson() {
    let term = Term { site: TestSite::start(), staff_room: Browser::open(), computer: Browser::open() };
    let Term { site, staff_room, computer } = &term;
    site.clock.set(site.clock.now());
    computer.become_a_phone();
    computer.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    site.member("cover");

    // In the first week Ana and her brother Sam share the computer, and Ben is off school.
    staff_room.go(&site.url);
    staff_room.click("#for-teachers");
    staff_room.fill("[name=name]", "ada");
    staff_room.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
    staff_room.wait_for("#new-class");
    let [ana, ben] = term.make_class("Wrens", "Ben\nAna").try_into().unwrap();
    let [sam] = term.make_class("Owls", "Sam").try_into().unwrap();
    term.set("Week 1", &["[name=also]"]);
    computer.go(&site.url);
    computer.click("#for-pupils");
    term.do_homework(&ana, "Ana", "yak");
    for _ in 0..3 {
        computer.back();
        let page =
            computer.eval("document.body.textContent + [...document.querySelectorAll('input')].map((it) => it.value)");
        assert!(!page.as_str().unwrap().contains("Ana") && !page.as_str().unwrap().contains(&ana.to_lowercase()));
    }
    computer.go(&format!("{}/card", site.url));
    term.do_homework(&sam, "Sam", "");

    // In the second week Ben is back, without his card.
    site.pass(8 * DAY);
    assert_eq!(term.gradebook("Wrens"), json!(["Ana", "2", "Ben", "Missing"]));
    choose(staff_room, "Week 1");
    choose(staff_room, "Open it again");
    staff_room.sees("#times", "Open until");
    choose(staff_room, "Pupils");
    staff_room.click("[aria-label='New card for Ben']");
    let new_card = term.printed_cards().remove(0);
    computer.fill("[name=card]", &format!("{ben}{ENTER}"));
    computer.sees("#refusal", "does not work");
    computer.go(&format!("{}/card", site.url));
    term.do_homework(&new_card, "Ben", "ox");

    // In the third week a colleague takes the lesson, which Ben misses.
    site.pass(7 * DAY);
    term.set("Week 3", &["[for=race]"]);
    choose(staff_room, "Settings");
    staff_room.fill("[name=teacher]", &format!("cover{ENTER}"));
    choose(staff_room, "Yes, add them");
    staff_room.sees("#teachers", "cover");
    staff_room.devtools("Network.clearBrowserCookies", json!({}));
    staff_room.go(&format!("{}/sign-in", site.url));
    staff_room.fill("[name=name]", "cover");
    staff_room.fill("[name=password]", &format!("{PASSWORD}{ENTER}"));
    assert_eq!(staff_room.text("#your-classes .row"), "Wrens");
    choose(staff_room, "Wrens: Week 3");
    staff_room.click("#screen");
    term.sit_down(&ana, "Ana");
    computer.click("#live .button");
    staff_room.sees("#names", "Ana");
    choose(staff_room, "Start");
    term.answer("");
    staff_room.sees("main", "Next round");

    site.pass(8 * DAY);
    assert_eq!(term.gradebook("Wrens"), json!(["Ana", "1", "2", "Ben", "Missing", "2"]));
    let ada = site.anonymous().enter("tokens", json!({"name": "ada", "password": PASSWORD}));
    let owls = &ada.items("classes")[0];
    assert_eq!(
        ada.get(&format!("classes/{}/gradebook", owls["id"].as_str().unwrap()))["pupils"][0]["marks"][0]["mark"],
        3
    );
}
