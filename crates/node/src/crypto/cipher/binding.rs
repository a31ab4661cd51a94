//! Ciphers as JS sees them.

use std::cell::RefCell;
use std::rc::Rc;

use gyre_engine::{ArrayBuffer, Binding, Bytes, Cx, Result, binding};
use gyre_runtime::Data;

use super::{Cipher, Direction};
use crate::crypto::failure::Failure;

pub const BINDING: Binding =
    binding!("cipher", [start_cipher, set_padding, associate_data, update_cipher, finish_cipher]);

/// Empty once finished.
type Handle = Rc<RefCell<Option<Box<dyn Cipher>>>>;

fn with_cipher<T>(handle: &Handle, action: impl FnOnce(&mut dyn Cipher) -> T) -> Result<T> {
    Ok(action(handle.borrow_mut().as_deref_mut().ok_or(Failure::Other)?))
}

fn start_cipher(cx: &mut Cx, mode: String, is_decipher: bool, key: Bytes, iv: Bytes) -> Result<Handle> {
    let direction = if is_decipher { Direction::Decrypt } else { Direction::Encrypt };
    Ok(Rc::new(Some(super::start(&mode, direction, key.get(cx), iv.get(cx))?).into()))
}

fn set_padding(_: &mut Cx, handle: Handle, is_padded: bool) -> Result<()> {
    with_cipher(&handle, |cipher| cipher.set_padding(is_padded))
}

fn associate_data(cx: &mut Cx, handle: Handle, data: Data) -> Result<bool> {
    with_cipher(&handle, |cipher| cipher.associate(&data.get(cx)))
}

fn update_cipher(cx: &mut Cx, handle: Handle, input: Data) -> Result<ArrayBuffer<Vec<u8>>> {
    Ok(ArrayBuffer(with_cipher(&handle, |cipher| cipher.update(&input.get(cx)))??))
}

fn finish_cipher(_: &mut Cx, handle: Handle) -> Result<ArrayBuffer<Vec<u8>>> {
    Ok(ArrayBuffer(handle.take().ok_or(Failure::Other)?.finish()?))
}
