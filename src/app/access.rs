//! The app runs code, so it lets in only its own page.
//!
//! - The token keeps out other programs and other users of this machine.
//! - `Host` keeps out a site whose name has been pointed at 127.0.0.1 (*DNS rebinding*).
//! - `Origin` keeps out the pages of other sites and other ports.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

use crate::text::{Diagnostic, message};

const REFUSAL: &str = "Open the address that `gridproof open` printed.\n\
                       `gridproof open` 명령이 출력한 주소로 여세요.\n";

/// What a request of the app's own page carries.
pub(super) struct AccessCheck {
    host: String,
    origin: String,
    query: String,
}

impl AccessCheck {
    pub(super) fn new(port: u16) -> Result<Self, Diagnostic> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| {
            Diagnostic::error(message!(
                "the system gives no random token: {error}",
                "시스템에서 무작위 토큰을 얻지 못했습니다: {error}"
            ))
        })?;
        Ok(Self {
            host: format!("127.0.0.1:{port}"),
            origin: format!("http://127.0.0.1:{port}"),
            query: format!("token={:032x}", u128::from_le_bytes(secret)),
        })
    }

    pub(super) fn address(&self) -> String {
        format!("{}/?{}", self.origin, self.query)
    }

    fn admits(&self, request: &Request) -> bool {
        let headers = request.headers();
        // Digests are compared, so that the time which it takes gives away nothing of the token.
        let query = request.uri().query().unwrap_or_default();
        let has_token = Sha256::digest(query) == Sha256::digest(&self.query);
        let is_our_host = headers.get_all(HOST).iter().eq([&self.host]);
        let is_our_origin = headers.get_all(ORIGIN).iter().all(|it| it == &self.origin);
        has_token && is_our_host && is_our_origin
    }
}

/// The middleware for every request, even one for a route that does not exist.
pub(super) async fn guard(
    State(access): State<Arc<AccessCheck>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = if access.admits(&request) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, REFUSAL).into_response()
    };
    for (name, value) in [
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address holds the token.
        (REFERRER_POLICY, "same-origin"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}
