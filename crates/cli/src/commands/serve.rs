use std::{num::NonZeroU32, time::Duration};

use mastermind_core::printable;
use mastermind_game::Store;
use mastermind_server::{Server, Settings};

use crate::{
    failure::{ErrorKind, Failure, Outcome, Status},
    options::{BoardOptions, Options, count, duration},
    signals,
};

/// Start the web app
///
/// Prints its URL once it listens. The API is described at /api/openapi.json.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value_t = Settings::default().host)]
    host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = Settings::default().port)]
    port: u16,
    /// A further name under which browsers may reach the server; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The most games that may be open
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_games, value_parser = count(1, u32::MAX.into()))]
    max_games: usize,
    /// The requests that one address may send each second
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_rate)]
    max_rate: NonZeroU32,
    /// The longest that a search may take
    #[arg(long, value_name = "SECONDS", default_value = Settings::default().time_limit.as_secs().to_string(), value_parser = duration)]
    time_limit: Duration,
}

/// Takes the board's options out of the help, since they are refused.
pub(crate) fn hide_board(serve: clap::Command) -> clap::Command {
    let board = <BoardOptions as clap::Args>::augment_args(clap::Command::new("board"));
    serve.args(board.get_arguments().map(|option| option.clone().hide(true)))
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    options.refuse_json("serve")?;
    if options.board.is_given() {
        return Err(Failure::usage("serve takes no board: choose one on the page"));
    }
    let place = format!("{} port {}", args.host, args.port);
    let Args { host, port, allow_host: allowed_hosts, max_games, max_rate, time_limit } = args;
    let (folder, seed) = (Store::default_folder().ok(), options.seed);
    let settings =
        Settings { host, port, allowed_hosts, folder, seed, max_games, max_rate, time_limit };
    let server = Server::bind(settings).map_err(|error| {
        Failure::new(
            ErrorKind::Io,
            format!("cannot listen on {place}: {error}; see --host and --port"),
        )
    })?;
    let stopper = server.stopper();
    signals::on_interrupt(move || stopper.stop())?;

    if let Some(error) = server.store_error() {
        note!("warning: games will not be stored: {}", printable(&error.to_string()));
    }
    if !server.address().ip().is_loopback() {
        note!("warning: anyone who can reach {} can play, and see the names", server.address());
    }
    say!("{}", server.url())?;
    note!("Open that address in a browser. Ctrl-C stops the server.");
    server.run();
    Ok(Status::Done)
}
