//! The bytes that players may keep: each of them, the guests at an address, and guests on a site that has a cap.

use serde_json::json;

use crate::support::abuse::{list_with_long_hints, word};
use crate::support::{Client, Database, PASSWORD, Reply, Server, id, numbers};

const MEGABYTE: usize = 1 << 20;

/// Uploads a list, and has it count for so many megabytes.
fn keep(server: &Server, player: &Client, megabytes: usize) -> String {
    let list = player.call("POST", "hangman/lists", "ox").expect(201);
    let bytes = megabytes * MEGABYTE;
    server.database.execute(&format!("UPDATE editions SET bytes = {bytes} WHERE list_id = '{}'", id(&list)));
    id(&list).to_owned()
}

fn upload(player: &Client, words: usize) -> Reply {
    player.call("POST", "hangman/lists", String::from_iter((0..words).map(|number| word(number) + "\n")))
}

#[test]
fn a_players_quota_counts_bytes_and_a_refused_list_leaves_nothing_behind() {
    let server = Server::start();
    let member = server.member("ada");
    let list = keep(&server, &member, 124);
    let pages = server.database.count("phrase_pages");
    let large = list_with_long_hints(5);
    assert!(member.call("POST", "hangman/lists", &large).problem(409, "quota_reached").contains("128 MB"));
    assert_eq!(server.database.count("phrase_pages"), pages);

    member.call("DELETE", &format!("hangman/lists/{list}"), "").expect(204);
    member.call("POST", "hangman/lists", &large).expect(201);
    assert_eq!(
        server.database.count(&format!("editions WHERE bytes BETWEEN {} AND {}", 5 * MEGABYTE, 6 * MEGABYTE)),
        1
    );
}

#[test]
fn a_million_short_phrases_fit_in_what_a_guest_may_keep() {
    let server = Server::start();
    let phrases: String = (0..1000).map(|number| format!("{} {}\n", word(number), word(7 * number))).collect();
    let list = server.guest().call("POST", "hangman/lists", phrases).expect(201);
    let fits = format!("editions WHERE list_id = '{}' AND bytes * 1000 BETWEEN 1 AND {}", id(&list), 64 * MEGABYTE);
    assert_eq!(server.database.count(&fits), 1);
}

#[test]
fn the_guests_at_an_address_have_one_total_whose_last_fifth_is_for_small_lists() {
    let server = Server::start();
    let first = server.guest();
    let second = server.guest();
    let third = server.guest();
    keep(&server, &first, 40);
    let played = keep(&server, &second, 24);
    assert!(upload(&third, 5000).problem(409, "quota_reached").contains("guests at your address"));
    keep(&server, &third, 16);
    upload(&third, 20).problem(409, "quota_reached");
    third.call("POST", "hangman/rooms", json!({"style": "race"})).problem(409, "quota_reached");
    upload(&server.member("ada"), 5000).expect(201);

    // A list that a game keeps still counts when its guest has gone.
    third.start("hangman", json!({"list": played}));
    second.call("DELETE", "me", "").expect(204);
    upload(&third, 20).problem(409, "quota_reached");

    first.enter("users", json!({"name": "bo", "password": PASSWORD}));
    upload(&third, 5000).expect(201);
    assert_eq!(server.database.count("editions WHERE bytes > 40000000 AND guest_address IS NULL"), 1);
}

#[test]
fn guests_cannot_fill_a_capped_site_with_lists_or_keep_members_out_with_games() {
    let server = Server::on(&Database::new(), &["--max-storage", "12MB"]);
    let guest = server.guest();
    let member = server.member("ada");
    // PostgreSQL compresses what it can, so no two of these hints are alike.
    let hint = |row: usize| (0..40).map(|place| word((40 * row + place) * 7919)).collect::<Vec<_>>().join(" ");
    let rows: String = (0..3000).map(|row| format!("{},{}\n", word(row), hint(row))).collect();
    let list = format!("word,hint\n{rows}");
    let refusal = (0..100).map(|_| guest.call("POST", "hangman/lists", &list)).find(|reply| reply.status != 201);
    assert!(refusal.unwrap().problem(409, "site_full").contains("guests"));
    guest.start("fiction", json!({}));
    upload(&member, 5000).expect(201);

    // As if the guest's games had gone on and on.
    server.database.execute(&format!(
        "{} INSERT INTO sessions
            (id, player_id, game, content_id, version, finished, created_at, updated_at, format, state)
         SELECT 'copy' || n, player_id, game, content_id, 1, 0, 0, 0, format, state FROM sessions, numbers",
        numbers(50_000)
    ));
    server.guest().call("POST", "hangman/sessions", "").problem(409, "site_full");
    member.start("hangman", json!({}));
    upload(&member, 5000).expect(201);
}
