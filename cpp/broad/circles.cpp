#include "broad/circles.hpp"

#include "math/simd.hpp"

namespace circlide {
namespace {

struct Summary {
  double least;
  double most;
  double sum;
  bool hasTiny;
};

/// Least, most and sum of a column, whose padding is overwritten. A NaN shows in the sum.
Summary summarise(double* values, u32 count) {
  for (u32 i = 0; i < Circles::kPadding; ++i) values[count + i] = values[0];
  auto least = splat<f64x2>(values[0]);
  f64x2 most = least;
  auto nearestZero = splat<f64x2>(kInfinity);
  f64x2 sum{};
  for (u32 i = 0; i < count; i += 4) {
    const auto first = load<f64x2>(values + i);
    const auto second = load<f64x2>(values + i + 2);
    least = min(least, min(first, second));
    most = max(most, max(first, second));
    nearestZero = min(nearestZero, min(magnitude(first), magnitude(second)));
    sum += first + second;
  }
  return {min(least[0], least[1]), max(most[0], most[1]), sum[0] + sum[1],
          flushed(min(nearestZero[0], nearestZero[1])) == 0};
}

}  // namespace

void Circles::resize(u32 count) {
  count_ = 0;
  values_.resize(3 * strideFor(count));
  count_ = count;
}

bool Circles::survey() {
  extent = {};
  if (count_ == 0) return true;
  const auto column = [&](double* values) {
    Summary summary = summarise(values, count_);
    if (summary.hasTiny) {
      for (u32 i = 0; i < count_ + kPadding; ++i) values[i] = flushed(values[i]);
      summary.most = flushed(summary.most);
      if (values != radius() || summary.least > 0) summary.least = flushed(summary.least);
    }
    return summary;
  };
  const Summary xs = column(x());
  const Summary ys = column(y());
  const Summary radii = column(radius());
  extent = {{{xs.least, ys.least}, {xs.most, ys.most}}, radii.least, radii.most, radii.sum};
  return !std::isnan(xs.sum + ys.sum + radii.sum) && max(extent.centres.magnitude(), radii.most) <= 0x1p53 &&
         radii.least >= 0;
}

}  // namespace circlide
