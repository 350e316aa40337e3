/* global circlide */

const circles = [0, 15, 100].map((x) => ({ x, y: 20, radius: 10 }));
window.result = {
  pairs: [...circlide.findPairs(circles)],
  hits: circles.map((circle) => circlide.collides(circle, circlide.shapeOf(document.querySelector('button')))),
};
