//! The scanner, on pictures that are drawn here.

use proptest::prelude::*;

use super::drawing::{PLASTIC, Studio};
use super::*;
use crate::cube::orbit::{Orbit, Slot};
use crate::cube::{Cube, Face, Size};
use crate::testing::few_cases;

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

fn extreme_colour() -> impl Strategy<Value = Rgb> {
    prop::array::uniform3(prop_oneof![Just(0), Just(1), Just(255), any::<u8>()])
}

proptest! {
    #![proptest_config(few_cases(32))]

    #[test]
    fn damaged_readings_are_refused_or_give_a_real_cube(
        seed: u64,
        n in prop_oneof![3 => 2..=3usize, 1 => Just(4)],
        smears in prop::collection::vec((0..96usize, prop_oneof![1..3usize, 1..96usize], extreme_colour()), 0..4),
    ) {
        let mut studio = Studio::new(seed);
        let cube = studio.scrambled(n.try_into().unwrap());
        let mut colours = studio.readings(&cube, 1.0);
        for (start, count, colour) in smears {
            colours.iter_mut().skip(start % (6 * n * n)).take(count).for_each(|it| *it = colour);
        }
        if let Ok(scan) = decide_colours(&colours) {
            prop_assert!(scan.cube.check().is_ok() && scan.doubtful.iter().all(|&at| at < colours.len()));
        }
    }

    #[test]
    fn tiles_of_any_shape_give_no_grid_or_a_whole_one(
        [width, height] in prop::array::uniform2(prop_oneof![0..20usize, 16..90usize]),
        [across, down, gap, slant] in [2..20usize, 2..20, 0..4, 0..3],
        colours in prop::collection::vec(extreme_colour(), 1..7),
        n in prop::option::of(2..=7usize),
    ) {
        let picture = Picture::from_fn(width, height, |x, y| match x + y * slant / 4 {
            x if x % across < gap || y % down < gap => [0; 3],
            x => colours[(x / across + 2 * (y / down)) % colours.len()],
        });
        if let Some(grid) = find_grid(&picture, n.map(|n| n.try_into().unwrap())) {
            prop_assert_eq!([grid.colours.len(), grid.centres.len()], [grid.size.get().pow(2); 2]);
            prop_assert!(grid.corners.iter().chain(&grid.centres).all(|point| point.is_finite()));
        }
    }
}
