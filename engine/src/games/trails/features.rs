//! What the Trails network sees.
//!
//! Each free square is a feature by its offset from a token, so a square off the board and a taken
//! one look alike, as they do to the rules, and one network serves every size. Each perspective
//! is turned and mirrored until the rival lies in one octant, which saves learning all eight.

use super::grid::Grid;
use super::rules::SpecialJump;
use super::state::{Camp, Trails, TrailsPhase};
use crate::core::{Backend, Cpu, State, with_cpu};
use crate::search::{Accumulator, Features, Group, Network, ONE, Sizes, feature_groups};

/// The sizes of feature sets 1 and 2.
pub const FEATURE_SETS: [Sizes; 2] = [
    Sizes { features: STAGE.end(), buckets: 1, policies: POLICY.end() / FREEDOMS },
    Sizes { features: ROOMY_LEAD.end(), buckets: 8, policies: POLICY.end() },
];

/// Offsets are clamped to this many files and ranks.
const RANGE: i32 = 7;
const OFFSETS: usize = ((2 * RANGE + 1) * (2 * RANGE + 1)) as usize;
/// Eight directions, by one to five or more squares.
const RAY_SPOTS: usize = 40;
/// Whose a square is: one's own, the rival's, both's or nobody's.
const ZONES: usize = 4;
/// The features of one offset.
const CLASSES: u16 = (SQUARE.end() / OFFSETS) as u16;

feature_groups! { 0;
    /// A free square: its offset, zone, whether the rival can move there, and one's jumps land there.
    SQUARE[OFFSETS][ZONES][2][2];
    /// One's move: where to, its zone, and whether it slides, jumps or spends the special jump.
    MOVE[RAY_SPOTS][ZONES][3];
    RIVAL[OFFSETS];
    /// Each side's special jump, whether ordinary jumps are allowed, and whether the game is opening.
    RULES[3][3][2][2];
    /// How many more squares one has than the rival, and the length of the border.
    LEAD[41][4];
    TERRITORY[48];
    MOBILITY[20];
    /// The free squares in fours, and each side's special jump.
    STAGE[24][3][3];

    // Feature set 2.
    /// One's squares with under two free neighbours, and those with two.
    NARROWS[8][8];
    /// The free neighbours of the squares that are one's alone, in threes.
    EDGES[64];
    /// How many more squares with three free neighbours or more one has than the rival.
    ROOMY_LEAD[41];
}

/// A square has under two free neighbours, under four, or more. Feature set 1 does not look.
const FREEDOMS: usize = 3;
/// A move: its square's freedom, where to, whether the rival gets there as soon, and its kind.
const POLICY: Group<4> = Group { first: 0, sizes: [FREEDOMS, RAY_SPOTS, 2, 3] };

/// Wide enough that the difference of two squares' numbers tells their offset.
const SPAN: i32 = 21;

/// What an offset stands for, by the difference of two squares' numbers.
struct Offsets {
    /// Its first feature among [`SQUARE`].
    squares: [u16; 512],
    ray_spots: [u8; 512],
}

/// By symmetry.
static OFFSET_TABLES: [Offsets; 8] = {
    let mut tables = [const { Offsets { squares: [0; 512], ray_spots: [0; 512] } }; 8];
    let mut entry = 0;
    while entry < 8 * SPAN * SPAN {
        let (symmetry, difference) = (entry / (SPAN * SPAN), entry % (SPAN * SPAN));
        let (x, y) = (difference % SPAN - SPAN / 2, difference / SPAN - SPAN / 2);
        let (x, y) =
            (if symmetry & 1 != 0 { -x } else { x }, if symmetry & 2 != 0 { -y } else { y });
        let (x, y) = if symmetry & 4 != 0 { (y, x) } else { (x, y) };
        let direction = (y.signum() + 1) * 3 + x.signum() + 1;
        let length = clamp(if x == 0 { y.abs() } else { x.abs() }, 1, 5);
        let offset =
            (clamp(y, -RANGE, RANGE) + RANGE) * (2 * RANGE + 1) + clamp(x, -RANGE, RANGE) + RANGE;
        let table = &mut tables[symmetry as usize];
        table.squares[difference as usize] = offset as u16 * CLASSES;
        table.ray_spots[difference as usize] =
            ((direction - (direction > 4) as i32) * 5 + length - 1) as u8;
        entry += 1;
    }
    tables
};

