//! 200 players at once, each on a connection of their own, playing ranked games to the end.
//!
//! Fails on any error or lost game. The latencies are printed, never asserted.

#[path = "../tests/api/client.rs"]
mod client;

use std::{
    net::SocketAddr,
    num::NonZeroU32,
    sync::Barrier,
    thread,
    time::{Duration, Instant},
};

use client::Client;
use mastermind_core::{Board, Code, Random, score};
use mastermind_game::Store;
use mastermind_server::{Server, Settings};
use serde_json::{Value, json};

const PLAYERS: usize = 200;

struct Load {
    name: &'static str,
    /// A player waits for up to this long before each guess.
    pause: Duration,
    games_each: usize,
    searches: usize,
}

fn main() {
    let (second, none) = (Duration::from_secs(1), Duration::ZERO);
    let loads = [
        Load { name: "0 to 0.5 s", pause: second / 2, games_each: 3, searches: 0 },
        Load { name: "0 to 0.5 s", pause: second / 2, games_each: 3, searches: 4 },
        Load { name: "none", pause: none, games_each: 10, searches: 0 },
        Load { name: "none", pause: none, games_each: 10, searches: 4 },
    ];
    println!("pause       searches  games  guesses  a second   median      99%    worst");
    loads.iter().for_each(measure);
}

fn measure(load: &Load) {
    // Not in the system's temporary folder, which may be memory and not a disk.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut settings = Settings::default();
    (settings.port, settings.folder) = (0, Some(folder.path().into()));
    // All the players share one address, and the searches must outlast them.
    (settings.max_rate, settings.time_limit) = (NonZeroU32::MAX, Duration::from_secs(600));
    let server = Server::bind(settings).unwrap();
    let (address, stopper) = (server.address(), server.stopper());
    let serving = thread::spawn(|| server.run());

    let searchers: Vec<Client> = (0..load.searches).map(|_| search(address)).collect();
    let (together, started) = (&Barrier::new(PLAYERS), Instant::now());
    let mut latencies: Vec<Duration> = thread::scope(|scope| {
        let player = |number| scope.spawn(move || play(address, number, load, together));
        let players: Vec<_> = (0..PLAYERS).map(player).collect();
        players.into_iter().flat_map(|player| player.join().unwrap()).collect()
    });
    let elapsed = started.elapsed();
    let status = call(&mut Client::connect(address).unwrap(), "status", None);
    assert_eq!((&status["searches"], &status["open_games"]), (&json!(searchers.len()), &json!(0)));
    stopper.stop();
    serving.join().unwrap();

    let stored = Store::open(folder.path()).unwrap().games().unwrap();
    assert_eq!(stored.iter().filter(|game| game.won).count(), PLAYERS * load.games_each);
    assert_eq!(stored.iter().map(|game| game.attempts_used).sum::<usize>(), latencies.len());

    latencies.sort();
    let percentile = |percent: usize| {
        let latency = latencies[(latencies.len() * percent).div_ceil(100) - 1];
        format!("{:6.1} ms", latency.as_secs_f64() * 1e3)
    };
    println!(
        "{:10} {:9} {:6} {:8} {:9.0}{}",
        load.name,
        load.searches,
        stored.len(),
        latencies.len(),
        latencies.len() as f64 / elapsed.as_secs_f64(),
        [50, 99, 100].map(percentile).concat(),
    );
}

/// Starts an exact search that lasts until the client is dropped.
fn search(address: SocketAddr) -> Client {
    let mut client = Client::connect(address).unwrap();
    client.send("GET /api/v1/tree?strategy=optimal&board=6x6", &["Host: localhost"], "").unwrap();
    client
}

/// Always guesses a candidate, and returns the time that each guess took.
fn play(address: SocketAddr, number: usize, load: &Load, together: &Barrier) -> Vec<Duration> {
    let (mut random, mut latencies) = (Random::from_seed(number as u64), Vec::new());
    let codes: Vec<Code> = Board::CLASSIC.codes().collect();
    let start = json!({"mode": "ranked", "name": format!("Player {number}"), "difficulty": "easy"});
    together.wait();
    let mut client = Client::connect(address).unwrap();
    for _ in 0..load.games_each {
        let mut game = call(&mut client, "games", Some(&start));
        let route = format!("games/{}/guesses", game["id"].as_str().unwrap());
        let (mut candidates, mut turn) = (codes.clone(), 0);
        while game["state"] == "running" {
            thread::sleep(
                load.pause * mastermind_core::narrow::<u32, _>(random.below(1000)) / 1000,
            );
            let guess = candidates[random.below(candidates.len())];
            let body = json!({"turn": turn + 1, "guess": guess.to_string()});
            let sent = Instant::now();
            game = call(&mut client, &route, Some(&body));
            latencies.push(sent.elapsed());
            let answer = ["black", "white"].map(|kind| game["turns"][turn][kind].as_u64().unwrap());
            candidates.retain(|&secret| {
                let (black, white) = score(secret, guess).counts();
                [black, white].map(u64::from) == answer
            });
            turn += 1;
        }
    }
    latencies
}

fn call(client: &mut Client, route: &str, body: Option<&Value>) -> Value {
    let response = client.call(route, body).unwrap();
    assert!(response.status < 300, "{response:?}");
    response.json()
}
