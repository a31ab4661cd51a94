(async () => {
  const blob = new Blob(['some text'], { type: 'text/plain' }).slice(5);
  const copy = structuredClone({ blob, file: new File([blob], 'name.txt', { lastModified: 5 }) });
  console.log(copy, await copy.blob.text(), await copy.file.text());
})();
