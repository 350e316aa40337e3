#include "math/exact.hpp"

#include <cassert>

namespace circlide {
namespace {

/// Two halves of 26 bits, whose products are exact.
Split halves(double value) {
  const double spread = value * (0x1p27 + 1);
  const double high = spread - (spread - value);
  return {high, value - high};
}

double exactLineGap(Vec normal, Vec p, Vec q, double radiusP, double radiusQ) {
  const Exact reach(radiusP, radiusQ);
  Exact along;
  along.addProduct(Exact(q.x, -p.x), normal.x);
  along.addProduct(Exact(q.y, -p.y), normal.y);
  const double size = length(normal);
  const double distance = along.value() / size;
  if (distance <= 0 || reach.value() == 0) return distance - reach.value();

  // along / size - reach = (along² - reach² size²) / (size² (along / size + reach))
  Exact excess;
  excess.addProduct(along, along);
  for (const double component : {normal.x, normal.y}) {
    Exact scaledReach;
    scaledReach.addProduct(reach, component);
    excess.addProduct(scaledReach, scaledReach, -1);
  }
  return excess.value() / (size * size * (distance + reach.value()));
}

}  // namespace

Split exactProduct(double a, double b) {
  const double product = a * b;
  const auto [highA, lowA] = halves(a);
  const auto [highB, lowB] = halves(b);
  return {product, lowA * lowB - (((product - highA * highB) - lowA * highB) - highA * lowB)};
}

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the first count_ terms are ever read
Exact::Exact(double a, double b, double c, double d) {
  for (const double term : {a, b, c, d}) add(term);
}

void Exact::add(double value) {
  if (value == 0) return;
  assert(count_ < kMaxTerms);
  int kept = 0;
  for (int i = 0; i < count_; ++i) {
    const double term = terms_[i];
    const double sum = value + term;
    const double termPart = sum - value;
    const double lost = (value - (sum - termPart)) + (term - termPart);
    if (lost != 0) terms_[kept++] = lost;
    value = sum;
  }
  if (value != 0) terms_[kept++] = value;
  count_ = kept;
}

void Exact::addProduct(const Exact& a, double b) {
  for (int i = 0; i < a.count_; ++i) {
    const auto [rounded, lost] = exactProduct(a.terms_[i], b);
    add(lost);
    add(rounded);
  }
}

void Exact::addProduct(const Exact& a, const Exact& b, double sign) {
  for (int i = 0; i < b.count_; ++i) addProduct(a, sign * b.terms_[i]);
}

double Exact::value() const {
  double sum = 0;
  for (int i = 0; i < count_; ++i) sum += terms_[i];
  return sum;
}

double signedSum(double a, double b, double c, double d) {
  const double sum = (a + b) + (c + d);
  if (std::abs(sum) > kFilter * (std::abs(a + b) + std::abs(c + d))) return sum;
  return Exact(a, b, c, d).value();
}

double exactPointGap(const Exact& dx, const Exact& dy, const Exact& reach) {
  // distance - reach = (distance² - reach²) / (distance + reach)
  Exact excess;
  excess.addProduct(dx, dx);
  excess.addProduct(dy, dy);
  excess.addProduct(reach, reach, -1);
  const double squares = excess.value();
  return squares == 0 ? 0 : squares / (length(Vec{dx.value(), dy.value()}) + reach.value());
}

double pointGap(Vec p, Vec q, double radiusP, double radiusQ) {
  const double reach = radiusP + radiusQ;
  const double gap = length(q - p) - reach;
  if (std::abs(gap) >= kFilter * reach) return gap;
  return exactPointGap(Exact(q.x, -p.x), Exact(q.y, -p.y), Exact(radiusP, radiusQ));
}

double lineGap(Vec normal, Vec p, Vec q, double radiusP, double radiusQ) {
  const Vec offset = q - p;
  const double reach = radiusP + radiusQ;
  const double gap = dot(normal, offset) / length(normal) - reach;
  if (std::abs(gap) >= kFilter * (largestAxis(offset) + reach)) return gap;
  return exactLineGap(normal, p, q, radiusP, radiusQ);
}

double sideOf(Vec a, Vec b, Vec point) {
  const Vec normal = outward(b - a);
  const double alongX = normal.x * (point.x - a.x);
  const double side = alongX + normal.y * (point.y - a.y);
  if (std::abs(side) >= kFilter * std::abs(alongX)) return side;
  return exactLineGap(normal, a, point, 0, 0);
}

}  // namespace circlide
