// The wait of a server's connection between requests.
//
// To a program this is `socket.setTimeout(duration)` after each response and `socket.setTimeout(0)` at the next
// request. Doing that would make and cancel a timer per request (http-hello), so a Deadline stands in for as long as
// the socket has no timeout of its own.

const { Socket } = require('node/net');
const { Deadline } = require('runtime/http/deadline');

const builtInSetTimeout = Socket.prototype.setTimeout;

class KeepAliveWait {
  constructor(socket) {
    this.socket = socket;
    /** Zero unless waiting. */
    this.duration = 0;
    this.usesSocketTimer = false;
    this.deadline = new Deadline(() => {
      if (socket.timeout === this.duration) socket.emit('timeout');
    });
  }

  start(duration) {
    const { socket } = this;
    if (typeof socket.setTimeout !== 'function') return;
    this.duration = duration;
    this.usesSocketTimer = socket.setTimeout !== builtInSetTimeout || socket.timeout > 0;
    if (this.usesSocketTimer) socket.setTimeout(duration);
    else {
      socket.timeout = duration;
      this.deadline.set(duration);
    }
  }

  /** Bytes have arrived, but no new head. */
  extend() {
    if (this.duration !== 0 && !this.usesSocketTimer) this.deadline.set(this.duration);
  }

  /** A request has arrived, and is given `serverTimeout`. */
  stop(serverTimeout) {
    if (this.duration === 0) return;
    const { socket } = this;
    if (this.usesSocketTimer || serverTimeout || socket.timeout !== this.duration)
      socket.setTimeout(serverTimeout || 0);
    else socket.timeout = 0;
    this.duration = 0;
    this.deadline.clear();
  }

  dispose() {
    this.duration = 0;
    this.deadline.dispose();
  }
}

module.exports = { KeepAliveWait };
