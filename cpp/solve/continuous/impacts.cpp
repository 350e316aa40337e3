#include "solve/continuous/impacts.hpp"

#include "solve/pairs/renewal.hpp"

namespace circlide {

void Impacts::resolve() {
  // Only a step that failed leaves anything here.
  paths_.clear();
  while (!queue_.empty()) queue_.pop();
  serial_ = 0;

  prefetchClosing();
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

/// Impacts come in the order of time, and so from all over the world. Each would wait for a dozen lines of memory.
void Impacts::prefetchClosing() {
  if (slice_.closing.empty()) return;
  const SolverBodies& bodies = slice_.bodies;
  const Neighbours& neighbours = slice_.batches.neighbours();
  const auto prefetchBody = [&](u32 body) {
    prefetch(&bodies.origins[body]);
    prefetch(&bodies.drives[body]);
    prefetch(&bodies.traits[body]);
    prefetch(&bodies.details[body]);
    prefetch(&bodies.paths[body]);
    neighbours.prefetchOf(body);
  };
  for (const u32 lane : slice_.closing) {
    prefetchBody(slice_.batches.bodyA(lane));
    prefetchBody(slice_.batches.bodyB(lane));
  }
}

void Impacts::strike(const Prediction& prediction) {
  const auto [time, serial, kind, index, hitsSoFar] = prediction;
  if (kind == Prediction::Surface) {
    if (hitsSoFar == hitsOf(index)) strikeSurface(index);
  } else if (kind == Prediction::Balls) {
    if (hitsSoFar == hitsOf(slice_.batches.bodyA(index)) + hitsOf(slice_.batches.bodyB(index))) strikePair(index, time);
  } else if (hitsSoFar == hitsOf(slice_.hulls.all[index].a) + hitsOf(slice_.hulls.all[index].b)) {
    strikeHull(index, time);
  }
}

/// Whether a body can be struck by another: it has hits to spare, and if it sleeps, this one would move it.
bool Impacts::takesHit(u32 body, double most, double closing) const {
  const bool isPinned = slice_.bodies.details[body].pinned;
  if (!slice_.bodies.isFree(body) && !isPinned) return true;
  const u32 path = slice_.bodies.paths[body];
  return (path == kNone || (paths_[path].bodyHits < most && paths_[path].surfaceHits < kMaxImpacts)) &&
         !(isPinned && closing <= slice_.balanceOf(body).tolerance * kRestingTime);
}

void Impacts::findEscapes() {
  SolverBodies& bodies = slice_.bodies;
  const f32x4 seconds = wide(slice_.substep.seconds);
  const f32x4 time = wide(slice_.whole.seconds - slice_.timeLeft());
  const auto renew = [&](u32 body) {
    renewProxy(slice_, body, bodies.offset(body), bodies.velocity(body) * slice_.substep.seconds);
    slice_.approaching.push(body);
  };
  const u32 count = bodies.size();
  const f32x4* states = bodies.states.data();
  const Proxies::Four* proxies = slice_.proxies.all.data();
  // They are listed first, since a call in this loop would slow it by half.
  escapes_.resize(count / 4 + 1);
  u32* next = escapes_.data();
  for (u32 first = 0; first < count; first += 4) {
    const auto [velocityX, velocityY, x, y] = Transposed(states + first);
    const u32 lanes = Proxies::escapesFrom(*proxies++, {x + velocityX * seconds, y + velocityY * seconds}, time);
    if (lanes != 0) *next++ = first << 2 | lanes;
  }
  for (const u32 listed : std::span(escapes_.data(), next)) {
    forEachLane(listed % 16, [&](u32 lane) {
      if (listed / 16 * 4 + lane < count) renew(listed / 16 * 4 + lane);
    });
  }
}

u32 Impacts::hitsOf(u32 body) const {
  const u32 path = slice_.bodies.paths[body];
  return path == kNone ? 0 : paths_[path].bodyHits + paths_[path].surfaceHits;
}

/// Sends a body on from an impact, at its new velocity.
Impacts::Path& Impacts::beginLeg(u32 body, Vec from, double since) {
  SolverBodies::Details& details = slice_.bodies.details[body];
  u32& place = slice_.bodies.paths[body];
  if (place == kNone) {
    paths_.push({.body = body});
    place = paths_.size() - 1;
  }
  details.touched = true;
  slice_.scene.trails.turn(details.sceneIndex, slice_.bodies.origins[body] + from,
                           (slice_.substepsDone + since) / slice_.substeps);
  Path& path = paths_[place];
  path.from = from;
  path.since = since;
  path.setMotion(slice_.bodies.velocity(body) * (slice_.substep.seconds * (1 - since)), slice_.substep.seconds);
  return path;
}

/// Forecasts what a body's new leg will hit.
void Impacts::lookAhead(u32 body) {
  const Path& path = paths_[slice_.bodies.paths[body]];
  listClosing(path);
  slice_.hulls.forEachOf(body, [&](u32 pair, u32) { slice_.hulls.closing.push(pair); });
  if (!slice_.isInProxy(body, path.from + path.motion)) renewProxy(slice_, body, path.from, path.motion);
  predictSurface(body);
}

void Impacts::placeBodies() {
  SolverBodies& bodies = slice_.bodies;
  for (const Path& path : paths_) {
    const Vec end = path.from + path.motion;
    bodies.states[path.body] = halves(bodies.velocity(path.body), end);
    // What single precision loses goes to the origin, or it could take a small ball across an edge.
    bodies.origins[path.body] += end - bodies.offset(path.body);
    bodies.paths[path.body] = kNone;
  }
  paths_.clear();
}

}  // namespace circlide
