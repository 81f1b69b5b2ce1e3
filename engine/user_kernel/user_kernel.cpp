#include "engine/user_kernel/user_kernel.h"

#include "engine/support/error.h"

namespace gnomon {
namespace {

std::vector<WatchedCall> calls_in(const Tokens& tokens, bool includes_scene) {
    std::vector<WatchedCall> calls;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens.is_call(i)) continue;
        const Token& name = tokens[i];
        if (name.is("WATCH")) {
            calls.push_back({CallKind::watch, name.where(), tokens.spelling(i + 2, tokens.closing(i + 1)), i});
        } else if (name.is("printf")) {
            calls.push_back({CallKind::print, name.where(), std::string(name.text), i});
        } else if (includes_scene && (name.is("closest_hit") || name.is("is_occluded") || name.is("transmittance"))) {
            calls.push_back({CallKind::ray, name.where(), std::string(name.text), i});
        }
    }
    return calls;
}

}  // namespace

std::vector<uint32_t> UserKernel::watches() const {
    std::vector<uint32_t> indices;
    for (uint32_t i = 0; i < calls.size(); ++i) {
        if (calls[i].kind == CallKind::watch) indices.push_back(i);
    }
    return indices;
}

std::shared_ptr<const UserKernel> parse_user_kernel(InlinedSource source) {
    auto kernel = std::make_shared<UserKernel>();
    kernel->source = std::move(source);
    const Tokens tokens(kernel->source.text);
    kernel->signature = read_signature(tokens, kernel->file().string());
    if (kernel->signature.takes(ArgumentKind::scene) && !kernel->source.includes_scene)
        fail("{}: SCENE needs #include \"gnomon.h\" above it", kernel->signature.where.text());
    kernel->calls = calls_in(tokens, kernel->source.includes_scene);
    return kernel;
}

std::shared_ptr<const UserKernel> read_user_kernel(const std::filesystem::path& file) {
    return parse_user_kernel(inline_includes(file));
}

}  // namespace gnomon
