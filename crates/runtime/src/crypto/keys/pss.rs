//! The limits that an RSA-PSS key may carry: `RSASSA-PSS-params` (RFC 8017, appendix A.2.3).

use yasna::{Tag, construct_der};

use super::der::{Algorithm, read_sequence};
use crate::crypto::failure::{Failure, Result};

const MGF1: &[u64] = &[1, 2, 840, 113549, 1, 1, 8];
const DEFAULT_HASH: &str = "sha1";
const DEFAULT_SALT: u32 = 20;

pub struct Limits {
    pub hash: &'static str,
    pub mask_hash: &'static str,
    pub shortest_salt: u32,
}

impl Limits {
    /// `None` for a key without limits.
    pub fn read(parameters: &[u8]) -> Result<Option<Self>> {
        if parameters.is_empty() {
            return Ok(None);
        }
        let (hash, mask, salt) = read_sequence(parameters, |fields| {
            let hash = fields.read_optional(|field| field.read_tagged(Tag::context(0), Algorithm::read))?;
            let mask = fields.read_optional(|field| field.read_tagged(Tag::context(1), Algorithm::read))?;
            Ok((hash, mask, fields.read_optional(|field| field.read_tagged(Tag::context(2), |salt| salt.read_u32()))?))
        })?;
        if mask.as_ref().is_some_and(|mask| mask.oid.components() != MGF1) {
            return Err(Failure::InvalidKey);
        }
        let mask_hash = mask.map(|mask| yasna::parse_der(&mask.parameters, Algorithm::read)).transpose()?;
        let name = |hash: Option<Algorithm>| hash.map_or(Ok(DEFAULT_HASH), |hash| hash.hash_name());
        Ok(Some(Self { hash: name(hash)?, mask_hash: name(mask_hash)?, shortest_salt: salt.unwrap_or(DEFAULT_SALT) }))
    }

    /// DER leaves out a field that has its default value.
    pub fn write(&self) -> Result<Vec<u8>> {
        let (hash, mask_hash) = (Algorithm::of_hash(self.hash)?, Algorithm::of_hash(self.mask_hash)?);
        let mask = Algorithm::new(MGF1, construct_der(|writer| mask_hash.write(writer)));
        Ok(construct_der(|writer| {
            writer.write_sequence(|fields| {
                if self.hash != DEFAULT_HASH {
                    fields.next().write_tagged(Tag::context(0), |inner| hash.write(inner));
                }
                if self.mask_hash != DEFAULT_HASH {
                    fields.next().write_tagged(Tag::context(1), |inner| mask.write(inner));
                }
                if self.shortest_salt != DEFAULT_SALT {
                    fields.next().write_tagged(Tag::context(2), |inner| inner.write_u32(self.shortest_salt));
                }
            });
        }))
    }
}
