// Where values come from. Variables are told apart by their names and functions only, which is enough to point at a
// line.
#pragma once

#include <span>

#include "engine/render/check/instruments.h"

namespace gnomon::checking {

struct NonFiniteOrigin {
    SourceLine where;
    std::string what;  ///< the variable, or the function's result
    bool is_nan = false;
};

/// Follows the last value that `item` noted back to where it arose. The notes are those of `note_non_finite_values`,
/// and `outlines` has an outline for each of their sources.
std::optional<NonFiniteOrigin> origin_of_non_finite(std::span<const Outline* const> outlines,
                                                    const std::vector<Note>& notes, glm::uvec2 item);

/// The variables that are declared without a value, and from which those tokens may get theirs. The nearest come first.
std::vector<const Definition*> unset_sources_of(const Outline& outline, TokenRange use);

/// The declaration of the array that a name stands for in a function, also if it came in as an argument. May be null.
const Definition* array_behind(const Outline& outline, std::string_view name, size_t function);

/// The `global float4*` variables, which in a user's kernel all point into its image.
Names image_pointers_in(const Outline& outline);

/// The first token at which an element of one of the pointers is read.
std::optional<size_t> first_read_through(const Outline& outline, const Names& pointers);

/// The tokens on a line. Empty if it has none.
TokenRange tokens_on(const Outline& outline, const SourceLine& line);

}  // namespace gnomon::checking
