//! Trails as arrays.

use super::grid::Grid;
pub use super::grid::image;
use super::rules::SpecialJump;
use super::state::{Trails, TrailsPhase};
use crate::core::planes::{Canvas, Encoded, Scratch};
use crate::core::{Action, Cpu, Player};

/// Each plane's name and highest value, in the order drawn.
pub const PLANES: &[(&str, u8)] = &[
    ("free", 1),
    ("wall", 1),
    ("own_token", 1),
    ("opponent_token", 1),
    ("own_balls", 1),
    ("opponent_balls", 1),
    ("own_special_jump", 1),
    ("opponent_special_jump", 1),
    ("long_jump", 1),
    ("plain_jumps", 1),
    ("placing", 1),
    ("first_step", 1),
    ("own_turn", 1),
];

#[inline(always)]
fn is_placed<B: Grid>(token: u8) -> bool {
    token < B::STRIDE * B::STRIDE
}

impl<B: Grid> Trails<B> {
    #[inline(always)]
    fn draw_sized(&self, viewer: Player, width: u8, height: u8, canvas: &mut Canvas) {
        let (own, rival) = (self.camp(viewer), self.camp(viewer.opponent()));
        let token = |index| if is_placed::<B>(index) { B::bit(index) } else { B::EMPTY };
        let tokens = [token(own.token), token(rival.token)];
        let walls = !(self.free | tokens[0] | tokens[1] | own.balls | rival.balls);
        for set in [self.free, walls, tokens[0], tokens[1], own.balls, rival.balls] {
            canvas.add_set(set, width, height);
        }
        for flag in [
            own.special.is_some(),
            rival.special.is_some(),
            self.rules.special_jump == Some(SpecialJump::Long),
            self.rules.plain_jumps,
            self.phase == TrailsPhase::Place,
            self.phase == TrailsPhase::FirstStep,
            self.side == viewer,
        ] {
            canvas.add_constant(flag.into(), usize::from(width * height));
        }
    }
}

impl<B: Grid> Encoded for Trails<B> {
    #[inline(always)]
    fn number(&self, action: Action) -> usize {
        let square = B::square(action as u8);
        usize::from(square.rank() * self.width + square.file())
    }

    #[inline(always)]
    fn numbered(&self, cpu: impl Cpu, number: usize) -> Option<Action> {
        let number = u8::try_from(number).ok().filter(|&it| it < self.width * self.height)?;
        let to = number / self.width * B::STRIDE + number % self.width;
        self.targets(cpu).has(to).then_some(to.into())
    }

    #[inline(always)]
    fn draw(&self, viewer: Player, canvas: &mut Canvas) {
        // With the usual size as a constant, every loop unrolls.
        match (self.width, self.height) {
            (8, 8) if B::STRIDE == 8 => self.draw_sized(viewer, 8, 8, canvas),
            (width, height) => self.draw_sized(viewer, width, height, canvas),
        }
    }

    #[inline(always)]
    fn write_mask<T: From<bool>>(&self, cpu: impl Cpu, scratch: &mut Scratch, out: &mut [T]) {
        scratch.canvas().add_set(self.targets(cpu), self.width, self.height);
        scratch.convert(out, |byte| (byte != 0).into());
    }

    fn transformed(&self, symmetry: usize) -> Self {
        let moved = |index| B::index(image(B::square(index), symmetry, self.width, self.height));
        let moved_set = |set: B| set.indices().fold(B::EMPTY, |set, at| set | B::bit(moved(at)));
        let mut next = Trails { free: moved_set(self.free), ..*self };
        for camp in [&mut next.mover, &mut next.waiter] {
            camp.balls = moved_set(camp.balls);
            if is_placed::<B>(camp.token) {
                camp.token = moved(camp.token);
            }
        }
        next
    }
}
