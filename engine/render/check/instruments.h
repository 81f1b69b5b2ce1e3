// Rewrites a source so that it prints notes on what it does. kernels/user/check_notes.h has the kernel's side.
#pragma once

#include <map>

#include "engine/compute/plan.h"
#include "engine/render/check/outline.h"
#include "engine/scene/math.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon::checking {

struct Note {
    uint32_t source = 0;  ///< the number that its `Instrumenter` was given
    size_t token = 0;
    glm::uvec2 item{0};  ///< the global id
    int64_t value = 0;
    int64_t count = 0;
};

/// The notes among what kernels have printed, in order.
std::vector<Note> notes_in(std::string_view output);

inline std::shared_ptr<const UserKernel> with_text(const UserKernel& kernel, std::string text) {
    return parse_user_kernel({std::move(text), kernel.source.files, kernel.source.includes_scene});
}

/// The source without the constructs on which Oclgrind fails; see kernels/user/simulated_calls.h.
std::string simulable_text(const Outline& outline);

class Instrumenter {
public:
    /// The outline must outlive it.
    explicit Instrumenter(const Outline& outline, uint32_t source = 0) : outline_(outline), source_(source) {}

    /// Leaves the loops and values of all other files alone. Call this first.
    void keep_to(std::set<std::string> files) { files_ = std::move(files); }
    /// Only these work-items print.
    void note_only(const Tile& items) { noted_ = items; }
    /// Ends a loop after that many trips, with a note of its first token.
    void limit_loops(uint32_t max_trips);
    /// Notes each index outside an array, with the opening bracket, the index and the array's length. The access then
    /// goes to element 0. `lengths` has those of pointers, for each subscript's opening bracket.
    void test_bounds(const std::map<size_t, size_t>& lengths);
    /// Notes each / and % whose divisor is a scalar integer of 0, and divides by 1 instead.
    void test_divisors();
    /// Notes each definition that gives a NaN or an infinity, by its `place`.
    void note_non_finite_values();
    /// Notes the first token of each `return`, and of each branch or expression that mentions one of the names.
    void note_ways_to(const Names& names);
    /// Reverses the order of each work-group's items.
    void mirror_groups();

    std::string text() const;

private:
    bool is_wanted(size_t token) const { return !files_ || files_->contains(outline_.tokens()[token].where().file); }
    std::string site(size_t token) const { return fmt::format("{}, {}", source_, token); }

    const Outline& outline_;
    uint32_t source_;
    Rewriter rewriter_{outline_.tokens()};
    std::optional<std::set<std::string>> files_;
    std::optional<Tile> noted_;
    uint32_t max_trips_ = 0;
    bool mirrors_ = false;
};

}  // namespace gnomon::checking