const fn clamp(value: i32, low: i32, high: i32) -> i32 {
    if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }
}

#[inline(always)]
fn number<B: Grid>(index: u8) -> i32 {
    let numbers = &const {
        let (mut numbers, mut index) = ([0; 128], 0);
        while index < B::STRIDE * B::STRIDE {
            numbers[index as usize] = index / B::STRIDE * SPAN as u8 + index % B::STRIDE;
            index += 1;
        }
        numbers
    };
    numbers[usize::from(index) % 128].into()
}

/// For each square, a byte whose bits say which of the sets hold it, the first set highest.
#[inline(always)]
fn classify<B: Grid>(sets: [B; 4]) -> [[u8; 8]; 16] {
    /// Each bit of a byte in a byte of its own.
    static SPREAD: [u64; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
            byte += 1;
        }
        table
    };
    let mut classes = [[0; 8]; 16];
    for (chunk, classes) in classes[..size_of::<B>()].iter_mut().enumerate() {
        let spread = |set: B| SPREAD[usize::from((set >> (8 * chunk as u8)).halves()[0] as u8)];
        *classes = sets.iter().fold(0, |bits, &set| bits << 1 | spread(set)).to_le_bytes();
    }
    classes
}

/// How many free neighbours each square has, as a set for each bit of the count.
#[inline(always)]
fn degrees<B: Grid>(free: B) -> [B; 4] {
    let add = |a: B, b: B, c: B| (a ^ b ^ c, a & b | c & (a ^ b));
    let (west, east) = ((free & B::NOT_EAST) << 1, (free & B::NOT_WEST) >> 1);
    let (ones, twos) = add(west, free, east);
    let (bit0, carry) = add(ones << B::STRIDE, ones >> B::STRIDE, west ^ east);
    let (two, four) = add(twos << B::STRIDE, twos >> B::STRIDE, west & east);
    [bit0, two ^ carry, four ^ two & carry, four & two & carry]
}

/// The board as one side sees it.
struct Perspective<B> {
    offsets: &'static Offsets,
    origin: i32,
    slides: B,
    /// The slides and the ordinary jumps.
    plain_targets: B,
    targets: B,
    jump_spots: B,
}

impl<B: Grid> Perspective<B> {
    #[inline(always)]
    fn new(cpu: impl Cpu, state: &Trails<B>, own: &Camp<B>, rival: &Camp<B>) -> Self {
        let (from, to) = (B::square(own.token), B::square(rival.token));
        let steep = from.rank().abs_diff(to.rank()) > from.file().abs_diff(to.file());
        let symmetry = usize::from(to.file() < from.file())
            | usize::from(to.rank() < from.rank()) << 1
            | usize::from(steep) << 2;
        let reach = B::reach(cpu, own.token, state.free);
        let jump_spots = state.jump_spots(own);
        Perspective {
            offsets: &OFFSET_TABLES[symmetry],
            origin: number::<B>(own.token) - SPAN * SPAN / 2,
            slides: reach.slides,
            plain_targets: reach.slides | reach.landings & B::two_away(own.token) & jump_spots,
            targets: reach.slides | reach.landings & state.allowed_landings(own),
            jump_spots,
        }
    }

    #[inline(always)]
    fn difference(&self, index: u8) -> usize {
        (number::<B>(index) - self.origin) as usize % 512
    }

    #[inline(always)]
    fn ray_spot(&self, index: u8) -> u32 {
        self.offsets.ray_spots[self.difference(index)].into()
    }

    /// The feature that each square would be if it were free. A rank at a time is vector work.
    #[inline(always)]
    fn squares(&self, classes: &[u8]) -> [u16; 128] {
        let (mut features, files) = ([0; 128], usize::from(B::STRIDE));
        let offsets = &self.offsets.squares[self.difference(0).min((SPAN * SPAN / 2) as usize)..];
        for rank in 0..files {
            let offsets = &offsets[rank * SPAN as usize..][..files];
            for (file, offset) in offsets.iter().enumerate() {
                features[rank * files + file] = offset + u16::from(classes[rank * files + file]);
            }
        }
        features
    }

    #[inline(always)]
    fn move_kind(&self, to: u8) -> u32 {
        2 - u32::from(self.slides.has(to)) - u32::from(self.plain_targets.has(to))
    }
}

