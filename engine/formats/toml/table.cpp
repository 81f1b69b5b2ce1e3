#include "engine/formats/toml/table.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>

#include "engine/formats/limits.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/nearest_word.h"
#include "engine/support/text.h"

namespace gnomon::scene_file {

struct ParsedFile {
    explicit ParsedFile(std::string_view content) : text(content), lines(split(text, '\n')), root(toml::parse(text)) {}

    /// The source text of a value that lies on one line. Columns count code points, from 1.
    std::string text_of(const toml::source_region& region) const {
        std::string found;
        toml::source_index column = 0;
        for (const char byte : lines.at(region.begin.line - 1)) {
            if ((byte & 0xC0) != 0x80) ++column;
            if (column >= region.begin.column && column < region.end.column) found += byte;
        }
        return found;
    }

    std::string text;
    std::vector<std::string_view> lines;
    toml::table root;
};

struct Table::Source {
    std::shared_ptr<const ParsedFile> file;
    const toml::table& table;
    std::string name;
    std::vector<std::string_view> asked;
    std::vector<Table> children;
    std::vector<std::string> warnings;

    Table child(const toml::node& node, std::string_view key) {
        children.push_back(Table(std::make_shared<Source>(Source{file, *node.as_table(), std::string(key)})));
        return children.back();
    }
};

namespace {

double checked_number(const Table& table, std::string_view key, const toml::node& node, const Range& range) {
    if (!node.is_number())
        table.refuse(key, node.is_string() ? "must be a number, without quotes" : "must be a number");
    const double value =
        node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
    if (!range.allows(value)) {
        const std::string_view wording =
            std::abs(value) < allowed::any_number.max ? range.wording : "finite and below 1e30";
        table.refuse(key, fmt::format("must be {}, but is {}", wording, value));
    }
    return value;
}

/// toml++ limits the nesting of values, but follows the parts of a dotted key to any depth, by recursion.
void require_shallow_keys(std::string_view text) {
    size_t dots = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            const std::string quotes(text.substr(at, 3) == std::string(3, letter) ? 3 : 1, letter);
            for (at += quotes.size(); at < text.size() && !text.substr(at).starts_with(quotes); ++at)
                at += letter == '"' && text[at] == '\\' ? 1 : 0;
            // A multi-line string may end in quotes of its own, just before the closing three.
            if (quotes.size() == 3) at = std::min(text.find_first_not_of(letter, at), text.size()) - 1;
        }
        if (letter == '#') at = std::min(text.find('\n', at), text.size()) - 1;
        if (letter == '\n' || letter == '=' || letter == ',') dots = 0;
        if (letter == '.' && ++dots >= limits::key_parts) {
            const std::string_view before = text.substr(0, at);
            fail("line {}: a key has more than the limit of {} dotted parts",
                 1 + std::count(before.begin(), before.end(), '\n'), limits::key_parts);
        }
    }
}

}  // namespace

Table Table::parse(std::string_view text) {
    require_shallow_keys(text);
    try {
        const auto file = std::make_shared<const ParsedFile>(text);
        return Table(std::make_shared<Source>(Source{file, file->root}));
    } catch (const toml::parse_error& error) {
        const bool escape = error.description().find("escape") != std::string_view::npos;
        fail("line {}: {}{}", error.source().begin.line, readable(error.description()),
             escape ? "; write a path with / or in 'single quotes'" : "");
    }
}

bool Table::has(std::string_view key) const {
    return source_->table.contains(key);
}

bool Table::has_table(std::string_view key) const {
    return source_->table[key].is_table();
}

bool Table::has_text(std::string_view key) const {
    return source_->table[key].is_string();
}

bool Table::has_number(std::string_view key) const {
    return source_->table[key].is_number();
}

std::vector<std::string_view> Table::keys() const {
    std::vector<std::string_view> all;
    for (const auto& entry : source_->table) all.push_back(entry.first.str());
    return all;
}

bool Table::ask(std::string_view key) {
    source_->asked.push_back(key);
    return has(key);
}

std::optional<Table> Table::table(std::string_view key) {
    if (!ask(key)) return std::nullopt;
    if (!has_table(key)) refuse(key, fmt::format("must be one table, [{}]", key));
    return source_->child(*source_->table.get(key), key);
}

std::vector<Table> Table::tables(std::string_view key) {
    if (has_table(key)) return {*table(key)};
    if (!ask(key)) return {};
    const toml::array* array = source_->table[key].as_array();
    if (array == nullptr || (!array->empty() && !array->is_array_of_tables())) {
        refuse(key, fmt::format("must be tables, each headed [[{}]]", key));
    }
    std::vector<Table> list;
    for (const toml::node& node : *array) list.push_back(source_->child(node, key));
    return list;
}

std::optional<std::string> Table::spelling(std::string_view key) {
    if (!ask(key)) return std::nullopt;
    if (has_text(key)) return source_->table[key].as_string()->get();
    return source_->file->text_of(source_->table.get(key)->source());
}

void Table::operator()(std::string_view key, bool& value) {
    if (!ask(key)) return;
    if (!source_->table[key].is_boolean()) refuse(key, "must be true or false");
    value = source_->table[key].as_boolean()->get();
}

