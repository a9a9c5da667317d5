//! Engines and their searches, blocking or in the background.

use std::mem::MaybeUninit;

use stalemaze_engine::{EngineOptions, Limits, SearchResult};

use super::arguments::{item, output, read_enum, required};
use super::background::{Goal, SharedEngine, Task};
use super::enums::{ALGORITHMS, smz_algorithm, to_c};
use super::growable::{Growable, growable, read_struct, write_struct};
use super::moves::{SMZ_NO_MOVE, encode, smz_move};
use super::position::{read_position, smz_position};
use super::status::{Result, call, smz_status};

/// The strongest level.
pub const SMZ_MAX_LEVEL: u32 = 10;
/// More moves than any line has.
pub const SMZ_MAX_LINE: usize = 128;
const _: () = assert!(SMZ_MAX_LEVEL == stalemaze_engine::bounds::MAX_LEVEL);

/// A player of both games. It runs one search at a time, and keeps what it learns for the next.
pub struct smz_engine(SharedEngine);

/// Only ever a shared reference, since other threads may be in the engine too.
unsafe fn read_engine<'a>(engine: *const smz_engine) -> Result<&'a SharedEngine> {
    Ok(&required(engine.as_ref(), "engine")?.0)
}

/// An engine's settings. Fill it with `smz_engine_options_default`, then change any field.
#[repr(C)]
pub struct smz_engine_options {
    pub size: u32,
    /// 1 to 256; by default 1, with which a node or depth limit gives repeatable results.
    pub threads: u32,
    /// Mebibytes for the hash table or the tree, 1 to 65536; by default 64.
    pub hash_mb: u32,
    /// Strength from 1 to `SMZ_MAX_LEVEL`, which is the default.
    pub level: u32,
    /// Seeds the mistakes of the lower levels; by default 0.
    pub seed: u64,
    pub algorithm: MaybeUninit<smz_algorithm>,
}
growable!(smz_engine_options, algorithm);

impl From<EngineOptions> for smz_engine_options {
    fn from(options: EngineOptions) -> Self {
        Self {
            size: Self::SIZE,
            threads: options.threads as u32,
            hash_mb: options.hash_mb as u32,
            level: options.level,
            seed: options.seed,
            algorithm: MaybeUninit::new(to_c(ALGORITHMS, options.algorithm)),
        }
    }
}

/// A search ends at the first limit reached. A field left at 0 sets no limit. With none at all, or
/// with NULL for the struct, a search spends its level's fixed number of nodes.
#[repr(C)]
#[derive(Default)]
pub struct smz_limits {
    pub size: u32,
    /// Plies in Trails and turns in Cardmaze, at most 128.
    pub depth: u32,
    /// Positions visited. 1 answers at once. `UINT64_MAX` searches until stopped, or until there
    /// is nothing more to find.
    pub nodes: u64,
    /// Seconds of wall-clock time.
    pub time: f64,
}
growable!(smz_limits, time);

unsafe fn read_task(
    position: Option<&smz_position>,
    limits: *const smz_limits,
    goal: Goal,
) -> Result<Task> {
    let given = read_struct(limits, "limits", smz_limits::default())?;
    let mut limits =
        if given.time == 0.0 { Limits::default() } else { Limits::seconds(given.time)? };
    limits.nodes = (given.nodes != 0).then_some(given.nodes);
    limits.depth = (given.depth != 0).then_some(given.depth);
    Task::new(*read_position(position)?, limits, goal)
}

/// A move with what the search learned of it.
#[repr(C)]
pub struct smz_search_result {
    pub size: u32,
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
}
growable!(smz_search_result, proven);

impl From<&SearchResult> for smz_search_result {
    fn from(result: &SearchResult) -> Self {
        let mut line = [SMZ_NO_MOVE; SMZ_MAX_LINE];
        for (index, &mv) in result.line.iter().enumerate() {
            line[index] = encode(mv);
        }
        Self {
            size: Self::SIZE,
            r#move: encode(result.mv),
            value: result.value.into(),
            time: result.time.as_secs_f64(),
            nodes: result.nodes,
            depth: result.depth,
            line_count: result.line.len() as u32,
            line,
            proven: result.proven,
        }
    }
}

/// How far a search has got.
#[repr(C)]
pub struct smz_progress {
    pub size: u32,
    /// How many results `smz_engine_get_result` has: 0 in a search's first moments.
    pub count: u32,
    /// Whether the search is still running. If not, the results are final.
    pub searching: bool,
}
growable!(smz_progress, searching);

