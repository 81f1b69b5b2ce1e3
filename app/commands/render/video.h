#pragma once

#include <filesystem>
#include <span>

#include "engine/platform/process.h"
#include "engine/support/size.h"

namespace gnomon {

/// By its extension.
bool is_video(const std::filesystem::path& file);

/// A video that ffmpeg encodes while its pictures come. The file is written whole by `finish`, or not at all.
class Video {
public:
    Video(std::filesystem::path file, Size size, double per_second, bool is_transparent);

    /// Tries a tiny one, and throws if ffmpeg is missing or cannot make that kind.
    static void require_encoder(const std::filesystem::path& file, bool is_transparent);

    /// Top row first.
    void add(std::span<const uint8_t> rgba);
    void finish();

private:
    /// Where ffmpeg writes, so that it is never given the user's path. It goes with all that it holds.
    struct Folder {
        Folder();
        ~Folder();
        Folder(const Folder&) = delete;
        Folder& operator=(const Folder&) = delete;

        std::filesystem::path path;
    };

    void wait();

    std::filesystem::path file_;
    Folder folder_;
    platform::PipedProcess ffmpeg_;
};

}  // namespace gnomon
