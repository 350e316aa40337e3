// What a saved world knows beyond its bodies: which of them rest, and which pairs touch. It holds no forces of
// contacts. One gives in proportion to its load, so those are read back from the overlaps.

#include <algorithm>

#include "world/world.hpp"

namespace circlide {
namespace {

/// px/s². The load under which a contact has this gap.
double loadAt(double gap) { return clamp<double>(-gap, 0, kMaxGivePx) * kStiffness; }

/// Takes up the contacts of a saved world, one by one.
class Resumer {
 public:
  explicit Resumer(Scene& scene) : scene_(scene) {
    obstacles_.reset(scene.indices.size(), 0xFF);
    for (u32 index = 0; index < scene.obstacles.size(); ++index) obstacles_[scene.obstacles[index].id] = index;
    isBorne_.reset(scene.bodies.size());
  }

  /// One of the two must be a dynamic body.
  void touch(u32 first, u32 second) {
    if (rankOf(second) > rankOf(first) || (rankOf(second) == rankOf(first) && second < first)) std::swap(first, second);
    DynamicBody& body = scene_.bodyWith(first);
    DynamicBody* other = scene_.indexOf(second) == kNone ? nullptr : &scene_.bodyWith(second);
    const Obstacle* obstacle = obstacles_[second] == kNone ? nullptr : &scene_.obstacles[obstacles_[second]];
    const Body partner = other != nullptr ? Body(*other) : obstacle != nullptr ? Body(*obstacle) : Body{.id = second};
    const bool isSolid =
        other != nullptr ? scene_.pushEachOther(body, *other) : !body.isIntangible() && !partner.sensor;
    const Array<Meeting>& points = touches_.measure(body, second, obstacle);
    const Meeting nearest = points[0];

    Contacts& contacts = scene_.contacts;
    const u32 place = contacts.findOrAdd(first, second);
    const Touch at{body.position + nearest.point, nearest.normal};
    contacts.meet(place, body, partner, at, 0);
    contacts.see(place, first, at, isSolid);
    contacts.markEntered(place);
    if (!isSolid) return;
    for (DynamicBody* each : {&body, other}) {
      if (each == nullptr) continue;
      isBorne_[scene_.indexOf(each->id)] |= nearest.gap <= kExitGap ? kTouches : kParted;
      each->stacked |= other != nullptr;
    }
    if (nearest.gap < 0 && (body.isRigid() || other != nullptr)) load(place, body, other, points);
  }

  /// A body that could not be at rest as it is, in a save that was edited, stays awake.
  void rest(u32 id) {
    DynamicBody& body = scene_.bodyWith(id);
    const u8 borne = isBorne_[scene_.indexOf(id)];
    bool isHeld = borne == kTouches || isZero(scene_.gravity * static_cast<double>(body.gravityScale)) ||
                  body.isKinematic() || !scene_.fields.empty();
    scene_.joints.forEachOf(id, [&](u32, u32) { isHeld = true; });
    if (!scene_.sleeps || !isHeld || (borne & kParted) != 0 || body.topSpeed() > 0) return;
    scene_.joints.forEachOf(id, [&](u32 index, u32) {
      const double noise = kJointNoise * length(scene_.joints.all[index].force) * body.inverseMass();
      scene_.balances[id].tolerance = max(scene_.balances[id].tolerance, static_cast<float>(noise));
    });
    scene_.putToSleep(body, scene_.balances[id]);
    body.misplaced = false;
  }

 private:
  static constexpr u8 kTouches = 1;
  static constexpr u8 kParted = 2;

  [[nodiscard]] u32 rankOf(u32 id) const {
    return scene_.indexOf(id) == kNone ? 0 : scene_.bodyWith(id).isRigid() ? 2 : 1;
  }

  /// The change of speed at the end of an arm, along a normal, for a unit of impulse there.
  [[nodiscard]] double inverseMassAt(const DynamicBody& body, Vec arm, Vec normal) const {
    if (!body.isRigid() || body.fixedRotation) return body.inverseMass();
    return body.inverseMass() * (1 + cross(arm, normal) * cross(arm, normal) / scene_.hullOf(body).gyration);
  }

  void load(u32 place, DynamicBody& body, DynamicBody* other, const Array<Meeting>& points) {
    if (body.isRigid()) scene_.contacts.resetLoad(place, 0);
    for (const auto& [gap, normal, arm] : points) {
      const double inverseMass =
          inverseMassAt(body, arm, normal) +
          (other == nullptr ? 0 : inverseMassAt(*other, body.position + arm - other->position, normal));
      const double force = loadAt(gap) / inverseMass;
      if (body.isRigid()) {
        scene_.contacts.addPoint(place, arm, normal * force);
      } else {
        scene_.contacts.forceAt(place) = narrowed(normal * force);
      }
      for (DynamicBody* each : {&body, other}) {
        if (each != nullptr)
          scene_.balances[each->id].tolerance = max(scene_.balances[each->id].tolerance,
                                                    static_cast<float>(kHullWakeShare * force * each->inverseMass()));
      }
    }
  }

  Scene& scene_;
  /// By id, the index of an obstacle; and by index, what a body's solid contacts were found to be.
  Array<u32> obstacles_;
  Array<u8> isBorne_;
  Touches touches_{scene_};
};

}  // namespace

void World::listRest(Array<u32>& ids) {
  // A change that the next step has yet to take up may wake any of them.
  const bool isSettled =
      !settingsChanged() && !scene.anyDormantStirred && std::ranges::none_of(scene.obstacles, &Obstacle::changed);
  ids.reset(1);
  for (const DynamicBody& body : scene.bodies) {
    if (body.asleep && isSettled) ids.push(body.id);
  }
  ids[0] = ids.size() - 1;
  scene.contacts.forEach([&](const Contact& contact) {
    if (!contact.entered) return;
    ids.push(contact.first);
    ids.push(contact.second);
  });
}

void World::resume(Tape& tape) {
  settings_ = {scene.gravity, scene.damping, scene.bounds};
  scene.joints.index();
  for (Obstacle& obstacle : scene.obstacles) obstacle.changed = false;
  for (DynamicBody& body : scene.bodies) body.placedAt = 0;
  std::ranges::fill(scene.disturbed, 0);

  scene.balances.extend(scene.indices.size(), {});
  Resumer resumer(scene);
  for (u32 pairs = tape.count(); pairs > 0; --pairs) {
    const u32 first = tape.count();
    resumer.touch(first, tape.count());
  }
  for (u32 resting = tape.count(); resting > 0; --resting) resumer.rest(tape.count());
  retireDormantContacts();
  scene.anyDormantStirred = false;
  scene.anyDisturbed = scene.sleepers.size() < scene.bodies.size();
}

}  // namespace circlide
