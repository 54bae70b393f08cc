//! The files in a workbook's zip archive.

use crc::{CRC_32_ISO_HDLC, Crc};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use rustc_hash::FxHashMap;

use super::{MOST_UNPACKED, Unreadable};

/// rawzip has this checksum too, but with 16 KB of tables.
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub(super) struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    /// Those that have not been taken, by their `comparable` paths.
    files: FxHashMap<String, PackedFile>,
}

struct PackedFile {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
}

impl From<rawzip::Error> for Unreadable {
    fn from(_: rawzip::Error) -> Self {
        Unreadable::Damaged
    }
}

impl<'a> Archive<'a> {
    /// Unpacks nothing. The sizes that the archive claims are checked here, and `take` holds it to them.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let zip = ZipArchive::from_slice(bytes)?;
        let mut files = FxHashMap::default();
        let mut room = MOST_UNPACKED;
        for file in zip.entries() {
            let file = file?;
            room = room.checked_sub(file.uncompressed_size_hint()).ok_or(Unreadable::TooLarge)?;
            // No checksum covers a path, but it is written twice.
            let path = file.file_path();
            if zip.get_entry(file.wayfinder())?.local_header().file_path().as_bytes() != path.as_bytes() {
                return Err(Unreadable::Damaged);
            }
            let packed =
                PackedFile { place: file.wayfinder(), method: file.compression_method(), checksum: file.crc32() };
            files.insert(comparable(&String::from_utf8_lossy(path.as_bytes())), packed);
        }
        Ok(Archive { zip, files })
    }

    /// A file's text. Each is given once, so that a workbook cannot have one large file read over and over.
    pub(super) fn take(&mut self, path: &str) -> Result<Option<String>, Unreadable> {
        let Some(file) = self.files.remove(&comparable(path)) else { return Ok(None) };
        let packed = self.zip.get_entry(file.place)?.data();
        let size = file.place.uncompressed_size_hint() as usize;
        let bytes = match file.method {
            CompressionMethod::STORE => packed.get(..size).map(<[u8]>::to_vec),
            CompressionMethod::DEFLATE => decompress_to_vec_with_limit(packed, size).ok(),
            _ => None,
        };
        let bytes = bytes.filter(|bytes| CHECKSUM.checksum(bytes) == file.checksum).ok_or(Unreadable::Damaged)?;
        String::from_utf8(bytes).map(Some).map_err(|_| Unreadable::Damaged)
    }
}

/// Programs differ in the case and the slashes of their paths.
fn comparable(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}
