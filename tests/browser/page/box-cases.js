// Pages in which `#it` is painted black, and nothing else is painted. Each fits 400 by 300 pixels.

export const STYLE = `<style>
  html { scrollbar-width: none }
  body { font: 20px/40px 'DejaVu Sans', sans-serif; color: transparent }
  #it { background: #000 }
</style>`;

const PLACE = 'position: absolute; left: 100px; top: 80px; width: 180px; height: 110px;';
const box = (style = '') => `<div id="it" style="${PLACE} ${style}"></div>`;
const inside = (outer, inner = '') =>
  `<div style="${PLACE} ${outer}"><div id="it" style="width: 140px; height: 80px; border-radius: 30px 0 10px; ${inner}"></div></div>`;
const wrapped = (style, outer = '') =>
  `<p style="margin: 50px; width: 260px; ${outer}">Some words <span id="it" style="${style}">that run on over more than two lines of the text</span> here</p>`;
const TALL = '<div style="height: 2000px; width: 2000px"></div>';
const UNEVEN = 'border-radius: 60px 10px 0 30px / 30px 50px 0 20px;';

export const RADII = {
  'no radius': box(),
  'one radius': box('border-radius: 24px'),
  'a radius for each corner': box('border-radius: 10px 50px 0 35px'),
  elliptical: box(UNEVEN),
  percent: box('border-radius: 50%'),
  'a circle': box('width: 110px; border-radius: 50%'),
  'a blob': box('border-radius: 30% 70% 70% 30% / 30% 30% 70% 70%'),
  'calc()': box('border-radius: calc(25% + 10px) calc(50% - 2em) 1em / calc(10% + 20px)'),
  'min(), max() and clamp()': box(
    'border-radius: min(30%, 40px) max(10%, 30px) clamp(5px, 20%, 25px) calc(2 * min(10%, 15px))',
  ),
  'a negative calc()': box('border-radius: calc(10% - 50px) 20px'),
  oversized: box('border-radius: 9999px'),
  'unevenly oversized': box('border-radius: 400px 100px 50px 0'),
  infinite: box('border-radius: calc(infinity * 1px)'),
  'with border and padding': box('border: 7px solid #000; padding: 5px 11px; border-radius: 20%'),
  'a button': '<button id="it" style="margin: 60px; padding: 30px 60px; border: 0; border-radius: 2em"></button>',
  'a table row, which stays square': `<table style="${PLACE} border-spacing: 0"><tr id="it" style="border-radius: 30px"><td></td><td></td></tr></table>`,
  'a link round a block, which stays square': `<div style="${PLACE}"><a id="it" style="border-radius: 30px"><div style="height: 90px; background: #000"></div></a></div>`,
  'an inline canvas':
    '<canvas id="it" width="150" height="90" style="margin: 80px; border-radius: 30px; rotate: 20deg"></canvas>',
};

export const TRANSFORMS = {
  'rotate()': box(`${UNEVEN} transform: rotate(25deg)`),
  'rotate() by 45 degrees': box(
    `${UNEVEN} transform: rotate(45deg); width: 150.6px; height: 80.4px; padding: 3.3px; border: 2px solid #000`,
  ),
  'rotate() by 45 degrees with scroll bars': box(
    'transform: rotate(-45deg); overflow: scroll; scrollbar-color: #000 #000',
  ),
  'rotate() by 90 degrees': box(`${UNEVEN} transform: rotate(90deg)`),
  'rotate() by 180 degrees': box(`${UNEVEN} transform: rotate(.5turn)`),
  'transform-origin': box(`${UNEVEN} transform: rotate(-20deg) scale(1.1); transform-origin: 10% 90%`),
  'the three properties with transform': box(
    `${UNEVEN} rotate: 30deg; scale: 1.2 0.7; translate: 10% 15px; transform: rotate(10deg)`,
  ),
  'scale in percent': box(`${UNEVEN} scale: 120% 60%`),
  'rotate about an axis': box(`${UNEVEN} rotate: x 50deg`),
  'rotate about a vector': box(`${UNEVEN} rotate: 1 2 3 50deg`),
  'a mirror': box(`${UNEVEN} transform: scaleX(-1)`),
  'a turned mirror': box(`${UNEVEN} scale: 1 -1.2; rotate: 70deg`),
  'a flip about y': box(`${UNEVEN} transform: rotateY(180deg)`),
  skew: box(`${UNEVEN} transform: skew(25deg, -10deg)`),
  'translate3d() under perspective': inside('perspective: 300px', 'transform: translate3d(20px, 5px, 0) rotate(10deg)'),
  'an ancestor': inside('transform: rotate(30deg) scale(1.3, 0.8)', 'rotate: -50deg'),
  'ancestors that cancel': inside('rotate: 30deg', 'rotate: -30deg'),
  'an inline ancestor, which is not transformed': `<span style="transform: rotate(30deg); rotate: 10deg">${box(UNEVEN)}</span>`,
  'an ancestor with no box': `<div style="display: contents; rotate: 30deg; overflow: hidden">${box(UNEVEN)}</div>`,
  zoom: box(`${UNEVEN} zoom: 1.3`),
  'nested zoom, turned': inside('zoom: 1.5; left: 50px; top: 40px', 'zoom: 0.8; rotate: 45deg'),
  'a modal dialog in a turned ancestor': `<div style="rotate: 30deg; overflow: hidden; height: 5px; opacity: 0">
    <dialog id="it" style="width: 150px; height: 80px; border: 0; outline: 0; ${UNEVEN}"></dialog></div>
    <style>::backdrop { display: none }</style><script>it.showModal()</script>`,
};

