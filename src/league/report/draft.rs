//! A report that takes the place of the last only once it is whole, since someone may be reading that one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub struct Draft {
    file: BufWriter<File>,
    /// Always the same for one report, so that kills leave no heap of them.
    own: PathBuf,
    path: PathBuf,
}

impl Draft {
    pub fn create(folder: &Path, name: &str) -> io::Result<Draft> {
        let own = folder.join(format!(".{name}.part"));
        Ok(Draft { file: BufWriter::new(File::create(&own)?), own, path: folder.join(name) })
    }

    pub fn finish(self) -> io::Result<()> {
        drop(self.file.into_inner()?);
        fs::rename(self.own, self.path)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
