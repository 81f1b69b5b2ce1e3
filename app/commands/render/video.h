#pragma once

#include <filesystem>
#include <span>

#include "engine/platform/process.h"
#include "engine/support/size.h"

namespace gnomon {

/// Decides by the file's extension.
bool is_video(const std::filesystem::path& file);

/// A video that ffmpeg encodes as its frames arrive. The file is written whole by `finish`, or not at all.
class Video {
public:
    Video(std::filesystem::path file, Size size, double frame_rate, bool is_transparent);

    /// Encodes a tiny test video, and throws if ffmpeg is missing or cannot write that format.
    static void require_encoder(const std::filesystem::path& file, bool is_transparent);

    /// Adds a frame, top row first.
    void add(std::span<const uint8_t> rgba);
    void finish();

private:
    /// A temporary folder for ffmpeg's output, so that ffmpeg is never given the user's path. The destructor removes it
    /// with its contents.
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
