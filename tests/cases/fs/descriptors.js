const { failure, inEachForm } = require('./fixtures/sandbox');

inEachForm(
  async (fs) => {
    const fd = await fs.open('file', 'w+');
    console.log(
      await fs.write(fd, 'abcdef'),
      await fs.write(fd, Buffer.from('XYZ'), 1, 2, 0),
      await fs.write(fd, '21', 2, 'hex'),
    );
    console.log(await fs.writev(fd, [Buffer.from('g'), Buffer.from('hi')]));
    console.log(
      await fs.read(fd, Buffer.alloc(4), 1, 3, 0n),
      await fs.read(fd, Buffer.alloc(4), { position: 7 }),
      await fs.read(fd, Buffer.alloc(1)),
    );
    console.log(await fs.readv(fd, [Buffer.alloc(2), Buffer.alloc(9)], 0));
    await fs.ftruncate(fd, 2);
    await fs.fchmod(fd, 0o600);
    await fs.futimes(fd, 1, 2);
    await fs.fsync(fd);
    const { size, mode, mtimeMs } = await fs.fstat(fd);
    console.log(size, mode.toString(8), mtimeMs);
    console.log(await failure(fs.read(fd, Buffer.alloc(2), 1, 2, 0)));
    console.log(await failure(fs.write(fd, {})));
    await fs.close(fd);
    console.log(await failure(fs.fstat(1_000_000)));
    console.log(await failure(fs.close(-1)));
    console.log(await failure(fs.open('file', 'q')));
  },
  ['sync', 'callback'],
);
