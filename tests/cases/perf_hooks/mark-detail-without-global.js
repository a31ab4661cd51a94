// A mark copies its detail even where structuredClone has been taken away, as test environments do.
delete globalThis.structuredClone;
const detail = { step: 1 };
const mark = performance.mark('a', { detail });
detail.step = 2;
console.log(mark.detail);
