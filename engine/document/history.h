#pragma once

#include <deque>

#include "engine/document/merge.h"

namespace gnomon {

/// Undo and redo. A step holds the old values of the fields that it changed, and nothing else.
class History {
public:
    /// Makes an edit, and returns the edit that takes it back.
    using Apply = std::function<Edit(const Edit&)>;

    static constexpr size_t max_steps = 1000;
    static constexpr size_t default_max_bytes = size_t{256} << 20U;

    /// The oldest steps go when there are too many or they take too much memory. The latest always stays.
    explicit History(size_t max_bytes = default_max_bytes) : max_bytes_(max_bytes) {}

    /// Adds the edit that takes back a change to the step that is under way.
    void record(const Edit& inverse);
    /// Ends that step. Fields that are back at their old values in `content` are left out of it.
    void end_step(const Content& content);

    // These return the edit that takes back what they did. It is empty if there was nothing to do.
    Edit undo(const Apply& apply) { return step(undos_, redos_, apply); }
    Edit redo(const Apply& apply) { return step(redos_, undos_, apply); }

    /// Goes on with the document as it was read again. No step may be under way.
    void follow(const Merge& merge);

    size_t bytes() const { return undos_.bytes + redos_.bytes; }

private:
    struct Stack {
        std::deque<Edit> steps;  ///< the next one last
        size_t bytes = 0;

        void push(Edit step);
    };

    Edit step(Stack& from, Stack& to, const Apply& apply);
    void trim();

    size_t max_bytes_;
    Layer open_step_;
    Stack undos_;
    Stack redos_;
};

}  // namespace gnomon
