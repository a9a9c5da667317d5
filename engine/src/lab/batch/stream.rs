//! Writing floats with non-temporal stores.
//!
//! An ordinary store first reads its cache line from memory. For arrays that the caches cannot
//! hold anyway, skipping that read more than doubles the speed.
#![allow(unsafe_code)]

/// Writes each of `bytes` as a float. Nothing may touch `out` again before a store fence.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn store(bytes: &[u8], out: &mut [f32]) {
    use std::arch::x86_64::{__m128, _mm_stream_ps, _mm_stream_si32};
    // SAFETY: any four floats are an `__m128`, x86-64 has SSE2, each pointer is to an aligned
    // value that is borrowed mutably, and the caller fences.
    unsafe {
        let (head, middle, tail) = out.align_to_mut::<[__m128; 4]>();
        let (first, rest) = bytes.split_at(head.len());
        let (sixteens, last) = rest.as_chunks::<16>();
        let store_singly = |bytes: &[u8], out: &mut [f32]| {
            for (&byte, entry) in bytes.iter().zip(out) {
                _mm_stream_si32(std::ptr::from_mut(entry).cast(), f32::from(byte).to_bits() as i32);
            }
        };
        store_singly(first, head);
        for (sixteen, entries) in sixteens.iter().zip(middle) {
            for (four, entries) in sixteen.as_chunks::<4>().0.iter().zip(entries) {
                let floats = std::mem::transmute::<[f32; 4], __m128>(four.map(f32::from));
                _mm_stream_ps(std::ptr::from_mut(entries).cast(), floats);
            }
        }
        store_singly(last, tail);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
unsafe fn store(bytes: &[u8], out: &mut [f32]) {
    for (&byte, entry) in bytes.iter().zip(out) {
        *entry = byte.into();
    }
}

/// Takes the first `len` entries off `rows`.
#[inline(always)]
pub(super) fn next_row<'a, T>(rows: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rows.split_off_mut(..len).expect("there is a row for each game")
}

/// The part of an array that is still to be written. It holds the borrow until the stores are done.
pub(super) struct Stream<'a>(pub &'a mut [f32]);

impl Stream<'_> {
    /// Appends each of `bytes` as a float.
    #[inline(always)]
    pub fn write(&mut self, bytes: &[u8]) {
        let row = next_row(&mut self.0, bytes.len());
        // SAFETY: `row` is out of reach until this stream is dropped, which fences.
        unsafe { store(bytes, row) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Drop for Stream<'_> {
    fn drop(&mut self) {
        // SAFETY: x86-64 has SSE.
        unsafe { std::arch::x86_64::_mm_sfence() }
    }
}
