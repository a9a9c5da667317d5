//! The C ABI, the Python extension and the JavaScript binding. They only translate: the logic is
//! in `stalemaze-engine`.

#[cfg(feature = "c")]
mod c;
#[cfg(feature = "js")]
mod js;
#[cfg(feature = "python")]
mod python;
