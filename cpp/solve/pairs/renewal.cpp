#include "solve/pairs/renewal.hpp"

#include "broad/scan.hpp"
#include "narrow/plain_pairs.hpp"
#include "solve/contacts/ball_contacts.hpp"
#include "solve/fields.hpp"
#include "solve/integrate.hpp"
#include "solve/pairs/manifolds.hpp"
#include "solve/pairs/surfaces.hpp"

namespace circlide {
namespace {

/// A fast ball's leg is searched in at most so many pieces.
constexpr double kMaxPieces = 32;

bool isFirstInLine(const DynamicBody& dynamic) { return dynamic.bullet || dynamic.isKinematic() || dynamic.isRigid(); }

const Array<u32>& bulletsOf(Slice& slice) {
  if (std::exchange(slice.knowsBullets, true)) return slice.bullets;
  slice.bullets.clear();
  for (u32 index = 0; index < slice.scene.bodies.size(); ++index) {
    if (isFirstInLine(slice.scene.bodies[index])) slice.bullets.push(index);
  }
  return slice.bullets;
}

class Renewal {
 public:
  Renewal(Slice& slice, u32 body, Vec from, Vec motion, bool wasAsleep)
      : slice_(slice),
        bodies_(slice.bodies),
        body_(body),
        radius_(bodies_.traits[body].radius),
        leg_{bodies_.origins[body] + from, motion},
        wasAsleep_(wasAsleep) {
    const double distance = length(motion);
    isFast_ = distance > max(kFastRadii * radius_, kFastPx) && !bodies_.details[body].rigid;
    const Vec velocity = bodies_.velocity(body);
    // A ball that slides round a curve, or has given up its travel, is not going the way of its velocity.
    const bool isStraight = length(motion - unit(velocity) * distance) < kMinRadius / 2 + distance * 0x1p-20;
    const double ahead = isStraight && !isFast_ ? slice.timeLeft() : 0;
    fitCircle(from, motion + velocity * ahead, distance);

    const double end = slice.whole.seconds - slice.timeLeft();
    since_ = end - slice.substep.seconds;
    until_ = end + ahead;
    const double swerve = isStraight ? length(velocity - slice.proxies.courseOf(body).velocity) * ahead : distance;
    course_.velocity = isStraight ? velocity : Vec{};
    course_.start = from + motion - course_.velocity * end;
    course_.leeway = 2 * strayOf(radius_) + swerve + (largestAxis(course_.start) + distance) * 0x1p-16;
  }

  void run() {
    if (bodies_.details[body_].rigid) {
      addHullSurfaces(slice_, body_, area_, wasAsleep_);
    } else {
      findSurfaces(slice_, body_, isFast_ ? Circle{leg_.start, max(radius_, kMinRadius)} : area_,
                   isFast_ ? leg_.motion : Vec{});
    }
    if (!slice_.scene.fields.empty())
      findFields(slice_, body_, isFast_ ? Circle{leg_.start + leg_.motion, radius_} : area_);
    if (slice_.meetsBodies(body_)) findPartners();
    slice_.proxies.setCourse(body_, {course_.start, course_.velocity, course_.leeway + spare_});
  }

 private:
  /// `minLength` of the path is always held.
  void fitCircle(Vec from, Vec travel, double minLength) {
    const double longest = max(maxProxyLength(radius_), minLength);
    double distance = length(travel);
    if (distance > longest) travel *= longest / std::exchange(distance, longest);
    const double bulge = largestAxis(slice_.whole.travelOf(Vec{}, bodies_.gravityScale(body_), true)) / 4;
    const double room = distance * (0.5 + 0x1p-16) + bulge + strayOf(radius_);
    // A fast ball looks only along its leg, so it must look again after that.
    slice_.proxies.setCircle(body_, from + travel / 2, isFast_ ? -1 : room);
    area_ = {bodies_.origins[body_] + from + travel / 2, room + withContactMargin(radius_)};
  }

  void findPartners() {
    mark_ = bodies_.details[body_].mark = ++slice_.marks;
    slice_.hulls.forEachOf(body_, [&](u32, u32 other) { bodies_.details[other].mark = mark_; });
    slice_.batches.forEachOf(body_, [&](u32, u32 other) {
      bodies_.details[other].mark = mark_;
      crushing_ += bodies_.areCrushed(body_, other) ? 1 : 0;
    });
    // In a crush it is hemmed in already.
    if (crushing_ >= (slice_.scene.jam.crushedFor > 0 ? 1 : kCrowdedContacts) && !wasAsleep_) return;

    if (!isFast_) {
      search(area_);
    } else if (slice_.fastWork < kMaxFastWork || isFirstInLine(slice_.sceneBody(body_))) {
      searchLeg();
    } else {
      for (const u32 index : bulletsOf(slice_)) offerIndex(index);
      return;
    }
    if (wantsMore()) slice_.renewed.set(body_, area_);
  }

