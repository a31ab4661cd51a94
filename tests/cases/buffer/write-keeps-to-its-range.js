// A character is written whole or not at all, and no byte after it changes.
for (const [text, encoding] of [
  ['aé€🙂', 'utf8'],
  [`${'a'.repeat(37)}ééé`, 'utf8'],
  ['a🙂', 'utf16le'],
  ['YWJjZGU=', 'base64'],
  ['6162zz63', 'hex'],
]) {
  for (const room of [0, 1, 2, 3, 5, 9, 38, 48]) {
    const buffer = Buffer.alloc(50, 0xee);
    const written = buffer.write(text, 1, room, encoding);
    console.log(encoding, room, written, buffer.toString('hex').replace(/(ee)+$/, ''));
  }
}
