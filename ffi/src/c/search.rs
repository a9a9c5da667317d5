//! What bounds a search, and what it gives.

use std::ffi::c_char;
use std::mem::{self, MaybeUninit};

use stalemaze_engine::bindings::duration;
use stalemaze_engine::{Limits, Move, SearchResult, SolveOptions};

use super::arguments::{null, read_bool, read_optional_text};
use super::growable::{Growable, growable, read_struct, write_struct};
use super::moves::{SMZ_NO_MOVE, decode, encode, smz_move};
use super::status::smz_status::SMZ_INVALID_ARGUMENT;
use super::status::{Result, call, smz_status};

/// In any field of `smz_limits`: that limit is not set. Every other negative number is refused.
pub const SMZ_NO_LIMIT: i32 = -2_147_483_647;
/// More moves than any line has.
pub const SMZ_MAX_LINE: usize = 128;

/// A search ends at the first limit reached. Fill it with `smz_limits_default`, then set any field.
/// With no limit, or with NULL for the struct, a search spends its level's fixed number of nodes.
#[repr(C)]
pub struct smz_limits {
    pub struct_size: u32,
    /// Plies in Trails and turns in Cardmaze, 1 to 128.
    pub depth: i32,
    /// Positions visited, at least 1. `INT64_MAX` searches until stopped, or until there is nothing
    /// more to find.
    pub nodes: i64,
    /// Seconds of wall-clock time. 0 answers at once.
    pub time: f64,
    /// Seconds left on the mover's clock, of which the engine decides how much to spend. With no
    /// increment, 0 means no clock.
    pub clock: f64,
    /// Seconds that the clock gains after each move.
    pub increment: f64,
    /// Unless NULL, the search chooses only among these moves. Each must be legal.
    pub moves: *const smz_move,
    /// How many `moves` there are.
    pub move_count: usize,
}
growable!(smz_limits, time);

unsafe fn no_limits() -> smz_limits {
    let (depth, nodes, time) = (SMZ_NO_LIMIT, SMZ_NO_LIMIT.into(), SMZ_NO_LIMIT.into());
    smz_limits { struct_size: smz_limits::SIZE, depth, nodes, time, clock: time, ..mem::zeroed() }
}

fn read_count(count: i64, name: &str) -> Result<Option<u64>> {
    match count {
        1.. => Ok(Some(count as u64)),
        _ if count == i64::from(SMZ_NO_LIMIT) => Ok(None),
        _ => Err(SMZ_INVALID_ARGUMENT.because(format!(
            "{name} must be at least 1, not {count}; smz_limits_default leaves every limit unset"
        ))),
    }
}

/// The limits, and the moves to which they restrict the search.
pub(super) unsafe fn read_limits(limits: *const smz_limits) -> Result<(Limits, Option<Vec<Move>>)> {
    let given = read_struct(limits, "limits", no_limits())?;
    let is_timed = given.time != f64::from(SMZ_NO_LIMIT);
    let mut limits = if is_timed { Limits::seconds(given.time)? } else { Limits::default() };
    limits.nodes = read_count(given.nodes, "nodes")?;
    limits.depth = read_count(given.depth.into(), "depth")?.map(|depth| depth as u32);
    limits.increment = duration("increment", given.increment)?;
    // A program that is older than these fields may have zeroed them.
    if given.clock != f64::from(SMZ_NO_LIMIT) && (given.clock, given.increment) != (0.0, 0.0) {
        limits.clock = Some(duration("clock", given.clock)?);
    }
    let moves = match (given.moves.is_null(), given.move_count) {
        (true, 0) => return Ok((limits, None)),
        (true, _) => return Err(null("moves")),
        (_, count @ ..=SMZ_MAX_LINE) => std::slice::from_raw_parts(given.moves, count),
        (_, count) => {
            let message = format!("move_count must be at most {SMZ_MAX_LINE}, not {count}");
            return Err(SMZ_INVALID_ARGUMENT.because(message));
        }
    };
    Ok((limits, Some(moves.iter().map(|&mv| decode(mv)).collect::<Result<_>>()?)))
}

/// Limits of which none is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_limits_default(limits: *mut smz_limits) -> smz_status {
    call(|| write_struct(limits, "limits", || Ok(no_limits())))
}

/// How a proof of Trails is made. `SMZ_INIT` gives the defaults, and so does NULL for the struct.
#[repr(C)]
pub struct smz_solve_options {
    pub struct_size: u32,
    /// Whether to go on to the quickest win or the longest defence, with its `distance`.
    pub shortest: MaybeUninit<bool>,
    /// Unless NULL, the UTF-8 path of a file in which progress is saved twice a minute and at the
    /// end, and from which it resumes. One that is damaged or of another position is refused.
    pub checkpoint: *const c_char,
}
growable!(smz_solve_options, checkpoint);

pub(super) unsafe fn read_proof(options: *const smz_solve_options) -> Result<SolveOptions> {
    let zeros = smz_solve_options { struct_size: smz_solve_options::SIZE, ..mem::zeroed() };
    let given = read_struct(options, "options", zeros)?;
    let mut options = SolveOptions::default();
    options.shortest = read_bool(given.shortest, "shortest")?;
    options.checkpoint = read_optional_text(given.checkpoint, "checkpoint")?.map(Into::into);
    Ok(options)
}

/// A move with what the search learned of it.
#[repr(C)]
pub struct smz_search_result {
    pub struct_size: u32,
    pub r#move: smz_move,
    /// The mover's expected score after it, from -1 (a loss) to 1 (a win).
    pub value: f64,
    /// Seconds that the whole search has taken.
    pub time: f64,
    /// Positions that the whole search has visited.
    pub nodes: u64,
    /// The depth finished: plies in Trails, turns in Cardmaze.
    pub depth: u32,
    /// How many moves `line` has.
    pub line_count: u32,
    /// The expected play, starting with `move`. It ends where chance would act.
    pub line: [smz_move; SMZ_MAX_LINE],
    /// Whether `value` is exact under best play rather than an estimate.
    pub proven: bool,
    /// The plies to the end of a proven game of Trails under best play, or -1 if that is not known.
    pub distance: i64,
}
growable!(smz_search_result, proven);

impl From<&SearchResult> for smz_search_result {
    fn from(result: &SearchResult) -> Self {
        let mut line = [SMZ_NO_MOVE; SMZ_MAX_LINE];
        for (index, &mv) in result.line.iter().enumerate() {
            line[index] = encode(mv);
        }
        Self {
            struct_size: Self::SIZE,
            r#move: encode(result.mv),
            value: result.value.into(),
            time: result.time.as_secs_f64(),
            nodes: result.nodes,
            depth: result.depth,
            line_count: result.line.len() as u32,
            line,
            proven: result.proven,
            distance: result.distance.map_or(-1, i64::from),
        }
    }
}

/// How far a search has got.
#[repr(C)]
pub struct smz_progress {
    pub struct_size: u32,
    /// How many results `smz_engine_get_result` has: 0 in a search's first moments.
    pub count: u32,
    /// Whether the search is still running. If not, the results are final.
    pub searching: bool,
}
growable!(smz_progress, searching);
