//! An asymmetric key as the library holds it. Options go by the names of `openssl pkeyutl -pkeyopt`.

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use aws_lc_sys as lc;

use super::{Owned, Result, check, refusal};

pub type Setting = (&'static CStr, String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Rsa,
    Dsa,
    Ec,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// Of a digest. Without the `digest` setting, of the bytes as they are.
    Sign,
    /// Undoes such a signature of bytes.
    Recover,
    Encrypt,
    Decrypt,
}

type Start = unsafe extern "C" fn(*mut lc::EVP_PKEY_CTX) -> i32;
type Transform = unsafe extern "C" fn(*mut lc::EVP_PKEY_CTX, *mut u8, *mut usize, *const u8, usize) -> i32;
type Make = unsafe extern "C" fn(*mut lc::EVP_PKEY_CTX, *mut *mut lc::EVP_PKEY) -> i32;

pub struct LoadedKey(Owned<lc::EVP_PKEY>);

// SAFETY: the library allows a key to be used by several threads at once if none changes it, and none here does.
unsafe impl Send for LoadedKey {}
// SAFETY: as above.
unsafe impl Sync for LoadedKey {}

struct Context(Owned<lc::EVP_PKEY_CTX>);

impl Context {
    /// # Safety
    /// `context` is null or new.
    unsafe fn start(context: *mut lc::EVP_PKEY_CTX, start: Start, settings: &[Setting]) -> Result<Self> {
        // SAFETY: the caller's promise, and both strings end in a NUL.
        unsafe {
            let context = Owned::new(context, lc::EVP_PKEY_CTX_free)?;
            check(start(context.0))?;
            for (name, value) in settings {
                let value = CString::new(value.as_str()).map_err(|_| refusal())?;
                check(lc::EVP_PKEY_CTX_ctrl_str(context.0, name.as_ptr(), value.as_ptr()))?;
            }
            Ok(Self(context))
        }
    }

    fn make(&self, make: Make) -> Result<LoadedKey> {
        let mut key = null_mut();
        // SAFETY: the context is live, and success leaves a new key.
        unsafe {
            check(make(self.0.0, &mut key))?;
            Owned::new(key, lc::EVP_PKEY_free).map(LoadedKey)
        }
    }
}

/// Calls `write` with no buffer to learn the size, and then with one.
fn collect(mut write: impl FnMut(*mut u8, &mut usize) -> i32) -> Result<Vec<u8>> {
    let mut size = 0;
    check(write(null_mut(), &mut size))?;
    let mut output = vec![0; size];
    check(write(output.as_mut_ptr(), &mut size))?;
    output.truncate(size);
    Ok(output)
}

impl LoadedKey {
    fn raw(&self) -> *mut lc::EVP_PKEY {
        self.0.0
    }

    fn start(&self, start: Start, settings: &[Setting]) -> Result<Context> {
        // SAFETY: the key is live, and the context takes its own reference.
        unsafe { Context::start(lc::EVP_PKEY_CTX_new(self.raw(), null_mut()), start, settings) }
    }

    /// `der` is PKCS #8 for a private key, and otherwise a `SubjectPublicKeyInfo`.
    pub fn parse(der: &[u8], is_private: bool) -> Result<Self> {
        let parse = if is_private { lc::EVP_parse_private_key } else { lc::EVP_parse_public_key };
        let mut reader = lc::CBS { data: der.as_ptr(), len: der.len() };
        // SAFETY: the reader covers one slice, and the result is a new key that does not refer to it.
        unsafe { Owned::new(parse(&mut reader), lc::EVP_PKEY_free).map(Self) }
    }

    /// The reverse of [`Self::parse`].
    pub fn to_der(&self, is_private: bool) -> Result<Vec<u8>> {
        let marshal = if is_private { lc::EVP_marshal_private_key } else { lc::EVP_marshal_public_key };
        let mut writer = MaybeUninit::<lc::CBB>::uninit();
        let writer = writer.as_mut_ptr();
        // SAFETY: the writer is set up before use and not moved, and its bytes are copied before it is cleaned up.
        unsafe {
            check(lc::CBB_init(writer, 256))?;
            let der = check(marshal(writer, self.raw()))
                .map(|()| std::slice::from_raw_parts(lc::CBB_data(writer), lc::CBB_len(writer)).to_vec());
            lc::CBB_cleanup(writer);
            der
        }
    }

