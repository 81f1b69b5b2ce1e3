#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/user_kernel/source_line.h"

namespace gnomon {

/// One thing that is wrong with the kernels that the user wrote or edited.
struct KernelMessage {
    /// From the gravest on.
    enum class Kind : uint8_t { error, finding, unused_file, warning };

    Kind kind = Kind::error;
    std::string title;  ///< may be empty
    std::string text;
    std::optional<SourceLine> where;
    std::string source;  ///< what that line holds, if it could be read
    std::optional<glm::uvec2> pixel;

    /// Stays the same when another check finds the fault again.
    std::string key() const { return where ? title + where->text() : title; }
};

struct KernelTab {
    std::vector<KernelMessage> messages;  ///< sorted by kind
    std::set<std::string> seen;           ///< the keys of the messages that need no notice any more
    uint64_t checks = 0;                  ///< see `ViewRequest::checks`
    bool lists_calls_in_order = false;    ///< on the Probe tab
    std::optional<uint32_t> only_call;    ///< the one call in the source that this list is narrowed to
};

}  // namespace gnomon
