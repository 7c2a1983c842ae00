//! The only place that follows the host's pointers.
//!
//! Each constructor checks all that can be checked, so that what it gives is safe to use and cannot
//! fail. Their shared safety contract is the header's: a pointer is null, or valid during the call
//! for the length or `size` that comes with it. Alignment is never assumed.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::hint::cold_path;
use std::marker::PhantomData;
use std::{ptr, slice};

use tribunal_ffi_types::{
    SizedStruct, TRIBUNAL_NONE, TRIBUNAL_OK, TRIBUNAL_SHORT_BUFFER, TribunalHandle, TribunalName,
    TribunalStatus,
};

use crate::fault::{Call, Fault, guard};

/// No struct will grow beyond this, so a larger `size` is one that was never set.
const MAX_STRUCT_BYTES: u32 = 4_096;
/// Far above any list in a request, and low enough to copy.
const MAX_INPUT_ITEMS: usize = 1 << 17;

/// An object that this library made and the host has not freed.
#[inline]
pub(crate) unsafe fn object<'a, T>(object: *const T, name: &'static str) -> Call<&'a T> {
    // SAFETY: the module's contract.
    unsafe { object.as_ref() }.ok_or(Fault::Null(name))
}

/// Frees an object that this library made. Null is nothing.
pub(crate) unsafe fn free<T>(object: *mut T) {
    guard(|| {
        if !object.is_null() {
            // SAFETY: it came from `Out::put_new`, and the host frees it once.
            drop(unsafe { Box::from_raw(object) });
        }
        Ok(TRIBUNAL_OK)
    });
}

#[inline]
fn check_span(is_null: bool, length: usize, item_bytes: usize, name: &'static str) -> Call<()> {
    if is_null && length > 0 {
        Err(Fault::Null(name))
    } else if length.saturating_mul(item_bytes) > isize::MAX as usize {
        Err(Fault::BadLength(name, length))
    } else {
        Ok(())
    }
}

/// Bytes of the host's. The pointer may be null if there are none.
pub(crate) unsafe fn bytes<'a>(
    bytes: *const u8,
    length: usize,
    name: &'static str,
) -> Call<&'a [u8]> {
    check_span(bytes.is_null(), length, 1, name)?;
    // SAFETY: the module's contract; a null pointer has no length.
    Ok(if length == 0 { &[] } else { unsafe { slice::from_raw_parts(bytes, length) } })
}

/// UTF-8 of the host's.
pub(crate) unsafe fn text<'a>(
    text: *const c_char,
    length: usize,
    name: &'static str,
) -> Call<&'a str> {
    // SAFETY: the module's contract.
    str::from_utf8(unsafe { bytes(text.cast(), length, name)? }).map_err(|_| Fault::BadUtf8(name))
}

/// A point or a refusal of the host's, which has no `size`.
pub(crate) unsafe fn read_plain<T: Copy>(item: *const T, name: &'static str) -> Call<T> {
    // SAFETY: the module's contract.
    if item.is_null() { Err(Fault::Null(name)) } else { Ok(unsafe { item.read_unaligned() }) }
}

/// The `size` that a struct of the host's starts with.
#[inline]
unsafe fn declared_size<T: SizedStruct>(item: *const T, name: &'static str) -> Call<usize> {
    if item.is_null() {
        return Err(Fault::Null(name));
    }
    // SAFETY: the module's contract.
    let size = unsafe { item.cast::<u32>().read_unaligned() };
    if size as usize == size_of::<T>() {
        return Ok(size_of::<T>());
    }
    cold_path();
    // Structs grow by multiples of 8 bytes, so any other size would cut a field in two.
    if size == 0 || size > MAX_STRUCT_BYTES || !size.is_multiple_of(8) {
        return Err(Fault::BadSize(T::NAME, size));
    }
    Ok(size as usize)
}

/// A struct of the host's. Fields that it lacks are zero, and those that we lack must be.
#[inline]
pub(crate) unsafe fn read<T: SizedStruct>(item: *const T, name: &'static str) -> Call<T> {
    // SAFETY: the module's contract.
    unsafe { read_sized(item, declared_size(item, name)?) }
}

/// As [`read`], for a struct that the host has passed as bytes.
pub(crate) fn read_from<T: SizedStruct>(bytes: &[u8], name: &'static str) -> Call<T> {
    let size = bytes.first_chunk().map(|size| u32::from_ne_bytes(*size) as usize);
    if size != Some(bytes.len()) {
        return Err(Fault::BadLength(name, bytes.len()));
    }
    // SAFETY: as many bytes as its `size` says are readable.
    unsafe { read(bytes.as_ptr().cast(), name) }
}