/// The default settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_options_default(
    options: *mut smz_engine_options,
) -> smz_status {
    call(|| write_struct(options, "options", || Ok(EngineOptions::default().into())))
}

/// A new engine with its memory allocated. NULL options are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_new(
    options: *const smz_engine_options,
    engine: Option<&mut MaybeUninit<Box<smz_engine>>>,
) -> smz_status {
    call(|| {
        let mut settings = EngineOptions::default();
        let given = read_struct(options, "options", settings.into())?;
        (settings.threads, settings.hash_mb) = (given.threads as usize, given.hash_mb as usize);
        (settings.level, settings.seed) = (given.level, given.seed);
        settings.algorithm = read_enum(given.algorithm, "algorithm", ALGORITHMS)?;
        output(engine, "engine", || Ok(Box::new(smz_engine(SharedEngine::new(settings)?))))
    })
}

/// Stops any background search, waits for its thread to end, and frees the engine.
#[unsafe(no_mangle)]
pub extern "C" fn smz_engine_free(engine: Option<Box<smz_engine>>) {
    call(|| {
        drop(engine);
        Ok(())
    });
}

/// The engine's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_get_options(
    engine: *const smz_engine,
    options: *mut smz_engine_options,
) -> smz_status {
    call(|| write_struct(options, "options", || Ok(read_engine(engine)?.options().into())))
}

/// Forgets all earlier searches and takes a new seed: the engine is as if newly made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_reset(engine: *mut smz_engine, seed: u64) -> smz_status {
    call(|| read_engine(engine)?.reset(seed))
}

unsafe fn find_best(
    engine: *mut smz_engine,
    task: Result<Task>,
    result: *mut smz_search_result,
) -> Result<()> {
    write_struct(result, "result", || Ok((&read_engine(engine)?.run(task?)?[0]).into()))
}

/// The move to play. Blocks until a limit is reached or another thread stops it.
/// `SMZ_INVALID_STATE` unless a player is to move and the engine is idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_search(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    result: *mut smz_search_result,
) -> smz_status {
    call(|| find_best(engine, read_task(position, limits, Goal::BestMoves(1)), result))
}

/// Like `smz_engine_search`, for the best `count` moves, or all if there are fewer. Read the
/// `found` results with `smz_engine_get_result`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_analyse(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    count: usize,
    found: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let task = read_task(position, limits, Goal::BestMoves(count))?;
        output(found, "found", || Ok(read_engine(engine)?.run(task)?.len()))
    })
}

/// Like `smz_engine_search`, but tries to prove the result, at full strength whatever the level.
/// If a limit comes first, `proven` is false. With no limit, Trails is searched until it is
/// proven, and Cardmaze for the nodes of level 10.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_solve(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    result: *mut smz_search_result,
) -> smz_status {
    call(|| find_best(engine, read_task(position, limits, Goal::Proof), result))
}

/// Starts a search for the best `count` moves on a thread of the engine's own, and returns at once.
/// The position and the limits are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_start(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    count: usize,
) -> smz_status {
    call(|| read_engine(engine)?.start(read_task(position, limits, Goal::BestMoves(count))?))
}

/// Starts `smz_engine_solve` in the background, as `smz_engine_start` does a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_start_solve(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
) -> smz_status {
    call(|| read_engine(engine)?.start(read_task(position, limits, Goal::Proof)?))
}

/// How far the search has got. Never waits for it, so it can be called every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_poll(
    engine: *mut smz_engine,
    progress: *mut smz_progress,
) -> smz_status {
    call(|| {
        write_struct(progress, "progress", || {
            let (searching, count) = read_engine(engine)?.poll()?;
            Ok(smz_progress { size: smz_progress::SIZE, count: count as u32, searching })
        })
    })
}

/// Asks the running search, if any, to end with its best move so far. Does not wait for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_stop(engine: *mut smz_engine) -> smz_status {
    call(|| read_engine(engine).map(SharedEngine::stop))
}

/// Waits until the last search has ended, and gives its best result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_wait(
    engine: *mut smz_engine,
    result: *mut smz_search_result,
) -> smz_status {
    call(|| write_struct(result, "result", || Ok((&read_engine(engine)?.wait()?).into())))
}

/// One of the results as they stood at the last poll, wait or blocking search. Index 0 is the best.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_get_result(
    engine: *const smz_engine,
    index: usize,
    result: *mut smz_search_result,
) -> smz_status {
    let read = || Ok(item(&read_engine(engine)?.seen(), index, "index")?.into());
    call(|| write_struct(result, "result", read))
}
