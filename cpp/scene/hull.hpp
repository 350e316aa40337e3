#pragma once

#include "containers/archive.hpp"
#include "narrow/manifold.hpp"
#include "scene/body.hpp"
#include "scene/collider.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// The shape of a rigid body: convex parts, unturned, with the centre of mass at the origin.
struct Hull : Collider {
  Hull() = default;
  /// Reads a shape that has been given turned by `angle`. Throws std::domain_error for one that cannot be a body.
  Hull(u32 owner, Tape& tape, double angle);

  [[nodiscard]] Fan fanOf(const Part& part) const { return {&shape->corners[part.firstCorner], part.cornerCount}; }
  /// The least box that holds it, turned, about its centre.
  [[nodiscard]] Box extentAt(Vec turn) const;
  /// Prepares it again, in the coordinates that `frame` has in its own.
  void prepareIn(const Pose& frame, Shape& prepared) const;

  void archive(Archive& copy) {
    copy(shape, id, centre, area, gyration, radius, coreRadius, middles, thickness, rounded, minMass, numbers_);
  }

  /// The id of its body.
  u32 id = 0;
  /// Where the centre of mass was given.
  Vec centre{};
  double area = 0;
  /// px². The moment of inertia, over the mass.
  double gyration = 0;
  /// About the centre of mass: a circle that holds it, and the largest that it holds.
  double radius = 0;
  double coreRadius = 0;
  /// A point well inside each part, and the least depth of one.
  Array<Vec> middles;
  double thickness = kInfinity;
  /// Its radius is 0 unless the hull is just that.
  RoundedBox rounded;
  /// The least mass that the solver gives it; see kMaxHullLoad.
  double minMass = 0;

 private:
  Array<double> numbers_;
};

inline Pose poseOf(const DynamicBody& body) { return {Vec{}, body.position, turnOf(body.angle), body.angle}; }

}  // namespace circlide
