// How a Swarm finds places for the circles that the nearest free places left out: ruin and recreate, a strip at a time.

#include <algorithm>

#include "layout/separation_swarm.hpp"
#include "math/exact.hpp"
#include "math/functions.hpp"

namespace circlide {
namespace {

/// The work after which the search is given up, where a strip of n circles counts as n squared and a little more.
constexpr double kMaxWork = 2e7;
constexpr double kWorkPerStrip = 500;

/// A circle that is left out gains up to this share of its size in priority.
constexpr double kPromotion = 0.6;

/// Each pass may free the way back for more circles.
constexpr int kPassesBack = 3;

}  // namespace

bool Swarm::repack(Circles& circles) {
  if (std::ranges::any_of(members_, [&](const Member& member) { return !member.isPlaced() && isOverfull(member); })) {
    return false;
  }
  seed_ = 0;
  double work = 0;
  while (!std::ranges::all_of(members_, &Member::isPlaced)) {
    for (const Member& member : members_) {
      if (member.isPlaced()) continue;
      // Most strips are narrow, which is quick, and a few are five times as wide.
      const Vec chance = scatteredDirection(++seed_);
      const double share = chance.x * chance.x;
      const double halfWidth = (2 * member.radius + room_.margin) * (1 + 4 * share * share);
      lift(member.start.x + halfWidth * scatteredDirection(++seed_).x / 2, halfWidth);
      work += kWorkPerStrip + static_cast<double>(lifted_.size()) * lifted_.size();
      if (work > kMaxWork) return false;
      drop(chance.y < 0 ? -1 : 1);
    }
  }
  for (int pass = 0; pass < kPassesBack; ++pass) {
    for (Member& member : members_) drawBack(member);
  }
  write(circles);
  return true;
}

/// Whether the circles that a member's line crosses cover more of it than lies between the walls.
bool Swarm::isOverfull(const Member& member) {
  double chords = -room_.margin;
  for (const Member& other : membersNear(member.start.x, 0)) {
    const double size = other.radius + room_.margin / 2;
    const double aside = other.start.x - member.start.x;
    chords += 2 * std::sqrt(max(size * size - aside * aside, 0.0));
  }
  return chords > upright(room_.size).y * (1 + kFilter);
}

/// Fills `lifted_` with the members in a strip, and `placed_` with those beside it.
void Swarm::lift(double across, double halfWidth) {
  lifted_.clear();
  placed_.clear();
  for (Member& member : membersNear(across, halfWidth + largestRadius_)) {
    if (std::abs(member.start.x - across) <= halfWidth) {
      lifted_.push({&member, 0});
    } else if (member.isPlaced()) {
      insert(member.at(member.along));
    }
  }
}

/// Stacks the lifted members up from one wall, always taking next the one that would lie lowest, and favouring the
/// large and those that were left out before. The new places are kept unless more is left out than before.
void Swarm::drop(double direction) {
  for (auto& [member, along] : lifted_) {
    const Circle start{upright(member->start), member->radius};
    const Vec atWall = room_.confined(start, start.centre - room_.allowed(room_.size) * direction);
    along = firstFree(member->at(upright(atWall).y), direction);
  }
  const auto rank = [&](const Lifted& lifted) {
    return direction * lifted.along - 2 * lifted.member->radius - lifted.member->priority;
  };
  double loss = 0;
  for (std::span rest(lifted_.begin(), lifted_.end()); !rest.empty(); rest = rest.subspan(1)) {
    std::swap(rest[0], *std::ranges::min_element(rest, {}, rank));
    Member& member = *rest[0].member;
    const double size = member.radius + room_.margin / 2;
    loss -= member.isPlaced() ? 0 : size;
    if (std::abs(rest[0].along) == kInfinity) {
      loss += size;
      member.priority += kPromotion * size * std::abs(scatteredDirection(++seed_).x);
      continue;
    }
    const Circle circle = member.at(rest[0].along);
    insert(circle);
    for (auto& [other, along] : rest.subspan(1)) {
      const Vec between = other->at(along).centre - circle.centre;
      const double reach = circle.radius + other->radius + room_.margin;
      if (dot(between, between) < reach * reach) along = firstFree(other->at(along), direction);
    }
  }
  if (loss > 0) return;
  for (const auto& [member, along] : lifted_) {
    member->along = along;
    member->isRepacked = true;
  }
}

/// Takes a member that was repacked to the free place nearest to its start.
void Swarm::drawBack(Member& member) {
  if (!member.isRepacked) return;
  placed_.clear();
  for (const Member& other : membersNear(member.start.x, member.radius)) {
    if (&other != &member) insert(other.at(other.along));
  }
  const double along = nearestFree(member);
  if (std::abs(along - member.start.y) < std::abs(member.along - member.start.y)) member.along = along;
}

/// All members that come within the margin of a strip, and some that do not.
std::span<Swarm::Member> Swarm::membersNear(double across, double halfWidth) {
  const double reach = halfWidth + room_.margin + kFilter * (std::abs(across) + halfWidth + largestRadius_);
  return {std::ranges::lower_bound(members_, across - reach - 2 * largestRadius_, {}, &Member::edge),
          std::ranges::upper_bound(members_, across + reach, {}, &Member::edge)};
}

}  // namespace circlide
