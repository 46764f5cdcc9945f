//! A magic number, a version and checksums around any content. See `docs/formats.md`.
//!
//! Each page has its own checksum, tested when the page is first read. A large table therefore
//! opens at once, and still never yields a damaged byte.

use std::io::Read;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const PAGE: usize = 1 << 16;
const HEADER: usize = 20;

/// A kind of stored file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What to call it in messages.
    pub name: &'static str,
    /// The first bytes of the file.
    pub magic: [u8; 8],
    /// The version that this program writes. It reads the earlier ones too.
    pub version: u32,
}

/// What is wrong with a stored file.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    /// It could not be read or written.
    #[error("{0}")]
    Io(std::io::Error),
    /// It is something else.
    #[error("not a shashki {0}")]
    Foreign(&'static str),
    /// It has a version that this program does not know.
    #[error("format version {0} is unknown to this release; the file is damaged or needs a newer one")]
    Version(u32),
    /// It is shorter or longer than its header says.
    #[error("the file is truncated or has the wrong length")]
    Length,
    /// A checksum does not match.
    #[error("the file is corrupt (a checksum does not match)")]
    Checksum,
    /// Its content makes no sense.
    #[error("{0}")]
    Content(String),
}

impl From<std::io::Error> for FormatError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}

impl Format {
    /// Wraps `content` for storage.
    pub fn seal(&self, content: &[u8]) -> Vec<u8> {
        let mut bytes = self.magic.to_vec();
        bytes.extend(self.version.to_le_bytes());
        bytes.extend((content.len() as u64).to_le_bytes());
        bytes.extend(content.chunks(PAGE).flat_map(|page| crc32fast::hash(page).to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.extend(content);
        bytes
    }

    /// The content of what [`seal`](Self::seal) made, with every checksum tested.
    pub fn unseal<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], FormatError> {
        let (header, content) = bytes.split_at(self.check_header(bytes)?);
        let is_sound = (0..content.len().div_ceil(PAGE)).all(|page| is_page_sound(header, content, page));
        if is_sound { Ok(content) } else { Err(FormatError::Checksum) }
    }

    /// Hands the checked content of `bytes` to `parse`, with its version.
    pub fn read<T>(
        &self,
        bytes: &[u8],
        parse: impl FnOnce(&[u8], u32) -> Result<T, FormatError>,
    ) -> Result<T, FormatError> {
        parse(self.unseal(bytes)?, version_of(bytes)?)
    }

    /// The content of the next envelope of a stream, in which none holds more than `most` bytes.
    pub fn unseal_next(&self, stream: impl Read, most: usize) -> Result<Vec<u8>, FormatError> {
        let (mut stream, mut bytes) = (stream.take(HEADER as u64), Vec::new());
        stream.read_to_end(&mut bytes)?;
        let length = array_at(&bytes, 12).map_or(0, u64::from_le_bytes).min(most as u64);
        stream.set_limit(4 * length.div_ceil(PAGE as u64) + 4 + length);
        stream.read_to_end(&mut bytes)?;
        Ok(self.unseal(&bytes)?.to_vec())
    }

    /// Returns where the content starts.
    fn check_header(&self, bytes: &[u8]) -> Result<usize, FormatError> {
        if !bytes.iter().zip(self.magic).all(|(&byte, magic)| byte == magic) {
            return Err(FormatError::Foreign(self.name));
        }
        let version = version_of(bytes)?;
        if !(1..=self.version).contains(&version) {
            return Err(FormatError::Version(version));
        }
        let length = u64::from_le_bytes(array_at(bytes, 12)?).min(bytes.len() as u64) as usize;
        let checksum_at = HEADER + 4 * length.div_ceil(PAGE);
        if bytes.len() != checksum_at + 4 + length {
            return Err(FormatError::Length);
        }
        if crc32fast::hash(&bytes[..checksum_at]).to_le_bytes() != array_at(bytes, checksum_at)? {
            return Err(FormatError::Checksum);
        }
        Ok(checksum_at + 4)
    }
}

/// The content of a stored file, checked as it is read.
pub struct Envelope {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    version: u32,
    content_start: usize,
    page_is_sound: Box<[AtomicBool]>,
}

impl Envelope {
    /// Checks the header and the length of what [`Format::seal`] made.
    pub fn open(source: impl AsRef<[u8]> + Send + Sync + 'static, format: Format) -> Result<Self, FormatError> {
        let content_start = format.check_header(source.as_ref())?;
        let pages = (source.as_ref().len() - content_start).div_ceil(PAGE);
        let page_is_sound = (0..pages).map(|_| AtomicBool::new(false)).collect();
        Ok(Self { version: version_of(source.as_ref())?, bytes: Box::new(source), content_start, page_is_sound })
    }

    /// The version of the content's layout.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The size of the file in bytes.
    pub fn size(&self) -> usize {
        (*self.bytes).as_ref().len()
    }

    /// The whole content.
    pub fn content(&self) -> Result<&[u8], FormatError> {
        self.read(0..self.size() - self.content_start).ok_or(FormatError::Checksum)
    }

    /// A part of the content, unless it is damaged or out of range.
    #[inline]
    pub fn read(&self, range: Range<usize>) -> Option<&[u8]> {
        let mut pages = range.start / PAGE..range.end.div_ceil(PAGE);
        let part = (*self.bytes).as_ref()[self.content_start..].get(range)?;
        pages.all(|page| self.page_is_sound[page].load(Relaxed) || self.check(page)).then_some(part)
    }

    #[cold]
    fn check(&self, page: usize) -> bool {
        let (header, content) = (*self.bytes).as_ref().split_at(self.content_start);
        let is_sound = is_page_sound(header, content, page);
        self.page_is_sound[page].store(is_sound, Relaxed);
        is_sound
    }
}

fn version_of(bytes: &[u8]) -> Result<u32, FormatError> {
    array_at(bytes, 8).map(u32::from_le_bytes)
}

fn is_page_sound(header: &[u8], content: &[u8], page: usize) -> bool {
    let checksum = content.chunks(PAGE).nth(page).map(|page| crc32fast::hash(page).to_le_bytes());
    checksum == array_at(header, HEADER + 4 * page).ok()
}

fn array_at<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], FormatError> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(FormatError::Length)
}
