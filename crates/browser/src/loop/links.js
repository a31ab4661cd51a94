// `runtime/messaging/link` for pages, where each message is a task that takes its turn among the others.

const { SOURCE, queueTask } = require('browser/loop');
const { Link: DirectLink } = require('runtime/messaging/link');

const receiving = new Set();

class Link extends DirectLink {
  constructor(handle, receiver) {
    const later = (steps) => queueTask(SOURCE.portMessage, () => this.isGivenUp || steps());
    super(handle, {
      message: (data, ports) => later(() => receiver.message(data, ports)),
      messageError: (error) => later(() => receiver.messageError(error)),
      close: () => receiving.delete(this),
    });
    this.isGivenUp = false;
  }

  /** A message to this thread joins the queue at once, so it keeps its place among timers and other messages. */
  post(value, transfers) {
    super.post(value, transfers);
    for (const link of receiving) link.drain(true);
  }

  setReceiving(isReceiving) {
    super.setReceiving(isReceiving);
    if (!isReceiving || !this.isOpen) return;
    receiving.add(this);
    this.drain(true);
  }

  giveUp() {
    this.isGivenUp = true;
    receiving.delete(this);
    return super.giveUp();
  }
}

module.exports = { Link };
