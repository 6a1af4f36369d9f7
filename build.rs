//! Turns the build settings into `cfg`s, and generates the C header into `OUT_DIR`.

use std::env;
use std::path::PathBuf;

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn main() {
    let on_arm = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "aarch64");
    let usual_layout = if on_arm { "msb" } else { "lsb" };
    let layout = setting("OBJRT_LAYOUT").unwrap_or(usual_layout.into());
    assert!(
        ["lsb", "msb", "split"].contains(&layout.as_str()),
        "the layout must be lsb, msb or split, not `{layout}`"
    );
    println!("cargo::rustc-cfg=layout=\"{layout}\"");

    let tiny = setting("OBJRT_TINY").is_some();
    if tiny {
        println!("cargo::rustc-cfg=tiny");
    }
    let stripes = setting("OBJRT_STRIPES").unwrap_or(if tiny { "1" } else { "64" }.into());
    assert!(
        stripes.parse().is_ok_and(usize::is_power_of_two),
        "the number of stripes must be a power of two, not `{stripes}`"
    );
    println!("cargo::rustc-env=OBJRT_STRIPE_COUNT={stripes}");

    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/c_api");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid"))
        .with_src("src/c_api/mod.rs")
        .generate()
        .expect("cbindgen can read src/c_api")
        .write_to_file(out_dir.join("include/objrt.h"));
}
