//! The judge's own share of 1296 classic games.
//!
//! Each solver looks Knuth's guesses up in a table, so it thinks next to nothing. The judge's share is
//! the processor time of this process. The whole run, with the solver's start and its half of each
//! exchange, is timed as well.

use std::{
    collections::{BTreeMap, HashMap},
    env,
    error::Error,
    fs,
    io::{self, BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use cpu_time::ProcessTime;
use mastermind_core::{Board, Notation, Position, Turn, score};
use mastermind_engine::{Advisor, Control, Strategy};
use mastermind_judge::{Judge, Secrets, Solver};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const KNUTH_TOTAL: u64 = 5801;
const RUNS: usize = 5;

const SOLUTIONS: [(&str, &str); 3] = [
    (
        "solution.py",
        r#"
NAMES = dict(zip("123456", "Red Blue Green Orange Purple Yellow".split()))
def mastermind(game, table="TABLE", answers=""):
    while True:
        at = table.index(f";{answers}=") + len(answers) + 2
        reply = game.check([NAMES[digit] for digit in table[at:at + 4]])
        if reply == "WON!": return
        answers += f"{reply.count('Black')}{reply.count('White')}"
"#,
    ),
    (
        "solution.js",
        r#"
const NAMES = "Red Blue Green Orange Purple Yellow".split(" ");
function mastermind(game, table = "TABLE", answers = "") {
  for (;;) {
    const at = table.indexOf(`;${answers}=`) + answers.length + 2;
    const reply = game.check([...table.slice(at, at + 4)].map((digit) => NAMES[digit - 1]));
    if (reply === "WON!") return;
    const black = reply.filter((peg) => peg === "Black").length;
    answers += `${black}${reply.length - black}`;
  }
}
"#,
    ),
    (
        "solution.rb",
        r##"
NAMES = %w[Red Blue Green Orange Purple Yellow]
def mastermind(game, table = "TABLE", answers = "")
  loop do
    at = table.index(";#{answers}=") + answers.size + 2
    reply = game.check(table[at, 4].chars.map { |digit| NAMES[digit.to_i - 1] })
    return if reply == "WON!"
    answers += "#{reply.count('Black')}#{reply.count('White')}"
  end
end
"##,
    ),
];

fn main() -> Result<()> {
    if let [_, flag, table] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--bot"
    {
        return be_the_bot(table);
    }
    let (table, program, folder) = (knuth_table()?, env::current_exe()?, tempfile::tempdir()?);
    let mut solvers = vec![("bot", Solver::bot(&program, ["--bot", &table]))];
    for (name, source) in SOLUTIONS {
        fs::write(folder.path().join(name), source.replace("TABLE", &table))?;
        solvers.push((name, Solver::solution(folder.path().join(name))?));
    }

    let (bare, _) = medians(|| play_without_a_judge(&program, &table))?;
    println!("bot, over bare pipes: {bare:.0?}");
    let all_cores = Judge::new(Board::CLASSIC, Secrets::All, Some(1))?;
    let mut judges = [all_cores.clone(), all_cores];
    judges[0].terms.threads = 1;
    for (name, solver) in &solvers {
        let [one, all] = judges
            .each_ref()
            .map(|judge| medians(|| Ok(judge.run(solver, &Control::new())?.summary.total())));
        let ((one, _), (all, own)) = (one?, all?);
        let ratio = one.div_duration_f64(bare);
        println!(
            "{name}: own share {own:.0?}; whole run {all:.0?}, on one thread {one:.0?} ({ratio:.1} times bare)"
        );
    }
    Ok(())
}

/// The median time, and processor time, of a job that plays every secret and returns the total.
fn medians(job: impl Fn() -> Result<u64>) -> Result<(Duration, Duration)> {
    let (mut times, mut own_times) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let (started, own) = (Instant::now(), ProcessTime::now());
        assert_eq!(job()?, KNUTH_TOTAL);
        times.push(started.elapsed());
        own_times.push(own.elapsed());
    }
    times.sort();
    own_times.sort();
    Ok((times[RUNS / 2], own_times[RUNS / 2]))
}

/// `;ANSWERS=GUESS` for each position of Knuth's strategy.
fn knuth_table() -> Result<String> {
    let (advisor, mut guesses) = (Advisor::new(Strategy::Knuth), BTreeMap::new());
    for secret in Board::CLASSIC.codes() {
        let (mut position, mut answers) = (Position::new(Board::CLASSIC), String::new());
        while !position.is_won() {
            if !guesses.contains_key(&answers) {
                guesses.insert(answers.clone(), advisor.choose(&position, &Control::new())?.guess);
            }
            let guess = guesses[&answers];
            let answer = score(secret, guess);
            position.play(Turn::new(guess, answer));
            let (black, white) = answer.counts();
            answers += &format!("{black}{white}");
        }
    }
    Ok(guesses.iter().map(|(answers, guess)| format!(";{answers}={guess}")).collect())
}

fn be_the_bot(table: &str) -> Result<()> {
    let guesses: HashMap<_, _> = table.split(';').filter_map(|row| row.split_once('=')).collect();
    let mut answers = String::new();
    for line in io::stdin().lines() {
        match line?.as_str() {
            "4 0" => continue,
            game if game.starts_with("game") => answers.clear(),
            answer => answers += &answer.replace(' ', ""),
        }
        println!("{}", guesses[answers.as_str()]);
    }
    Ok(())
}

/// The same exchanges with no time limit, log or report: the floor that the pipes set.
fn play_without_a_judge(program: &Path, table: &str) -> Result<u64> {
    let mut bot = Command::new(program);
    let mut bot =
        bot.args(["--bot", table]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = bot.stdin.take().zip(bot.stdout.take()).ok_or("no pipes")?;
    let (mut lines, notation, mut total) = (BufReader::new(output).lines(), Notation::default(), 0);
    for secret in Board::CLASSIC.codes() {
        input.write_all(b"game 4 6 repeats\n")?;
        for line in &mut lines {
            let answer = score(secret, notation.parse_code(&line?)?);
            let (black, white) = answer.counts();
            input.write_all(format!("{black} {white}\n").as_bytes())?;
            total += 1;
            if answer.is_win(Board::CLASSIC.pegs()) {
                break;
            }
        }
    }
    drop(input);
    bot.wait()?;
    Ok(total)
}
