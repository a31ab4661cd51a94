// Serialises and parses a changing API response of a hundred records.
'use strict';
const N = Math.max(1, Math.round(3000 * Number(process.argv[2] || 1)));
let doc = {
  page: 0,
  users: Array.from({ length: 100 }, (_, id) => ({
    id,
    name: `User "${id}"`,
    email: `user${id}@example.test`,
    active: id % 3 === 0,
    balance: id * 12.25,
    manager: null,
    tags: ['alpha', 'beta', `group-${id % 7}`],
    address: { city: 'Zürich', zip: String(8000 + id) },
  })),
};
let chars = 0,
  sum = 0;
for (let i = 0; i < N; i++) {
  doc.page++;
  doc.users[i % 100].balance += 0.5;
  const text = JSON.stringify(doc);
  doc = JSON.parse(text);
  chars += text.length;
  sum += doc.users[(i * 7) % 100].balance;
}
console.log('json-roundtrip', doc.page, chars, sum);
