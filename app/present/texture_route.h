#pragma once

#include "app/desktop/gl.h"
#include "app/present/presenter.h"

namespace gnomon {

/// What the routes have in common: the OpenCL context, the texture, and the order in which they are resized.
class TextureRoute : public Presenter {
public:
    explicit TextureRoute(const Device& device, std::span<const cl_context_properties> properties = {});
    ~TextureRoute() override;
    TextureRoute(const TextureRoute&) = delete;
    TextureRoute& operator=(const TextureRoute&) = delete;

    Context& context() final { return context_; }
    unsigned texture() const override { return texture_; }
    void resize(Size capacity) final;
    void draw(Size picture, const Drawing& drawing) final;

protected:
    static constexpr size_t pixel_bytes = 4;

    /// Creates the route's own objects, which carry pictures to the texture. The texture already exists.
    virtual void attach(Size capacity) = 0;
    /// Undoes `attach`, also one that failed half-way. The queue is idle and the texture still exists.
    virtual void detach() noexcept = 0;
    virtual void deliver(Size picture, const Drawing& drawing) = 0;

    /// Copies a picture from a pixel buffer to the texture, and waits for it.
    void upload(Size picture, unsigned pixel_buffer) const;

private:
    void make_texture(Size capacity);

    Context context_;
    unsigned texture_ = 0;
    Size capacity_;
};

/// An empty GL_RGBA8 texture, of the kind that every driver can share.
unsigned make_picture_texture(Size capacity);

/// Throws an `Error` that reads "cannot `action`: ..." if GL has recorded an error.
void check_gl(std::string_view action);

/// Keeps errors that other code left behind from being blamed on the calls that follow.
void clear_gl_errors();

/// Waits until GL has finished every command issued so far in this context.
void wait_for_gl();
/// Waits for that fence only, and deletes it.
void wait_for_gl(GLsync done);

/// Waits for the event, and releases it. Unlike clFinish, this reports a command that failed on the device.
void wait_for(cl_event event, std::string_view action);

}  // namespace gnomon
