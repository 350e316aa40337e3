import { drop } from 'circlide/dom';

// Any picture with clear parts will do, such as a PNG. These are drawn here so that the page needs no files.
const outlines = {
  Star: 'M50 8l13 28 30 4-22 21 6 30-27-15-27 15 6-30-22-21 30-4z',
  Heart: 'M50 88C-20 40 22-8 50 28C78-8 120 40 50 88z',
  Moon: 'M56 8A42 42 0 1 0 90 68A36 36 0 0 1 56 8z',
  Bolt: 'M60 6L20 56h24l-6 38 42-52H55z',
  Magnet: 'M14 10h22v42a14 14 0 0 0 28 0V10h22v42a36 36 0 0 1-72 0z',
};

const main = document.querySelector('main');
for (let index = 0; index < 30; index++) {
  const [alt, path] = Object.entries(outlines)[index % 5];
  const paint = `fill="hsl(${index * 47} 85% 62%)" stroke="#333" stroke-width="4" stroke-linejoin="round"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100"><path d="${path}" ${paint}/></svg>`;
  main.append(
    Object.assign(new Image(), { alt, draggable: false, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
  );
}

const player = drop(main, { bodies: 'img', from: 'above', stagger: 0.08 });

document.querySelector('#shake').onclick = () => {
  for (const sticker of player.world.rigidBodies) sticker.vy -= 300 + 600 * Math.random();
  player.play();
  label();
};

// A change of the reader's preference for reduced motion pauses and plays too.
const pause = document.querySelector('#pause');
const label = () => (pause.textContent = player.playing ? 'Pause' : 'Play');
pause.onclick = () => {
  if (player.playing) player.pause();
  else player.play();
  label();
};
matchMedia('(prefers-reduced-motion: reduce)').onchange = label;
label();
