//! The Universal Game Interface (UGI): UCI for any game, over any reader and writer.
//!
//! ```
//! let commands = "ugi\nposition startpos moves d4\nquery p1turn\n";
//! let mut answers = Vec::new();
//! stalemaze_engine::ugi::serve(commands.as_bytes(), &mut answers)?;
//! assert!(answers.ends_with(b"ugiok\nresponse false\n"));
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

mod board;
mod dice;
pub(crate) mod go;
pub(crate) mod info;
mod server;
mod settings;

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use server::Server;

use crate::core::{Error, MAX_LINE_BYTES, Result, STACK_BYTES};

/// Answers commands until `quit`, which stops any search, or until the end of the input, after
/// which a search with a limit still finishes.
///
/// A bad line gets an `info string error:` with the cause. The only errors returned are those of
/// the reader, the writer and the system.
pub fn serve(mut input: impl BufRead, mut output: impl Write + Send) -> Result<()> {
    let (sender, lines) = sync_channel(64);
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let answers = builder.spawn_scoped(scope, || Server::run(lines, &mut output));
        let answers =
            answers.map_err(|why| Error::Resource(format!("no thread for UGI: {why}")))?;
        let read = read_lines(&mut input, sender);
        let written = answers.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        read.and(written).map_err(|source| Error::File { path: None, source })
    })
}

/// To the server, `quit` is a `stop` and then the end of the input.
fn read_lines(input: &mut dyn BufRead, lines: SyncSender<String>) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        } else if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MAX_LINE_BYTES {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&line);
        let quits = split_word(&line).0 == "quit";
        if lines.send(if quits { "stop".into() } else { line.into() }).is_err() || quits {
            return Ok(());
        }
    }
}

/// The first word and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches('\u{feff}').trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn refusal(reason: impl Into<String>) -> Error {
    Error::InvalidArgument(reason.into())
}
