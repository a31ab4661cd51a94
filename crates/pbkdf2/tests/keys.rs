//! Derived keys, at every level this processor has, against published vectors and the `pbkdf2` crate.

use std::num::NonZeroU32;

use gyre_pbkdf2::{Cost, Hash, Level, Request, derive};
use hmac::EagerHash;

fn cost(hash: Hash, iterations: u32) -> Cost {
    Cost { hash, iterations: NonZeroU32::new(iterations).unwrap() }
}

/// Derives the key alone, and in as many copies as fill the widest vector.
fn check_vector(hash: Hash, password: &str, salt: &str, iterations: u32, expected: &str) {
    for level in Level::available() {
        for copies in [1, 16] {
            let request =
                |_| Request { password: password.into(), salt: salt.into(), key: vec![0; expected.len() / 2] };
            let mut requests: Vec<_> = (0..copies).map(request).collect();
            derive(level, cost(hash, iterations), &mut requests);
            for request in requests {
                let key: String = request.key.iter().map(|byte| format!("{byte:02x}")).collect();
                assert_eq!(key, expected, "{level:?}, {copies} copies");
            }
        }
    }
}

#[test]
fn rfc_6070_vectors() {
    let check = |password, salt, iterations, key| check_vector(Hash::Sha1, password, salt, iterations, key);
    check("password", "salt", 1, "0c60c80f961f0e71f3a9b524af6012062fe037a6");
    check("password", "salt", 2, "ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957");
    check("password", "salt", 4096, "4b007901b765489abead49d926f721d065a429c1");
    check(
        "passwordPASSWORDpassword",
        "saltSALTsaltSALTsaltSALTsaltSALTsalt",
        4096,
        "3d2eec4fe41c849b80c8d83662c0e44a8b291a964cf2f07038",
    );
    check("pass\0word", "sa\0lt", 4096, "56fa6aa75548099dcc37d7f03425e0c3");
}

#[test]
fn rfc_7914_vectors() {
    let key = "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc\
               49ca9cccf179b645991664b39d77ef317c71b845b1e30bd509112041d3a19783";
    check_vector(Hash::Sha256, "passwd", "salt", 1, key);
    let key = "4ddcd8f60b98be21830cee5ef22701f9641a4418d04c0414aeff08876b34ab56\
               a1d425a1225833549adb841b51c9b3176a272bdebba1d078478f62b397f33c8d";
    check_vector(Hash::Sha256, "Password", "NaCl", 80000, key);
}

/// The lengths fall on both sides of every block and digest size.
fn compare_with_library<D: EagerHash>(hash: Hash) {
    const LENGTHS: [usize; 14] = [0, 1, 19, 20, 28, 33, 48, 63, 64, 65, 128, 129, 512, 1100];
    let bytes = |length: usize, step: usize| (0..length).map(|index| (index * step + length) as u8).collect();
    let request = |number: usize| Request {
        password: bytes(LENGTHS[number], 7),
        salt: bytes(LENGTHS[(number + 5) % LENGTHS.len()], 11),
        key: bytes(LENGTHS[(number * 3) % LENGTHS.len()], 13),
    };
    for level in Level::available() {
        for iterations in [1, 2, 17] {
            for together in [1, 3, LENGTHS.len()] {
                let mut requests: Vec<_> = (0..LENGTHS.len()).map(request).collect();
                requests.chunks_mut(together).for_each(|batch| derive(level, cost(hash, iterations), batch));
                for Request { password, salt, key } in requests {
                    let mut expected = vec![0; key.len()];
                    pbkdf2::pbkdf2_hmac::<D>(&password, &salt, iterations, &mut expected);
                    assert_eq!(key, expected, "{hash:?}, {level:?}, {iterations} iterations, {together} together");
                }
            }
        }
    }
}

#[test]
fn every_hash_agrees_with_an_independent_implementation() {
    compare_with_library::<sha1::Sha1>(Hash::Sha1);
    compare_with_library::<sha2::Sha224>(Hash::Sha224);
    compare_with_library::<sha2::Sha256>(Hash::Sha256);
    compare_with_library::<sha2::Sha384>(Hash::Sha384);
    compare_with_library::<sha2::Sha512>(Hash::Sha512);
    compare_with_library::<sha2::Sha512_224>(Hash::Sha512_224);
    compare_with_library::<sha2::Sha512_256>(Hash::Sha512_256);
}
