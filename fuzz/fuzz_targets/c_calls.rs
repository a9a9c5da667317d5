//! Sequences of C calls with any numbers, any text, null pointers and buffers of any size.
//!
//! Pointers that are not null are valid, as the header demands, and searches are kept small.
//! A failed call must leave the position and the game as they were.
#![no_main]
#![allow(unsafe_op_in_unsafe_fn)]

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::ptr;

use libfuzzer_sys::arbitrary::Unstructured;
use tempfile::TempDir;

#[allow(dead_code)]
#[path = "../../ffi/src/c/mod.rs"]
mod c;
#[path = "c_calls/source.rs"]
mod source;

use c::status::smz_status::{self, *};
use c::{arrays::*, board::*, deal::*, effects::*, engine::*, game::*};
use c::{library::*, moves::*, position::*, records::*, search::*, svg::*};
use source::{Source, discard, replace};

#[derive(Default)]
struct Handles {
    position: Option<Box<smz_position>>,
    game: Option<Box<smz_game>>,
    engine: Option<Box<smz_engine>>,
    reader: Option<Box<smz_reader>>,
    writer: Option<Box<smz_writer>>,
    /// Made at the first use of a file.
    folder: Option<TempDir>,
}

impl Handles {
    unsafe fn pick_move(&self, source: &mut Source) -> smz_move {
        let (mut moves, mut count) = ([0; SMZ_MAX_MOVES], MaybeUninit::new(1));
        let position = self.position.as_deref();
        smz_position_legal_moves(position, moves.as_mut_ptr(), moves.len(), Some(&mut count));
        if source.rarely() {
            source.any()
        } else {
            moves[source.index() % count.assume_init().max(1)]
        }
    }

    fn fingerprint(&self) -> [Option<u64>; 2] {
        let mut now = None;
        replace(&mut now, |out| smz_game_position(self.game.as_deref(), out));
        [&self.position, &now].map(|position| {
            let mut hash = None;
            replace(&mut hash, |out| smz_position_hash(position.as_deref(), out));
            hash
        })
    }

    unsafe fn make_position(&mut self, s: &mut Source) -> smz_status {
        let mv = self.pick_move(s);
        let (old, game) = (self.position.as_deref(), s.or_null(self.game.as_deref()));
        let mut new = None;
        let status = replace(&mut new, |out| match s.any::<u8>() % 9 {
            0 => smz_deal(s.choice(), s.text().as_ptr(), s.any(), out),
            1 => {
                let mut options = s.init::<smz_trails_options>();
                (options.width, options.height) = (s.number(12), s.number(12));
                options.walls = s.number(64);
                (options.special_jump, options.plain_jumps) = (s.choice(), s.flag());
                smz_trails_deal(&*options, s.any(), out)
            }
            2 => {
                let mut options = s.init::<smz_cardmaze_options>();
                options.limit = u32::from(s.any::<u8>()) % 16;
                (options.two_sided, options.double_size) = (s.flag(), s.flag());
                smz_cardmaze_deal(&*options, s.any(), out)
            }
            3 => smz_position_parse(s.text().as_ptr(), out),
            4 => smz_position_play(old, mv, out),
            5 => smz_position_transform(old, s.index(), out),
            6 => smz_position_clone(old, out),
            7 => smz_game_position_after(game, s.index(), out),
            _ => smz_game_position(game, out),
        });
        if new.is_some() {
            smz_position_free(std::mem::replace(&mut self.position, new));
        }
        status
    }

