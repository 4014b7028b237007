//! The HTTP side: which requests are let in, and the two that there are.

use super::address::Address;
use super::page::Page;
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
const HEAD_BYTES: usize = 64 << 10;
/// The most bytes in one message from the page.
const MESSAGE_BYTES: usize = 1 << 10;

struct Gate {
    address: Address,
    page: Page,
    arrivals: Sender<WebSocket>,
}

type Refusal = (StatusCode, &'static str);

/// Serves the page, and hands each socket that one opens to `arrivals`.
pub fn router(address: Address, arrivals: Sender<WebSocket>) -> Router {
    let gate = Arc::new(Gate { page: Page::live(&address.hosts()), address, arrivals });
    Router::new()
        .route("/{token}", get(page))
        .route("/{token}/", get(page))
        .route("/{token}/socket", get(socket))
        .layer(from_fn_with_state(gate.clone(), guard))
        .with_state(gate)
}

async fn guard(
    State(gate): State<Arc<Gate>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    check(&gate.address, &request)?;
    Ok(next.run(request).await)
}

fn check(address: &Address, request: &Request) -> Result<(), Refusal> {
    let require = |holds: bool, status, why| holds.then_some(()).ok_or((status, why));
    let (headers, uri) = (request.headers(), request.uri());
    let head = headers.iter().map(|(name, value)| name.as_str().len() + value.len());
    require(
        head.sum::<usize>() + uri.to_string().len() <= HEAD_BYTES,
        StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
        "The request is over the limit of 64 KiB.",
    )?;
    require(
        headers.get(header::CONTENT_LENGTH).is_none_or(|length| length == "0")
            && !headers.contains_key(header::TRANSFER_ENCODING),
        StatusCode::PAYLOAD_TOO_LARGE,
        "No request to Shiver has a body.",
    )?;
    // Another site can point its own name at this machine, but its requests then bear that name.
    let hosts: Vec<_> = headers.get_all(header::HOST).iter().collect();
    let host = address.hosts().into_iter().find(|host| hosts == [host]);
    let host = host.ok_or((StatusCode::FORBIDDEN, "Shiver answers only at its own address."))?;
    require(
        headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}")),
        StatusCode::FORBIDDEN,
        "Shiver answers only its own page.",
    )?;
    require(
        uri.path().split('/').nth(1).is_some_and(|token| address.has_token(token)),
        StatusCode::FORBIDDEN,
        "Open the whole address that `shiver serve` printed.",
    )
}

async fn page(State(gate): State<Arc<Gate>>) -> impl IntoResponse {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, format!("{}; frame-ancestors 'none'", gate.page.policy)),
        (header::CACHE_CONTROL, "no-store".into()),
        (header::REFERRER_POLICY, "no-referrer".into()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
    ];
    (headers, Html(gate.page.html.clone()))
}

async fn socket(
    State(gate): State<Arc<Gate>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    if !headers.contains_key(header::ORIGIN) {
        return Err((StatusCode::FORBIDDEN, "A socket must give its Origin."));
    }
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| _ = gate.arrivals.send(socket).await))
}
