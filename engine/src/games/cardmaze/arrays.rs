//! Cardmaze as arrays.

use super::board;
use super::board::{CARDS, PASS, SIDE, START, TOKENS, action, corner, halves, target};
use super::state::Cardmaze;
use crate::core::planes::{Canvas, Encoded, Scratch};
use crate::core::{Action, Bitboard, CardKind, Cpu, DIE_SIDES, Face, Facing, Player, State, Turn};

const AREA: usize = (SIDE * SIDE) as usize;
const ROTATE: usize = 4;
const ENTER: usize = 5 * AREA;
const LEAVE: usize = ENTER + 1;
const GIVE_UP: usize = ENTER + 2;
/// How many actions there are.
pub const ACTIONS: usize = ENTER + 3;

/// Each plane's name and highest value, in the order drawn.
pub const PLANES: &[(&str, u8)] = &[
    ("top_north", 1),
    ("top_east", 1),
    ("top_south", 1),
    ("top_west", 1),
    ("top_kangaroo", 1),
    ("back_north", 1),
    ("back_east", 1),
    ("back_south", 1),
    ("back_west", 1),
    ("back_kangaroo", 1),
    ("own_tokens", 1),
    ("opponent_tokens", 1),
    ("waiting", 1),
    ("waiting_long", 1),
    ("turns_left", 1),
    ("own_start", TOKENS),
    ("opponent_start", TOKENS),
    ("own_target", TOKENS),
    ("opponent_target", TOKENS),
    ("moves_left", DIE_SIDES),
    ("two_sided", 1),
    ("own_turn", 1),
];

/// By viewer and face: a bit for each way that it allows, and a fifth for a kangaroo.
/// No two faces share these, and an unseen one has none.
static TRAITS: [[u8; 256]; 2] = {
    let mut table = [[0; 256]; 2];
    let mut entry = 0;
    while entry < 2 * 24 * 4 {
        let (viewer, code, way) = (entry / 96, entry / 4 % 24, entry % 4);
        let face = Face::from_code(code as u8);
        table[viewer][code] |= (face.has_exit(Facing::ALL[(way + 2 * viewer) % 4]) as u8) << way;
        table[viewer][code] |= (matches!(face.kind(), CardKind::Kangaroo) as u8) << 4;
        entry += 1;
    }
    table
};

/// The numbers of Red's actions, by their two halves. A pair that is no action has the highest.
static NUMBERS: [[u8; 64]; 64] = {
    let mut table = [[u8::MAX; 64]; 64];
    let mut entry = 0;
    // West first and north last, so that north names the arrival from the corner.
    while entry < AREA * 8 {
        let (square, way, length) = (entry / 8, 3 - entry / 2 % 4, entry as u8 % 2 + 1);
        let from = index_at(square) as usize;
        if let Some(to) = board::destination(from as u8, Facing::ALL[way], length) {
            table[from][to as usize] = (way * AREA + square) as u8;
        }
        table[from][from] = (ROTATE * AREA + square) as u8;
        entry += 1;
    }
    table[START as usize][corner(Player::Red) as usize] = ENTER as u8;
    table[target(Player::Red) as usize][corner(Player::Blue) as usize] = LEAVE as u8;
    table[PASS as usize][PASS as usize] = GIVE_UP as u8;
    table
};

/// By viewer: each half of an action as if the viewer were Red. It is its own inverse.
static SEEN_AS: [[u8; 64]; 2] = {
    let mut table = [[0; 64]; 2];
    let mut index = 0;
    while index < 64 {
        table[0][index as usize] = index;
        table[1][index as usize] = match index {
            _ if CARDS >> index & 1 == 1 => corner(Player::Blue) - index,
            _ if index == target(Player::Red) => target(Player::Blue),
            _ if index == target(Player::Blue) => target(Player::Red),
            _ => index,
        };
        index += 1;
    }
    table
};

/// By mover and number: the action's first half, and the second halves that share that number.
static MEANINGS: [[(u8, u64); ACTIONS]; 2] = {
    let mut table = [[(0, 0); ACTIONS]; 2];
    let mut entry = 0;
    while entry < 2 * 64 * 64 {
        let (mover, from, to) = (entry / 4096, entry / 64 % 64, entry % 64);
        let number = NUMBERS[from][to] as usize;
        if number < ACTIONS {
            table[mover][number].0 = SEEN_AS[mover][from];
            table[mover][number].1 |= 1 << SEEN_AS[mover][to];
        }
        entry += 1;
    }
    table
};

#[inline(always)]
const fn index_at(square: usize) -> u8 {
    (square + square / SIDE as usize) as u8
}

#[inline(always)]
fn seen_as(viewer: Player, index: u8) -> u8 {
    SEEN_AS[viewer.index()][usize::from(index) % 64]
}

#[inline(always)]
fn half_turned(set: u64) -> u64 {
    set.reverse_bits() >> (63 - corner(Player::Blue))
}

