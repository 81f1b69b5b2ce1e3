#include "app/commands/render/video.h"

#include "engine/options/values.h"
#include "engine/platform/files.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

Arguments encoding_for(std::string_view extension, bool is_transparent) {
    // Each frame gets its own palette, because a shared one would keep all frames in memory.
    if (extension == ".gif") return {"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1"};
    // Players expect 4:2:0 chroma subsampling, which needs an even width and height.
    const std::string filter = fmt::format("pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format={}",
                                           is_transparent ? "yuva420p" : "yuv420p");
    Arguments words{"-vf", filter, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"};
    const Arguments own =
        extension == ".mp4" ? Arguments{"-crf", "18", "-movflags", "+faststart"} : Arguments{"-crf", "28", "-b:v", "0"};
    words.insert(words.end(), own.begin(), own.end());
    return words;
}

Arguments command_for(const fs::path& output, Size size, double frame_rate, bool is_transparent) {
    Arguments words{"ffmpeg",
                    "-loglevel",
                    "error",
                    "-f",
                    "rawvideo",
                    "-pixel_format",
                    "rgba",
                    "-video_size",
                    fmt::format("{}x{}", size.width, size.height),
                    "-framerate",
                    fmt::format("{:.6g}", frame_rate),
                    "-i",
                    "-"};
    for (std::string& word : encoding_for(lower_extension(output), is_transparent)) words.push_back(std::move(word));
    words.push_back("file:" + output.string());
    return words;
}

}  // namespace

bool is_video(const fs::path& file) {
    const std::string extension = lower_extension(file);
    return extension == ".mp4" || extension == ".webm" || extension == ".gif";
}

Video::Folder::Folder() : path(platform::make_private_folder()) {
    if (path.empty()) fail("cannot make a temporary folder for the video");
}

Video::Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

Video::Video(fs::path file, Size size, double frame_rate, bool is_transparent)
    : file_(std::move(file)),
      ffmpeg_(command_for(folder_.path / ("video" + lower_extension(file_)), size, frame_rate, is_transparent),
              folder_.path / "log") {
    if (ffmpeg_.has_started()) return;
    fail(
        "cannot write {}: a video needs ffmpeg, and there is none on the PATH. Install it, or write pictures with -o "
        "f_###.png",
        file_.string());
}

void Video::require_encoder(const fs::path& file, bool is_transparent) {
    if (is_transparent && lower_extension(file) == ".mp4")
        throw UsageError("an .mp4 file cannot be --transparent; write .webm, .gif or PNG files");
    constexpr Size tiny{16, 16};
    Video trial(file, tiny, 1, is_transparent);
    trial.add(std::vector<uint8_t>(4 * tiny.area()));
    trial.wait();
}

void Video::add(std::span<const uint8_t> rgba) {
    if (ffmpeg_.feed(rgba.data(), rgba.size())) return;
    wait();
    fail("cannot write {}: ffmpeg stopped early", file_.string());
}

void Video::wait() {
    if (ffmpeg_.finish()) return;
    const std::string log = read_file(folder_.path / "log");
    fail("cannot write {}: ffmpeg failed: {}", file_.string(), readable(log.substr(0, log.find('\n'))));
}

void Video::finish() {
    wait();
    write_file(file_, read_file(folder_.path / ("video" + lower_extension(file_))));
}

}  // namespace gnomon
