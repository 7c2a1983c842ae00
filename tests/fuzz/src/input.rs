//! Takes an input apart. Past its end, everything reads as zero.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    pub fn bits(&mut self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|_| self.byte()))
    }

    pub fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[usize::from(self.byte()) % all.len()]
    }

    /// What [`join`] put together, one piece at a time.
    pub fn piece(&mut self) -> &'a [u8] {
        let length = usize::from(self.word()).min(self.0.len());
        self.0.split_off(..length).unwrap_or_default()
    }
}

/// Each piece after its length.
pub fn join<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let framed = |piece: &[u8]| [&(piece.len() as u16).to_le_bytes(), piece].concat();
    pieces.into_iter().flat_map(framed).collect()
}

/// Bytes that look random, and are the same for the same seed.
pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    (0..length).map(|place| xxh3_64_with_seed(&place.to_le_bytes(), seed) as u8).collect()
}
