#pragma once

#include "engine/formats/model.h"
#include "engine/formats/text/text_reader.h"

namespace gnomon::obj {

/// A texture statement of an MTL file.
struct Map {
    std::string file;
    /// With no texture yet.
    TextureSlot slot;
    float bump_scale = 1;
    /// From -imfchan: 0 to 3 for R, G, B and alpha.
    std::optional<size_t> channel;
};

/// Reads the options and the file name that follow the keyword. Nothing if there is no name.
std::optional<Map> read_map(TextReader& reader);

/// `base`, or white if that is empty, with one channel replaced by a single-valued map. `from` is the map's channel to
/// read; by default its alpha if it has any and `into` is alpha, and otherwise its brightness.
TextureSource with_channel(TextureSource base, size_t into, TextureSource map, std::optional<size_t> from);

/// A bump map holds either normals or, if it is grey, heights. This gives normals for both.
TextureSource as_normal_map(TextureSource bumps);

}  // namespace gnomon::obj
