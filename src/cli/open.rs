//! `gridproof open`.

use std::path::PathBuf;
use std::thread;

use clap::{Args, ValueHint};

use super::failure::{Failure, Status};
use super::problem::{AnyName, ProblemArgument};
use super::terminal::{self, say};
use crate::app::{self, Server};

const EXAMPLES: &str = "
  gridproof open
  gridproof open 2178
  gridproof open mine.rules";

#[derive(Args, Default)]
#[command(after_help = say!(
    "Examples:{EXAMPLES}\n\nSolutions run with your rights: this is no sandbox.",
    "예:{EXAMPLES}\n\n풀이는 사용자의 권한으로 실행됩니다. 샌드박스가 아닙니다."
))]
pub(super) struct Open {
    #[arg(value_parser = AnyName, hide_possible_values = true, help = say!(
        "The problem to show first. A .rules file is copied into the app",
        "처음에 보여 줄 문제. .rules 파일을 주면 앱으로 복사합니다"
    ))]
    problem: Option<PathBuf>,

    #[arg(long, help = say!(
        "Only print the address",
        "브라우저를 열지 않고 주소만 출력합니다"
    ))]
    no_browser: bool,

    #[arg(long, value_name = "N", value_hint = ValueHint::Other, help = say!(
        "Listen on this port of 127.0.0.1 [default: a free one]",
        "127.0.0.1 주소의 이 포트를 씁니다 [기본값: 비어 있는 포트]"
    ))]
    port: Option<u16>,

    /// The server starts itself with this, for each job.
    #[arg(long, hide = true)]
    worker: bool,
}

impl Open {
    pub(super) fn run(self) -> Result<Status, Failure> {
        if self.worker {
            app::work();
            return Ok(Status::Done);
        }
        let problem = self.problem.map(|name| ProblemArgument::from(name).load());
        let server = Server::bind(self.port.unwrap_or(0), problem.transpose()?.as_ref())?;
        let address = server.address();
        terminal::print(&format!("{address}\n"))?;
        let folder = server.data_folder().display();
        terminal::remark(&say!(
            "Your work is kept in `{folder}`. Ctrl-C stops the app.",
            "작업 내용은 `{folder}` 폴더에 저장됩니다. Ctrl-C 키를 누르면 앱이 종료됩니다."
        ));
        if !self.no_browser {
            // A browser that runs in the terminal does not return until it is closed.
            thread::spawn(move || open_browser(&address));
        }
        server.run()?;
        Ok(Status::Done)
    }
}

fn open_browser(address: &str) {
    if webbrowser::open(address).is_err() {
        terminal::remark(&say!(
            "No browser could be started. Open the address above in yours.",
            "브라우저를 열지 못했습니다. 위의 주소를 브라우저에서 직접 여세요."
        ));
    }
}
