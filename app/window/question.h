#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gnomon {

struct WindowState;

/// What waits for the user's word, as something would be lost.
struct Question {
    struct Answer {
        std::string_view label;
        std::string_view help;
        std::function<void(WindowState&)> action;  ///< none for the one that Esc gives
    };

    std::string_view title;
    std::string text;
    std::vector<Answer> answers;  ///< the last stands out
};

}  // namespace gnomon
