// `runtime/messaging/link` for pages, where each message is a task that takes its turn among the others.

const { SOURCE, queueTask } = require('browser/loop');
const { hooks, transferablePorts } = require('runtime/messaging/clone');
const { Link: DirectLink } = require('runtime/messaging/link');

/** By `channel`, the links that have been started. Two threads may pick the same number, which costs only a poll. */
const receiving = new Map();
let channels = 0;

function forget(link) {
  const links = receiving.get(link.channel);
  if (links?.delete(link) && links.size === 0) receiving.delete(link.channel);
}

function rejoin(pairs) {
  for (const [port, channel] of pairs) transferablePorts.get(port).channel = channel;
}

// A port that is transferred gets a new link, which must find the same other end.
hooks.recipeForPorts = (ports) => [
  'browser/loop/links',
  'rejoin',
  ports.map((port) => [port, transferablePorts.get(port).channel]),
];

class Link extends DirectLink {
  constructor(handle, receiver) {
    const later = (steps) => queueTask(SOURCE.portMessage, () => this.isGivenUp || steps());
    super(handle, {
      message: (data, ports) => later(() => receiver.message(data, ports)),
      messageError: (error) => later(() => receiver.messageError(error)),
      close: () => forget(this),
    });
    this.isGivenUp = false;
    this.channel = ++channels;
  }

  /** A message to this thread joins the queue at once, so it keeps its place among timers and other messages. */
  post(value, transfers) {
    super.post(value, transfers);
    for (const link of receiving.get(this.channel) ?? []) if (link !== this) link.drain(true);
  }

  setReceiving(isReceiving) {
    super.setReceiving(isReceiving);
    if (!isReceiving || !this.isOpen) return;
    receiving.set(this.channel, (receiving.get(this.channel) ?? new Set()).add(this));
    this.drain(true);
  }

  giveUp() {
    this.isGivenUp = true;
    forget(this);
    return super.giveUp();
  }
}

module.exports = { Link, rejoin };
