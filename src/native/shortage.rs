//! Tells the machine's lack of disk, memory or threads from a fault of the program that ran on it.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::{env, iter};

use super::machine;
use crate::text::{Diagnostic, Message, message};

/// A compiler that fails with less room than this may have failed for lack of it. It removes its
/// files as it fails, so by then the disk is no longer full.
const MEGABYTES_FOR_A_BUILD: usize = 16;

/// What programs and their runtimes say when the system refuses them memory.
const REFUSALS: [&str; 14] = [
    "bad_alloc",
    "MemoryError",
    "memory allocation",
    "memory exhausted",
    "out of memory",
    "Cannot allocate memory",
    "Could not allocate",
    "Could not reserve",
    "Failed to reserve",
    "insufficient memory",
    "failed to map segment",
    "Fatal process OOM",
    "Fatal process out of memory",
    "initialization of VM",
];

/// What the JVM, Node and GCC say when the system refuses them a thread or a process.
const THREAD_REFUSALS: [&str; 3] = [
    "[os,thread] Failed to start",
    "uv_thread_create(",
    "fork: Resource temporarily unavailable",
];

/// Fails if the file could not have taken one more byte. What a program wrote may then be cut short.
pub(super) fn check_can_grow(file: &File) -> Result<(), Diagnostic> {
    let grow = |mut file: &File| {
        let length = file.seek(SeekFrom::End(0))?;
        file.write_all(b"\n")?;
        file.set_len(length)
    };
    grow(file).map_err(unusable_scratch)
}

pub(super) fn check_room_for_a_build(folder: &Path) -> Result<(), Diagnostic> {
    let fill = || {
        let mut file = tempfile::tempfile_in(folder)?;
        let megabyte = vec![0; 1 << 20];
        iter::repeat_n(&megabyte, MEGABYTES_FOR_A_BUILD).try_for_each(|part| file.write_all(part))
    };
    fill().map_err(unusable_scratch)
}

/// Fails if a program that crashed was refused memory under a limit that it inherited from us.
pub(super) fn check_memory_was_given(program: &Path, errors: &str) -> Result<(), Diagnostic> {
    let Some(limit) = machine::inherited_limit() else {
        return Ok(());
    };
    if !REFUSALS.iter().any(|words| errors.contains(words)) {
        return Ok(());
    }
    let name = program.file_name().unwrap_or_default().display();
    let megabytes = limit >> 20;
    let error = message!(
        "`{name}` was refused memory, since this shell allows a process only {megabytes} MB",
        "이 셸은 프로세스에 {megabytes} MB까지만 허용해서 `{name}` 프로그램이 메모리를 받지 못했습니다"
    );
    Err(Diagnostic::error(error).note(no_verdict()).help(message!(
        "judge it in a shell without `ulimit -v` or `ulimit -d`",
        "`ulimit -v` 또는 `ulimit -d` 제한이 없는 셸에서 채점하세요"
    )))
}

/// Fails if a runtime says that it was refused a thread or a process.
pub(super) fn check_threads_were_given(program: &Path, said: &str) -> Result<(), Diagnostic> {
    if !THREAD_REFUSALS.iter().any(|words| said.contains(words)) {
        return Ok(());
    }
    let name = program.file_name().unwrap_or_default().display();
    let error = message!(
        "the system refused `{name}` a thread or a process",
        "시스템이 `{name}` 프로그램에 스레드나 프로세스를 만들어 주지 않았습니다"
    );
    Err(Diagnostic::error(error).note(no_verdict()).help(message!(
        "judge it in a shell without `ulimit -u`, `ulimit -v` or `ulimit -d`",
        "`ulimit -u`, `ulimit -v`, `ulimit -d` 제한이 없는 셸에서 채점하세요"
    )))
}

pub(super) fn unusable_scratch(error: io::Error) -> Diagnostic {
    let folder = env::temp_dir();
    let folder = folder.display();
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    let deed = message!(
        "cannot write temporary files in `{folder}`",
        "`{folder}` 폴더에 임시 파일을 쓸 수 없습니다"
    );
    let failure = Diagnostic::failed(deed, &error).note(no_verdict());
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::EMFILE) {
        return failure.help(message!(
            "judge it in a shell with a higher `ulimit -n`",
            "`ulimit -n` 제한이 더 높은 셸에서 채점하세요"
        ));
    }
    failure.help(message!(
        "make room there, or set `{variable}` to another folder",
        "그 폴더의 공간을 비우거나 `{variable}` 환경 변수로 다른 폴더를 지정하세요"
    ))
}

pub(super) fn no_verdict() -> Message {
    message!(
        "this says nothing about the solution",
        "풀이의 잘못이라는 뜻이 아닙니다"
    )
}
