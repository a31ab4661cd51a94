//! The hash functions, and what is built on each of them: HMAC, HKDF and PBKDF2.

use std::marker::PhantomData;

use aws_lc_rs::digest::{Context, SHA384, SHA512};
use hkdf::SimpleHkdf;
use hmac::digest::block_api::BlockSizeUser;
use hmac::digest::{Digest, ExtendableOutput, FixedOutput, Update};
use hmac::{KeyInit, SimpleHmac};

/// A hash or an HMAC that has taken part of its input.
pub trait Hasher: Send {
    fn update(&mut self, data: &[u8]);
    fn fork(&self) -> Box<dyn Hasher>;
    /// Only an extendable hash fills more of `output` than its own size.
    fn finish(self: Box<Self>, output: &mut [u8]);
}

#[derive(Clone)]
struct Fixed<T>(T);

impl<T: FixedOutput + Clone + Send + 'static> Hasher for Fixed<T> {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn fork(&self) -> Box<dyn Hasher> {
        Box::new(self.clone())
    }

    fn finish(self: Box<Self>, output: &mut [u8]) {
        copy_what_fits(&self.0.finalize_fixed(), output);
    }
}

#[derive(Clone)]
struct Extendable<T>(T);

impl<T: ExtendableOutput + Update + Clone + Send + 'static> Hasher for Extendable<T> {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn fork(&self) -> Box<dyn Hasher> {
        Box::new(self.clone())
    }

    fn finish(self: Box<Self>, output: &mut [u8]) {
        self.0.finalize_xof_into(output);
    }
}

/// AWS-LC's SHA-512 is a fifth faster than RustCrypto's on long input.
impl Hasher for Context {
    fn update(&mut self, data: &[u8]) {
        Context::update(self, data);
    }

    fn fork(&self) -> Box<dyn Hasher> {
        Box::new(self.clone())
    }

    fn finish(self: Box<Self>, output: &mut [u8]) {
        copy_what_fits(Context::finish(*self).as_ref(), output);
    }
}

fn copy_what_fits(digest: &[u8], output: &mut [u8]) {
    let length = digest.len().min(output.len());
    output[..length].copy_from_slice(&digest[..length]);
}

/// The constructions that need a hash of fixed size.
pub trait Keyed: Sync {
    fn hmac(&self, key: &[u8]) -> Box<dyn Hasher>;
    /// Fails if `output` is longer than 255 digests.
    fn hkdf(&self, key: &[u8], salt: &[u8], info: &[u8], output: &mut [u8]) -> Result<(), hkdf::InvalidLength>;
    /// One block at a time. `gyre_pbkdf2` is faster for the hashes that it has.
    fn pbkdf2(&self, password: &[u8], salt: &[u8], iterations: u32, output: &mut [u8]);
}

struct KeyedWith<D>(PhantomData<D>);

const ANY_KEY: &str = "HMAC takes a key of any length";

impl<D: Digest + BlockSizeUser + Clone + Send + Sync + 'static> Keyed for KeyedWith<D> {
    fn hmac(&self, key: &[u8]) -> Box<dyn Hasher> {
        Box::new(Fixed(SimpleHmac::<D>::new_from_slice(key).expect(ANY_KEY)))
    }

    fn hkdf(&self, key: &[u8], salt: &[u8], info: &[u8], output: &mut [u8]) -> Result<(), hkdf::InvalidLength> {
        SimpleHkdf::<D>::new(Some(salt), key).expand(info, output)
    }

    fn pbkdf2(&self, password: &[u8], salt: &[u8], iterations: u32, output: &mut [u8]) {
        pbkdf2::pbkdf2::<SimpleHmac<D>>(password, salt, iterations, output).expect(ANY_KEY);
    }
}

pub struct Algorithm {
    /// OpenSSL's names for it, apart by spaces, the usual one first.
    names: &'static str,
    /// In bytes. For an extendable hash, the default.
    pub size: usize,
    pub start: fn() -> Box<dyn Hasher>,
    /// An extendable hash has none.
    pub keyed: Option<&'static dyn Keyed>,
}

