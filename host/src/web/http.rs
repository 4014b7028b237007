//! Checks every HTTP request, and serves the two that there are: the page and its socket.

use super::address::ServerAddress;
use super::document::HtmlDocument;
use axum::Router;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use std::sync::Arc;
use tokio::sync::mpsc::Sender;

/// The most bytes in a request's line and headers. Other programs' cookies for this host count.
const MAX_HEAD_BYTES: usize = 64 << 10;
/// The most bytes in one message from the page.
const MAX_INPUT_BYTES: usize = 1 << 10;

/// What the handlers of requests share.
struct RouterState {
    address: ServerAddress,
    document: HtmlDocument,
    new_sockets: Sender<WebSocket>,
}

/// The response to a request that is not let in.
struct HttpRejection {
    status: StatusCode,
    reason: &'static str,
}

impl HttpRejection {
    fn forbidden(reason: &'static str) -> Self {
        Self { status: StatusCode::FORBIDDEN, reason }
    }
}

impl IntoResponse for HttpRejection {
    fn into_response(self) -> Response {
        (self.status, self.reason).into_response()
    }
}

/// Serves the page, and hands each socket that a page opens to `new_sockets`.
pub fn router(address: ServerAddress, new_sockets: Sender<WebSocket>) -> Router {
    let document = HtmlDocument::live(&address.hosts());
    let state = Arc::new(RouterState { address, document, new_sockets });
    Router::new()
        .route("/{token}", get(serve_page))
        .route("/{token}/", get(serve_page))
        .route("/{token}/socket", get(accept_socket))
        .layer(from_fn_with_state(state.clone(), check_request))
        .with_state(state)
}

/// Runs before the handler of every request, whatever its path.
async fn check_request(
    State(state): State<Arc<RouterState>>,
    request: Request,
    next: Next,
) -> Result<Response, HttpRejection> {
    check_head_size(&request)?;
    check_no_body(request.headers())?;
    let host = check_host(&state.address, request.headers())?;
    check_origin(&host, request.headers())?;
    check_token(&state.address, request.uri().path())?;
    Ok(next.run(request).await)
}

fn check_head_size(request: &Request) -> Result<(), HttpRejection> {
    let header_bytes: usize =
        request.headers().iter().map(|(name, value)| name.as_str().len() + value.len()).sum();
    if header_bytes + request.uri().to_string().len() > MAX_HEAD_BYTES {
        return Err(HttpRejection {
            status: StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            reason: "The request is over the limit of 64 KiB.",
        });
    }
    Ok(())
}

fn check_no_body(headers: &HeaderMap) -> Result<(), HttpRejection> {
    let has_length = headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0");
    if has_length || headers.contains_key(header::TRANSFER_ENCODING) {
        return Err(HttpRejection {
            status: StatusCode::PAYLOAD_TOO_LARGE,
            reason: "No request to Shiver has a body.",
        });
    }
    Ok(())
}

/// Returns the request's one `Host`, which must name this server. Another site can point its own
/// name at this machine, but its requests then bear that name.
fn check_host(address: &ServerAddress, headers: &HeaderMap) -> Result<String, HttpRejection> {
    let given: Vec<_> = headers.get_all(header::HOST).iter().collect();
    let host = address.hosts().into_iter().find(|host| given == [host]);
    host.ok_or(HttpRejection::forbidden("Shiver answers only at its own address."))
}

/// A request may have no `Origin`, but any that it has must be this server's page.
fn check_origin(host: &str, headers: &HeaderMap) -> Result<(), HttpRejection> {
    for origin in headers.get_all(header::ORIGIN) {
        if *origin != format!("http://{host}") {
            return Err(HttpRejection::forbidden("Shiver answers only its own page."));
        }
    }
    Ok(())
}

/// The first segment of the path must be the server's token.
fn check_token(address: &ServerAddress, path: &str) -> Result<(), HttpRejection> {
    let first_segment = path.split('/').nth(1);
    if first_segment.is_some_and(|token| address.has_token(token)) {
        return Ok(());
    }
    Err(HttpRejection::forbidden("Open the whole address that `shiver serve` printed."))
}

async fn serve_page(State(state): State<Arc<RouterState>>) -> impl IntoResponse {
    let policy = format!("{}; frame-ancestors 'none'", state.document.policy);
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::CACHE_CONTROL, "no-store".into()),
        (header::REFERRER_POLICY, "no-referrer".into()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
    ];
    (headers, Html(state.document.html.clone()))
}

async fn accept_socket(
    State(state): State<Arc<RouterState>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, HttpRejection> {
    if !headers.contains_key(header::ORIGIN) {
        return Err(HttpRejection::forbidden("A socket must give its Origin."));
    }
    let upgrade = upgrade.max_message_size(MAX_INPUT_BYTES).max_frame_size(MAX_INPUT_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| _ = state.new_sockets.send(socket).await))
}
