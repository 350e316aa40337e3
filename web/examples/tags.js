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

const button = document.querySelector('#play');
const label = () => (button.textContent = player.playing ? 'Pause' : 'Play');
button.onclick = () => (player.playing ? player.pause() : player.play(), label());
label();
