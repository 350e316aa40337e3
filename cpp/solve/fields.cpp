#include "solve/fields.hpp"

#include <span>

namespace circlide {
namespace {

[[gnu::always_inline]] inline f32x2 pullOf(const Slice& slice, const FieldList& list) {
  const Vec position = slice.bodies.position(list.body);
  Vec acceleration{};
  for (const u32 field : std::span(slice.nearFields.data() + list.first, list.count)) {
    acceleration += slice.scene.fields[field].accelerationAt(position, slice.bodies.traits[list.body].radius);
  }
  return narrowed(kAcceptedNumbers.nearestTo(acceleration) * slice.substep.seconds);
}

}  // namespace

void findFields(Slice& slice, u32 body, const Circle& area) {
  if (!slice.bodies.isFree(body)) return;
  Scene& scene = slice.scene;
  const u32 first = slice.nearFields.size();
  Search search = Search::near(area.box());
  scene.fieldIndex.walk(search, [&](u32 index) {
    const ForceField& field = scene.fields[index];
    if (field.reaches(area) && field.layers[slice.bodies.details[body].layer]) slice.nearFields.push(index);
  });
  const u32 count = slice.nearFields.size() - first;

  u32& place = slice.bodies.details[body].fieldList;
  if (place == kNone) {
    if (count == 0) return;
    slice.fieldLists.push({.body = body});
    place = slice.fieldLists.size() - 1;
  }
  slice.fieldLists[place].first = first;
  slice.fieldLists[place].count = count;
}

void warmStartFields(Slice& slice) {
  for (FieldList& list : slice.fieldLists) {
    list.pull = pullOf(slice, list);
    slice.bodies.addPush(list.body, widened(list.pull));
  }
}

void wakeFields(Slice& slice, u32 body) {
  const u32 place = slice.bodies.details[body].fieldList;
  if (place != kNone) slice.fieldLists[place].pull = pullOf(slice, slice.fieldLists[place]);
}

void updateFields(Slice& slice) {
  SolverBodies& bodies = slice.bodies;
  for (FieldList& list : slice.fieldLists) {
    const f32x2 former = std::exchange(list.pull, pullOf(slice, list));
    bodies.drives[list.body] -= halves(widened(list.pull - former), Vec{});
    bodies.details[list.body].touched |= !isZero(widened(former)) || !isZero(widened(list.pull));
  }
}

bool isPulled(const Slice& slice, u32 body) {
  const u32 place = slice.bodies.details[body].fieldList;
  return place != kNone && !isZero(widened(slice.fieldLists[place].pull));
}

}  // namespace circlide
