// What joins a MessagePort or a BroadcastChannel to its end of a channel.

const natives = native('messaging');
const { adoptPorts, hiddenPorts, mayBePlain, pack, unpack } = require('runtime/messaging/clone');

class Link {
  isOpen = true;
  /** The same for all ends of a channel, in pages, where a post looks for the others. Set it before receiving. */
  channel = null;

  /** `receiver` has `message(data, ports)`, `messageError(error)` and `close()`. */
  constructor(handle, receiver) {
    this.handle = handle;
    this.receiver = receiver;
    this.send = (body, recipes, handles) => natives.post(handle, body, recipes, handles);
    natives.attach(
      handle,
      (body, recipes, handles) => this.#deliver(body, recipes, handles),
      () => {
        this.isOpen = false;
        receiver.close();
      },
    );
  }

  post(value, transfers) {
    if (!(mayBePlain(transfers) && natives.postPlain(this.handle, value))) pack(value, transfers, this.send);
  }

  /** `{ message }`, or undefined if none waits. */
  take() {
    const waiting = natives.receive(this.handle);
    return waiting && { message: unpack(waiting[0], waiting[1], adoptPorts(waiting[2])) };
  }

  /** Delivers all that waits, at once. With `mayWait`, a steered run still decides when another thread is heard. */
  drain(mayWait = false) {
    const next = () => natives.receive(this.handle, mayWait);
    for (let waiting = next(); waiting; waiting = next()) this.#deliver(...waiting);
  }

  setReceiving(isReceiving) {
    natives.setReceiving(this.handle, isReceiving);
  }

  /** With no argument it only tells. */
  setReferenced(isReferenced) {
    return natives.setReferenced(this.handle, isReferenced);
  }

  /** With `afterBatch`, a close by a message's listener lets the messages behind it arrive. */
  close(afterBatch = false) {
    natives.close(this.giveUp(), afterBatch);
  }

  giveUp() {
    this.isOpen = false;
    return this.handle;
  }

  #deliver(body, recipes, handles) {
    const ports = adoptPorts(handles);
    let data;
    try {
      data = unpack(body, recipes, ports);
    } catch (error) {
      this.receiver.messageError(error);
      return;
    }
    this.receiver.message(data, recipes === undefined ? ports : ports.filter((port) => !hiddenPorts.has(port)));
  }
}

module.exports = { Link };
