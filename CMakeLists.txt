cmake_minimum_required(VERSION 3.25)
project(circlide LANGUAGES CXX)

option(CIRCLIDE_SANITIZE "Build natively with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CIRCLIDE_PROFILE "Keep function names in the WebAssembly module, for profilers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The core uses Clang's vector extensions. Configure with -DCMAKE_CXX_COMPILER=clang++.")
endif()

# A fused multiply-add would break the exact arithmetic, and make results differ between machines.
add_compile_options(-Wall -Wextra -Wshadow -Werror -ffp-contract=off -fno-math-errno)
include_directories(cpp)

file(GLOB core_sources CONFIGURE_DEPENDS
  cpp/math/*.cpp cpp/shapes/*.cpp cpp/narrow/*.cpp cpp/broad/*.cpp cpp/solve/*.cpp cpp/world/*.cpp)

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  add_executable(core ${core_sources} ${binding_sources})
  # The hot loops are vectorised by hand, so the compiler's own vectorising and unrolling would only add to the download.
  target_compile_options(core PRIVATE
    -O2 -msimd128 -DNDEBUG -fno-exceptions -fno-rtti -fno-vectorize -fno-slp-vectorize -fno-unroll-loops
    -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  target_link_options(core PRIVATE
    -O3 -msimd128 -fno-rtti -lembind --emit-tsd=core.d.ts
    -sMODULARIZE -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sENVIRONMENT=web
    -sFILESYSTEM=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
    -sABORTING_MALLOC=0 -sINITIAL_HEAP=1048576
    -sINCOMING_MODULE_JS_API=[] -sEXPORTED_RUNTIME_METHODS=HEAPU32,HEAPF64 -sTEXTDECODER=0
    # Binaryen would merge the phases of a step into one huge function, which engines optimise late and poorly.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60)
  if(CIRCLIDE_PROFILE)
    target_link_options(core PRIVATE --profiling-funcs)
  else()
    target_link_options(core PRIVATE --closure=1)
  endif()
  return()
endif()

add_compile_options(-O1 -g)
if(CIRCLIDE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Catch2 3 REQUIRED)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/cpp/*_test.cpp)
add_executable(circlide_tests ${core_sources} ${test_sources} tests/cpp/support/failure.cpp)
target_include_directories(circlide_tests PRIVATE tests/cpp)
target_link_libraries(circlide_tests PRIVATE Catch2::Catch2WithMain)
enable_testing()
add_test(NAME circlide_tests COMMAND circlide_tests)

file(GLOB geometry_sources CONFIGURE_DEPENDS cpp/math/*.cpp cpp/shapes/*.cpp cpp/narrow/*.cpp)
add_executable(fuzz_polygon EXCLUDE_FROM_ALL
  ${geometry_sources} tests/cpp/fuzz/fuzz_polygon.cpp tests/cpp/support/failure.cpp)
target_include_directories(fuzz_polygon PRIVATE tests/cpp)
target_compile_options(fuzz_polygon PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz_polygon PRIVATE -fsanitize=fuzzer)
