//! The state of a Trails game, its moves and their effect.

use super::grid::Grid;
use super::rules::{Rules, SpecialJump};
use crate::core::{
    Action, Actions, Backend, Cpu, GameResult, Move, MoveKind, Player, Refusal, Rng, State, Turn,
    mix, with_cpu,
};

/// The index of a token that is not on the board yet.
pub(super) const UNPLACED: u8 = u8::MAX;

/// What kind of move is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrailsPhase {
    /// A token is put on the board.
    Place,
    /// Blue slides one square.
    FirstStep,
    /// Any move.
    Play,
}

/// One side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Camp<B> {
    /// The inactive balls.
    pub balls: B,
    /// The token's square, once placed.
    pub token: u8,
    /// The special jump, while it is unspent.
    pub special: Option<SpecialJump>,
}

impl<B> Camp<B> {
    /// The token's square, unless it is still to be placed.
    pub fn placed(&self) -> Option<u8> {
        (self.token != UNPLACED).then_some(self.token)
    }
}

/// A Trails position. An action is the index of the square where the token ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trails<B> {
    /// The free squares. Walls are what is neither free nor a piece.
    pub free: B,
    /// The side to move.
    pub mover: Camp<B>,
    /// The other side.
    pub waiter: Camp<B>,
    /// The mover's colour.
    pub side: Player,
    /// Follows from the board; kept because every move asks.
    pub phase: TrailsPhase,
    /// What the game is played by.
    pub rules: Rules,
    /// Files.
    pub width: u8,
    /// Ranks.
    pub height: u8,
}

impl<B: Grid> Trails<B> {
    /// The squares on which one of the camp's ordinary jumps may land, free or not.
    #[inline(always)]
    pub fn jump_spots(&self, camp: &Camp<B>) -> B {
        camp.balls.grown().when(self.rules.plain_jumps)
    }

    /// The landings that a camp may use, whatever is free.
    #[inline(always)]
    pub fn allowed_landings(&self, camp: &Camp<B>) -> B {
        let anywhere = !B::EMPTY;
        let short = self.jump_spots(camp) | anywhere.when(camp.special.is_some());
        short & B::two_away(camp.token) | anywhere.when(camp.special == Some(SpecialJump::Long))
    }

    /// Where a camp's token could go, once the opening is over.
    #[inline(always)]
    pub fn targets_of(&self, cpu: impl Cpu, camp: &Camp<B>) -> B {
        let reach = B::reach(cpu, camp.token, self.free);
        reach.slides | reach.landings & self.allowed_landings(camp)
    }

    /// Where the mover may go.
    #[inline(always)]
    pub fn targets(&self, cpu: impl Cpu) -> B {
        match self.phase {
            TrailsPhase::Play => self.targets_of(cpu, &self.mover),
            TrailsPhase::FirstStep => self.free & B::neighbours(self.mover.token),
            TrailsPhase::Place => self.free,
        }
    }

    /// The same for code that is not hot, and so should not hold a copy of it.
    #[inline(never)]
    pub fn legal_targets(&self) -> B {
        with_cpu!(Backend::best(), cpu => self.targets(cpu))
    }

    /// Gives `add` the words that a hash key is made of: only what decides the rest of the game.
    /// So balls count only through the free squares on which they let a jump land, and a wall is
    /// like a ball. `tag` tells apart different questions about one position. Proof checkpoints
    /// hold keys of these words, so a change needs a new version of theirs.
    #[inline(always)]
    pub fn hash_words(&self, tag: u8, mut add: impl FnMut(u64)) {
        let (mover, waiter) = (&self.mover, &self.waiter);
        let special = |camp: &Camp<B>| camp.special.map_or(0, |jump| jump as u8 + 1);
        let (own, other, phase) = (special(mover), special(waiter), self.phase as u8);
        let rules = self.rules.code();
        add(u64::from_le_bytes([
            mover.token,
            waiter.token,
            own,
            other,
            phase,
            rules,
            B::STRIDE,
            tag,
        ]));
        for set in [!B::EMPTY, self.jump_spots(mover), self.jump_spots(waiter)] {
            let [low, high] = (set & self.free).halves();
            add(low);
            if B::STRIDE > 8 {
                add(high);
            }
        }
    }

    /// Whether the legal move to `to`, after the placements, spends the special jump.
    #[inline(always)]
    pub fn spends_special(&self, to: u8) -> bool {
        let Camp { balls, token, .. } = self.mover;
        let jumps = !(B::between(token, to) & !self.free).is_empty();
        let ordinary = self.rules.plain_jumps
            & B::two_away(token).has(to)
            & !(B::neighbours(to) & balls).is_empty();
        jumps & !ordinary
    }

    /// The camp of a colour.
    pub fn camp(&self, player: Player) -> &Camp<B> {
        if player == self.side { &self.mover } else { &self.waiter }
    }

    /// Moves the placed token.
    #[inline(always)]
    fn advance(&mut self, to: u8, spends_special: bool) {
        let Camp { balls, token, special } = self.mover;
        // A slide passes only free squares and a jump none, so one formula serves both.
        let filled = B::between(token, to) & self.free;
        self.mover = Camp {
            balls: balls | filled | B::bit(token),
            token: to,
            special: std::hint::select_unpredictable(spends_special, None, special),
        };
        if self.rules.shared_jump && spends_special {
            self.waiter.special = None;
        }
        self.free &= !(filled | B::bit(to));
        self.phase = TrailsPhase::Play;
        self.hand_over();
    }

