//! Zeroed memory for a hash table, which the system supplies only as it is used.

use std::io;

use bytemuck::Zeroable;

#[cfg(feature = "files")]
pub(crate) struct Buckets<Bucket>(memmap2::MmapRaw, std::marker::PhantomData<Bucket>);

#[cfg(feature = "files")]
impl<Bucket: Zeroable> Buckets<Bucket> {
    pub fn new(count: usize) -> io::Result<Self> {
        let memory = memmap2::MmapMut::map_anon(count * size_of::<Bucket>())?;
        // Huge pages spare most probes a page walk. They are only a hint.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self(memory.into(), std::marker::PhantomData))
    }

    #[inline(always)]
    pub fn get(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, zeroed, ours alone, and only ever seen as buckets.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<Bucket>()) }
    }

    pub fn clear(&mut self) {
        // SAFETY: `&mut self` shuts out every other access, and zero is a valid bucket.
        unsafe { self.0.as_mut_ptr().write_bytes(0, self.0.len()) };
    }
}

#[cfg(not(feature = "files"))]
pub(crate) struct Buckets<Bucket>(Box<[Bucket]>);

#[cfg(not(feature = "files"))]
impl<Bucket: Zeroable> Buckets<Bucket> {
    pub fn new(count: usize) -> io::Result<Self> {
        bytemuck::try_zeroed_slice_box(count).map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    #[inline(always)]
    pub fn get(&self) -> &[Bucket] {
        &self.0
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.0);
    }
}

/// Starts to bring `bucket` into the cache.
#[inline(always)]
pub(crate) fn prefetch<Bucket>(_bucket: &Bucket) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(_bucket).cast());
    }
}
