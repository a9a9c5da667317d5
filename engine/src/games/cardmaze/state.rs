//! The state of a Cardmaze game, its moves and their effect.

use std::hint::select_unpredictable;

use super::board;
use super::board::{CARDS, PASS, ROLL, SHOW, START, TOKENS, action, corner, halves, target};
use super::rules::Rules;
use crate::core::{
    Action, Actions, Bitboard, Cpu, Face, GameResult, Move, MoveKind, Player, Refusal, Rng, State,
    Stream, Turn, mix,
};

/// A Cardmaze position. Arrays of two are indexed by [`Player::index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cardmaze {
    /// The top faces, by index.
    pub(crate) tops: [Face; 64],
    /// The faces underneath; all unseen with one-sided cards.
    pub(crate) backs: [Face; 64],
    /// Each side's tokens on the board.
    pub tokens: [u64; 2],
    /// Tokens of both sides with a wait of at least 1.
    pub waiting: u64,
    /// Those with a wait of 2.
    pub waiting_long: u64,
    /// Each side's tokens at its start.
    pub at_start: [u8; 2],
    /// Each side's tokens in its target.
    pub arrived: [u8; 2],
    /// Whose turn it is; the winner of a won game.
    pub side: Player,
    /// Moves left in this turn.
    pub left: u8,
    /// The card whose new top is about to be seen.
    pub showing: Option<u8>,
    /// Whether `side` has won.
    pub won: bool,
    /// The turn, from 1.
    pub turn: u32,
    /// What the game is played by.
    pub rules: Rules,
}

