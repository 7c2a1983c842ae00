//! Numbers in as few bytes as they need: seven bits to a byte, lowest first.

/// The bits of a handle's serial. A change of slot alone leaves them as they were.
const LOW_BITS: u32 = 28;

fn zigzag(number: i64) -> u64 {
    (number << 1 ^ number >> 63).cast_unsigned()
}

fn unzigzag(bits: u64) -> i64 {
    (bits >> 1).cast_signed() ^ -(bits & 1).cast_signed()
}

#[inline]
pub(super) fn put(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline]
pub(super) fn put_signed(out: &mut Vec<u8>, number: i64) {
    put(out, zigzag(number));
}

/// The difference of the low bits, with a flag for whether that of the others follows.
#[inline]
pub(super) fn put_change(out: &mut Vec<u8>, old: u64, new: u64) {
    let change = new.wrapping_sub(old).cast_signed();
    let low = change << (64 - LOW_BITS) >> (64 - LOW_BITS);
    let high = change.wrapping_sub(low) >> LOW_BITS;
    put(out, zigzag(low) << 1 | u64::from(high != 0));
    if high != 0 {
        put_signed(out, high);
    }
}

pub(super) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// What is left to read of a block. Each read gives `None` if that is too little.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rest<'a>(pub(crate) &'a [u8]);

impl<'a> Rest<'a> {
    #[inline]
    pub(super) fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub(super) fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    #[inline]
    pub(super) fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    #[inline]
    pub(super) fn place(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    #[inline]
    pub(super) fn signed(&mut self) -> Option<i64> {
        self.number().map(unzigzag)
    }

    /// What `old` has become.
    #[inline]
    pub(super) fn changed(&mut self, old: u64) -> Option<u64> {
        let first = self.number()?;
        let high = if first & 1 == 1 { self.signed()? } else { 0 };
        Some(old.wrapping_add_signed(unzigzag(first >> 1).wrapping_add(high << LOW_BITS)))
    }

    pub(super) fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.place()?;
        self.0.split_off(..length)
    }
}
