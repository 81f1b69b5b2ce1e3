#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace gnomon {

/// A ZIP archive in memory. Its paths ignore letter case.
class ZipArchive {
public:
    /// `bytes` must outlive the archive.
    explicit ZipArchive(std::string_view bytes);

    std::vector<std::string> names() const;
    bool has(std::string_view path) const { return index_of(path).has_value(); }
    std::optional<uint64_t> index_of(std::string_view path) const;
    std::string read(std::string_view path) const;

private:
    std::shared_ptr<zip> archive_;
};

}  // namespace gnomon
