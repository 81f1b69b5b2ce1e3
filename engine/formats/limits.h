#pragma once

#include <cstddef>

/// A file that exceeds these limits is refused, before memory is allocated for it.
namespace gnomon::limits {

/// Stored and baked triangles. Their corners, three each, must still be countable in 32 bits.
constexpr size_t triangles = 500'000'000;
constexpr size_t vertices = 3 * triangles;
/// Objects, including instances.
constexpr size_t objects = 10'000'000;
constexpr size_t texture_side = 32'768;
constexpr size_t texture_texels = size_t{16'384} * 16'384;
constexpr size_t environment_texels = size_t{16'384} * 8'192;
/// The extra copies of glTF and FBX nodes that have several parents.
constexpr size_t repeated_nodes = 200'000;
/// The numbers in a glTF accessor that has no buffer view, so that the file's size does not bound its count.
constexpr size_t unstored_numbers = 100'000'000;
/// The nesting depth of JSON arrays and objects, and of FBX records.
constexpr size_t nesting = 256;
constexpr size_t key_parts = 16;
/// The point-in-triangle tests that ear clipping may make for one concave face.
constexpr size_t ear_clipping_tests = 1'000'000'000;
/// What one IFC shape may have: points that are computed and not listed, cuts in a row, and the degree of a spline.
constexpr size_t generated_points = 10'000'000;
constexpr size_t boolean_chain = 100'000;
constexpr size_t spline_degree = 25;
/// The time for which one solid is cut. The cuts that remain are then reported as failed.
constexpr size_t boolean_seconds = 60;
/// The range of a scene's diagonal. Ray-triangle intersection computes the cube of a length in single precision.
constexpr double smallest_scene = 1e-11;
constexpr double largest_scene = 1e12;
/// The unpacked size of one file in an archive.
constexpr size_t unpacked_bytes = size_t{4} << 30U;
/// The largest file that assimp first reads in a child process as a trial, and the processor time that the trial may
/// take.
constexpr size_t trial_import_bytes = size_t{32} << 20U;
constexpr size_t import_seconds = 120;

}  // namespace gnomon::limits
