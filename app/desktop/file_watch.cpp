#include "app/desktop/file_watch.h"

#include "engine/platform/files.h"
#include "engine/support/pause.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using Stamps = std::vector<platform::FileStamp>;

constexpr std::chrono::milliseconds poll_interval{300};

Stamps stamps_of(const std::vector<fs::path>& files) {
    Stamps stamps;
    for (const fs::path& file : files) stamps.push_back(platform::stamp_of(file));
    return stamps;
}

}  // namespace

FileWatch::FileWatch(std::vector<fs::path> files, std::function<void()> wake) {
    if (files.empty()) return;
    Stamps first = stamps_of(files);
    thread_ = std::jthread([this, files = std::move(files), wake = std::move(wake),
                            reported = std::move(first)](const std::stop_token& stop) mutable {
        // An exporter may still be writing, so a change counts only when two polls in a row agree.
        for (Stamps last = reported; pause(poll_interval, stop);) {
            const Stamps now = stamps_of(files);
            if (now == last && now != reported) {
                reported = now;
                changed_ = true;
                wake();
            }
            last = now;
        }
    });
}

}  // namespace gnomon