export const LAYOUTS = {
  'a scrolled page': `${box(`${UNEVEN} left: 400px; top: 580px`)}${TALL}<script>scrollTo(300, 500)</script>`,
  fixed: `${box(`${UNEVEN} position: fixed`)}${TALL}<script>scrollTo(300, 500)</script>`,
  sticky: `<div style="height: 2000px">${box(`${UNEVEN} position: sticky; top: 30px; margin: 100px`)}</div><script>scrollTo(0, 500)</script>`,
  'half out of a scrolled container': `<div id="scroller" style="${PLACE} overflow: auto; scrollbar-width: none; border: 9px solid transparent">
    ${box(`${UNEVEN} left: 30px; top: 200px`)}${TALL}</div><script>scroller.scrollTo(0, 240)</script>`,
  'in a rounded container that hides overflow': inside(
    'overflow: hidden; border-radius: 50px; border: 6px solid transparent; rotate: 15deg',
    'width: 300px',
  ),
  'in a container clipped one way': inside('overflow-x: clip; width: 90px; height: 30px'),
  'under contain: paint': inside('contain: paint; width: 90px; height: 50px'),
  'escaping a static container': `<div style="overflow: hidden; height: 100px">${box(UNEVEN)}</div>`,
  'fixed, escaping a positioned container': inside('overflow: hidden; height: 10px', 'position: fixed'),
  'fixed, held by a transformed container': inside('overflow: hidden; height: 40px; translate: 1px', 'position: fixed'),
  'fixed, escaping a container whose origin will change': inside(
    'overflow: hidden; height: 10px; will-change: transform-origin',
    'position: fixed',
  ),
  'in a container with a clip margin': inside(
    'overflow: clip; overflow-clip-margin: content-box 30px; padding: 20px',
    'margin: -40px; width: 300px',
  ),
  'in a body that hides overflow': `<style>body { overflow: hidden; height: 100px; position: relative }</style>${box(UNEVEN)}`,
  'in a shadow root': `<div style="${PLACE} rotate: 20deg"><template shadowrootmode="open">
    <div id="it" style="height: 90px; background: #000; ${UNEVEN}"></div></template></div>`,
  slotted: `<div style="${PLACE}"><template shadowrootmode="open"><div style="transform: skewX(20deg)"><slot></slot></div></template>
    <div id="it" style="height: 90px; ${UNEVEN}"></div></div>`,
  'a wrapped inline': wrapped(''),
  'a wrapped inline with corners': wrapped('border-radius: 12px; padding: 3px 8px'),
  'a wrapped inline with cloned corners': wrapped(
    'border-radius: 12px; padding: 3px 8px; -webkit-box-decoration-break: clone; box-decoration-break: clone',
  ),
  'a wrapped inline from right to left': wrapped('border-radius: 12px; padding: 3px 8px', 'direction: rtl'),
  'a wrapped inline, turned': wrapped('', 'rotate: 20deg'),
  'a wrapped inline, turned by 45 degrees': wrapped('padding: 2px', 'rotate: 45deg'),
  'a wrapped inline, upright': wrapped('border-radius: 12px; padding: 3px', 'writing-mode: vertical-rl; height: 220px'),
};

