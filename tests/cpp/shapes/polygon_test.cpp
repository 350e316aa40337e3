#include <catch2/catch_test_macros.hpp>
#include <string>

#include "fuzz/polygon_check.hpp"

namespace circlide {
namespace {

std::string faultOf(const std::vector<u8>& bytes) {
  const char* fault = checkPolygon(bytes);
  return fault == nullptr ? "" : fault;
}

}  // namespace

TEST_CASE("polygons on a small lattice, with every degeneracy, pass the fuzzer's checks") {
  Random random(10);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<u8> bytes(2 + random.below(16));
    for (u8& byte : bytes) byte = static_cast<u8>(random.below(8) == 0 ? 255 : random.below(256));
    CAPTURE(trial);
    REQUIRE(faultOf(bytes).empty());
  }
}

}  // namespace circlide
