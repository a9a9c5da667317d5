//! A child process that is spoken to line by line, and may misbehave in any way.
//!
//! Pipes have no portable timeout, so threads do the blocking, and the caller waits for them.
//! Whatever the program does wrong is an [`Error::InvalidState`], and nothing else here is.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread::Builder;
use std::time::{Duration, Instant};

use crate::core::files::file_error;
use crate::core::{Error, MAX_LINE_BYTES, Monitor, Result, poll, spawn};
use crate::play::ugi::info;

/// What a program may print on the way to one answer.
const MAX_REPLY_BYTES: usize = 16 << 20;
const MAX_REMARKS: usize = 1000;
/// What is kept of its standard error, to say why it died.
const LAST_WORDS_BYTES: usize = 300;
/// How long it has to obey `quit`, and how long its last words are waited for.
const GRACE: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// What a program said, up to and including the line that was waited for.
#[derive(Default)]
pub struct Reply {
    pub last: String,
    /// The lines that are no report of a search.
    pub remarks: Vec<String>,
    pub value: Option<f32>,
    pub nodes: Option<u64>,
}

impl Reply {
    /// Takes a line, and tells whether it begins with the word `answer`.
    fn add(&mut self, line: &str, answer: &str) -> bool {
        let mut words = line.split_whitespace();
        match words.next() {
            Some(word) if word == answer => self.last = line.into(),
            Some("info") if words.next() != Some("string") => {
                let (value, nodes) = info::read(line);
                (self.value, self.nodes) = (value.or(self.value), nodes.or(self.nodes));
            }
            Some(_) if self.remarks.len() < MAX_REMARKS => self.remarks.push(line.trim().into()),
            _ => {}
        }
        !self.last.is_empty()
    }
}

/// Dropping it ends the program, and on Unix whatever that has started.
pub struct Process {
    child: Child,
    texts: Sender<String>,
    /// It is closed when the program's output is.
    lines: Receiver<Vec<u8>>,
    last_words: Receiver<String>,
    /// Whether it has answered all that it was asked.
    is_sound: bool,
    is_reaped: bool,
}

impl Process {
    pub fn spawn(program: &Path, arguments: &[OsString]) -> Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        isolate(&mut command);
        let mut child = command.spawn().map_err(file_error(program))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let (texts, unsent) = channel::<String>();
        let ((heard, lines), (said, last_words)) = (sync_channel(64), channel());
        let process =
            Process { child, texts, lines, last_words, is_sound: false, is_reaped: false };
        let ((mut input, output), errors) = pipes.expect("all three were asked for");
        let write = move || _ = unsent.iter().try_for_each(|it| input.write_all(it.as_bytes()));
        spawn(Builder::new(), Box::new(write))?;
        spawn(Builder::new(), Box::new(move || read_lines(output, heard)))?;
        spawn(Builder::new(), Box::new(move || _ = said.send(last_line(errors))))?;
        Ok(process)
    }

    /// Sends `text`, and waits for a line that begins with the word `answer`. If there is
    /// none after `hurry`, it sends `stop`.
    pub fn exchange(
        &mut self,
        text: &str,
        answer: &str,
        (patience, mut hurry): (Duration, Option<Duration>),
        monitor: &mut dyn Monitor,
    ) -> Result<Reply> {
        let (started, mut reply, mut bytes) = (Instant::now(), Reply::default(), 0);
        self.is_sound = false;
        _ = self.texts.send(text.into());
        let deed = loop {
            poll(monitor)?;
            if hurry.take_if(|it| started.elapsed() >= *it).is_some() {
                _ = self.texts.send("stop\n".into());
            }
            let left = patience.saturating_sub(started.elapsed());
            let pause = hurry.map_or(left, |it| it.saturating_sub(started.elapsed()).min(left));
            match self.lines.recv_timeout(pause.min(POLL_INTERVAL)) {
                Ok(line) => {
                    bytes += line.len();
                    if line.len() == MAX_LINE_BYTES || bytes >= MAX_REPLY_BYTES {
                        break format!("flooded its output before {answer}");
                    } else if reply.add(&String::from_utf8_lossy(&line), answer) {
                        self.is_sound = true;
                        return Ok(reply);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    break format!("died before {answer}{}", self.cause_of_death());
                }
                Err(_) if left.is_zero() => {
                    break format!("hung: no {answer} within its timeout of {patience:.2?}");
                }
                Err(_) => {}
            }
        };
        Err(Error::InvalidState(format!("the program {deed}")))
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
        if self.is_sound {
            // No line begins with an empty word, so this waits for the end of its output.
            _ = self.exchange("quit\n", "", (GRACE, None), &mut ());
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

fn read_lines(output: impl Read, lines: SyncSender<Vec<u8>>) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while let Ok(1..) = output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)
        && lines.send(std::mem::take(&mut line)).is_ok()
    {}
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
