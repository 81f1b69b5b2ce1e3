#include "tests/layer/gl_texture.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glx.h>
#include <dlfcn.h>

#include <array>
#include <vector>

#include "tests/layer/acquisitions.h"

namespace gnomon::layer {
namespace {

using Bytes = std::vector<unsigned char>;

// The layer does not link GL. Like Intel's runtime and rusticl, it finds only the symbols in the process's global
// scope.
#define GLOBAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_DEFAULT, #name))
#define GL(name) reinterpret_cast<decltype(&(name))>(gl_function(#name))

void (*gl_function(const char* name))() {
    if (current_gl().display_key == CL_EGL_DISPLAY_KHR) return GLOBAL(eglGetProcAddress)(name);
    return GLOBAL(glXGetProcAddress)(reinterpret_cast<const GLubyte*>(name));
}

/// ROCm looks for Mesa's own entry points in the global scope too.
bool is_hidden(const char* library, const char* function) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) return false;
    const bool exports_it = dlsym(handle, function) != nullptr;
    dlclose(handle);
    return exports_it && dlsym(RTLD_DEFAULT, function) == nullptr;
}

// A driver may pick either order for GL_RGBA8, and this is the one that programs forget.
constexpr cl_channel_order cl_order = CL_BGRA;
constexpr GLenum gl_order = GL_BGRA;

/// Binds a texture for plain transfers, and afterwards leaves GL's state as it was.
class Bound {
public:
    explicit Bound(GLuint texture) {
        for (size_t i = 0; i < keys.size(); ++i) GL(glGetIntegerv)(keys[i], &former_[i]);
        apply({static_cast<GLint>(texture), 0, 0, 0, 0, 4, 4});
    }
    ~Bound() { apply(former_); }
    Bound(const Bound&) = delete;
    Bound& operator=(const Bound&) = delete;

private:
    static constexpr std::array<GLenum, 7> keys{
        GL_TEXTURE_BINDING_2D, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
        GL_PACK_ROW_LENGTH,    GL_UNPACK_ROW_LENGTH,         GL_PACK_ALIGNMENT,
        GL_UNPACK_ALIGNMENT};
    using Values = std::array<GLint, keys.size()>;

    static void apply(const Values& values) {
        GL(glBindTexture)(GL_TEXTURE_2D, static_cast<GLuint>(values[0]));
        GL(glBindBuffer)(GL_PIXEL_PACK_BUFFER, static_cast<GLuint>(values[1]));
        GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, static_cast<GLuint>(values[2]));
        for (size_t i = 3; i < keys.size(); ++i) GL(glPixelStorei)(keys[i], values[i]);
    }

    Values former_{};
};

/// The properties that must not change while a texture is shared. All zero if there is no such texture.
struct Shape {
    GLint width = 0;
    GLint height = 0;
    GLint format = 0;
    GLint base_level = 0;
    GLint max_level = 0;
    bool is_complete = false;

    bool operator==(const Shape&) const = default;
};

Shape shape_of(GLuint texture) {
    Shape shape;
    if (GL(glIsTexture)(texture) == GL_FALSE) return shape;
    const Bound bound(texture);
    GL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &shape.width);
    GL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &shape.height);
    GL(glGetTexLevelParameteriv)(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &shape.format);
    GL(glGetTexParameteriv)(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &shape.base_level);
    GL(glGetTexParameteriv)(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, &shape.max_level);
    GLint filter = 0;
    GL(glGetTexParameteriv)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    const bool needs_mipmaps = filter != GL_NEAREST && filter != GL_LINEAR && shape.max_level > 0;
    shape.is_complete = shape.width > 0 && shape.height > 0 && !needs_mipmaps;
    return shape;
}

/// While OpenCL has the texture, GL's copy holds magenta: GL reads no picture there, and its writes are noticed.
class Texture final : public Owner {
public:
    Texture(cl_context_properties gl_context, GLuint name, Shape shape)
        : gl_context_(gl_context),
          name_(name),
          shape_(shape),
          region_{static_cast<size_t>(shape.width), static_cast<size_t>(shape.height), 1},
          magenta_(region_[0] * region_[1] * 4, 255) {
        for (size_t green = 1; green < magenta_.size(); green += 4) magenta_[green] = 0;
    }

    cl_int on_acquire(cl_command_queue queue, cl_mem memory) override {
        if (const cl_int code = check_alive()) return code;
        const Bytes pixels = read();
        write(magenta_);
        return driver().clEnqueueWriteImage(queue, memory, CL_TRUE, origin.data(), region_.data(), 0, 0, pixels.data(),
                                            0, nullptr, nullptr);
    }

