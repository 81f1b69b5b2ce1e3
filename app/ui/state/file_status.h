#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/support/files.h"
#include "engine/support/size.h"

namespace gnomon {

inline bool is_kernel_file(const std::filesystem::path& file) {
    return lower_extension(file) == ".cl";
}

/// A confirmation dialog, for an action that would lose something.
struct Question {
    struct Answer {
        std::string_view label;
        std::string_view help;
        std::function<void()> action;  ///< empty for the answer that Esc gives
    };

    std::string_view title;
    std::string text;
    std::vector<Answer> answers;  ///< the last one is highlighted
};

/// The user's choices for a picture that is to be saved.
struct PictureForm {
    std::string path;
    Size size;
    bool is_transparent = false;
    bool has_legend = false;
    bool has_rays = true;     ///< whether it keeps the rays and labels of a pinned pixel
    bool keeps_shape = true;  ///< whether typing one side keeps the aspect ratio of the window's picture
};

/// The progress and state of opening and saving.
struct FileStatus {
    struct Loading {
        std::filesystem::path file;
        double fraction = 0;
        std::string stage;
    };

    std::optional<Loading> loading;
    std::optional<Loading> saving;  ///< a picture or a study
    std::optional<Question> question;
    std::vector<std::filesystem::path> recent;  ///< newest first
    std::filesystem::path kernel_folder;        ///< of --kernels, if any
    uint64_t documents = 0;                     ///< counts the scenes that were opened
    uint64_t opened = 0;                        ///< counts the openings and the reloads
    uint64_t saved = 0;                         ///< counts the saves
    bool keeps_file_camera = false;  ///< the user has chosen not to save over the camera that is typed in the file
    /// Asks the loader to read the open scene again, and to call this once it has.
    std::function<void()> after_reload;
};

}  // namespace gnomon