export const CLIP_PATHS = {
  'circle()': box('clip-path: circle(40px at 60px 50%)'),
  'circle() by default': box('clip-path: circle()'),
  'circle() in percent, past the box': box('clip-path: circle(50%)'),
  'circle() from the far sides': box('clip-path: circle(farthest-side at right 60px bottom 30px)'),
  'circle() at a corner': box('clip-path: circle(90px at top right)'),
  'ellipse()': box('clip-path: ellipse(40% 30px at calc(50% + 10px) 40%)'),
  'ellipse() by sides': box('clip-path: ellipse(closest-side farthest-side at 30% 40%)'),
  'inset()': box('clip-path: inset(10px 20% 15px)'),
  'inset() with corners': box('clip-path: inset(10px 5% round 30px 10% / 20px)'),
  'inset() past the box': box(`${UNEVEN} clip-path: inset(-20px 40px -20px -20px)`),
  'xywh()': box('clip-path: xywh(10px 10% 60% 70px round 20px)'),
  'polygon()': box('clip-path: polygon(0 0, 100% 0, 50% 40%, calc(100% - 20px) 100%, 0 100%)'),
  'polygon() that cuts the box in two': box('clip-path: polygon(0 0, 30% 0, 50% 150%, 70% 0, 100% 0, 50% 300%)'),
  'polygon() with a slit to a hole': box(
    'clip-path: polygon(0 0, 0 100%, 25% 100%, 25% 25%, 75% 25%, 75% 75%, 25% 75%, 25% 100%, 100% 100%, 100% 0)',
  ),
  'a star': box('clip-path: polygon(50% 0, 80% 100%, 0 35%, 100% 35%, 20% 100%)'),
  'an even-odd star': box('clip-path: polygon(evenodd, 50% 0, 80% 100%, 0 35%, 100% 35%, 20% 100%)'),
  'path()': box("clip-path: path('M10 10 h120 q60 40 0 90 H10 z')"),
  'with corners and a transform': box(
    `${UNEVEN} clip-path: polygon(0 0, 100% 0, 0 100%); transform: rotate(30deg) skewX(10deg)`,
  ),
  'over the content box': box('padding: 10px 30px; clip-path: ellipse(50% 50%) content-box'),
  'over the margin box': box('margin: 20px; clip-path: circle(40% at 0 0) margin-box'),
  'a box alone': box('border: 12px solid #000; border-radius: 40px; clip-path: padding-box'),
  zoomed: box('zoom: 1.25; clip-path: circle(40px at 60px 50px)'),
  'on an ancestor': inside('clip-path: circle(50px)'),
  'the clip property': box('clip: rect(10px, 120px, auto, 30px)'),
};

const svg = (content, attributes = '') =>
  `<svg width="300" height="240" style="position: absolute; left: 40px; top: 30px" ${attributes}>${content}</svg>`;
const stroked = (attributes) => svg(`<path id="it" fill="none" stroke="#000" stroke-width="18" ${attributes} />`);
const ZIGZAG = 'd="M30 180 L90 60 L150 170 L260 150 L200 60"';

