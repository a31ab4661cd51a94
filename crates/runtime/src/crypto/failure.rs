//! Why an operation failed. Programs match on OpenSSL's codes and wording, so those are kept.

use crate::call_export;
use aws_lc_rs::error::Unspecified;
use gyre_engine::{Cx, Throwable, Value};
use gyre_sys::crypto::Refusal;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    BadDecrypt,
    WrongFinalBlockLength,
    InvalidKey,
    MissingPassphrase,
    WrongKeyType,
    MismatchingCurves,
    InvalidDigest,
    IllegalPadding,
    DataTooLarge,
    OaepDecoding,
    InvalidExponent,
    DigestNotAllowed,
    SaltTooSmall,
    MacMismatch,
    OutOfMemory,
    /// The library gave no reason, or JS let through what it should have checked.
    Other,
    /// Names something that Node can do and gyre cannot.
    NotImplemented(String),
}

impl Failure {
    fn code_and_message(&self) -> (&'static str, &str) {
        match self {
            Self::BadDecrypt => ("ERR_OSSL_BAD_DECRYPT", "error:1C800064:Provider routines::bad decrypt"),
            Self::WrongFinalBlockLength => {
                ("ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH", "error:1C80006B:Provider routines::wrong final block length")
            }
            Self::InvalidKey => ("ERR_OSSL_UNSUPPORTED", "error:1E08010C:DECODER routines::unsupported"),
            Self::MissingPassphrase => ("ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key"),
            Self::WrongKeyType => (
                "ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE",
                "error:03000096:digital envelope routines::operation not supported for this keytype",
            ),
            Self::MismatchingCurves => (
                "ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS",
                "error:1C8000CB:Provider routines::mismatching domain parameters",
            ),
            Self::InvalidDigest => ("ERR_OSSL_INVALID_DIGEST", "error:1C80007A:Provider routines::invalid digest"),
            Self::IllegalPadding => (
                "ERR_OSSL_ILLEGAL_OR_UNSUPPORTED_PADDING_MODE",
                "error:1C8000A5:Provider routines::illegal or unsupported padding mode",
            ),
            Self::DataTooLarge => {
                ("ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE", "error:0200006E:rsa routines::data too large for key size")
            }
            Self::OaepDecoding => {
                ("ERR_OSSL_RSA_OAEP_DECODING_ERROR", "error:02000079:rsa routines::oaep decoding error")
            }
            Self::InvalidExponent => {
                ("ERR_OSSL_RSA_PUB_EXPONENT_OUT_OF_RANGE", "error:020000B2:rsa routines::pub exponent out of range")
            }
            Self::DigestNotAllowed => {
                ("ERR_OSSL_DIGEST_NOT_ALLOWED", "error:1C8000AE:Provider routines::digest not allowed")
            }
            Self::SaltTooSmall => {
                ("ERR_OSSL_PSS_SALTLEN_TOO_SMALL", "error:1C8000AC:Provider routines::pss saltlen too small")
            }
            Self::MacMismatch => ("ERR_CRYPTO_OPERATION_FAILED", "mac verify failure"),
            Self::OutOfMemory => ("ERR_MEMORY_ALLOCATION_FAILED", "Failed to allocate memory"),
            Self::Other => ("ERR_CRYPTO_OPERATION_FAILED", "Operation failed"),
            Self::NotImplemented(feature) => ("ERR_GYRE_NOT_IMPLEMENTED", feature),
        }
    }
}

impl Throwable for Failure {
    fn to_value<'s>(&self, cx: &mut Cx<'s>) -> gyre_engine::Result<Value<'s>> {
        call_export(cx, "runtime/crypto/failure", "nativeFailure", self.code_and_message())
    }
}

impl From<Unspecified> for Failure {
    fn from(_: Unspecified) -> Self {
        Self::Other
    }
}

impl From<Refusal> for Failure {
    fn from(Refusal(reason): Refusal) -> Self {
        match reason.as_str() {
            "DATA_TOO_LARGE_FOR_KEY_SIZE" | "DIGEST_TOO_BIG_FOR_RSA_KEY" | "KEY_SIZE_TOO_SMALL" => Self::DataTooLarge,
            "INVALID_DIGEST_TYPE" | "UNKNOWN_ALGORITHM_TYPE" => {
                Self::NotImplemented("This hash with an RSA key".into())
            }
            "OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE" => Self::WrongKeyType,
            _ => Self::Other,
        }
    }
}

impl From<yasna::ASN1Error> for Failure {
    fn from(_: yasna::ASN1Error) -> Self {
        Self::InvalidKey
    }
}

impl From<std::collections::TryReserveError> for Failure {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
