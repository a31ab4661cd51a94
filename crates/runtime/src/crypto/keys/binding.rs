//! Asymmetric keys as JS sees them.

use std::rc::Rc;
use std::sync::Arc;

use crate::Data;
use crate::crypto::HashId;
use gyre_engine::{ArrayBuffer, Binding, Bytes, Cx, FromJs, Function, IntoJs, Result, Value, binding};
use gyre_sys::crypto::Operation;

use super::encryption::{self, Padding};
use super::signature::{self, Scheme, Signed};
use super::{Key, Kind, certificate, der, passphrase, pkcs12, pss};
use crate::crypto::{now_or_later, slowly_now_or_later};

pub const BINDING: Binding = binding!(
    "keys",
    [
        from_der,
        from_raw,
        from_rsa_integers,
        generate,
        public_part,
        to_der,
        to_encrypted_der,
        to_raw,
        rsa_integers,
        kind_of,
        is_private,
        sizes,
        pss_limits,
        read_pkcs12,
        are_equal,
        sign,
        verify,
        rsa_transform,
        shared_secret,
        certificate_algorithm,
        is_signed_by,
        may_be_issued_by,
    ]
);

/// A key that JS holds and that pool jobs can share.
struct Handle(Arc<Key>);

type Output = ArrayBuffer<Vec<u8>>;

impl From<Key> for Handle {
    fn from(key: Key) -> Self {
        Self(key.into())
    }
}

impl IntoJs for Handle {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        Rc::new(self).into_js(cx)
    }
}

impl<'s> FromJs<'s> for Handle {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        Rc::<Self>::from_js(cx, value).map(|held| Self(held.0.clone()))
    }
}

impl<'s> FromJs<'s> for Kind {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        Ok(Self::named(&String::from_js(cx, value)?)?)
    }
}

/// An array of the hash, the padding, the salt's length, and whether ECDSA signatures have a fixed length.
impl<'s> FromJs<'s> for Scheme {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        let (hash, rsa_padding, salt_length, is_fixed_length): (Option<HashId>, _, _, _) = FromJs::from_js(cx, value)?;
        Ok(Self { hash: hash.map(|hash| hash.0.name()), rsa_padding, salt_length, is_fixed_length })
    }
}

/// An array of the mode, and for OAEP the hash and the label.
impl<'s> FromJs<'s> for Padding {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        let (mode, hash, label): (_, HashId, Data) = FromJs::from_js(cx, value)?;
        Ok(Self { mode, oaep_hash: hash.0.name(), oaep_label: label.to_vec(cx)? })
    }
}

fn from_der(cx: &mut Cx, structure: String, bytes: Bytes, passphrase: Option<Bytes>) -> Result<Handle> {
    Ok(der::read(&structure, bytes.get(cx), passphrase.map(|passphrase| passphrase.get(cx)))?.into())
}

fn from_raw(cx: &mut Cx, kind: Kind, is_private: bool, bytes: Bytes) -> Result<Handle> {
    let read = if is_private { Key::from_private } else { Key::from_public };
    Ok(read(kind, Vec::new(), bytes.get(cx))?.into())
}

/// The fields of a PKCS #1 key, without the version that a private one starts with.
fn from_rsa_integers(cx: &mut Cx, integers: Vec<Bytes>) -> Result<Handle> {
    let version = (integers.len() > 2).then(Vec::new);
    let integers: Vec<_> = version.into_iter().chain(integers.iter().map(|bytes| bytes.get(cx).to_vec())).collect();
    Ok(der::read("pkcs1", &der::write_integers(&integers), None)?.into())
}

fn rsa_integers(_: &mut Cx, key: Handle, is_private: bool) -> Result<Vec<Output>> {
    let integers = der::read_integers(if is_private { key.0.private()? } else { &key.0.public })?;
    Ok(integers.into_iter().skip(is_private.into()).map(ArrayBuffer).collect())
}

/// `limits` are for an RSA-PSS key: its hash, its mask's hash and its shortest salt.
fn generate<'s>(
    cx: &mut Cx<'s>,
    kind: Kind,
    bits: u32,
    detail: u32,
    limits: Option<(HashId, HashId, u32)>,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    // Only RSA and DSA have a size in bits, and 2048 of them take about 50 ms.
    let duration = std::time::Duration::from_micros(25) * bits;
    slowly_now_or_later(cx, "crypto.generateKeyPair", duration, callback, move || {
        let mut key = Key::generate(kind, bits, detail)?;
        if let Some((hash, mask, shortest_salt)) = limits {
            key.parameters = pss::Limits { hash: hash.0.name(), mask_hash: mask.0.name(), shortest_salt }.write()?;
        }
        Ok(Handle::from(key))
    })
}

