#pragma once

#include "engine/render/check/data_flow.h"
#include "engine/render/check/oclgrind_log.h"
#include "engine/render/film/summary.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon::checking {

/// Puts the faults of one kernel into plain words.
struct Explainer {
    const Outline& outline;
    std::string kernel;
    const UserKernel* own = nullptr;  ///< null for a built-in kernel, whose work-items need not be pixels
    Size picture;
    Size group;

    /// The fault's work-items must have their global ids in the whole picture.
    Finding simulated(const SimulatedFault& fault) const;
    /// From a note of `Instrumenter::test_bounds`.
    Finding bad_index(const Note& note) const;
    /// From a note of `Instrumenter::test_divisors`.
    Finding zero_divisor(const Note& note) const;
    Finding endless(double limit_s, std::optional<size_t> loop, const std::optional<Note>& note) const;
    /// `last` is the statement that kept the first of the pixels from being written.
    Finding unwritten(const FaultyPixels& pixels, const Statement* last) const;
    Finding not_finite(PixelFault fault, const FaultyPixels& pixels,
                       const std::optional<NonFiniteOrigin>& origin) const;
    Finding reads_image(size_t token, glm::uvec2 pixel) const;
    /// `change` is what changed the pixel, such as "its work-items run in reverse order".
    Finding unsteady(glm::uvec2 pixel, std::string_view change) const;

    /// The length of the array that a subscript indexes, if it is the image or a `local` argument.
    std::optional<size_t> length_of_argument(const Subscript& subscript) const;
    /// The kernel function's last `return` before that token. May be null.
    const Statement* return_before(size_t token) const;

private:
    struct BadAccess;

    Finding out_of_bounds(const BadAccess& bad) const;
    Finding simulated_access(const SimulatedFault& fault) const;
    Finding race(const SimulatedFault& fault) const;
    Finding barrier(const SimulatedFault& fault) const;
    Finding uninitialized(const SimulatedFault& fault) const;

    const Subscript* subscript_at(const SimulatedAccess& access) const;
    std::string variable_at(const SimulatedAccess& access, std::string_view space) const;
    const KernelArgument* argument_behind(const Subscript& subscript) const;
    std::string work_item(const std::optional<glm::uvec2>& item) const;
    Finding finding(FaultKind kind, std::string words, std::optional<SourceLine> where,
                    std::optional<glm::uvec2> item) const;
};

}  // namespace gnomon::checking
