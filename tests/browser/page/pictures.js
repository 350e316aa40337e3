// Pictures of 100 px, in black, for the tests of `fit: 'pixels'`.

export const svgUrl = (content, box = '0 0 100 100') =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="${box}">${content}</svg>`)}`;

export const CUP = '<path d="M5 10h15v65h60V10h15v80H5z"/>';
export const RING = '<circle cx="50" cy="50" r="38" fill="none" stroke="#000" stroke-width="16"/>';

const SHADOWED = `<filter id="f" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="5"/></filter>
  <path d="M25 30h60v60H25z" opacity="0.2" filter="url(#f)"/><path d="M15 15h55L40 70z"/>`;
const ISLANDS = '<circle cx="22" cy="22" r="18"/><path d="M55 55h40v40z"/><circle cx="85" cy="10" r="0.2"/>';

const image = (content, style = '') =>
  `<img id="it" src="${svgUrl(content)}" style="margin: 40px; width: 200px; height: 200px; ${style}">`;

export const PICTURES = {
  'a cup': image(CUP),
  'a ring': image(RING),
  'a soft shadow': image(SHADOWED),
  'islands and a speck': image(ISLANDS),
  contained: image(CUP, 'width: 300px; object-fit: contain; object-position: 20% 0'),
  covering: image(RING, 'height: 110px; object-fit: cover; padding: 10px'),
  'at its own size': image(CUP, 'object-fit: none; object-position: right 10px bottom 5px'),
  'with round corners': image(CUP, 'border-radius: 50%'),
  'turned and mirrored': image(CUP, 'transform: rotate(20deg) scaleX(-1)'),
  'in a link': `<a id="it" href="#"> <picture>${image(RING).replace('id="it"', '')}</picture> </a>`,
  'a drawing': `<svg id="it" width="250" height="250" viewBox="0 0 100 100">${RING}<g>${ISLANDS}</g></svg>`,
  'a canvas': `<canvas id="it" width="400" height="400" style="width: 200px"></canvas>
    <script>document.getElementById('it').getContext('2d').fill(new Path2D('M20 20h300L150 150 380 380H20z'))</script>`,
};
