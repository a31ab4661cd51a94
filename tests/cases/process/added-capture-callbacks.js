for (const name of ['older', 'newer']) {
  process.addUncaughtExceptionCaptureCallback((error) => {
    console.log(name, 'sees', error.message);
    return error.message === name;
  });
}
process.on('uncaughtException', (error) => console.log('listener sees', error.message));
console.log(process.hasUncaughtExceptionCaptureCallback());
for (const message of ['newer', 'older', 'neither']) {
  setImmediate(() => {
    throw new Error(message);
  });
}
