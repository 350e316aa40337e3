/**
 * Compares the shape of `#it` with a screenshot of the page. Returns how many pixels are inked, and those that are
 * plainly inked or plainly clear, on the wrong side of the shape's outline and further than `tolerance` from it.
 */
export async function compareWithScreenshot(page, fit, tolerance) {
  const { width, height, at } = await page.screenshot();
  let pixels = '';
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels += at(x, y)[1] < 64 ? '#' : at(x, y)[1] > 192 ? ' ' : '?';
  }
  return page.evaluate(
    async (pixels, width, fit, tolerance) => {
      const { shapeOf } = await import('circlide/dom');
      const { probe, subject } = await import('/tests/browser/page/probe.js');
      const { has, isNear } = probe(shapeOf(subject(), { fit }));
      const wrong = [];
      [...pixels].forEach((pixel, index) => {
        const [x, y] = [(index % width) + 0.5, Math.floor(index / width) + 0.5];
        // Far from the ink's edge a sample is enough.
        const nearEdge = [1, -1, width, -width].some((step) => (pixels[index + 2 * step] ?? pixel) !== pixel);
        if (pixel === '?' || (!nearEdge && index % 7)) return;
        if (has(x, y) !== (pixel === '#') && !isNear(x, y, tolerance)) wrong.push(`${x},${y}`);
      });
      return { inked: pixels.split('#').length - 1, wrong };
    },
    pixels,
    width,
    fit,
    tolerance,
  );
}