/// The mover's camp and the other. Until Blue is placed, both look out from Red's token.
#[inline(always)]
fn camps<B: Grid>(state: &Trails<B>) -> [Camp<B>; 2] {
    [
        Camp { token: state.mover.placed().unwrap_or(state.waiter.token), ..state.mover },
        state.waiter,
    ]
}

/// A position's features and policy outputs. Red's token must be placed.
pub struct Encoding<B> {
    feature_set: u32,
    /// The [`degrees`]; all zero in feature set 1.
    degree: [B; 4],
    perspectives: [Perspective<B>; 2],
    /// The squares that each side gets to first or as soon as the other.
    claims: [B; 2],
}

impl<B: Grid> Encoding<B> {
    /// Looks at a position.
    #[inline(always)]
    pub fn new(cpu: impl Cpu, feature_set: u32, state: &Trails<B>) -> Self {
        let [mover, waiter] = &camps(state);
        let perspectives = [
            Perspective::new(cpu, state, mover, waiter),
            Perspective::new(cpu, state, waiter, mover),
        ];
        let mut fronts = [B::bit(mover.token), B::bit(waiter.token)];
        let (mut claims, mut open) = ([B::EMPTY; 2], state.free);
        while !(fronts[0] | fronts[1]).is_empty() {
            for side in 0..2 {
                let step = fronts[side].grown();
                fronts[side] = (step | step.grown() & perspectives[side].jump_spots) & open;
                claims[side] |= fronts[side];
            }
            open &= !(fronts[0] | fronts[1]);
        }
        Encoding {
            feature_set,
            degree: if feature_set > 1 { degrees(state.free) } else { [B::EMPTY; 4] },
            perspectives,
            claims,
        }
    }

    /// Fills in the mover's features, then the other side's, and returns the bucket.
    #[inline(always)]
    pub fn write_features(&self, state: &Trails<B>, features: &mut [Features; 2]) -> usize {
        let camps = camps(state);
        let specials = camps
            .map(|camp| camp.special.map_or(0, |jump| 1 + u32::from(jump == SpecialJump::Long)));
        let opening = u32::from(state.phase != TrailsPhase::Play);
        for (me, list) in features.iter_mut().enumerate() {
            let (perspective, own, theirs) =
                (&self.perspectives[me], self.claims[me], self.claims[1 - me]);
            let rival_targets = self.perspectives[1 - me].targets;
            let classes = classify([own, theirs, rival_targets, perspective.jump_spots]);
            let class = |index: u8| u16::from(classes.as_flattened()[usize::from(index) % 128]);
            let squares = perspective.squares(classes.as_flattened());
            list.extend(state.free.indices().map(|index| squares[usize::from(index) % 128]));
            list.extend(perspective.targets.indices().map(|index| {
                MOVE.at([perspective.ray_spot(index), 0, 0])
                    + class(index) / 4 * 3
                    + perspective.move_kind(index) as u16
            }));
            let border = (own.grown() & theirs).count();
            let lead = (own.count() + 20).saturating_sub(theirs.count());
            list.extend([
                RIVAL.at([(squares[usize::from(camps[1 - me].token) % 128] / CLASSES).into()]),
                RULES.at([specials[me], specials[1 - me], state.rules.plain_jumps.into(), opening]),
                LEAD.at([lead, border.div_ceil(4)]),
                TERRITORY.at([(own & !theirs).count()]),
                MOBILITY.at([perspective.plain_targets.count()]),
                STAGE.at([state.free.count() / 4, specials[me], specials[1 - me]]),
            ]);
            if self.feature_set > 1 {
                let [ones, twos, fours, eights] = self.degree;
                let (passable, roomy) = (twos | fours | eights, ones & twos | fours | eights);
                let alone = own & !theirs;
                let edges = (alone & ones).count()
                    + 2 * (alone & twos).count()
                    + 4 * (alone & fours).count()
                    + 8 * (alone & eights).count();
                list.extend([
                    NARROWS.at([(own & !passable).count(), (own & passable & !roomy).count()]),
                    EDGES.at([edges / 3]),
                    ROOMY_LEAD.at([
                        ((own & roomy).count() + 20).saturating_sub((theirs & roomy).count())
                    ]),
                ]);
            }
        }
        match (self.feature_set, state.phase) {
            (1, _) => 0,
            (_, TrailsPhase::Place) => 7,
            (_, TrailsPhase::FirstStep) => 6,
            _ if specials[0] == specials[1] => {
                2 * usize::from(specials[0] > 0) + usize::from(state.free.count() > 32)
            }
            _ => 4 + usize::from(specials[0] > 0),
        }
    }

