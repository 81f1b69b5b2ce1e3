#include "app/desktop/file_dialog.h"

namespace gnomon {

FileDialog::FileDialog(platform::FileDialogOptions question, std::function<void()> wake) {
    std::promise<std::optional<std::filesystem::path>> answer;
    answer_ = answer.get_future();
    thread_ = std::jthread([question = std::move(question), answer = std::move(answer),
                            wake = std::move(wake)](const std::stop_token& stop) mutable {
        answer.set_value(platform::choose_file(question, stop));
        wake();
    });
}

}  // namespace gnomon
