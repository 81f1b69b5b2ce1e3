#pragma once

#include <functional>
#include <future>
#include <thread>

#include "engine/platform/dialog.h"
#include "engine/support/futures.h"

namespace gnomon {

/// The desktop's file chooser, which is open for as long as this object lives. It does not block the window.
class FileDialog {
public:
    /// `wake` is called from another thread when there is an answer.
    FileDialog(platform::FileDialogOptions question, std::function<void()> wake);

    bool has_answer() const { return is_ready(answer_); }
    /// See `platform::choose_file`.
    std::optional<std::filesystem::path> take_answer() { return answer_.get(); }

private:
    std::future<std::optional<std::filesystem::path>> answer_;
    std::jthread thread_;
};

}  // namespace gnomon
