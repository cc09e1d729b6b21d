use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::*;
use crate::cube::scan::drawing::Studio;
use crate::cube::{Face, Size};

/// In JSON, as the page does.
fn ask(request: Value) -> Result<Value, String> {
    let mut rig = Rig::new();
    let tab = rig.open(Visitor::Guest(1));
    rig.ask(tab, serde_json::from_value(request).unwrap()).map(|reply| json!(reply)["value"].take())
}

fn find(width: usize, height: usize, bytes: &[u8], others: &[Value]) -> Result<Value, String> {
    let picture = json!({"width": width, "height": height, "rgb": BASE64_STANDARD.encode(bytes)});
    ask(json!({"type": "find-face", "picture": picture, "size": null, "others": others}))
}

#[test]
fn six_frames_give_a_cube_and_a_face_is_known_again() {
    let mut studio = Studio::new(3);
    let (cube, mut faces) = (studio.scrambled(Size::THREE), Vec::new());
    for face in Face::ALL {
        let picture = studio.photograph(&cube, face).0;
        let see =
            |others: &[Value]| find(picture.width, picture.height, picture.pixels.as_flattened(), others).unwrap();
        let sighting = see(&faces);
        assert_eq!((&sighting["size"], &sighting["repeats"]), (&json!(3), &Value::Null));
        faces.push(sighting["colours"].clone());
        assert_eq!(see(&faces)["repeats"], face as usize);
    }
    let colours: Vec<&Value> = faces.iter().flat_map(|face| face.as_array().unwrap()).collect();
    let scanned = ask(json!({"type": "decide-colours", "colours": colours}));
    assert_eq!(scanned, Ok(json!({"stickers": cube.to_string(), "doubtful": []})));

    let turned = cube.with_face_turned(Face::B, 2);
    let scanned = ask(json!({"type": "decide-colours", "colours": studio.readings(&turned, 1.0)}));
    assert_eq!(scanned.unwrap()["stickers"], turned.to_string());
}

#[test]
fn a_frame_must_be_small_and_whole() {
    assert_eq!(find(0, 0, &[], &[]), Ok(Value::Null));
    assert!(find(401, 300, &[], &[]).unwrap_err().contains("over the limit of 120000 pixels"));
    assert!(find(20, 20, &[0; 1600], &[]).unwrap_err().contains("1600 bytes are not a picture of 20x20"));
    assert!(ask(json!({"type": "decide-colours", "colours": []})).unwrap_err().contains("there are 0 colours"));
}
