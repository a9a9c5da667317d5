//! Gives the shared C library the name under which programs will look for it.

use std::env;

/// Rises only when an old program would break. `install/install.sh` reads this line.
const ABI_VERSION: u32 = 0;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
    if env::var_os("CARGO_FEATURE_C").is_none() {
        return;
    }
    let name = if env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        format!("-install_name,@rpath/libstalemaze.{ABI_VERSION}.dylib")
    } else if env::var_os("CARGO_CFG_UNIX").is_some() {
        format!("-soname,libstalemaze.so.{ABI_VERSION}")
    } else {
        return;
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{name}");
}