impl Cardmaze {
    /// Whether the game has ended.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.won | (self.turn > self.rules.limit)
    }

    /// The turns until the draw, this one included.
    #[inline(always)]
    pub fn turns_left(&self) -> u32 {
        self.rules.limit + 1 - self.turn
    }

    /// The empty places in the area behind a player's corner.
    #[inline(always)]
    pub fn room_behind(&self, player: Player) -> u8 {
        TOKENS - self.at_start[player.index()] - self.arrived[player.opponent().index()]
    }

    /// The outcome that a game with this seed gets here, if chance acts.
    pub fn seeded_chance(&self, seed: u64) -> Option<Action> {
        let (stream, index) = match self.showing {
            Some(index) => (Stream::Back, index.into()),
            None if self.left == 0 && !self.is_over() => (Stream::Die, self.turn.into()),
            None => return None,
        };
        Some(self.random_chance(&mut Rng::new(seed, stream, index)))
    }

    #[inline(always)]
    fn random_chance(&self, rng: &mut Rng) -> Action {
        match self.showing {
            Some(index) => action(SHOW, self.backs[usize::from(index)].random_back(rng).code()),
            None => action(ROLL, 1 + rng.below(self.rules.die.into()) as u8),
        }
    }

    #[inline(never)]
    fn list_outcomes(&self, actions: &mut Actions) {
        let Some(index) = self.showing else {
            return actions.extend((1..=self.rules.die).map(|pips| action(ROLL, pips)));
        };
        let front = self.backs[usize::from(index)].kind();
        let backs = Face::all().filter(|face| face.kind() != front);
        actions.extend(backs.map(|face| action(SHOW, face.code())));
    }

    /// The mover's options as origins with their destinations: each token, then the two areas.
    /// Always six, some with no destination, so that callers need no branch.
    #[inline(always)]
    pub fn options(&self) -> [(u8, u64); 6] {
        let (me, rival) = (self.side, self.side.opponent());
        let own = self.tokens[me.index()];
        let empty = !(self.tokens[0] | self.tokens[1]);
        let mut options = [(0, 0); 6];
        let mut ready = own & !self.waiting;
        for option in &mut options[..4] {
            // No card lies on the last index, so it has no exits.
            let from = (ready | 1 << 63).first();
            let barred = own ^ 1 << from | 1 << target(rival);
            *option = (from, board::exits(from, self.tops[usize::from(from) % 64]) & !barred);
            ready &= ready.wrapping_sub(1);
        }
        options[4] = (START, (empty & 1 << corner(me)).when(self.at_start[me.index()] > 0));
        options[5] = (target(me), (empty & 1 << corner(rival)).when(self.arrived[me.index()] > 0));
        options
    }

    #[inline(always)]
    fn win(&mut self) {
        (self.won, self.left) = (true, 0);
    }

    #[inline(always)]
    fn arrive(&mut self, from: u8) {
        let (me, rival) = (self.side.index(), self.side.opponent());
        let replaces = self.room_behind(rival) == 0;
        self.tokens[me] &= !(1 << from);
        self.arrived[me] += 1;
        self.at_start[rival.index()] -= u8::from(replaces);
        if replaces || self.arrived[me] == TOKENS {
            self.win();
        }
    }

    #[inline(always)]
    fn capture(&mut self, index: u8) {
        let rival = self.side.opponent();
        self.tokens[rival.index()] &= !(1 << index);
        self.waiting &= !(1 << index);
        self.waiting_long &= !(1 << index);
        if self.room_behind(rival) == 0 {
            self.win();
        } else {
            self.at_start[rival.index()] += 1;
        }
    }

    /// An entry, a step, a rotation or a return from the target. One path serves them all,
    /// because branches on the kind of move are mispredicted.
    #[inline(always)]
    fn move_onto(&mut self, from: u8, to: u8) {
        let (me, slot) = (self.side.index(), usize::from(to) % 64);
        self.at_start[me] -= u8::from(from == START);
        self.arrived[me] -= u8::from(from == target(self.side));
        self.tokens[me] = self.tokens[me] & !(1 << from) | 1 << to;
        if self.tokens[1 - me].has(to) {
            self.capture(to);
            if self.won {
                return;
            }
        }
        let (top, back) = (self.tops[slot], self.backs[slot]);
        let turns_over = self.rules.two_sided & (from != to);
        let landed_on = select_unpredictable(turns_over, back, top);
        self.backs[slot] = select_unpredictable(turns_over, top, back);
        self.set_top(to, select_unpredictable(from == to, top.rotated(), landed_on));
        if landed_on == Face::UNSEEN {
            self.showing = Some(to);
        }
    }

    /// Sets the face under a token that has just acted. A train is never rotated, so one that
    /// comes up here was landed on.
    #[inline(always)]
    fn set_top(&mut self, index: u8, face: Face) {
        self.tops[usize::from(index) % 64] = face;
        let stopped = u64::from(face == Face::TRAIN) << index;
        self.waiting |= stopped;
        self.waiting_long |= stopped.when(self.rules.wait > 1);
    }

    #[inline(always)]
    pub(crate) fn end_turn(&mut self) {
        let own = self.tokens[self.side.index()];
        self.waiting = self.waiting & !own | self.waiting_long;
        self.waiting_long &= !own;
        self.side = self.side.opponent();
        self.turn += 1;
    }
}

impl State for Cardmaze {
    #[inline(always)]
    fn turn(&self, _cpu: impl Cpu) -> Turn {
        if self.left > 0 && self.showing.is_none() {
            Turn::Player(self.side)
        } else if self.is_over() {
            Turn::Over
        } else {
            Turn::Chance
        }
    }

    #[inline(always)]
    fn result(&self, _cpu: impl Cpu) -> Option<GameResult> {
        self.is_over().then_some(if self.won {
            GameResult::Win(self.side)
        } else {
            GameResult::Draw
        })
    }

    #[inline(always)]
    fn side(&self) -> Player {
        self.side
    }

    #[inline(always)]
    fn actions(&self, cpu: impl Cpu) -> Actions {
        let mut actions = Actions::new();
        match self.turn(cpu) {
            Turn::Over => {}
            Turn::Chance => self.list_outcomes(&mut actions),
            Turn::Player(_) => {
                for (from, destinations) in self.options() {
                    for to in destinations.indices() {
                        actions.push(action(from, to));
                    }
                }
                if actions.is_empty() | self.rules.may_stop {
                    actions.push(action(PASS, PASS));
                }
            }
        }
        actions
    }

