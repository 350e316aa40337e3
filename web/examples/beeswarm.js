import { separate } from 'circlide';

const [form, svg, axis, dots, median, output] = document.querySelectorAll('form, svg, #axis, #dots, #median, output');

// Hours from 2 to 7, most of them near 4: a logistic distribution, sampled evenly and then jittered.
function finishingTimes(count) {
  return Array.from({ length: count }, (_, rank) => {
    const share = (rank + 0.5 + 0.49 * Math.sin(rank * rank)) / count;
    return 2 + 5 / (1 + 1.4 * (1 / share - 1) ** 0.38);
  });
}

function create(tag, attributes, text = '') {
  const element = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function draw() {
  for (const slider of form.elements) slider.nextSibling.textContent = slider.value;
  const { width, height } = svg.getBoundingClientRect();
  const bounds = { x: 0, y: 0, width, height: height - 24 };
  const middle = bounds.height / 2;
  const xOf = (hours) => 14 + ((hours - 2) / 5) * (width - 28);
  const times = finishingTimes(form.count.valueAsNumber);

  const typical = times[times.length / 2];
  median.textContent = `Median ${Math.floor(typical)}:${String(Math.floor((typical % 1) * 60)).padStart(2, '0')}`;
  median.setAttribute('x', xOf(typical));
  median.setAttribute('y', middle);
  const label = median.getBBox();
  const obstacle = {
    x: label.x - 8,
    y: label.y - 4,
    width: label.width + 16,
    height: label.height + 8,
    cornerRadius: 12,
  };

  // The dots get smaller as their number or their spacing grows, so that they fit.
  const room = Math.min(9, 0.25 * Math.sqrt((width * bounds.height) / times.length));
  const radius = room * (1 - form.margin.valueAsNumber / 10);
  const runners = times.map((hours) => ({ hours, x: xOf(hours), y: middle, radius }));
  const { converged, maxOverlap } = separate(runners, {
    lock: 'x',
    margin: 2 * (room - radius),
    bounds,
    obstacles: [obstacle],
  });

  dots.replaceChildren(
    ...runners.map(({ hours, x, y }) =>
      create('circle', { cx: x, cy: y, r: radius, fill: `hsl(${150 + 32 * hours} 65% 55%)` }),
    ),
  );
  axis.replaceChildren(
    ...[2, 3, 4, 5, 6, 7].flatMap((hours) => [
      create('line', { x1: xOf(hours), x2: xOf(hours), y2: bounds.height }),
      create('text', { x: xOf(hours), y: height - 4 }, `${hours} h`),
    ]),
  );
  output.value = converged
    ? `${runners.length} runners, and no dot overlaps another.`
    : `${runners.length} runners do not fit: some dots are ${maxOverlap.toFixed(1)} px too close.`;
}

form.oninput = draw;
new ResizeObserver(draw).observe(svg);
