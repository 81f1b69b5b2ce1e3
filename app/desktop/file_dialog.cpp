#include "app/desktop/file_dialog.h"

#include "engine/formats/load.h"

namespace gnomon {

FileDialog::FileDialog(const std::filesystem::path& folder, std::function<void()> wake) {
    platform::FileDialogOptions question{folder, scene_extensions()};
    question.extensions.insert(question.extensions.end(), {".hdr", ".exr"});
    std::promise<std::optional<std::filesystem::path>> answer;
    answer_ = answer.get_future();
    thread_ = std::jthread(
        [question, answer = std::move(answer), wake = std::move(wake)](const std::stop_token& stop) mutable {
            answer.set_value(platform::choose_file(question, stop));
            wake();
        });
}

}  // namespace gnomon
