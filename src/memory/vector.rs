//! Sixteen bytes that are worked on at once. On x86-64 they stay in a register; elsewhere they are an array.

use std::array;

#[cfg(target_arch = "x86_64")]
type Register = std::arch::x86_64::__m128i;
#[cfg(not(target_arch = "x86_64"))]
type Register = [u8; 16];

#[derive(Clone, Copy)]
pub struct Vector(Register);

impl Default for Vector {
    fn default() -> Vector {
        Vector::new([0; 16])
    }
}

/// A method that treats each byte alike, as an instruction that every x86-64 has and as a plain function.
macro_rules! bytewise {
    ($name:ident, $instruction:ident, $plain:expr) => {
        #[inline(always)]
        pub fn $name(self, other: Vector) -> Vector {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 has SSE2.
            return Vector(unsafe { std::arch::x86_64::$instruction(self.0, other.0) });
            #[cfg(not(target_arch = "x86_64"))]
            Vector(array::from_fn(|at| $plain(self.0[at], other.0[at])))
        }
    };
}

impl Vector {
    #[inline(always)]
    pub fn new(bytes: [u8; 16]) -> Vector {
        Vector(bytemuck::cast(bytes))
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8; 16] {
        bytemuck::cast_ref(&self.0)
    }

    /// The first byte of each is its lowest.
    #[inline(always)]
    pub fn of_words(words: [u64; 2]) -> Vector {
        Vector(bytemuck::cast(words.map(u64::to_le)))
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        let [low, high] = bytemuck::cast(self.0);
        [u64::from_le(low), u64::from_le(high)]
    }

    bytewise!(xor, _mm_xor_si128, std::ops::BitXor::bitxor);
    bytewise!(wrapping_add, _mm_add_epi8, u8::wrapping_add);
    bytewise!(min, _mm_min_epu8, u8::min);
}

/// Rearranges vectors, in one instruction if this processor has it.
#[derive(Clone, Copy)]
pub struct Shuffler {
    #[cfg(target_arch = "x86_64")]
    has_ssse3: bool,
}

impl Shuffler {
    pub fn detect() -> Shuffler {
        Shuffler {
            #[cfg(target_arch = "x86_64")]
            has_ssse3: is_x86_feature_detected!("ssse3"),
        }
    }

    /// For each of `places`, which are below 16, that one of `bytes`.
    #[inline(always)]
    pub fn pick(self, bytes: Vector, places: Vector) -> Vector {
        #[cfg(target_arch = "x86_64")]
        if self.has_ssse3 {
            let mut bytes = bytes.0;
            // SAFETY: the processor has this instruction, which touches only the two registers. Unlike the intrinsic, it
            // can be inlined into callers that are built for any x86-64.
            unsafe {
                std::arch::asm!("pshufb {}, {}", inout(xmm_reg) bytes, in(xmm_reg) places.0, options(nomem, nostack));
            }
            return Vector(bytes);
        }
        pick_plainly(bytes, places)
    }
}

#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn pick_plainly(bytes: Vector, places: Vector) -> Vector {
    Vector::new(array::from_fn(|at| bytes.bytes()[usize::from(places.bytes()[at] % 16)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_instruction_picks_what_the_plain_function_does() {
        let bytes = Vector::new(array::from_fn(|at| 255 - 9 * at as u8));
        for places in (0..16).map(|step| Vector::new(array::from_fn(|at| ((3 + at * step) % 16) as u8))) {
            assert_eq!(Shuffler::detect().pick(bytes, places).bytes(), pick_plainly(bytes, places).bytes());
        }
    }
}
