//! The WebSocket to the one page that is playing: inputs come in, and scenes go out.

use crate::browser::{BrowserInput, PageLink};
use crate::diagnostic::Error;
use crate::scene::App;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use std::sync::Arc;
use std::time::Duration;
use tokio::time::timeout;

/// How long a page may leave a message unread.
const SEND_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a page may take to answer when its socket is closed.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct PageConnection {
    socket: WebSocket,
    pub link: PageLink,
}

/// Why the server closes a socket.
#[derive(Clone, Copy)]
pub enum CloseReason {
    /// Another page has taken the game.
    Displaced,
    /// The player has left the game.
    Finished,
    /// The game cannot go on.
    Failed,
    /// The socket gave something other than a short text, or it ended.
    NotText,
    /// The page sent a text that is not a [`BrowserInput`].
    NotInput,
}

impl CloseReason {
    /// `page/connection.js` knows the codes from 4000 up.
    fn close_frame(self) -> CloseFrame {
        let frame = |code, reason: &'static str| CloseFrame { code, reason: reason.into() };
        match self {
            Self::Displaced => frame(4000, ""),
            Self::Finished => frame(4001, ""),
            Self::Failed => frame(close_code::ERROR, ""),
            Self::NotText => frame(close_code::POLICY, "a message must be text of at most 1 KiB"),
            Self::NotInput => frame(close_code::POLICY, "that is not an input"),
        }
    }
}

/// A message could not be sent in time, so the page is taken to be gone.
pub struct ConnectionLost;

impl PageConnection {
    pub fn new(socket: WebSocket) -> Self {
        Self { socket, link: PageLink::default() }
    }

    /// Waits for the next input, or for a reason to close the socket.
    pub async fn receive(&mut self) -> Result<BrowserInput, CloseReason> {
        let text = loop {
            match self.socket.recv().await {
                Some(Ok(Message::Text(text))) => break text,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Binary(_) | Message::Close(_)) | Err(_)) | None => {
                    return Err(CloseReason::NotText);
                }
            }
        };
        serde_json::from_str(&text).map_err(|_| CloseReason::NotInput)
    }

    pub async fn draw(
        &mut self,
        app: &mut App<'_>,
        player_theme: Option<&Arc<str>>,
    ) -> Result<(), ConnectionLost> {
        for json in self.link.messages(app, player_theme) {
            let sent = timeout(SEND_TIMEOUT, self.socket.send(Message::text(json))).await;
            if !matches!(sent, Ok(Ok(()))) {
                return Err(ConnectionLost);
            }
        }
        Ok(())
    }

    /// Tells the page why the game cannot go on, and closes the socket.
    pub async fn fail(mut self, error: &Error) {
        let message = Message::text(PageLink::failure_message(error));
        _ = timeout(SEND_TIMEOUT, self.socket.send(message)).await;
        self.close(CloseReason::Failed).await;
    }

    /// Closes the socket, and reads on until the page answers. If keys were left unread, the page
    /// might never get the reason.
    pub async fn close(mut self, reason: CloseReason) {
        let handshake = async {
            _ = self.socket.send(Message::Close(Some(reason.close_frame()))).await;
            while let Some(Ok(_)) = self.socket.recv().await {}
        };
        _ = timeout(CLOSE_TIMEOUT, handshake).await;
    }
}
