//! The scanner, on pictures that are drawn here.

use super::drawing::{PLASTIC, Studio};
use super::*;
use crate::cube::orbit::{Orbit, Slot};
use crate::cube::{Cube, Face, Size};

const SKIN: Rgb = [190, 130, 105];

/// The stickers that differ once each colour is called by the name that most of its stickers have.
fn mistakes(found: &Cube, truth: &Cube) -> Vec<usize> {
    let pairs = || found.stickers().iter().copied().zip(truth.stickers().iter().copied());
    let name = |own| Face::ALL.into_iter().max_by_key(|&name| pairs().filter(|&pair| pair == (own, name)).count());
    let names = Face::ALL.map(name);
    pairs().enumerate().filter(|&(_, (own, truth))| names[own as usize] != Some(truth)).map(|it| it.0).collect()
}

#[test]
fn every_size_and_kind_of_cube_is_read_from_six_pictures() {
    for (size, seed) in Size::all().flat_map(|size| (0..3).map(move |kind| (size, 3 * size.get() as u64 + kind))) {
        let mut studio = Studio::new(seed);
        let cube = if seed % 7 == 0 { Cube::solved(size) } else { studio.scrambled(size) };
        let colours = Face::ALL.map(|face| {
            let (picture, centres) = studio.photograph(&cube, face);
            let grid = find_grid(&picture, None).unwrap_or_else(|| panic!("no grid in {seed} {face:?}"));
            let reach = 0.35 * centres[0].distance(centres[1]);
            assert_eq!(grid.size, size, "{seed} {face:?}");
            assert!(
                grid.centres.iter().zip(&centres).all(|(found, &it)| found.distance(it) < reach),
                "{seed} {face:?}"
            );
            grid.colours
        });
        assert_eq!(decide_colours(&colours.concat()).unwrap().cube, cube, "{seed}");
    }
}

#[test]
fn a_room_tiles_or_a_sliver_hold_no_face() {
    let tiles =
        |x: usize, y: usize| if x % 20 < 3 || y % 20 < 3 { [20; 3] } else { PLASTIC[(x / 20 + y / 20 * 2) % 6] };
    let shapes = [(300, 240), (0, 0), (1, 1), (15, 4000), (16, 16), (130_000, 1)];
    let rooms = (0..20).map(|seed| Studio::new(seed).empty_room());
    for (at, picture) in
        shapes.map(|(width, height)| Picture::shrunk(width, height, tiles)).into_iter().chain(rooms).enumerate()
    {
        assert!(find_grid(&picture, None).is_none(), "{at}");
    }
}

#[test]
fn a_large_picture_is_averaged_down() {
    let picture = Picture::shrunk(1000, 750, |x, y| [(x / 4) as u8, if (x + y) % 2 == 0 { 200 } else { 0 }, 7]);
    assert_eq!((picture.width, picture.height), (400, 300));
    let [red, green, blue] = picture.pixels[200];
    assert!(red == 125 && green.abs_diff(100) < 10 && blue == 7, "{red} {green} {blue}");
}

#[test]
fn any_colours_will_do_in_any_scheme() {
    let odd = [[25, 25, 28], [235, 110, 170], [130, 60, 180], [120, 200, 235], [170, 220, 70], [150, 150, 150]];
    let mirrored = [0, 4, 2, 3, 1, 5].map(|colour| PLASTIC[colour]);
    for (size, plastic) in Size::all().flat_map(|size| [(size, odd), (size, mirrored)]) {
        let mut studio = Studio::new(size.get() as u64);
        studio.plastic = plastic;
        let cube = studio.scrambled(size);
        let scan = decide_colours(&studio.readings(&cube, 1.0)).unwrap();
        assert!(mistakes(&scan.cube, &cube).is_empty(), "{size} {plastic:?}");
    }
}

