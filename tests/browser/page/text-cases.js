// Pages whose only ink is the text of `#it`. Each fits 400 by 300 pixels.

const heading = (text, style = '', attributes = '') =>
  `<h1 id="it" style="margin: 40px 20px; font: bold 64px 'DejaVu Sans'; ${style}" ${attributes}>${text}</h1>`;
const SERIF = "font: 56px 'DejaVu Serif';";

export const GLYPHS = {
  'cups and counters': heading('U B8 gé'),
  'kerning and ligatures': heading('AVATAR office fly', SERIF),
  italic: heading('fjord Wavy', "font: italic 64px 'Liberation Serif'"),
  'a huge letter': heading('&amp;', 'font-size: 280px; line-height: 220px'),
  'small print': heading('Quick brown foxes jump over the lazy dog, twice.', 'font-size: 20px'),
  'a fractional size and place': heading('Half way', 'font-size: 51.3px; margin: 40.4px 20.6px; line-height: 1.37'),
  'a baseline between pixels': heading('Wavy Tj 11', "font: 72px 'DejaVu Sans'; margin-top: 33.5px"),
  'centred on two lines': heading('Two short lines', 'text-align: center; line-height: 1.1'),
  justified: heading('a few wide set words in a row', 'font-size: 36px; text-align: justify; word-spacing: 5px'),
  'letter-spacing': heading('office AV', `${SERIF} letter-spacing: 7px`),
  'tight letter-spacing': heading('Tighter', 'letter-spacing: -0.06em'),
  uppercase: heading('shout', 'text-transform: uppercase'),
  'uppercase that lengthens': heading('straße up', 'text-transform: uppercase; font-size: 48px'),
  'Turkish uppercase': heading('iki', 'text-transform: uppercase', 'lang="tr"'),
  capitalize: heading('it’s <span>o</span>ne two-way', 'text-transform: capitalize; font-size: 44px'),
  'small caps': heading('Small Caps', 'font-variant: small-caps; font-size: 52px'),
  condensed: heading('Narrow one', 'font-stretch: condensed; font-size: 52px'),
  'mixed children': heading(
    `a<i style="${SERIF}">b</i><sup>2</sup><br><small>c</small><span hidden>no</span><span style="visibility: hidden">no</span>d`,
  ),
  'collapsed spaces': heading('\n   one \n\t  two   '),
  'a broken word': heading('Unbreakableword', 'overflow-wrap: anywhere'),
  'a soft hyphen': heading('Hyphen&shy;ation'),
  'combining marks': heading('e&#x301;a&#x308;n&#x303;', 'letter-spacing: 10px'),
  Arabic: heading('مرحبا بكم!', '', 'dir="rtl"'),
  'Arabic with a letter in a span': heading(
    '<span style="color: navy">م</span>رح<!-- -->با',
    'font-size: 140px',
    'dir="rtl"',
  ),
  'a ligature across spans': heading(
    [...'office'].map((letter) => `<span>${letter}</span>`).join(''),
    "font: 120px 'DejaVu Serif'",
  ),
  'Hebrew among Latin': heading('ab שלום cd', 'font-size: 52px'),
  'a fallback font': heading('A漢字かな'),
  'a text stroke': heading('Hit', '-webkit-text-stroke: 6px #000'),
  turned: heading('Turn', 'rotate: 20deg; margin-top: 110px'),
  'turned by 45 degrees': heading('Turn', 'rotate: 45deg; margin: 110px; width: 180px'),
  'mirrored and skewed': heading('Skew', 'transform: scale(-1, 1.4) skewX(15deg)'),
  zoomed: heading('Zoom', 'zoom: 1.4'),
  'cut by its own overflow': heading('Overflowing', 'overflow: hidden; width: 220px; height: 48px'),
  'a drop cap': `<style>#it::first-letter { font: 110px 'DejaVu Serif' }</style>${heading('Drop cap', 'font-size: 40px')}`,
  'a styled first line': `<style>#it::first-line { font-size: 60px }</style>${heading('First<br>second', 'font-size: 36px')}`,
  'in a shadow root': `<div id="it" style="margin: 40px; font: bold 64px 'DejaVu Sans'"><template shadowrootmode="open">in <i><slot></slot></i></template>slot</div>`,
  'in a drawing, indented and centred': `<svg width="400" height="300"><text id="it" x="200" y="120" text-anchor="middle" transform="rotate(10)" style="font: bold 50px 'DejaVu Sans'">
    Two   <tspan font-size="70">big</tspan>
    <tspan x="200" dy="70">lines</tspan>
  </text></svg>`,
  'in a drawing': `<svg width="400" height="300" viewBox="0 0 200 150"><text id="it" x="20" y="70" style="font: bold 36px 'DejaVu Sans'">SVG <tspan dy="20">Up</tspan></text></svg>`,
};
