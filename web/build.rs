//! Lists the files under `page`, as the array that `lib.rs` includes.

use std::{
    env, fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::Path,
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page");
    let mut entries = entries("")?;
    entries.sort();
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&out).join("files.rs"), format!("[{}]", entries.join(",\n")))
}

/// A `File` expression for each file in or below a folder, which is named by its path in a URL.
fn entries(folder: &str) -> io::Result<Vec<String>> {
    let mut found = Vec::new();
    for child in fs::read_dir(format!("page{folder}"))? {
        let child = child?;
        let path = format!("{folder}/{}", child.file_name().display());
        if child.file_type()?.is_dir() {
            found.extend(entries(&path)?);
        } else if let Some(content_type) = content_type(&path) {
            found.push(entry(&path, content_type)?);
        } else {
            println!("cargo::warning=page{path} is left out, since its type is unknown");
        }
    }
    Ok(found)
}

fn entry(path: &str, content_type: &str) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(format!("page{path}"))?);
    let etag = format!("\"{:016x}\"", hasher.finish());
    Ok(format!(
        r#"File {{
            path: {path:?},
            content_type: {content_type:?},
            etag: {etag:?},
            bytes: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/page", {path:?})),
        }}"#
    ))
}

fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "css" => Some("text/css; charset=utf-8"),
        "html" => Some("text/html; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml; charset=utf-8"),
        _ => None,
    }
}