    /// Makes a random move after the opening, if there is one. The sets that list the moves also
    /// tell which of them spend the special jump.
    #[inline(always)]
    fn advance_at_random(&mut self, cpu: impl Cpu, rng: &mut Rng) -> bool {
        let camp = &self.mover;
        let reach = B::reach(cpu, camp.token, self.free);
        let ordinary =
            reach.slides | reach.landings & B::two_away(camp.token) & self.jump_spots(camp);
        let mut targets = ordinary;
        if camp.special.is_some() {
            targets |= reach.landings & self.allowed_landings(camp);
        }
        if targets.is_empty() {
            return false;
        }
        let to = targets.nth(cpu, rng.below(targets.count()));
        self.advance(to, !ordinary.has(to));
        true
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        std::mem::swap(&mut self.mover, &mut self.waiter);
        self.side = self.side.opponent();
    }
}

impl<B: Grid> State for Trails<B> {
    #[inline(always)]
    fn turn(&self, cpu: impl Cpu) -> Turn {
        if self.targets(cpu).is_empty() { Turn::Over } else { Turn::Player(self.side) }
    }

    #[inline(always)]
    fn result(&self, cpu: impl Cpu) -> Option<GameResult> {
        self.targets(cpu).is_empty().then_some(GameResult::Win(self.side.opponent()))
    }

    #[inline(always)]
    fn side(&self) -> Player {
        self.side
    }

    #[inline(always)]
    fn actions(&self, cpu: impl Cpu) -> Actions {
        let mut actions = Actions::new();
        for to in self.targets(cpu).indices() {
            actions.push(to.into());
        }
        actions
    }

    #[inline(always)]
    fn random_action(&self, cpu: impl Cpu, rng: &mut Rng) -> Option<Action> {
        let targets = self.targets(cpu);
        if targets.is_empty() {
            return None;
        }
        Some(targets.nth(cpu, rng.below(targets.count())).into())
    }

    #[inline(always)]
    fn apply(&mut self, action: Action) {
        let to = action as u8;
        if self.phase == TrailsPhase::Place {
            self.free &= !B::bit(to);
            self.mover.token = to;
            match self.side {
                Player::Red => self.hand_over(),
                Player::Blue => self.phase = TrailsPhase::FirstStep,
            }
            return;
        }
        self.advance(to, self.spends_special(to));
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let mut hash = 0x243F_6A88_85A3_08D3;
        self.hash_words(0, |word| hash = mix(hash, word));
        hash
    }

    #[inline(always)]
    fn to_move(&self, action: Action) -> Move {
        let to = B::square(action as u8);
        match self.phase {
            TrailsPhase::Place => Move::Place(to),
            _ => Move::Go(B::square(self.mover.token), to),
        }
    }

    #[inline(always)]
    fn check(&self, cpu: impl Cpu, mv: Move) -> Result<Action, Refusal> {
        match mv.to().and_then(|to| self.index_of(to)) {
            Some(to) if self.targets(cpu).has(to) && self.to_move(to.into()) == mv => Ok(to.into()),
            _ => Err(self.why_illegal(mv)),
        }
    }

    fn kind(&self, action: Action) -> MoveKind {
        let to = action as u8;
        if self.phase == TrailsPhase::Place {
            MoveKind::Place
        } else if self.spends_special(to) {
            MoveKind::SpecialJump
        } else if (B::between(self.mover.token, to) & !self.free).is_empty() {
            MoveKind::Slide
        } else {
            MoveKind::Jump
        }
    }

    #[inline(always)]
    fn play_out(&mut self, cpu: impl Cpu, rng: &mut Rng) -> u64 {
        let mut plies = 0;
        while self.phase != TrailsPhase::Play {
            let Some(action) = self.random_action(cpu, rng) else { return plies };
            self.apply(action);
            plies += 1;
        }
        // Two moves a round, so that the camps need not change places.
        loop {
            if !self.advance_at_random(cpu, rng) {
                return plies;
            }
            if !self.advance_at_random(cpu, rng) {
                return plies + 1;
            }
            plies += 2;
        }
    }

    /// After the placements the mover changes nothing that the reply depends on but the free
    /// squares, unless the special jump is shared.
    #[inline(always)]
    fn count_two_plies(&self, cpu: impl Cpu) -> u64 {
        let mut total = 0;
        if self.phase == TrailsPhase::Place || self.rules.shared_jump {
            for to in self.targets(cpu).indices() {
                total += self.after(to.into()).targets(cpu).count();
            }
            return total.into();
        }
        let allowed = self.allowed_landings(&self.waiter);
        for to in self.targets(cpu).indices() {
            let free = self.free & !(B::between(self.mover.token, to) | B::bit(to));
            let reach = B::reach(cpu, self.waiter.token, free);
            total += (reach.slides | reach.landings & allowed).count();
        }
        total.into()
    }
}
