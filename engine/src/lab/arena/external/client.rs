//! Asking a program for its moves.

use std::fmt::Write;
use std::time::Duration;

use super::process::{Process, Reply};
use super::{External, options};
use crate::core::{Error, Limits, Monitor, Move, Player, Result};
use crate::games::position::Position;
use crate::lab::arena::{Choice, Situation, Strategy};
use crate::play::game::Game;

/// A longer game is sent as its last position alone, which is all that the rules need.
const MAX_PLIES_SENT: usize = 1000;

pub struct Client {
    external: External,
    limits: Limits,
    /// Each exchange takes it out. A failure thus drops it, with whatever it was still going to
    /// say, and the next exchange starts it again.
    process: Option<Result<Process>>,
}

impl Client {
    /// The program is started now, so that an option that it rejects ends the match at once.
    /// A misdeed of its own only costs it the first game.
    pub fn new(external: &External, limits: Limits, monitor: &mut dyn Monitor) -> Result<Client> {
        let process = match start(external, monitor) {
            Err(error) if !matches!(error, Error::InvalidState(_)) => return Err(error),
            started => Some(started),
        };
        Ok(Client { external: external.clone(), limits, process })
    }

    fn take_process(&mut self, monitor: &mut dyn Monitor) -> Result<Process> {
        self.process.take().unwrap_or_else(|| start(&self.external, monitor))
    }

    /// The `go` for a move, and when to stop it. UGI allows only one kind of limit in a `go`, so
    /// a time beside a fixed effort is kept here.
    fn go(&self, situation: &Situation) -> (String, Option<Duration>) {
        let clocks = situation.clock(Player::Red).zip(situation.clock(Player::Blue));
        let limits = External::binding(self.limits, situation.position().game(), clocks.is_some());
        let Limits { time, nodes, depth, .. } = situation.with_even_share(limits);
        let millis = |time: Duration| time.as_millis().max(1);
        match (nodes, depth, clocks.filter(|_| limits.time.is_none())) {
            (Some(nodes), ..) => (format!("go nodes {nodes}\n"), time),
            (_, Some(depth), _) => (format!("go depth {depth}\n"), time),
            (.., Some((red, blue))) => {
                let clocks = format!("go p1time {} p2time {}", millis(red), millis(blue));
                match situation.increment().as_millis() {
                    0 => (clocks + "\n", None),
                    gain => (format!("{clocks} p1inc {gain} p2inc {gain}\n"), None),
                }
            }
            _ => {
                let rounded = time.unwrap_or_default().saturating_add(Duration::from_micros(500));
                (format!("go movetime {}\n", millis(rounded)), None)
            }
        }
    }
}

fn start(external: &External, monitor: &mut dyn Monitor) -> Result<Process> {
    let mut process = Process::spawn(&external.program()?, &external.command[1..])?;
    let patience = (external.timeout, None);
    let greeting = process.exchange("ugi\n", "ugiok", patience, monitor)?.remarks;
    let mut text = String::new();
    for (name, value) in &external.options {
        let name = options::declared_name(&greeting, name, value)?;
        _ = writeln!(text, "setoption name {name} value {value}");
    }
    let reply = match process.exchange(&(text + "isready\n"), "readyok", patience, monitor) {
        Err(Error::InvalidState(misdeed)) if !external.options.is_empty() => {
            return Err(Error::InvalidArgument(format!("on getting its options, {misdeed}")));
        }
        reply => reply?,
    };
    options::check_accepted(&greeting, &external.options, &reply.remarks)?;
    Ok(process)
}

fn position_command(situation: &Situation) -> String {
    match situation.plies().len() {
        1..=MAX_PLIES_SENT => {
            let moves: String = situation.plies().map(|mv| format!(" {mv}")).collect();
            format!("position fen {} moves{moves}", situation.start())
        }
        _ => format!("position fen {}", situation.position()),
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
        let (mut process, timeout) = (self.take_process(monitor)?, self.external.timeout);
        process.exchange("uginewgame\nisready\n", "readyok", (timeout, None), monitor)?;
        self.process = Some(Ok(process));
        Ok(())
    }

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        let ((go, hurry), timeout) = (self.go(situation), self.external.timeout);
        let unclocked = timeout.saturating_add(self.limits.time.unwrap_or_default());
        let patience = situation.clock(situation.position().side()).unwrap_or(unclocked);
        let mut process = self.take_process(monitor)?;
        let position = position_command(situation) + "\nisready\n";
        process.exchange(&position, "readyok", (patience, None), monitor)?;
        let Reply { last, value, nodes, .. } =
            process.exchange(&go, "bestmove", (patience, hurry), monitor)?;
        let mv = last.split_whitespace().nth(1).unwrap_or_default().parse()?;
        situation.position().play(mv)?;
        self.process = Some(Ok(process));
        Ok(Choice { mv, value, nodes })
    }
}