/// As [`read`], but with no copy unless the host's struct differs from ours.
#[inline]
pub(crate) unsafe fn borrow<'a, T: SizedStruct>(
    item: *const T,
    name: &'static str,
    spare: &'a mut Option<T>,
) -> Call<&'a T> {
    // SAFETY: the module's contract, and a `SizedStruct` is valid whatever its bits.
    unsafe {
        let size = declared_size(item, name)?;
        if size == size_of::<T>() && item.is_aligned() {
            Ok(&*item)
        } else {
            cold_path();
            Ok(spare.insert(read_sized(item, size)?))
        }
    }
}

#[inline]
unsafe fn read_sized<T: SizedStruct>(item: *const T, size: usize) -> Call<T> {
    if size == size_of::<T>() {
        // SAFETY: `size` bytes are readable, and a `SizedStruct` is valid whatever its bits.
        return Ok(unsafe { item.read_unaligned() });
    }
    // SAFETY: `size` bytes are readable.
    let all = unsafe { slice::from_raw_parts(item.cast::<u8>(), size) };
    let (known, unknown) = all.split_at(size.min(size_of::<T>()));
    if unknown.iter().any(|byte| *byte != 0) {
        return Err(Fault::NewerStruct(T::NAME));
    }
    let mut value = T::default();
    // SAFETY: `known` fits in a `T`, which is valid whatever its bits.
    unsafe { ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut value).cast(), known.len()) };
    Ok(value)
}

/// An array of the host's structs, each as long as the first says.
#[inline]
pub(crate) unsafe fn read_array<T: SizedStruct>(
    items: *const T,
    count: usize,
    name: &'static str,
) -> Call<impl Iterator<Item = Call<T>>> {
    if count > MAX_INPUT_ITEMS {
        return Err(Fault::BadLength(name, count));
    }
    // SAFETY: the module's contract.
    let stride = if count == 0 { 0 } else { unsafe { declared_size(items, name)? } };
    // SAFETY: the module's contract, for `count` items of `stride` bytes.
    Ok((0..count).map(move |index| unsafe { read_sized(items.byte_add(index * stride), stride) }))
}

/// What the host calls things. Of two names for one handle, the first counts.
pub(crate) unsafe fn names<'a>(
    names: *const TribunalName,
    count: usize,
) -> Call<BTreeMap<TribunalHandle, &'a str>> {
    let mut known = BTreeMap::new();
    // SAFETY: the module's contract.
    unsafe {
        for name in read_array(names, count, "names")? {
            let name = name?;
            known.entry(name.handle).or_insert(text(
                name.text,
                name.length as usize,
                "names.text",
            )?);
        }
    }
    Ok(known)
}

/// Where a plain value goes.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    #[inline]
    pub(crate) unsafe fn new(place: *mut T, name: &'static str) -> Call<Self> {
        if place.is_null() { Err(Fault::Null(name)) } else { Ok(Self(place)) }
    }

    #[inline]
    pub(crate) fn put(self, value: T) -> TribunalStatus {
        // SAFETY: `new`'s contract.
        unsafe { self.0.write_unaligned(value) };
        TRIBUNAL_OK
    }

    pub(crate) fn put_if_any(self, value: Option<T>) -> TribunalStatus {
        value.map_or(TRIBUNAL_NONE, |value| self.put(value))
    }
}

impl<T> Out<*mut T> {
    /// Hands the host an object to [`free`].
    pub(crate) fn put_new(self, object: T) -> TribunalStatus {
        self.put(Box::into_raw(Box::new(object)))
    }
}

/// Where a sized struct goes.
pub(crate) struct OutStruct<T> {
    place: *mut T,
    size: usize,
}

impl<T: SizedStruct> OutStruct<T> {
    #[inline]
    pub(crate) unsafe fn new(place: *mut T, name: &'static str) -> Call<Self> {
        // SAFETY: the module's contract.
        Ok(Self { place, size: unsafe { declared_size(place, name)? } })
    }

    /// Writes the fields that both sides have, and zeros in those that only the host has.
    #[inline]
    pub(crate) fn put(self, value: T) -> TribunalStatus {
        let (place, size) = (self.place.cast::<u8>(), self.size);
        // SAFETY: `size` bytes are writable, and a `SizedStruct` has no padding.
        unsafe {
            if size == size_of::<T>() {
                self.place.write_unaligned(value);
            } else {
                place.write_bytes(0, size);
                place.copy_from_nonoverlapping((&raw const value).cast(), size.min(size_of::<T>()));
            }
            place.cast::<u32>().write_unaligned(size as u32);
        }
        TRIBUNAL_OK
    }

