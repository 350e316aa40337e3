#pragma once

#include <span>

#include "broad/circles.hpp"
#include "layout/separation_room.hpp"

namespace circlide {

/// Lays out circles of which one coordinate is locked, as in a beeswarm. Pushing cannot do that well, because circles
/// on their lines cannot get round each other. Here they are taken in order across the lines, and each goes to the
/// nearest free place on its own. The time is the number of circles times the number that one line crosses.
class Swarm {
 public:
  explicit constexpr Swarm(Room& room) : room_(room) {}

  /// Returns whether every circle found a free place. One that does not stays where it is.
  bool arrange(Circles& circles);

  /// Makes room for those that `arrange` left out, by packing the lines around them from wall to wall. It moves the
  /// circles only if every one then has a place, and returns whether that is so.
  bool repack(Circles& circles);

 private:
  /// A circle, with x across the lines and y along them.
  struct Member {
    Vec start{};
    double radius = 0;
    u32 id = 0;
    /// Where it is on its line; infinite if it has no place.
    double along = kInfinity;
    /// How much earlier than others it is dropped, in px. This grows each time that it is left out.
    double priority = 0;
    bool isRepacked = false;

    [[nodiscard]] double edge() const { return start.x - radius; }
    [[nodiscard]] bool isPlaced() const { return std::abs(along) < kInfinity; }
    [[nodiscard]] Circle at(double y) const { return {Vec{start.x, y}, radius}; }
  };

  /// A member that is being dropped, and the place that it would come to rest at.
  struct Lifted {
    Member* member;
    double along;
  };

  bool isOverfull(const Member& member);
  void lift(double across, double halfWidth);
  void drop(double direction);
  void drawBack(Member& member);
  void insert(const Circle& circle);
  void write(Circles& circles) const;
  double nearestFree(const Member& member);
  double firstFree(const Circle& circle, double direction);
  double pastPlaced(const Circle& circle, double direction);
  std::span<Member> membersNear(double across, double halfWidth);

  /// Swaps x and y unless y is the free coordinate. It is its own inverse.
  [[nodiscard]] Vec upright(Vec point) const { return room_.freedom.y > 0 ? point : Vec{point.y, point.x}; }

  Room& room_;
  /// In the order of their edges.
  Array<Member> members_;
  /// The circles that are in the way, in order along the lines.
  Array<Circle> placed_;
  Array<Lifted> lifted_;
  double largestRadius_ = 0;
  u32 seed_ = 0;
};

}  // namespace circlide
