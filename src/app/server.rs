//! The three routes.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::sync::Semaphore;

use super::access::{AccessCheck, guard};
use super::questions::{Asking, PageQuestion, answer};
use super::store::Store;
use super::{jobs, page, problems};
use crate::native::locale;
use crate::rules::Problem;
use crate::text::{Diagnostic, message};

/// Room for a draft and for the text that it replaces, each as large as any judge's input.
const MOST_REQUEST_BYTES: usize = 32 << 20;
/// A judging and its replay in each of two tabs.
const MOST_JOBS: usize = 4;

pub(crate) struct Server {
    listener: TcpListener,
    access: AccessCheck,
    app: App,
}

struct App {
    store: Store,
    /// The problem that the command line has named.
    first_problem: Option<String>,
    free_workers: Arc<Semaphore>,
}

impl Server {
    /// With the port 0, the system picks a free one. The page opens at the `named` problem.
    pub(crate) fn bind(port: u16, named: Option<&Problem>) -> Result<Self, Diagnostic> {
        let store = Store::open()?;
        let cannot_listen = |error: io::Error| {
            let deed = message!(
                "cannot listen on port {port}",
                "{port}번 포트를 열 수 없습니다"
            );
            Diagnostic::failed(deed, &error)
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let access = AccessCheck::new(listener.local_addr().map_err(cannot_listen)?.port())?;
        let first_problem = named.map(|it| problems::adopt(&store, it)).transpose()?;
        let app = App {
            store,
            first_problem: first_problem.map(|id| id.to_string()),
            free_workers: Arc::new(Semaphore::new(MOST_JOBS)),
        };
        Ok(Self {
            listener,
            access,
            app,
        })
    }

    pub(crate) fn address(&self) -> String {
        self.access.address()
    }

    pub(crate) fn data_folder(&self) -> &Path {
        self.app.store.folder()
    }

    /// Serves until the process is ended. Each worker then finds its input closed, and stops.
    pub(crate) fn run(self) -> Result<(), Diagnostic> {
        let routes = Router::new()
            .route("/", get(show_page))
            .route("/ask", post(ask))
            .route("/job", post(start_job))
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(Arc::new(self.access), guard))
            .with_state(Arc::new(self.app));
        let serve = async {
            self.listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|error| {
                Diagnostic::failed(
                    message!("the server has stopped", "서버가 멈췄습니다"),
                    &error,
                )
            })
    }
}

async fn show_page(State(app): State<Arc<App>>) -> Response {
    let settings = match app.store.settings() {
        Ok(settings) => settings,
        Err(error) => {
            let text = error.plain_in(locale::current());
            return (StatusCode::INTERNAL_SERVER_ERROR, text).into_response();
        }
    };
    let locale = settings.locale.unwrap_or_else(locale::current);
    // The user may have deleted its folder since.
    let last_problem = settings.problem.filter(|name| app.store.has_problem(name));
    let data = json!({
        "theme": settings.theme,
        "problem": app.first_problem.as_ref().or(last_problem.as_ref()),
    });
    let policy = [(CONTENT_SECURITY_POLICY, page::content_security_policy())];
    (policy, Html(page::html(&data, locale))).into_response()
}

async fn ask(State(app): State<Arc<App>>, Json(asking): Json<Asking<PageQuestion>>) -> Response {
    let Asking { locale, request } = asking;
    let answered = tokio::task::spawn_blocking(move || answer(&app.store, request, locale));
    match answered.await {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(error)) => Json(json!({ "error": error.plain_in(locale) })).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

async fn start_job(State(app): State<Arc<App>>, request: Bytes) -> Response {
    // The worker reads the rest.
    let Ok(Asking::<IgnoredAny> { locale, .. }) = serde_json::from_slice(&request) else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let Ok(permit) = Arc::clone(&app.free_workers).try_acquire_owned() else {
        return StatusCode::TOO_MANY_REQUESTS.into_response();
    };
    match jobs::start(&request, locale, permit).await {
        Ok(news) => news.into_response(),
        Err(error) => {
            let text = cannot_start_worker(&error).plain_in(locale);
            (StatusCode::INTERNAL_SERVER_ERROR, text).into_response()
        }
    }
}

/// The usual cause is an upgrade, which has removed the program that is running.
fn cannot_start_worker(error: &io::Error) -> Diagnostic {
    let deed = message!("cannot start the job", "작업을 시작할 수 없습니다");
    Diagnostic::failed(deed, error).help(message!(
        "if gridproof was upgraded or moved, start `gridproof open` again",
        "gridproof 프로그램을 업그레이드했거나 옮겼다면 `gridproof open` 명령을 다시 실행하세요"
    ))
}
