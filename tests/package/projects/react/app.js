import { createElement, StrictMode, useEffect, useMemo, useRef } from 'react';
import { World } from 'circlide';
import { animate } from 'circlide/canvas';
import { drop } from 'circlide/dom';
import 'circlide/elements';
import { findCollisions, hitPage } from '../src/job.js';

function Collisions() {
  const found = useMemo(findCollisions, []);
  const canvas = useRef(null);
  useEffect(() => {
    window.mounts = (window.mounts ?? 0) + 1;
    const world = new World();
    world.add({ x: 20, y: 20, radius: 5 });
    const update = () => (window.result ??= { ...found, ...hitPage() });
    const animation = animate(canvas.current, world, { obstacles: 'output', update });
    return () => animation.stop();
  }, [found]);
  return createElement(
    'main',
    null,
    createElement('output', null, `${found.pairs} at ${found.restsAt}`),
    createElement('canvas', { ref: canvas }),
  );
}

function Tags() {
  const container = useRef(null);
  useEffect(() => drop(container.current).stop, []);
  const [style, tag] = [{ height: 100 }, createElement('button', null, 'A tag')];
  return createElement(
    'section',
    null,
    createElement('div', { ref: container, style }, tag),
    createElement('circlide-drop', { style, drag: false, gravity: 2000 }, tag),
  );
}

export const app = createElement(StrictMode, null, createElement(Collisions), createElement(Tags));
