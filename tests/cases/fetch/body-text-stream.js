// textStream() decodes a body as it arrives, and uses it up.
(async () => {
  const split = ReadableStream.from([Uint8Array.of(97, 0xc3), Uint8Array.of(0xa9)]);
  const request = new Request('http://localhost/', { method: 'POST', body: 'sent' });
  for (const message of [new Response(split), request, new Response()]) {
    console.log(await Array.fromAsync(message.textStream()), message.bodyUsed);
  }
  try {
    request.textStream();
  } catch (error) {
    console.log(`${error}`);
  }
})();
