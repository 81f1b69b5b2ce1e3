#include "engine/formats/3mf/package.h"

#include <zip.h>

#include <array>
#include <charconv>

#include "engine/formats/colors.h"
#include "engine/formats/find_file.h"
#include "engine/formats/limits.h"
#include "engine/formats/text/encoding.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/text.h"

namespace gnomon::three_mf {
namespace {

std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

[[noreturn]] void refuse(pugi::xml_node element, std::string_view attribute, std::string_view wanted) {
    fail("a <{}> has {} for {}, which is not {}", readable(kind_of(element)), excerpt(text(element, attribute)),
         attribute, wanted);
}

}  // namespace

Package::Package(std::string_view bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive == nullptr) {
        zip_source_free(source);
        fail("it is not a ZIP archive, as 3MF is; it may have been cut short");
    }
    archive_.reset(archive, zip_discard);
}

std::optional<uint64_t> Package::index_of(std::string_view path) const {
    if (path.starts_with('/')) path.remove_prefix(1);
    // Try the exact name first, because libzip finds it without a linear search.
    for (const zip_flags_t flags : {0U, ZIP_FL_NOCASE}) {
        for (const std::string& name : {std::string(path), percent_decoded(path)}) {
            if (const int64_t found = zip_name_locate(archive_.get(), name.c_str(), flags); found >= 0) return found;
        }
    }
    return std::nullopt;
}

std::string Package::read(std::string_view path) const {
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

pugi::xml_node Package::xml(std::string_view path) {
    const auto [entry, is_new] = documents_.try_emplace(index_of(path).value_or(UINT64_MAX));
    Document& document = entry->second;
    if (is_new) {
        document.text = read(path);
        const pugi::xml_parse_result result =
            document.tree.load_buffer_inplace(document.text.data(), document.text.size());
        if (!result) fail("{}, byte {}: {}", readable(path), result.offset, lower_case(result.description()));
    }
    return document.tree.document_element();
}

std::string_view kind_of(pugi::xml_node element) {
    return without_prefix(element.name());
}

pugi::xml_node child(pugi::xml_node element, std::string_view kind) {
    return element.find_child([&](pugi::xml_node each) { return kind_of(each) == kind; });
}

std::string_view text(pugi::xml_node element, std::string_view attribute) {
    return element.find_attribute([&](pugi::xml_attribute each) { return without_prefix(each.name()) == attribute; })
        .value();
}

double number(pugi::xml_node element, std::string_view attribute) {
    const std::optional<double> value = parse_number(trimmed(text(element, attribute)));
    if (!value) refuse(element, attribute, "a number");
    return *value;
}

uint32_t index(pugi::xml_node element, std::string_view attribute) {
    const double value = number(element, attribute);
    if (!(value >= 0 && value <= INT32_MAX) || value != std::floor(value)) refuse(element, attribute, "an index");
    return static_cast<uint32_t>(value);
}

std::vector<double> numbers(pugi::xml_node element, std::string_view attribute) {
    std::vector<double> values;
    for (TextReader reader(text(element, attribute)); reader.has_word();) {
        const std::optional<double> value = parse_number(reader.word());
        if (!value || !std::isfinite(*value)) refuse(element, attribute, "a list of numbers");
        values.push_back(*value);
    }
    return values;
}

std::optional<vec4> parse_color(std::string_view text) {
    text = trimmed(text);
    uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 7 && text.size() != 9) || std::from_chars(text.data() + 1, end, bits, 16).ptr != end)
        return std::nullopt;
    if (text.size() == 7) bits = bits << 8U | 0xFFU;
    const auto byte = [&](unsigned shift) { return ((bits >> shift) & 0xFFU) / 255.0; };
    return vec4(from_srgb(byte(24)), from_srgb(byte(16)), from_srgb(byte(8)), byte(0));
}

}  // namespace gnomon::three_mf
