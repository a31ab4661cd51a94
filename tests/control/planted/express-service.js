// A service that checks its stock, logs the order and only then takes the item, so it can sell the last one twice.
const assert = require('node:assert');
const { appendFile } = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');
const express = require('express');

let stock = 1;
const app = express().use(express.json());
app.post('/orders', async (request, response) => {
  if (stock === 0) return response.sendStatus(409);
  if (process.env.FIXED) stock = 0;
  await appendFile('/dev/null', `${request.body.customer}\n`);
  stock = 0;
  response.sendStatus(201);
});

const server = app.listen(0, '127.0.0.1', async () => {
  const order = async (customer) => {
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ customer }),
    };
    const response = await fetch(`http://127.0.0.1:${server.address().port}/orders`, init);
    await response.text();
    return response.status;
  };
  const statuses = await Promise.all([order(1), sleep(100, 2).then(order)]);
  server.close();
  assert.deepStrictEqual(statuses.sort(), [201, 409]);
});