void Table::operator()(std::string_view key, std::string& value) {
    if (!ask(key)) return;
    if (!has_text(key)) refuse(key, "must be text in quotes");
    value = source_->table[key].as_string()->get();
}

void Table::operator()(std::string_view key, std::filesystem::path& value) {
    std::string text = value.string();
    (*this)(key, text);
    if (std::any_of(text.begin(), text.end(), [](uint8_t byte) { return byte < ' '; })) {
        refuse(key, "holds a control character; write a path with / or in 'single quotes'");
    }
    value = text;
}

void Table::operator()(std::string_view key, std::vector<std::string>& value) {
    if (!ask(key)) return;
    const toml::array* array = source_->table[key].as_array();
    if (array != nullptr ? !array->empty() && !array->is_homogeneous<std::string>() : !has_text(key))
        refuse(key, R"(must be a list of texts in quotes, such as ["Tower", "Tree*"])");
    value.clear();
    if (array == nullptr) return (*this)(key, value.emplace_back());
    for (const toml::node& item : *array) value.push_back(item.as_string()->get());
}

void Table::operator()(std::string_view key, double& value, const Range& range) {
    if (ask(key)) value = checked_number(*this, key, *source_->table.get(key), range);
}

void Table::operator()(std::string_view key, dvec2& value, const Range& range) {
    if (!ask(key)) return;
    const toml::array* array = source_->table[key].as_array();
    if (array == nullptr || array->size() != 2) refuse(key, "must be two numbers, such as [2, 0.5]");
    value = {checked_number(*this, key, array->front(), range), checked_number(*this, key, array->back(), range)};
}

void Table::operator()(std::string_view key, dvec3& value, const Range& range) {
    if (!ask(key)) return;
    const toml::node& node = *source_->table.get(key);
    const toml::array* array = node.as_array();
    if (array != nullptr ? array->size() != 3 : !(range.is_uniform && node.is_number())) {
        refuse(key, range.is_uniform ? "must be one number, or three in brackets"
                                     : "must be three numbers, such as [0, 1.5, 0]");
    }
    for (int axis = 0; axis < 3; ++axis) {
        value[axis] = checked_number(*this, key, array != nullptr ? (*array)[static_cast<size_t>(axis)] : node, range);
    }
    if (range.is_direction && glm::length(value) == 0) refuse(key, "must not be [0, 0, 0], which points nowhere");
}

FieldValue Table::value(std::string_view key, const Field& field) {
    if (!has(key)) {
        ask(key);
        return {};
    }
    const auto read = [&](auto value, const auto&... range) {
        (*this)(key, value, range...);
        return FieldValue(value);
    };
    Range color_range = field.range;
    color_range.is_uniform = true;
    switch (field.type) {
        case FieldType::flag: return read(false);
        case FieldType::count:
        case FieldType::float32:
        case FieldType::float64: return read(0.0, field.range);
        case FieldType::vector2: return read(dvec2(0), field.range);
        case FieldType::vector3: return read(dvec3(0), field.range);
        case FieldType::color: return read(dvec3(0), color_range);
        case FieldType::text: return read(std::string());
        case FieldType::choice: break;
    }
    return choose(key, field.choices());
}

std::string Table::choose(std::string_view key, const std::vector<std::string_view>& names) {
    std::string name;
    (*this)(key, name);
    if (std::count(names.begin(), names.end(), lower_case(name)) == 0) {
        refuse(key, fmt::format("must be one of \"{}\", but is {}", fmt::join(names, "\", \""), excerpt(name)));
    }
    return lower_case(name);
}

void Table::require(std::string_view key) const {
    if (!has(key)) refuse(key, "is missing");
}

size_t Table::line(std::string_view key) const {
    return (has(key) ? source_->table.get(key)->source() : source_->table.source()).begin.line;
}

std::string Table::about(std::string_view key, std::string_view cause) const {
    return fmt::format("line {}: {}{}{} {}", line(key), readable(source_->name), source_->name.empty() ? "" : ".",
                       readable(key), cause);
}

void Table::refuse(std::string_view key, std::string_view cause) const {
    throw Error(about(key, cause));
}

void Table::warn(std::string_view key, std::string_view cause) {
    source_->warnings.push_back(about(key, cause));
}

std::vector<std::string> Table::warnings() const {
    const Source& source = *source_;
    std::vector<std::string> messages = source.warnings;
    for (const Table& child : source.children) {
        for (std::string& message : child.warnings()) messages.push_back(std::move(message));
    }
    for (const auto& entry : source.table) {
        const std::string_view key = entry.first.str();
        if (std::find(source.asked.begin(), source.asked.end(), key) != source.asked.end()) continue;
        const std::string_view nearest = nearest_word(lower_case(key.substr(0, 100)), source.asked);
        const std::string hint = nearest.empty() ? fmt::format("the keys are {}", fmt::join(source.asked, ", "))
                                                 : fmt::format("the nearest is \"{}\"", nearest);
        messages.push_back(fmt::format("line {}: the key {}{} is unknown; {}", line(key), excerpt(key),
                                       source.name.empty() ? "" : " of " + readable(source.name), hint));
    }
    return messages;
}

}  // namespace gnomon::scene_file
