import { drop } from 'circlide/dom';

const player = drop(document.querySelector('main'), {
  bodies: 'h1',
  split: 'letters',
  stagger: 0.06,
  onAdd: (letter) => (letter.angularVelocity = 4 * Math.random() - 2),
});

// Once they are back it is paused, and Play lets them fall again.
document.querySelector('#back').onclick = () => player.putBack().then(label);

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
