#pragma once

#include <filesystem>
#include <string>

#include "engine/formats/find_file.h"
#include "engine/formats/gltf/json.h"

namespace gnomon::gltf {

bool is_data_uri(const Json& uri);
std::string bytes_of_data_uri(const Json& uri);

/// The name of the file that `uri` points to. It is percent-decoded, unless only the undecoded name exists beside
/// `referrer`.
std::string file_name_in(const Json& uri, const std::filesystem::path& referrer, FileFinder& finder);

}  // namespace gnomon::gltf
