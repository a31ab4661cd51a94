// Splitting a readable stream in two: https://streams.spec.whatwg.org/#readablestream-tee

const deferred = require('runtime/deferred');
const { countChunk, later, nothing } = require('runtime/streams/common');
const { DefaultControllerCore, ReadableCore, ReaderCore } = require('runtime/streams/readable-core');

const copyOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();

function controllerLike(original) {
  const stream = new ReadableCore();
  if (!original.isBytes) return new DefaultControllerCore(stream, { highWaterMark: 1, size: countChunk });
  const { ByteControllerCore } = require('runtime/streams/bytes-core');
  return new ByteControllerCore(stream, 0);
}

class Tee {
  #stream;
  #reader = null;
  #isReading = false;
  /** Settles for both branches' `cancel` once the original is over. */
  #canceled = deferred();

  constructor(stream) {
    this.#stream = stream;
    this.#useReader(false);
    this.branches = [this.#makeBranch(), this.#makeBranch()];
  }

  #makeBranch() {
    const controller = controllerLike(this.#stream.controller);
    const branch = { controller, isCanceled: false, reason: undefined, wantsMore: false };
    controller.start({
      start: nothing,
      pull: () => this.#pull(branch),
      cancel: (reason) => this.#cancel(branch, reason),
    });
    return branch;
  }

  #liveBranches() {
    return this.branches.filter((branch) => !branch.isCanceled);
  }

  #useReader(isByob) {
    if (this.#reader?.isByob === isByob) return;
    this.#reader?.release();
    const reader = new ReaderCore(this.#stream, isByob);
    this.#reader = reader;
    reader.closed.promise.catch((error) => {
      if (reader !== this.#reader) return;
      for (const { controller } of this.branches) controller.fail(error);
      this.#originalEnded();
    });
  }

  #originalEnded() {
    if (this.#liveBranches().length > 0) this.#canceled.resolve();
  }

  #cancel(branch, reason) {
    branch.isCanceled = true;
    branch.reason = reason;
    if (this.#liveBranches().length === 0) {
      this.#canceled.resolve(this.#stream.cancel(this.branches.map((each) => each.reason)));
    }
    return this.#canceled.promise;
  }

  #pull(branch) {
    if (this.#isReading) {
      branch.wantsMore = true;
      return;
    }
    this.#isReading = true;
    // If the branch's reader brought a buffer, the original is read straight into it.
    const view = branch.controller.offer?.view;
    const lender = view ? branch : null;
    const request = {
      // The delay lets an error of the original, which arrives by a promise, get to the branches first.
      onChunk: (chunk) => later(() => this.#distribute(chunk, lender)),
      onClose: (emptyView) => this.#close(emptyView, lender),
      onError: nothing,
    };
    this.#useReader(lender !== null);
    if (lender) this.#reader.readInto(view, 1, request);
    else this.#reader.read(request);
  }

  #distribute(chunk, lender) {
    for (const branch of this.branches) branch.wantsMore = false;
    const live = this.#liveBranches().filter(({ controller }) => controller.isOpen);
    if (live[1] === lender) live.reverse();
    // Byte streams take ownership of a chunk, so each branch needs its own.
    const second = live.length === 2 && this.#stream.controller.isBytes ? copyOf(chunk) : chunk;
    live.forEach((branch, index) => {
      if (branch === lender) branch.controller.respondWithView(chunk);
      else branch.controller.enqueue(index === 0 ? chunk : second);
    });
    this.#isReading = false;
    const hungry = this.branches.find((branch) => branch.wantsMore);
    if (hungry) this.#pull(hungry);
  }

  #close(emptyView, lender) {
    this.#isReading = false;
    for (const branch of this.#liveBranches()) {
      const { controller } = branch;
      controller.close();
      if (controller.stream.state !== 'closed' || !controller.offer) continue;
      if (branch !== lender) controller.respond(0);
      else if (emptyView) controller.respondWithView(emptyView);
    }
    this.#originalEnded();
  }
}

/** Returns two readable cores. */
exports.tee = (stream) => new Tee(stream).branches.map((branch) => branch.controller.stream);
