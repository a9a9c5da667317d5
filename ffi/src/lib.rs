//! The C ABI and the Python extension. Both only translate: the logic is in `stalemaze-engine`.

#[cfg(feature = "c")]
mod c;
#[cfg(feature = "python")]
mod python;
