#pragma once

#include <queue>
#include <vector>

#include "solve/pairs/manifolds.hpp"
#include "solve/pairs/surfaces.hpp"

namespace circlide {

/// The continuous pass. Within a substep bodies go in straight legs, and their impacts, with each other and with
/// surfaces, are taken one at a time in the order of time. Each is exact, and none is warm started, so momentum is
/// kept, and with restitution 1 energy. A surface is the last thing that a leg is tested against, so nothing passes
/// one.
class Impacts {
 public:
  explicit Impacts(Slice& slice) : slice_(slice) {}

  /// Starts from the slice's `closing` and `approaching`, and from the bodies that are about to leave their proxies.
  void resolve();
  /// After the positions have been integrated, puts the bodies that had impacts where those left them.
  void placeBodies();

  /// A manifold that takes part in an impact, in lane 0, and the speeds at which its points are to part.
  struct Collision {
    ContactBatch batch{};
    ContactBatch::PerPoint rebounds{};
  };

 private:
  /// A body's last leg, as offsets. It begins at the fraction `since` of the substep, and lasts to its end.
  struct Path {
    [[nodiscard]] Vec at(double time) const {
      return time == since ? from : from + motion * ((time - since) / (1 - since));
    }
    /// The motion that is left.
    [[nodiscard]] Vec after(double time) const { return time == since ? motion : motion * ((1 - time) / (1 - since)); }

    void setMotion(Vec rest, double substep) {
      motion = rest;
      const Vec whole = since < 1 ? rest / (1 - since) : Vec{};
      state = halves(whole / substep, from - whole * since);
    }

    Vec from{};
    Vec motion{};
    double since = 0;
    u32 body = 0;
    u32 bodyHits = 0;
    u32 surfaceHits = 0;
    /// The velocity and offset that would have led to the same leg with no impact.
    f32x4 state{};
  };

  /// It is stale once either body has had another impact.
  struct Prediction {
    /// What `index` is: a lane, a body, or a pair with a hull.
    enum Kind : u8 { Balls, Surface, Hull };

    /// The queue takes the greatest first.
    bool operator<(const Prediction& other) const {
      return time != other.time ? time > other.time : serial > other.serial;
    }

    double time;
    u32 serial;
    Kind kind;
    u32 index;
    u32 hitsSoFar;
  };

  struct SurfaceHit : Hit {
    Surface surface{};
    /// The radius that was swept. It is less than the ball's where that glides.
    double radius = 0;
  };

  [[nodiscard]] Path pathOf(u32 body) const;
  Path& beginLeg(u32 body, Vec from, double since);
  [[nodiscard]] u32 hitsOf(u32 body) const;
  [[nodiscard]] bool takesHit(u32 body, double most, double closing) const;
  void strike(const Prediction& prediction);
  void prefetchClosing();
  void findEscapes();
  void lookAhead(u32 body);

  // In ball_impacts.cpp.
  [[nodiscard]] Hit pairHit(u32 lane) const;
  void listClosing(const Path& path);
  void predictPair(u32 lane);
  void strikePair(u32 lane, double time);

  // In surface_impacts.cpp.
  [[nodiscard]] SurfaceHit surfaceHit(u32 body) const;
  [[nodiscard]] SurfaceHit edgeHit(const Path& path, const SurfaceList& nearby, const Surface& surface) const;
  void predictSurface(u32 body);
  void strikeSurface(u32 body);
  [[nodiscard]] double reboundFrom(u32 body, const SurfaceHit& hit, Vec relative) const;

  // In hull_impacts.cpp.
  [[nodiscard]] Places placesAt(const HullPair& pair, double time) const;
  [[nodiscard]] double manifoldHit(const HullPair& pair, double since, const Places& from, const Places& to) const;
  [[nodiscard]] u32 lighterOf(const HullPair& pair) const;
  /// The impacts of this kind that the lighter has had in this substep.
  [[nodiscard]] u32 hitsTaken(const HullPair& pair) const;
  double timeOfImpact(const HullPair& pair, double since, double until, const Places& rates);
  void addCollisions(HullPair& pair, double time);
  void predictHull(u32 index);
  void strikeHull(u32 index, double time);

  Slice& slice_;
  Array<Path> paths_;
  /// Fours of bodies, each with a bit for those that leave their proxies.
  Array<u32> escapes_;
  std::priority_queue<Prediction> queue_;
  u32 serial_ = 0;
  /// The pairs of the current impact of a hull, and their manifolds.
  Array<u32> involved_;
  Array<Collision> collisions_;
};

inline Impacts::Path Impacts::pathOf(u32 body) const {
  const SolverBodies& bodies = slice_.bodies;
  const u32 path = bodies.paths[body];
  return path != kNone ? paths_[path]
                       : Path{bodies.offset(body), bodies.velocity(body) * slice_.substep.seconds, 0, body};
}

/// Most pairs are parting, or would not reach each other even if they went straight for each other.
inline bool mayHit(Vec between, Vec motion, double reach) {
  return both(Vec{dot(between, motion), dot(between, between + 2 * motion)} < Vec{0, reach * reach * (1 + 0x1p-20)});
}

/// The speed at which two bodies part. One that `carry` moves is still during the step, though it recedes by jumps. A
/// ball that lands on it would bounce for ever unless that speed counted, before the impact and after.
inline double reboundOf(double closing, double restitution, double receding) {
  return max(restitution * (closing - receding) - receding, 0.0);
}

/// How many other bodies one may hit in a substep; see kMinImpacts.
inline double maxHitsOf(double restitution, bool goesDeep) {
  const double liveliness = goesDeep ? 1 : (restitution * restitution) * (restitution * restitution);
  return kMinImpacts + (kMaxImpacts - kMinImpacts) * liveliness;
}

}  // namespace circlide
