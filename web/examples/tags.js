import { drop } from 'circlide/dom';

const topics = `Geometry Gravity Friction Springs Canvas WebGL CSS SVG Typography Games Charts Motion
  Pinball Snow Bubbles Puzzles Touch Physics Layout Colour Sound Maps`.split(/\s+/);

document.querySelector('h1').before(
  ...topics.map((topic, index) => {
    const link = Object.assign(document.createElement('a'), { id: topic, href: `#${topic}`, className: 'tag' });
    link.style.setProperty('--index', index);
    link.textContent = topic;
    return link;
  }),
);

const player = drop(document.querySelector('.hero'), { bodies: '.tag', obstacles: 'h1' });

// A change of the reader's preference for reduced motion pauses and plays too.
const pause = document.querySelector('#pause');
const label = () => (pause.textContent = document.body.classList.toggle('playing', player.playing) ? 'Pause' : 'Play');
pause.onclick = () => {
  if (player.playing) player.pause();
  else player.play();
  label();
};
matchMedia('(prefers-reduced-motion: reduce)').onchange = label;
label();