    /// The policy output for the mover's move to `to`.
    #[inline(always)]
    pub fn policy_output(&self, to: u8) -> u16 {
        let perspective = &self.perspectives[0];
        let [_, twos, fours, eights] = self.degree;
        POLICY.at([
            u32::from((twos | fours | eights).has(to)) + u32::from((fours | eights).has(to)),
            perspective.ray_spot(to),
            self.claims[1].has(to).into(),
            perspective.move_kind(to),
        ])
    }
}

/// Whether a feature set describes a position. None does before Red is placed, and the first does
/// not before Blue is.
#[inline(always)]
pub fn describes<B: Grid>(feature_set: u32, state: &Trails<B>) -> bool {
    state.phase != TrailsPhase::Place || feature_set > 1 && state.waiter.placed().is_some()
}

/// The static evaluation and the policy of one position, in log-odds times [`ONE`].
pub struct Evaluation<'a, B> {
    network: &'a Network,
    state: &'a Trails<B>,
    accumulator: &'a Accumulator,
    /// With the bucket. Absent where the network's features do not describe the position.
    seen: Option<(Encoding<B>, usize)>,
}

impl<'a, B: Grid> Evaluation<'a, B> {
    /// Runs the feature transformer.
    #[inline]
    pub fn new(
        cpu: impl Cpu,
        network: &'a Network,
        state: &'a Trails<B>,
        accumulator: &'a mut Accumulator,
    ) -> Self {
        if !describes(network.shape.feature_set, state) {
            return Evaluation { network, state, accumulator, seen: None };
        }
        cpu.run(
            #[inline(always)]
            move || {
                let encoding = Encoding::new(cpu, network.shape.feature_set, state);
                let mut features = [Features::default(), Features::default()];
                let bucket = encoding.write_features(state, &mut features);
                network.refresh(cpu, &features, accumulator);
                Evaluation { network, state, accumulator, seen: Some((encoding, bucket)) }
            },
        )
    }

    /// How good the position is for the mover.
    #[inline(always)]
    pub fn value(&self, cpu: impl Cpu) -> i32 {
        match self.seen {
            Some((_, bucket)) => {
                self.network.value(cpu, self.accumulator, bucket).clamp(-40 * ONE, 40 * ONE)
            }
            None => 0,
        }
    }

    /// The policy logit of a legal move.
    #[inline(always)]
    pub fn policy_logit(&self, cpu: impl Cpu, to: u8) -> i32 {
        match &self.seen {
            Some((encoding, _)) if self.state.phase != TrailsPhase::Place => {
                self.network.policy(cpu, self.accumulator, encoding.policy_output(to))
            }
            _ => self.placement_logit(cpu.backend(), to),
        }
    }

    /// Placements have no policy outputs. They are ranked by where they lead, or with the first
    /// feature set by nearness to the centre.
    #[cold]
    fn placement_logit(&self, backend: Backend, to: u8) -> i32 {
        /// Values lie closer together than a policy's logits do.
        const SHARPENING: i32 = 4;
        if self.network.shape.feature_set > 1 {
            let child = self.state.after(to.into());
            let sign = if child.side == self.state.side { 1 } else { -1 };
            return sign * SHARPENING * evaluate(backend, self.network, &child);
        }
        let square = B::square(to);
        let files = (2 * square.file() + 1).abs_diff(self.state.width);
        let ranks = (2 * square.rank() + 1).abs_diff(self.state.height);
        -i32::from(files + ranks) * ONE / 2
    }
}

/// The static evaluation alone.
pub fn evaluate<B: Grid>(backend: Backend, network: &Network, state: &Trails<B>) -> i32 {
    let accumulator = &mut Accumulator::default();
    with_cpu!(backend, cpu => Evaluation::new(cpu, network, state, accumulator).value(cpu))
}

/// The policy alone: the logits of the legal moves to `targets`, by their squares.
pub fn policy<B: Grid>(
    backend: Backend,
    network: &Network,
    state: &Trails<B>,
    targets: B,
) -> [i32; 128] {
    let (accumulator, mut logits) = (&mut Accumulator::default(), [0; 128]);
    with_cpu!(backend, cpu => {
        let evaluation = Evaluation::new(cpu, network, state, accumulator);
        for to in targets.indices() {
            logits[usize::from(to)] = evaluation.policy_logit(cpu, to);
        }
    });
    logits
}
