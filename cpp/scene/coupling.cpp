#include "scene/coupling.hpp"

namespace circlide {

Coupling::Coupling(const Scene& scene, const Joint& joint) {
  double inverseMass = kMinNumber;
  for (const auto& [id, anchor] : {std::pair{joint.a, joint.anchorA}, std::pair{joint.b, joint.anchorB}}) {
    if (id == kNone) continue;
    const DynamicBody& body = scene.bodyWith(id);
    const double yield = scene.joints.countOf(id) * body.inverseMass();
    const double turning = scene.turns(body) ? length(anchor) / scene.gyrationOf(body) : 0;
    inverseMass += body.inverseMass();
    atCentres += yield;
    atAnchors += yield * (1 + turning * length(anchor));
    ofArms += yield * turning;
  }
  for (double* each : {&atCentres, &atAnchors, &ofArms}) *each /= inverseMass;
}

double AssemblyMasses::of(const Scene& scene, u32 id) {
  masses_.extend(scene.indices.size(), 0);
  if (masses_[id] > 0) return masses_[id];
  Array<u32> found;
  const auto visit = [&](u32, u32 other) {
    if (other != kNone && !scene.bodyWith(other).isKinematic() && std::exchange(masses_[other], 1) == 0)
      found.push(other);
  };
  visit(kNone, id);
  double mass = 0;
  for (u32 done = 0; done < found.size(); ++done) {
    mass += 1 / scene.bodyWith(found[done]).inverseMass();
    scene.joints.forEachOf(found[done], visit);
  }
  for (const u32 each : found) masses_[each] = static_cast<float>(mass);
  return mass;
}

}  // namespace circlide
