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
mod go;
pub(crate) mod info;
mod search;
mod server;
mod settings;

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use server::Server;

use crate::core::bounds::MAX_LINE_BYTES;
use crate::core::error::{Error, Result};
use crate::core::search_result::SearchResult;

/// What the server hears, from the input and from the engine's thread.
enum Event {
    Line(String),
    Progress(Vec<SearchResult>),
    Finished(Result<Vec<SearchResult>>),
    EndOfInput,
}

/// Answers commands until `quit`, which stops any search, or until the end of the input, after
/// which a search with a limit still finishes.
///
/// A bad line gets an `info string error:` with the cause. The only errors returned are those of
/// the reader, the writer and the system.
pub fn serve(input: impl BufRead, output: impl Write + Send) -> Result<()> {
    let (sender, events) = sync_channel(64);
    let mut server = Server::new(output, sender.clone());
    thread::scope(|scope| {
        let answers = thread::Builder::new().spawn_scoped(scope, || server.run(events));
        let answers =
            answers.map_err(|why| Error::Resource(format!("no thread for UGI: {why}")))?;
        let read = Input(sender).read(input);
        let written = answers.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        read.and(written).map_err(|source| Error::File { path: None, source })
    })
}

/// Tells the server of the end of the input, however that comes.
struct Input(SyncSender<Event>);

impl Input {
    fn read(self, mut input: impl BufRead) -> io::Result<()> {
        loop {
            let mut line = Vec::new();
            if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            } else if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MAX_LINE_BYTES {
                input.skip_until(b'\n')?;
            }
            let line = String::from_utf8_lossy(&line);
            let quits = split_word(&line).0 == "quit";
            if self.0.send(Event::Line(if quits { "stop".into() } else { line.into() })).is_err()
                || quits
            {
                return Ok(());
            }
        }
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        _ = self.0.send(Event::EndOfInput);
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
