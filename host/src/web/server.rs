//! Plays the game with whichever page opened its socket last.
//!
//! The requests and the game share one thread, so a key is played and drawn before the next is
//! read.

use super::address::ServerAddress;
use super::connection::{CloseReason, PageConnection};
use super::http;
use crate::diagnostic::{Diagnostic, Result};
use crate::scene::App;
use axum::extract::ws::WebSocket;
use axum::serve::ListenerExt;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::time::sleep;

pub struct Server {
    server_loop: ServerLoop,
    control_sender: Sender<ControlMessage>,
    runtime: Runtime,
}

/// What reaches the game from somewhere other than a page.
enum ControlMessage {
    /// A watched mod has changed, or has failed to build.
    Reload(Result<(), Diagnostic>),
    /// A signal has asked the process to end.
    Quit,
}

impl Server {
    /// Listens on `port`, or on any free one. No request is answered until [`Self::play`] runs.
    /// The address is saved in `address_file`, so that the next server can take it over.
    pub fn open(port: Option<u16>, address_file: PathBuf) -> Result<Self, Diagnostic> {
        let cannot_start = |error| Diagnostic::error(format!("cannot start the server: {error}"));
        let (address, listener) = ServerAddress::bind(port, ServerAddress::load(&address_file))?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(cannot_start)?;
        let (socket_sender, new_sockets) = channel(1);
        let (control_sender, control_messages) = channel(8);
        {
            let _inside_runtime = runtime.enter();
            spawn_http(listener, address.clone(), socket_sender).map_err(cannot_start)?;
            spawn_signal_readers(&control_sender).map_err(cannot_start)?;
        }
        let server_loop = ServerLoop { address, address_file, new_sockets, control_messages };
        Ok(Self { server_loop, control_sender, runtime })
    }

    /// The address for the player to open, with its token.
    pub fn address(&self) -> String {
        self.server_loop.address.to_string()
    }

    /// Returns a function to call when a watched mod has been rebuilt or has failed to build. That
    /// function returns false once the server is closed.
    pub fn reload_notifier(&self) -> impl Fn(Result<(), Diagnostic>) -> bool + Send + use<> {
        let sender = self.control_sender.clone();
        move |build_result| sender.blocking_send(ControlMessage::Reload(build_result)).is_ok()
    }

    /// Plays until the player leaves. `read_player_theme` is called whenever a page opens.
    pub fn play(
        mut self,
        app: &mut App,
        read_player_theme: impl FnMut() -> Option<Arc<str>>,
    ) -> Result<()> {
        self.runtime.block_on(self.server_loop.run(app, read_player_theme))
    }
}

/// The part of the server that runs inside its runtime.
struct ServerLoop {
    address: ServerAddress,
    address_file: PathBuf,
    new_sockets: Receiver<WebSocket>,
    control_messages: Receiver<ControlMessage>,
}

impl ServerLoop {
    async fn run(
        &mut self,
        app: &mut App<'_>,
        mut read_player_theme: impl FnMut() -> Option<Arc<str>>,
    ) -> Result<()> {
        let mut page: Option<PageConnection> = None;
        let mut player_theme = None;
        while !app.is_over {
            if let Some(connected) = &mut page
                && connected.draw(app, player_theme.as_ref()).await.is_err()
            {
                page = None;
            }
            // A game's clock stands still while nobody watches.
            let tick_delay = if page.is_some() { app.time_until_tick() } else { None };
            let mut played = Ok(());
            tokio::select! {
                biased;
                Some(message) = self.control_messages.recv() => match message {
                    ControlMessage::Reload(build_result) => app.reload(build_result),
                    // The address file stays, so that a waiting page finds the next server.
                    ControlMessage::Quit => return Ok(()),
                },
                Some(socket) = self.new_sockets.recv() => {
                    disconnect(&mut page, CloseReason::Displaced);
                    page = Some(PageConnection::new(socket));
                    player_theme = read_player_theme();
                    // Without the file, a page only fails to find the next server.
                    _ = self.address.save(&self.address_file);
                }
                received = or_wait_forever(page.as_mut().map(PageConnection::receive)) => {
                    match (received, &mut page) {
                        (Ok(input), Some(connected)) => played = connected.link.receive(app, &input),
                        (Ok(_), None) => {}
                        (Err(reason), _) => disconnect(&mut page, reason),
                    }
                }
                () = or_wait_forever(tick_delay.map(sleep)) => played = app.tick(),
            }
            if let Err(error) = played {
                if let Some(page) = page {
                    page.fail(&error).await;
                }
                return Err(error);
            }
        }
        self.remove_address_file();
        if let Some(page) = page {
            page.close(CloseReason::Finished).await;
        }
        Ok(())
    }

    /// Removes the file unless another server has saved its own address there.
    fn remove_address_file(&self) {
        if ServerAddress::load(&self.address_file).as_ref() == Some(&self.address) {
            _ = std::fs::remove_file(&self.address_file);
        }
    }
}

/// Closes the page's socket in the background, so that the game does not wait for its answer.
fn disconnect(page: &mut Option<PageConnection>, reason: CloseReason) {
    if let Some(page) = page.take() {
        tokio::spawn(page.close(reason));
    }
}

/// Awaits `future`, or never finishes if there is none.
async fn or_wait_forever<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => std::future::pending().await,
    }
}

fn spawn_http(
    listener: std::net::TcpListener,
    address: ServerAddress,
    new_sockets: Sender<WebSocket>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
    tokio::spawn(axum::serve(listener, http::router(address, new_sockets)).into_future());
    Ok(())
}

#[cfg(unix)]
fn spawn_signal_readers(sender: &Sender<ControlMessage>) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut kinds = vec![SignalKind::interrupt(), SignalKind::terminate()];
    if !is_hang_up_ignored() {
        kinds.push(SignalKind::hangup());
    }
    for kind in kinds {
        let mut signals = signal(kind)?;
        let sender = sender.clone();
        tokio::spawn(async move {
            signals.recv().await;
            _ = sender.send(ControlMessage::Quit).await;
        });
    }
    Ok(())
}

/// Whether the program was started to outlive its terminal, as it is by `nohup`.
#[cfg(unix)]
fn is_hang_up_ignored() -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With no new action, the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn spawn_signal_readers(sender: &Sender<ControlMessage>) -> io::Result<()> {
    let sender = sender.clone();
    tokio::spawn(async move {
        if tokio::signal::ctrl_c().await.is_ok() {
            _ = sender.send(ControlMessage::Quit).await;
        }
    });
    Ok(())
}
