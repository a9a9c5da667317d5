//! Asking a program for its moves.

use std::fmt::Write;
use std::time::Duration;

use super::External;
use super::process::{Fault, Process, Reply};
use crate::core::error::Result;
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::moves::Move;
use crate::core::player::Player;
use crate::games::position::Position;
use crate::lab::arena::{Choice, Situation, Strategy};
use crate::play::game::Game;

/// A longer game is sent as its last position alone, which is all that the rules need.
const MAX_PLIES_SENT: usize = 1000;

pub struct Client {
    pub external: External,
    pub limits: Limits,
    /// `None` after a fault, until it is started again.
    pub process: Option<Result<Process, Fault>>,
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

fn position_command(situation: &Situation) -> String {
    match situation.plies().len() {
        1..=MAX_PLIES_SENT => {
            let start = format!("position fen {} moves", situation.start());
            situation.plies().fold(start, |mut text, mv| {
                _ = write!(text, " {mv}");
                text
            })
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
        let timeout = self.external.timeout;
        self.with_process(monitor, |process, monitor| {
            process
                .exchange("uginewgame\nisready\n".into(), "readyok", (timeout, None), monitor)
                .map(drop)
        })
    }

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        let ((go, hurry), timeout) = (self.go(situation), self.external.timeout);
        let unclocked = timeout.saturating_add(self.limits.time.unwrap_or_default());
        let patience = situation.clock(situation.position().side()).unwrap_or(unclocked);
        self.with_process(monitor, |process, monitor| {
            let position = position_command(situation) + "\nisready\n";
            process.exchange(position, "readyok", (patience, None), monitor)?;
            let Reply { last, value, nodes, .. } =
                process.exchange(go, "bestmove", (patience, hurry), monitor)?;
            let mv = last.split_whitespace().nth(1).unwrap_or_default().parse()?;
            situation.position().play(mv)?;
            Ok(Choice { mv, value, nodes })
        })
    }
}
