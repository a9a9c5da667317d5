//! The Universal Game Interface (UGI): UCI for any game, over any reader and writer.
//!
//! ```
//! let commands = "ugi\nposition startpos moves d4\nquery p1turn\n";
//! let mut answers = Vec::new();
//! stalemaze_engine::ugi::serve(commands.as_bytes(), &mut answers)?;
//! assert!(answers.ends_with(b"ugiok\nresponse false\n"));
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

mod go;
pub(crate) mod info;
mod session;
mod settings;
mod worker;

use std::io::{BufRead, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::channel;

use session::Session;
use worker::{Job, Output};

use crate::core::bounds::MAX_LINE_BYTES;
use crate::core::error::{Error, Result};
use crate::core::threads::JobQueue;

/// Answers commands until `quit` or the end of the input, either of which also ends a search.
///
/// A bad line gets an `info string` and changes nothing. The only errors are those of the reader,
/// the writer and the system.
pub fn serve(mut input: impl BufRead, output: impl Write + Send) -> Result<()> {
    let (output, (jobs, queued)) = (Output(Mutex::new(output)), channel::<Job>());
    let never_stopped = AtomicBool::new(false);
    let queue = JobQueue::new(queued.into_iter(), &never_stopped);
    let worker = || (&queue).for_each(|job| job.run(&output));
    queue.share([worker].into_iter(), |started| {
        started?;
        let (mut session, mut line) = (Session::new(&output, jobs)?, Vec::new());
        let mut converse = || loop {
            line.clear();
            if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
                output.send(&format!("info string a line has at most {MAX_LINE_BYTES} bytes\n"))?;
                input.skip_until(b'\n')?;
            } else if session.obey(&String::from_utf8_lossy(&line))?.is_break() {
                return Ok(());
            }
        };
        converse().map_err(|source| Error::File { path: None, source })
    })
}
