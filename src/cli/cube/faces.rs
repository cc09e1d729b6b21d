//! From a photograph of each face to a cube, with errors that name the picture at fault. Python uses it too.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};

use super::solve;
use crate::cube::scan::{self, Picture, Rgb, ScanError, decide_colours, find_grid, is_same_face};
use crate::cube::{Face, Size, SolveError};

/// By the last word of a name such as `U.jpg` or `cube-front.png`.
fn face_named_in(path: &Path) -> Option<Face> {
    let word = path.file_stem()?.to_str()?.rsplit(['-', '_', ' ']).next()?.to_lowercase();
    let names = |face: Face| [&face.letter().to_ascii_lowercase().to_string(), face.name()].contains(&&*word);
    Face::ALL.into_iter().find(|&face| names(face) || [(Face::U, "up"), (Face::D, "down")].contains(&(face, &word)))
}

/// Puts files in a state's order, if they are all named for their faces. A shell's `*` would give B.jpg first.
pub fn sort_by_face(paths: &mut [PathBuf]) {
    if Face::ALL.iter().all(|&face| paths.iter().any(|path| face_named_in(path) == Some(face))) {
        paths.sort_by_key(|path| face_named_in(path));
    }
}

/// One of each face, in the order of a state.
pub struct Photographs {
    pub pictures: Vec<Picture>,
    /// What an error calls each.
    pub names: Vec<String>,
    pub size: Option<Size>,
    /// What an error calls the way that the size was given.
    pub size_option: &'static str,
}

impl Photographs {
    pub fn scan(&self) -> anyhow::Result<scan::Scan> {
        self.decide(&self.faces()?)
    }

    fn name(&self, face: Face) -> String {
        format!("{} (the {} face)", self.names[face as usize], face.name())
    }

    /// The colours of each face. A size that is not given is the one that most of them seem to have.
    fn faces(&self) -> anyhow::Result<Vec<Vec<Rgb>>> {
        let pictures = &self.pictures;
        let grids: Vec<_> = pictures.iter().map(|picture| find_grid(picture, self.size)).collect();
        let sizes = || grids.iter().flatten().map(|grid| grid.size);
        let size = self.size.or_else(|| sizes().max_by_key(|&size| sizes().filter(|&other| other == size).count()));
        let colours = |(face, grid): (Face, Option<scan::Grid>)| {
            let grid =
                grid.filter(|grid| Some(grid.size) == size).or_else(|| find_grid(&pictures[face as usize], size));
            let advice = "show one whole face, close and face on";
            let grid = grid.with_context(|| format!("no cube was found in {}: {advice}", self.name(face)))?;
            let source =
                if self.size.is_some() { &format!("{} says", self.size_option) } else { "other pictures show a" };
            match size {
                Some(size) if size != grid.size => {
                    bail!("{} shows a {}, but {source} {size}", self.name(face), grid.size)
                }
                _ => Ok(grid.colours),
            }
        };
        Face::ALL.into_iter().zip(grids).map(colours).collect()
    }

    /// Two faces can truly look alike, so they are only blamed if the cube does not come out clear.
    fn decide(&self, faces: &[Vec<Rgb>]) -> anyhow::Result<scan::Scan> {
        let decided = decide_colours(&faces.concat());
        let is_suspect = |face: Face| match &decided {
            Ok(scan) => scan.doubtful.iter().any(|&at| scan.cube.size().place(at).0 == face),
            Err(_) => true,
        };
        for (one, other) in Face::ALL.into_iter().flat_map(|one| Face::ALL.map(|other| (one, other))) {
            let is_alike = one < other && is_same_face(&faces[one as usize], &faces[other as usize]);
            if is_alike && (is_suspect(one) || is_suspect(other)) {
                bail!("{} and {} seem to show the same face", self.name(one), self.name(other));
            }
        }
        decided.map_err(explained)
    }
}

/// Adds the cause to a scan that makes no real cube, and how that might be mended.
pub fn explained(error: ScanError) -> anyhow::Error {
    let ScanError::Impossible(scan::Scan { cube, .. }) = &error else { return error.into() };
    let Err(fault) = cube.check() else { return error.into() };
    match solve::advice(&SolveError::Impossible(fault.clone()), cube) {
        Some(advice) => anyhow!("{error}. {advice}"),
        None => anyhow!("{error}: {fault}. Or a face is out of order, turned or mirrored. They were read as {cube}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_be_named_for_its_face() {
        let named = ["a/B.jpg", "cube-Front.png", "my_up.jpeg", "bottom.png", "IMG 1.jpg", "club.jpg"];
        let faces = [Some(Face::B), Some(Face::F), Some(Face::U), Some(Face::D), None, None];
        assert_eq!(named.map(|name| face_named_in(Path::new(name))), faces);
    }
}
