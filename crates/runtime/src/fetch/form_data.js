// FormData (https://xhr.spec.whatwg.org/#interface-formdata).

const { File, isBlob } = require('runtime/blob');
const { definePairIteration, requireArguments } = require('runtime/fetch/idl');
const { createSlot, defineInterface } = require('runtime/interface');

/** Holds `{ entries }`, each a name and a string or File. */
const formSlot = createSlot('FormData');

const toText = (value) => `${value}`.toWellFormed();

function toEntry(operation, argumentCount, name, value, fileName) {
  requireArguments(argumentCount, 2, operation);
  if (!isBlob(value)) {
    if (argumentCount < 3) return [toText(name), toText(value)];
    throw new TypeError(`${operation}: Expected value ("${JSON.stringify(String(value))}") to be an instance of Blob.`);
  }
  const isFile = value instanceof File;
  if (isFile && fileName === undefined) return [toText(name), value];
  const options = { type: value.type, lastModified: isFile ? value.lastModified : undefined };
  return [toText(name), new File([value], fileName === undefined ? 'blob' : fileName, options)];
}

function valuesNamed(form, operation, argumentCount, name) {
  const { entries } = formSlot.of(form);
  requireArguments(argumentCount, 1, operation);
  const wanted = toText(name);
  return entries.filter((entry) => entry[0] === wanted).map((entry) => entry[1]);
}

class FormData {
  constructor(form = undefined, submitter = undefined) {
    formSlot.fill(this, { entries: [] });
    if (form === undefined) return;
    const { page } = require('runtime/platform');
    if (!page) throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
    page.fillFormData(this, form, submitter);
  }

  append(name, value, fileName = undefined) {
    formSlot.of(this).entries.push(toEntry('FormData.append', arguments.length, name, value, fileName));
  }

  delete(name) {
    const state = formSlot.of(this);
    requireArguments(arguments.length, 1, 'FormData.delete');
    const unwanted = toText(name);
    state.entries = state.entries.filter((entry) => entry[0] !== unwanted);
  }

  get(name) {
    return valuesNamed(this, 'FormData.get', arguments.length, name)[0] ?? null;
  }

  getAll(name) {
    return valuesNamed(this, 'FormData.getAll', arguments.length, name);
  }

  has(name) {
    return valuesNamed(this, 'FormData.has', arguments.length, name).length > 0;
  }

  set(name, value, fileName = undefined) {
    const state = formSlot.of(this);
    const entry = toEntry('FormData.set', arguments.length, name, value, fileName);
    const first = state.entries.findIndex((other) => other[0] === entry[0]);
    state.entries = state.entries.filter((other) => other[0] !== entry[0]);
    state.entries.splice(first === -1 ? state.entries.length : first, 0, entry);
  }
}

/** The entries of `value`, or undefined unless it is a FormData. */
const entriesOf = (value) => formSlot.peek(value)?.entries;

definePairIteration(FormData, (form) => formSlot.of(form).entries);
defineInterface(FormData, (form) => {
  const groups = Object.entries(Object.groupBy(formSlot.of(form).entries, (entry) => entry[0]));
  return Object.fromEntries(
    groups.map(([name, group]) => [name, group.length > 1 ? group.map((entry) => entry[1]) : group[0][1]]),
  );
});

module.exports = { entriesOf, FormData };
