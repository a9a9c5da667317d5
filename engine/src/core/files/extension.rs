//! A file holds what its extension says.

use std::path::Path;

use crate::core::error::{Error, Result};

/// Extensions that name a format, and how such a file begins where that can be told. Any other
/// extension, such as `txt`, promises nothing.
const FORMATS: [(&str, Option<&[u8]>); 13] = [
    ("smz", Some(b"[")),
    ("smzp", Some(b"SMZPROOF")),
    ("smzd", Some(b"SMZDATA")),
    ("smzt", Some(b"SMZTRAIN")),
    ("nnue", Some(b"SMZNNUE")),
    ("json jsonl", Some(b"{")),
    ("npz zip", Some(b"PK")),
    ("htm html svg xml", Some(b"<")),
    ("png", Some(b"\x89PNG")),
    ("jpg jpeg", Some(b"\xff\xd8")),
    ("pdf", Some(b"%PDF")),
    ("avif bmp eps gif ico ps svgz tif tiff webp mp4 docx xlsx csv tsv parquet", None),
    ("7z bz2 gz tar tgz xz zst h5 npy onnx pickle pkl safetensors db sqlite toml yaml yml", None),
];

fn check(path: &Path, fits: impl Fn(&str, Option<&[u8]>) -> bool) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match FORMATS.iter().find(|(names, _)| names.split(' ').any(|name| name == extension)) {
        Some(&(_, start)) if !fits(&extension, start) => Err(Error::InvalidArgument(format!(
            "cannot write {}: it would not be a .{extension} file, so give it another extension",
            path.display()
        ))),
        _ => Ok(()),
    }
}

/// Refuses a path whose extension names another format than `own`, such as `"smz"`.
pub fn check_extension(path: &Path, own: &str) -> Result<()> {
    check(path, |extension, _| extension == own)
}

/// Refuses a path whose extension names a format that `bytes` are not in.
pub(super) fn check_contents(path: &Path, bytes: &[u8]) -> Result<()> {
    check(path, |_, start| start.is_some_and(|start| bytes.starts_with(start)))
}
