#include "engine/formats/jpeg.h"

#include <array>
#include <csetjmp>
#include <cstdio>
// It needs <cstdio> before it.
#include <jpeglib.h>

#include "engine/support/error.h"

namespace gnomon {
namespace {

static_assert(max_jpeg_side == JPEG_MAX_DIMENSION);

struct JpegEncoder {
    JpegEncoder() = default;
    ~JpegEncoder() { jpeg_destroy_compress(&state); }
    JpegEncoder(const JpegEncoder&) = delete;
    JpegEncoder& operator=(const JpegEncoder&) = delete;

    static JpegEncoder& of(void* client_data) { return *static_cast<JpegEncoder*>(client_data); }

    jpeg_compress_struct state{.client_data = this};
    jpeg_error_mgr errors{};
    jpeg_destination_mgr destination{};
    std::jmp_buf on_error{};
    std::string bytes;
};

/// Gives libjpeg more room once it has filled all of `bytes`.
boolean grow_jpeg_output(j_compress_ptr state) {
    std::string& bytes = JpegEncoder::of(state->client_data).bytes;
    const size_t filled = bytes.size();
    bytes.resize(filled + (size_t{64} << 10U));
    state->dest->next_output_byte = reinterpret_cast<JOCTET*>(&bytes[filled]);
    state->dest->free_in_buffer = bytes.size() - filled;
    return TRUE;
}

/// libjpeg reports errors by `longjmp`, so this function holds nothing that has a destructor.
bool compress_jpeg(JpegEncoder& encoder, Size size, const uint8_t* rgba) {
    constexpr int quality = 92;
    jpeg_compress_struct& state = encoder.state;
    state.err = jpeg_std_error(&encoder.errors);
    encoder.errors.error_exit = [](j_common_ptr failed) {
        std::longjmp(JpegEncoder::of(failed->client_data).on_error, 1);
    };
    if (setjmp(encoder.on_error) != 0) return false;
    jpeg_create_compress(&state);
    encoder.destination = {.init_destination = [](j_compress_ptr started) { grow_jpeg_output(started); },
                           .empty_output_buffer = grow_jpeg_output,
                           .term_destination = [](j_compress_ptr) {}};
    state.dest = &encoder.destination;
    state.image_width = size.width;
    state.image_height = size.height;
    state.input_components = 4;
    state.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&state);
    jpeg_set_quality(&state, quality, TRUE);
    state.comp_info[0].h_samp_factor = state.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&state, TRUE);
    while (state.next_scanline < size.height) {
        auto* row = const_cast<JSAMPLE*>(rgba + size_t{4} * size.width * state.next_scanline);
        jpeg_write_scanlines(&state, &row, 1);
    }
    jpeg_finish_compress(&state);
    return true;
}

}  // namespace

std::string encode_jpeg(Size size, std::span<const uint8_t> rgba) {
    JpegEncoder encoder;
    if (!compress_jpeg(encoder, size, rgba.data())) {
        std::array<char, JMSG_LENGTH_MAX> message{};
        encoder.errors.format_message(reinterpret_cast<j_common_ptr>(&encoder.state), message.data());
        fail("libjpeg failed: {}", message.data());
    }
    encoder.bytes.resize(encoder.bytes.size() - encoder.destination.free_in_buffer);
    return std::move(encoder.bytes);
}

}  // namespace gnomon
