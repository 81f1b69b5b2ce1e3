// A scene file gives its lights and named cameras no IDs, so two versions of a list are matched by their contents.
#pragma once

#include "engine/settings/content.h"

namespace gnomon {

/// For each item of `before`, the index of the item of `after` that it has become, unless it was removed. Equal items
/// are paired first, and then the most similar ones.
std::vector<std::optional<size_t>> match_items(OwnerKind kind, const std::vector<Record>& before,
                                               const std::vector<Record>& after);

std::vector<Record> records_of(const Content& content, OwnerKind kind, const std::vector<uint32_t>& ids);

}  // namespace gnomon
