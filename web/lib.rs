//! The files of the web page, built into the program.

/// One file of the page.
#[derive(Debug)]
pub struct File {
    /// Its path in a URL, such as `/scripts/main.js`.
    pub path: &'static str,
    /// The value of its `Content-Type` header.
    pub content_type: &'static str,
    /// The value of its `ETag` header: a hash of its bytes, in quotes.
    pub etag: &'static str,
    /// Its content.
    pub bytes: &'static [u8],
}

static FILES: &[File] = &include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The file at a URL's path. That of `/` is the page itself.
pub fn file(path: &str) -> Option<&'static File> {
    let path = if path == "/" { "/index.html" } else { path };
    FILES.iter().find(|file| file.path == path)
}
