// The file that keeps a document's unsaved edits, in case the program ends without asking.
#pragma once

#include "engine/document/layers.h"

namespace gnomon {

/// `Document::unsaved_work` as CBOR, which keeps every bit of a number and every byte of a name. Fields go by their
/// keys, and objects and materials by their names, so it outlasts changes to the scene and to the table of fields.
std::string encode_unsaved_work(const Layers& work);

/// The way back, for `Document::restore`. The result's scene has only its `file`, as an absolute path, and an
/// environment map only its path. Throws an `Error`
/// if the bytes are damaged, or are of a later version.
Layers decode_unsaved_work(std::string_view bytes);

}  // namespace gnomon