#[test]
fn the_pieces_tell_what_a_finger_or_a_logo_hides() {
    let mut studio = Studio::new(1);
    let cube = studio.scrambled(Size::THREE);
    let mut colours = studio.readings(&cube, 1.0);
    (colours[0], colours[19], colours[31]) = (SKIN, SKIN, [30, 30, 30]);
    assert_eq!(decide_colours(&colours).unwrap().cube, cube);
}

#[test]
fn stickers_that_could_be_either_colour_are_doubtful() {
    let (mut studio, four) = (Studio::new(2), Size::try_from(4).unwrap());
    let cube = studio.scrambled(four);
    let mut colours = studio.readings(&cube, 1.0);
    let centres = Slot::all().map(|slot| Orbit::new(four, 1, 1).sticker(slot));
    let mut hidden =
        [Face::R, Face::L].map(|colour| centres.into_iter().find(|&at| cube.stickers()[at] == colour).unwrap());
    hidden.sort();
    (colours[hidden[0]], colours[hidden[1]]) = (SKIN, SKIN);
    assert_eq!(decide_colours(&colours).unwrap().doubtful, hidden);
}

#[test]
fn a_flipped_edge_is_refused_if_it_is_clear_and_is_never_mended_in_silence() {
    for (seed, roughness) in [(2, 0.3), (3, 1.0), (4, 2.5), (5, 2.5)] {
        let mut studio = Studio::new(seed);
        let mut stickers = studio.scrambled(Size::THREE).stickers().to_vec();
        stickers.swap(7, 19);
        let flipped = Cube::from_stickers(stickers).unwrap();
        match decide_colours(&studio.readings(&flipped, roughness)) {
            Err(ScanError::Impossible(seen)) => assert_eq!(seen.cube, flipped),
            decided => {
                let Scan { cube, doubtful } = decided.unwrap();
                assert!(roughness > 0.5 && mistakes(&cube, &flipped).iter().all(|at| doubtful.contains(at)), "{seed}");
            }
        }
    }
}

#[test]
fn in_bad_light_a_wrong_cube_is_never_given_as_sure() {
    let mut wrong = 0;
    for seed in 0..24 {
        let mut studio = Studio::new(seed);
        let cube = studio.scrambled(Size::try_from(2 + seed as usize % 3).unwrap());
        let Ok(scan) = decide_colours(&studio.readings(&cube, 4.0)) else { continue };
        let mistakes = mistakes(&scan.cube, &cube);
        assert!(scan.cube.check().is_ok());
        assert!(mistakes.is_empty() || mistakes.iter().any(|at| scan.doubtful.contains(at)), "{seed}");
        wrong += usize::from(!mistakes.is_empty());
    }
    assert!(wrong > 0, "the light is too good to test this");
}

#[test]
fn colours_that_are_no_cube_are_refused() {
    assert_eq!(decide_colours(&[[0; 3]; 53]), Err(ScanError::Count(53)));
    for colour in [[0; 3], [255; 3], SKIN] {
        assert_eq!(decide_colours(&[colour; 54]), Err(ScanError::Unclear));
    }
    for size in Size::all() {
        let mut studio = Studio::new(5);
        let turned = studio.scrambled(size).with_face_turned(Face::U, 1);
        let Err(ScanError::Impossible(seen)) = decide_colours(&studio.readings(&turned, 1.0)) else { panic!("{size}") };
        assert_eq!(seen.cube, turned);
    }
}

#[test]
fn a_face_is_known_again_any_way_up_but_orange_is_not_red() {
    let mut studio = Studio::new(4);
    let cube = studio.scrambled(Size::THREE);
    let [first, again] = [cube.clone(), cube.with_face_turned(Face::U, 1)].map(|cube| studio.readings(&cube, 0.5));
    assert!(is_same_face(&first[..9], &again[..9]));
    assert!(!is_same_face(&first[..9], &first[9..18]) && !is_same_face(&first[..9], &first[..4]));
    assert!(!is_same_face(&[PLASTIC[1]; 9], &[PLASTIC[4]; 9]));
}
