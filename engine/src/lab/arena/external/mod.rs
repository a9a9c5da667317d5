//! Any UGI program as a player.

mod client;
mod options;
mod process;

use std::ffi::OsString;
use std::fmt::Write as _;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) use client::Client;
use twox_hash::XxHash64;

use crate::core::files::file_error;
use crate::core::{Error, GameKind, Limits, MAX_LEVEL, Result, quoted};
use crate::games::levels::Level;
use crate::search::Weights;

/// A program that speaks [UGI](crate::ugi). Start from [`External::new`] and change any field.
///
/// It is started without a shell, once for each thread of a match. If it dies, hangs, floods its
/// output or plays an illegal move, it forfeits that game and is started again for the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct External {
    /// The program, which is looked up in `PATH`, and its arguments.
    pub command: Vec<OsString>,
    /// Names and values for `setoption`, in the order in which they are sent. One that the
    /// program rejects ends the match.
    pub options: Vec<(String, String)>,
    /// How long it may take to get ready, and for a move beyond any time limit; 10 s by default.
    /// Under a clock it has until its flag falls.
    pub timeout: Duration,
}

impl External {
    /// That program with its arguments, and no options.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> External {
        let command = command.into_iter().map(Into::into).collect();
        External { command, options: Vec::new(), timeout: Duration::from_secs(10) }
    }

    pub(super) fn name(&self) -> String {
        let program = self.command.first().and_then(|it| Path::new(it).file_stem());
        program.map_or("external".into(), |stem| stem.to_string_lossy().into())
    }

    /// The cores that it is told to use.
    pub(super) fn threads(&self) -> usize {
        let option = self.options.iter().find(|(name, _)| name.eq_ignore_ascii_case("threads"));
        option.and_then(|(_, value)| value.parse().ok()).unwrap_or(1).max(1)
    }

    fn program(&self) -> Result<PathBuf> {
        let Some(name) = self.command.first() else {
            return Err(Error::InvalidArgument("the command must name a program".into()));
        };
        which::which(name).map_err(|_| Error::File {
            path: Some(name.into()),
            source: io::Error::new(io::ErrorKind::NotFound, "there is no such program to run"),
        })
    }

    /// The program counts by its contents rather than its path, and so does a first argument that
    /// is a file, as a script is.
    pub(super) fn setup(&self) -> Result<String> {
        let mut setup = format!("external program={}", hash_of(&self.program()?)?);
        for (index, argument) in self.command[1..].iter().map(Path::new).enumerate() {
            _ = match index == 0 && argument.is_file() {
                true => write!(setup, " script={}", hash_of(argument)?),
                false => write!(setup, " {argument:?}"),
            };
        }
        for (name, value) in &self.options {
            if name.trim().is_empty() || name.chars().chain(value.chars()).any(char::is_control) {
                let reason =
                    format!("the option {} must have a name and fit on one line", quoted(name));
                return Err(Error::InvalidArgument(reason));
            }
            _ = write!(setup, " option.{name}={value}");
        }
        Ok(setup)
    }

    /// The files that its options and arguments name, each with a hash.
    pub(super) fn contents(&self) -> Result<Vec<String>> {
        let arguments = self.command[1..].iter().map(|it| it.to_string_lossy());
        let words = arguments.chain(self.options.iter().map(|(_, value)| value.into()));
        let mut contents = Vec::new();
        for word in words {
            let mut paths = [&word[..]].into_iter().chain(word.split_once('=').map(|it| it.1));
            if let Some(path) = paths.find(|it| Path::new(it).is_file()) {
                let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
                let name = name.replace(|it: char| it.is_whitespace() || it.is_control(), "_");
                contents.push(format!("{name}={}", hash_of(path.as_ref())?));
            }
        }
        Ok(contents)
    }

    /// The networks of ours that its options name.
    pub(super) fn weights(&self) -> Vec<Weights> {
        let named = self.options.iter().filter(|(name, _)| name.eq_ignore_ascii_case("weights"));
        named.filter_map(|(_, path)| Weights::load(path).ok()).collect()
    }

    /// Every `go` needs a limit, so a program with none gets the nodes of our engine.
    pub(super) fn binding(limits: Limits, game: GameKind, has_clock: bool) -> Limits {
        let is_free = limits == Limits::default() && !has_clock;
        if is_free { Limits::nodes(Level::new(game, MAX_LEVEL).nodes()) } else { limits }
    }
}

fn hash_of(path: &Path) -> Result<String> {
    let hash = || -> io::Result<u64> {
        let (mut file, mut hasher) = (BufReader::new(File::open(path)?), XxHash64::default());
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.write(bytes);
            let length = bytes.len();
            file.consume(length);
        }
        Ok(hasher.finish())
    };
    Ok(format!("{:016x}", hash().map_err(file_error(path))?))
}