  [[nodiscard]] bool wantsMore() const { return crushing_ < kCrowdedContacts || wasAsleep_; }

  /// A row of small circles holds far fewer bodies than one round it all.
  void searchLeg() {
    const double distance = length(leg_.motion);
    const double pieces = min(std::floor(distance / max(kFastRadii * radius_, kFastPx)), kMaxPieces);
    for (double piece = 0.5; piece < pieces; ++piece) {
      search({leg_.start + leg_.motion * (piece / pieces), area_.radius - distance / 2 * (1 - 1 / pieces)});
    }
    slice_.fastWork = min(slice_.fastWork + work_, kMaxFastWork);
  }

  /// Offers the bodies whose circles, old or new, meet an area, and the sleepers that do.
  void search(const Circle& area) {
    for (u32 index = 0; index < slice_.groupCount && wantsMore(); ++index) {
      const Group& group = slice_.groups[index];
      if (!group.meets(slice_.scene, bodies_.details[body_].layer)) continue;
      scanAround(group.grids, area, [&](u32 member) {
        // A folded grid gives distant ones too.
        if (overlap(area, group.circles[member])) offer(group.members[member]);
        return wantsMore();
      });
    }
    if (!wantsMore()) return;
    slice_.renewed.forEachMeeting(area, [&](u32 other, const Circle&) { offer(other); });
    slice_.scene.sleepers.forEachMeeting(area, [&](u32 id, const Circle&) { offerIndex(slice_.scene.indexOf(id)); });
  }

  void offerIndex(u32 index) {
    const DynamicBody& other = slice_.scene.bodies[index];
    if (slice_.hasBody(index)) return offer(slice_.bodyAt[index]);
    ++work_;
    if (slice_.scene.pushEachOther(slice_.sceneBody(body_), other) && (other.isRigid() || mayMeet(other.circle(), {})))
      pairWith(enlist(slice_, index));
  }

  void offer(u32 other) {
    ++work_;
    SolverBodies::Details& details = bodies_.details[other];
    if (std::exchange(details.mark, mark_) == mark_) return;
    if (!details.rigid &&
        !mayMeet({bodies_.origins[other], bodies_.traits[other].radius}, slice_.proxies.courseOf(other)))
      return;
    if (slice_.allPush || slice_.scene.pushEachOther(slice_.sceneBody(body_), slice_.sceneBody(other))) pairWith(other);
  }

  /// Whether the course of a ball, which starts from `origin`, comes near to this one's. A hull has none.
  bool mayMeet(const Circle& origin, const Course& theirs) {
    if (bodies_.details[body_].rigid) return true;
    const Vec between = (origin.centre - bodies_.origins[body_]) + (theirs.at(since_) - course_.at(since_));
    const Edge path = Edge::segment(between, between + (theirs.velocity - course_.velocity) * (until_ - since_));
    const double spare = length(path.nearestTo(Vec{})) - withContactMargin(radius_) - withContactMargin(origin.radius) -
                         course_.leeway - theirs.leeway;
    if (spare > 0) spare_ = min(spare_, spare);
    return spare <= 0;
  }

  void pairWith(u32 other) {
    work_ += kWorkPerPair;
    bodies_.details[other].mark = mark_;
    const bool isWarm = wasAsleep_ && bodies_.details[other].pinned;
    if (bodies_.details[body_].rigid || bodies_.details[other].rigid) return addHullPair(slice_, body_, other, isWarm);
    crushing_ += bodies_.areCrushed(body_, other) ? 1 : 0;
    slice_.closing.push(addContact(slice_, body_, other, isWarm));
  }

  Slice& slice_;
  SolverBodies& bodies_;
  u32 body_;
  double radius_;
  struct {
    Vec start;
    Vec motion;
  } leg_;
  bool wasAsleep_;
  bool isFast_;
  /// What the body fills within its new circle.
  Circle area_;
  /// Its new course, the times for which that holds, and the leeway that the pairs it was spared leave over.
  Course course_;
  double since_;
  double until_;
  double spare_ = kInfinity;
  u32 mark_ = 0;
  /// How many of its partners overlap it deeply, and its part of `Slice::fastWork`.
  u32 crushing_ = 0;
  u32 work_ = 0;
};

}  // namespace

void renewProxy(Slice& slice, u32 body, Vec from, Vec motion, bool wasAsleep) {
  Renewal(slice, body, from, motion, wasAsleep).run();
  updateManifolds(slice);
}

}  // namespace circlide
