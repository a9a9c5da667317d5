//! Sequences of C calls with any numbers, any text, null pointers and buffers of any size.
//!
//! Pointers that are not null are valid, as the header demands, and searches are kept small.
//! A failed call must leave the position and the game as they were.
#![no_main]
#![allow(unsafe_op_in_unsafe_fn)]

use std::ffi::{CStr, CString, c_char};
use std::mem::{MaybeUninit, transmute_copy};
use std::ptr;

use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};

#[allow(dead_code)]
#[path = "../../ffi/src/c/mod.rs"]
mod c;

use c::status::smz_status::{self, *};
use c::{arrays::*, board::*, deal::*, effects::*, engine::*, game::*};
use c::{library::*, moves::*, position::*, records::*, svg::*};

/// Arguments drawn from the fuzzer's bytes, mostly plausible and now and then wild.
struct Source<'a>(Unstructured<'a>);

impl<'a> Source<'a> {
    fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    fn rarely(&mut self) -> bool {
        self.any::<u8>() >= 248
    }

    fn number(&mut self, usual_end: u32) -> u32 {
        if self.rarely() { self.any() } else { u32::from(self.any::<u8>()) % usual_end }
    }

    fn index(&mut self) -> usize {
        if self.rarely() { self.any() } else { self.any::<u8>().into() }
    }

    fn square(&mut self) -> smz_square {
        (self.number(180) as i32).wrapping_sub(3)
    }

    fn text(&mut self) -> CString {
        let bytes = std::iter::from_fn(|| Some(self.any::<u8>()).filter(|&byte| byte != 0));
        CString::new(bytes.collect::<Vec<_>>()).unwrap()
    }

    fn flag(&mut self) -> MaybeUninit<bool> {
        // SAFETY: a `MaybeUninit` may hold any bits.
        unsafe { transmute_copy(&(self.number(2) as u8)) }
    }

    unsafe fn choice<T>(&mut self) -> MaybeUninit<T> {
        transmute_copy(&self.number(3))
    }

    fn or_null<T>(&mut self, pointer: Option<T>) -> Option<T> {
        pointer.filter(|_| !self.rarely())
    }

    /// `SMZ_INIT`, or a size that is too small or too large.
    unsafe fn init<T>(&mut self) -> Box<T> {
        let mut value = Box::new(MaybeUninit::<T>::zeroed());
        let size = if self.rarely() { self.any::<u16>().into() } else { size_of::<T>() as u32 };
        value.as_mut_ptr().cast::<u32>().write(size);
        value.assume_init()
    }

    /// Calls with an output struct, which is never read as a `T` since zero may be no valid one.
    unsafe fn fill<T>(&mut self, call: impl FnOnce(*mut T) -> smz_status) -> smz_status {
        let mut value = self.init::<MaybeUninit<T>>();
        call(if self.rarely() { ptr::null_mut() } else { value.as_mut_ptr() })
    }

    /// Calls with a heap buffer of exactly its capacity, so that the sanitizer sees any overrun.
    fn buffer<T>(
        &mut self,
        call: impl Fn(*mut T, usize, Option<&mut MaybeUninit<usize>>) -> smz_status,
    ) -> smz_status {
        let mut needed = MaybeUninit::new(0);
        call(ptr::null_mut(), 0, Some(&mut needed));
        // SAFETY: it began initialised.
        let capacity = unsafe { needed.assume_init() }.saturating_sub(self.any::<bool>().into());
        let mut buffer = Box::<[T]>::new_uninit_slice(capacity);
        call(buffer.as_mut_ptr().cast(), capacity, self.or_null(Some(&mut needed)))
    }
}

fn discard<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> smz_status) -> smz_status {
    replace(&mut None, call)
}

fn replace<T>(
    slot: &mut Option<T>,
    call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> smz_status,
) -> smz_status {
    let mut output = MaybeUninit::uninit();
    let status = call(Some(&mut output));
    if status == SMZ_OK {
        // SAFETY: a call that succeeds writes its output.
        *slot = Some(unsafe { output.assume_init() });
    }
    status
}

#[derive(Default)]
struct Handles {
    position: Option<Box<smz_position>>,
    game: Option<Box<smz_game>>,
    engine: Option<Box<smz_engine>>,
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
        let (index, square, viewer) = (s.index(), s.square(), s.choice());
        match s.any::<u8>() % 18 {
            0 => s.buffer(|to, size, n| smz_position_text(position, to, size, n)),
            1 => s.buffer(|to, size, n| smz_position_legal_moves(position, to, size, n)),
            2 => s.buffer(|to, size, n| smz_position_chance_outcomes(position, to, size, n)),
            3 => s.buffer(|to, size, n| smz_position_observation(position, viewer, to, size, n)),
            4 => s.buffer(|to, size, n| smz_position_mask(position, to, size, n)),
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
        (options.pixels, options.last_move, options.coordinates) = (s.number(256), mv, s.flag());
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
        limits.nodes = 1 + u64::from(s.any::<u8>());
        (limits.depth, limits.time) = (s.number(4), if s.rarely() { s.any() } else { 0.0 });
        match s.any::<u8>() % 13 {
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
            4 => smz_engine_start(engine, position, &*limits, s.index()),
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
            _ => {
                smz_engine_free(self.engine.take());
                SMZ_OK
            }
        }
    }

    unsafe fn step(&mut self, s: &mut Source) {
        let before = self.fingerprint();
        let status = match s.any::<u8>() % 8 {
            0 => self.make_position(s),
            1 => self.read_position(s),
            2 => self.draw(s),
            3 | 4 => self.change_game(s),
            5 => self.read_game(s),
            6 => self.use_engine(s),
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
