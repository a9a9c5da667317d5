//! What the Cardmaze network sees: how far each token is from the target, from a capture and from
//! being captured, and how near each area is to overflowing.
//!
//! It evaluates any unfinished position, in mid-turn and with a show due too, so that a search can
//! rank half-made turns.

use super::feature_groups;
use super::maze_distances::{FAR, Maze, REACH};
use super::nnue::{Features, Network, Shape, expected_score};
use crate::platform::cpu::Cpu;
use crate::rules::cardmaze::board::corner;
use crate::rules::cardmaze::state::Cardmaze;
use crate::types::bitboard::Bitboard;
use crate::types::player::Player;

/// Units of the accumulator, for each perspective.
pub const WIDTH: usize = 64;
/// The network's sizes.
pub const SHAPE: Shape = Shape { features: FEATURES, width: WIDTH, policies: 0 };

/// A side's moment: its roll is due, it has 1 to 6 moves left, or it is the other's turn.
const MOMENTS: usize = REACH + 2;
/// Moves to a capture: 1 to 6, or more.
const SHOTS: usize = REACH + 1;
/// Empty places in an area.
const ROOMS: usize = 5;

feature_groups! { 0;
    // A token on the board.
    SQUARE[56][2];
    DISTANCE_AND_WAIT[FAR + 1][3];
    THREAT_AND_DISTANCE[SHOTS][10][2];
    THREAT_AND_ROOM[SHOTS][ROOMS][MOMENTS];
    WAIT_THREAT_AND_SHOT[3][SHOTS][SHOTS];
    /// The face under it, and how many squares it can get to in three moves.
    FACE_AND_FREEDOM[25][4];
    // Any token.
    SHOT_AND_ROOM[SHOTS][ROOMS][MOMENTS];
    ARRIVAL_AND_ROOM[10][ROOMS][MOMENTS];
    // A side.
    AREAS[5][4][5][4];
    ROOMS_AND_MOMENT[ROOMS][ROOMS][MOMENTS];
    /// The fewest moves to a capture or an arrival, then to a second one.
    FIRST_BLOW[SHOTS][ROOMS][MOMENTS];
    SECOND_BLOW[SHOTS][3][MOMENTS];
    /// Tokens at the start, and the distance from their corner.
    ENTRY[5][FAR / 2 + 1];
    /// Tokens at the start, what is on their corner, and the threat there.
    GATE[5][4][SHOTS];
    /// The squares that the side can get to in a turn, in threes, and whether cards turn over.
    COVER[14][2];
}

/// One side's tokens, one to a lane.
struct Team {
    /// Each token's square; empty in an area.
    squares: [u64; 4],
    reach: [[u64; 4]; REACH + 1],
    /// Where any token can be after each number of moves.
    cover: [u64; REACH + 1],
}

impl Team {
    #[inline(always)]
    fn new(state: &Cardmaze, maze: &Maze<impl Cpu>, player: Player) -> Team {
        let (me, empty) = (player.index(), !(state.tokens[0] | state.tokens[1]));
        let (mut squares, mut entering, mut rest) = ([0; 4], [0; 4], state.tokens[me]);
        for square in &mut squares {
            *square = rest & rest.wrapping_neg();
            rest ^= *square;
        }
        // Tokens in an area are alike, so one lane serves each area.
        let on_board = state.tokens[me].count() as usize;
        entering[on_board % 4] |= (empty & 1 << corner(player)).when(state.at_start[me] > 0);
        entering[3] |= (empty & 1 << corner(player.opponent())).when(state.arrived[me] > 0);
        let mut team = Team { squares, reach: [[0; 4]; REACH + 1], cover: [0; REACH + 1] };
        for (moves, reach) in maze
            .reach(squares.map(|square| square & !state.waiting), entering)
            .into_iter()
            .enumerate()
        {
            (team.reach[moves], team.cover[moves]) = (reach.sets(), reach.merged().sets()[0]);
        }
        team
    }

    /// The fewest moves, less one, with which any token gets to one of `squares`.
    #[inline(always)]
    fn threat_to(&self, squares: u64) -> u32 {
        self.cover[1..].iter().map(|cover| u32::from(cover & squares == 0)).sum()
    }

    /// The same for one token.
    #[inline(always)]
    fn shot(&self, token: usize, squares: u64) -> u32 {
        self.reach[1..].iter().map(|reach| u32::from(reach[token] & squares == 0)).sum()
    }
}

