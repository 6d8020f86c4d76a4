//! Answering a request: each kind of route is run on the threads that suit it.

use std::{
    io,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
};

use hyper::{Method, Request};
use mastermind_api::{
    Result, Status,
    routes::{self, Call, Failure, Handler, Results},
    to_json,
};
use mastermind_core::Random;
use mastermind_game::{Codebreaker, Store, StoreError, store::Record};

use crate::{
    Settings,
    body::{self, Body},
    guard::Guard,
    openapi, page,
    queue::Queue,
    response::{self, Response},
    searches::Searches,
};

/// All that the requests share.
pub(crate) struct App {
    guard: Guard,
    games: Queue,
    searches: Searches,
    /// Where secrets come from when the server has a seed.
    seeded: Option<Mutex<Random>>,
    settings: Settings,
}

impl App {
    /// Also says why the store cannot be used, if it cannot.
    pub(crate) fn new(
        settings: Settings,
        address: IpAddr,
    ) -> io::Result<(Self, Option<StoreError>)> {
        let (games, store_error) = Queue::open(&settings)?;
        let (guard, searches) =
            (Guard::new(&settings, address), Searches::new(settings.time_limit));
        let seeded = settings.seed.map(Random::from_seed).map(Mutex::new);
        Ok((Self { guard, games, searches, seeded, settings }, store_error))
    }

    pub(crate) async fn respond(
        self: Arc<Self>,
        sender: IpAddr,
        request: Request<Body>,
    ) -> Result<Response, Failure> {
        let (head, body) = request.into_parts();
        self.guard.admit(sender, &head)?;
        let body = body::read(body).await?;
        // Hyper leaves the body out of a response to HEAD.
        let method = if head.method == Method::HEAD { "GET" } else { head.method.as_str() };
        let target = head.uri.path_and_query().map_or("", |target| target.as_str());
        match (method, head.uri.path(), target.strip_prefix("/api/v1/")) {
            (_, _, Some(target)) => {
                let (handler, call) = routes::find(method, target, body)?;
                if head.method == Method::POST {
                    body::expect_json(&head)?;
                }
                Ok(response::json(handler.status(), self.answer(handler, call).await?))
            }
            ("GET", "/api/openapi.json", _) => Ok(response::json(200, openapi::document())),
            (_, path, _) => Ok(page::file(method, path, &head.headers)?),
        }
    }

    async fn answer(self: Arc<Self>, handler: &'static Handler, call: Call) -> Result<String> {
        match handler {
            Handler::Read(read) => aside(move || read(&call)).await,
            Handler::Search(search) => {
                self.searches.run(move |control| search(&call, control)).await
            }
            Handler::Deal => {
                let app = Arc::clone(&self);
                let game = aside(move || {
                    let seeded = app.seeded.as_ref().map(Mutex::lock);
                    call.deal(
                        seeded.map(|it| it.unwrap_or_else(PoisonError::into_inner)).as_deref_mut(),
                    )
                });
                let game = game.await?;
                Ok(to_json(&self.games.with(|keeper| keeper.start(game)).await?.reply()))
            }
            Handler::Play(play) => self.games.with(move |keeper| play(&call, keeper)).await,
            // Through a connection of its own, so that a long history holds up no move.
            Handler::Finished(read) => {
                let folder = self.settings.folder.clone().ok_or(StoreError::NoFolder)?;
                self.searches
                    .run(move |_| read(&call, &Finished(Store::open_to_read(folder)?)))
                    .await
            }
            Handler::Status => {
                Ok(to_json(&Status::new(self.games.running().await, self.searches.running())))
            }
        }
    }
}

/// Reading a list takes too long for the threads that answer requests, but must wait for no search.
async fn aside<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(job).await.map_err(|_| response::internal())?
}

struct Finished(Store);

impl Results for Finished {
    fn records(&self) -> Result<Vec<Record>> {
        Ok(self.0.games()?)
    }

    fn game(&self, id: i64) -> Result<Option<Codebreaker>> {
        Ok(self.0.game(id)?)
    }
}
