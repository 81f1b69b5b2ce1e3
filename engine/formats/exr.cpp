#include "engine/formats/exr.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <ImfVersion.h>
#include <fmt/ranges.h>
#include <tbb/info.h>

#include <algorithm>

#include "engine/support/error.h"

namespace gnomon {
namespace {

/// The names of the red, green, blue and alpha channels.
std::array<std::string, 4> color_channels(const Imf::ChannelList& channels) {
    std::vector<std::string> names;
    std::vector<std::string> layers{""};
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string& name = names.emplace_back(channel.name());
        if (name.ends_with(".R")) layers.push_back(name.substr(0, name.size() - 1));
    }
    for (const std::string& layer : layers) {
        const auto has = [&](char letter) { return channels.findChannel(layer + letter) != nullptr; };
        if (has('R') && has('G') && has('B')) return {layer + 'R', layer + 'G', layer + 'B', layer + 'A'};
    }
    if (names.size() == 1) return {names[0], names[0], names[0], ""};
    fail("it has no channels R, G and B, only {}", fmt::join(names, ", "));
}

ExrPicture read(Imf::InputFile& file, Size size, bool with_alpha) {
    const Imf::Header& header = file.header();
    const Imath::Box2i& window = header.dataWindow();
    const std::array<std::string, 4> names = color_channels(header.channels());
    const bool is_grey = names[0] == names[1];
    ExrPicture picture{size, std::vector(size.area(), vec3(0))};
    Imf::FrameBuffer slices;
    for (int color = 0; color < (is_grey ? 1 : 3); ++color) {
        const std::string& name = names.at(color);
        if (header.channels()[name].type == Imf::UINT) fail("its colours are whole numbers, not radiance");
        slices.insert(name, Imf::Slice::Make(Imf::FLOAT, &picture.colors[0][color], window, sizeof(vec3)));
    }
    if (with_alpha && header.channels().findChannel(names[3]) != nullptr) {
        picture.alphas.resize(size.area());
        slices.insert(names[3], Imf::Slice::Make(Imf::FLOAT, picture.alphas.data(), window));
    }
    file.setFrameBuffer(slices);
    file.readPixels(window.min.y, window.max.y);
    if (is_grey) {
        for (vec3& color : picture.colors) color = vec3(color.r);
    }
    return picture;
}

class ExrOutput : public Imf::OStream {
public:
    explicit ExrOutput(AtomicFile& file) : Imf::OStream(""), file_(file) {}

    void write(const char* bytes, int count) override {
        file_.write({bytes, static_cast<size_t>(count)});
        position_ += count;
    }
    uint64_t tellp() override { return position_; }
    void seekp(uint64_t position) override { file_.seek(position_ = position); }

private:
    AtomicFile& file_;
    uint64_t position_ = 0;
};

/// Starts OpenEXR's thread pool, unless a program that uses the engine has done so, and returns its size.
int exr_threads() {
    static const int threads = [] {
        if (Imf::globalThreadCount() == 0) Imf::setGlobalThreadCount(tbb::info::default_concurrency());
        return Imf::globalThreadCount();
    }();
    return threads;
}

}  // namespace

bool is_exr(std::string_view bytes) {
    return bytes.size() >= 4 && Imf::isImfMagic(bytes.data());
}

ExrPicture decode_exr(std::string_view bytes, const std::function<Size(int64_t, int64_t)>& checked_size,
                      bool with_alpha) {
    try {
        Imf::StdISStream stream;
        stream.str(std::string(bytes));
        Imf::InputFile file(stream, 0);
        const Imath::Box2i& window = file.header().dataWindow();
        return read(file,
                    checked_size(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1),
                    with_alpha);
    } catch (const Iex::BaseExc& error) {
        fail("it is damaged or cut short ({})", error.what());
    }
}

void encode_exr(Size size, std::span<const ExrLayer> layers, AtomicFile& file) {
    Imf::Header header(static_cast<int>(size.width), static_cast<int>(size.height));
    header.compression() = Imf::ZIP_COMPRESSION;
    Imf::FrameBuffer slices;
    for (const ExrLayer& layer : layers) {
        for (size_t channel = 0; channel < layer.channels.size(); ++channel) {
            const std::string name =
                fmt::format("{}{}{}", layer.name, layer.name.empty() ? "" : ".", layer.channels[channel]);
            header.channels().insert(name, Imf::Channel(Imf::FLOAT));
            slices.insert(name, Imf::Slice::Make(Imf::FLOAT, &layer.values[channel], header.dataWindow(),
                                                 sizeof(float) * layer.channels.size()));
        }
    }
    ExrOutput stream(file);
    // OpenEXR keeps two blocks of rows in memory for each thread that it is told of, and one keeps a thread busy.
    Imf::OutputFile output(stream, header, exr_threads() / 2 + 1);  // the destructor writes the table of offsets
    output.setFrameBuffer(slices);
    output.writePixels(static_cast<int>(size.height));
}

}  // namespace gnomon
