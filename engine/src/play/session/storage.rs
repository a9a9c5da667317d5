//! A whole session as text, for a browser's storage.
//!
//! The first line has the format's version, and the second the screen's settings. Each game is a
//! line of `name=value` pairs and then its record, undone moves included. The last is on the board.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::str::{FromStr, Lines};
use std::time::Duration;

use super::Session;
use super::findings::Puzzle;
use super::settings::{Options, Setup};
use super::sitting::{Hold, Sitting};
use crate::core::{Error, Move, Result, quoted};
use crate::play::game::Game;
use crate::play::game::clock::duration;

const TITLE: &str = "stalemaze session ";
const FORMAT: u32 = 1;
const HOLDS: [(Hold, &str); 3] =
    [(Hold::Nothing, "no"), (Hold::UntilMove, "until-move"), (Hold::Pause, "pause")];

fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::InvalidArgument(format!("the stored session is damaged: {reason}"))
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |it| it.to_string())
}

fn listed(moves: impl Iterator<Item = Move>) -> String {
    moves.map(|mv| mv.to_string()).collect::<Vec<_>>().join(",")
}

/// A line of `name=value` pairs.
struct Pairs<'a>(&'a str);

impl Pairs<'_> {
    fn text(&self, name: &str) -> Result<&str> {
        let value = self.0.split(' ').find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        value.ok_or_else(|| Error::InvalidArgument(format!("{name} is missing")))
    }

    fn list<T: FromStr>(&self, name: &str) -> Result<Vec<T>> {
        let unreadable = |it| Error::InvalidArgument(format!("{name} cannot be {}", quoted(it)));
        let items = self.text(name)?.split_terminator(',');
        items.map(|it| it.parse().map_err(|_| unreadable(it))).collect()
    }

    fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.list(name)?.pop())
    }

    fn get<T: FromStr>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::InvalidArgument(format!("{name} is empty")))
    }

    fn options(&self, names: &[&str]) -> Result<Options> {
        let mut options = Options::default();
        names.iter().try_for_each(|name| options.set(name, self.text(name)?))?;
        Ok(options)
    }
}

impl Sitting {
    fn write(&self, text: &mut String) {
        let (mut whole, mut undone) = (self.game.clone(), 0);
        while whole.redo().is_ok() {
            undone += 1;
        }
        let (record, Setup { seats: [red, blue], level, limits, clock }) =
            (whole.to_string(), self.setup);
        let refuted = self.puzzle.as_ref().and_then(|it| it.refuted.as_ref());
        let pairs = [
            ("lines", record.lines().count().to_string()),
            ("undone", undone.to_string()),
            ("shown", or_empty(self.browsed)),
            ("red", red.to_string()),
            ("blue", blue.to_string()),
            ("level", level.to_string()),
            ("time", or_empty(limits.time.as_ref().map(Duration::as_secs_f64))),
            ("nodes", or_empty(limits.nodes)),
            ("depth", or_empty(limits.depth)),
            ("clock", or_empty(clock)),
            ("spent", self.spent.as_secs_f64().to_string()),
            ("hold", HOLDS[self.hold as usize].1.into()),
            ("dealing", or_empty(self.awaited_deal)),
            ("kept", listed(self.kept.iter().map(|it| it.0))),
            ("puzzle", or_empty(self.puzzle.as_ref().map(|it| it.confirmed))),
            ("wrong", or_empty(refuted.map(|it| it.0))),
            ("refutation", listed(refuted.into_iter().flat_map(|it| it.1.iter().copied()))),
        ];
        text.push_str("game");
        pairs.iter().for_each(|(name, value)| _ = write!(text, " {name}={value}"));
        _ = write!(text, "\n{record}");
    }

    fn read(pairs: &Pairs<'_>, lines: &mut Lines<'_>) -> Result<Sitting> {
        let record: Vec<&str> = lines.take(pairs.get("lines")?).collect();
        let mut game: Game = record.join("\n").parse()?;
        (0..pairs.get::<usize>("undone")?).try_for_each(|_| game.undo().map(drop))?;
        let mut options = pairs.options(&["red", "blue", "level", "time", "clock"])?;
        (options.limits.nodes, options.limits.depth) =
            (pairs.optional("nodes")?, pairs.optional("depth")?);
        let mut sitting = Sitting::of(game, options.setup(Setup::default())?);
        sitting.browsed = pairs.optional("shown")?.filter(|&it| it < sitting.game.move_count());
        sitting.spent = duration("spent", pairs.get("spent")?)?;
        let hold = pairs.text("hold")?;
        sitting.hold = HOLDS.iter().find(|it| it.1 == hold).map_or(Hold::Pause, |it| it.0);
        sitting.awaited_deal = pairs.optional("dealing")?;
        sitting.kept = pairs.list("kept")?.into_iter().map(|mv| (mv, Default::default())).collect();
        let refuted = pairs.optional("wrong")?.zip(Some(pairs.list("refutation")?));
        sitting.puzzle = pairs.optional("puzzle")?.map(|confirmed| Puzzle { refuted, confirmed });
        Ok(sitting)
    }
}

impl Session {
    /// The whole session as text: its games, those put aside too, with their undone moves, clocks
    /// and settings. It holds their seeds. A review is not stored, but made again.
    pub fn store(&self) -> String {
        let display = &self.display;
        let first_judged = self.sitting.judged(self.sitting.game.move_count().min(1));
        let is_reviewed = self.reviewing.is_some() || first_judged.is_some();
        let mut text = format!(
            "{TITLE}{FORMAT}\nscreen games={} delay={} animation={} size={} flat={} evaluating={} \
             reviewed={is_reviewed}\n",
            self.earlier.len() + 1,
            display.delay.as_secs_f64(),
            display.animation.as_secs_f64(),
            or_empty(display.size),
            display.flat,
            self.is_evaluating,
        );
        self.earlier.iter().chain([&self.sitting]).for_each(|sitting| sitting.write(&mut text));
        text
    }

    /// The session that [`Session::store`] wrote. No time has passed on its clocks since then.
    pub fn restore(text: &str, entropy: u64) -> Result<Session> {
        let mut lines = text.trim_start_matches('\u{feff}').lines();
        match lines.next().and_then(|it| it.strip_prefix(TITLE)?.parse::<u32>().ok()) {
            Some(FORMAT) => Session::read(lines, entropy).map_err(damaged),
            Some(newer @ FORMAT..) => Err(Error::InvalidArgument(format!(
                "the session has format {newer}, which is newer than this version's {FORMAT}: \
                 upgrade stalemaze to read it"
            ))),
            _ => Err(Error::InvalidArgument("this is not a stored session".into())),
        }
    }

    fn read(mut lines: Lines<'_>, entropy: u64) -> Result<Session> {
        let screen = Pairs(lines.next().unwrap_or_default());
        let mut options = screen.options(&["delay", "animation", "size"])?;
        options.flat = screen.get("flat")?;
        options.setup(Setup::default())?;
        let mut sittings = VecDeque::new();
        for _ in 0..screen.get::<usize>("games")? {
            sittings
                .push_back(Sitting::read(&Pairs(lines.next().unwrap_or_default()), &mut lines)?);
        }
        let sitting = sittings.pop_back().ok_or(Error::InvalidArgument("it has no game".into()))?;
        let has_moves = sitting.game.move_count() > 0;
        let mut session = Session::of(sitting, options, entropy);
        (session.earlier, session.is_evaluating) = (sittings, screen.get("evaluating")?);
        session.reviewing = (screen.get::<bool>("reviewed")? && has_moves).then_some(0.0);
        session.refresh();
        Ok(session)
    }
}
