#pragma once

#include <tuple>

#include "solve/joints/distance_joint.hpp"
#include "solve/joints/hinge_joint.hpp"
#include "solve/joints/mouse_joint.hpp"
#include "solve/joints/pin_joint.hpp"
#include "solve/joints/slider_joint.hpp"
#include "solve/joints/spring_joint.hpp"
#include "solve/joints/wheel_joint.hpp"

namespace circlide {

/// The joints of a slice, by kind. They are solved in this order, so the stiffest have the last word.
struct JointGraphs {
  template <class Visit>
  void forEachGraph(Visit visit) {
    std::apply([&](auto&... graph) { (visit(graph), ...); }, all);
  }
  template <class Visit>
  void forEachBatch(Visit visit) {
    forEachGraph([&](auto& graph) {
      for (auto& batch : graph.batches) visit(batch);
    });
  }

  [[nodiscard]] bool areEmpty() const {
    return std::apply([](const auto&... graph) { return (graph.batches.empty() && ...); }, all);
  }

  std::tuple<ConstraintGraph<SpringJoint>, ConstraintGraph<MouseJoint>, ConstraintGraph<DistanceJoint>,
             ConstraintGraph<PinJoint>, ConstraintGraph<WheelJoint>, ConstraintGraph<SliderJoint>,
             ConstraintGraph<HingeJoint>>
      all;
  /// Those that wait for the substep to be chosen.
  Array<u32> waiting;
  AssemblyMasses assemblyMasses;
};

}  // namespace circlide
