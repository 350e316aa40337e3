#include <cstdio>
#include <cstdlib>

#include "fuzz/polygon_check.hpp"

// Add an input that fails to tests/cpp/shapes/polygon_test.cpp.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (const char* fault = circlide::checkPolygon({bytes, size})) {
    std::fprintf(stderr, "%s\n", fault);
    std::abort();
  }
  return 0;
}
