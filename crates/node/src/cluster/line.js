// Requests and replies between a primary and a worker, as internal messages on their channel.

const COMMAND = 'NODE_CLUSTER';

class Line {
  #endpoint;
  #lastRequest = 0;
  #awaitingReply = new Map();

  /** `endpoint` is a ChildProcess or `process`. `handlers[act](message, handle)` serve what the other side asks. */
  constructor(endpoint, handlers) {
    this.#endpoint = endpoint;
    endpoint.on('internalMessage', (message, handle) => {
      if (message.cmd !== COMMAND) return;
      const onReply = this.#awaitingReply.get(message.ack);
      this.#awaitingReply.delete(message.ack);
      if (onReply) onReply(message, handle);
      else if (Object.hasOwn(handlers, message.act)) handlers[message.act](message, handle);
    });
  }

  /** Does nothing once the channel is closed, and a write that fails means that it is about to be. */
  tell(message, handle) {
    if (this.#endpoint.connected) this.#endpoint.send({ cmd: COMMAND, ...message }, handle, () => {});
  }

  ask(message, handle, onReply) {
    const seq = ++this.#lastRequest;
    this.#awaitingReply.set(seq, onReply);
    this.tell({ ...message, seq }, handle);
  }

  reply(request, answer, handle) {
    this.tell({ ...answer, ack: request.seq }, handle);
  }
}

module.exports = { Line };