/// Fills in the features of the side whose turn it is, then the other's. The game must not be over.
#[inline(always)]
pub fn write_features(cpu: impl Cpu, state: &Cardmaze, features: &mut [Features; 2]) {
    let maze = Maze::new(cpu, state);
    let approach = maze.approach(state.tokens[0] | state.tokens[1]);
    let teams = [Team::new(state, &maze, Player::Red), Team::new(state, &maze, Player::Blue)];
    for (player, list) in [state.side, state.side.opponent()].into_iter().zip(features) {
        let (me, rival) = (player.index(), player.opponent().index());
        let (team, rivals) = (&teams[me], &teams[rival]);
        let moment = if player == state.side { state.left.into() } else { MOMENTS as u32 - 1 };
        let room = u32::from(state.room_behind(player));
        let rival_room = u32::from(state.room_behind(player.opponent()));
        // The two smallest numbers of moves that take a place in the rival's area.
        let mut blows = [REACH as u32 + 1; 2];
        for (token, &square) in team.squares.iter().enumerate() {
            let shot = team.shot(token, state.tokens[rival]);
            let mut blow = shot + 1;
            list.extend([SHOT_AND_ROOM.at([shot, rival_room, moment])]);
            if square != 0 {
                let index = square.first();
                let wait =
                    u32::from(state.waiting.has(index)) + u32::from(state.waiting_long.has(index));
                let (distance, threat) =
                    (approach[me].distance_from(square), rivals.threat_to(square));
                let arrival = if wait == 0 { distance } else { FAR as u32 };
                let face = state.tops[usize::from(index) % 64].code();
                blow = blow.min(arrival);
                list.extend([
                    SQUARE.at([index.abs_diff(corner(player)).into(), state.two_sided.into()]),
                    DISTANCE_AND_WAIT.at([distance, wait]),
                    THREAT_AND_DISTANCE.at([threat, distance / 3, (player == state.side).into()]),
                    THREAT_AND_ROOM.at([threat, room, moment]),
                    WAIT_THREAT_AND_SHOT.at([wait, threat, shot]),
                    FACE_AND_FREEDOM
                        .at([turned(face, player).into(), team.reach[3][token].count() / 3]),
                    ARRIVAL_AND_ROOM.at([arrival - 1, rival_room, moment]),
                ]);
            }
            blows = [blows[0].min(blow), blows[1].min(blows[0].max(blow))];
        }
        let gate = 1 << corner(player);
        let on_gate = match (state.tokens[me] & gate, state.tokens[rival] & gate) {
            (0, 0) => u32::from(maze.trains & gate != 0),
            (_, 0) => 2,
            _ => 3,
        };
        let at_start = state.at_start.map(u32::from);
        list.extend([
            AREAS.at([
                at_start[me],
                state.arrived[me].into(),
                at_start[rival],
                state.arrived[rival].into(),
            ]),
            ROOMS_AND_MOMENT.at([room, rival_room, moment]),
            FIRST_BLOW.at([blows[0] - 1, rival_room, moment]),
            SECOND_BLOW.at([blows[0] + blows[1] - 1, rival_room, moment]),
            ENTRY.at([at_start[me], approach[me].distance_from(gate) / 2]),
            GATE.at([at_start[me], on_gate, rivals.threat_to(gate)]),
            COVER.at([team.cover[REACH].count() / 3, state.two_sided.into()]),
        ]);
    }
}

/// A face's code as Blue sees it from across the table.
#[inline(always)]
fn turned(code: u8, player: Player) -> u8 {
    const HAS_FOUR_FACINGS: u8 = 0b1_1011;
    code ^ (HAS_FOUR_FACINGS >> (code / 4) & player as u8) << 1
}

/// The expected score of the side whose turn it is. The game must not be over.
pub fn evaluate(cpu: impl Cpu, network: &Network<WIDTH>, state: &Cardmaze) -> f32 {
    cpu.run(
        #[inline(always)]
        || {
            let mut features = [Features::default(), Features::default()];
            write_features(cpu, state, &mut features);
            // The network does not see the turn limit, so its evaluation fades as the draw nears.
            let fade = (state.limit + 1 - state.turn).min(20) as f32 / 20.0;
            fade * expected_score(network.value(cpu, &network.accumulator(cpu, &features)))
        },
    )
}
