//! The socket, and the connections on it.

use std::{
    convert::Infallible,
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
    sync::Arc,
    time::Duration,
};

use hyper::{
    header::{
        CACHE_CONTROL, CONTENT_SECURITY_POLICY, HeaderName, HeaderValue, REFERRER_POLICY,
        X_CONTENT_TYPE_OPTIONS,
    },
    server::conn::http1,
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use mastermind_game::StoreError;
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::Runtime,
    sync::Notify,
};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceBuilder;
use tower_http::{
    set_header::response::SetMultipleResponseHeadersLayer, timeout::RequestBodyDeadlineLayer,
};

use crate::{
    Settings,
    app::App,
    limits::{MAX_BODY, READ_TIME, WRITE_TIME},
    response,
};

/// Room for hundreds of players who connect in the same moment.
const BACKLOG: u32 = 1024;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// On every response that does not set them itself.
const HEADERS: [(HeaderName, &str); 5] = [
    (CONTENT_SECURITY_POLICY, POLICY),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (REFERRER_POLICY, "same-origin"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (CACHE_CONTROL, "no-store"),
];

/// A server that listens, and answers once it [`run`](Self::run)s.
pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    address: SocketAddr,
    app: Arc<App>,
    store_error: Option<StoreError>,
    stopper: Stopper,
}

/// Ends [`Server::run`], from any thread.
#[derive(Clone, Debug)]
pub struct Stopper(Arc<Notify>);

impl Stopper {
    /// Stops the server. Every move that was answered is stored already.
    pub fn stop(&self) {
        self.0.notify_one();
    }
}

impl Server {
    /// Opens the socket and the store. A store that cannot be opened is no reason not to play:
    /// see [`store_error`](Self::store_error).
    pub fn bind(settings: Settings) -> io::Result<Self> {
        let runtime = Runtime::new()?;
        let listener = runtime.block_on(async { listen(&settings) })?;
        let address = listener.local_addr()?;
        let (app, store_error) = App::new(settings, address.ip())?;
        let stopper = Stopper(Arc::default());
        Ok(Self { listener, runtime, address, app: app.into(), store_error, stopper })
    }

    /// The address listened on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a browser on this machine finds the page.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
            address.set_ip(if address.is_ipv4() { v4 } else { v6 });
        }
        format!("http://{address}")
    }

    /// Why games are only held in memory, if the store could not be opened.
    pub fn store_error(&self) -> Option<&StoreError> {
        self.store_error.as_ref()
    }

    /// A way to end [`run`](Self::run).
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Answers requests until it is stopped. It blocks, so call it outside any async runtime.
    pub fn run(self) {
        self.runtime.spawn(accept(self.listener, self.app, WRITE_TIME));
        self.runtime.block_on(self.stopper.0.notified());
    }
}

fn listen(settings: &Settings) -> io::Result<TcpListener> {
    let host = settings.host.trim_matches(['[', ']']);
    let addresses = (host, settings.port).to_socket_addrs()?;
    let address = addresses.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::NotFound)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restarted server have its port at once. On Windows it would let others steal it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Answers each connection, with limits on the size of a request's head, the time taken to send
/// the request, and the time for which a response may lie unread.
async fn accept(listener: TcpListener, app: Arc<App>, write_time: Duration) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(READ_TIME).max_header_size(MAX_BODY);
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)).into());
    let layers = ServiceBuilder::new()
        .layer(SetMultipleResponseHeadersLayer::if_not_present(headers.into()))
        .layer(RequestBodyDeadlineLayer::new(READ_TIME));
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Most likely out of file descriptors, which closing connections will free.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(write_time));
        let app = Arc::clone(&app);
        let service = TowerToHyperService::new(layers.clone().service_fn(move |request| {
            let responding = Arc::clone(&app).respond(peer.ip(), request);
            async { Ok::<_, Infallible>(responding.await.unwrap_or_else(response::refusal)) }
        }));
        tokio::spawn(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
    }
}

#[cfg(test)]
mod tests {
    use std::{io::Write, net::TcpStream};

    use super::*;

    #[test]
    fn a_client_that_never_reads_is_dropped() {
        let server = Server::bind(Settings { port: 0, ..Settings::default() }).unwrap();
        server.runtime.spawn(accept(server.listener, server.app, Duration::from_millis(100)));
        let mut client = TcpStream::connect(server.address).unwrap();
        client.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
        let request = "GET /api/openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n";
        let error = (0..).find_map(|_| client.write_all(request.as_bytes()).err()).unwrap();
        let is_timeout =
            matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
        assert!(!is_timeout, "the connection stayed open");
    }
}
