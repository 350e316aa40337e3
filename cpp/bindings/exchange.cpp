#include "bindings/exchange.hpp"

#include <emscripten/bind.h>

#include <algorithm>
#include <array>

#include "bindings/errors.hpp"

namespace circlide::bindings {
namespace {

Array<double> tape;
std::array<double, 16> answers;

u32 reserveTape(u32 count) {
  tape.resize(count);
  return addressOf(tape.data());
}

u32 answersAddress() { return addressOf(answers.data()); }

}  // namespace

Tape inputTape() { return Tape(tape.data()); }

double* tapeNumbers() { return tape.data(); }

void answer(std::initializer_list<double> numbers) { std::ranges::copy(numbers, answers.begin()); }

EMSCRIPTEN_BINDINGS(exchange) {
  emscripten::enum_<Tag>("Tag")
      .value("circle", Tag::Circle)
      .value("rect", Tag::Rect)
      .value("roundedRect", Tag::RoundedRect)
      .value("ellipse", Tag::Ellipse)
      .value("capsule", Tag::Capsule)
      .value("polygon", Tag::Polygon);
  emscripten::function("reserveTape(count)", guarded<reserveTape>);
  emscripten::function("answersAddress", answersAddress);
}

}  // namespace circlide::bindings