export const DRAWINGS = {
  circle: svg('<circle id="it" cx="50%" cy="100" r="25%" />'),
  'a ring': svg('<circle id="it" cx="150" cy="110" r="70" fill="none" stroke="#000" stroke-width="20" />'),
  'a ring with a transparent fill': svg(
    '<circle id="it" cx="150" cy="110" r="70" fill="transparent" pointer-events="stroke" stroke="#000" stroke-width="20" />',
  ),
  'a line from a sprite': svg(
    '<defs><path id="line" d="M20 50H200" /></defs><use id="it" href="#line" x="15" y="40" stroke="#000" stroke-width="16" stroke-linecap="round" />',
  ),
  'a symbol with a viewBox': svg(
    `<symbol id="icon" viewBox="0 0 24 24"><circle cx="12" cy="12" r="8" fill="none" stroke-width="2" /><use href="#bar" /></symbol>
    <defs><rect id="bar" x="8" y="11" width="8" height="2" stroke="none" /></defs>
    <use id="it" href="#icon" x="20" y="10" width="260" height="200" stroke="#000" />`,
  ),
  'a stroked heart': svg(
    '<path id="it" d="M12 21C4 15 2 11 2 8A5 5 0 0 1 12 7A5 5 0 0 1 22 8C22 11 20 15 12 21Z" fill="none" stroke="#000" stroke-width="2" stroke-linejoin="round" />',
    'viewBox="0 0 24 24"',
  ),
  'a transparent stroke': svg(
    '<circle id="it" cx="150" cy="110" r="70" stroke="oklch(0.5 0.1 20 / 0)" pointer-events="fill" stroke-width="20" />',
  ),
  ellipse: svg('<ellipse id="it" cx="150" cy="110" rx="100" ry="40" transform="rotate(20 150 110)" />'),
  'rect with rx only': svg('<rect id="it" x="20" y="30" width="200" height="60" rx="50" />'),
  'rect with a stroke': svg('<rect id="it" x="40" y="40" width="200" height="90" stroke="#000" stroke-width="16" />'),
  line: svg('<line id="it" x1="20" y1="30" x2="80%" y2="180" stroke="#000" stroke-width="14" />'),
  polyline: svg('<polyline id="it" points="20,20 140,200 260,20 140,90" />'),
  'an even-odd polygon': svg('<polygon id="it" fill-rule="evenodd" points="150,10 220,220 30,90 270,90 80,220" />'),
  curves: svg('<path id="it" d="M20 120C20 20 120 20 140 100s100 60 130-40Q290 200 200 200t-90 0T20 200z" />'),
  arcs: svg(
    '<path id="it" d="M40 120a50 30 30 1 1 80 0A10 10 0 0 0 200 120a60 40-20 0160 60v30a90 60 0 0 0-200 0z" />',
  ),
  'terse path data': svg('<path id="it" d="m20 20 1e2.5.5 80-60-10zm150 0h80v90.5H170" />'),
  'subpaths wound both ways': svg(
    '<path id="it" d="M20 20H280V220H20zM60 60V180H160V60zM90 90h40v40H90zM200 60h40v200h-40z" />',
  ),
  'mitred joins': stroked(ZIGZAG),
  'a low miter limit': stroked(`${ZIGZAG} stroke-miterlimit="1.5" stroke-linecap="square"`),
  'round joins and caps': stroked(`${ZIGZAG} stroke-linejoin="round" stroke-linecap="round"`),
  'a stroke that doubles back': stroked('d="M50 100L250 150z" stroke-linejoin="round"'),
  'a stroked loop': stroked('d="M40 200C400 0-100 0 260 200"'),
  'a dot': stroked('d="M100 100z" stroke-linecap="round" style="stroke-width: 60px"'),
  'a stroke that does not scale': stroked(
    'd="M10 10L80 60L20 90" transform="scale(3 2)" vector-effect="non-scaling-stroke"',
  ),
  viewBox: svg('<path id="it" d="M2 2L22 4A9 9 0 0 1 6 20z" />', 'viewBox="0 0 24 24"'),
  'a stretched viewBox': svg(
    '<circle id="it" cx="5" cy="5" r="3" stroke="#000" />',
    'viewBox="0 0 10 10" preserveAspectRatio="none"',
  ),
  'a group': svg(
    '<g id="it" transform="skewX(15)"><defs><rect width="300" height="300" /></defs><circle cx="60" cy="60" r="40" /><rect x="120" y="90" width="80" height="70" /></g>',
  ),
  'cut by its svg': svg('<circle id="it" cx="20" cy="30" r="90" />'),
  'cut inside the padding of its svg': svg('<circle id="it" cx="20" cy="30" r="90" />').replace(
    'top:',
    'padding: 15px; top:',
  ),
  'clip-path': svg('<rect id="it" x="40" y="40" width="200" height="120" style="clip-path: circle(40%)" />'),
  'a CSS transform about the fill box': svg(
    '<rect id="it" x="90" y="70" width="120" height="60" style="rotate: 30deg; transform-box: fill-box; transform-origin: center" />',
  ),
  'fill boxes within each other, shifted': svg(
    `<g style="transform: translateX(5%) scale(0.8); transform-box: fill-box; transform-origin: 100% 0">
      <path id="it" d="M50 30h60l-20 50z" style="rotate: 70deg; translate: -20% 9px; transform-box: fill-box; transform-origin: 30% 60%" /></g>`,
    'viewBox="0 0 150 120"',
  ),
  'a transform attribute about the fill box': svg(
    '<path id="it" d="M90 50h120l-20 90z" transform="translate(9 5) rotate(30)" style="transform-box: fill-box; transform-origin: center" />',
  ),
  'in a turned and scrolled page': `<div style="${PLACE} top: 300px; left: 30px; transform: rotate(15deg) scale(0.8)">
    ${svg('<path id="it" d="M2 2L22 4A9 9 0 0 1 6 20z" />', 'viewBox="0 0 24 24"')}</div>${TALL}<script>scrollTo(0, 300)</script>`,
  'a zoomed drawing': `<div style="zoom: 1.2">${svg('<rect id="it" x="20" y="30" width="200" height="90" rx="30" stroke="#000" stroke-width="10" />')}</div>`,
  'a zoomed svg that sets the stroke': svg(
    '<path id="it" d="M30 150L90 40L200 160" fill="none" />',
    'stroke="#000" stroke-width="20"',
  ).replace('top:', 'zoom: 1.2; top:'),
  'in a turned svg with padding': svg('<path id="it" d="M2 2L22 4A9 9 0 0 1 6 20z" />', 'viewBox="0 0 24 24"').replace(
    'top:',
    'transform: rotate(20deg); padding: 9px; top:',
  ),
  'in a nested svg': svg(
    '<svg x="40" y="20" width="200" height="200" viewBox="0 0 10 10"><circle id="it" cx="5" cy="5" r="4" /></svg>',
  ),
  'HTML in a drawing': svg(
    `<foreignObject width="200" height="150" transform="translate(70) rotate(20)"><div id="it" style="height: 90px; ${UNEVEN}"></div></foreignObject>`,
  ),
};
