#pragma once

#include <array>

#include "narrow/sweep.hpp"
#include "shapes/tape.hpp"
#include "world/scene.hpp"

namespace circlide {

struct Filter {
  /// On the tape: the id to leave out (0 for none), 1 if only some layers count, their number, and those layers.
  static Filter read(Tape& tape);

  [[nodiscard]] bool admits(const Body& body) const { return body.id != except && (anyLayer || layers[body.layer]); }

  u32 except = 0;
  bool anyLayer = true;
  std::array<bool, kMostLayers> layers{};
};

/// Questions about where the bodies are. Answers are ids, and kNone for nothing.
class Queries {
 public:
  explicit Queries(Scene& scene) : scene_(scene) {}

  /// The body at a point that is drawn on top: the last ball in order, or else the last obstacle.
  u32 pick(Vec point, const Filter& filter);
  /// The body with the least gap to a point.
  u32 nearest(Vec point, const Filter& filter);
  /// Fills `found` with the bodies that overlap the next shape of the tape.
  void overlapping(Tape& tape, const Filter& filter);
  u32 raycast(Vec from, Vec to, const Filter& filter, Hit& hit);

  void allBallsChanged() { isIndexed_ = false; }
  /// Call before adding a ball.
  void makeRoom() {
    if (isIndexed_) ballIndex_.makeRoom();
  }
  /// Also for a ball that has just been added.
  void ballChanged(u32 index);
  void ballRemoved(u32 index);

  [[nodiscard]] u32 indexArrangements() const { return ballIndex_.arrangements(); }

  Array<u32> found;

 private:
  /// Visits admitted bodies with their index, and a circle for a ball or a shape for an obstacle.
  void walk(Search& search, const Filter& filter, Callback<void(const Body&, u32, const Circle&, Shape*)> visit);

  Scene& scene_;
  BoxIndex ballIndex_;
  bool isIndexed_ = false;
  Shape probe_;
};

}  // namespace circlide
