//! MessagePack, with fields and variants by name, so that a stored type can gain a field (with a
//! default), lose one or reorder them, and old files still open.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::StoredError;
use super::decoder::Decoder;

/// Bytes that are stored as they are, such as something that is encoded already.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bytes(#[serde(with = "serde_bytes")] pub(crate) Vec<u8>);

pub(crate) fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(128);
    encode_into(&mut bytes, value);
    bytes
}

/// Appends to `bytes`.
pub(crate) fn encode_into<T: Serialize + ?Sized>(bytes: &mut Vec<u8>, value: &T) {
    let written = rmp_serde::encode::write_named(bytes, value);
    written.expect("stored types serialise, and memory takes any write");
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StoredError> {
    T::deserialize(&mut Decoder(bytes)).map_err(StoredError::invalid)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use serde::de::IgnoredAny;
    use smallvec::SmallVec;

    use super::*;

    #[test]
    fn a_list_that_claims_billions_of_items_is_refused() {
        assert!(decode::<SmallVec<[[u64; 32]; 1]>>(&[0xdd, 0xff, 0xff, 0xff, 0xff]).is_err());
    }

    type Mixed = (Vec<i64>, Option<u64>, BTreeMap<String, Result<i8, (bool, u16)>>);

    proptest! {
        #[test]
        fn what_is_written_reads_back_and_can_be_skipped(value: Mixed, shift in 0..64u32, size in 0..70_000usize) {
            let value = (value.0.iter().map(|it| it >> shift).collect(), value.1.map(|it| it >> shift), value.2);
            let (text, bytes) = ("x".repeat(size >> (shift % 16)), Bytes(vec![7; size >> (shift % 16)]));
            let written = encode(&(&value, &text, &bytes, 5));
            let read: (Mixed, String, Bytes, u8) = decode(&written).unwrap();
            prop_assert_eq!((read.0, read.1, read.2.0), (value, text, bytes.0));
            let skipped: (IgnoredAny, IgnoredAny, IgnoredAny, u8) = decode(&written).unwrap();
            prop_assert_eq!(skipped.3, 5);
        }
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(decode::<IgnoredAny>(&[0x91; 100_000]).is_err());
    }
}
