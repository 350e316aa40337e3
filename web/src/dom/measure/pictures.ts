import { BORDER, isSet, isTransparent, sumSides } from './css.js';
import { childrenOf, isElement, isInSvg, isRendered, styleOf } from './page.js';

/** Whether it paints a background or a border. */
export function paintsBox(element: Element): boolean {
  const style = styleOf(element);
  const hasBorder = sumSides(style, BORDER).some(Boolean) && !isTransparent(style.borderColor);
  return hasBorder || isSet(style.backgroundImage) || !isTransparent(style.backgroundColor);
}

const shows = (node: Node): boolean =>
  isElement(node)
    ? node.localName !== 'source' && isRendered(node)
    : node.nodeType === Node.TEXT_NODE && !!node.nodeValue?.trim();

/** The element if it is a picture, or the picture that is all that it shows. */
export function pictureOf(element: Element): Element | undefined {
  if (isInSvg(element)) return undefined;
  if (/^(img|canvas|svg)$/.test(element.localName)) return element;
  const [only, other] = childrenOf(element).filter(shows);
  return isElement(only) && !other && !paintsBox(element) ? pictureOf(only) : undefined;
}
