// One request and its response on a pooled connection (https://fetch.spec.whatwg.org/#http-network-fetch).

const { Body, readChunk } = require('runtime/fetch/body');
const { composeHead } = require('runtime/fetch/head');
const { HeaderList } = require('runtime/fetch/headers');
const { Inflow, terminated } = require('runtime/fetch/inflow');
const { acquireConnection } = require('runtime/fetch/pool');
const { isNullBodyStatus, ResponseState } = require('runtime/fetch/response');

const { copyOfPart } = native('bytes');
const errors = () => require('runtime/fetch/errors');

function ignore() {}

class Exchange {
  /** `client` has `onResponse(state)`, and `onFailure(cause)` for when there will be none. */
  constructor(request, client) {
    this.request = request;
    this.client = client;
    this.head = composeHead(request);
    this.inflow = null;
    /** The response, from its head until the end of that read, when it is delivered. */
    this.undelivered = null;
    this.isDelivered = false;
    this.isSent = false;
    this.isReceived = false;
    this.keepsAlive = this.head.keepsAlive;
    this.keepAliveHint = null;
    /** While a streamed body is being sent: its reader, and what to call when there is room for more. */
    this.uploadReader = null;
    this.onRoom = ignore;
    this.connection = acquireConnection(request.url, this);
    if (this.connection.handle !== null) this.onConnect();
  }

  onConnect() {
    const { handle } = this.connection;
    const { body } = this.request;
    const isInMemory = body?.source instanceof Uint8Array;
    let outcome = handle.writeLatin1(this.head.text, isInMemory);
    if (isInMemory) outcome = handle.write(body.source);
    // After a failed write the server's answer, or the reason, is still there to be read.
    if (outcome < 0) this.keepsAlive = false;
    else if (body === null || isInMemory) this.isSent = true;
    else this.#upload(handle, body).catch((cause) => this.connection?.fail(cause));
  }

  async #upload(handle, body) {
    const reader = (body.isReplayable ? body.source.stream() : body.stream).getReader();
    this.uploadReader = reader;
    const { bodySize } = this.head;
    let sent = 0;
    for (;;) {
      const bytes = await readChunk(reader);
      if (this.connection === null) return;
      if (bytes === null) break;
      sent += bytes.length;
      if (bodySize !== null && sent > bodySize) throw errors().lengthMismatch();
      if (bytes.length === 0) continue;
      const outcome = bodySize === null ? writeChunk(handle, bytes) : handle.write(bytes);
      if (outcome < 0 || (outcome > 0 && (await this.#room()) < 0)) return;
      if (handle.reading) this.connection?.resume();
    }
    if (bodySize === null) handle.writeLatin1('0\r\n\r\n');
    else if (sent !== bodySize) throw errors().lengthMismatch();
    this.uploadReader = null;
    this.isSent = true;
  }

  #room() {
    return new Promise((resolve) => {
      this.onRoom = resolve;
    });
  }

  onDrain(errno) {
    this.onRoom(errno);
  }

  onHead(reader) {
    const status = reader.code;
    if (status < 100 || status === 101)
      return this.connection.fail(errors().socket(status === 101 ? 'bad upgrade' : 'bad response'));
    if (status < 200) return;
    const headers = HeaderList.of(reader.fields);
    const isHead = this.request.method === 'HEAD';
    if (isHead) reader.skipBody();
    this.keepsAlive &&= reader.keepsAlive;
    this.keepAliveHint = headers.get('keep-alive');
    this.inflow = new Inflow(this);
    const body = isHead || isNullBodyStatus(status) ? null : new Body(this.inflow);
    this.undelivered = new ResponseState(status, reader.text, headers, body);
  }

  onBody(bytes, start, end) {
    this.inflow.push(copyOfPart(bytes, start, end));
  }

  onEnd() {
    if (this.inflow === null) return;
    this.isReceived = true;
    this.connection.reader.stop();
    this.inflow.end();
  }

  onRead(isClean) {
    if (this.isReceived) {
      const { connection } = this;
      const isReusable = isClean && this.keepsAlive && this.isSent && connection.handle.writeQueueSize === 0;
      this.#detach(undefined);
      if (isReusable) connection.release(this.keepAliveHint);
      else connection.close();
    }
    const response = this.undelivered;
    if (response !== null) {
      this.undelivered = null;
      this.isDelivered = true;
      this.client.onResponse(response);
    }
  }

  onSilence() {
    this.connection.fail(this.isDelivered ? errors().bodyTimeout() : errors().headersTimeout());
  }

  onFailure(cause) {
    this.#detach(cause);
    if (this.isDelivered) this.inflow.fail(terminated(cause));
    else this.client.onFailure(cause);
  }

  pause() {
    this.connection?.pause();
  }

  resume() {
    if (this.connection?.handle.reading === false) this.connection.resume();
  }

  cancel(reason = undefined) {
    this.connection?.close();
    this.#detach(reason);
  }

  #detach(reason) {
    this.connection = null;
    this.uploadReader?.cancel(reason).catch(ignore);
    this.uploadReader = null;
  }
}

function writeChunk(handle, bytes) {
  handle.writeLatin1(`${bytes.length.toString(16)}\r\n`, true);
  handle.write(bytes, true);
  return handle.writeLatin1('\r\n');
}

module.exports = { Exchange };
