//! A fingerprint of a run of bytes, which can be added to as a game goes on. It is no defence against forgery.

/// The 64-bit FNV-1a hash. It is stored, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(pub u64);

impl Digest {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    #[inline]
    pub fn add(&mut self, bytes: &[u8]) {
        const PRIME: u64 = 0x100_0000_01b3;
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(PRIME);
        }
    }
}
