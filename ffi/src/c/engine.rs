//! Engines and their searches, blocking or in the background.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;

use stalemaze_engine::bindings::{Goal, Query, SharedEngine};
use stalemaze_engine::{EngineOptions, Weights};

use super::arguments::{item, output, read_enum, read_text, required, write_text};
use super::enums::{ALGORITHMS, GAME_KINDS, smz_algorithm, smz_game_kind, to_c};
use super::growable::{Growable, growable, read_struct, write_struct};
use super::position::{read_position, smz_position};
use super::search::{
    read_limits, read_proof, smz_limits, smz_progress, smz_search_result, smz_solve_options,
};
use super::status::{Result, call, smz_status};

/// The strongest level.
pub const SMZ_MAX_LEVEL: u32 = 10;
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
    pub struct_size: u32,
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
            struct_size: Self::SIZE,
            threads: options.threads as u32,
            hash_mb: options.hash_mb as u32,
            level: options.level,
            seed: options.seed,
            algorithm: MaybeUninit::new(to_c(ALGORITHMS, options.algorithm)),
        }
    }
}

unsafe fn read_query<'a>(
    engine: *const smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    goal: Goal,
) -> Result<(&'a SharedEngine, Query)> {
    let (engine, (limits, moves)) = (read_engine(engine)?, read_limits(limits)?);
    Ok((engine, Query::new(read_position(position)?, limits, goal, moves.as_deref())?))
}

fn start((engine, query): (&SharedEngine, Query)) -> Result<()> {
    Ok(engine.start(query)?)
}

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
        output(engine, "engine", || Ok(Box::new(smz_engine(SharedEngine::new(settings, &mut ())?))))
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

/// Changes the level of an idle engine, which keeps what it has learned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_set_level(engine: *mut smz_engine, level: u32) -> smz_status {
    call(|| Ok(read_engine(engine)?.change(|engine| engine.set_level(level))?))
}

/// Makes an idle engine play with the network in a `.nnue` file, in that file's game and at every
/// level. It forgets all earlier searches. The path is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_load_weights(
    engine: *mut smz_engine,
    path: *const c_char,
) -> smz_status {
    call(|| Ok(read_engine(engine)?.set_weights(&[Weights::load(read_text(path, "path")?)?])?))
}

/// Names the weights that the engine plays a game with, by a hash in 16 hexadecimal digits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_weights(
    engine: *const smz_engine,
    game: MaybeUninit<smz_game_kind>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let weights = read_engine(engine)?.weights(read_enum(game, "game", GAME_KINDS)?);
        write_text(weights.id(), buffer, capacity, needed)
    })
}

/// Forgets all earlier searches and takes a new seed: the engine is as if newly made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_reset(engine: *mut smz_engine, seed: u64) -> smz_status {
    call(|| Ok(read_engine(engine)?.reset(seed)?))
}

unsafe fn find_best(
    (engine, query): (&SharedEngine, Query),
    result: *mut smz_search_result,
) -> Result<()> {
    write_struct(result, "result", || Ok((&engine.run(&query, engine.stops(), &mut ())?[0]).into()))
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
    call(|| find_best(read_query(engine, position, limits, Goal::Move)?, result))
}

/// Like `smz_engine_search`, for the best `count` moves, or all if there are fewer. Read the
/// `found` results with `smz_engine_get_result`. A low level makes no mistakes on purpose here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_analyse(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    count: usize,
    found: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let (engine, query) = read_query(engine, position, limits, Goal::BestMoves(count))?;
        output(found, "found", || Ok(engine.run(&query, engine.stops(), &mut ())?.len()))
    })
}

/// The expected score of the side whose turn it is, from -1 to 1, in any position. At a chance node
/// it is the mean over the outcomes, which share the limits. Those may not name `moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_evaluate(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    score: Option<&mut MaybeUninit<f64>>,
) -> smz_status {
    call(|| {
        let (engine, position) = (read_engine(engine)?, read_position(position)?);
        let (limits, None) = read_limits(limits)? else {
            return Err(smz_status::SMZ_INVALID_ARGUMENT.because("an evaluation takes no moves"));
        };
        let evaluate = || Ok(engine.evaluate(position, limits, engine.stops(), &mut ())?.into());
        output(score, "score", evaluate)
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
    smz_engine_solve_with(engine, position, limits, ptr::null(), result)
}

/// `smz_engine_solve` with options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_solve_with(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    options: *const smz_solve_options,
    result: *mut smz_search_result,
) -> smz_status {
    call(|| {
        find_best(read_query(engine, position, limits, Goal::Proof(read_proof(options)?))?, result)
    })
}

/// Tries to prove each legal move. They share the limits, the table and the checkpoint. Read the
/// `found` results, best first, with `smz_engine_get_result`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_solve_moves(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    options: *const smz_solve_options,
    found: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let goal = Goal::EveryMove(read_proof(options)?);
        let (engine, query) = read_query(engine, position, limits, goal)?;
        output(found, "found", || Ok(engine.run(&query, engine.stops(), &mut ())?.len()))
    })
}

/// Starts `smz_engine_search` on a thread of the engine's own, and returns at once. The position
/// and the limits are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_start(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
) -> smz_status {
    call(|| start(read_query(engine, position, limits, Goal::Move)?))
}

/// Starts `smz_engine_analyse` in the background, as `smz_engine_start` does a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_start_analyse(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    count: usize,
) -> smz_status {
    call(|| start(read_query(engine, position, limits, Goal::BestMoves(count))?))
}

/// Starts `smz_engine_solve` in the background, as `smz_engine_start` does a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_start_solve(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
) -> smz_status {
    smz_engine_start_solve_with(engine, position, limits, ptr::null())
}

/// `smz_engine_start_solve` with options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_start_solve_with(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    options: *const smz_solve_options,
) -> smz_status {
    call(|| start(read_query(engine, position, limits, Goal::Proof(read_proof(options)?))?))
}

/// Starts `smz_engine_solve_moves` in the background, as `smz_engine_start` does a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_engine_start_solve_moves(
    engine: *mut smz_engine,
    position: Option<&smz_position>,
    limits: *const smz_limits,
    options: *const smz_solve_options,
) -> smz_status {
    call(|| start(read_query(engine, position, limits, Goal::EveryMove(read_proof(options)?))?))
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
            Ok(smz_progress { struct_size: smz_progress::SIZE, count: count as u32, searching })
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
