#pragma once

#include "engine/formats/assimp/animations.h"
#include "engine/formats/fbx/document.h"

namespace gnomon::imported {

/// A copy of an FBX file in which assimp finds no clips, skins or blend shapes. It would spend time and memory on
/// them, and it crashes on some valid ones.
std::string without_rig(std::string_view bytes, const fbx::Document& document);

/// Like `read_animations`, but from the FBX file itself, because assimp drops much of what poses one.
std::unique_ptr<Animations> read_fbx_animations(const fbx::Document& document, const std::vector<PlacedNode>& nodes,
                                                bool animates);

}  // namespace gnomon::imported
