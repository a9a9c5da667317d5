//! Compresses standard input to standard output. With `16`, it expects 16-bit numbers.

use std::io::{self, Read, Write};

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> io::Result<()> {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    let lzma = &mut options.lzma_options;
    // The page needs this much memory to unpack a file.
    lzma.dict_size = 2 << 20;
    (lzma.lc, lzma.lp, lzma.pb) = match std::env::args().nth(1).as_deref() {
        Some("16") => (0, 1, 1),
        _ => (3, 0, 0),
    };
    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file)?;
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(&file)?;
    io::stdout().write_all(&writer.finish()?)
}
