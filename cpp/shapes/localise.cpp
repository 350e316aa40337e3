#include "shapes/localise.hpp"

namespace circlide {

void localise(Tape tape, const Pose& pose, Array<double>& numbers) {
  const auto write = [&](Vec pair) {
    numbers.push(pair.x);
    numbers.push(pair.y);
  };
  const auto copy = [&](u32 count) {
    for (; count > 0; --count) numbers.push(tape.number());
  };
  const auto copyCount = [&] {
    copy(1);
    return static_cast<u32>(numbers.back());
  };

  numbers.clear();
  for (u32 parts = copyCount(); parts > 0; --parts) {
    const auto tag = static_cast<Tag>(copyCount());
    const Vec at = tape.vec();
    if (tag == Tag::Circle || tag == Tag::Capsule) {
      write(pose.toLocal(at));
      if (tag == Tag::Capsule) write(pose.toLocal(tape.vec()));
      copy(1);
    } else if (tag == Tag::Polygon) {
      write(pose.toLocal(at));
      numbers.push(tape.number() - pose.angle);
      for (u32 rings = copyCount(); rings > 0; --rings) copy(2 * copyCount());
    } else {
      // A rectangle is given by a corner, but turns about its centre.
      const Vec size = tape.vec();
      const Vec toCentre = tag == Tag::Ellipse || pose.angle == 0 ? Vec{} : size / 2;
      write(pose.toLocal(at + toCentre) - toCentre);
      write(size);
      numbers.push(tape.number() - pose.angle);
      if (tag == Tag::RoundedRect) copy(8);
    }
  }
}

}  // namespace circlide
