// Worker, as its parent sees it: https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
// Each message on the link is `[kind, payload]`, except the first to the worker, which says what to run.

const { EventTarget, defineEventHandlers, fire, fireEvent } = require('browser/events/target');
const { SOURCE, queueTask } = require('browser/loop');
const { isInFolder } = require('browser/net/folder');
const { readAtOnce } = require('browser/net/resource');
const realm = require('browser/realm');
const { checkChoice, domError, requireArguments } = require('browser/realm/idl');
const { defineInterface } = require('runtime/interface');
const { transferListOf } = require('runtime/messaging/clone');
const { createMessageEvent } = require('runtime/messaging/event');
const { Link } = require('runtime/messaging/link');

const natives = native('page_worker');

/** An error that the worker did not handle goes to this object, and then to the parent's global. */
function reportError(worker, [message, frames]) {
  const [, filename = '', lineno = 0, colno = 0] = frames[0] ?? [];
  if (fire(worker, 'error', { message, filename, lineno, colno, error: null, cancelable: true }, 'ErrorEvent')) {
    require('browser/realm/errors').report(message, frames, null);
  }
}

/** Makes `target` the receiver of the messages on the channel `handle`. */
function linkTo(target, handle) {
  return new Link(handle, {
    message([kind, payload], ports) {
      if (kind === 'message') fireEvent(target, createMessageEvent('message', payload, ports));
      else if (kind === 'error') reportError(target, payload);
      else fire(target, 'error');
    },
    messageError: () => fireEvent(target, createMessageEvent('messageerror', null, [])),
  });
}

class Worker extends EventTarget {
  #link;
  #id = null;

  constructor(script, options = undefined) {
    requireArguments(arguments.length, 1);
    super();
    const url = require('runtime/url').URL.parse(`${script}`, realm.baseUrl())?.href;
    const type = checkChoice(options?.type ?? 'classic', ['classic', 'module']);
    if (url === undefined) throw domError('SyntaxError', `'${script}' is not a valid URL.`);
    if (!isInFolder(url) && !/^(blob|data):/.test(url))
      throw domError('SecurityError', `The script at '${url}' is of another origin.`);
    const [ours, theirs] = native('messaging').channel();
    const resource = readAtOnce(url);
    this.#link = linkTo(this, ours);
    if (resource === null) {
      queueTask(SOURCE.dom, () => fire(this, 'error'));
      return;
    }
    this.#link.post({
      url,
      type,
      name: `${options?.name ?? ''}`,
      source: require('browser/net/bytes').decodeText(resource.bytes),
    });
    this.#id = natives.start(theirs);
    this.#link.setReceiving(true);
    if (realm.first !== realm) realm.cleanups.add(() => this.terminate());
  }

  postMessage(message, options = undefined) {
    requireArguments(arguments.length, 1);
    this.#link.post(['message', message], transferListOf(options));
  }

  terminate() {
    this.#link.close();
    if (this.#id !== null) natives.terminate(this.#id);
  }
}
defineEventHandlers(Worker.prototype, 'error message messageerror');
defineInterface(Worker);

module.exports = { Worker, linkTo };
