#include "shapes/edge.hpp"

namespace circlide {

Box Edge::box() const {
  // An arc of up to a quarter turn rises less than chord² / 6r above its chord.
  return Box::spanning(a, b).grown(isArc ? dot(b - a, b - a) / (6 * radius) : radius);
}

Vec Edge::nearestTo(Vec point) const {
  if (isArc) {
    if (spans(point - centre)) return centre + unit(point - centre) * radius;
    return dot(point - a, point - a) <= dot(point - b, point - b) ? a : b;
  }
  const Vec chord = b - a;
  const double along = dot(point - a, chord);
  if (along <= 0) return a;
  const double squared = dot(chord, chord);
  return along >= squared ? b : a + chord * (along / squared);
}

Vec Edge::at(double fraction) const {
  if (fraction >= 1) return b;
  const Vec chord = b - a;
  const Vec onChord = a + chord * fraction;
  if (!isArc || fraction <= 0) return onChord;
  // The rise is sqrt(r² - s²) - sqrt(r² - h²), s from the middle of the half chord h, written without cancellation.
  const double squared = dot(chord, chord);
  const double middle = radius * radius - squared / 4;
  const double lift = squared * fraction * (1 - fraction);
  const double rise = lift / (std::sqrt(max(middle + lift, 0.0)) + std::sqrt(max(middle, 0.0)));
  return onChord + unit(outward(chord)) * rise;
}

}  // namespace circlide
