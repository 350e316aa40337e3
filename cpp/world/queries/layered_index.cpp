#include "world/queries/layered_index.hpp"

#include <new>

namespace circlide {

void LayeredIndex::refresh(u32 count, Callback<u32(u32)> layerOf, Callback<Box(u32)> boxOf) {
  if (isCurrent_) return;
  for (Tree& tree : trees_) tree.items.clear();
  places_.resize(count);
  for (u32 item = 0; item < count; ++item) {
    const u32 layer = layerOf(item);
    if (layer >= trees_.size()) trees_.resize(layer + 1);
    places_[item] = {layer, trees_[layer].items.size()};
    trees_[layer].items.push(item);
  }
  for (Tree& tree : trees_) tree.boxes.assign(tree.items.size(), [&](u32 leaf) { return boxOf(tree.items[leaf]); });
  isCurrent_ = true;
}

void LayeredIndex::set(u32 item, u32 layer, const Box& box) {
  if (!isCurrent_) return;
  if (item < places_.size() && places_[item].layer == layer) return trees_[layer].boxes.set(places_[item].leaf, box);
  try {
    if (item < places_.size()) takeOut(item);
    places_.extend(item + 1, {});
    if (layer >= trees_.size()) trees_.resize(layer + 1);
    Tree& tree = trees_[layer];
    places_[item] = {layer, tree.items.size()};
    tree.boxes.set(tree.items.size(), box);
    tree.items.push(item);
  } catch (const std::bad_alloc&) {
    // The change itself needs no memory, and must not fail for the sake of a later search.
    invalidate();
  }
}

void LayeredIndex::takeOut(u32 item) {
  const auto [layer, leaf] = places_[item];
  Tree& tree = trees_[layer];
  places_[tree.items.back()].leaf = leaf;
  tree.items.removeAt(leaf);
  tree.boxes.removeAt(leaf);
}

void LayeredIndex::removeAt(u32 item) {
  if (!isCurrent_) return;
  takeOut(item);
  places_.removeAt(item);
  if (item < places_.size()) trees_[places_[item].layer].items[places_[item].leaf] = item;
}

void LayeredIndex::walk(Search& search, const Layers& layers, Callback<void(u32)> visit) {
  for (u32 layer = 0; layer < trees_.size(); ++layer) {
    if (layers[layer]) trees_[layer].boxes.walk(search, [&](u32 leaf) { visit(trees_[layer].items[leaf]); });
  }
}

u32 LayeredIndex::arrangements() const {
  u32 sum = 0;
  for (const Tree& tree : trees_) sum += tree.boxes.arrangements();
  return sum;
}

}  // namespace circlide
