use glam::{DMat3, DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// An eye that looks at the origin. In the world, x is right, y is up and z is towards a viewer at yaw 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Camera {
    /// Degrees round the upright axis. More moves the eye to the right.
    pub yaw: f64,
    /// Degrees above the level.
    pub pitch: f64,
    pub distance: f64,
}

/// A camera with its rotation worked out.
pub struct Eye {
    /// Turns the world into the eye's axes: x right, y up, z towards the eye.
    rotation: DMat3,
    distance: f64,
}

impl Camera {
    pub fn eye(self) -> Eye {
        let rotation = DMat3::from_rotation_x(self.pitch.to_radians()) * DMat3::from_rotation_y(-self.yaw.to_radians());
        Eye { rotation, distance: self.distance }
    }
}

impl Eye {
    pub fn position(&self) -> DVec3 {
        self.rotation.row(2) * self.distance
    }

    pub fn turn(&self, point: DVec3) -> DVec3 {
        self.rotation * point
    }

    /// How much a turned point's surroundings are magnified: r / (r - z).
    pub fn scale(&self, turned: DVec3) -> f64 {
        self.distance / (self.distance - turned.z)
    }

    /// Where a turned point falls in the picture, whose y is up.
    pub fn flatten(&self, turned: DVec3) -> DVec2 {
        turned.truncate() * self.scale(turned)
    }

    pub fn project(&self, point: DVec3) -> DVec2 {
        self.flatten(self.turn(point))
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;

    #[test]
    fn near_things_grow_by_r_over_r_less_z() {
        let eye = Camera { yaw: 0.0, pitch: 0.0, distance: 10.0 }.eye();
        assert_eq!(eye.project(dvec3(1.0, 2.0, 5.0)), dvec2(2.0, 4.0));
        assert_eq!(eye.project(dvec3(1.0, 2.0, -10.0)), dvec2(0.5, 1.0));
    }

    #[test]
    fn yaw_moves_the_eye_right_and_pitch_moves_it_up() {
        let position = |yaw, pitch| Camera { yaw, pitch, distance: 10.0 }.eye().position();
        assert!(position(90.0, 0.0).abs_diff_eq(dvec3(10.0, 0.0, 0.0), 1e-9));
        assert!(position(0.0, 30.0).abs_diff_eq(dvec3(0.0, 5.0, 75f64.sqrt()), 1e-9));
    }
}
