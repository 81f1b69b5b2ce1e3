#pragma once

#include <cstddef>

/// Past these a file is refused, before memory is set aside for it.
namespace gnomon::limits {

/// As stored, and baked. Three corners for each must still be countable in 32 bits.
constexpr size_t triangles = 500'000'000;
constexpr size_t vertices = 3 * triangles;
/// Instances count too.
constexpr size_t objects = 10'000'000;
constexpr size_t texture_side = 32'768;
constexpr size_t texture_texels = size_t{16'384} * 16'384;
constexpr size_t environment_texels = size_t{16'384} * 8'192;
/// Of the places where a glTF node is shown again because it has several parents.
constexpr size_t repeated_nodes = 200'000;
/// In a glTF accessor with no buffer view, whose count the size of the file does not bound.
constexpr size_t unstored_numbers = 100'000'000;
/// Of JSON arrays and objects in one another.
constexpr size_t nesting = 256;
constexpr size_t key_parts = 16;
/// Of the corners of one concave face, against the triangles that might be cut from it.
constexpr size_t corner_tests = 1'000'000'000;
/// Of a scene's diagonal. A ray's distance to a triangle takes the cube of a length, in single precision.
constexpr double smallest_scene = 1e-11;
constexpr double largest_scene = 1e12;
/// Of one file in an archive, unpacked.
constexpr size_t unpacked_bytes = size_t{4} << 30U;
/// Of a file that assimp first reads in a process of its own, and of the processor time that it may take there.
constexpr size_t rehearsed_bytes = size_t{32} << 20U;
constexpr size_t import_seconds = 120;

}  // namespace gnomon::limits
