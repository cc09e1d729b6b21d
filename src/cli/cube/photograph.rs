//! Reads a JPEG or PNG file as a small, upright picture.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use crate::cube::scan::Picture;

const MOST_MEGABYTES: u64 = 50;
const MOST_MEGAPIXELS: usize = 120;
/// JPEG's own limit. A longer, thinner picture would take gigabytes to shrink.
const MOST_SIDE: usize = 65_535;
const DAMAGED: &str = "it is damaged or cut short";

pub fn read(path: &Path) -> anyhow::Result<Picture> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_MEGABYTES * 1_000_000 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_MEGABYTES * 1_000_000, "it is over the limit of {MOST_MEGABYTES} MB");
    let picture = match bytes[..] {
        [0xff, 0xd8, ..] => jpeg(&bytes)?,
        [0x89, b'P', b'N', b'G', ..] => png(&bytes)?,
        [] => bail!("it is empty"),
        _ => bail!("it is not a JPEG or PNG picture: save it as one"),
    };
    Ok(upright(&picture, orientation(&bytes).unwrap_or(1)))
}

fn check_size(width: usize, height: usize) -> anyhow::Result<()> {
    let is_within = width.saturating_mul(height) <= MOST_MEGAPIXELS * 1_000_000;
    ensure!(is_within, "at {width}x{height} it is over the limit of {MOST_MEGAPIXELS} megapixels");
    ensure!(width.max(height) <= MOST_SIDE, "at {width}x{height} it is over the limit of {MOST_SIDE} pixels a side");
    Ok(())
}

fn jpeg(bytes: &[u8]) -> anyhow::Result<Picture> {
    // Unless it is strict, it fills the rest of a damaged picture with grey.
    let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().ok().context(DAMAGED)?;
    let (width, height) = decoder.dimensions().context(DAMAGED)?;
    check_size(width, height)?;
    // It is many times quicker to decode a large one small.
    let has_enough = |scale: &JpegScale| width * height / scale.denominator().pow(2) >= Picture::MOST_PIXELS;
    let scale = [JpegScale::Eighth, JpegScale::Quarter, JpegScale::Half].into_iter().find(has_enough);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options.jpeg_set_scale(scale));
    let pixels = decoder.decode().ok().context(DAMAGED)?;
    let (width, height) = decoder.output_dimensions().context(DAMAGED)?;
    shrunk(width, height, &pixels)
}

fn png(bytes: &[u8]) -> anyhow::Result<Picture> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().ok().context(DAMAGED)?.size();
    check_size(width as usize, height as usize)?;
    let mut reader = decoder.read_info().ok().context(DAMAGED)?;
    let pixels = bytemuck::try_zeroed_vec(reader.output_buffer_size().context(DAMAGED)?);
    let mut pixels =
        pixels.ok().with_context(|| format!("at {width}x{height} it does not fit in memory: shrink it"))?;
    let frame = reader.next_frame(&mut pixels).ok().context(DAMAGED)?;
    shrunk(frame.width as usize, frame.height as usize, &pixels[..frame.buffer_size()])
}

/// From grey or colour, with or without an opacity, which is ignored.
fn shrunk(width: usize, height: usize, bytes: &[u8]) -> anyhow::Result<Picture> {
    let depth = bytes.len().checked_div(width * height).filter(|&depth| depth > 0).context(DAMAGED)?;
    let channels = if depth < 3 { [0; 3] } else { [0, 1, 2] };
    Ok(Picture::shrunk(width, height, |x, y| channels.map(|channel| bytes[(y * width + x) * depth + channel])))
}

/// EXIF's number for the way that the camera was held. A fault in some other tag must not hide it.
fn orientation(bytes: &[u8]) -> Option<u32> {
    let tags = exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(bytes));
    let tags = tags.or_else(|error| error.distill_partial_result(drop)).ok()?;
    tags.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

fn upright(stored: &Picture, orientation: u32) -> Picture {
    let (width, height, is_on_its_side) = (stored.width, stored.height, matches!(orientation, 5..=8));
    let (across, down) = if is_on_its_side { (height, width) } else { (width, height) };
    Picture::from_fn(across, down, |x, y| {
        let (x, y) = if is_on_its_side { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        stored.pixels[y * width + x]
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged_bytes, few_cases};

    /// It is stored as 1000x500, red on the left and blue on the right, and its EXIF says to turn it clockwise.
    const ON_ITS_SIDE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/on-its-side.jpg");

    #[test]
    fn a_jpeg_is_shrunk_and_turned_and_refused_if_it_is_cut_short() {
        let picture = read(Path::new(ON_ITS_SIDE)).unwrap();
        assert_eq!((picture.width, picture.height), (244, 489));
        let (top, bottom) = (picture.pixels[243], picture.pixels[488 * 244]);
        assert!(top[0] > 180 && top[2] < 50 && bottom[0] < 50 && bottom[2] > 180, "{top:?} {bottom:?}");
        let bytes = std::fs::read(ON_ITS_SIDE).unwrap();
        assert_eq!(jpeg(&bytes[..bytes.len() / 2]).unwrap_err().to_string(), DAMAGED);
    }

    #[test]
    fn a_long_thin_picture_is_refused_before_it_is_decoded() {
        let mut bytes = Vec::new();
        png::Encoder::new(&mut bytes, 1_000_000, 1).write_header().unwrap();
        assert!(png(&bytes).unwrap_err().to_string().contains("65535 pixels a side"));
    }

    #[test]
    fn every_kind_of_png_is_read_at_its_own_size() {
        use png::BitDepth::{Eight, One, Sixteen};
        use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
        let deep = [Grayscale, GrayscaleAlpha, Rgb, Rgba].into_iter().flat_map(|kind| [(kind, Eight), (kind, Sixteen)]);
        for (kind, depth) in deep.chain([(Grayscale, One), (Indexed, One), (Indexed, Eight)]) {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 8, 3);
            encoder.set_color(kind);
            encoder.set_depth(depth);
            encoder.set_palette(vec![255; 3 << (depth as usize).min(8)]);
            encoder.write_header().unwrap().write_image_data(&vec![255; 3 * kind.samples() * depth as usize]).unwrap();
            assert_eq!(png(&bytes).unwrap(), Picture::from_fn(8, 3, |_, _| [255; 3]), "{kind:?} {depth:?}");
        }
    }

    proptest! {
        #![proptest_config(few_cases(32))]

        #[test]
        fn a_damaged_jpeg_is_refused_or_is_a_small_picture(bytes in damaged_bytes(vec![std::fs::read(ON_ITS_SIDE).unwrap()])) {
            if let Ok(picture) = jpeg(&bytes) {
                let picture = upright(&picture, orientation(&bytes).unwrap_or(1));
                prop_assert!((1..=Picture::MOST_PIXELS).contains(&picture.pixels.len()));
            }
        }
    }
}
