//! What the Cardmaze network sees: how far each token is from the target, from a capture and from
//! being captured, and how near each area is to overflowing.
//!
//! It evaluates any unfinished position, in mid-turn and with a show due too, so that a search can
//! rank half-made turns.

use super::board::corner;
use super::maze_distances::{Approach, FAR, Maze, REACH};
use super::state::Cardmaze;
use crate::core::{Backend, Bitboard, Cpu, Player, with_cpu};
use crate::search::{Accumulator, Features, Network, Sizes, expected_score, feature_groups};

/// The sizes of feature sets 1 and 2.
pub const FEATURE_SETS: [Sizes; 2] = [
    Sizes { features: COVER.end(), buckets: 1, policies: 0 },
    Sizes { features: TURNS_LEFT.end(), buckets: 8, policies: 0 },
];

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

    // Feature set 2: a token on the board.
    /// The moves in which it is captured, and in which one of its side could capture back.
    GUARD[SHOTS][SHOTS][2][2];
    /// The moves to a square that the rival cannot get to with any roll, and with a low one.
    ESCAPE[SHOTS][SHOTS][2][2];
    LOW_ESCAPE[SHOTS][4][2][2];
    /// How much nearer the target it can get in four moves, to end where the rival needs five.
    SAFE_ADVANCE[8][FAR / 4 + 1][2];
    DISTANCE_AND_ROOM[FAR / 2 + 1][ROOMS][2];
    /// The moves in which it is captured, and how far from the target its captor would be.
    CAPTOR[SHOTS][FAR / 3 + 1][2];
    /// How many of the squares within four moves of a rival's token it can get to in four.
    AMBUSH[10][2][2];
    // A side.
    /// The moves that its tokens need to overflow the rival's area by arrivals alone, in twos.
    RACE[32][ROOMS];
    /// The two most urgent threats.
    THREATS[SHOTS][SHOTS][3][2];
    /// The binary logarithm of the turns left, in halves, and whose turn is the last.
    TURNS_LEFT[16][2];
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

/// A position whose turn ends with the show that is due, as it is after that but for the face.
/// The second feature set evaluates this in its place, and so for the other side.
#[inline(always)]
pub fn handed_over(feature_set: u32, state: &Cardmaze) -> Option<Cardmaze> {
    (feature_set > 1 && state.left == 0 && state.showing.is_some()).then(|| {
        let mut next = *state;
        next.end_turn();
        next
    })
}

/// Fills in the features of the side whose turn it is, then the other's, and returns the bucket.
/// The game must not be over.
#[inline(always)]
pub fn write_features(
    cpu: impl Cpu,
    feature_set: u32,
    state: &Cardmaze,
    features: &mut [Features; 2],
) -> usize {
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
                    SQUARE
                        .at([index.abs_diff(corner(player)).into(), state.rules.two_sided.into()]),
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
            COVER.at([team.cover[REACH].count() / 3, state.rules.two_sided.into()]),
        ]);
        if feature_set > 1 {
            write_prospects(state, player, &teams, &approach, list);
        }
    }
    let is_full = |player| usize::from(state.room_behind(player) == 0);
    match feature_set {
        1 => 0,
        _ => {
            4 * usize::from(state.left > 0)
                + 2 * is_full(state.side)
                + is_full(state.side.opponent())
        }
    }
}

/// What the second feature set adds: what follows a capture, the ways out, and the race.
#[inline(always)]
fn write_prospects(
    state: &Cardmaze,
    player: Player,
    teams: &[Team; 2],
    approach: &[Approach; 2],
    list: &mut Features,
) {
    let (me, rival) = (player.index(), player.opponent().index());
    let (team, rivals, to_move) = (&teams[me], &teams[rival], u32::from(player == state.side));
    let [room, rival_room] = [player, player.opponent()].map(|it| u32::from(state.room_behind(it)));
    let is_full = u32::from(room == 0);
    let mut distances = [approach[me].distance_from(1 << corner(player)) + 1; 4];
    let mut threats = [REACH as u32; 2];
    for (token, &square) in team.squares.iter().enumerate().filter(|it| *it.1 != 0) {
        let (distance, threat) = (approach[me].distance_from(square), rivals.threat_to(square));
        let mut guard = 0;
        for reach in &team.reach[1..] {
            guard += u32::from(
                (reach[(token + 1) % 4] | reach[(token + 2) % 4] | reach[(token + 3) % 4]) & square
                    == 0,
            );
        }
        let safest = approach[me].distance_from(team.reach[4][token] & !rivals.cover[4]);
        list.extend([
            GUARD.at([threat, guard, to_move, is_full]),
            ESCAPE.at([threat, team.shot(token, !rivals.cover[REACH]), to_move, is_full]),
            LOW_ESCAPE.at([threat, team.shot(token, !rivals.cover[3]), to_move, is_full]),
            SAFE_ADVANCE.at([(distance + 3).saturating_sub(safest), distance / 4, to_move]),
            DISTANCE_AND_ROOM.at([distance / 2, rival_room, to_move]),
            CAPTOR.at([threat, approach[rival].distance_from(square) / 3, to_move]),
            AMBUSH.at([(team.reach[4][token] & rivals.cover[4]).count(), to_move, is_full]),
        ]);
        distances[token] = distance;
        threats = [threats[0].min(threat), threats[1].min(threats[0].max(threat))];
    }
    for [low, high] in [[0, 1], [2, 3], [0, 2], [1, 3], [1, 2]] {
        (distances[low], distances[high]) =
            (distances[low].min(distances[high]), distances[low].max(distances[high]));
    }
    let needed = (rival_room + 1).min(4 - u32::from(state.arrived[me]));
    let mut race = 0;
    for (rank, distance) in (0..).zip(distances) {
        race += distance * u32::from(rank < needed);
    }
    let turns = state.turns_left().clamp(1, 1 << 8);
    list.extend([
        RACE.at([race / 2, rival_room]),
        THREATS.at([threats[0], threats[1], room, to_move]),
        TURNS_LEFT
            .at([(turns * turns).ilog2(), u32::from(turns < 1 << 4) * ((turns + to_move) % 2)]),
    ]);
}

/// A face's code as Blue sees it from across the table.
#[inline(always)]
fn turned(code: u8, player: Player) -> u8 {
    const HAS_FOUR_FACINGS: u8 = 0b1_1011;
    code ^ (HAS_FOUR_FACINGS >> (code / 4) & player as u8) << 1
}

/// The expected score of the side whose turn it is. The game must not be over.
pub fn evaluate(backend: Backend, network: &Network, state: &Cardmaze) -> f32 {
    let feature_set = network.shape.feature_set;
    let next = handed_over(feature_set, state);
    let logit = with_cpu!(backend, cpu => {
        let mut features = [Features::default(), Features::default()];
        let (seen, mut accumulator) = (next.as_ref().unwrap_or(state), Accumulator::default());
        let bucket = write_features(cpu, feature_set, seen, &mut features);
        network.refresh(cpu, &features, &mut accumulator);
        network.value(cpu, &accumulator, bucket)
    });
    let scale = match (feature_set, &next) {
        // It lacks the turn limit, so its evaluation fades as the draw nears.
        (1, _) => state.turns_left().min(20) as f32 / 20.0,
        (_, Some(_)) => -1.0,
        _ => 1.0,
    };
    scale * expected_score(logit)
}