const fn fixed<D>(size: usize, names: &'static str) -> Algorithm
where
    D: Digest + FixedOutput + BlockSizeUser + Clone + Send + Sync + 'static,
{
    Algorithm { names, size, start: || Box::new(Fixed(D::new())), keyed: Some(&KeyedWith::<D>(PhantomData)) }
}

const fn extendable<D>(size: usize, names: &'static str) -> Algorithm
where
    D: ExtendableOutput + Update + Default + Clone + Send + 'static,
{
    Algorithm { names, size, start: || Box::new(Extendable(D::default())), keyed: None }
}

/// JS names an algorithm by its position here.
pub static ALGORITHMS: [Algorithm; 18] = [
    fixed::<sha2::Sha256>(32, "sha256 sha-256 sha2-256 RSA-SHA256 sha256WithRSAEncryption"),
    fixed::<sha1::Sha1>(20, "sha1 sha-1 ssl3-sha1 RSA-SHA1 RSA-SHA1-2 sha1WithRSAEncryption"),
    fixed::<md5::Md5>(16, "md5 ssl3-md5 RSA-MD5 md5WithRSAEncryption"),
    Algorithm {
        start: || Box::new(Context::new(&SHA512)),
        ..fixed::<sha2::Sha512>(64, "sha512 sha-512 sha2-512 RSA-SHA512 sha512WithRSAEncryption")
    },
    Algorithm {
        start: || Box::new(Context::new(&SHA384)),
        ..fixed::<sha2::Sha384>(48, "sha384 sha-384 sha2-384 RSA-SHA384 sha384WithRSAEncryption")
    },
    fixed::<sha2::Sha224>(28, "sha224 sha-224 sha2-224 RSA-SHA224 sha224WithRSAEncryption"),
    fixed::<sha2::Sha512_224>(28, "sha512-224 sha-512/224 sha2-512/224 RSA-SHA512/224 sha512-224WithRSAEncryption"),
    fixed::<sha2::Sha512_256>(32, "sha512-256 sha-512/256 sha2-512/256 RSA-SHA512/256 sha512-256WithRSAEncryption"),
    fixed::<sha3::Sha3_224>(28, "sha3-224 RSA-SHA3-224 id-rsassa-pkcs1-v1_5-with-sha3-224"),
    fixed::<sha3::Sha3_256>(32, "sha3-256 RSA-SHA3-256 id-rsassa-pkcs1-v1_5-with-sha3-256"),
    fixed::<sha3::Sha3_384>(48, "sha3-384 RSA-SHA3-384 id-rsassa-pkcs1-v1_5-with-sha3-384"),
    fixed::<sha3::Sha3_512>(64, "sha3-512 RSA-SHA3-512 id-rsassa-pkcs1-v1_5-with-sha3-512"),
    fixed::<sha3::Keccak256>(32, "keccak-256"),
    fixed::<ripemd::Ripemd160>(20, "ripemd160 ripemd ripemd-160 rmd160 RSA-RIPEMD160 ripemd160WithRSA"),
    fixed::<blake2::Blake2b512>(64, "blake2b512 blake2b-512"),
    fixed::<blake2::Blake2s256>(32, "blake2s256 blake2s-256"),
    extendable::<shake::Shake128>(16, "shake128 shake-128"),
    extendable::<shake::Shake256>(32, "shake256 shake-256"),
];

impl Algorithm {
    /// The position in [`ALGORITHMS`] of the one with this name, in any case.
    pub fn position(name: &str) -> Option<usize> {
        ALGORITHMS.iter().position(|algorithm| algorithm.names().any(|known| known.eq_ignore_ascii_case(name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(' ')
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::position(name).map(|at| &ALGORITHMS[at])
    }

    /// The HMAC, unless the hash is extendable.
    pub fn mac(&self, key: &[u8], data: &[u8]) -> Option<Vec<u8>> {
        let (mut hmac, mut mac) = (self.keyed?.hmac(key), vec![0; self.size]);
        hmac.update(data);
        hmac.finish(&mut mac);
        Some(mac)
    }

    pub fn digest(&self, data: &[u8]) -> Vec<u8> {
        let mut hasher = (self.start)();
        let mut output = vec![0; self.size];
        hasher.update(data);
        hasher.finish(&mut output);
        output
    }
}
