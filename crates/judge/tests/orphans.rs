//! This is a test program of its own, because [`Orphans`] kills every new child of the process.

#![cfg(target_os = "linux")]

use std::{fs, path::Path};

use mastermind_core::Board;
use mastermind_engine::Control;
use mastermind_judge::{Judge, Orphans, Secrets, Solver};

/// Starts a child in the bot's process group and a daemon outside it, and then wins. The daemon's
/// name looks like the fields that follow a name in `/proc/PID/stat`.
const BOT: &str = r#"
cd "$1"
sleep 60 & echo $! > child
ln -s /bin/sh 'a) S 1 (b'
mkfifo never
setsid './a) S 1 (b' -c 'echo $$ > daemon; read line < never' &
until [ -s daemon ]; do sleep 0.01; done
read game; echo 1111; read answer
"#;

#[test]
fn a_bots_children_end_with_the_run_and_its_daemons_with_the_orphans() {
    let folder = tempfile::tempdir().unwrap();
    let exists = |name: &str| {
        let pid = fs::read_to_string(folder.path().join(name)).unwrap();
        Path::new("/proc").join(pid.trim()).exists()
    };
    let bot = Solver::bot("/bin/sh", ["-c", BOT, "bot", folder.path().to_str().unwrap()]);
    let secret = Secrets::One(Board::CLASSIC.code_at(0).unwrap());
    let judge = Judge::new(Board::CLASSIC, secret, None).unwrap();

    let orphans = Orphans::adopt();
    assert_eq!(judge.run(&bot, &Control::new()).unwrap().summary.total(), 1);
    assert_eq!((exists("child"), exists("daemon")), (false, true));
    drop(orphans);
    assert!(!exists("daemon"));
}