#[inline(always)]
fn draw_faces(faces: &[Face; 64], viewer: Player, canvas: &mut Canvas) {
    let table = &TRAITS[viewer.index()];
    let mut traits = [0; 64];
    let look_up = |square| table[usize::from(faces[usize::from(index_at(square))].code())];
    match viewer {
        Player::Red => (0..AREA).for_each(|square| traits[square] = look_up(square)),
        Player::Blue => (0..AREA).for_each(|square| traits[square] = look_up(AREA - 1 - square)),
    }
    for bit in 0..5 {
        let mut plane = traits;
        for byte in &mut plane {
            *byte = *byte >> bit & 1;
        }
        canvas.add(plane, AREA);
    }
}

impl Encoded for Cardmaze {
    #[inline(always)]
    fn number(&self, action: Action) -> usize {
        let [from, to] = halves(action);
        let [from, to] = [seen_as(self.side, from), seen_as(self.side, to)];
        NUMBERS[usize::from(from) % 64][usize::from(to) % 64].into()
    }

    #[inline(always)]
    fn numbered(&self, cpu: impl Cpu, number: usize) -> Option<Action> {
        let Turn::Player(mover) = self.turn(cpu) else { return None };
        let options = self.options();
        if number >= GIVE_UP {
            let may_pass = self.rules.may_stop || options.iter().all(|option| option.1 == 0);
            return (number == GIVE_UP && may_pass).then_some(action(PASS, PASS));
        }
        let (from, wanted) = MEANINGS[mover.index()][number];
        let exits = options.iter().fold(0, |set, &(origin, to)| set | to.when(origin == from));
        (exits & wanted != 0).then(|| action(from, (exits & wanted).first()))
    }

    #[inline(always)]
    fn draw(&self, viewer: Player, canvas: &mut Canvas) {
        let (own, rival) = (viewer.index(), viewer.opponent().index());
        draw_faces(&self.tops, viewer, canvas);
        if self.rules.two_sided {
            draw_faces(&self.backs, viewer, canvas);
        } else {
            canvas.add([0; 256], 5 * AREA);
        }
        for set in [self.tokens[own], self.tokens[rival], self.waiting, self.waiting_long] {
            canvas.add_set(if viewer == Player::Red { set } else { half_turned(set) }, SIDE, SIDE);
        }
        // Binary digits, lowest first, since the count does not fit a byte.
        canvas.add_set(u64::from(self.turns_left()), 8, 3);
        canvas.add([0; 32], AREA - 24);
        for count in [
            self.at_start[own],
            self.at_start[rival],
            self.arrived[own],
            self.arrived[rival],
            self.left,
            self.rules.two_sided.into(),
            (self.side == viewer).into(),
        ] {
            canvas.add_constant(count, AREA);
        }
    }

    #[inline(always)]
    fn write_mask<T: From<bool>>(&self, cpu: impl Cpu, _scratch: &mut Scratch, out: &mut [T]) {
        let mask = &mut out[..ACTIONS];
        mask.fill_with(|| false.into());
        let Turn::Player(mover) = self.turn(cpu) else { return };
        let (options, meanings) = (self.options(), &MEANINGS[mover.index()]);
        // Backwards, so that the empty options, which come last, overwrite no token's entries.
        for &(from, exits) in options[..4].iter().rev() {
            let index = usize::from(seen_as(mover, from));
            let square = (index - index / 8).min(AREA - 1);
            for way in 0..=ROTATE {
                let number = way * AREA + square;
                mask[number] = (exits & meanings[number].1 != 0).into();
            }
        }
        mask[ENTER] = (options[4].1 != 0).into();
        mask[LEAVE] = (options[5].1 != 0).into();
        let is_stuck = options.iter().fold(0, |any, option| any | option.1) == 0;
        mask[GIVE_UP] = (is_stuck | self.rules.may_stop).into();
    }

    /// Cards rotate clockwise only, so no mirror image is a symmetry. That leaves the half turn
    /// with the colours swapped.
    fn transformed(&self, symmetry: usize) -> Self {
        if symmetry == 0 {
            return *self;
        }
        let turned = |faces: &[Face; 64]| {
            std::array::from_fn(|index| {
                let face = faces[usize::from(seen_as(Player::Blue, index as u8))];
                if face.seen().is_some_and(|face| face.facing().is_some()) {
                    face.rotated().rotated()
                } else {
                    face
                }
            })
        };
        Cardmaze {
            tops: turned(&self.tops),
            backs: turned(&self.backs),
            tokens: [half_turned(self.tokens[1]), half_turned(self.tokens[0])],
            waiting: half_turned(self.waiting),
            waiting_long: half_turned(self.waiting_long),
            at_start: [self.at_start[1], self.at_start[0]],
            arrived: [self.arrived[1], self.arrived[0]],
            side: self.side.opponent(),
            showing: self.showing.map(|index| seen_as(Player::Blue, index)),
            ..*self
        }
    }
}
