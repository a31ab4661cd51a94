//! The 32- and 64-bit words that SHA-1 and SHA-2 compute on.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shr};

pub trait Word:
    Copy
    + Default
    + PartialEq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shr<u32, Output = Self>
{
    /// Addition modulo the word's size.
    fn plus(self, other: Self) -> Self;
    fn rotate_right(self, bits: u32) -> Self;
    /// Reads big-endian words from the start of `bytes`. Bytes past its end count as zero.
    fn read<const N: usize>(bytes: &[u8]) -> [Self; N];
    /// Fills `bytes` from the start of `words`, big-endian. The last word may be cut short.
    fn write(words: &[Self], bytes: &mut [u8]);
}

macro_rules! impl_word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn rotate_right(self, bits: u32) -> Self {
                <$word>::rotate_right(self, bits)
            }

            fn read<const N: usize>(bytes: &[u8]) -> [Self; N] {
                let mut words = [[0; size_of::<Self>()]; N];
                words.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
                words.map(Self::from_be_bytes)
            }

            #[inline(always)]
            fn write(words: &[Self], bytes: &mut [u8]) {
                for (chunk, word) in bytes.chunks_mut(size_of::<Self>()).zip(words) {
                    chunk.copy_from_slice(&word.to_be_bytes()[..chunk.len()]);
                }
            }
        }
    )*};
}

impl_word!(u32, u64);
