//! The parts of AWS-LC that its safe crate leaves out: keys of any size and scheme, big numbers, streaming AEADs,
//! scrypt and triple DES.

mod aead;
mod key;
mod number;

pub use aead::{Aead, Construction};
pub use key::{Family, LoadedKey, Operation, Setting};
pub use number::{generate_prime, is_prime, power_mod};

use aws_lc_sys as lc;

/// The library turned something down. This is its reason, such as `DATA_TOO_LARGE_FOR_KEY_SIZE`.
#[derive(Debug)]
pub struct Refusal(pub String);

pub type Result<T> = std::result::Result<T, Refusal>;

/// Empties this thread's queue of errors, and keeps the first.
fn refusal() -> Refusal {
    // SAFETY: the reason is null or a C string that outlives the call.
    unsafe {
        let reason = lc::ERR_reason_error_string(lc::ERR_get_error());
        lc::ERR_clear_error();
        Refusal(if reason.is_null() {
            String::new()
        } else {
            std::ffi::CStr::from_ptr(reason).to_string_lossy().into()
        })
    }
}

fn check(status: i32) -> Result<()> {
    if status == 1 { Ok(()) } else { Err(refusal()) }
}

/// An object of the library, never null, with the function that frees it.
struct Owned<T>(*mut T, unsafe extern "C" fn(*mut T));

impl<T> Owned<T> {
    /// # Safety
    /// `object` is null, or a new object that `free` is right for.
    unsafe fn new(object: *mut T, free: unsafe extern "C" fn(*mut T)) -> Result<Self> {
        if object.is_null() { Err(refusal()) } else { Ok(Self(object, free)) }
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the promise made to `new`.
        unsafe { self.1(self.0) }
    }
}

/// Three-key DES in CBC mode with padding, which older key files are encrypted with.
pub fn decrypt_triple_des(key: &[u8; 24], iv: &[u8; 8], ciphertext: &[u8]) -> Result<Vec<u8>> {
    let length = i32::try_from(ciphertext.len()).map_err(|_| refusal())?;
    let (mut output, mut body, mut rest) = (vec![0; ciphertext.len() + 2 * iv.len()], 0, 0);
    // SAFETY: the key and the IV have the cipher's sizes, and each call writes at most a block more than it was given.
    unsafe {
        let context = Owned::new(lc::EVP_CIPHER_CTX_new(), lc::EVP_CIPHER_CTX_free)?;
        let engine = std::ptr::null_mut();
        check(lc::EVP_DecryptInit_ex(context.0, lc::EVP_des_ede3_cbc(), engine, key.as_ptr(), iv.as_ptr()))?;
        check(lc::EVP_DecryptUpdate(context.0, output.as_mut_ptr(), &mut body, ciphertext.as_ptr(), length))?;
        check(lc::EVP_DecryptFinal_ex(context.0, output.as_mut_ptr().add(body as usize), &mut rest))?;
    }
    output.truncate((body + rest) as usize);
    Ok(output)
}

/// RFC 7914's N, r and p.
pub struct ScryptCost {
    pub rounds: u64,
    pub block_size: u64,
    pub parallelization: u64,
}

/// Fills `key`, with no limit on memory.
pub fn scrypt(password: &[u8], salt: &[u8], cost: &ScryptCost, key: &mut [u8]) -> Result<()> {
    // SAFETY: each pointer comes with the length of its slice.
    check(unsafe {
        lc::EVP_PBE_scrypt(
            password.as_ptr().cast(),
            password.len(),
            salt.as_ptr(),
            salt.len(),
            cost.rounds,
            cost.block_size,
            cost.parallelization,
            usize::MAX,
            key.as_mut_ptr(),
            key.len(),
        )
    })
}
