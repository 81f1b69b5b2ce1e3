#include "engine/formats/zip.h"

#include <zip.h>

#include <array>

#include "engine/formats/find_file.h"
#include "engine/formats/limits.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {

ZipArchive::ZipArchive(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive == nullptr) {
        zip_source_free(source);
        fail("it is not a ZIP archive; it may have been cut short");
    }
    archive_.reset(archive, zip_discard);
}

std::optional<uint64_t> ZipArchive::index_of(std::string_view path) const {
    if (path.starts_with('/')) path.remove_prefix(1);
    // Try the exact name first, because libzip finds it without a linear search.
    for (const zip_flags_t flags : {0U, ZIP_FL_NOCASE}) {
        for (const std::string& name : {std::string(path), percent_decoded(path)}) {
            if (const int64_t found = zip_name_locate(archive_.get(), name.c_str(), flags); found >= 0) return found;
        }
    }
    return std::nullopt;
}

std::string ZipArchive::read(std::string_view path) const {
    const std::optional<uint64_t> found = index_of(path);
    if (!found) fail("{} is missing from the archive", readable(path));
    zip_stat_t facts;
    zip_stat_index(archive_.get(), *found, 0, &facts);
    if (facts.size > limits::unpacked_bytes) {
        fail("{} unpacks to {}, and the limit is {}", readable(path), bytes_text(facts.size),
             bytes_text(limits::unpacked_bytes));
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), *found, 0),
                                                                 zip_fclose);
    if (!file) fail("{} cannot be unpacked: {}", readable(path), zip_strerror(archive_.get()));
    std::string bytes;
    std::array<char, 65'536> block{};
    while (const int64_t count = zip_fread(file.get(), block.data(), block.size())) {
        if (count < 0 || bytes.size() > facts.size) fail("{} is damaged in the archive", readable(path));
        bytes.append(block.data(), static_cast<size_t>(count));
    }
    return bytes;
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> all;
    for (int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
        if (const char* name = zip_get_name(archive_.get(), static_cast<uint64_t>(index), 0)) all.emplace_back(name);
    }
    return all;
}

}  // namespace gnomon
