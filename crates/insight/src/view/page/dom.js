// Making elements. Strings only ever become text nodes, so nothing that a program contains or prints is markup.

exports.byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child !== undefined));
  return node;
}

/** An attribute whose value is a function is a listener for the event of that name. */
exports.element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

exports.shape = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

exports.classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(' ');
