#include "tests/present/stage.h"

#include <GLFW/glfw3.h>

#include <cstdlib>

namespace gnomon::test {
namespace {

constexpr const char* paint_source = R"(
uchar4 colour(uint frame) {
    const uint x = get_global_id(0), y = get_global_id(1);
    return convert_uchar4((uint4)(x, y, frame, x / 256 + y / 256 * 16) % 256);
}
kernel void paint_image(write_only image2d_t target, uint frame) {
    write_imagef(target, (int2)(get_global_id(0), get_global_id(1)), convert_float4(colour(frame)) / 255);
}
kernel void paint_buffer(global uchar4* target, uint frame) {
    target[get_global_id(1) * get_global_size(0) + get_global_id(0)] = colour(frame);
})";

std::string gl_uuid_digits() {
    std::array<GLubyte, GL_UUID_SIZE_EXT> uuid{};
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, uuid.data());
    std::string digits;
    for (const GLubyte byte : uuid) digits += fmt::format("{:02x}", byte);
    return digits;
}

}  // namespace

Stage::Stage(Binding binding) {
    // Force software GL, whatever else the machine has, since the layer can import only Mesa's software memory.
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
    if (glfwInit() != GLFW_TRUE) fail("GLFW does not start");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, binding == Binding::egl ? GLFW_EGL_CONTEXT_API : GLFW_NATIVE_CONTEXT_API);
    window_ = glfwCreateWindow(32, 32, "", nullptr, nullptr);
    if (window_ == nullptr) fail("the virtual display has no GL 3.3");
    glfwMakeContextCurrent(window_);
    load_gl();
}

Stage::~Stage() {
    canvas_.reset();
    glfwTerminate();
}

void Stage::offer(Route route) {
    if (route == Route::sharing) layer_.set("SHARING", "1");
    if (route == Route::external) layer_.set("EXTERNAL", gl_uuid_digits());
}

OpenedRoute Stage::open(std::optional<Route> first) {
    if (!canvas_) canvas_.emplace();
    return open_route({window_, std::bind_front(&Canvas::read, &*canvas_)}, pocl_device(), first);
}

std::unique_ptr<Presenter> Stage::open_only(Route route) {
    offer(route);
    OpenedRoute opened = open(route);
    if (!opened.failures.empty()) fail("{}", opened.failures.front().reason);
    return std::move(opened.presenter);
}

Painter::Painter(const Context& context, bool is_image)
    : kernel_(context, paint_source, is_image ? "paint_image" : "paint_buffer") {}

void Painter::enqueue(const Target& target, Size picture) {
    picture_ = picture;
    kernel_.set(0, target.memory);
    kernel_.set(1, ++frame_);
    check(kernel_.launch(picture, {1, 1}), "paint");
}

size_t Painter::wrong_pixels(GLuint texture) const {
    GLint width = 0;
    GLint height = 0;
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    std::vector<uint32_t> seen(static_cast<size_t>(width) * height);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, seen.data());
    size_t wrong = 0;
    for (uint32_t y = 0; y < picture_.height; ++y) {
        for (uint32_t x = 0; x < picture_.width; ++x) {
            const uint32_t expected = x % 256 << 24 | y % 256 << 16 | frame_ % 256 << 8 | (x / 256 + y / 256 * 16);
            if (seen.at(size_t{y} * width + x) != expected) ++wrong;
        }
    }
    return wrong;
}

}  // namespace gnomon::test
