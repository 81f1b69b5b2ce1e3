#pragma once

#include <deque>

#include "engine/document/edit.h"

namespace gnomon {

/// Undo and redo for one document.
class History {
public:
    static constexpr size_t most_steps = 1000;

    History() = default;
    explicit History(Document start) : noted_(std::move(start)) {}

    /// Makes one step of all that was edited since the last call. Says whether there was anything. It looks at every
    /// object, unless it is told that none has changed.
    bool note(const Document& document, bool has_same_scene = false);

    // These return the edit that takes back what they did. It is empty if there was nothing to do.
    Edit undo(Document& document) { return step(undos_, redos_, document); }
    Edit redo(Document& document) { return step(redos_, undos_, document); }

    /// Goes on with the document as it was read again, which is no step itself.
    void follow_reload(const Document& document);

private:
    Edit step(std::deque<Edit>& from, std::deque<Edit>& to, Document& document);

    Document noted_;
    std::deque<Edit> undos_;
    std::deque<Edit> redos_;
};

}  // namespace gnomon
