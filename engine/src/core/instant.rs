//! The clock that searches are timed by. Without the feature `clock` it stands still, and limits
//! on time are refused.

#[cfg(feature = "clock")]
pub use web_time::Instant;

#[cfg(not(feature = "clock"))]
#[derive(Clone, Copy)]
pub struct Instant;

#[cfg(not(feature = "clock"))]
impl Instant {
    pub fn now() -> Instant {
        Instant
    }

    pub fn elapsed(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}
