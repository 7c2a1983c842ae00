//! MessagePack, with fields and variants by name, so that a stored type can gain a field (with a
//! default), lose one or reorder them, and old files still open.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::StoredError;

/// Far deeper than any stored type, and far shallower than a thread's stack.
const MAX_NESTING: usize = 48;

/// Bytes that are stored as they are, such as something that is encoded already.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bytes(#[serde(with = "serde_bytes")] pub(crate) Vec<u8>);

pub(crate) fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("stored types serialise, and memory takes any write")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StoredError> {
    // Skimming first proves that each list is as long as it claims, before room is made for it.
    parse::<IgnoredAny>(bytes)?;
    parse(bytes)
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StoredError> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_NESTING);
    T::deserialize(&mut reader).map_err(StoredError::invalid)
}

#[cfg(test)]
mod tests {
    use smallvec::SmallVec;

    use super::*;

    #[test]
    fn a_list_that_claims_billions_of_items_is_refused() {
        assert!(decode::<SmallVec<[[u64; 32]; 1]>>(&[0xdd, 0xff, 0xff, 0xff, 0xff]).is_err());
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(decode::<IgnoredAny>(&[0x91; 100_000]).is_err());
    }
}