    /// As [`put`](Self::put), but `fill` is given the host's own struct, zeroed, if that is like
    /// ours. Copying a struct whose fields have just been stored one by one stalls the processor.
    #[inline(always)]
    pub(crate) fn put_with(self, fill: impl FnOnce(&mut T)) -> TribunalStatus {
        if self.size != size_of::<T>() || !self.place.is_aligned() {
            return self.put_made_by(fill);
        }
        // SAFETY: it is writable and aligned, and is initialised before it is borrowed.
        fill(unsafe {
            self.place.write_bytes(0, 1);
            self.place.cast::<u32>().write(self.size as u32);
            &mut *self.place
        });
        TRIBUNAL_OK
    }

    #[cold]
    #[inline(never)]
    fn put_made_by(self, fill: impl FnOnce(&mut T)) -> TribunalStatus {
        let mut value = T::default();
        fill(&mut value);
        self.put(value)
    }

    pub(crate) fn put_if_any(self, value: Option<T>) -> TribunalStatus {
        value.map_or(TRIBUNAL_NONE, |value| self.put(value))
    }
}

/// Where text, bytes, handles or ids go.
pub(crate) struct Buffer<T> {
    start: *mut T,
    capacity: usize,
    length: Out<usize>,
}

impl Buffer<u8> {
    pub(crate) unsafe fn text(
        text: *mut c_char,
        capacity: usize,
        length: *mut usize,
    ) -> Call<Self> {
        // SAFETY: the module's contract.
        unsafe { Self::new(text.cast(), capacity, length, ["text", "length"]) }
    }

    pub(crate) unsafe fn bytes(bytes: *mut u8, capacity: usize, length: *mut usize) -> Call<Self> {
        // SAFETY: the module's contract.
        unsafe { Self::new(bytes, capacity, length, ["bytes", "length"]) }
    }
}

impl<T: Copy> Buffer<T> {
    pub(crate) unsafe fn items(items: *mut T, capacity: usize, count: *mut usize) -> Call<Self> {
        // SAFETY: the module's contract.
        unsafe { Self::new(items, capacity, count, ["items", "count"]) }
    }

    unsafe fn new(
        start: *mut T,
        capacity: usize,
        length: *mut usize,
        [name, length_name]: [&'static str; 2],
    ) -> Call<Self> {
        check_span(start.is_null(), capacity, size_of::<T>(), name)?;
        // SAFETY: the module's contract.
        Ok(Self { start, capacity, length: unsafe { Out::new(length, length_name)? } })
    }

    /// Writes all of `content` or none of it, and its length in either case.
    pub(crate) fn fill(self, content: &[T]) -> TribunalStatus {
        self.length.put(content.len());
        if content.len() > self.capacity {
            return TRIBUNAL_SHORT_BUFFER;
        }
        if !content.is_empty() {
            let (from, to) = (content.as_ptr().cast::<u8>(), self.start.cast::<u8>());
            // SAFETY: it fits in the capacity.
            unsafe { ptr::copy_nonoverlapping(from, to, size_of_val(content)) };
        }
        TRIBUNAL_OK
    }
}

/// Where an array of sized structs goes, each as long as the first says.
pub(crate) struct OutArray<T> {
    span: Buffer<u8>,
    stride: usize,
    item: PhantomData<T>,
}

impl<T: SizedStruct> OutArray<T> {
    #[inline]
    pub(crate) unsafe fn new(items: *mut T, capacity: usize, count: *mut usize) -> Call<Self> {
        // SAFETY: the module's contract.
        let (span, stride) = unsafe {
            let stride = if capacity == 0 { 1 } else { declared_size(items, "items")? };
            (Buffer::items(items.cast(), capacity, count)?, stride)
        };
        check_span(false, capacity, stride, "items")?;
        Ok(Self { span, stride, item: PhantomData })
    }

    /// Has `write` fill an item from each of `all` that there is room for.
    #[inline]
    pub(crate) fn fill_from<S>(
        self,
        all: &[S],
        write: impl Fn(&S, OutStruct<T>) -> TribunalStatus,
    ) {
        let all = &all[..all.len().min(self.span.capacity)];
        for (index, source) in all.iter().enumerate() {
            write(source, self.at(index));
        }
        self.span.length.put(all.len());
    }

    #[inline]
    fn at(&self, index: usize) -> OutStruct<T> {
        let place = self.span.start.wrapping_add(index * self.stride).cast();
        OutStruct { place, size: self.stride }
    }

    /// Writes all of `content` or none of it, and its count in either case.
    pub(crate) fn fill(self, content: impl IntoIterator<Item = T>) -> TribunalStatus {
        let content: smallvec::SmallVec<[T; 16]> = content.into_iter().collect();
        let count = content.len();
        if count > self.span.capacity {
            self.span.length.put(count);
            return TRIBUNAL_SHORT_BUFFER;
        }
        for (index, item) in content.into_iter().enumerate() {
            self.at(index).put(item);
        }
        self.span.length.put(count);
        TRIBUNAL_OK
    }
}
