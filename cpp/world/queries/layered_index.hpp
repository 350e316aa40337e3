#pragma once

#include <vector>

#include "containers/archive.hpp"
#include "containers/box_index.hpp"
#include "scene/body.hpp"

namespace circlide {

/// The boxes of some bodies, in a tree for each layer, so that a search pays only for the layers that it wants.
class LayeredIndex {
 public:
  /// Brings it up to date, if it is not, with the layer and the box of each item.
  void refresh(u32 count, Callback<u32(u32)> layerOf, Callback<Box(u32)> boxOf);
  void invalidate() { isCurrent_ = false; }
  /// These keep it current, which is quicker than a refresh between every change and the next search. `set` with the
  /// next number adds an item, and `removeAt` moves the last one into the hole.
  void set(u32 item, u32 layer, const Box& box);
  void removeAt(u32 item);

  void walk(Search& search, const Layers& layers, Callback<void(u32)> visit);

  /// How often the trees have been arranged afresh.
  [[nodiscard]] u32 arrangements() const;

  void archive(Archive& copy) { copy(trees_, places_, isCurrent_); }

 private:
  struct Tree {
    void archive(Archive& copy) { copy(boxes, items); }

    BoxIndex boxes;
    Array<u32> items;
  };
  struct Place {
    u32 layer;
    u32 leaf;
  };

  void takeOut(u32 item);

  std::vector<Tree> trees_;
  Array<Place> places_;
  bool isCurrent_ = false;
};

}  // namespace circlide
