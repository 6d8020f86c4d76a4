//! The one table of routes, which the server and the static site's worker both walk.
//!
//! A route says what it needs of its host by its kind of [`Handler`], so that a server can give each
//! kind the threads that suit it.

use mastermind_core::{Random, quote};
use mastermind_game::{
    Codebreaker, View,
    store::{Key, Record},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::{
    ToSchema,
    openapi::{RefOr, Schema},
};

use crate::{explorer::TreeQuery, notation::NotationQuery, *};

/// The most puzzles that one request to a route may ask for.
const MAX_PUZZLES: usize = 100;

pub struct Route {
    pub method: &'static str,
    /// What follows `/api/v1/`. `{id}` stands for any one segment.
    pub path: &'static str,
    /// Clients that are generated from the OpenAPI document name a method after it.
    pub name: &'static str,
    pub summary: &'static str,
    pub handler: Handler,
    /// Adds the schemas of the request and of the reply, and gives their names. The static site
    /// has no OpenAPI document, and is smaller without them.
    #[cfg(not(target_family = "wasm"))]
    pub schemas: [fn(&mut Schemas) -> String; 2],
}

pub type Schemas = Vec<(String, RefOr<Schema>)>;

/// All but `Status` and `Deal` give the JSON of their reply.
#[derive(Clone, Copy)]
pub enum Handler {
    /// It needs nothing, and takes no longer than to read a list.
    Read(fn(&Call) -> Result<String>),
    /// It may search until the control stops it.
    Search(fn(&Call, &Control) -> Result<String>),
    /// It deals a game, from the host's seeded secrets if there are any. The host keeps the game,
    /// and replies with [`Kept::reply`].
    Deal(fn(&Call, Option<&mut Random>) -> Result<Codebreaker>),
    /// It looks at a kept game, or makes a move in it.
    Play(fn(&Call, &mut dyn Games) -> Result<String>),
    /// It reads the finished games.
    Results(fn(&Call, &dyn Results) -> Result<String>),
    /// The host replies with its [`Status`].
    Status,
}

impl Handler {
    /// The HTTP status of a reply.
    pub fn status(self) -> u16 {
        if matches!(self, Self::Deal(_)) { 201 } else { 200 }
    }
}

/// Where a host keeps the games that are being played.
pub trait Games {
    fn find(&self, key: Key) -> Result<Option<Kept>>;
    /// Stores the move just made. A ranked game that is over becomes a result.
    fn save(&mut self, kept: &Kept) -> Result<()>;
}

/// Where a host keeps the finished ranked games.
pub trait Results {
    fn records(&self) -> Result<Vec<Record>>;
    fn game(&self, id: i64) -> Result<Option<Codebreaker>>;
}

/// A game that a host keeps.
pub struct Kept {
    pub key: Key,
    pub game: Codebreaker,
    /// Why it is only in memory, if it is.
    pub unsaved: Option<String>,
}

impl Kept {
    pub fn reply(&self) -> String {
        to_json(&Game::new(self.key.to_string(), &self.game, self.unsaved.as_deref()))
    }
}

/// The request of a route that takes none.
#[derive(Deserialize, ToSchema)]
struct Nothing {}

pub static ROUTES: [Route; 18] = [
    get::<Nothing, Catalog>(
        "catalog",
        "catalog",
        "Boards, games, difficulties and strategies",
        Handler::Read(|_| json(Catalog::default())),
    ),
    get::<Nothing, Status>("status", "status", "How busy the server is", Handler::Status),
    get::<NotationQuery, Notation>(
        "notation",
        "notation",
        "Read a board and a user's symbols",
        Handler::Read(|call| json(ReadRules::from(call.query::<NotationQuery>()?).run()?)),
    ),
    post::<ReadRules, Notation>(
        "notation",
        "read_rules",
        "Read rules and their lists",
        Handler::Read(|call| json(call.body::<ReadRules>()?.run()?)),
    ),
    post::<Start, Game>("games", "start_game", "Start a game", Handler::Deal(deal)),
    get::<Nothing, Game>(
        "games/{id}",
        "game",
        "Resume a game",
        Handler::Play(|call, games| Ok(call.game(games)?.reply())),
    ),
    post::<Guess, Game>(
        "games/{id}/guesses",
        "guess",
        "Make a guess",
        Handler::Play(|call, games| play(call, games, Guess::pending)),
    ),
    post::<Hint, Game>(
        "games/{id}/hints",
        "hint",
        "Take a hint",
        Handler::Play(|call, games| play(call, games, Hint::pending)),
    ),
    get::<Check, Checked>(
        "games/{id}/check",
        "check",
        "Check a guess without making it",
        Handler::Play(|call, games| {
            json(call.query::<Check>()?.run(call.game(games)?.game.view()))
        }),
    ),
    post::<Transcribe, Transcript>(
        "transcript",
        "transcript",
        "Read turns from text",
        Handler::Search(|call, _| json(call.body::<Transcribe>()?.run()?)),
    ),
    post::<Assist, Advice>(
        "advice",
        "advice",
        "Advise on a position",
        Handler::Search(|call, control| json(call.body::<Assist>()?.run(control)?)),
    ),
    post::<Review, Reviewed>(
        "review",
        "review",
        "Review a game",
        Handler::Search(|call, control| json(call.body::<Review>()?.run(control)?)),
    ),
    post::<Explain, Explanation>(
        "explanation",
        "explanation",
        "Explain a position",
        Handler::Search(|call, _| json(call.body::<Explain>()?.run()?)),
    ),
    post::<Puzzle, Puzzles>("puzzles", "puzzles", "Make puzzles", Handler::Search(puzzles)),
    get::<TreeQuery, TreeNode>(
        "tree",
        "tree",
        "A node of a strategy's tree",
        Handler::Search(|call, control| {
            json(Explore::from(call.query::<TreeQuery>()?).run(control)?)
        }),
    ),
    post::<Explore, TreeNode>(
        "tree",
        "tree_under_rules",
        "A node of a strategy's tree, under any rules",
        Handler::Search(|call, control| json(call.body::<Explore>()?.run(control)?)),
    ),
    get::<Stats, Statistics>(
        "statistics",
        "statistics",
        "The ranking and the players of each board",
        Handler::Results(|call, results| json(call.query::<Stats>()?.run(results.records()?)?)),
    ),
    get::<Nothing, StoredGame>(
        "results/{id}",
        "result",
        "A game of the statistics",
        Handler::Results(result),
    ),
];

const fn get<Q: ToSchema, A: ToSchema>(
    path: &'static str,
    name: &'static str,
    summary: &'static str,
    handler: Handler,
) -> Route {
    Route {
        method: "GET",
        path,
        name,
        summary,
        handler,
        #[cfg(not(target_family = "wasm"))]
        schemas: [schemas::<Q>, schemas::<A>],
    }
}

const fn post<Q: ToSchema, A: ToSchema>(
    path: &'static str,
    name: &'static str,
    summary: &'static str,
    handler: Handler,
) -> Route {
    Route { method: "POST", ..get::<Q, A>(path, name, summary, handler) }
}

/// Adds the schemas of a type and of all that it holds, and gives its name.
pub fn schemas<T: ToSchema>(all: &mut Schemas) -> String {
    T::schemas(all);
    all.push((T::name().into(), T::schema()));
    T::name().into()
}

fn json(reply: impl Serialize) -> Result<String> {
    Ok(to_json(&reply))
}

fn deal(call: &Call, seeded: Option<&mut Random>) -> Result<Codebreaker> {
    let start: Start = call.body()?;
    // A host replays a game for each move, which against the adversary would hold up all others.
    if start.mode == Mode::Adversary {
        return Err(Error::usage("the adversary plays only in the terminal").in_field("mode"));
    }
    start.deal(seeded)
}

/// Makes the move of a request, unless `pending` says that it was made already.
fn play<Q: DeserializeOwned>(
    call: &Call,
    games: &mut dyn Games,
    pending: fn(Q, &View) -> Result<Option<Move>>,
) -> Result<String> {
    let (request, mut kept) = (call.body()?, call.game(games)?);
    if let Some(next) = pending(request, kept.game.view())? {
        next.make(&mut kept.game)?;
        games.save(&kept)?;
    }
    Ok(kept.reply())
}

fn puzzles(call: &Call, control: &Control) -> Result<String> {
    let request: Puzzle = call.body()?;
    fields::within("count", request.count, 1..=MAX_PUZZLES)?;
    json(request.run(control)?)
}

fn result(call: &Call, results: &dyn Results) -> Result<String> {
    let not_a_number = |_| Error::input(format!("{} is no game's number", quote(&call.id)));
    let id = call.id.parse().map_err(not_a_number)?;
    json(StoredGame::of(id, results.game(id)?, results.records()?)?)
}

/// A request that has found its route.
pub struct Call {
    pub handler: Handler,
    id: String,
    query: String,
    body: String,
}

impl Call {
    /// `target` is what follows `/api/v1/`, with any query.
    pub fn new(method: &str, target: &str, body: String) -> Result<Self, Failure> {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let id = |route: &Route| match route.path.split_once("{id}") {
            Some((before, after)) => {
                let id = path.strip_prefix(before)?.strip_suffix(after);
                id.filter(|id| !id.is_empty() && !id.contains('/'))
            }
            None => (route.path == path).then_some(""),
        };
        let mut found = ROUTES.iter().filter_map(|route| Some((route, id(route)?))).peekable();
        let (is_known, message) =
            (found.peek().is_some(), format!("there is no {method} {}", quote(path)));
        match found.find(|(route, _)| route.method == method) {
            Some((route, id)) => {
                Ok(Self { handler: route.handler, id: id.into(), query: query.into(), body })
            }
            None if is_known => Err(Failure { error: Error::input(message), status: 405 }),
            None => Err(Error::new(ErrorKind::NotFound, message).into()),
        }
    }

    fn body<T: DeserializeOwned>(&self) -> Result<T> {
        from_json(&self.body)
    }

    fn query<T: DeserializeOwned>(&self) -> Result<T> {
        fields::from_query(&self.query)
    }

    fn game(&self, games: &dyn Games) -> Result<Kept> {
        let unknown =
            || Error::new(ErrorKind::NotFound, "that game is unknown here, or has expired");
        Key::parse(&self.id).map_or(Ok(None), |key| games.find(key))?.ok_or_else(unknown)
    }
}

/// The body of a refusal.
#[derive(Debug, Serialize, ToSchema)]
pub struct Failure {
    pub error: Error,
    #[serde(skip)]
    pub status: u16,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        use ErrorKind::*;
        let status = match error.kind {
            _ if matches!(error.cause, Some(Cause::Busy(_))) => 429,
            Input | Usage => 400,
            Forbidden => 403,
            NotFound => 404,
            Conflict => 409,
            Limit | NoCandidates | NoStrategy | LostSecret | Gap | FalseClaim => 422,
            Internal | Io => 500,
            Stopped | Store => 503,
        };
        Self { error, status }
    }
}
