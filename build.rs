use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
    list_bundled_scripts()?;
    lalrpop::Configuration::new().set_in_dir("grammar").emit_rerun_directives(true).process()
}

/// Writes the array of names and texts that src/eval/bundled.rs includes.
fn list_bundled_scripts() -> Result<(), Box<dyn Error>> {
    let mut entries: Vec<String> = Vec::new();
    for folder in ["lib", "studies"] {
        println!("cargo::rerun-if-changed=scripts/{folder}");
        for entry in std::fs::read_dir(Path::new("scripts").join(folder))? {
            let name = format!("{folder}/{}", entry?.file_name().display());
            let text =
                format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/scripts/\", {name:?}))");
            entries.extend(name.ends_with(".miai").then(|| format!("({name:?}, {text}),\n")));
        }
    }
    entries.sort();
    let list = Path::new(&std::env::var("OUT_DIR")?).join("bundled.rs");
    Ok(std::fs::write(list, format!("&[\n{}]\n", entries.concat()))?)
}
