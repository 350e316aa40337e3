#pragma once

#include "broad/circles.hpp"
#include "layout/separation_room.hpp"

namespace circlide {

/// Lays out circles of which one coordinate is locked, as in a beeswarm. Pushing cannot do that well, because circles
/// on their lines cannot get round each other. Here they are taken in order across the lines, and each goes to the
/// nearest free place on its own. The time is the number of circles times the number that one line crosses.
class Swarm {
 public:
  /// Returns whether every circle found a free place. One that does not stays where it is.
  bool arrange(Circles& circles, Room& room);

 private:
  /// A circle with x across the lines and y along them.
  struct Placed {
    Vec centre{};
    double radius;
  };
  struct Waiting {
    double edge;
    u32 id;
  };

  double firstFree(const Circle& circle, double direction, Room& room);

  Array<Waiting> waiting_;
  /// Those that later circles can still meet, in order along the lines.
  Array<Placed> placed_;
};

}  // namespace circlide