    cl_int on_wait(cl_command_queue queue, cl_mem memory) override {
        if (const cl_int code = check_alive()) return code;
        if (read() != magenta_) return breach("GL wrote the texture while OpenCL had it");
        Bytes pixels(magenta_.size());
        const cl_int code = driver().clEnqueueReadImage(queue, memory, CL_TRUE, origin.data(), region_.data(), 0, 0,
                                                        pixels.data(), 0, nullptr, nullptr);
        corrupt_if_asked(pixels);
        write(pixels);
        return code;
    }

    cl_int check_alive() const override {
        if (current_gl().context != gl_context_) return breach("the GL context is gone or not current");
        if (shape_of(name_) != shape_) return breach("the texture was deleted or respecified while shared");
        return CL_SUCCESS;
    }

private:
    static constexpr std::array<size_t, 3> origin{};

    Bytes read() const {
        Bytes pixels(magenta_.size());
        const Bound bound(name_);
        GL(glGetTexImage)(GL_TEXTURE_2D, 0, gl_order, GL_UNSIGNED_BYTE, pixels.data());
        return pixels;
    }

    void write(const Bytes& pixels) const {
        const Bound bound(name_);
        GL(glTexSubImage2D)
        (GL_TEXTURE_2D, 0, 0, 0, shape_.width, shape_.height, gl_order, GL_UNSIGNED_BYTE, pixels.data());
    }

    cl_context_properties gl_context_;
    GLuint name_;
    Shape shape_;
    std::array<size_t, 3> region_;
    Bytes magenta_;
};

/// Makes the texture incomplete, by asking for a mipmap level that it lacks. A sampler object without mipmapping makes
/// it usable again, but only in the current context, since sampler bindings are not shared.
void hide_from_other_contexts(GLuint texture) {
    const Bound bound(texture);
    GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
    GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    GLuint sampler = 0;
    GL(glGenSamplers)(1, &sampler);
    GL(glSamplerParameteri)(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    GL(glBindSampler)(0, sampler);
}

cl_context_properties property(const void* handle) {
    return reinterpret_cast<cl_context_properties>(handle);
}

}  // namespace

bool finds_gl(cl_context_properties display_key) {
    if (GLOBAL(glGetString) == nullptr) return false;
    if (display_key == CL_EGL_DISPLAY_KHR)
        return GLOBAL(eglGetProcAddress) != nullptr && !is_hidden("libEGL_mesa.so.0", "MesaGLInteropEGLExportObject");
    return GLOBAL(glXGetProcAddress) != nullptr && !is_hidden("libGLX_mesa.so.0", "MesaGLInteropGLXExportObject");
}

CurrentGl current_gl() {
    if (const auto context = GLOBAL(glXGetCurrentContext); context != nullptr && context() != nullptr)
        return {property(context()), CL_GLX_DISPLAY_KHR, property(GLOBAL(glXGetCurrentDisplay)())};
    if (const auto context = GLOBAL(eglGetCurrentContext); context != nullptr)
        return {property(context()), CL_EGL_DISPLAY_KHR, property(GLOBAL(eglGetCurrentDisplay)())};
    return {};
}

cl_mem share_texture(cl_context context, cl_context_properties gl_context, cl_mem_flags flags, cl_GLuint name,
                     cl_int* report) {
    const Shape shape = shape_of(name);
    if (!shape.is_complete) return failure(breach("the texture is incomplete", CL_INVALID_GL_OBJECT), report);
    if (shape.format != GL_RGBA8) {
        return failure(breach("the texture is not RGBA8", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR), report);
    }
    const cl_image_format format{cl_order, CL_UNORM_INT8};
    const cl_image_desc sides{.image_type = CL_MEM_OBJECT_IMAGE2D,
                              .image_width = static_cast<size_t>(shape.width),
                              .image_height = static_cast<size_t>(shape.height)};
    cl_mem image = driver().clCreateImage(context, flags, &format, &sides, nullptr, report);
    if (image == nullptr) return nullptr;
    if (setting("SHARING") == "private") hide_from_other_contexts(name);
    offer(image, std::make_unique<Texture>(gl_context, name, shape_of(name)));
    GL(glBindTexture)(GL_TEXTURE_2D, name);  // as ROCm leaves it under EGL
    log("share");
    return image;
}

}  // namespace gnomon::layer