fn pss_limits(_: &mut Cx, key: Handle) -> Result<Option<(&'static str, &'static str, u32)>> {
    Ok(pss::Limits::read(&key.0.parameters)?.map(|limits| (limits.hash, limits.mask_hash, limits.shortest_salt)))
}

fn read_pkcs12(cx: &mut Cx, file: Bytes, passphrase: Data) -> Result<(Option<Handle>, Vec<Output>)> {
    let (key, certificates) = pkcs12::read(file.get(cx), &passphrase.get(cx))?;
    Ok((key.map(Handle::from), certificates.into_iter().map(ArrayBuffer).collect()))
}

fn public_part(_: &mut Cx, key: Handle) -> Result<Handle> {
    Ok(key.0.public_part().into())
}

fn to_der(_: &mut Cx, structure: String, key: Handle) -> Result<Output> {
    Ok(ArrayBuffer(der::write(&structure, &key.0)?))
}

fn to_encrypted_der(cx: &mut Cx, key: Handle, passphrase: Bytes, aes_key_length: usize) -> Result<Output> {
    Ok(ArrayBuffer(passphrase::encrypt(&key.0, passphrase.get(cx), aes_key_length)?))
}

fn to_raw(_: &mut Cx, key: Handle, is_private: bool) -> Result<Output> {
    Ok(ArrayBuffer(if is_private { key.0.private()? } else { &key.0.public }.to_vec()))
}

fn kind_of(_: &mut Cx, key: Handle) -> Result<&'static str> {
    Ok(key.0.kind.name())
}

fn is_private(_: &mut Cx, key: Handle) -> Result<bool> {
    Ok(key.0.private.is_some())
}

fn sizes(_: &mut Cx, key: Handle) -> Result<Vec<usize>> {
    Ok(key.0.sizes()?)
}

/// The public part decides the private one, so no secret is compared.
fn are_equal(_: &mut Cx, first: Handle, second: Handle) -> Result<bool> {
    Ok(first.0.kind == second.0.kind && first.0.parameters == second.0.parameters && first.0.public == second.0.public)
}

fn signed(data: &[u8], is_digest: bool) -> Signed<'_> {
    if is_digest { Signed::Digest(data) } else { Signed::Message(data) }
}

fn sign<'s>(
    cx: &mut Cx<'s>,
    key: Handle,
    scheme: Scheme,
    data: Data,
    is_digest: bool,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    let data = data.to_vec(cx)?;
    let work = move || Ok(ArrayBuffer(signature::sign(&key.0, scheme, signed(&data, is_digest))?));
    now_or_later(cx, "crypto.sign", callback, work)
}

fn verify<'s>(
    cx: &mut Cx<'s>,
    key: Handle,
    scheme: Scheme,
    data: Data,
    is_digest: bool,
    signature: Data,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    let (data, signature) = (data.to_vec(cx)?, signature.to_vec(cx)?);
    let work = move || Ok(signature::verify(&key.0, scheme, signed(&data, is_digest), &signature)?);
    now_or_later(cx, "crypto.verify", callback, work)
}

fn rsa_transform<'s>(
    cx: &mut Cx<'s>,
    key: Handle,
    uses_private: bool,
    encrypts: bool,
    padding: Padding,
    input: Data,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    let operation = match (uses_private, encrypts) {
        (false, true) => Operation::Encrypt,
        (true, false) => Operation::Decrypt,
        (true, true) => Operation::Sign,
        (false, false) => Operation::Recover,
    };
    let input = input.to_vec(cx)?;
    let work = move || Ok(ArrayBuffer(encryption::transform(&key.0, operation, &padding, &input)?));
    now_or_later(cx, "crypto.subtle.encrypt", callback, work)
}

fn shared_secret<'s>(cx: &mut Cx<'s>, ours: Handle, theirs: Handle, callback: Option<Function>) -> Result<Value<'s>> {
    let work = move || Ok(ArrayBuffer(ours.0.shared_secret(&theirs.0)?));
    now_or_later(cx, "crypto.diffieHellman", callback, work)
}

fn certificate_algorithm(cx: &mut Cx, der: Bytes) -> Result<(String, Option<&'static str>)> {
    Ok(certificate::signature_algorithm(der.get(cx))?)
}

fn is_signed_by(cx: &mut Cx, der: Bytes, key: Handle) -> Result<bool> {
    Ok(certificate::is_signed_by(der.get(cx), &key.0)?)
}

fn may_be_issued_by(cx: &mut Cx, der: Bytes, issuer: Bytes) -> Result<bool> {
    Ok(certificate::may_be_issued_by(der.get(cx), issuer.get(cx))?)
}
