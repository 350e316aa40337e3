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
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror -ffp-contract=off -fno-math-errno)
include_directories(cpp)

file(GLOB detection_sources CONFIGURE_DEPENDS
  cpp/math/*.cpp cpp/containers/*.cpp cpp/shapes/*.cpp cpp/narrow/*.cpp cpp/broad/*.cpp)
file(GLOB layout_sources CONFIGURE_DEPENDS cpp/layout/*.cpp)
file(GLOB_RECURSE motion_sources CONFIGURE_DEPENDS cpp/scene/*.cpp cpp/solve/*.cpp cpp/world/*.cpp)

if(EMSCRIPTEN)
  # The hot loops are vectorised by hand; doing it to the others adds a tenth to the size and no speed.
  add_compile_options(-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -msimd128 -fwasm-exceptions -DNDEBUG)
  add_link_options(
    -O2 -msimd128 -fwasm-exceptions -lembind
    # One ES module that starts synchronously, with the WebAssembly inside it and nothing to fetch.
    -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=web -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=[] -sEXPORTED_RUNTIME_METHODS=HEAPF64,HEAPU32,stackRestore
    # A Content-Security-Policy may forbid eval, so Embind's invokers are written at build time.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1048576 -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
    # Binaryen would merge the stages of a step into one huge function, which engines optimise late and poorly.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60
    $<$<BOOL:${CIRCLIDE_PROFILE}>:--profiling-funcs>)

  # What runs once for a call, and not for each body in each step, is compiled for size. It is linked last, so that a
  # function that it shares with the rest is taken in its fast form.
  file(GLOB cold_sources CONFIGURE_DEPENDS
    cpp/bindings/world.cpp cpp/world/world.cpp cpp/world/edit/*.cpp cpp/world/persistence/*.cpp cpp/world/placement/*.cpp
    cpp/scene/joints.cpp)
  list(REMOVE_ITEM motion_sources ${cold_sources})
  set_source_files_properties(${cold_sources}  PROPERTIES COMPILE_OPTIONS -Oz)

  # Three cores, so that a page downloads only the one that it calls. The linker drops what a core does not bind.
  add_library(detection OBJECT
    ${detection_sources} cpp/bindings/errors.cpp cpp/bindings/exchange.cpp cpp/bindings/circles.cpp)
  add_library(queries OBJECT cpp/bindings/pairs.cpp cpp/bindings/two_shapes.cpp)
  add_executable(detect $<TARGET_OBJECTS:detection> $<TARGET_OBJECTS:queries>)
  add_executable(layout $<TARGET_OBJECTS:detection> ${layout_sources} cpp/bindings/layout.cpp)
  add_executable(core $<TARGET_OBJECTS:detection> $<TARGET_OBJECTS:queries> ${motion_sources} ${cold_sources})
  target_link_options(layout PRIVATE --emit-tsd=layout.d.ts)
  target_link_options(core PRIVATE --emit-tsd=core.d.ts)
  return()
endif()

add_compile_options(-O1 -g)
if(CIRCLIDE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(Catch2 3 REQUIRED)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/cpp/*_test.cpp)
add_executable(circlide_tests ${detection_sources} ${layout_sources} ${motion_sources} ${test_sources})
target_include_directories(circlide_tests PRIVATE tests/cpp)
target_link_libraries(circlide_tests PRIVATE Catch2::Catch2WithMain)
enable_testing()
add_test(NAME circlide_tests COMMAND circlide_tests)

add_executable(fuzz_polygon EXCLUDE_FROM_ALL ${detection_sources} tests/cpp/fuzz/fuzz_polygon.cpp)
target_include_directories(fuzz_polygon PRIVATE tests/cpp)
target_compile_options(fuzz_polygon PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz_polygon PRIVATE -fsanitize=fuzzer)
