#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "engine/formats/exr.h"
#include "engine/support/size.h"

namespace gnomon {

// Pictures are passed top row first, with their channels interleaved. Files are written atomically.

/// Throws if a picture of that size is sure not to fit the file's format, or its disk.
void require_room_for(const std::filesystem::path& file, Size size);

/// Four bytes a pixel, sRGB. If every pixel is opaque the file has no alpha channel.
void write_png(const std::filesystem::path& file, Size size, std::span<const uint8_t> rgba);

bool is_jpeg(const std::filesystem::path& file);
/// Takes the same pixels as `write_png`. The file has no alpha channel.
void write_jpeg(const std::filesystem::path& file, Size size, std::span<const uint8_t> rgba);

void write_exr(const std::filesystem::path& file, Size size, std::span<const ExrLayer> layers);

/// Linear, with 1 or 3 channels.
void write_exr(const std::filesystem::path& file, Size size, uint32_t channels, std::span<const float> values);

/// float32, of shape H x W x 3, or H x W for one channel.
void write_npy(const std::filesystem::path& file, Size size, uint32_t channels, std::span<const float> values);

}  // namespace gnomon