    #[inline(always)]
    fn weight(&self, action: Action) -> u32 {
        match halves(action) {
            [SHOW, code] => u32::from(4 / Face::from_code(code).kind().facings()),
            _ => 1,
        }
    }

    #[inline(always)]
    fn random_action(&self, cpu: impl Cpu, rng: &mut Rng) -> Option<Action> {
        match self.turn(cpu) {
            Turn::Over => return None,
            Turn::Chance => return Some(self.random_chance(rng)),
            Turn::Player(_) => {}
        }
        let options = self.options();
        let (mut before, mut total) = ([0; 6], 0);
        for slot in 0..6 {
            before[slot] = total;
            total += options[slot].1.count();
        }
        if total == 0 {
            return Some(action(PASS, PASS));
        }
        let drawn = rng.below(total + u32::from(self.rules.may_stop));
        if drawn == total {
            return Some(action(PASS, PASS));
        }
        let slot: usize = before[1..].iter().map(|&count| usize::from(count <= drawn)).sum();
        let (from, destinations) = options[slot];
        Some(action(from, destinations.nth(cpu, drawn - before[slot])))
    }

    #[inline(always)]
    fn apply(&mut self, action: Action) {
        match halves(action) {
            [ROLL, pips] => self.left = pips,
            [SHOW, code] => {
                if let Some(index) = self.showing.take() {
                    self.set_top(index, Face::from_code(code));
                }
            }
            [PASS, _] => self.left = 0,
            [from, to] => {
                self.left -= 1;
                if CARDS.has(to) { self.move_onto(from, to) } else { self.arrive(from) }
            }
        }
        if self.left == 0 && self.showing.is_none() && !self.won {
            self.end_turn();
        }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let [starts, arrivals] = [self.at_start, self.arrived].map(|[red, blue]| red << 4 | blue);
        let flags = self.side as u8 | u8::from(self.won) << 1 | u8::from(self.rules.two_sided) << 2;
        let horizon = u64::from(self.turns_left()) | u64::from(self.rules.code()) << 24;
        let counts = u32::from_le_bytes([starts, arrivals, flags, self.left]);
        // Two chains, so that their multiplications overlap.
        let mut first = mix(mix(0x1319_8A2E_0370_7344, self.tokens[0]), self.waiting);
        let mut second = mix(mix(0xA409_3822_299F_31D0, self.tokens[1]), self.waiting_long);
        for rank in 0..usize::from(board::SIDE) {
            let row = |faces: &[Face; 64]| {
                u64::from_le_bytes(std::array::from_fn(|file| faces[rank * 8 + file].code()))
            };
            first = mix(first, row(&self.tops));
            second = mix(second, row(&self.backs));
        }
        mix(mix(first, horizon << 32 | u64::from(counts)), second)
    }

    #[inline(always)]
    fn to_move(&self, action: Action) -> Move {
        match halves(action) {
            [ROLL, pips] => Move::Roll(pips),
            [SHOW, code] => Move::Show(Face::from_code(code)),
            [PASS, _] => Move::Pass,
            [START, to] => Move::Enter(u64::square(to)),
            [from, to] if !CARDS.has(from) => Move::Leave(u64::square(to)),
            [from, to] if !CARDS.has(to) => Move::Arrive(u64::square(from)),
            [from, to] => Move::Go(u64::square(from), u64::square(to)),
        }
    }

    #[inline(always)]
    fn check(&self, cpu: impl Cpu, mv: Move) -> Result<Action, Refusal> {
        let action = self.action_for(mv).filter(|action| self.actions(cpu).contains(action));
        action.ok_or_else(|| self.why_illegal(mv))
    }

    fn kind(&self, action: Action) -> MoveKind {
        match self.to_move(action) {
            Move::Roll(_) => MoveKind::Roll,
            Move::Show(_) => MoveKind::Show,
            Move::Pass => MoveKind::Pass,
            Move::Enter(_) => MoveKind::Enter,
            Move::Leave(_) => MoveKind::Leave,
            Move::Arrive(_) => MoveKind::Arrive,
            Move::Go(from, to) if from == to => MoveKind::Rotate,
            Move::Go(..) | Move::Place(_) => MoveKind::Step,
        }
    }
}
