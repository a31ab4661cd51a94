//! Ciphers as JS sees them.

use std::cell::RefCell;
use std::rc::Rc;

use crate::{Data, Job, Lane};
use gyre_engine::{Binding, Buffer, Bytes, Cx, Function, Result, Weighed, binding};

use super::{Cipher, Direction};
use crate::crypto::BRIEF_BYTES;
use crate::crypto::failure::Failure;

pub const BINDING: Binding =
    binding!("cipher", [start_cipher, set_padding, associate_data, update_cipher, finish_cipher, run_later]);

/// Empty once finished.
type Slot = RefCell<Option<Box<dyn Cipher>>>;
type Handle = Rc<Slot>;

/// About what a key schedule and an authenticator take.
const STATE_BYTES: usize = 1024;

fn with_cipher<T>(handle: &Handle, action: impl FnOnce(&mut dyn Cipher) -> T) -> Result<T> {
    Ok(action(handle.borrow_mut().as_deref_mut().ok_or(Failure::Other)?))
}

fn start_cipher(cx: &mut Cx, mode: String, is_decipher: bool, key: Bytes, iv: Bytes) -> Result<Weighed<Slot>> {
    let direction = if is_decipher { Direction::Decrypt } else { Direction::Encrypt };
    Ok(Weighed(Rc::new(Some(super::start(&mode, direction, key.get(cx), iv.get(cx))?).into()), STATE_BYTES))
}

/// A whole message on the pool. Gives the output, and then its last block or the whole tag.
#[allow(clippy::too_many_arguments)]
fn run_later(
    cx: &mut Cx,
    mode: String,
    is_decipher: bool,
    key: Data,
    iv: Data,
    associated: Data,
    input: Data,
    expected_tag: Data,
    callback: Function,
) -> Result<()> {
    let direction = if is_decipher { Direction::Decrypt } else { Direction::Encrypt };
    let [key, iv, associated, input] = [key.to_vec(cx)?, iv.to_vec(cx)?, associated.to_vec(cx)?, input.to_vec(cx)?];
    let expected_tag = expected_tag.to_vec(cx)?;
    let is_brief = iv.len() + associated.len() + input.len() <= BRIEF_BYTES;
    Job::new(cx, Lane::Cpu, "crypto.subtle.encrypt", callback).run(cx, is_brief, move || {
        if mode == "kw" {
            return Ok((super::wrap_key(direction, &key, &input)?, Vec::new()));
        }
        let mut cipher = super::start(&mode, direction, &key, &iv)?;
        cipher.associate(&associated);
        Ok((cipher.update(&input)?, cipher.finish(&expected_tag)?))
    })
}

fn set_padding(_: &mut Cx, handle: Handle, is_padded: bool) -> Result<()> {
    with_cipher(&handle, |cipher| cipher.set_padding(is_padded))
}

fn associate_data(cx: &mut Cx, handle: Handle, data: Data) -> Result<bool> {
    with_cipher(&handle, |cipher| cipher.associate(&data.get(cx)))
}

fn update_cipher(cx: &mut Cx, handle: Handle, input: Data) -> Result<Buffer<Vec<u8>>> {
    Ok(Buffer(with_cipher(&handle, |cipher| cipher.update(&input.get(cx)))??))
}

fn finish_cipher(cx: &mut Cx, handle: Handle, expected_tag: Data) -> Result<Buffer<Vec<u8>>> {
    Ok(Buffer(handle.take().ok_or(Failure::Other)?.finish(&expected_tag.get(cx))?))
}
