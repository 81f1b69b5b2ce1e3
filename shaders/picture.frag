#version 330 core

// Copies the picture from OpenCL's texture, which has its top row first, pixel for pixel.
uniform sampler2D frame;
// Takes the place of `frame` with `from_rows`.
uniform samplerBuffer rows;
uniform bool from_rows;
uniform ivec2 size;

out vec4 color;

void main() {
    ivec2 texel = clamp(ivec2(gl_FragCoord.x, size.y - 1 - int(gl_FragCoord.y)), ivec2(0), size - 1);
    color = vec4(from_rows ? texelFetch(rows, texel.y * size.x + texel.x).rgb : texelFetch(frame, texel, 0).rgb, 1.0);
}
