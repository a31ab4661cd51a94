// Sessions for clients to resume. rustls cannot put one into bytes, so the Buffer that a program holds only names
// tickets that are kept here. One that is unknown, as from another process, leads to a full handshake.

const { Buffer } = require('node/buffer');

const MAX_SESSIONS = 1000;

const prefix = `gyre session ${process.pid} ${native('clock').timeOrigin()} `;
const ticketsByName = new Map();
let count = 0;

function nameSession(tickets) {
  const name = prefix + ++count;
  ticketsByName.set(name, tickets);
  ticketsByName.delete(prefix + (count - MAX_SESSIONS));
  return Buffer.from(name);
}

const ticketsOf = (session) => ticketsByName.get(Buffer.from(session).toString());

module.exports = { nameSession, ticketsOf };
