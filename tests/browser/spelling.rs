//! Spelling tests and practice, in French and in Arabic, on a phone and without JavaScript.

use serde_json::{Value, json};

use crate::accessibility::inspect;
use crate::browser::{Browser, ENTER};
use crate::support::{Assignment, Class, Pupil, Server};

/// A list of one word, with the way that pupils answer it.
struct Sample {
    language: &'static str,
    word: &'static str,
    clue: &'static str,
    misspelling: &'static str,
    /// The word begins with a letter that has a button, and this is the rest.
    after_first_letter: &'static str,
    /// What the page says of a right answer.
    praise: &'static str,
}

const SAMPLES: [Sample; 2] = [
    Sample {
        language: "fr",
        word: "école",
        clue: "On y apprend",
        misspelling: "ecole",
        after_first_letter: "cole",
        praise: "juste",
    },
    Sample {
        language: "ar",
        word: "أرنب",
        clue: "حيوان يقفز",
        misspelling: "ارنب",
        after_first_letter: "رنب",
        praise: "صحيحة",
    },
];

/// Headless Chromium has no voices, so this gives it some that write down what they are asked to say.
const VOICES: &str = "
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => ['en-GB', 'fr-FR', 'ar-EG'].map((lang) => ({ lang, localService: true }));
    speechSynthesis.speak = ({ text, lang }) => said.push(`${lang} ${text}`);";

struct School {
    server: Server,
    class: Class,
    projector: Browser,
    phone: Browser,
    /// It runs no scripts.
    plain: Browser,
}

impl School {
    fn open() -> Self {
        let server = Server::start();
        let class = Class::make(&server.member("ada"), "4B", &["Ana", "Ben"]);
        let [projector, phone, plain] = [(); 3].map(|()| Browser::open());
        let cookie = json!({"name": "parlour", "value": class.teacher.token, "url": server.url});
        projector.devtools("Network.setCookie", cookie);
        projector.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": VOICES}));
        projector.become_a_projector();
        phone.become_a_phone();
        plain.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
        for (browser, Pupil { url, .. }) in [&phone, &plain].into_iter().zip(&class.pupils) {
            browser.go(url);
            browser.wait_for("#to-do");
        }
        Self { server, class, projector, phone, plain }
    }

    /// Sets a test, and brings both pupils to their front page in its language.
    fn set(&self, sample: &Sample, style: &str) -> Assignment {
        let teacher = &self.class.teacher;
        let words = format!("word,hint\n{},{}", sample.word, sample.clue);
        let list = teacher.call("POST", &format!("hangman/lists?language={}", sample.language), words).expect(201);
        let options = json!({"kind": "spelling", "style": style, "list": list["id"]});
        let test = Assignment::of(teacher, &teacher.call("POST", &self.class.path("assignments"), options).expect(201));
        for browser in [&self.phone, &self.plain] {
            browser.go(&format!("{}/language?next=%2F&language={}", self.server.url, sample.language));
        }
        test
    }

    fn answer_with_a_button(&self, sample: &Sample) {
        let letter = sample.word.strip_suffix(sample.after_first_letter).unwrap();
        self.phone.wait_for(".has-script #answer");
        self.phone.run(&format!(
            "[...document.querySelectorAll('[data-letter]')].find((it) => it.textContent === {letter:?}).id = 'letter'"
        ));
        self.phone.click("#letter");
        self.phone.fill("#answer", &format!("{}{ENTER}", sample.after_first_letter));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_live_test_is_spoken_answered_and_gone_over() {
    let school = School::open();
    let School { server, class, projector, phone, plain } = &school;
    let mut faults: Vec<Value> = Vec::new();
    for sample in &SAMPLES {
        let test = school.set(sample, "race");
        let host_page = format!("{}/{}", server.url, test.room.path(""));
        projector.go(&host_page);
        for pupil in [phone, plain] {
            pupil.click("#live .button");
        }
        projector.sees("#count", "2 pupils");
        projector.click("#next");
        projector.click(".say");
        projector.wait_until("said.length === 2");
        let voice = if sample.language == "fr" { "fr-FR" } else { "ar-EG" };
        assert_eq!(projector.eval("said[1]"), format!("{voice} {}", sample.word));

        // The page without JavaScript loads itself again until it has the field.
        plain.sees("#clue", sample.clue);
        plain.fill("#answer", &format!("{}{ENTER}", sample.misspelling));
        projector.sees("#count", "Answered: 1 of 2");
        phone.sees("#clue", sample.clue);
        for browser in [projector, phone] {
            assert_eq!(browser.eval(&format!("document.body.innerHTML.includes({:?})", sample.word)), false);
            inspect(browser, &mut faults);
        }
        school.answer_with_a_button(sample);

        projector.sees("#misspellings", sample.misspelling);
        phone.sees("#message", sample.praise);
        plain.sees(".wanted", sample.word);
        for browser in [projector, phone] {
            inspect(browser, &mut faults);
        }
        projector.click("#next");
        projector.click("#results");
        projector.sees("#spellings", sample.misspelling);
        inspect(projector, &mut faults);
        projector.go(&format!("{host_page}/sheet"));
        projector.click("#words summary");
        inspect(projector, &mut faults);
    }
    assert_eq!(class.marks(), json!([[1, 1], [0, 0]]));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs Chromium"]
fn homework_is_marked_at_once_and_its_missed_word_is_practised_with_no_voice() {
    let school = School::open();
    let School { server, class, projector, phone, plain } = &school;
    let mut faults: Vec<Value> = Vec::new();
    for sample in &SAMPLES {
        school.set(sample, "homework");
        inspect(phone, &mut faults);
        phone.click("#practise");
        phone.sees("#word", sample.word);
        inspect(phone, &mut faults);
        phone.click("#cover");
        phone.wait_for(".has-script #answer");
        inspect(phone, &mut faults);
        school.answer_with_a_button(sample);
        phone.sees("#message", sample.praise);
        inspect(phone, &mut faults);
        phone.click("#finish");
        phone.sees("#learning", sample.word);
        inspect(phone, &mut faults);

        phone.go(&server.url);
        for pupil in [phone, plain] {
            pupil.click("#to-do .button");
            pupil.click("#go-on button");
            pupil.sees("#clue", sample.clue);
        }
        school.answer_with_a_button(sample);
        phone.sees("#message", sample.praise);
        phone.eval("Promise.allSettled(document.getAnimations().map((it) => it.finished)).then(() => 0)");
        inspect(phone, &mut faults);

        plain.fill("#answer", &format!("{}{ENTER}", sample.misspelling));
        plain.sees(".given mark", sample.misspelling.strip_suffix(sample.after_first_letter).unwrap());
        plain.click("#handed-in #practise");
        plain.click(".practice #practise");
        plain.click("#cover");
        plain.fill("#answer", &format!("{}{ENTER}", sample.word));
        plain.sees("#message", sample.praise);
    }
    assert_eq!(class.marks(), json!([[1, 1], [0, 0]]));

    projector.become_a_phone();
    let setting = format!("/hangman/assignments/new?class={}&style=spelling_homework", class.id);
    for path in [&class.page("practice"), &setting, "/hangman/lists/animals/sheet", "/practice"] {
        projector.go(&format!("{}{path}", server.url));
        inspect(projector, &mut faults);
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
