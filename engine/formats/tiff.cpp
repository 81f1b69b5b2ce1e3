#include "engine/formats/tiff.h"

#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

/// libtiff's callbacks for a file in memory. The stream also keeps the first error that libtiff reports.
struct Stream {
    std::string_view bytes;
    toff_t at = 0;
    std::string first_error;

    static Stream& of(thandle_t handle) { return *static_cast<Stream*>(handle); }

    static tmsize_t read(thandle_t handle, void* to, tmsize_t count) {
        Stream& stream = of(handle);
        if (stream.at > stream.bytes.size()) return 0;
        const size_t copied = stream.bytes.copy(static_cast<char*>(to), static_cast<size_t>(count), stream.at);
        stream.at += copied;
        return static_cast<tmsize_t>(copied);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        Stream& stream = of(handle);
        if (whence != SEEK_CUR) stream.at = whence == SEEK_END ? stream.bytes.size() : 0;
        return stream.at += offset;
    }
    static int on_error(TIFF* /*file*/, void* handle, const char* /*module*/, const char* format, va_list arguments) {
        std::array<char, 256> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        if (of(handle).first_error.empty()) of(handle).first_error = readable(text.data());
        return 1;
    }
};

std::unique_ptr<TIFF, void (*)(TIFF*)> open(Stream& stream) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), Stream::on_error, &stream);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    return {TIFFClientOpenExt(
                "", "rm", &stream, Stream::read, Stream::read, Stream::seek, [](thandle_t) { return 0; },
                [](thandle_t handle) -> toff_t { return Stream::of(handle).bytes.size(); }, nullptr, nullptr,
                options.get()),
            TIFFClose};
}

}  // namespace

bool is_tiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    const std::string_view start = bytes.substr(0, 4);
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Texture decode_tiff(std::string_view bytes, const std::function<Size(int64_t, int64_t)>& checked_size) {
    Stream stream{bytes};
    const auto file = open(stream);
    if (!file) fail("it is damaged or cut short: {}", stream.first_error);
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(file.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file.get(), TIFFTAG_IMAGELENGTH, &height);
    Texture texture{"", checked_size(width, height)};
    std::vector<uint32_t> texels(texture.size.area());
    if (TIFFReadRGBAImageOriented(file.get(), width, height, texels.data(), ORIENTATION_TOPLEFT, 1) == 0)
        fail("libtiff cannot read it: {}", stream.first_error);
    texture.rgba.reserve(4 * texels.size());
    for (const uint32_t texel : texels) {
        // libtiff returns premultiplied alpha, which is undone here.
        const uint32_t alpha = TIFFGetA(texel);
        for (const uint32_t value : {TIFFGetR(texel), TIFFGetG(texel), TIFFGetB(texel)})
            texture.rgba.push_back(
                static_cast<uint8_t>(alpha == 0 ? value : std::min((255 * value + alpha / 2) / alpha, 255U)));
        texture.rgba.push_back(static_cast<uint8_t>(alpha));
    }
    return texture;
}

}  // namespace gnomon
