#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gnomon {

enum class Severity : uint8_t { warning, error };

struct Notice {
    Severity severity = Severity::warning;
    std::string title;
    std::string text;

    bool operator==(const Notice&) const = default;
};

/// What the user should know, until they dismiss it.
class Notices {
public:
    static constexpr size_t capacity = 50;

    /// A notice that is there already becomes the newest. Past the capacity, the oldest goes.
    void add(Notice notice);
    void dismiss(size_t index);
    void dismiss_all() { notices_.clear(); }

    /// Newest first.
    const std::vector<Notice>& all() const { return notices_; }

private:
    std::vector<Notice> notices_;
};

}  // namespace gnomon
