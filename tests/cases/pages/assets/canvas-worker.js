self.onmessage = ({ data: { canvas, image } }) => {
  const g = canvas.getContext('2d');
  g.fillStyle = 'lime';
  g.fillRect(0, 0, canvas.width, canvas.height);
  g.putImageData(image, 0, 0);
  const bitmap = canvas.transferToImageBitmap();
  postMessage(bitmap, [bitmap]);
};
