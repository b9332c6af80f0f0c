use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-check-cfg=cfg(fuzzing, sanitized)");
    let scripts =
        [files_in("scripts/", "lib/", ".miai")?, files_in("scripts/", "studies/", ".miai")?].concat();
    write_list("bundled.rs", scripts)?;
    write_list("manual.rs", files_in("", "docs/", ".md")?)?;
    lalrpop::Configuration::new().set_in_dir("grammar").emit_rerun_directives(true).process()
}

/// For each file with this suffix, Rust code for its name below `root` and its text.
fn files_in(root: &str, folder: &str, suffix: &str) -> Result<Vec<String>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={root}{folder}");
    let mut entries: Vec<String> = Vec::new();
    for entry in std::fs::read_dir(format!("{root}{folder}"))? {
        let name = format!("{folder}{}", entry?.file_name().display());
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{root}\", {name:?}))");
        // The reference is made from the program's own help.
        let is_wanted = name.ends_with(suffix) && name != "docs/reference.md";
        entries.extend(is_wanted.then(|| format!("({name:?}, {text}),\n")));
    }
    Ok(entries)
}

/// Writes an array for the source to include.
fn write_list(name: &str, mut entries: Vec<String>) -> Result<(), Box<dyn Error>> {
    entries.sort();
    Ok(std::fs::write(
        Path::new(&std::env::var("OUT_DIR")?).join(name),
        format!("&[\n{}]\n", entries.concat()),
    )?)
}
