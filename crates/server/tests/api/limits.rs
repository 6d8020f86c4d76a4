//! Each limit refuses clearly, and no search holds up a game.

use std::time::Duration;

use serde_json::json;

use crate::support::{ENDLESS, Site};

#[test]
fn a_long_request_is_refused() {
    let site = Site::new();
    let headers = ["Host: localhost", "Content-Type: application/json"];
    let padded = |length: usize| r#"{"mode":"daily"}"#.to_owned() + &" ".repeat(length - 16);
    assert_eq!(site.raw("POST /api/v1/games", &headers, &padded(65_536)).status, 201);
    site.raw("POST /api/v1/games", &headers, &padded(65_537)).refused(413, "limit", "64 KiB");
    let header = format!("Cookie: {}", "x".repeat(66_000));
    assert_eq!(site.raw("GET /", &["Host: localhost", &header], "").status, 431);
    site.post("advice", json!({"turns": vec!["1122=1,0"; 1001]})).refused(422, "limit", "1000");
}

#[test]
fn open_games_are_limited_and_those_open_go_on() {
    let site = Site::with(|settings| settings.max_games = 2);
    let games = [(), ()].map(|()| site.start_with_secret("1234"));
    site.post("games", json!({"mode": "daily"})).refused(429, "limit", "2 open games");
    site.guess(&games[0], 1, "1234").ok();
    site.post("games", json!({"mode": "daily"})).ok();
}

#[test]
fn requests_are_limited() {
    let site = Site::with(|settings| settings.max_rate = 1.try_into().unwrap());
    let replies: Vec<_> = (0..100).map(|_| site.get("status")).collect();
    assert!(replies[..10].iter().all(|reply| reply.status == 200));
    let refusal = replies.iter().find(|reply| reply.status != 200).unwrap();
    refusal.refused(429, "limit", "1 a second");
    assert_eq!(refusal.header("retry-after"), Some("1"));
}

#[test]
fn a_search_ends_at_the_time_limit() {
    let site = Site::with(|settings| settings.time_limit = Duration::from_millis(100));
    site.get(ENDLESS).refused(503, "stopped", "limit of 0.1 s");
}

#[test]
fn a_large_tree_is_refused() {
    Site::new().get("tree?strategy=first&board=5x9").refused(422, "limit", "at most 50000");
}

#[test]
fn searches_hold_up_no_game_and_stop_when_their_clients_leave() {
    let site = Site::new();
    let mut clients = [(); 6].map(|()| site.client());
    for client in &mut clients {
        client.send(&format!("GET /api/v1/{ENDLESS}"), &["Host: localhost"], "").unwrap();
    }
    site.await_searches(4);
    assert_eq!(site.play_out(&site.start_with_secret("1234"), "1234")["state"], "won");
    assert_eq!(site.get("status").ok()["searches"], 4);
    drop(clients);
    site.await_searches(0);
}

#[test]
fn the_statistics_list_the_best_fifty() {
    let site = Site::new();
    for player in 0..51 {
        let game =
            site.start(json!({"mode": "ranked", "name": format!("no. {player}"), "board": "1x2"}));
        if site.guess(&game, 1, "1").ok()["state"] == "running" {
            site.guess(&game, 2, "2").ok();
        }
    }
    let board = &site.get("statistics").ok()["boards"][0];
    for list in ["wins", "players"] {
        assert_eq!(board[list].as_array().unwrap().len(), 50);
        assert_eq!(board[format!("{list}_total")], 51);
    }
}
