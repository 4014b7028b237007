//! Plays a sitting with whichever page opened its socket last.
//!
//! The requests and the game share one thread, so a key is played and drawn before the next is read.

use super::address::Address;
use super::frame::Frame;
use super::gate;
use super::input::{Input, Size};
use crate::diagnostic::{Diagnostic, Result};
use crate::scene::App;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::serve::ListenerExt;
use serde::Serialize;
use std::future::pending;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::time::{sleep, timeout};

/// The codes with which a socket is closed, as in `page/link.js`.
const DISPLACED: u16 = 4000;
const FINISHED: u16 = 4001;
/// How long a page may leave a frame unread, and a goodbye unanswered.
const PATIENCE: Duration = Duration::from_secs(5);
const PARTING: Duration = Duration::from_secs(1);

pub struct Server {
    address: Address,
    /// The file in which the address waits for the next server.
    keepsake: PathBuf,
    arrivals: Receiver<WebSocket>,
    news: (Sender<News>, Receiver<News>),
    runtime: Runtime,
}

enum News {
    /// A watched mod has changed, or has failed to build.
    Reload(Result<(), Diagnostic>),
    Leave,
}

/// The one page that plays.
struct Seat {
    socket: WebSocket,
    /// Nothing is drawn until it is known.
    size: Option<Size>,
    heard: u64,
    themes: Vec<Arc<str>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Output<'a> {
    Themes(&'a [Arc<str>]),
    Frame(Box<Frame>),
}

impl Server {
    /// Listens on `port` or on any, and answers once it plays.
    pub fn open(port: Option<u16>, keepsake: PathBuf) -> Result<Self, Diagnostic> {
        let failed = |error| Diagnostic::error(format!("cannot start the server: {error}"));
        let (address, listener) = Address::claim(port, Address::recall(&keepsake))?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let (runtime, (sockets, arrivals), news) =
            (runtime.map_err(failed)?, channel(1), channel(8));
        {
            let _inside = runtime.enter();
            listener.set_nonblocking(true).map_err(failed)?;
            let listener = TcpListener::from_std(listener).map_err(failed)?;
            let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
            let router = gate::router(address.clone(), sockets);
            runtime.spawn(axum::serve(listener, router).into_future());
            forward_signals(&news.0).map_err(failed)?;
        }
        Ok(Self { address, keepsake, arrivals, news, runtime })
    }

    pub fn address(&self) -> String {
        self.address.to_string()
    }

    /// What tells it that a watched mod has changed, and returns false once it is closed.
    pub fn reloader(&self) -> impl Fn(Result<(), Diagnostic>) -> bool + Send + use<> {
        let sender = self.news.0.clone();
        move |built| sender.blocking_send(News::Reload(built)).is_ok()
    }

    /// Plays until the player leaves. The player's `own_theme` is asked for whenever a page opens.
    pub fn play(
        self,
        app: &mut App,
        mut own_theme: impl FnMut() -> Option<Arc<str>>,
    ) -> Result<()> {
        let Self { address, keepsake, mut arrivals, news: (_sender, mut news), runtime } = self;
        let (mut seat, mut theme) = (None::<Seat>, None);
        runtime.block_on(async {
            while !app.is_over {
                if let Some(page) = &mut seat
                    && page.draw(app, &theme).await.is_none()
                {
                    seat = None;
                }
                // A game's clock stands still while nobody watches.
                let pace = app.pace().filter(|_| seat.is_some());
                tokio::select! {
                    biased;
                    Some(news) = news.recv() => match news {
                        News::Reload(built) => app.reload(built),
                        News::Leave => return Ok(()),
                    },
                    Some(socket) = arrivals.recv() => {
                        let new = Seat { socket, size: None, heard: 0, themes: Vec::new() };
                        seat.replace(new).map(|old| tokio::spawn(old.close(DISPLACED, "")));
                        theme = own_theme();
                        // Without it, a page only fails to find the next server.
                        _ = address.keep(&keepsake);
                    }
                    Some(message) = or_never(seat.as_mut().map(Seat::listen)) => match message {
                        Ok(input) => input.key().map_or(Ok(()), |key| app.press(key))?,
                        Err(why) => {
                            seat.take().map(|old| tokio::spawn(old.close(close_code::POLICY, why)));
                        }
                    },
                    _ = or_never(pace.map(sleep)) => app.tick()?,
                }
            }
            if Address::recall(&keepsake) == Some(address) {
                _ = std::fs::remove_file(&keepsake);
            }
            if let Some(last) = seat {
                last.close(FINISHED, "").await;
            }
            Ok(())
        })
    }
}

async fn or_never<T>(future: Option<impl Future<Output = T>>) -> Option<T> {
    match future {
        Some(future) => Some(future.await),
        None => pending().await,
    }
}

#[cfg(unix)]
fn forward_signals(sender: &Sender<News>) -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    for kind in [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()] {
        let (mut signals, sender) = (signal(kind)?, sender.clone());
        tokio::spawn(async move {
            signals.recv().await;
            sender.send(News::Leave).await.is_ok()
        });
    }
    Ok(())
}

#[cfg(not(unix))]
fn forward_signals(sender: &Sender<News>) -> std::io::Result<()> {
    let sender = sender.clone();
    tokio::spawn(async move {
        tokio::signal::ctrl_c().await.is_ok() && sender.send(News::Leave).await.is_ok()
    });
    Ok(())
}

impl Seat {
    /// The next input, or why there will be no more.
    async fn listen(&mut self) -> Result<Input, &'static str> {
        let text = loop {
            match self.socket.recv().await {
                Some(Ok(Message::Text(text))) => break text,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => return Err("a message must be text of at most 1 KiB"),
            }
        };
        let input: Input = serde_json::from_str(&text).map_err(|_| "that is not an input")?;
        self.heard += 1;
        if let Input::Size(size) = input {
            self.size = Some(size);
        }
        Ok(input)
    }

    /// Sends a whole frame, so that neither side has to remember the last. `None` if the page is gone.
    async fn draw(&mut self, app: &mut App<'_>, own: &Option<Arc<str>>) -> Option<()> {
        let Some(Size { columns, rows, tiles }) = self.size else { return Some(()) };
        let themes: Vec<Arc<str>> = app.themes().iter().chain(own).cloned().collect();
        if !themes.iter().map(Arc::as_ptr).eq(self.themes.iter().map(Arc::as_ptr)) {
            self.send(Output::Themes(&themes)).await?;
            self.themes = themes;
        }
        let scene = app.tiled_scene(columns, rows, tiles);
        self.send(Output::Frame(Frame::of(scene, self.heard, app.wants_mouse()).into())).await
    }

    async fn send(&mut self, output: Output<'_>) -> Option<()> {
        let message = Message::text(serde_json::to_string(&output).ok()?);
        timeout(PATIENCE, self.socket.send(message)).await.ok()?.ok()
    }

    /// Reads on to the page's answer, since closing with keys unread could lose it the `code`.
    async fn close(mut self, code: u16, reason: &'static str) {
        let parting = async {
            let frame = CloseFrame { code, reason: reason.into() };
            _ = self.socket.send(Message::Close(Some(frame))).await;
            while let Some(Ok(_)) = self.socket.recv().await {}
        };
        _ = timeout(PARTING, parting).await;
    }
}