    unsafe fn read_position(&self, s: &mut Source) -> smz_status {
        let (mv, position) = (self.pick_move(s), s.or_null(self.position.as_deref()));
        let (index, square, player) = (s.index(), s.square(), s.choice());
        match s.any::<u8>() % 18 {
            0 => s.buffer(|to, size, n| smz_position_text(position, to, size, n)),
            1 => s.buffer(|to, size, n| smz_position_legal_moves(position, to, size, n)),
            2 => s.buffer(|to, size, n| smz_position_chance_outcomes(position, to, size, n)),
            3 => s.buffer(|to, size, n| smz_position_observation(position, player, to, size, n)),
            4 => s.buffer(|to, size, n| smz_position_legal_mask(position, to, size, n)),
            5 => s.buffer(|to, size, n| smz_position_plane_name(position, index, to, size, n)),
            6 => s.buffer(|to, size, n| smz_move_text(mv, to, size, n)),
            7 => s.fill(|out| smz_position_get_info(position, out)),
            8 => s.fill(|out| smz_position_get_trails(position, out)),
            9 => s.fill(|out| smz_position_get_cardmaze(position, out)),
            10 => s.fill(|out| smz_position_get_square(position, square, out)),
            11 => s.fill(|out| smz_position_get_layout(position, out)),
            12 => s.fill(|out| smz_position_effects(position, mv, out)),
            13 => discard(|out| smz_position_action_of(position, mv, out)),
            14 => discard(|out| smz_position_move_of(position, index, out)),
            15 => discard(|out| smz_position_perft(position, index as u32 % 3, out)),
            16 => discard(|out| smz_move_between(square, s.square(), out)),
            _ => discard(|out| smz_move_parse(s.text().as_ptr(), out)),
        }
    }