    pub fn generate(family: Family, settings: &[Setting]) -> Result<Self> {
        let id = match family {
            Family::Rsa => lc::EVP_PKEY_RSA,
            Family::Dsa => lc::EVP_PKEY_DSA,
            Family::Ec => lc::EVP_PKEY_EC,
        };
        // SAFETY: the context is new.
        let begin = |start| unsafe { Context::start(lc::EVP_PKEY_CTX_new_id(id, null_mut()), start, settings) };
        let context = match family {
            Family::Dsa => {
                begin(lc::EVP_PKEY_paramgen_init)?.make(lc::EVP_PKEY_paramgen)?.start(lc::EVP_PKEY_keygen_init, &[])
            }
            _ => begin(lc::EVP_PKEY_keygen_init),
        };
        context?.make(lc::EVP_PKEY_keygen)
    }

    pub fn apply(&self, operation: Operation, settings: &[Setting], input: &[u8]) -> Result<Vec<u8>> {
        let (start, transform): (Start, Transform) = match operation {
            Operation::Sign => (lc::EVP_PKEY_sign_init, lc::EVP_PKEY_sign),
            Operation::Recover => (lc::EVP_PKEY_verify_recover_init, lc::EVP_PKEY_verify_recover),
            Operation::Encrypt => (lc::EVP_PKEY_encrypt_init, lc::EVP_PKEY_encrypt),
            Operation::Decrypt => (lc::EVP_PKEY_decrypt_init, lc::EVP_PKEY_decrypt),
        };
        let context = self.start(start, settings)?;
        // SAFETY: the output is null or has `size` bytes of room, and the input is one slice.
        collect(|output, size| unsafe { transform(context.0.0, output, size, input.as_ptr(), input.len()) })
    }

    pub fn verify_digest(&self, settings: &[Setting], digest: &[u8], signature: &[u8]) -> Result<bool> {
        let context = self.start(lc::EVP_PKEY_verify_init, settings)?;
        // SAFETY: each pointer and length are those of one slice.
        let status = unsafe {
            lc::EVP_PKEY_verify(context.0.0, signature.as_ptr(), signature.len(), digest.as_ptr(), digest.len())
        };
        Ok(check(status).is_ok())
    }

    /// For a key that hashes by itself, as Ed25519 does.
    pub fn sign_message(&self, message: &[u8]) -> Result<Vec<u8>> {
        // SAFETY: the objects are live, the output is null or has `size` bytes of room, and the message is one slice.
        unsafe {
            let context = Owned::new(lc::EVP_MD_CTX_new(), lc::EVP_MD_CTX_free)?;
            check(lc::EVP_DigestSignInit(context.0, null_mut(), null(), null_mut(), self.raw()))?;
            collect(|output, size| lc::EVP_DigestSign(context.0, output, size, message.as_ptr(), message.len()))
        }
    }

    pub fn verify_message(&self, message: &[u8], signature: &[u8]) -> Result<bool> {
        // SAFETY: the objects are live, and each pointer and length are those of one slice.
        unsafe {
            let context = Owned::new(lc::EVP_MD_CTX_new(), lc::EVP_MD_CTX_free)?;
            check(lc::EVP_DigestVerifyInit(context.0, null_mut(), null(), null_mut(), self.raw()))?;
            let status =
                lc::EVP_DigestVerify(context.0, signature.as_ptr(), signature.len(), message.as_ptr(), message.len());
            Ok(check(status).is_ok())
        }
    }

    pub fn agree(&self, peer: &Self) -> Result<Vec<u8>> {
        let context = self.start(lc::EVP_PKEY_derive_init, &[])?;
        // SAFETY: the objects are live, and the output is null or has `size` bytes of room.
        unsafe {
            check(lc::EVP_PKEY_derive_set_peer(context.0.0, peer.raw()))?;
            collect(|output, size| lc::EVP_PKEY_derive(context.0.0, output, size))
        }
    }
}
