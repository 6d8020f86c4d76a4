mod args;
mod dealer;
mod keyboard;
mod left;
mod round;
mod screen;
mod session;

pub(super) use self::{
    args::Args,
    dealer::Dealer,
    left::{Slot, any_left},
    session::{After, Session},
};
use crate::{
    failure::{Failure, Outcome, Status},
    options::Options,
};

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    options.refuse_json("play")?;
    if args.resume && options.board.is_given() {
        return Err(Failure::usage("the game has its own board and rules").at("--resume"));
    }
    let resumed = args.resume.then(Slot::latest).transpose()?;
    let (mut dealer, mut session) = (Dealer::new(args, options)?, Session::new()?);
    // A script sends guesses from its first line on, so only a person is asked anything.
    let asks = session.is_terminal() && dealer.is_ranked();
    let (slot, game) = match resumed {
        Some(resumed) => resumed,
        None if asks && !session.introduce(&mut dealer)? => return Ok(Status::Done),
        None => Slot::or_left_daily(dealer.deal()?),
    };
    session.play(game, slot, &mut dealer, &[]).map(|_| Status::Done)
}
