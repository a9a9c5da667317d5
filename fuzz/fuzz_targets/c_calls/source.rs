//! The arguments and outputs of C calls.

use std::ffi::CString;
use std::mem::{MaybeUninit, transmute_copy};
use std::ptr;

use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};

use crate::c::moves::smz_square;
use crate::c::status::smz_status::{self, SMZ_OK};

/// Arguments drawn from the fuzzer's bytes, mostly plausible and now and then wild.
pub struct Source<'a>(pub Unstructured<'a>);

impl<'a> Source<'a> {
    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    pub fn rarely(&mut self) -> bool {
        self.any::<u8>() >= 248
    }

    pub fn number(&mut self, usual_end: u32) -> u32 {
        if self.rarely() { self.any() } else { u32::from(self.any::<u8>()) % usual_end }
    }

    pub fn index(&mut self) -> usize {
        if self.rarely() { self.any() } else { self.any::<u8>().into() }
    }

    pub fn square(&mut self) -> smz_square {
        (self.number(180) as i32).wrapping_sub(3)
    }

    pub fn text(&mut self) -> CString {
        let bytes = std::iter::from_fn(|| Some(self.any::<u8>()).filter(|&byte| byte != 0));
        CString::new(bytes.collect::<Vec<_>>()).unwrap()
    }

    pub fn flag(&mut self) -> MaybeUninit<bool> {
        // SAFETY: a `MaybeUninit` may hold any bits.
        unsafe { transmute_copy(&(self.number(2) as u8)) }
    }

    pub unsafe fn choice<T>(&mut self) -> MaybeUninit<T> {
        transmute_copy(&self.number(3))
    }

    pub fn or_null<T>(&mut self, pointer: Option<T>) -> Option<T> {
        pointer.filter(|_| !self.rarely())
    }

    /// `SMZ_INIT`, or a size that is too small or too large.
    pub unsafe fn init<T>(&mut self) -> Box<T> {
        let mut value = Box::new(MaybeUninit::<T>::zeroed());
        let size = if self.rarely() { self.any::<u16>().into() } else { size_of::<T>() as u32 };
        value.as_mut_ptr().cast::<u32>().write(size);
        value.assume_init()
    }

    /// Calls with an output struct, which is never read as a `T` since zero may be no valid one.
    pub unsafe fn fill<T>(&mut self, call: impl FnOnce(*mut T) -> smz_status) -> smz_status {
        let mut value = self.init::<MaybeUninit<T>>();
        call(if self.rarely() { ptr::null_mut() } else { value.as_mut_ptr() })
    }

    /// Calls with a heap buffer of exactly its capacity, so that the sanitizer sees any overrun.
    pub fn buffer<T>(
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

pub fn discard<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> smz_status) -> smz_status {
    replace(&mut None, call)
}

pub fn replace<T>(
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
