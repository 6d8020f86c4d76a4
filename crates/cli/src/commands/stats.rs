use std::iter;

use anstyle::Style;
use mastermind_api::{Standings, Statistics, Stats};
use mastermind_game::{Store, store::Player};

use crate::{
    failure::{Failure, Outcome},
    options::{Options, count},
    output::counted,
    summary, table,
};

pub(super) const DEFAULT_TOP: usize = 20;
const BOLD: Style = Style::new().bold();

/// Show the rankings and each player's figures
///
/// Wins are ranked for each board by difficulty, then attempts used, then hints used. A board
/// option shows that board alone.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The most wins to list for a board. JSON always has every game
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TOP, value_parser = count(1, u32::MAX.into()))]
    top: usize,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    options.show(&load(options, args.top)?, print)
}

pub(super) fn load(options: &Options, top: usize) -> Result<Statistics, Failure> {
    let board = options.standard_ruleset()?.board().to_string();
    let request =
        Stats { board: options.board.is_given().then_some(board), top: Some(top), all: true };
    Ok(request.run(Store::open_to_read(Store::default_folder()?)?.games()?)?)
}

pub(super) fn print(Statistics { boards, players, .. }: &Statistics) -> Result<(), Failure> {
    if boards.is_empty() {
        return say!("No games yet. Finish a ranked game, and it appears here.");
    }
    for (index, standings) in boards.iter().enumerate() {
        say!(
            "{}{BOLD}Board {}{BOLD:#}\n",
            if index > 0 { "\n" } else { "" },
            standings.board.name
        )?;
        print_ranking(standings)?;
        let is_here = |player: &&Player| player.board.to_string() == standings.board.name;
        players.iter().flatten().filter(is_here).try_for_each(print_player)?;
    }
    Ok(())
}

fn print_ranking(Standings { wins, wins_total, .. }: &Standings) -> Result<(), Failure> {
    if wins.is_empty() {
        return say!("No wins yet.");
    }
    let head = ["Rank", "Name", "Difficulty", "Attempts", "Hints", "Date", "Game"];
    let rows = (1..).zip(wins).map(|(rank, win): (usize, _)| {
        vec![
            rank.to_string(),
            win.name.to_string(),
            win.difficulty.to_string(),
            format!("{}/{}", win.attempts_used, win.attempts_total),
            format!("{}/{}", win.hints_used, win.hints_total),
            format!("{:.10}", win.finished_at),
            win.id.to_string(),
        ]
    });
    table::print(iter::once(head.map(String::from).to_vec()).chain(rows), "><<>><>")?;
    match wins_total - wins.len() {
        0 => Ok(()),
        more => say!("and {more} more: see `mastermind stats --top N`"),
    }
}

fn print_player(player: &Player) -> Result<(), Failure> {
    say!(
        "\n{BOLD}{}{BOLD:#}: won {} of {}, win rate {:.0}%, streak {} (best {})",
        player.name,
        player.wins,
        counted(player.games, "game"),
        100.0 * player.win_rate,
        player.streak,
        player.best_streak,
    )?;
    summary::print_histogram(&player.histogram)
}
