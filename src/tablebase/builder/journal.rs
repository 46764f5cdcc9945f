//! The finished layers of the pair of slices that is being built, kept on disk for a run that resumes.

use std::path::{Path, PathBuf};

use super::GenerateError;
use super::draft::Draft;
use crate::storage::{Existing, FileError, Format, FormatError, Output, OutputError};
use crate::tablebase::Material;

const FORMAT: Format = Format { name: "part of a table", magic: *b"SHASHPRT", version: 1 };

pub(super) struct Journal {
    output: Output,
    /// The number of layers in it.
    pub layers: usize,
    /// Those layers, for each slice of the pair.
    pub drafts: Vec<Draft>,
}

impl Journal {
    pub fn path(folder: &Path, pair: Material) -> PathBuf {
        folder.join(format!("{pair}.part"))
    }

    /// Takes in the layers that are whole, and cuts off the rest.
    pub fn open(folder: &Path, pair: Material) -> Result<Self, GenerateError> {
        let path = Self::path(folder, pair);
        let output = Output::claim(&path, Existing::Accept)?;
        let mut journal = Self { output, layers: 0, drafts: pair.with_reverse().into_iter().map(Draft::new).collect() };
        if journal.output.has_content() {
            let bytes = std::fs::read(&path).map_err(|cause| FileError::new(&path, cause))?;
            let mut rest = &bytes[..];
            while let Some((sealed, after)) = split_record(rest) {
                match FORMAT.unseal(sealed).map(|record| journal.read_layer(record)) {
                    Ok(Some(layer)) => journal.extend(&layer),
                    Err(later @ FormatError::Version(_)) if journal.layers == 0 => {
                        return Err(FileError::new(path, later).into());
                    }
                    _ => break,
                }
                rest = after;
            }
            journal.output.truncate((bytes.len() - rest.len()) as u64)?;
        }
        Ok(journal)
    }

    /// The layer in `record`, if it is the next one of this pair.
    fn read_layer(&self, mut record: &[u8]) -> Option<Vec<Draft>> {
        record.split_off_first().filter(|&&layer| usize::from(layer) == self.layers)?;
        let read = |draft: &Draft| Draft::read(&mut record).filter(|it| it.summary.material == draft.summary.material);
        self.drafts.iter().map(read).collect()
    }

    /// Adds the next layer of each slice.
    pub fn add(&mut self, layer: &[Draft]) -> Result<(), OutputError> {
        let mut record = vec![self.layers as u8];
        layer.iter().for_each(|draft| draft.write(&mut record));
        let sealed = FORMAT.seal(&record);
        self.output.append(&(sealed.len() as u64).to_le_bytes())?;
        self.output.append(&sealed)?;
        self.extend(layer);
        Ok(())
    }

    fn extend(&mut self, layer: &[Draft]) {
        self.drafts.iter_mut().zip(layer).for_each(|(draft, more)| draft.extend(more));
        self.layers += 1;
    }

    pub fn remove(self) -> Result<(), OutputError> {
        self.output.remove()
    }
}

fn split_record(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)
}
