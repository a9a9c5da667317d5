//! A child process that is spoken to line by line, and may misbehave in any way.
//!
//! Pipes have no portable timeout, so threads do the blocking, and the caller waits for them.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::Builder;
use std::time::{Duration, Instant};

use crate::core::bounds::MAX_LINE_BYTES;
use crate::core::error::Error;
use crate::core::files::file_error;
use crate::core::monitor::Monitor;
use crate::core::threads::spawn;
use crate::play::ugi::info;

/// What a program may print on the way to one answer.
const MAX_REPLY_BYTES: u64 = 16 << 20;
const MAX_REMARKS: usize = 1000;
/// What is kept of its standard error, to say why it died.
const LAST_WORDS_BYTES: usize = 300;
/// How long it has to obey `quit`, and how long its last words are waited for.
const GRACE: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub enum Fault {
    /// What the program did wrong.
    Theirs(String),
    /// Anything else.
    Ours(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Ours(error)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        match fault {
            Fault::Theirs(deed) => Error::InvalidState(format!("the program {deed}")),
            Fault::Ours(error) => error,
        }
    }
}

/// What a program said, up to and including the line that was waited for.
#[derive(Default)]
pub struct Reply {
    pub last: String,
    /// The lines that are no report of a search.
    pub remarks: Vec<String>,
    pub value: Option<f32>,
    pub nodes: Option<u64>,
}

/// Dropping it ends the program, and on Unix whatever that has started.
pub struct Process {
    child: Child,
    texts: Sender<String>,
    /// The first word of the line that ends each reply.
    answers: Sender<String>,
    /// `None` for a flood. It is closed when the program's pipes are.
    replies: Receiver<Option<Reply>>,
    last_words: Receiver<String>,
    /// Whether it has answered all that it was asked.
    is_sound: bool,
    is_reaped: bool,
}

impl Process {
    pub fn spawn(program: &Path, arguments: &[OsString]) -> Result<Process, Error> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        isolate(&mut command);
        let mut child = command.spawn().map_err(file_error(program))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((texts, unsent), (answers, awaited)) = (channel::<String>(), channel());
        let ((heard, replies), (said, last_words)) = (channel(), channel());
        let (is_sound, is_reaped) = (false, false);
        let process = Process { child, texts, answers, replies, last_words, is_sound, is_reaped };
        let ((mut input, output), errors) = pipes.expect("all three were asked for");
        let write = move || _ = unsent.iter().try_for_each(|it| input.write_all(it.as_bytes()));
        spawn(Builder::new(), Box::new(write))?;
        spawn(Builder::new(), Box::new(move || _ = listen(output, awaited, heard)))?;
        spawn(Builder::new(), Box::new(move || _ = said.send(last_line(errors))))?;
        Ok(process)
    }

    /// Sends `text`, and waits for a line that begins with the word `answer`. If there is
    /// none after `hurry`, it sends `stop`.
    pub fn exchange(
        &mut self,
        text: String,
        answer: &str,
        (patience, mut hurry): (Duration, Option<Duration>),
        monitor: &mut dyn Monitor,
    ) -> Result<Reply, Fault> {
        let started = Instant::now();
        self.is_sound = false;
        _ = (self.texts.send(text), self.answers.send(answer.into()));
        let deed = loop {
            if hurry.take_if(|it| started.elapsed() >= *it).is_some() {
                _ = self.texts.send("stop\n".into());
            }
            let left = patience.saturating_sub(started.elapsed());
            let pause = hurry.map_or(left, |it| it.saturating_sub(started.elapsed()).min(left));
            match self.replies.recv_timeout(pause.min(POLL_INTERVAL)) {
                Ok(Some(reply)) => {
                    self.is_sound = true;
                    return Ok(reply);
                }
                Ok(None) => break format!("flooded its output before {answer}"),
                Err(RecvTimeoutError::Disconnected) => {
                    break format!("died before {answer}{}", self.cause_of_death());
                }
                Err(_) if monitor.should_stop() => return Err(Error::Interrupted.into()),
                Err(_) if left.is_zero() => {
                    break format!("hung: no {answer} within its timeout of {patience:.2?}");
                }
                Err(_) => {}
            }
        };
        Err(Fault::Theirs(deed))
    }

    fn cause_of_death(&mut self) -> String {
        // Its standard error closes as it exits, after which the kill cannot change its status.
        let words = self.last_words.recv_timeout(GRACE).unwrap_or_default();
        let status = self.kill().map_or(String::new(), |status| format!(" ({status})"));
        if words.is_empty() { status } else { format!("{status}, saying {words:?}") }
    }

    fn kill(&mut self) -> Option<std::process::ExitStatus> {
        // Once the child has been waited for, its number may be another process's.
        if !std::mem::replace(&mut self.is_reaped, true) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
            _ = self.child.kill();
        }
        self.child.wait().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_sound
            && self.texts.send("quit\n".into()).is_ok()
            && self.answers.send(String::new()).is_ok()
        {
            _ = self.replies.recv_timeout(GRACE);
        }
        self.kill();
    }
}

/// A process group of its own lets a wrapper script be killed with all that it has started.
#[cfg(unix)]
#[allow(unsafe_code)]
fn isolate(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    command.process_group(0);
    // The terminal's Ctrl-C does not reach that group, so it must not outlive a killed caller.
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call and allocates nothing, as is required after a fork.
    unsafe {
        use rustix::process::{Signal, set_parent_process_death_signal};
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}

#[cfg(not(unix))]
fn isolate(_command: &mut Command) {}

fn listen(
    output: impl Read,
    answers: Receiver<String>,
    replies: Sender<Option<Reply>>,
) -> io::Result<()> {
    let mut output = BufReader::new(output);
    for answer in answers {
        _ = replies.send(read_reply(&mut output, &answer)?);
    }
    Ok(())
}

fn read_reply(output: &mut impl BufRead, answer: &str) -> io::Result<Option<Reply>> {
    let (mut output, mut reply, mut bytes) =
        (output.take(MAX_REPLY_BYTES), Reply::default(), Vec::new());
    loop {
        bytes.clear();
        let length = output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
        if length == MAX_LINE_BYTES || output.limit() == 0 {
            return Ok(None);
        } else if length == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&bytes);
        match line.split_whitespace().next() {
            Some(word) if word == answer => return Ok(Some(Reply { last: line.into(), ..reply })),
            Some("info") if line.split_whitespace().nth(1) != Some("string") => {
                let (value, nodes) = info::read(&line);
                (reply.value, reply.nodes) = (value.or(reply.value), nodes.or(reply.nodes));
            }
            Some(_) if reply.remarks.len() < MAX_REMARKS => reply.remarks.push(line.trim().into()),
            _ => {}
        }
    }
}

/// Reads to the end, since a program blocks if nobody does.
fn last_line(mut errors: impl Read) -> String {
    let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        tail.extend(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(LAST_WORDS_BYTES));
    }
    String::from_utf8_lossy(&tail).trim().lines().next_back().unwrap_or_default().into()
}
