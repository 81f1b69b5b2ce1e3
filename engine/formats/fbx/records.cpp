#include "engine/formats/fbx/records.h"

#include <stb_image.h>

#include <charconv>
#include <climits>

#include "engine/formats/limits.h"
#include "engine/formats/scalars.h"
#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"

namespace gnomon::fbx {
namespace {

/// The size of a binary number of that type, or 0 if the type is no number.
size_t scalar_size(char type) {
    switch (type) {
        case 'B':
        case 'C': return 1;
        case 'Y': return 2;
        case 'F':
        case 'I': return 4;
        case 'D':
        case 'L': return 8;
        default: return 0;
    }
}

/// In a binary file, an array's type is its elements' type in lower case.
bool is_binary_array(char type) {
    return type >= 'a' && type <= 'z';
}

void require_depth(size_t depth) {
    if (depth > limits::nesting) fail("its records are nested more than {} deep", limits::nesting);
}

class BinaryParser {
public:
    explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

    Record run() {
        take(23);
        has_wide_offsets_ = word() >= 7500;
        Record root;
        read_children(root, bytes_.size(), 0);
        return root;
    }

private:
    std::string_view take(size_t count) {
        if (count > bytes_.size() - at_) fail("byte {}: the file is cut short", at_);
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }
    uint32_t word() { return read_as<uint32_t>(take(4).data()); }
    uint64_t offset() { return has_wide_offsets_ ? read_as<uint64_t>(take(8).data()) : word(); }

    Value read_value() {
        const char type = take(1)[0];
        if (type == 'S' || type == 'R') return {type, take(word())};
        if (scalar_size(type) > 0) return {type, take(scalar_size(type))};
        if (!is_binary_array(type)) fail("byte {}: a value has an unknown type", at_ - 1);
        // An array starts with its count, its encoding and its size in bytes.
        const size_t start = at_;
        take(8);
        take(word());
        return {type, bytes_.substr(start, at_ - start)};
    }

    void read_children(Record& parent, size_t end, size_t depth) {
        require_depth(depth);
        while (at_ < end) {
            const uint64_t next = offset();
            // A record of zeros ends a list.
            if (next == 0) return;
            if (next > bytes_.size())
                fail("the file is cut short: it has {} of at least {} bytes", bytes_.size(), next);
            Record& record = parent.children.emplace_back();
            const uint64_t count = offset();
            offset();
            record.name = take(static_cast<uint8_t>(take(1)[0]));
            while (record.values.size() < count) record.values.push_back(read_value());
            if (next < at_ || next > end) fail("byte {}: the record {} has a wrong length", at_, excerpt(record.name));
            read_children(record, next, depth + 1);
            at_ = next;
        }
    }

