//! Builds the supervisor of outside programs, which the wheel carries beside the module.
//!
//! A child's peak memory is never reported below that of its parent, so an interpreter cannot be the supervisor. And
//! maturin builds a module or an executable, but not both.

use std::{env, fs, path::PathBuf, process::Command};

const NAME: &str = "gridsweep-supervisor";

fn main() {
    for source in ["../crates/supervisor", "../crates/base", "../Cargo.lock"] {
        println!("cargo::rerun-if-changed={source}");
    }
    // Clippy makes no wheel.
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    if env::var_os("CLIPPY_ARGS").is_some() {
        return;
    }
    let variable = |name| env::var(name).expect("cargo sets it for a build script");
    let (target, out) = (variable("TARGET"), PathBuf::from(variable("OUT_DIR")));

    // The outer build has locked its own folder.
    let status = Command::new(variable("CARGO"))
        .args(["build", "--profile", "supervisor", "--package", NAME])
        .args(["--target", &target])
        .env("CARGO_TARGET_DIR", out.join("target"))
        .env("CARGO_BUILD_BUILD_DIR", out.join("target"))
        .status()
        .expect("cargo can be started");
    assert!(status.success(), "{NAME} could not be built");

    let suffix = if target.contains("windows") {
        ".exe"
    } else {
        ""
    };
    let file = format!("{NAME}{suffix}");
    let built = out
        .join("target")
        .join(target)
        .join("supervisor")
        .join(&file);
    fs::copy(built, out.join(file)).expect("the supervisor has been built");
}
