//! Elliptic-curve Diffie-Hellman.

use aws_lc_rs::agreement::{self, ECDH_P256, ECDH_P384, ECDH_P521, PrivateKey, UnparsedPublicKey, X25519};
use aws_lc_rs::signature::EcdsaCurve;

use super::{Key, Kind};
use crate::crypto::failure::{Failure, Result};

pub(super) fn load(kind: Kind, private: &[u8]) -> Result<PrivateKey> {
    let algorithm = match kind {
        Kind::X25519 => &X25519,
        Kind::Ec(curve) => match curve.id {
            EcdsaCurve::P256 => &ECDH_P256,
            EcdsaCurve::P384 => &ECDH_P384,
            EcdsaCurve::P521 => &ECDH_P521,
            _ => return Err(Failure::NotImplemented(format!("Key agreement on {}", curve.name))),
        },
        Kind::Rsa | Kind::Ed25519 => return Err(Failure::WrongKeyType),
    };
    Ok(PrivateKey::from_private_key(algorithm, private)?)
}

pub fn shared_secret(ours: &Key, theirs: &Key) -> Result<Vec<u8>> {
    if ours.kind != theirs.kind {
        return Err(Failure::MismatchingCurves);
    }
    let private = load(ours.kind, ours.private()?)?;
    let public = UnparsedPublicKey::new(private.algorithm(), &theirs.public);
    agreement::agree(&private, public, Failure::Other, |secret| Ok(secret.to_vec()))
}
