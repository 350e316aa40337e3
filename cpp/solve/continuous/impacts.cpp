#include "solve/continuous/impacts.hpp"

#include "solve/pairs/broad_phase.hpp"

namespace circlide {

void Impacts::resolve() {
  // Only a step that failed leaves anything here.
  paths_.clear();
  while (!queue_.empty()) queue_.pop();
  serial_ = 0;

  findEscapes();
  for (const u32 body : slice_.approaching) predictSurface(body);
  findMovingPairs(slice_);
  while (true) {
    while (!slice_.closing.empty()) predictPair(slice_.closing.pop());
    while (!slice_.hulls.closing.empty()) predictHull(slice_.hulls.closing.pop());
    if (queue_.empty()) return;
    const Prediction next = queue_.top();
    queue_.pop();
    strike(next);
  }
}

void Impacts::strike(const Prediction& prediction) {
  const auto [time, serial, kind, index, hitsSoFar] = prediction;
  if (kind == Prediction::Surface) {
    if (hitsSoFar == hitsOf(index)) strikeSurface(index);
  } else if (kind == Prediction::Balls) {
    if (hitsSoFar == hitsOf(slice_.batches.bodyA(index)) + hitsOf(slice_.batches.bodyB(index))) strikePair(index);
  } else if (hitsSoFar == hitsOf(slice_.hulls.all[index].a) + hitsOf(slice_.hulls.all[index].b)) {
    strikeHull(index, time);
  }
}

/// Whether a body can be struck by another: it has hits to spare, and if it sleeps, this one would move it.
bool Impacts::takesHit(u32 body, double most, double closing) const {
  const bool isPinned = slice_.bodies.details[body].pinned;
  if (!slice_.bodies.isFree(body) && !isPinned) return true;
  const Path path = pathOf(body);
  return path.bodyHits < most && path.surfaceHits < kMaxImpacts &&
         !(isPinned && closing <= slice_.sceneBody(body).tolerance * kRestingTime);
}

void Impacts::findEscapes() {
  SolverBodies& bodies = slice_.bodies;
  const auto seconds = static_cast<float>(slice_.substep.seconds);
  const auto renew = [&](u32 body) {
    renewProxy(slice_, body, bodies.offset(body), bodies.velocity(body) * slice_.substep.seconds);
    slice_.approaching.push(body);
  };
  const u32 count = bodies.size();
  for (u32 first = 0; first < count; first += 4) {
    const Transposed state(bodies.states.data() + first);
    const Transposed proxy(bodies.proxies.data() + first);
    const f32x4 x = state.third + state.first * seconds - proxy.first;
    const f32x4 y = state.fourth + state.second * seconds - proxy.second;
    forEachLane(x * x + y * y > proxy.third, [&](u32 lane) {
      if (first + lane < count) renew(first + lane);
    });
  }
}

u32 Impacts::hitsOf(u32 body) const {
  const u32 path = slice_.bodies.details[body].path;
  return path == kNone ? 0 : paths_[path].bodyHits + paths_[path].surfaceHits;
}

/// Sends a body on from an impact, at its new velocity.
Impacts::Path& Impacts::beginLeg(u32 body, Vec from, double since) {
  SolverBodies::Details& details = slice_.bodies.details[body];
  if (details.path == kNone) {
    paths_.push({.body = body});
    details.path = paths_.size() - 1;
  }
  details.touched = true;
  slice_.scene.trails.turn(details.sceneIndex, slice_.bodies.origins[body] + from,
                           (slice_.substepsDone + since) / slice_.substeps);
  Path& path = paths_[details.path];
  path.from = from;
  path.motion = slice_.bodies.velocity(body) * (slice_.substep.seconds * (1 - since));
  path.since = since;
  return path;
}

/// Forecasts what a body's new leg will hit.
void Impacts::lookAhead(u32 body) {
  const Path path = pathOf(body);
  const SolverBodies& bodies = slice_.bodies;
  const double radius = bodies.traits[body].radius;
  slice_.batches.forEachOf(body, [&](u32 lane, u32 other) {
    const Path theirs = pathOf(other);
    const Vec rest = theirs.after(path.since);
    const Vec between =
        (bodies.origins[other] - bodies.origins[body]) + (theirs.from + (theirs.motion - rest) - path.from);
    if (mayHit(between, rest - path.motion, radius + bodies.traits[other].radius)) slice_.closing.push(lane);
  });
  slice_.hulls.forEachOf(body, [&](u32 pair, u32) { slice_.hulls.closing.push(pair); });
  if (!slice_.bodies.isInProxy(body, path.from + path.motion)) renewProxy(slice_, body, path.from, path.motion);
  predictSurface(body);
}

void Impacts::placeBodies() {
  SolverBodies& bodies = slice_.bodies;
  for (const Path& path : paths_) {
    const Vec end = path.from + path.motion;
    bodies.states[path.body] = halves(bodies.velocity(path.body), end);
    // What single precision loses goes to the origin, or it could take a small ball across an edge.
    bodies.origins[path.body] += end - bodies.offset(path.body);
    bodies.details[path.body].path = kNone;
  }
  paths_.clear();
}

}  // namespace circlide
