#pragma once

#include <optional>

#include "containers/archive.hpp"
#include "narrow/manifold.hpp"
#include "scene/body.hpp"
#include "scene/collider.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// The shape of a rigid body: convex parts, unturned, with the centre of mass at the origin.
struct Hull : Collider {
  Hull() = default;
  /// Reads a shape that has been given turned by `angle`. Throws std::domain_error for one that cannot be a body. With
  /// `isSplit`, some parts are the pieces of a concave polygon, and may be slivers.
  Hull(u32 owner, Tape& tape, double angle, bool isSplit = false);

  [[nodiscard]] Fan fanOf(u32 part) const {
    return {&shape->corners[shape->parts[part].firstCorner], shape->parts[part].cornerCount};
  }
  [[nodiscard]] Polygon polygonOf(u32 part) const {
    return {&vertices[shape->parts[part].firstCorner], shape->parts[part].cornerCount};
  }
  /// How far a part reaches in a direction.
  [[nodiscard]] double reachOf(u32 part, Vec direction) const;
  /// The least box that holds it, turned, about its centre.
  [[nodiscard]] Box extentAt(Vec turn) const;
  /// Prepares it again, in the coordinates that `frame` has in its own.
  void prepareIn(const Pose& frame, Shape& prepared) const;

  void archive(Archive& copy) {
    copy(shape, id, centre, area, gyration, radius, coreRadius, middles, thickness, swingRadius, isSharp, box, vertices,
         numbers_);
  }

  /// The id of its dynamic body.
  u32 id = 0;
  /// Where the centre of mass was given.
  Vec centre{};
  double area = 0;
  /// px². The moment of inertia, over the mass.
  double gyration = 0;
  /// About the centre of mass: a circle that holds it, and the largest that it holds.
  double radius = 0;
  double coreRadius = 0;
  /// A point well inside each part, and the least depth of one. Pieces hold each other up, so for those it is half the
  /// mean width of the whole.
  Array<Vec> middles;
  double thickness = kInfinity;
  /// How far a unit of turning can move its outline. A disc's does not move at all.
  double swingRadius = 0;
  /// It has a corner that could lie flush with a neighbour's.
  bool isSharp = false;
  /// If it is just that.
  std::optional<RoundedBox> box;
  /// Its corners, if none is round.
  Array<Vertex> vertices;

 private:
  Array<double> numbers_;
};

/// Lists the parts of a shape that must be split before it can be a hull. It throws as `Hull` does, and for tangles.
void findConcaveParts(Tape& tape, Array<u32>& parts);

inline Pose poseOf(const DynamicBody& body) { return {Vec{}, body.position, turnOf(body.angle), body.angle}; }

}  // namespace circlide
