//! A fingerprint of compiled rules.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

/// Equal for equal values, on every platform.
pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = Portable(Xxh3Default::new());
    value.hash(&mut hasher);
    hasher.finish()
}

/// Writes lengths and discriminants at one width, whatever the size of a pointer. Byte order needs
/// no care, since Unreal runs on little-endian machines alone.
struct Portable(Xxh3Default);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0.digest()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }
}

#[cfg(test)]
mod tests {
    /// The standard library does not promise how it feeds a hasher, so a change must be noticed.
    #[test]
    fn the_bytes_that_are_hashed_do_not_depend_on_platform_or_compiler() {
        let value = (Some(7_u16), vec![true], "é");
        let bytes = b"\x01\0\0\0\0\0\0\0\x07\0\x01\0\0\0\0\0\0\0\x01\xc3\xa9\xff";
        assert_eq!(super::hash(&value), xxhash_rust::xxh3::xxh3_64(bytes));
    }
}