    unsafe fn draw(&self, s: &mut Source) -> smz_status {
        let (mv, name) = (self.pick_move(s), s.text());
        let arrow = smz_arrow { r#move: self.pick_move(s), weight: s.any() };
        let heat = smz_heat { square: s.square(), value: s.any() };
        let mut options = s.init::<smz_svg_options>();
        (options.size, options.last_move, options.coordinates) = (s.number(256), mv, s.flag());
        (options.targets, options.target_count) = (&mv, s.any::<bool>().into());
        (options.arrows, options.arrow_count) = (&arrow, s.any::<bool>().into());
        (options.heat, options.heat_count) = (&heat, s.any::<bool>().into());
        options.red = name.as_ptr();
        let (position, game) = (self.position.as_deref(), self.game.as_deref());
        match s.any() {
            true => s.buffer(|to, size, n| smz_position_svg(position, &*options, to, size, n)),
            false => s.buffer(|to, size, n| smz_game_svg(game, &*options, to, size, n)),
        }
    }

    unsafe fn change_game(&mut self, s: &mut Source) -> smz_status {
        let (mv, game) = (self.pick_move(s), s.or_null(self.game.as_deref_mut()));
        match s.any::<u8>() % 9 {
            0 => smz_game_undo(game),
            1 => smz_game_redo(game),
            2 => smz_game_set_tag(game, s.text().as_ptr(), s.text().as_ptr()),
            3 => smz_game_remove_tag(game, s.text().as_ptr()),
            4 => smz_game_set_comment(game, s.text().as_ptr()),
            5 => replace(&mut self.game, |out| smz_game_parse(s.text().as_ptr(), out)),
            6 => {
                replace(&mut self.game, |out| smz_game_new(self.position.as_deref(), s.any(), out))
            }
            _ => match smz_game_play(game, mv) {
                SMZ_OK => {
                    replace(&mut self.position, |out| smz_game_position(self.game.as_deref(), out))
                }
                failure => failure,
            },
        }
    }

    unsafe fn read_game(&self, s: &mut Source) -> smz_status {
        let (game, index) = (s.or_null(self.game.as_deref()), s.index());
        match s.any::<u8>() % 9 {
            0 => s.buffer(|to, size, n| smz_game_moves(game, to, size, n)),
            1 => s.buffer(|to, size, n| smz_game_undone_moves(game, to, size, n)),
            2 => s.buffer(|to, size, n| smz_game_comment(game, to, size, n)),
            3 => s.buffer(|to, size, n| smz_game_tag_name(game, index, to, size, n)),
            4 => s.buffer(|to, size, n| smz_game_tag(game, c"A".as_ptr(), to, size, n)),
            5 => s.fill(|out| smz_game_get_info(game, out)),
            6 => s.fill(|out| smz_game_effects(game, index, out)),
            7 => discard(|out| smz_game_clone(game, out)),
            _ => s.buffer(|to: *mut c_char, size, n| {
                let status = smz_game_text(game, to, size, n);
                assert!(status != SMZ_OK || discard(|out| smz_game_parse(to, out)) == SMZ_OK);
                status
            }),
        }
    }

    unsafe fn use_engine(&mut self, s: &mut Source) -> smz_status {
        let engine =
            s.or_null(self.engine.as_deref()).map_or(ptr::null(), ptr::from_ref).cast_mut();
        let position = s.or_null(self.position.as_deref());
        let mut limits = s.init::<smz_limits>();
        limits.nodes = s.any::<u8>().into();
        limits.depth = if s.any() { s.number(4) as i32 } else { SMZ_NO_LIMIT };
        limits.time = if s.rarely() { s.any() } else { SMZ_NO_LIMIT.into() };
        match s.any::<u8>() % 14 {
            0 => {
                let mut options = s.init::<smz_engine_options>();
                (options.threads, options.hash_mb) = (s.number(3) % 3, 1);
                (options.level, options.seed, options.algorithm) =
                    (s.number(11), s.any(), s.choice());
                replace(&mut self.engine, |out| smz_engine_new(&*options, out))
            }
            1 => s.fill(|out| smz_engine_search(engine, position, &*limits, out)),
            2 => s.fill(|out| smz_engine_solve(engine, position, &*limits, out)),
            3 => discard(|out| smz_engine_analyse(engine, position, &*limits, s.index(), out)),
            4 => smz_engine_start_analyse(engine, position, &*limits, s.index()),
            5 => smz_engine_start_solve(engine, position, &*limits),
            6 => s.fill(|out| smz_engine_poll(engine, out)),
            7 => s.fill(|out| smz_engine_wait(engine, out)),
            8 => s.fill(|out| smz_engine_get_options(engine, out)),
            9 => smz_engine_stop(engine),
            10 => smz_engine_reset(engine, s.any()),
            11 => {
                let index = s.index();
                s.fill(|out| smz_engine_get_result(engine, index, out))
            }
            12 => smz_engine_start(engine, position, &*limits),
            _ => {
                smz_engine_free(self.engine.take());
                SMZ_OK
            }
        }
    }

    /// Paths are picked from a few inside this run's own folder, never spelled by the fuzzer.
    unsafe fn use_files(&mut self, s: &mut Source) -> smz_status {
        let folder = self.folder.get_or_insert_with(|| TempDir::new().unwrap()).path();
        let file = folder.join(["a", "b", "missing/c", ""][s.index() % 4]);
        let path = CString::new(file.to_str().unwrap()).unwrap();
        let (path, game) = (path.as_ptr(), s.or_null(self.game.as_deref()));
        match s.any::<u8>() % 8 {
            0 => {
                let _ = std::fs::write(file, s.any::<&[u8]>());
                SMZ_OK
            }
            1 => smz_game_save(game, path),
            2 => replace(&mut self.game, |out| smz_game_load(path, out)),
            3 => {
                let encoding = s.any::<bool>().then(|| s.text());
                let encoding = encoding.as_deref().map_or(ptr::null(), CStr::as_ptr);
                replace(&mut self.reader, |out| smz_reader_new(path, encoding, out))
            }
            4 => discard(|out| smz_reader_next(s.or_null(self.reader.as_deref_mut()), out)),
            5 => replace(&mut self.writer, |out| smz_writer_new(path, out)),
            6 => smz_writer_write(s.or_null(self.writer.as_deref_mut()), game),
            _ => smz_writer_finish(s.or_null(self.writer.as_deref_mut())),
        }
    }

    unsafe fn step(&mut self, s: &mut Source) {
        let before = self.fingerprint();
        let status = match s.any::<u8>() % 9 {
            0 => self.make_position(s),
            1 => self.read_position(s),
            2 => self.draw(s),
            3 | 4 => self.change_game(s),
            5 => self.read_game(s),
            6 => self.use_engine(s),
            7 => self.use_files(s),
            _ => {
                let mv = self.pick_move(s);
                smz_position_apply(s.or_null(self.position.as_deref_mut()), mv)
            }
        };
        assert_ne!(status, SMZ_INTERNAL_ERROR);
        if status != SMZ_OK {
            assert!(!CStr::from_ptr(smz_last_error()).to_str().unwrap().is_empty());
            assert_eq!(self.fingerprint(), before);
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut source, mut handles) = (Source(Unstructured::new(bytes)), Handles::default());
    while !source.0.is_empty() {
        // SAFETY: every pointer passed is null or valid.
        unsafe { handles.step(&mut source) };
    }
});
