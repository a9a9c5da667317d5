//! Any UGI program as a player.

mod process;

use std::ffi::OsString;
use std::fmt::Write as _;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use process::{Fault, Process, Reply};
use twox_hash::XxHash64;

use super::strategy::{Choice, Situation, Strategy};
use crate::core::error::{Error, Result, quoted};
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::moves::Move;
use crate::core::player::Player;
use crate::games::position::Position;
use crate::play::game::Game;

/// A longer game is sent as its last position alone, which is all that the rules need.
const MAX_PLIES_SENT: usize = 1000;

/// A program that speaks [UGI](crate::ugi). Start from [`External::new`] and change any field.
///
/// It is started without a shell, once for each thread of a match. If it dies, hangs, floods its
/// output or plays an illegal move, it forfeits that game and is started again for the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct External {
    /// The program, which is looked up in `PATH`, and its arguments.
    pub command: Vec<OsString>,
    /// Names and values for `setoption`, in the order in which they are sent.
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

    /// The program is started now, so that an option that it lacks ends the match at once.
    pub(super) fn strategy(
        &self,
        limits: Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Box<dyn Strategy>> {
        let process = match self.start(monitor) {
            Err(Fault::Ours(error)) => return Err(error),
            started => Some(started),
        };
        Ok(Box::new(Client { external: self.clone(), limits, process }))
    }

    fn start(&self, monitor: &mut dyn Monitor) -> Result<Process, Fault> {
        let mut process = Process::spawn(&self.program()?, &self.command[1..])?;
        let declared = process.exchange("ugi\n".into(), "ugiok", self.timeout, monitor)?.options;
        let mut text = String::new();
        for (name, value) in &self.options {
            let name = declared_name(&declared, name, value)?;
            _ = writeln!(text, "setoption name {name} value {value}");
        }
        process.exchange(text + "isready\n", "readyok", self.timeout, monitor)?;
        Ok(process)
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
    let hash = hash().map_err(|source| Error::File { path: Some(path.into()), source })?;
    Ok(format!("{hash:016x}"))
}

/// An option's name as the program spells it. A program would silently ignore an option that it
/// does not have or a number out of range, so those are refused if it declares its options.
fn declared_name<'a>(declared: &'a [String], name: &'a str, value: &str) -> Result<&'a str> {
    let options =
        declared.iter().filter_map(|line| line.split_once("name ")?.1.split_once(" type "));
    let Some((known, kind)) = options.clone().find(|(known, _)| known.eq_ignore_ascii_case(name))
    else {
        let names = options.take(40).map(|(known, _)| known).collect::<Vec<_>>().join(", ");
        let reason = format!("the program has no option {}, only {names}", quoted(name));
        return if declared.is_empty() { Ok(name) } else { Err(Error::InvalidArgument(reason)) };
    };
    let bound =
        |word| kind.split_whitespace().skip_while(|&it| it != word).nth(1)?.parse::<i128>().ok();
    match (bound("min"), bound("max")) {
        (Some(min), Some(max)) if !value.parse().is_ok_and(|it| (min..=max).contains(&it)) => {
            Err(Error::InvalidArgument(format!(
                "{known} must be from {min} to {max}, not {}",
                quoted(value)
            )))
        }
        _ => Ok(known),
    }
}

struct Client {
    external: External,
    limits: Limits,
    /// `None` after a fault, until it is started again.
    process: Option<Result<Process, Fault>>,
}

impl Client {
    /// Any failure drops the process, and with it whatever it was still going to say.
    fn with_process<T>(
        &mut self,
        monitor: &mut dyn Monitor,
        talk: impl FnOnce(&mut Process, &mut dyn Monitor) -> Result<T, Fault>,
    ) -> Result<T> {
        let mut process = self.process.take().unwrap_or_else(|| self.external.start(monitor))?;
        let answer = talk(&mut process, monitor)?;
        self.process = Some(Ok(process));
        Ok(answer)
    }

    /// The commands for a move, and how long to wait for it.
    fn request(&self, situation: &Situation) -> (String, Duration) {
        let mut text = match situation.plies().len() {
            1..=MAX_PLIES_SENT => {
                let start = format!("position fen {} moves", situation.start());
                situation.plies().fold(start, |mut text, mv| {
                    _ = write!(text, " {mv}");
                    text
                })
            }
            _ => format!("position fen {}", situation.position()),
        };
        text += "\ngo";
        let clocks = Player::BOTH.map(|player| situation.clock(player).map(|it| it.as_millis()));
        let increment = clocks[0].map(|_| situation.increment().as_millis());
        let Limits { time, nodes, depth, .. } = self.limits;
        let arguments = [
            ("p1time", clocks[0]),
            ("p2time", clocks[1]),
            ("p1inc", increment),
            ("p2inc", increment),
            ("movetime", time.map(|time| (time.as_micros() + 500) / 1000)),
            ("depth", depth.map(u128::from)),
            ("nodes", nodes.map(u128::from)),
        ];
        for (name, number) in arguments {
            _ = number.map(|number| write!(text, " {name} {number}"));
        }
        let unclocked = self.external.timeout.saturating_add(time.unwrap_or_default());
        (text + "\n", situation.clock(situation.position().side()).unwrap_or(unclocked))
    }
}

impl Strategy for Client {
    fn new_game(&mut self, seed: u64) {
        // The next move starts the program again, and reports any failure.
        _ = self.prepare(seed, &mut ());
    }

    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move> {
        position.player_to_move()?;
        let game = &Game::with_outside_dice(*position);
        Ok(self.play(&Situation { game, clocks: None, increment: Duration::ZERO }, monitor)?.mv)
    }

    fn prepare(&mut self, _seed: u64, monitor: &mut dyn Monitor) -> Result<()> {
        let timeout = self.external.timeout;
        self.with_process(monitor, |process, monitor| {
            process.exchange("uginewgame\nisready\n".into(), "readyok", timeout, monitor).map(drop)
        })
    }

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        let (text, patience) = self.request(situation);
        self.with_process(monitor, |process, monitor| {
            let Reply { last, value, nodes, .. } =
                process.exchange(text, "bestmove", patience, monitor)?;
            let mv = last.split_whitespace().nth(1).unwrap_or_default().parse()?;
            situation.position().play(mv)?;
            Ok(Choice { mv, value, nodes })
        })
    }
}
