// FileReader: https://w3c.github.io/FileAPI/#APIASynch

const { EventTarget, defineEventHandlers, fire } = require('browser/events/target');
const { SOURCE, cancelTask, queueTask } = require('browser/loop');
const { bytesOfBlob, charsetOf, decodeText } = require('browser/net/bytes');
const { domError } = require('browser/realm/idl');
const { isBlob } = require('runtime/blob');
const { defineConstants, defineInterface } = require('runtime/interface');

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 };

function toBinaryString(bytes) {
  return native('encoding').decode(bytes, require('runtime/encoding/codecs').LATIN1, 0, bytes.length);
}

class FileReader extends EventTarget {
  #state = STATES.EMPTY;
  #result = null;
  #error = null;
  #task = 0;
  #total = 0;

  get readyState() {
    return this.#state;
  }

  get result() {
    return this.#result;
  }

  get error() {
    return this.#error;
  }

  readAsArrayBuffer(blob) {
    this.#read(blob, (bytes) => bytes.buffer);
  }

  readAsBinaryString(blob) {
    this.#read(blob, toBinaryString);
  }

  readAsText(blob, encoding = undefined) {
    this.#read(blob, (bytes) => decodeText(bytes, encoding === undefined ? charsetOf(blob.type) : `${encoding}`));
  }

  readAsDataURL(blob) {
    this.#read(blob, (bytes) => `data:${blob.type || 'application/octet-stream'};base64,${bytes.toBase64()}`);
  }

  abort() {
    this.#result = null;
    if (this.#state !== STATES.LOADING) return;
    cancelTask(this.#task);
    this.#error = domError('AbortError', 'The read was aborted.');
    this.#finish('abort', 0);
  }

  #read(blob, convert) {
    if (!isBlob(blob)) throw new TypeError("The argument is not of type 'Blob'");
    if (this.#state === STATES.LOADING) throw domError('InvalidStateError', 'The object is already busy reading.');
    const bytes = bytesOfBlob(blob);
    this.#state = STATES.LOADING;
    this.#result = null;
    this.#error = null;
    this.#total = bytes.length;
    const finish = () => {
      this.#result = convert(bytes);
      this.#finish('load', bytes.length);
    };
    const progress = () => {
      this.#task = queueTask(SOURCE.fileReading, finish);
      if (bytes.length > 0) this.#fire('progress', bytes.length);
    };
    const start = () => {
      this.#task = queueTask(SOURCE.fileReading, progress);
      this.#fire('loadstart', 0);
    };
    this.#task = queueTask(SOURCE.fileReading, start);
  }

  #finish(type, loaded) {
    this.#state = STATES.DONE;
    this.#fire(type, loaded);
    if (this.#state !== STATES.LOADING) this.#fire('loadend', loaded);
  }

  #fire(type, loaded) {
    fire(this, type, { lengthComputable: true, loaded, total: this.#total }, 'ProgressEvent');
  }
}
defineEventHandlers(FileReader.prototype, 'abort error load loadend loadstart progress');
defineInterface(FileReader);
defineConstants(FileReader, STATES);

module.exports = { FileReader };