    std::string_view bytes_;
    size_t at_ = 0;
    bool has_wide_offsets_ = false;
};

/// Removes the next token from `text` and returns it. A token is a brace, a colon, a word or a quoted string, and is
/// empty at the end. Commas count as blanks.
std::string_view take_token(std::string_view& text) {
    const auto is_blank = [](char c) { return static_cast<uint8_t>(c) <= ' ' || c == ','; };
    const auto is_mark = [](char c) { return c == '{' || c == '}' || c == ':' || c == ';' || c == '"'; };
    while (!text.empty() && (is_blank(text[0]) || text[0] == ';'))
        text.remove_prefix(text[0] == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    if (text.empty()) return text;
    size_t length = text[0] == '"' ? std::min(text.find('"', 1), text.size() - 1) + 1 : 1;
    while (!is_mark(text[0]) && length < text.size() && !is_blank(text[length]) && !is_mark(text[length])) ++length;
    const std::string_view token = text.substr(0, length);
    text.remove_prefix(length);
    return token;
}

/// Reads records such as `Name: 1, "two" { ... }` and `Name: *2 { a: 1,2 }`, up to the brace that closes `parent`.
void read_text_children(std::string_view& text, Record& parent, size_t depth) {
    require_depth(depth);
    for (std::string_view token = take_token(text); token != "}"; token = take_token(text)) {
        if (token.empty() && depth == 0) return;
        if (token.empty()) fail("the file is cut short, in the record {}", excerpt(parent.name));
        if (std::string_view after = text; take_token(after) == ":") {
            parent.children.push_back({token});
            text = after;
        } else if (parent.children.empty()) {
            // Such as a byte-order mark.
            continue;
        } else if (Record& record = parent.children.back(); token[0] == '"') {
            record.values.push_back({'S', token.substr(1, token.size() - 2)});
        } else if (token != "{") {
            record.values.push_back({'W', token});
        } else if (record.value().type == 'W' && record.value().bytes.starts_with('*')) {
            const std::string_view block = text.substr(0, text.find('}'));
            record.values = {{'A', block.substr(block.find(':') + 1)}};
            text.remove_prefix(std::min(block.size() + 1, text.size()));
        } else {
            read_text_children(text, record, depth + 1);
        }
    }
}

template <class T>
std::vector<T> decode_array(const Record& record, T (Value::*decode)() const) {
    const Value array = record.value();
    std::vector<T> elements;
    if (array.type == 'A') {
        std::string_view text = array.bytes;
        for (Value word{'W', take_token(text)}; !word.bytes.empty(); word.bytes = take_token(text))
            elements.push_back((word.*decode)());
    }
    if (!is_binary_array(array.type)) return elements;
    const auto type = static_cast<char>(array.type - 'a' + 'A');
    const size_t stride = scalar_size(type);
    const size_t size = stride * read_as<uint32_t>(array.bytes.data());
    std::string_view data = array.bytes.substr(12);
    std::string inflated;
    // Deflate shrinks data by a factor of at most 1032.
    const bool is_deflated = read_as<uint32_t>(array.bytes.data() + 4) == 1;
    if (is_deflated && size <= 1032 * data.size() && std::max(size, data.size()) <= INT_MAX) {
        inflated.resize(size);
        const int length = stbi_zlib_decode_buffer(inflated.data(), static_cast<int>(size), data.data(),
                                                   static_cast<int>(data.size()));
        data = std::string_view(inflated).substr(0, static_cast<size_t>(std::max(length, 0)));
    }
    if (stride == 0 || data.size() != size) fail("its array {} is damaged", excerpt(record.name));
    elements.reserve(size / stride);
    for (size_t at = 0; at < size; at += stride) elements.push_back((Value{type, data.substr(at, stride)}.*decode)());
    return elements;
}

}  // namespace

double Value::number() const {
    switch (type) {
        case 'F': return read_as<float>(bytes.data());
        case 'D': return read_as<double>(bytes.data());
        case 'W': return bytes.empty() ? 0 : parse_number(bytes).value_or(0);
        default: return static_cast<double>(integer());
    }
}

int64_t Value::integer() const {
    switch (type) {
        case 'B':
        case 'C': return read_as<uint8_t>(bytes.data());
        case 'Y': return read_as<int16_t>(bytes.data());
        case 'I': return read_as<int32_t>(bytes.data());
        case 'L': return read_as<int64_t>(bytes.data());
        case 'W': break;
        default: return 0;
    }
    // Some programs write object IDs as unsigned numbers.
    const bool is_negative = bytes.starts_with('-');
    uint64_t magnitude = 0;
    std::from_chars(bytes.data() + (is_negative ? 1 : 0), bytes.data() + bytes.size(), magnitude);
    return static_cast<int64_t>(is_negative ? 0 - magnitude : magnitude);
}

const Record& Record::operator[](std::string_view child) const {
    static const Record missing;
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const Record& each) { return each.name == child; });
    return found == children.end() ? missing : *found;
}

std::vector<double> Record::numbers() const {
    return decode_array(*this, &Value::number);
}

std::vector<int64_t> Record::integers() const {
    return decode_array(*this, &Value::integer);
}

bool is_binary(std::string_view bytes) {
    return bytes.starts_with("Kaydara FBX Binary");
}

Record parse_records(std::string_view bytes) {
    if (is_binary(bytes)) return BinaryParser(bytes).run();
    Record root;
    read_text_children(bytes, root, 0);
    return root;
}

}  // namespace gnomon::fbx
