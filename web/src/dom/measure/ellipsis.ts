import { apply, invert } from '../../geometry/matrix.js';
import { contentBoxOf, type PageBox } from './boxes.js';
import { penFor, typeSettings } from './font.js';
import { remembered, styleOf } from './page.js';

/**
 * For a block whose `text-overflow` is at work, a test of whether some of its text reaches into the room of the
 * ellipsis. The browser leaves out every letter that does.
 */
export const ellipsisOf = remembered((block): ((text: PageBox) => boolean) | undefined => {
  const style = styleOf(block);
  const box = style.textOverflow === 'ellipsis' && style.overflowX !== 'visible' && contentBoxOf(block);
  const toBlock = box && invert(box.matrix);
  if (!toBlock) return undefined;
  const room = box.width - penFor(block, typeSettings(style)).measureText('…').width;
  const isRtl = style.direction === 'rtl';
  const range = block.ownerDocument.createRange();
  range.selectNodeContents(block);
  /** How far a point is from where lines start, and how far down. */
  const placeOf = (x: number, y: number) => {
    const point = apply(toBlock, x, y);
    return { along: isRtl ? box.width - point.x : point.x, down: point.y };
  };
  const overflowing = [...range.getClientRects()]
    .map(({ left, top, right, bottom }) => [placeOf(left, top), placeOf(right, bottom)])
    .filter((corners) => corners.some(({ along }) => along > box.width + 0.5));

  return ({ matrix, width, height }) => {
    const end = apply(matrix, isRtl ? 0 : width, height / 2);
    const { along, down } = placeOf(end.x, end.y);
    return along > room && overflowing.some(([a, b]) => (down - a.down) * (down - b.down) < 0);
  };
});
