const fs = require('node:fs');

for (const open of [fs.openAsBlob, fs.openAsBlobSync]) {
  for (const path of ['no-such-file', 'blob-of-missing-file.js/below']) {
    try {
      open(path);
    } catch (error) {
      console.log(error.name, error.code, error.syscall, error.path);
    }
  }
}
