#pragma once

// What a joint needs to know of the others on its bodies.

#include "scene/scene.hpp"

namespace circlide {

/// Bounds on how readily a joint's bodies yield, were all of their joints to pull at once. They are multiples of the
/// pair's inverse mass: at the centres, at the anchors, and in turning for a unit of pull on their arms.
struct Coupling {
  Coupling(const Scene& scene, const Joint& joint);

  /// rad². How far the quickest swing of a spring's bodies can go in a substep.
  [[nodiscard]] double squaredPhase(const Joint& joint, double substep) const {
    return joint.angularFrequency() * joint.angularFrequency() * substep * substep * atAnchors;
  }

  double atCentres = 0;
  double atAnchors = 0;
  double ofArms = 0;
};

/// The mass of each assembly: a body, and all that can be moved through its joints. It is found when first asked for.
class AssemblyMasses {
 public:
  void forget() { masses_.clear(); }
  double of(const Scene& scene, u32 id);

 private:
  /// By id, or 0.
  Array<float> masses_;
};

}  // namespace circlide
