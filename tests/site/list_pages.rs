//! Adding a list and editing it, with forms alone.

use reqwest::blocking::multipart::{Form, Part};

use crate::support::{Client, Page, Server, id};

fn preview(owner: &Client, text: &str) -> Page {
    Page::post(owner, "/hangman/lists/new", &[("text", text)])
}

/// Sends the preview again, with its text and with some fields changed.
fn choose(owner: &Client, page: &Page, fields: &[(&str, &str)]) -> Page {
    let text = page.all("textarea").concat();
    page.send(owner, "#upload", &[fields, &[("text", &text)]].concat())
}

fn words(page: &Page) -> String {
    page.all("#words td").join("/")
}

#[test]
fn a_clean_list_is_counted_and_offered_for_saving_with_the_rest_folded_away() {
    let server = Server::start();
    for text in
        ["knee\nknot\nwrist\nwrap\nlamb\ncomb\nthumb\nsign\ngnat\nFebruary", "a, be, it, on, to, up, we, so, no, go"]
    {
        let page = preview(&server.anonymous(), text);
        assert_eq!(page.all("h2"), ["10 words"]);
        assert!(page.all(".notice, details[open]").is_empty(), "{text}");
    }
}

#[test]
fn columns_and_rows_are_chosen_in_the_table_and_each_choice_can_be_undone() {
    let server = Server::start();
    let owner = &server.anonymous();
    let first = preview(owner, "owl;Eule;n\nbirds\nwren;Zaunkönig;n\nask Tom;later;x");
    assert_eq!(first.all("#question h3"), ["Which column has the words to learn?"]);
    assert_eq!(first.all(".file-table tr:first-child td[dir]"), ["owl", "Eule", "n"]);

    let swapped = choose(owner, &first, &[("column_2", "phrase")]);
    assert_eq!(swapped.all(".file-table th [selected]"), ["hint", "phrase", "left_out"]);
    let marked = choose(owner, &swapped, &[("row_2", "heading"), ("row_4", "left_out")]);
    assert_eq!(words(&marked), "Eule/owl//Zaunkönig/wren/birds");
    assert_eq!(marked.all("#choices li"), ["Column 2: Word", "Row 2: Heading. Row 4: Leave out"]);
    assert_eq!(words(&choose(owner, &marked, &[("row_2", "end")])), "Eule/owl");

    assert_eq!(words(&choose(owner, &marked, &[("action", "undo")])), words(&swapped));
    assert_eq!(words(&choose(owner, &marked, &[("action", "restart")])), words(&first));
    let refused = choose(owner, &marked, &[("column_2", "left_out"), ("action", "save")]);
    assert!(refused.says("One column must have the words") && words(&refused) == words(&marked));

    let saved = choose(owner, &marked, &[("action", "save")]);
    assert_eq!(Page::at(owner, &format!("{}/edit", saved.path)).all("[name=word]")[..3], ["Eule", "Zaunkönig", ""]);
}

#[test]
fn a_text_that_has_been_changed_is_shown_afresh_before_it_is_saved() {
    let server = Server::start();
    let owner = &server.anonymous();
    let marked = choose(owner, &preview(owner, "ox\nyak\nemu"), &[("row_1", "left_out")]);
    let changed = marked.send(owner, "#upload", &[("text", "cod\nox\nyak"), ("action", "save")]);
    assert_eq!(words(&changed), "cod/ox/yak");
}

#[test]
fn a_guessed_code_page_is_asked_about_and_can_be_corrected() {
    let server = Server::start();
    let owner = &server.anonymous();
    let file = Part::bytes(b"\xea\xee\xf2;cat\n\xe4\xee\xec;house".to_vec()).file_name("Week 4.csv");
    let first = Page::upload(owner, "/hangman/lists/new", Form::new().part("file", file));
    assert_eq!(first.all("#question h3"), ["Do the accented letters look right?"]);
    assert_eq!(first.all("[name=name]"), ["Week 4"]);
    let western = first.send(owner, "#upload", &[("encoding", "macintosh")]);
    assert_eq!(words(&western), "ÍÓÚ/cat/‰ÓÏ/house");
    let saved = western.send(owner, "#upload", &[("encoding", "windows-1251"), ("action", "save")]);
    assert_eq!(Page::at(owner, &format!("{}/edit", saved.path)).all("[name=word]")[..2], ["кот", "дом"]);
}

#[test]
fn a_hint_that_is_typed_after_its_word_is_moved_to_its_own_box_unless_the_owner_insists() {
    let server = Server::start();
    let owner = &server.guest();
    let list = format!("hangman/lists/{}", id(&owner.call("POST", "hangman/lists", "ox").expect(201)));
    let editor = Page::at(owner, &format!("/{list}/edit"));
    let typed = [("name", "Coast"), ("word", "cliff - a steep rock face"), ("text", "bay - a wide inlet")];
    let asked = editor.send(owner, "#editor", &typed);
    assert_eq!(asked.reply.status, 422);
    assert_eq!(asked.all("[name=word], [name=hint]"), ["cliff", "a steep rock face"]);
    assert!(asked.send(owner, "#editor", &typed).says("Saved."));
    let phrases = &owner.get(&list)["phrases"];
    assert_eq!(phrases[0]["text"], "cliff - a steep rock face");
    assert_eq!(phrases[1]["hint"], "a wide inlet");
}

#[test]
fn a_long_list_is_edited_a_page_at_a_time_and_keeps_its_other_pages() {
    let server = Server::start();
    let owner = &server.guest();
    let file: String = (1..=300).map(|number| format!("word{number}\n")).collect();
    let list = format!("hangman/lists/{}", id(&owner.call("POST", "hangman/lists", file).expect(201)));
    let editor = Page::at(owner, &format!("/{list}/edit?find=Word201"));
    let shown = editor.all("[name=word]");
    assert_eq!((shown.len(), shown[0].as_str()), (80, "word201"));

    let mut fields = vec![("name", "Long"), ("next", "true"), ("word", ""), ("word", "changed")];
    fields.extend(shown[2..].iter().map(|word| ("word", word.as_str())));
    assert_eq!(editor.send(owner, "#editor", &fields).all("[name=word]")[0], "word281");
    let saved = owner.get(&list);
    assert_eq!(saved["count"], 299);
    assert_eq!([199, 200, 298].map(|at| saved["phrases"][at]["text"].clone()), ["word200", "changed", "word300"]);
}
