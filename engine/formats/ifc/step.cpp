#include "engine/formats/ifc/step.h"

#include <charconv>
#include <cmath>

#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"

namespace gnomon::ifc {
namespace {

std::string compacted(std::string_view text) {
    std::string kept;
    kept.reserve(text.size());
    bool in_string = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (!in_string && letter == '/' && text.substr(at, 2) == "/*") {
            at = std::min(text.find("*/", at + 2), text.size()) + 1;
        } else if (!in_string && letter == '/' && text.substr(at, 2) == "//") {
            at = std::min(text.find('\n', at), text.size());
        } else if (in_string ? letter != '\n' && letter != '\r' : static_cast<uint8_t>(letter) > ' ') {
            kept += !in_string && letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
            in_string = in_string != (letter == '\'');
        }
    }
    return kept;
}

/// Removes and returns the text before the first `separator` that is outside strings and brackets.
std::string_view take_until(char separator, std::string_view& text) {
    size_t end = 0;
    int64_t depth = 0;
    for (bool in_string = false; end < text.size(); ++end) {
        in_string = in_string != (text[end] == '\'');
        if (in_string) continue;
        if (text[end] == separator && (depth == 0 || separator == ';')) break;
        depth += static_cast<int>(text[end] == '(') - static_cast<int>(text[end] == ')');
    }
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return taken;
}

uint64_t integer_in(std::string_view digits, int base = 10) {
    uint64_t value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    return value;
}

/// Decodes UTF-16 that is written in hexadecimal.
std::string from_hexadecimal(std::string_view digits) {
    std::string bytes = "\xFE\xFF";
    for (size_t at = 0; at + 1 < digits.size(); at += 2)
        bytes += static_cast<char>(integer_in(digits.substr(at, 2), 16));
    std::string storage;
    return std::string(decode_text(bytes, storage));
}

}  // namespace

Value::Value(const StepFile& file, std::string_view text, uint64_t owner)
    : file_(&file), text_(text), id_(owner), is_entity_(text.starts_with('#')) {
    if (!is_entity_) return;
    const auto found = file.texts_.find(integer_in(text.substr(1)));
    if (found != file.texts_.end()) std::tie(id_, text_) = *found;
}

std::string_view Value::type() const {
    return text_.starts_with("IFC") ? text_.substr(0, text_.find('(')) : "";
}

std::string_view Value::inside() const {
    if (text_.starts_with('#')) refuse("it names {}, which is missing", excerpt(text_));
    const size_t start = type().size() + 1;
    return text_.size() > start && text_[start - 1] == '(' ? text_.substr(start, text_.size() - start - 1) : "";
}

std::vector<Value> Value::items() const {
    std::vector<Value> values;
    for (std::string_view left = inside(); !left.empty();) values.emplace_back(*file_, take_until(',', left), id_);
    return values;
}

Value Value::operator[](size_t index) const {
    if (file_ == nullptr) return {};
    std::string_view left = inside();
    for (; index > 0 && !left.empty(); --index) take_until(',', left);
    return {*file_, take_until(',', left), id_};
}

std::optional<double> Value::optional_number() const {
    const std::optional<double> value = parse_number(type().empty() ? text_ : inside());
    return value && std::isfinite(*value) ? value : std::nullopt;
}

double Value::number() const {
    const std::optional<double> value = optional_number();
    if (!value) refuse("it has {} where a number belongs", excerpt(text_));
    return *value;
}

size_t Value::index(size_t count) const {
    const double value = number();
    if (value < 1 || value > static_cast<double>(count))
        refuse("the index {} is out of range: there are {}, counted from 1", value, count);
    return static_cast<size_t>(value) - 1;
}

std::string Value::string() const {
    if (text_.size() < 2 || !text_.starts_with('\'')) return "";
    std::string decoded;
    for (std::string_view left = text_.substr(1, text_.size() - 2); !left.empty();) {
        size_t length = left.starts_with("''") || left.starts_with("\\\\") ? 2 : 1;
        if (left.starts_with("\\X2\\")) {
            length = std::min(left.find("\\X0\\", 4), left.size()) + 4;
            decoded += from_hexadecimal(left.substr(4, length - 8));
        } else if (left.starts_with("\\X\\")) {
            length = 5;
            decoded += from_hexadecimal("00" + std::string(left.substr(3, 2)));
        } else if (left.starts_with("\\S\\") && left.size() > 3) {
            length = 4;
            decoded += from_hexadecimal(fmt::format("{:04X}", static_cast<uint8_t>(left[3]) | 0x80U));
        } else {
            decoded += left[0];
        }
        left.remove_prefix(std::min(length, left.size()));
    }
    return decoded;
}

StepFile::StepFile(std::string_view text) : text_(compacted(text)) {
    if (!text_.starts_with("ISO-10303-21;")) fail("it does not start with ISO-10303-21, as IFC text does");
    if (text_.rfind("END-ISO-10303-21") == std::string::npos)
        fail("it has no END-ISO-10303-21; it may have been cut short");
    for (std::string_view left = text_; !left.empty();) add_statement(take_until(';', left));
}

void StepFile::add_statement(std::string_view statement) {
    constexpr std::string_view of_schema = "FILE_SCHEMA";
    if (statement.starts_with(of_schema)) schema_ = Value(*this, statement.substr(of_schema.size()), 0)[0][0].string();
    const size_t equals = statement.find('=');
    if (!statement.starts_with('#') || equals == std::string_view::npos) return;
    const uint64_t id = integer_in(statement.substr(1));
    if (!texts_.emplace(id, statement.substr(equals + 1)).second) return;
    const Value entity(*this, statement.substr(0, equals), id);
    by_type_[entity.type()].push_back(entity);
    if (entity.text().substr(entity.type().size()).starts_with("('")) identified_.push_back(entity);
}

const std::vector<Value>& StepFile::all(std::string_view type) const {
    static const std::vector<Value> none;
    const auto found = by_type_.find(type);
    return found == by_type_.end() ? none : found->second;
}

}  // namespace gnomon::ifc
