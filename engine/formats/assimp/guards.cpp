#include "engine/formats/assimp/guards.h"

#include "engine/formats/limits.h"
#include "engine/formats/text/text_reader.h"
#include "platform/process.h"

namespace gnomon::imported {
namespace {

void next_row(TextReader& reader) {
    while (!reader.has_word() && !reader.at_end()) reader.next_line();
}

}  // namespace

void rehearse(const Input& input, const std::function<void()>& import) {
    if (input.bytes.size() > limits::rehearsed_bytes) return;
    const platform::Ending ending =
        platform::try_in_isolation(import, limits::import_seconds, [&] { input.progress.report(0, "Importing"); });
    if (ending == platform::Ending::out_of_time)
        fail("assimp did not finish reading it in {} seconds", limits::import_seconds);
    if (ending == platform::Ending::crashed) fail("assimp crashes on it: it is damaged, or its nodes form a cycle");
}

void check_off(std::string_view bytes) {
    TextReader reader(bytes, bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    next_row(reader);
    const std::string_view keyword = TextReader(reader).word();
    if (keyword.ends_with("OFF")) reader.word();
    const auto count = [&] {
        next_row(reader);
        return reader.number();
    };
    if (keyword.ends_with("nOFF")) count();
    const double vertices = count();
    const double faces = count();
    for (int64_t row = 0; static_cast<double>(row) < vertices + faces; ++row) {
        reader.next_line();
        next_row(reader);
        if (reader.at_end()) {
            reader.refuse("the header promises {} vertices and {} faces; the file may have been cut short", vertices,
                          faces);
        }
        if (static_cast<double>(row) < vertices) continue;
        for (int64_t corners = reader.integer(); corners > 0; --corners) {
            const double index = reader.number();
            if (index >= 0 && index < vertices) continue;
            reader.refuse("the index {} is out of range: there are {} vertices, counted from 0", index, vertices);
        }
    }
}

}  // namespace gnomon::imported
